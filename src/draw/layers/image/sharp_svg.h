// An SVG as a texture that is as fine as the output. Both change the context to suit the texture,
// and give NULL where a layer's `prepare` would fail.
#pragma once

#include "draw/kernel/layer_context.h"
#include "draw/kernel/texture.h"

// Stretched over the rect, with a texel for each pixel of the output.
const Texture *svg_in_output(const struct Svg *svg, LayerContext *context);
// Upright, with `fineness` texels across for each of the given texture's.
const Texture *svg_finer(const Texture *texture, LayerContext *context, double *fineness);
// Leaves the layer where it is, but makes its local units the texels of a part that fills it.
void use_texels_as_units(Box part, LayerContext *context);
