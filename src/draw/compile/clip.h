// One variant of a scene at one scale, checked and compiled. Nothing changes it afterwards.
#pragma once

#include "draw/compile/settings.h"
#include "draw/layers/layer.h"
#include "picture/nine_patch.h"
#include "scene/document/scene.h"

// A node of the tree: a layer, or one copy of it. The nodes lie in one array, each before its
// mask and then the layers that it holds.
typedef struct LayerNode {
    Animated fields;
    int first_child;  // the nodes between it and this one are its mask
    int end;          // just past all that it holds: its next sibling, if it has one
    int original;     // the first of its copies
    int top;          // the index, in the scene's own list, of the layer that it is or lies in
    const char *name; // its id or path; the same for all copies
    const char *path; // as hearts[2] or hp/fill; NULL for a plain layer of the scene's own list
    const char *kind; // of a part, for messages; else NULL
} LayerNode;

// Indices of nodes. The first is a sibling of every other that `end` leads to.
typedef struct Siblings {
    int first, end;
} Siblings;

// Nodes that follow each other, at any depth. The background comes before the first.
enum { BACKGROUND_NODE = -1 };
typedef struct NodeRange {
    int first, end;
} NodeRange;

typedef struct Param {
    const char *name;
    const Source *source; // NULL for text
    const char *text;
    bool is_fixed; // the clip was shaped by its value
} Param;

// A frame that is read, not drawn.
typedef struct FrameFile {
    const char *path, *name;
    int width, height; // that it has on the canvas
    int64_t number;    // at the end of its name, or -1
    bool is_nine_patch;
    NinePatch patch;
    Picture cell; // of a sheet, which is read once; else it has no pixels
} FrameFile;

struct arc_clip {
    Arena arena;
    const arc_scene *scene;
    const char *variant; // or NULL
    int variant_index;   // or -1
    const char *name;    // SCENE or SCENE_VARIANT
    double scale;
    bool is_linear; // its colour space

    int width, height; // of the output
    Timeline timeline;
    Animated top;
    const LayerNode *layers;
    int layer_count;
    const Param *params; // the scene's own, and not its components'
    int param_count;
    int source_count;
    const Vec2 *anchors; // one for each frame; NULL if that of the settings holds for all
    Buffer warnings;     // arc_error: what is valid, but surely a mistake
    // NULL but in a shallow copy that draws only these nodes, in the groups that hold them.
    const NodeRange *shown;
    const FrameFile *files; // NULL but for loose pictures: one for each frame
};

// The background in it is that of the first key, not of any one frame.
static inline const Settings *clip_settings(const arc_clip *clip) {
    return clip->top.values;
}
static inline bool clip_is_pixel_art(const arc_clip *clip) {
    return clip_settings(clip)->scale_mode == SCALE_NEAREST;
}
// The pixels that its layers are drawn on. Those of pixel art are then scaled to the output's.
static inline Box clip_canvas(const arc_clip *clip) {
    const Settings *settings = clip_settings(clip);
    return clip_is_pixel_art(clip) ? (Box){0, 0, (int)settings->width, (int)settings->height}
                                   : (Box){0, 0, clip->width, clip->height};
}
static inline Vec2 clip_anchor(const arc_clip *clip, int frame) {
    return clip->anchors ? clip->anchors[frame] : clip_settings(clip)->anchor;
}
static inline const LayerType *type_of(const LayerNode *layer) {
    return layer_type(((const Layer *)layer->fields.values)->type);
}

static inline bool clip_shows(const arc_clip *clip, int node) {
    return !clip->shown ||
           (node < clip->shown->end &&
            (node == BACKGROUND_NODE ? node + 1 : clip->layers[node].end) > clip->shown->first);
}

// A timeline whose moments can work out the clip's values, for use by one thread. It needs memory
// from `arena`, and fails without.
bool clip_timeline(const arc_clip *clip, Arena *arena, Timeline *timeline);
// Names a layer, and the variant, as the field of a warning.
void clip_blame_layer(const arc_clip *clip, int layer, arc_error *warning);
