// What kernels share: colours in vectors, and the walk over a tile.
#pragma once

#include "base/simd/moves.h"
#include "base/simd/vmath.h"
#include "draw/kernel/gradient.h"
#include "draw/kernel/shading.h"

enum { BLOCK_VECTORS = BLOCK_PIXELS / LANES };

typedef struct vcolor {
    vf r, g, b, a;
} vcolor;

// Offsets from a layer's origin, in output pixels.
typedef struct vpoint {
    vf x, y;
} vpoint;

INLINE vcolor color_of(PremulColor p) {
    return (vcolor){V(p.r), V(p.g), V(p.b), V(p.a)};
}
INLINE vcolor color_scale(vcolor c, vf k) {
    return (vcolor){c.r * k, c.g * k, c.b * k, c.a * k};
}
INLINE vcolor color_add(vcolor a, vcolor b) {
    return (vcolor){a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}
INLINE vcolor color_multiply(vcolor a, vcolor b) {
    return (vcolor){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}
INLINE vcolor color_over(vcolor top, vcolor bottom) {
    return color_add(top, color_scale(bottom, 1.0f - top.a));
}
INLINE vcolor color_mix(vcolor a, vcolor b, vf t) {
    return (vcolor){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t,
                    a.a + (b.a - a.a) * t};
}
INLINE vcolor color_select(vmask mask, vcolor a, vcolor b) {
    return (vcolor){v_select(mask, a.r, b.r), v_select(mask, a.g, b.g), v_select(mask, a.b, b.b),
                    v_select(mask, a.a, b.a)};
}

// A gradient's colour at a place, from its first.
INLINE vcolor add_ramps(vcolor color, const Ramp *ramps, int count, vf place) {
    for (int i = 0; i < count; i++)
        color =
            color_add(color, color_scale(color_of(ramps[i].rise),
                                         v_saturate((place - ramps[i].from) * ramps[i].steepness)));
    return color;
}

INLINE vcolor load_pixels(const Tile *tile, int block, int i) {
    const float(*planes)[BLOCK_PIXELS] = tile->pixels[block];
    return (vcolor){v_load(planes[0] + i), v_load(planes[1] + i), v_load(planes[2] + i),
                    v_load(planes[3] + i)};
}

INLINE void store_pixels(Tile *tile, int block, int i, vcolor c) {
    v_store(tile->pixels[block][0] + i, c.r);
    v_store(tile->pixels[block][1] + i, c.g);
    v_store(tile->pixels[block][2] + i, c.b);
    v_store(tile->pixels[block][3] + i, c.a);
}

INLINE vcolor load_flats(const Tile *tile, int i) {
    return (vcolor){v_load(tile->flat[0] + i), v_load(tile->flat[1] + i), v_load(tile->flat[2] + i),
                    v_load(tile->flat[3] + i)};
}

INLINE void store_flats(Tile *tile, int i, vcolor c) {
    v_store(tile->flat[0] + i, c.r);
    v_store(tile->flat[1] + i, c.g);
    v_store(tile->flat[2] + i, c.b);
    v_store(tile->flat[3] + i, c.a);
}

INLINE void fill_tile(Tile *tile, PremulColor paint) {
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        store_flats(tile, i, color_of(paint));
    tile->varied = 0;
}

INLINE vcolor flat_color(const Tile *tile, int block) {
    return color_of((PremulColor){tile->flat[0][block], tile->flat[1][block], tile->flat[2][block],
                                  tile->flat[3][block]});
}

// Pixels of a block that may be flat or varied.
INLINE vcolor block_color(const Tile *tile, int block, int i) {
    return tile->varied >> block & 1 ? load_pixels(tile, block, i) : flat_color(tile, block);
}

// The blocks that are not wholly transparent.
INLINE uint32_t drawn_blocks(const Tile *tile) {
    uint32_t drawn = tile->varied;
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        drawn |= v_lanes(v_gt(v_load(tile->flat[3] + i), 0.0f)) << i;
    return drawn;
}

INLINE void shade(const Shading *shading, TileJob job, Tile *tile) {
    shading->kernels[KERNEL(ISA)](shading->state, job, tile);
}

// Item i of a grid, and the lanes after it: column and row.
INLINE vpoint grid_point(int i, uint32_t log2_across) {
    static const uint32_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const vu index = v_load_words(counting) + (uint32_t)i;
    return (vpoint){v_from_words(index & ((1U << log2_across) - 1)),
                    v_from_words(index >> log2_across)};
}

INLINE vpoint pixel_centres(const Placement *place, TileJob job, int block, int i) {
    const vpoint at = grid_point(i, 3);
    return (vpoint){at.x + ((float)(job.x + block_x(block)) + 0.5f - place->origin_x),
                    at.y + ((float)(job.y + block_y(block)) + 0.5f - place->origin_y)};
}

INLINE vpoint block_centres(const Placement *place, TileJob job, int i) {
    const vpoint at = grid_point(i, 2);
    return (vpoint){(at.x + 0.5f) * (float)BLOCK + ((float)job.x - place->origin_x),
                    (at.y + 0.5f) * (float)BLOCK + ((float)job.y - place->origin_y)};
}

INLINE vf slope_at(Slope slope, vpoint p) {
    return p.x * slope.x + p.y * slope.y;
}
// How far a linear function can stray within a block from its value at the centre.
INLINE float block_reach(Slope slope) {
    return 0.5f * BLOCK * (fabsf(slope.x) + fabsf(slope.y));
}

// The i'th of `count` points that fill a pixel evenly, the first at its centre. With count =
// n² + 1 they are a turned square lattice, so no two share a row or a column.
INLINE Slope subsample(int i, int n) {
    const int count = n * n + 1, half = count / 2;
    return (Slope){(float)((i + half) % count - half) / (float)count,
                   (float)((i * n + half) % count - half) / (float)count};
}

// Completes a tile's flat colours, and says which blocks are still to be shaded.
INLINE void keep_wanted(TileJob job, uint32_t varied, Tile *tile) {
    FOR_EACH_BLOCK(block, ALL_BLOCKS & ~job.wanted)
        for (int c = 0; c < 4; c++)
            tile->flat[c][block] = 0;
    tile->varied = job.wanted & (job.exhaustive ? ALL_BLOCKS : varied);
}

// Gives the colour of the pixels at p. When `varies` is not NULL the points are centres
// of blocks, and it also marks each block in which the colour may not be the same everywhere.
typedef vcolor PixelFunction(const void *state, vpoint p, vmask *varies);

INLINE void shade_tile(PixelFunction *shader, const void *state, const Placement *place,
                       TileJob job, Tile *tile) {
    uint32_t varied = 0;
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        vmask varies = {0};
        store_flats(tile, i, shader(state, block_centres(place, job, i), &varies));
        varied |= v_lanes(varies) << i;
    }
    keep_wanted(job, varied, tile);
    FOR_EACH_BLOCK(block, tile->varied)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i, shader(state, pixel_centres(place, job, block, i), NULL));
}

// The share of a pixel that lies within `half` of the line where a coordinate is 0.
INLINE vf strip_cover(Slope slope, float half, float pixels_per_unit, bool antialias, vpoint p,
                      vmask *varies) {
    const vf at = slope_at(slope, p);
    if (varies)
        *varies |= v_lt(v_abs(v_abs(at) - half), block_reach(slope));
    if (!antialias) // a GPU gives a centre on an edge to the top and left
        return v_step(v_not(v_lt(at, -half)) & v_lt(at, half));
    return v_min(v_saturate(0.5f + (half - v_abs(at)) * pixels_per_unit),
                 2 * half * pixels_per_unit);
}

INLINE vf rect_cover(const Placement *place, vpoint p, vmask *varies) {
    return strip_cover(place->x, place->half_width, place->pixels_per_x, place->antialias, p,
                       varies) *
           strip_cover(place->y, place->half_height, place->pixels_per_y, place->antialias, p,
                       varies);
}
