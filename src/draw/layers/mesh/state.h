// A mesh, prepared for its kernel.
#pragma once

#include "draw/layers/mesh/mesh.h"
#include "draw/layers/mesh/outline.h"
#include "picture/color/color_space.h"

// x·i + y·j + constant, at the centre of the pixel in column i and row j.
typedef struct Plane {
    double x, y, constant;
} Plane;

// What a face's pixels are made of. Two that have the same bytes give the same pixels.
typedef struct FacePaint {
    Plane color[4], uv[2];
    SampledTexture texture;
    float tile_start[2], tile_size[2]; // of u and v
    float level;                       // of the mipmaps
    int32_t is_one_color;
} FacePaint;

typedef struct MeshFace {
    PixelOutline outline;
    FacePaint paint;
    float least[2], most[2];  // of u and v
    Box aligned;              // of the output, where the texture lies texel for pixel
    int texture_x, texture_y; // where its corner then is
    const Shading *shader;    // in place of the paint, or NULL
} MeshFace;

// A tile passes over each batch that does not touch it.
enum { FACES_IN_A_BATCH = 8 };

typedef struct MeshState {
    MeshFace *faces;
    Box *batch_bounds;
    int count;
    PixelOutline clip; // its box is also in each face's
    Compositing compositing;
} MeshState;

// The next face from `index` on that touches the tile, or `count`.
static inline int next_face_in(const MeshState *state, TileJob job, int index) {
    while (index < state->count && !touches_tile(state->faces[index].outline.box, job))
        index += index % FACES_IN_A_BATCH == 0 &&
                         !touches_tile(state->batch_bounds[index / FACES_IN_A_BATCH], job)
                     ? FACES_IN_A_BATCH
                     : 1;
    return min_int(index, state->count);
}

static inline BlockCover clip_cover(const MeshState *state, TileJob job) {
    const BlockCover wanted = {job.wanted, job.exhaustive ? 0 : job.wanted};
    return state->clip.edge_count > 0 ? outline_cover(&state->clip, job.x, job.y, wanted) : wanted;
}

static inline Binding binding_of(SampledTexture sampled) {
    const Texture *texture = sampled.texture;
    return (Binding){texture->levels,
                     sampled.has_mipmaps ? texture->level_count : 1,
                     sampled.is_nearest,
                     .repeats = sampled.repeat == REPEAT_ALWAYS,
                     .decode_table = sampled.is_decoded ? light_by_level() : NULL,
                     .float_texels = texture->float_texels};
}

// The least and the most UV that a polygon reads.
static inline Extent uv_limits(const Polygon *polygon) {
    const double endless = 1e30;
    if (!polygon->is_clamped || !polygon->texture.texture)
        return (Extent){{-endless, -endless}, {endless, endless}};
    const Picture *texels = polygon->texture.texture->levels;
    const Vec2 half = {0.5 / texels->width, 0.5 / texels->height};
    const Rect region = polygon->region;
    return (Extent){
        {region.x + half.x, region.y + half.y},
        {region.x + fabs(region.width) - half.x, region.y + fabs(region.height) - half.y}};
}

DECLARE_KERNEL(ShadeTile, shade_mesh);
