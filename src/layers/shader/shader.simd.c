// Shades a tile two blocks at a time, which are one batch of the shader's machine.
#include "layers/kernel.h"
#include "layers/shader/state.h"

#include <stdlib.h>

_Static_assert(BATCH == 2 * BLOCK_PIXELS, "a batch is two blocks");

// Most shaders need no more, and these lie on the stack.
enum { USUAL_REGISTERS = 96 };

typedef struct Pair {
    const ShaderState *state;
    TileJob job;
    int blocks[2], count;
    uint32_t *registers;
    Slope shift; // of the sample from a pixel's centre
} Pair;

typedef enum Cover { COVERS_NONE, COVERS_SOME, COVERS_ALL } Cover;

INLINE vmask is_inside(HalfPlane side, vpoint p) {
    return v_gt(p.x * side.x + p.y * side.y + side.constant, side.least);
}

// Rounding keeps the order of numbers, so a side's extremes lie at the corners here too.
static Cover cover_of(const ShaderState *state, const Face *face, TileJob job, int block) {
    const float left = (float)(job.x + block_x(block)), top = (float)(job.y + block_y(block));
    const float xs[] = {left - state->origin_x, left + BLOCK - state->origin_x},
                ys[] = {top - state->origin_y, top + BLOCK - state->origin_y};
    Cover cover = COVERS_ALL;
    for (const HalfPlane *side = face->sides; side < face->sides + face->side_count; side++) {
        const bool rises_x = side->x > 0, rises_y = side->y > 0;
        if (!(xs[rises_x] * side->x + ys[rises_y] * side->y + side->constant > side->least))
            return COVERS_NONE;
        if (job.exhaustive ||
            !(xs[!rises_x] * side->x + ys[!rises_y] * side->y + side->constant > side->least))
            cover = COVERS_SOME;
    }
    return cover;
}

// Fills in one block's inputs, and 1 or 0 for each pixel. Returns whether the face has any of them.
static bool place_block(const Pair *pair, const Face *face, int half, float *covered) {
    const ShaderState *state = pair->state;
    const int block = pair->blocks[min_int(half, pair->count - 1)];
    const Cover cover = half < pair->count ? cover_of(state, face, pair->job, block) : COVERS_NONE;
    uint32_t *inputs = pair->registers + half * BLOCK_PIXELS,
             *needed = inputs + INPUT_IS_NEEDED * BATCH;
    vmask any = {0};
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vpoint within = grid_point(i, 3);
        const vpoint p = {within.x + ((float)(pair->job.x + block_x(block)) + 0.5f) + pair->shift.x,
                          within.y + ((float)(pair->job.y + block_y(block)) + 0.5f) +
                              pair->shift.y};
        v_store_words(inputs + INPUT_X * BATCH + i, v_to_bits(p.x));
        v_store_words(inputs + INPUT_Y * BATCH + i, v_to_bits(p.y));
        vmask inside = cover == COVERS_NONE ? (vmask){0} : v_not((vmask){0});
        for (int k = 0; cover == COVERS_SOME && k < face->side_count; k++)
            inside &=
                is_inside(face->sides[k], (vpoint){p.x - state->origin_x, p.y - state->origin_y});
        v_store(covered + i, v_step(inside));
        any |= inside;
    }
    if (state->shader->fragment.loop_count == 0)
        return v_any(any);
    memset(needed, cover == COVERS_ALL ? 0xff : 0, BLOCK_PIXELS * sizeof *needed);
    // A derivative needs all of a square of 2×2.
    for (int i = 0; cover == COVERS_SOME && i < BLOCK_PIXELS; i++)
        needed[i] = covered[i] + covered[i ^ 1] + covered[i ^ BLOCK] + covered[i ^ 1 ^ BLOCK] > 0
                        ? UINT32_MAX
                        : 0;
    return v_any(any);
}

INLINE vf output_at(const Pair *pair, int output, int lane) {
    return v_from_bits(
        v_load_words(pair->registers + pair->state->shader->fragment.outputs[output] + lane));
}

INLINE vcolor result_at(const Pair *pair, const float *covered, int lane) {
    const Alpha meaning = pair->state->alpha;
    const vf shows = v_from_bits(v_to_bits(v_load(covered + lane)) &
                                 v_to_bits(output_at(pair, RESULT_IS_KEPT, lane)));
    const vf alpha = meaning == ALPHA_IGNORED ? shows
                                              : v_saturate(output_at(pair, ALPHA, lane)) * shows,
             weight = meaning == ALPHA_PREMULTIPLIED ? shows : alpha;
    return (vcolor){v_saturate(output_at(pair, 0, lane)) * weight,
                    v_saturate(output_at(pair, 1, lane)) * weight,
                    v_saturate(output_at(pair, 2, lane)) * weight, alpha};
}

// Writes one sample of each pixel. Returns false if there is none, or after a fault.
static bool shade_sample(const Pair *pair, Tile *tile) {
    const ShaderState *state = pair->state;
    bool is_drawn = false;
    for (const Face *face = state->faces;
         face < state->faces + state->face_count && !state->fault->is_raised; face++) {
        alignas(64) float covered[BATCH];
        const bool has_first = place_block(pair, face, 0, covered),
                   has_second = place_block(pair, face, 1, covered + BLOCK_PIXELS);
        if (!has_first && !has_second)
            continue;
        const ProgramLoop *endless = KERNEL(run_program)(
            &state->shader->fragment, &face->uniforms, pair->count * BLOCK_PIXELS, pair->registers);
        if (endless) {
            raise_endless_loop(state, endless);
            return false;
        }
        for (int half = 0; half < pair->count; half++) {
            const int block = pair->blocks[half];
            for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
                const vcolor color = result_at(pair, covered, half * BLOCK_PIXELS + i);
                store_pixels(tile, block, i,
                             is_drawn ? color_over(color, load_pixels(tile, block, i)) : color);
            }
        }
        is_drawn = true;
    }
    return is_drawn;
}

static void shade_samples(Pair *pair, Tile *tile) {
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
    const Paint first = {tile->pixels[block][0][0], tile->pixels[block][1][0],
                         tile->pixels[block][2][0], tile->pixels[block][ALPHA][0]};
    vf difference = V(0.0f);
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vcolor own = load_pixels(tile, block, i);
        difference += v_abs(own.r - first.r) + v_abs(own.g - first.g) + v_abs(own.b - first.b) +
                      v_abs(own.a - first.a);
    }
    // Light without alpha would be overlooked in a flat block.
    if (v_any(v_gt(difference, 0.0f)) || (first.a == 0 && !paint_equal(first, (Paint){0})))
        tile->varied |= 1U << block;
    else
        for (int c = 0; c < 4; c++)
            tile->flat[c][block] = tile->pixels[block][c][0];
}

static void shade_pair(Pair *pair, Tile *tile) {
    if (pair->state->samples > 1)
        shade_samples(pair, tile);
    else if (!shade_sample(pair, tile))
        pair->count = 0;
    for (; pair->count > 0; pair->count--)
        keep_block(tile, pair->blocks[pair->count - 1]);
}

void KERNEL(shade_shader)(const void *state, TileJob job, Tile *tile) {
    alignas(64) uint32_t usual[USUAL_REGISTERS * BATCH];
    Pair pair = {state, job, .registers = usual};
    const size_t numbers = program_memory(&pair.state->shader->fragment);
    memset(tile->flat, 0, sizeof tile->flat);
    tile->varied = 0;
    if (numbers > COUNT_OF(usual) &&
        !(pair.registers = aligned_alloc(64, (numbers / BATCH + 1) * BATCH * sizeof *usual))) {
        arc_error error;
        fail_memory(&error);
        fault_raise(pair.state->fault, &error);
        return;
    }
    FOR_EACH_BLOCK(block, job.wanted) {
        pair.blocks[pair.count++] = block;
        if (pair.count == COUNT_OF(pair.blocks))
            shade_pair(&pair, tile);
    }
    if (pair.count > 0)
        shade_pair(&pair, tile);
    if (pair.registers != usual)
        free(pair.registers);
}
