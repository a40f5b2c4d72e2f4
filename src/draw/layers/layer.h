// What every type of layer provides.
#pragma once

#include "base/buffer.h"
#include "base/simd/isa.h"
#include "draw/shading/pixel_warning.h"
#include "draw/shading/stage.h"
#include "draw/shading/tile.h"

#include <string.h>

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
} Blend;

typedef struct Shadow {
    Vec2 offset;
    double blur;
    Color color;
} Shadow;

// The fields that all layers have. It opens the struct of each type.
typedef struct Layer {
    int type, blend;
    const char *id;
    Rect rect; // the clip fills it in, if the scene does not
    double opacity;
    Vec2 offset, scale, anchor;
    double rotation;
    Vec2 skew;
    double blur;
    Shadow shadow;
    int invert_mask;
    bool has_mask; // not a field
} Layer;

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
    // For a blend that acts where the layer is transparent too: with this state, the kernels' alpha
    // is the share of each pixel that it acts on.
    const void *cover_state;
} Shading;

// A moment at which a game should play a sound.
typedef struct Cue {
    int frame;
    double time;
    int blade;
    const char *id; // the blade's, or NULL
    const char *kind;
    int sound;              // or -1
    int other_blade, solid; // what a clash is with; -1 for the one that it is not
    const char *other_id;
} Cue;

typedef enum Mark { MARK_HILT, MARK_BASE, MARK_TIP, MARK_COUNT } Mark;

// The points of a blade that a game can attach things to.
typedef struct Marks {
    int blade;
    const char *id;          // or NULL
    Vec2 points[MARK_COUNT]; // in output pixels; NaN if behind the camera
    int node;                // of the layer; the clip fills it in
} Marks;

// How much of the layers below it a layer reads.
typedef enum ScreenNeed { NO_SCREEN, SCREEN_ALONE, SCREEN_WITH_LEVELS } ScreenNeed;

typedef struct LayerType {
    Table table;
    // Returns false when out of memory, or after raising the stage's fault. NULL for a type that
    // holds other layers.
    bool (*prepare)(const Layer *layer, const Stage *stage, Shading *shading);
    // Optional, for such a type: adjusts the space of those layers.
    void (*place_layers)(const Layer *layer, Space *inner);
    // Optional: whether its stage needs a `screen`, at any moment.
    ScreenNeed (*screen_need)(const Layer *layer);
    // Optional: the pixels that can differ between two moments when only NARROW fields do.
    Box (*narrow_change)(const Layer *before, const Layer *after, const Stage *stage);
    // Optional: when it comes to rest, given its final values and when its last key is.
    double (*last_motion)(const Layer *final, double last_key, bool loops);
    // Optional: works out, into `stored` and `arena`, what depends on the whole clip.
    bool (*settle)(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                   Arena *arena, arc_error *error);
    // Optional: an extent in `stored` that is to hold those of all variants too, or NULL.
    Extent *(*shared_extent)(Layer *stored);
    // Optional: whether its values are valid but surely a mistake. If so, it fills in `warning`.
    bool (*lint)(const Animated *layer, const Timeline *timeline, Layer *scratch,
                 arc_error *warning);
    // These two are optional, and return false when out of memory.
    bool (*add_marks)(const Layer *layer, const Stage *stage, Buffer *marks);
    bool (*add_cues)(const Animated *layer, const Timeline *timeline, Buffer *cues);
} LayerType;

extern const Table LAYER_TABLE;
// NULL past the last.
const LayerType *layer_type(int index);

static inline bool layer_has_shadow(const Layer *layer) {
    return is_given(layer->shadow.offset.x);
}
// Gives a stage its geometry. Returns false if the layer has no area.
bool layer_place(const Layer *layer, const Space *space, Stage *stage);
// The space of the layers that a placed layer holds.
Space layer_inner_space(const Layer *layer, const Space *outer, const Stage *stage);

typedef enum Change { NO_CHANGE, NARROW_CHANGE, WIDE_CHANGE } Change;

// How the values of a layer differ between two moments.
Change layer_change(const Animated *layer, const Layer *before, const Layer *after);
