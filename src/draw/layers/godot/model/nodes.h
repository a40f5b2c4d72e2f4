// The classes that every drawn node comes from.
#pragma once

#include "draw/layers/godot/model/model.h"
#include "draw/layers/godot/model/rects.h"

typedef enum TextureFilter {
    FILTER_OF_PARENT,
    NEAREST_TEXEL,
    BETWEEN_TEXELS,
    NEAREST_WITH_MIPMAPS,
    LINEAR_WITH_MIPMAPS,
    NEAREST_ANISOTROPIC,
    LINEAR_ANISOTROPIC,
    TEXTURE_FILTERS
} TextureFilter;
enum { REPEAT_OF_PARENT, TEXTURE_REPEATS = 4 }; // the others are a Repeat, plus 1
typedef enum ClipChildren { CLIP_NOTHING, CLIP_ONLY, CLIP_AND_DRAW } ClipChildren;

// What an item has in one frame, with what it takes from those above it.
typedef struct Inherited2D {
    Affine transform, canvas; // to its canvas, and from that to the viewport
    Color modulate, tint;     // the second is the canvas's
    Extent clip;
    const Object *material;
    int z, filter, repeat;
    int shows;
} Inherited2D;

typedef struct CanvasItem {
    SceneNode node;
    Color modulate, self_modulate;
    Object *material;
    int show_behind_parent, top_level, clip_children, visibility_layer;
    int z_index, z_as_relative, y_sort_enabled;
    int texture_filter, texture_repeat, use_parent_material;
    Vec2 position, scale;
    double rotation, rotation_degrees, skew;
    Vec2 size;          // that the anchors of its children refer to
    bool draws_nothing; // in the first frame, so that it clips no children
    Inherited2D now;
} CanvasItem;

enum { SIZE_FILL = 1, SIZE_EXPAND = 2, SIZE_SHRINK_CENTER = 4, SIZE_SHRINK_END = 8 };

typedef struct Control {
    CanvasItem item;
    double anchors[4], offsets[4];
    int grow[2], size_flags[2]; // by axis
    int layout_mode, layout_direction, anchors_preset, clip_contents;
    int clips_itself; // as clip_contents does, for a reason of its class
    double size_flags_stretch_ratio;
    Vec2 custom_minimum_size, pivot_offset, pivot_offset_ratio;
    Object *theme;
    const char *theme_type_variation;
    // From the layout:
    Vec2 minimum, parent_size, measured_at;
    const Refusal *doubt; // why its minimum is not known, or NULL
    bool is_unarranged;   // nor where its children lie
} Control;

typedef struct CanvasLayer {
    SceneNode node;
    int layer;
    Vec2 offset, scale;
    double rotation;
    Variant transform;
} CanvasLayer;

// A Window or a SubViewport, whose children are drawn elsewhere.
typedef struct Viewport {
    SceneNode node;
    Vec2 size;
} Viewport;

extern const GodotClass NODE_CLASS, CANVAS_ITEM_CLASS, NODE_2D_CLASS, CONTROL_CLASS,
    CANVAS_LAYER_CLASS, VIEWPORT_CLASS, MATERIAL_CLASS, THEME_CLASS;

// These are NULL for a node of another kind.
static inline CanvasItem *as_item(const SceneNode *node) {
    return node && is_a(&node->object, &CANVAS_ITEM_CLASS) ? (CanvasItem *)node : NULL;
}
static inline Control *as_control(const SceneNode *node) {
    return node && is_a(&node->object, &CONTROL_CLASS) ? (Control *)node : NULL;
}
// The item whose transform and colours it takes on, or NULL.
static inline CanvasItem *parent_item(const CanvasItem *item) {
    return item->top_level ? NULL : as_item(item->node.parent);
}

// Gives a Control its position and its size, from its anchors, its parent's size and its minimum.
void control_place(Control *control);
// The same, after it has moved its offsets to that rect.
void control_move(Control *control, Rect rect);
// To its parent's coordinates.
Affine item_transform(const CanvasItem *item);
Affine layer_transform(const CanvasLayer *layer);
