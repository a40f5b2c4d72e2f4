// Runs the programs of a split shader that come before its pixels.
#include "draw/layers/shader/result.h"
#include "shader/graph/flat_proof.h"

// As integers, negative floats are in reverse order. This undoes that, and itself. NaNs then lie
// beyond the infinities.
INLINE int32_t in_order(int32_t bits) {
    return bits ^ (bits < 0 ? INT32_MAX : 0);
}

static Extremes extremes_of(const uint32_t *numbers, size_t count) {
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        low = min_int(low, in_order((int32_t)numbers[i]));
        high = max_int(high, in_order((int32_t)numbers[i]));
    }
    return (Extremes){(uint32_t)in_order(low), (uint32_t)in_order(high)};
}

void KERNEL(keep_batch)(const ShaderState *state, const Batch *batch, void *results) {
    const PartTable *kept = results;
    for (int half = 0; half < BATCH_BLOCKS; half++) {
        const int block = BATCH_BLOCKS * batch->index + half,
                  x = (state->blocks.x0 + block % kept->across) * BLOCK,
                  y = (state->blocks.y0 + block / kept->across) * BLOCK;
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            put_places(batch->registers, half * BLOCK_PIXELS + i,
                       sample_places(x, y, (Slope){0}, i));
    }
    KERNEL(run_program)(batch->program, batch->native, batch->uniforms, BATCH, batch->registers);
    for (int half = 0; half < BATCH_BLOCKS; half++) {
        for (int k = 0; k < kept->count; k++) {
            const uint32_t *numbers =
                batch->registers + batch->program->outputs[k] + half * BLOCK_PIXELS;
            const size_t index =
                (size_t)(BATCH_BLOCKS * batch->index + half) * (size_t)kept->count + (size_t)k;
            const size_t size = kept_size(kept->part), step = kept->part == PART_ROWS ? BLOCK : 1;
            for (size_t i = 0; i < size; i++)
                kept->numbers[index * size + i] = numbers[i * step];
            kept->extremes[index] = extremes_of(kept->numbers + index * size, size);
        }
    }
}

// `lanes` are the tile's.
static void put_tile(const ShaderState *state, const Face *face, int x, int y, uint32_t *lanes) {
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        const vpoint at = grid_point(i, 2);
        put_places(lanes, i,
                   (vpoint){at.x * (float)BLOCK + ((float)x + 0.5f),
                            at.y * (float)BLOCK + ((float)y + 0.5f)});
    }
    lanes += FIRST_FREE_REGISTER * BATCH;
    for (const PartTable *kept = face->kept; kept < face->kept + PART_COUNT; kept++) {
        const Box tiles = kept_tiles(state, kept->part);
        const int tile = (min_int(y / TILE, tiles.y1 - 1) - tiles.y0) * box_width(tiles) +
                         min_int(x / TILE, tiles.x1 - 1) - tiles.x0;
        for (int k = 0; k < kept->count; k++, lanes += 2 * BATCH) {
            const TileExtremes *own = &kept->tile_extremes[tile * kept->count + k];
            for (int i = 0; i < TILE_BLOCKS; i += LANES) {
                v_store_words(lanes + i, v_load_words(own->lows + i));
                v_store_words(lanes + BATCH + i, v_load_words(own->highs + i));
            }
        }
    }
}

// A bit for each block of the tile.
INLINE uint32_t holds(const Program *program, const uint32_t *lanes, int output) {
    uint32_t blocks = 0;
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        blocks |= v_lanes(v_gt(
                      v_from_words(v_load_words(lanes + program->outputs[output] + i) & 1U), 0.0f))
                  << i;
    return blocks;
}

static void read_proofs(const Program *program, const uint32_t *lanes, AlphaMode alpha_mode,
                        ProvedBlocks *proved) {
    const Result result = result_of(program, lanes, alpha_mode);
    uint32_t has_alpha = 0, has_light = 0;
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        const vcolor color = result_at(result, V(1.0f), i);
        v_store(proved->colors[0] + i, color.r);
        v_store(proved->colors[1] + i, color.g);
        v_store(proved->colors[2] + i, color.b);
        v_store(proved->colors[ALPHA] + i, color.a);
        has_alpha |= v_lanes(v_gt(color.a, 0.0f)) << i;
        has_light |= v_lanes(v_gt(color.r + color.g + color.b, 0.0f)) << i;
    }
    const uint32_t is_discarded = ~holds(program, lanes, RESULT_IS_ALIVE),
                   knows_alpha = alpha_mode == ALPHA_IGNORED
                                     ? ALL_BLOCKS
                                     : holds(program, lanes, PROOF_KNOWS_ALPHA),
                   knows_color = holds(program, lanes, PROOF_KNOWS_COLOR) |
                                 (is_straight(alpha_mode) ? ~(has_alpha | has_light) : 0);
    // Light without alpha would be overlooked in a flat block.
    proved->is_flat = holds(program, lanes, PROOF_KNOWS_IS_ALIVE) &
                      (is_discarded | (knows_alpha & knows_color)) & (has_alpha | ~has_light);
    proved->is_clear = proved->is_flat & ~has_alpha;
}

static bool touches(const ShaderState *state, const Face *face, int x, int y) {
    for (const HalfPlane *side = face->sides; side < face->sides + face->side_count; side++)
        if (!v_any(is_inside(state, *side, V((float)(x + (side->x > 0 ? TILE : 0))),
                             V((float)(y + (side->y > 0 ? TILE : 0))))))
            return false;
    return true;
}

// Of tiles that the face does not touch, it may prove nothing.
void KERNEL(prove_batch)(const ShaderState *state, const Batch *batch, void *results) {
    enum { TILES = BATCH / TILE_BLOCKS };
    const Box tiles = proof_tiles(state);
    const int first = batch->index * TILES, across = max_int(box_width(tiles), 1);
    int lefts[TILES], tops[TILES];
    bool touches_any = false;
    for (int i = 0; i < TILES; i++) {
        lefts[i] = (tiles.x0 + (first + i) % across) * TILE;
        tops[i] = (tiles.y0 + (first + i) / across) * TILE;
        touches_any = touches_any || touches(state, batch->face, lefts[i], tops[i]);
    }
    if (!touches_any)
        return;
    for (int i = 0; i < TILES; i++)
        put_tile(state, batch->face, lefts[i], tops[i], batch->registers + i * TILE_BLOCKS);
    KERNEL(run_program)(batch->program, batch->native, batch->uniforms, BATCH, batch->registers);
    for (int i = 0; i < TILES; i++)
        read_proofs(batch->program, batch->registers + i * TILE_BLOCKS, state->alpha,
                    (ProvedBlocks *)results + first + i);
}
