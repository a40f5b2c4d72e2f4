// Coloured and textured polygons, drawn as a GPU draws them: one sample at each pixel's centre, and
// corners on a grid of 1/256 pixel.
#pragma once

#include "draw/kernel/compositing.h"
#include "draw/kernel/texture.h"
#include "shader/shader.h"

typedef struct Corner {
    Vec2 at, uv;
    Color color; // which may be brighter than 1
} Corner;

typedef enum Repeat { REPEAT_NEVER, REPEAT_ALWAYS, REPEAT_MIRRORED } Repeat;

// It has no gaps, so that its bytes can be compared.
typedef struct SampledTexture {
    const Texture *texture; // NULL for white
    int32_t is_nearest, has_mipmaps;
    int32_t repeat;
    int16_t is_screen;  // it stands for the layers below
    int16_t is_decoded; // to linear light

} SampledTexture;

// A triangle, or a convex quad over which the colour and the UV are linear. For a shader, that
// must be a parallelogram.
typedef struct Polygon {
    Corner corners[4];
    int count;
    bool is_clamped; // filtering takes nothing from outside the region
    SampledTexture texture;
    Rect region; // in UV; as shaders see it, a side is negative if it is flipped
    Rect tile;   // UV comes round within it, along each side that is not 0
} Polygon;

// All that its polygons share.
typedef struct MeshStyle {
    Affine transform;     // from the polygons' coordinates to their canvas
    Affine canvas;        // from there to the layer's
    Extent clip;          // in the layer's
    Color tint;           // multiplies each result
    double time;          // for a shader that needs it
    const Shader *shader; // compiled for meshes, or NULL
    RenderMode mode;
} MeshStyle;

#define NO_CLIP ((Extent){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}})

typedef struct Mesh {
    MeshStyle style;
    const Polygon *polygons;
    int count;
    const uint32_t *numbers;        // of the shader's uniforms
    const SampledTexture *samplers; // all of the shader's, of which each polygon replaces TEXTURE
} Mesh;
