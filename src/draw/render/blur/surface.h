// What a blur keeps from frame to frame, and where its cells lie.
#pragma once

#include "draw/kernel/edges.h"
#include "draw/kernel/shading.h"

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
    PremulColor color;
    Edges edges;
    float opacity;
    CpuOptions cpu;
    Fault *fault;
    int update; // of the tree, when it was last laid out
    struct Blur *next_in_plan;
} Blur;

// Starting a thread costs as much as shading this many tiles.
enum { TILES_PER_THREAD = 32 };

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
