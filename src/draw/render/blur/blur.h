// A Gaussian blur of a shading, kept in a surface of floats from frame to frame.
//
// A wide blur is worked out on cells of several pixels, and enlarged again, so that its cost for
// each pixel has a limit. Cells and tiles lie on the canvas's grid, and each sum has one order, so
// a part that is worked out again has the same bits as the whole. So a narrow blur can also do
// without a surface, and be worked out for each tile that is read.
#pragma once

#include "draw/render/blur/surface.h"

void blur_set_shape(Blur *blur, BlurShape shape);
// The pixels that the source must have, for the result to be right in `window`.
Box blur_margin(const Blur *blur, Box window);
// `damage` holds where the source has changed, and then where the result has.
// A BlurPlan then works it out.
void blur_lay_out(Blur *blur, const Shading *source, Box window, Box *damage);
Shading blur_shading(Blur *blur, const LayerContext *context, float opacity);
// Frees the surface, and leaves it to be laid out anew.
void blur_forget(Blur *blur);
// For a blur without a surface: makes `part` one of a single tile, whose surface is `room`, and
// works that out. It raises the fault if it fails.
bool blur_tile(const Blur *blur, TileJob job, float room[4 * TILE * TILE], Blur *part);

DECLARE_KERNEL(ShadeTile, shade_blur);
