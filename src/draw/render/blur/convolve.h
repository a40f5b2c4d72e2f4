// The kernels that make the cells of a blur.
#pragma once

#include "draw/render/blur/surface.h"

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
