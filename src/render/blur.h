// A Gaussian blur of a shading, kept in a surface of floats from frame to frame.
//
// A wide blur is worked out on cells of several pixels, and enlarged again, so that its cost for
// each pixel has a limit. Cells and tiles lie on the canvas's grid, and each sum has one order, so
// a part that is worked out again has the same bits as the whole.
#pragma once

#include "layers/edges.h"
#include "layers/layer.h"

enum {
    MOST_TAPS = 192, // 3 sigmas either way of the widest blur, in cells of a tile's size
    RUN = 32,        // cells in a row that are worked out together
};

// In output pixels.
typedef struct BlurShape {
    Vec2 sigma, offset;
} BlurShape;

// result[i] is the sum of weights[k] × source[i + first + k].
typedef struct BlurAxis {
    int cell; // its side in pixels: a power of two, up to a tile's
    int first, taps;
    float weights[MOST_TAPS];
} BlurAxis;

// A zeroed Blur is ready to use.
typedef struct Blur {
    BlurShape shape;
    BlurAxis x, y;
    Box source, window; // what it was made of and for
    Box bounds;
    Box cells;      // of the surface; its width is a multiple of RUN
    float *surface; // a plane for each channel, or NULL
    bool is_shadow; // it has a plane for alpha alone, and gives that this colour
    Paint color;
    Edges edges;
    float opacity;
} Blur;

// Starting a thread costs as much as shading this many tiles.
enum { TILES_PER_THREAD = 32 };

void blur_set_shape(Blur *blur, BlurShape shape);
// The pixels that the source must have, for the result to be right in `window`.
Box blur_margin(const Blur *blur, Box window);
// `damage` holds where the source has changed, and then where the result has.
bool blur_update(Blur *blur, const Shading *source, Box window, Machine machine, Box *damage,
                 arc_error *error);
Shading blur_shading(Blur *blur, const Stage *stage, float opacity);
// Frees the surface.
void blur_forget(Blur *blur);

static inline int blur_planes(const Blur *blur) {
    return blur->is_shadow ? 1 : 4;
}
static inline float *blur_row(const Blur *blur, int plane, int row) {
    return blur->surface +
           ((size_t)plane * (size_t)box_height(blur->cells) + (size_t)(row - blur->cells.y0)) *
               (size_t)box_width(blur->cells);
}

typedef struct BlurKernels {
    // Sums a tile's channel over each cell.
    void (*gather)(const Tile *tile, int channel, int cell_width, int cell_height,
                   float cells[TILE][TILE]);
    // Applies the weights to values that lie `step` apart. `to` may be `from`.
    void (*convolve)(const BlurAxis *axis, const float *from, size_t step, int count, float *to);
} BlurKernels;

DECLARE_KERNEL(const BlurKernels, blur_kernels);
DECLARE_KERNEL(ShadeTile, shade_blur);
