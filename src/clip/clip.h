// One variant of a scene at one scale, checked and compiled. Nothing changes it afterwards.
#pragma once

#include "layers/layer.h"
#include "scene/scene.h"

// The top level of a scene.
typedef struct Settings {
    double version, width, height;
    Color background;
    int antialias;
    Animation animation;
    Vec2 anchor;
    List golden_frames;
} Settings;

extern const Table SCENE_TABLE;

struct arc_clip {
    Arena arena;
    const arc_scene *scene;
    const char *variant; // or NULL
    int variant_index;   // or -1
    const char *name;    // SCENE or SCENE_VARIANT
    double scale;
    int width, height; // of the output
    Timeline timeline;
    Animated top;
    const Animated *layers;
    int layer_count;
    Buffer warnings; // arc_error: what is valid, but surely a slip
};

// The background in it is that of the first key, not of any one frame.
static inline const Settings *clip_settings(const arc_clip *clip) {
    return clip->top.values;
}
static inline const LayerType *type_of(const Animated *layer) {
    return layer_type(((const Layer *)layer->values)->type);
}

// `variant` is an index, or -1 for the base scene.
bool clip_create(const arc_scene *scene, int variant, double scale, arc_clip **clip,
                 arc_error *error);
// Where a layer lies at a frame. `values` receives the layer's own. False if it has no area.
bool clip_stage(const arc_clip *clip, int layer, Moment moment, Layer *values, Stage *stage);
// The box around the pixels `within` that a layer shows in at a frame, covered or not. It is empty
// if there are none. False when out of memory.
bool clip_layer_extent_within(const arc_clip *clip, int layer, int frame, Box within, Box *extent);
// The same for the whole canvas.
bool clip_layer_extent(const arc_clip *clip, int layer, int frame, Box *extent);
// Names a layer, and the variant, as the field of a warning.
void clip_blame_layer(const arc_clip *clip, int layer, arc_error *warning);
