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

typedef struct Extremes {
    uint32_t low, high;
} Extremes;

// The same for each block of a tile.
typedef struct TileExtremes {
    uint32_t lows[TILE_BLOCKS], highs[TILE_BLOCKS];
} TileExtremes;

// The outputs of a part of the shader, block by block. A column's serve every row, and so on.
typedef struct PartTable {
    ShaderPart part;
    uint32_t *numbers;                 // for each output of a block, kept_size of them
    Extremes *extremes;                // of each of those outputs
    int count;                         // of outputs
    int across, down;                  // blocks
    const TileExtremes *tile_extremes; // for proofs: for each tile and output
} PartTable;

static inline size_t kept_size(ShaderPart part) {
    return part == PART_STILL ? BLOCK_PIXELS : BLOCK;
}

// The index of a block's first output. The block counts from the state's first.
static inline size_t kept_index(const PartTable *kept, int column, int row) {
    return (size_t)(min_int(row, kept->down - 1) * kept->across +
                    min_int(column, kept->across - 1)) *
           (size_t)kept->count;
}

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

// Those that a part's extremes are listed for. The others repeat them.
static inline Box kept_tiles(const ShaderState *state, ShaderPart part) {
    const Box tiles = proof_tiles(state);
    return (Box){tiles.x0, tiles.y0, part == PART_ROWS ? tiles.x0 + 1 : tiles.x1,
                 part == PART_COLUMNS ? tiles.y0 + 1 : tiles.y1};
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
    RunProgram *run_program; // of the instruction set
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
