// Any Texture2D. One that cannot be used has no size and draws nothing, and the stage is told why.
#pragma once

#include "draw/layers/godot/resources/made_texture.h"
#include "draw/layers/godot/resources/painter.h"

extern const GodotClass PICTURE_CLASS;

Vec2 texture_size(Stage *stage, const Object *texture);
// As the GPU has it, so of an AtlasTexture all of the atlas. NULL for white.
const Texture *texture_texels(Stage *stage, const Object *texture);
// Those, read as the painted node reads them.
SampledTexture texture_sampled(const Painter *painter, const Object *texture);
// For an AtlasTexture, turns `from` into texels of its atlas, and cuts both rects to its region.
// Returns false if nothing is left.
bool texture_narrow(Stage *stage, const Object *texture, TexturedRect *rect);
// Where the corners of an AtlasTexture's region lie in its atlas, in UV.
Rect texture_uv(Stage *stage, const Object *texture);

void draw_texture_region(Painter *painter, const Object *texture, TexturedRect rect);
// All of it.
void draw_texture(Painter *painter, const Object *texture, Rect to, Color color);
void draw_texture_tiled(Painter *painter, const Object *texture, Rect to);
void draw_nine_patch(Painter *painter, const Object *texture, TexturedRect rect,
                     const NinePatchStyle *style);
