// A Gaussian blur of a shading, kept in a surface of floats from frame to frame.
//
// A wide blur is worked out on cells of several pixels, and enlarged again, so that its cost for
// each pixel has a limit. Cells and tiles lie on the canvas's grid, and each sum has one order, so
// a part that is worked out again has the same bits as the whole. So a narrow blur can also do
// without a surface, and be worked out for each tile that is read.
#pragma once

#include "draw/layers/layer.h"
#include "draw/shading/edges.h"

enum {
    MAX_BLUR_TAPS = 192, // 3 sigmas either way of the widest blur, in cells of a tile's size
    RUN = 32,            // cells in a row that are worked out together
};

// In output pixels.
typedef struct BlurShape {
    Vec2 sigma, offset;
} BlurShape;

// result[i] is the sum of weights[k] × source[i + first + k].
typedef struct BlurAxis {
    int cell; // its side in pixels: a power of two, up to a tile's
    int first, taps;
    float weights[MAX_BLUR_TAPS];
} BlurAxis;

// A zeroed Blur is ready to use.
typedef struct Blur {
    BlurShape shape;
    BlurAxis x, y;
    Shading source;
    Box window; // that it is made for
    Box bounds;
    Box cells;       // of the surface; its width is a multiple of RUN
    Box stale_cells; // at this frame, in whole runs
    float *surface;  // a plane for each channel, or NULL
    bool is_shadow;  // it has a plane for alpha alone, and gives that this colour
    Paint color;
    Edges edges;
    float opacity;
    CpuOptions cpu;
    Fault *fault;
    int update; // of the tree, when it was last laid out
    struct Blur *next_in_plan;
} Blur;

// Starting a thread costs as much as shading this many tiles.
enum { TILES_PER_THREAD = 32 };

void blur_set_shape(Blur *blur, BlurShape shape);
// The pixels that the source must have, for the result to be right in `window`.
Box blur_margin(const Blur *blur, Box window);
// `damage` holds where the source has changed, and then where the result has.
// A BlurPlan then works it out.
void blur_lay_out(Blur *blur, const Shading *source, Box window, Box *damage);
Shading blur_shading(Blur *blur, const Stage *stage, float opacity);
// Frees the surface, and leaves it to be laid out anew.
void blur_forget(Blur *blur);
// For a blur without a surface: makes `part` one of a single tile, whose surface is `room`, and
// works that out. It raises the fault if it fails.
bool blur_tile(const Blur *blur, TileJob job, float room[4 * TILE * TILE], Blur *part);

static inline int blur_planes(const Blur *blur) {
    return blur->is_shadow ? 1 : 4;
}
static inline bool blur_is_enlarged(const Blur *blur) {
    return blur->x.cell > 1 || blur->y.cell > 1;
}
// A plane is cut into upright panels, and holds one after the other. Those of one run's width keep
// a tile's cells together. Enlarging reads along whole rows, so it gets a single panel.
static inline int blur_panel_width(const Blur *blur) {
    return blur_is_enlarged(blur) ? box_width(blur->cells) : RUN;
}
// x and y count from the surface's first cell.
static inline float *blur_cell(const Blur *blur, int plane, int x, int y) {
    const size_t height = (size_t)box_height(blur->cells);
    const int in_panel = blur_is_enlarged(blur) ? x : x % RUN;
    return blur->surface + (size_t)(plane * box_width(blur->cells) + x - in_panel) * height +
           (size_t)y * (size_t)blur_panel_width(blur) + in_panel;
}

// Where the first taps of a run of cells are, and where its sums go.
typedef struct BlurRun {
    const float *from;
    float *to;
    int rows; // that get them: those below may have the same taps, which makes flat areas cheap
} BlurRun;

typedef struct BlurKernels {
    // Sums a tile's channel over each cell. The rows of `cells` lie `stride` apart.
    void (*gather)(const Tile *tile, int channel, int cell_width, int cell_height, float *cells,
                   size_t stride);
    // Applies the weights to values that lie `step` apart. The rows of sums lie `stride` apart.
    void (*convolve)(const BlurAxis *axis, size_t step, const BlurRun *runs, int count,
                     size_t stride);
} BlurKernels;

DECLARE_KERNEL(const BlurKernels, blur_kernels);
DECLARE_KERNEL(ShadeTile, shade_blur);
