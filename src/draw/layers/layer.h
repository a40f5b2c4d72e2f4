// What every type of layer provides.
#pragma once

#include "draw/kernel/shading.h"
#include "draw/layers/items.h"
#include "draw/layers/pixel_art/fields.h"

#include <string.h>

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
    Color tint;
    PaletteEffect palette;
    RimEffect rim;
    bool has_mask, has_tint, has_palette, has_rim; // not fields
} Layer;

// A layer that another has made of its values, and that no scene names.
typedef struct LayerPart {
    const Layer *values; // of a type in types.c
    const char *name, *kind;
    int mask_count, count; // of the parts that follow it: those in its mask, and all that it holds
} LayerPart;

// How a layer moves by itself.
typedef struct Playback {
    double length; // in seconds, or 0
    bool loops, uses_time;
} Playback;

typedef struct Expansion {
    Arena *arena;      // the clip's
    Buffer *warnings;  // of arc_errors
    bool is_linear;    // the scene's colour space
    bool is_unwritten; // the scene is an importer's, so --set stands for its fields
    const LayerPart *parts;
    int count;
    Playback playback;
} Expansion;

// For a type that holds parts. Unless it is faded, blended or has an effect, they blend with the
// layers below it as its siblings do.
typedef struct PartMaker {
    // Once for a clip. It may keep what it learns in `stored`.
    bool (*expand)(Layer *stored, Expansion *expansion, arc_error *error);
    // When it has changed: gives its parts' spaces their `parts`. NULL where `prepare` would fail.
    void *(*update)(const Layer *layer, const LayerContext *context);
} PartMaker;

typedef struct LayerType {
    FieldTable table;
    // Returns false when out of memory, or after raising the context's fault. NULL for a type that
    // holds other layers.
    bool (*prepare)(const Layer *layer, const LayerContext *context, Shading *shading);
    // Optional, for such a type: adjusts the space of those layers.
    void (*place_layers)(const Layer *layer, Space *inner);
    // Optional, for such a type: its `color`, which multiplies those layers as `tint` does.
    Color (*modulation)(const Layer *layer);
    const PartMaker *part_maker; // optional, for such a type
    // Optional: whether it may have changed, as NARROW fields do, although its values have not.
    bool (*is_stale)(const Layer *layer, const Space *space);
    // Optional: whether its context needs a `screen`, at any moment.
    ScreenNeed (*screen_need)(const Layer *layer);
    // Optional: the pixels that can differ between two moments when only NARROW fields do.
    Box (*narrow_change)(const Layer *before, const Layer *after, const LayerContext *context);
    // Optional: when it comes to rest, given its final values and when its last key is.
    double (*last_motion)(const Layer *final, double last_key, const Animation *animation);
    // Optional: works out, into `stored` and `arena`, what depends on the whole clip.
    bool (*settle)(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                   Arena *arena, arc_error *error);
    // Optional: an extent in `stored` that is to hold those of all variants too, or NULL.
    Extent *(*shared_extent)(Layer *stored);
    // Optional: whether its values are valid but surely a mistake. If so, it fills in `warning`.
    bool (*lint)(const Animated *layer, const Timeline *timeline, Layer *scratch,
                 arc_error *warning);
    // Optional: what it has for a game to attach things to, or to play sounds for.
    const ItemType *items;
} LayerType;

extern const FieldTable LAYER_TABLE;
// The types that no scene can name: a component's background, and parts.
enum { BACKGROUND_TYPE = -1, PART_GROUP_TYPE = -2, GODOT_PART_TYPE = -3 };

// From the list in types.c. NULL past the last.
const LayerType *layer_type(int index);

static inline bool layer_has_shadow(const Layer *layer) {
    return is_given(layer->shadow.offset.x);
}
// Gives a context its geometry. Returns false if the layer has no area.
bool layer_place(const Layer *layer, const Space *space, LayerContext *context);
// The space of the layers that a placed layer holds.
Space layer_inner_space(const Layer *layer, const Space *outer, const LayerContext *context);

typedef enum Change { NO_CHANGE, NARROW_CHANGE, WIDE_CHANGE } Change;

// How the values of a layer differ between two moments.
Change layer_change(const Animated *layer, const Layer *before, const Layer *after);
