// Gathers the polygons of one part of a node, in the node's own coordinates.
#pragma once

#include "draw/layers/godot/model/nodes.h"
#include "draw/layers/godot/model/stage.h"
#include "draw/layers/mesh/mesh.h"

typedef struct Painter {
    Stage *stage;
    const CanvasItem *item;
    Color modulate;
    const Shader *shader; // or NULL
    Buffer *polygons;
} Painter;

static const SampledTexture NO_TEXTURE = {0};

static inline const Object *painted_object(const Painter *painter) {
    return &painter->item->node.object;
}
// False once there are too many, so that a long loop can stop.
bool paint_triangle(Painter *painter, Corner a, Corner b, Corner c, SampledTexture texture);
// The two triangles a, b, c and a, c, d, without a texture. `is_even` promises that their colours
// lie on one plane.
void paint_quad(Painter *painter, const Corner corners[4], bool is_even);
void paint_rect(Painter *painter, Rect rect, Color color);

// A part of a texture, stretched over a rect. As in Godot, a negative side flips it in place.
typedef struct TexturedRect {
    Rect to, from; // the second in texels
    Color color;
    bool is_clamped;
} TexturedRect;

void paint_textured(Painter *painter, SampledTexture texture, TexturedRect rect);

typedef enum AxisStretch { AXIS_STRETCH, AXIS_TILE, AXIS_TILE_FIT, AXIS_STRETCHES } AxisStretch;

typedef struct NinePatchStyle {
    double margins[4];
    int stretch[2]; // by axis
    int draw_center;
} NinePatchStyle;

// An empty `from` stands for all of the texture.
void paint_nine_patch(Painter *painter, SampledTexture texture, TexturedRect rect,
                      const NinePatchStyle *style);
