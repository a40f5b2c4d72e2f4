// A shader layer, prepared for its kernel.
#pragma once

#include "draw/kernel/compositing.h"
#include "draw/layers/layer.h"
#include "shader/graph/split.h"

// A pixel is inside where x·(its x) + y·(its y) + constant > least, counting from the origin.
typedef struct HalfPlane {
    float x, y, constant, least;
} HalfPlane;

enum { CORNERS = 4, MAX_FACES = 2, BATCH_BLOCKS = BATCH / BLOCK_PIXELS };

typedef struct BlockNumbers {
    uint32_t of_pixel[BLOCK_PIXELS];
} BlockNumbers;

typedef struct Extremes {
    uint32_t low, high;
} Extremes;

// The outputs of a part of the shader, block by block. A column's serve every row, and so on.
typedef struct PartTable {
    BlockNumbers *numbers;
    Extremes *extremes; // of each of those
    int count;          // for a block
    int across, down;   // blocks
} PartTable;

// What has been proved of a tile's blocks, a bit each.
typedef struct ProvedBlocks {
    float colors[4][TILE_BLOCKS];
    uint32_t is_flat, is_clear; // the first only where the face covers all of it
} ProvedBlocks;

// A convex part of the layer, over which each varying is linear.
typedef struct Face {
    HalfPlane sides[CORNERS];
    Vec2 corners[CORNERS]; // from the origin
    int side_count;
    Uniforms uniforms;
    PartTable kept[PART_COUNT];
    const ProvedBlocks *proved; // or NULL
} Face;

typedef struct ShaderState {
    const Shader *shader;
    const Program *program;   // its fragment stage, or what the kept parts leave of that
    const NativeCode *native; // of that, or NULL
    bool compiles;            // its programs to native code
    Face faces[MAX_FACES];
    int face_count;
    float origin_x, origin_y; // the first corner
    int samples;
    AlphaMode alpha;
    Cull cull;

    Fault *fault;
    _Atomic PixelWarnings
        *pixel_warnings; // unless NULL, it is told of a pixel with less than `solid_alpha`
    float solid_alpha;
    Box bounds, blocks; // the second in blocks
} ShaderState;

static inline Box proof_tiles(const ShaderState *state) {
    return box_cells(state->blocks, TILE_ACROSS, TILE_ACROSS);
}

// Whether one of the host's numbers is a slope that changes nothing. Adding 0 changes no number but
// -0.
static inline bool is_zero_slope(const Shader *shader, const uint32_t *numbers, int index) {
    const uint32_t sign = 1U << 31;
    const int first = shader->first_plane + PLANE_ORIGIN_NUMBERS,
              place = (index - first) % PLANE_NUMBERS;
    return index >= first && place > 0 && (numbers[index] & ~sign) == 0 &&
           numbers[index - place] != sign;
}

typedef struct Batch {
    const Face *face;
    const Program *program;
    const NativeCode *native;
    const Uniforms *uniforms;
    uint32_t *registers;
    int index;
} Batch;

// The results are a PartTable, or an array of ProvedBlocks.
typedef void RunBatch(const ShaderState *state, const Batch *batch, void *results);
DECLARE_KERNEL(RunBatch, keep_batch);
DECLARE_KERNEL(RunBatch, prove_batch);

// Runs the vertex stage, and makes the faces of its corners. It fills in the host's numbers from
// the shader's first_plane on. Returns false when out of memory.
bool make_faces(const Uniforms *given, const LayerContext *context, ShaderState *state);
void raise_endless_loop(const ShaderState *state, const ProgramLoop *loop);

DECLARE_KERNEL(ShadeTile, shade_shader);
