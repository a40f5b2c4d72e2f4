// What a layer hands to the renderer for one frame.
#pragma once

#include "base/simd/isa.h"
#include "draw/kernel/layer_context.h"
#include "draw/kernel/tile.h"

typedef enum Blend {
    BLEND_NORMAL,
    BLEND_ADD,
    BLEND_SCREEN,
    BLEND_MULTIPLY,
    BLEND_SUBTRACT,
    // Godot's, which can take alpha from what lies below. No field names them.
    BLEND_GODOT_DISABLED,
    BLEND_GODOT_MUL,
    BLEND_GODOT_SUB,
    BLEND_BY_EQUATION,
} Blend;

// As a GPU's blending is set up: see shader/interface.h.
typedef struct BlendEquation {
    uint8_t source, target; // BlendFactors
    uint8_t operation;      // a BlendOp
    uint8_t channels;       // that it may change, as a colour mask has them
} BlendEquation;

// A tile that a layer has just shaded.
typedef struct Inspection {
    TileJob job;
    Isa isa;
    const Tile *own;     // the layer alone
    PixelWarnings known; // need not be looked for again
} Inspection;

// Whether it finds a pixel warning may depend on nothing but the tile, or else threads would
// matter.
typedef struct Inspector {
    PixelWarnings (*inspect)(const void *state, const Inspection *seen);
    const void *state;
} Inspector;

// Which of the wanted blocks may differ between two states of a layer, when only NARROW fields do.
typedef uint32_t CompareTile(const void *before, const void *after, TileJob job);

// A layer at one moment, ready to be shaded. A zeroed Shading draws nothing.
typedef struct Shading {
    ShadeTile *const *kernels; // by instruction set
    const void *state;
    Box bounds;
    bool uses_time;                // it can change although its values do not
    Inspector inspector;           // optional
    Blend blend;                   // unless the layer's field names another
    CompareTile *const *comparers; // optional, by instruction set; in place of `narrow_change`
    bool compares_any_bounds;      // otherwise the two states must have the same blocks
    // For a blend that acts where the layer is transparent too: with this state, the kernels' alpha
    // is the share of each pixel that it acts on.
    const void *cover_state;
    BlendEquation equation;          // of BLEND_BY_EQUATION
    const struct Shading *next_pass; // or NULL. It is blended after this one, as a layer would be.

} Shading;

static inline Shading cover_shading(const Shading *shading) {
    return shading->cover_state
               ? (Shading){shading->kernels, shading->cover_state, .bounds = shading->bounds}
               : (Shading){0};
}
