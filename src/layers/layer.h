// What every type of layer provides.
#pragma once

#include "base/buffer.h"
#include "layers/remark.h"
#include "layers/stage.h"
#include "layers/tile.h"
#include "simd/isa.h"

#include <string.h>

typedef enum Blend { BLEND_NORMAL, BLEND_ADD, BLEND_SCREEN, BLEND_MULTIPLY } Blend;

// The fields that all layers have. It opens the struct of each type.
typedef struct Layer {
    int type, blend;
    const char *id;
    Rect rect;
    double opacity;
    Vec2 offset, scale, anchor;
    double rotation;
} Layer;

// A tile that a layer has just shaded.
typedef struct Inspection {
    TileJob job;
    Isa isa;
    const Tile *own, *below; // the layer alone, and what it will be blended with
    Remarks known;           // need not be looked for again
} Inspection;

// Whether it finds a remark may depend on nothing but the tile, or else threads would matter.
typedef struct Inspector {
    Remarks (*inspect)(const void *state, const Inspection *seen);
    const void *state;
} Inspector;

// A layer at one moment, ready to be shaded. A zeroed Shading draws nothing.
typedef struct Shading {
    ShadeTile *const *kernels; // by instruction set
    const void *state;
    Box bounds;
    bool uses_time;      // it can change although its values do not
    Inspector inspector; // optional
} Shading;

// A moment at which a game should play a sound.
typedef struct Cue {
    int frame;
    double time;
    int blade;
    const char *id; // the blade's, or NULL
    const char *kind;
    int sound; // or -1
} Cue;

typedef struct LayerType {
    Table table;
    // Returns false when out of memory.
    bool (*prepare)(const Layer *layer, const Stage *stage, Shading *shading);
    // Optional: the pixels that can differ between two moments when only NARROW fields do.
    Box (*narrow_change)(const Layer *before, const Layer *after, const Stage *stage);
    // Optional: when it comes to rest, given its final values and when its last key is.
    double (*last_motion)(const Layer *final, double last_key, bool loops);
    // Optional: works out, into `stored`, what depends on the whole clip.
    bool (*settle)(const Animated *layer, const Timeline *timeline, Vec2 scene_size, Layer *stored,
                   Layer *scratch, arc_error *error);
    // Optional: whether its values are valid but surely a slip. If so, it fills in `warning`.
    bool (*finds_slip)(const Animated *layer, const Timeline *timeline, Vec2 scene_size,
                       Layer *scratch, arc_error *warning);
    // Optional. Returns false when out of memory.
    bool (*add_cues)(const Animated *layer, const Timeline *timeline, Buffer *cues);
} LayerType;

extern const Table LAYER_TABLE;
// NULL past the last.
const LayerType *layer_type(int index);

static inline Rect layer_rect(const Layer *layer, Vec2 scene_size) {
    return is_given(layer->rect.x) ? layer->rect : (Rect){0, 0, scene_size.x, scene_size.y};
}
// Completes a stage whose canvas and time are set. Returns false if the layer has no area.
bool layer_place(const Layer *layer, Vec2 scene_size, Stage *stage);

typedef enum Change { NO_CHANGE, NARROW_CHANGE, WIDE_CHANGE } Change;

// How the values of a layer differ between two moments.
Change layer_change(const Animated *layer, const Layer *before, const Layer *after);
