// What every type of layer provides.
#pragma once

#include "layers/stage.h"
#include "layers/tile.h"
#include "simd/isa.h"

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

// A layer at one moment, ready to be shaded. A zeroed Shading draws nothing.
typedef struct Shading {
    ShadeTile *const *kernels; // by instruction set
    const void *state;
    Box bounds;
    bool uses_time; // it can change although its values do not
    bool glows;     // its light should end inside a transparent canvas
} Shading;

typedef struct LayerType {
    Table table;
    // Returns false when out of memory.
    bool (*prepare)(const Layer *layer, const Stage *stage, Shading *shading);
    // Optional: narrows `box`, the pixels that may differ between two moments.
    void (*narrow_change)(const Layer *before, const Layer *after, const Stage *stage, Box *box);
    // Optional: when its last motion other than tweens and keys has ended.
    double (*last_motion)(const Animated *layer);
} LayerType;

extern const Table LAYER_TABLE;
// NULL past the last.
const LayerType *layer_type(int index);

// Completes a stage whose canvas and time are set. Returns false if the layer has no area.
bool layer_place(const Layer *layer, Vec2 scene_size, Stage *stage);
