// Shades a tile two blocks at a time, which are one batch of the shader's machine.
#include "draw/layers/shader/result.h"

#include "base/aligned.h"
#include "base/progress.h"
#include "base/simd/moves.h"

#include <stdlib.h>

// Most shaders need no more, and these lie on the stack.
enum { USUAL_REGISTERS = 96 };

// The blocks that a face may touch, and those that it surely fills.
typedef struct FaceCover {
    uint32_t some, all;
} FaceCover;

typedef struct BlockPair {
    const ShaderState *state;
    TileJob job;
    FaceCover covers[MAX_FACES];
    int blocks[2], count;
    uint32_t *registers;
    Slope shift; // of the sample from a pixel's centre
} BlockPair;

// Rounding keeps the order of numbers, so a side's extremes lie at the corners here too.
static FaceCover cover_of(const ShaderState *state, const Face *face, TileJob job) {
    FaceCover cover = {0};
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        const vpoint at = grid_point(i, 2);
        const vf left = at.x * (float)BLOCK + (float)job.x,
                 top = at.y * (float)BLOCK + (float)job.y;
        vmask some = v_not((vmask){0}), all = some;
        for (const HalfPlane *side = face->sides; side < face->sides + face->side_count; side++) {
            const float in_x = side->x > 0 ? BLOCK : 0, in_y = side->y > 0 ? BLOCK : 0;
            some &= is_inside(state, *side, left + in_x, top + in_y);
            all &= is_inside(state, *side, left + (BLOCK - in_x), top + (BLOCK - in_y));
        }
        cover.some |= v_lanes(some) << i;
        cover.all |= job.exhaustive ? 0 : v_lanes(some & all) << i;
    }
    return cover;
}

// The still part's table comes from far memory, so what the next pair will need is asked for now.
INLINE uint32_t *put_part(const PartTable *kept, ShaderPart part, int column, int row,
                          uint32_t *lanes) {
    enum { NUMBERS_IN_CACHE_LINE = 16 };
    const int count = kept->count;
    if (count == 0)
        return lanes;
    const uint32_t *own = kept->numbers + kept_index(kept, column, row) * kept_size(part);
    for (int k = 0; k < count; k++, lanes += BATCH, own += kept_size(part)) {
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            v_store_words(lanes + i, part == PART_STILL  ? v_load_words(own + i)
                                     : part == PART_ROWS ? v_load_by_row(own, i)
                                                         : v_load_by_column(own, i));
        for (int i = 0; part == PART_STILL && i < BLOCK_PIXELS; i += NUMBERS_IN_CACHE_LINE)
            __builtin_prefetch(own + BATCH_BLOCKS * count * BLOCK_PIXELS + i);
    }
    return lanes;
}

static void put_kept(const ShaderState *state, const Face *face, int x, int y, uint32_t *lanes) {
    const int column = x / BLOCK - state->blocks.x0, row = y / BLOCK - state->blocks.y0;
    lanes += FIRST_FREE_REGISTER * BATCH;
#pragma GCC unroll 3
    for (ShaderPart part = 0; part < PART_COUNT; part++)
        lanes = put_part(&face->kept[part], part, column, row, lanes);
}

// Gives 1 or 0 for each pixel of a block that has its places. Returns whether the face has any.
static bool find_covered(const ShaderState *state, const Face *face, const uint32_t *lanes,
                         float *covered) {
    vmask any = {0};
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vf x = v_from_bits(v_load_words(lanes + INPUT_X * BATCH + i)),
                 y = v_from_bits(v_load_words(lanes + INPUT_Y * BATCH + i));
        vmask inside = v_not((vmask){0});
        for (int k = 0; k < face->side_count; k++)
            inside &= is_inside(state, face->sides[k], x, y);
        v_store(covered + i, v_step(inside));
        any |= inside;
    }
    return v_any(any);
}

// Fills in one block's inputs and, unless the face fills it, `covered`. Returns whether the face
// has any of its pixels.
static bool place_block(const BlockPair *pair, int face, int half, float *covered) {
    const ShaderState *state = pair->state;
    const int block = pair->blocks[min_int(half, pair->count - 1)],
              x = pair->job.x + block_x(block), y = pair->job.y + block_y(block);
    const Slope shift = pair->shift;
    uint32_t *lanes = pair->registers + half * BLOCK_PIXELS,
             *needed = lanes + INPUT_IS_NEEDED * BATCH;
    const bool is_filled = pair->covers[face].all >> block & 1;
    for (int i = 0; (!is_filled || state->program->reads_places) && i < BLOCK_PIXELS; i += LANES)
        put_places(lanes, i, sample_places(x, y, shift, i));
    put_kept(state, &state->faces[face], x, y, lanes);
    const bool has_any = is_filled || find_covered(state, &state->faces[face], lanes, covered);
    if (state->program->loop_count == 0)
        return has_any;
    memset(needed, is_filled ? 0xff : 0, BLOCK_PIXELS * sizeof *needed);
    // A derivative needs all of a square of 2×2.
    for (int i = 0; !is_filled && i < BLOCK_PIXELS; i++)
        needed[i] = covered[i] + covered[i ^ 1] + covered[i ^ BLOCK] + covered[i ^ 1 ^ BLOCK] > 0
                        ? UINT32_MAX
                        : 0;
    return has_any;
}

INLINE bool watches_alpha(const ShaderState *state) {
    return state->pixel_warnings &&
           !(*state->pixel_warnings & pixel_warning_bit(SHADERTOY_SEE_THROUGH));
}

// `covered` is NULL if all of the block is.
static void watch_alpha(const ShaderState *state, Result result, const float *covered) {
    vmask is_seen = {0};
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vf shows = covered ? v_load(covered + i) : V(1.0f);
        is_seen |= v_lt(result_at(result, shows, i).a, shows * state->solid_alpha);
    }
    if (v_any(is_seen))
        *state->pixel_warnings |= pixel_warning_bit(SHADERTOY_SEE_THROUGH);
}

static void take_block(const BlockPair *pair, int face, int half, const float *covered,
                       bool is_drawn, Tile *tile) {
    const int block = pair->blocks[half];
    const Result result =
        result_of(pair->state->program, pair->registers + half * BLOCK_PIXELS, pair->state->alpha);
    const bool is_filled = pair->covers[face].all >> block & 1;
    if (watches_alpha(pair->state))
        watch_alpha(pair->state, result, is_filled ? NULL : covered);
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vcolor color = result_at(result, is_filled ? V(1.0f) : v_load(covered + i), i);
        store_pixels(tile, block, i,
                     is_drawn ? color_over(color, load_pixels(tile, block, i)) : color);
    }
}

// Writes one sample of each pixel. Returns false if there is none, or if the frame is lost.
static bool shade_sample(const BlockPair *pair, Tile *tile) {
    const ShaderState *state = pair->state;
    if (progress_is_cancelled())
        return false;
    bool is_drawn = false;
    for (int face = 0; face < state->face_count && !state->fault->is_raised; face++) {
        if (!(pair->covers[face].some &
              (1U << pair->blocks[0] | 1U << pair->blocks[pair->count - 1])))
            continue;
        alignas(64) float covered[2][BLOCK_PIXELS];
        const bool has_first = place_block(pair, face, 0, covered[0]),
                   has_second = place_block(pair, face, 1, covered[1]);
        if (!has_first && !has_second)
            continue;
        const ProgramLoop *endless =
            KERNEL(run_program)(state->program, state->native, &state->faces[face].uniforms,
                                pair->count * BLOCK_PIXELS, pair->registers);
        if (endless) {
            raise_endless_loop(state, endless);
            return false;
        }
        for (int half = 0; half < pair->count; half++)
            take_block(pair, face, half, covered[half], is_drawn, tile);
        is_drawn = true;
    }
    return is_drawn;
}

static void shade_samples(BlockPair *pair, Tile *tile) {
    const int side = pair->state->samples;
    const vf share = V(1.0f / (float)(side * side));
    Tile sample;
    for (int half = 0; half < pair->count; half++)
        memset(tile->pixels[pair->blocks[half]], 0, sizeof *tile->pixels);
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            pair->shift = (Slope){((float)column + 0.5f) / (float)side - 0.5f,
                                  ((float)row + 0.5f) / (float)side - 0.5f};
            const int halves = shade_sample(pair, &sample) ? pair->count : 0;
            for (const int *block = pair->blocks; block < pair->blocks + halves; block++)
                for (int i = 0; i < BLOCK_PIXELS; i += LANES)
                    store_pixels(
                        tile, *block, i,
                        color_add(load_pixels(tile, *block, i), load_pixels(&sample, *block, i)));
        }
    }
    for (const int *block = pair->blocks; block < pair->blocks + pair->count; block++)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, *block, i, color_scale(load_pixels(tile, *block, i), share));
}

// A block of one colour is kept as just that, which is quicker to blend and to store.
static void keep_block(Tile *tile, int block) {
    const PremulColor first = {tile->pixels[block][0][0], tile->pixels[block][1][0],
                               tile->pixels[block][2][0], tile->pixels[block][ALPHA][0]};
    bool varies = false;
    for (int i = 0; i < BLOCK_PIXELS && !varies; i += LANES) {
        const vcolor own = load_pixels(tile, block, i);
        varies = v_any(v_gt(v_abs(own.r - first.r) + v_abs(own.g - first.g) +
                                v_abs(own.b - first.b) + v_abs(own.a - first.a),
                            0.0f));
    }
    // Light without alpha would be overlooked in a flat block.
    if (varies || (first.a == 0 && !premul_equal(first, (PremulColor){0})))
        tile->varied |= 1U << block;
    else
        for (int c = 0; c < 4; c++)
            tile->flat[c][block] = tile->pixels[block][c][0];
}

static void shade_pair(BlockPair *pair, Tile *tile) {
    if (pair->state->samples > 1)
        shade_samples(pair, tile);
    else if (!shade_sample(pair, tile))
        pair->count = 0;
    for (; pair->count > 0; pair->count--)
        keep_block(tile, pair->blocks[pair->count - 1]);
}

// Gives the tile the blocks that one face alone touches and that are proved flat. Returns the
// others.
static uint32_t take_flats(BlockPair *pair, int face, uint32_t wanted, Tile *tile) {
    const Box tiles = proof_tiles(pair->state);
    const ProvedBlocks *proved =
        &pair->state->faces[face].proved[(pair->job.y / TILE - tiles.y0) * box_width(tiles) +
                                         pair->job.x / TILE - tiles.x0];
    FaceCover *cover = &pair->covers[face];
    const uint32_t others = pair->covers[1 - face].some,
                   flat = wanted & proved->is_flat & cover->all & ~others,
                   clear = wanted & proved->is_clear & cover->some & ~others;
    FOR_EACH_BLOCK(block, flat & ~proved->is_clear)
        for (int c = 0; c < 4; c++)
            tile->flat[c][block] = proved->colors[c][block];
    FOR_EACH_BLOCK(block, watches_alpha(pair->state) ? flat | clear : 0)
        if (tile->flat[ALPHA][block] < pair->state->solid_alpha)
            *pair->state->pixel_warnings |= pixel_warning_bit(SHADERTOY_SEE_THROUGH);
    cover->some &= ~proved->is_clear;
    return wanted & ~flat & ~clear;
}

void KERNEL(shade_shader)(const void *state, TileJob job, Tile *tile) {
    alignas(64) uint32_t usual[USUAL_REGISTERS * BATCH];
    BlockPair pair = {state, job, .registers = usual};
    memset(tile->flat, 0, sizeof tile->flat);
    tile->varied = 0;
    for (int face = 0; face < pair.state->face_count; face++)
        pair.covers[face] = cover_of(state, &pair.state->faces[face], job);
    uint32_t wanted = job.wanted & (pair.covers[0].some | pair.covers[1].some) &
                      blocks_in(pair.state->bounds, job.x, job.y);
    for (int face = 0; wanted && face < pair.state->face_count; face++)
        if (pair.state->faces[face].proved)
            wanted = take_flats(&pair, face, wanted, tile);
    if (program_memory(pair.state->program) > COUNT_OF(usual) &&
        !(pair.registers = program_registers(pair.state->program))) {
        arc_error error;
        fail_memory(&error);
        fault_raise(pair.state->fault, &error);
        return;
    }
    FOR_EACH_BLOCK(block, wanted) {
        pair.blocks[pair.count++] = block;
        if (pair.count == COUNT_OF(pair.blocks))
            shade_pair(&pair, tile);
    }
    if (pair.count > 0)
        shade_pair(&pair, tile);
    if (pair.registers != usual)
        aligned_free(pair.registers);
}
