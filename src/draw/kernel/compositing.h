// How one of Godot's render modes lays a colour on the backdrop.
#pragma once

#include "draw/kernel/shading.h"
#include "shader/interface.h"

// What the alpha of a result means.
typedef enum AlphaMode {
    ALPHA_STRAIGHT,
    ALPHA_SQUARED, // straight, but it weighs itself too
    ALPHA_PREMULTIPLIED,
    ALPHA_IGNORED
} AlphaMode;

static inline bool is_straight(AlphaMode mode) {
    return mode == ALPHA_STRAIGHT || mode == ALPHA_SQUARED;
}

typedef struct Compositing {
    Blend blend;
    AlphaMode alpha;
} Compositing;

// The modes change the backdrop's alpha only where it has any. `decides` is false if the layer
// names a blend of its own.
static inline Compositing compositing_of(RenderMode mode, BackdropKind backdrop, bool decides) {
    const bool changes_alpha = backdrop != BACKDROP_OPAQUE && decides,
               takes_alpha = changes_alpha && backdrop != BACKDROP_NONE;
    switch (mode) {
    case MODE_ADD:
        return (Compositing){BLEND_ADD, changes_alpha ? ALPHA_SQUARED : ALPHA_STRAIGHT};
    case MODE_SUB:
        return (Compositing){takes_alpha ? BLEND_GODOT_SUB : BLEND_SUBTRACT, ALPHA_STRAIGHT};
    case MODE_MUL:
        return changes_alpha ? (Compositing){BLEND_GODOT_MUL, ALPHA_STRAIGHT}
                             : (Compositing){BLEND_MULTIPLY, ALPHA_IGNORED};
    case MODE_PREMUL_ALPHA:
        return (Compositing){BLEND_NORMAL, ALPHA_PREMULTIPLIED};
    case MODE_DISABLED:
        return (Compositing){takes_alpha ? BLEND_GODOT_DISABLED : BLEND_NORMAL,
                             backdrop == BACKDROP_OPAQUE ? ALPHA_IGNORED : ALPHA_STRAIGHT};
    case MODE_MIX:
        break;
    }
    return (Compositing){BLEND_NORMAL, ALPHA_STRAIGHT};
}

// See the Shading's `cover_state`.
static inline bool blend_needs_cover(Blend blend) {
    return blend == BLEND_GODOT_DISABLED || blend == BLEND_GODOT_MUL;
}
