#include "draw/layers/shader/shortcuts.h"

#include "draw/layers/shader/cell_tables.h"
#include "draw/layers/shader/pass.h"

#include <stdlib.h>

enum {
    // Splitting a shader takes about as long as running it on so many pixels.
    PIXELS_BEFORE_SPLIT = 1 << 16,
    // Each program runs on at least a batch, which must be little beside the layer.
    MIN_BLOCKS = 4 * BATCH_BLOCKS,
    MIN_PROOF_BLOCKS = BATCH,
    FRAMES_BEFORE_STILL = 2, // to see which numbers change
    // A proof that finds less than one block in so many flat is left out for some frames.
    BLOCKS_FOR_A_FLAT = 8,
    FRAMES_WITHOUT_PROOF = 15,
};

// What a layer has learnt from its frames so far. The split is made anew when the history of a
// uniform changes.
typedef struct ShortcutCache {
    int frames;
    int64_t pixels;
    uint32_t *numbers; // the host's for each face, in the last frame
    UniformHistory *uniform_histories;
    Box blocks;
    int face_count;
    bool has_moved;
    int proof_pause;
    enum { UNSPLIT, SPLIT, SPLIT_WITH_STILL, TOO_LARGE } progress;
    SplitShader split;
    PartTable still[MAX_FACES];
    size_t bytes; // of those two, as taken from the spare ones
} ShortcutCache;

static size_t block_count(const ShaderState *state) {
    return (size_t)box_width(state->blocks) * (size_t)box_height(state->blocks);
}

// ---- The history of the uniforms ----

// Returns whether they all still hold. The faces share them, and so the split.
static bool update_uniform_histories(ShortcutCache *cache, const ShaderState *state) {
    const Shader *shader = state->shader;
    const Uniforms *uniforms = &state->faces->uniforms;
    const int count = shader->fragment.host_count;
    const bool is_first = cache->frames == 0,
               moves = !is_first && (!box_equal(state->blocks, cache->blocks) ||
                                     state->face_count != cache->face_count);
    bool all_hold = cache->has_moved || !moves;
    for (int i = 0; i < count; i++) {
        UniformHistory *history = &cache->uniform_histories[i],
                       now = {history->changes, is_first || history->is_zero_slope};
        for (int face = 0; face < state->face_count; face++) {
            const uint32_t *numbers = state->faces[face].uniforms.numbers;
            now.changes |= !is_first && cache->numbers[face * count + i] != numbers[i];
            now.is_zero_slope &= is_zero_slope(shader, numbers, i);
            cache->numbers[face * count + i] = numbers[i];
        }
        all_hold &= now.changes == history->changes && now.is_zero_slope == history->is_zero_slope;
        *history = now;
    }
    for (int i = 0; i < uniforms->binding_count; i++)
        cache->uniform_histories[shader->first_sampler_size + i * SAMPLER_SIZE_NUMBERS].changes |=
            uniforms->bindings[i].can_change;
    cache->has_moved |= moves;
    cache->blocks = state->blocks;
    cache->face_count = state->face_count;
    return all_hold;
}

static ShortcutCache *cache_of(const Shader *shader, LayerCache *layer_cache) {
    if (layer_cache->state)
        return layer_cache->state;
    const size_t count = (size_t)shader->fragment.host_count;
    ShortcutCache *cache = arena_alloc(layer_cache->forever, 1, sizeof *cache);
    if (!cache ||
        !(cache->numbers =
              arena_alloc(layer_cache->forever, MAX_FACES * count, sizeof(uint32_t))) ||
        !(cache->uniform_histories =
              arena_alloc(layer_cache->forever, count, sizeof(UniformHistory))))
        return NULL;
    return layer_cache->state = cache;
}

// ---- Parts and proofs ----

static bool may_prove(const ShaderState *state, const SplitShader *split) {
    return split->flat_proof.output_count > 0 && block_count(state) >= MIN_PROOF_BLOCKS;
}

// A block outside the state's gets the numbers of the nearest within.
static bool list_tile_extremes(const ShaderState *state, Arena *arena, PartTable *kept) {
    const Box tiles = kept_tiles(state, kept->part), blocks = state->blocks;
    TileExtremes *next = arena_alloc_aligned(
        arena, (size_t)(box_width(tiles) * box_height(tiles)) * (size_t)kept->count, sizeof *next);
    kept->tile_extremes = next;
    for (int y = tiles.y0; next && y < tiles.y1; y++) {
        for (int x = tiles.x0; x < tiles.x1; x++, next += kept->count) {
            for (int block = 0; block < TILE_BLOCKS; block++) {
                const Extremes *own =
                    kept->extremes +
                    kept_index(kept, max_int(x * TILE_ACROSS + block % TILE_ACROSS - blocks.x0, 0),
                               max_int(y * TILE_ACROSS + block / TILE_ACROSS - blocks.y0, 0));
                for (int k = 0; k < kept->count; k++) {
                    next[k].lows[block] = own[k].low;
                    next[k].highs[block] = own[k].high;
                }
            }
        }
    }
    return next != NULL;
}

static bool keep_part(const ShaderState *state, const Face *face, const LayerContext *context,
                      const SplitShader *split, ShaderPart part, Arena *arena, PartTable *kept) {
    static RunBatch *const kernels[] = KERNEL_TABLE(keep_batch);
    const Program *program = &split->parts[part];
    *kept = (PartTable){part, .count = program->output_count,
                        .across = part == PART_ROWS ? 1 : box_width(state->blocks),
                        .down = part == PART_COLUMNS ? 1 : box_height(state->blocks)};
    if (kept->count == 0)
        return true;
    const int batches = ceil_div(kept->across * kept->down, BATCH_BLOCKS);
    // The kernel prefetches a batch ahead.
    const size_t items = (size_t)(batches + 1) * BATCH_BLOCKS * (size_t)kept->count;
    return (kept->numbers =
                arena_alloc_aligned(arena, items, kept_size(part) * sizeof *kept->numbers)) &&
           (kept->extremes = arena_alloc(arena, items, sizeof *kept->extremes)) &&
           run_pass((Pass){state, face, context, program, .run = kernels[context->cpu.isa],
                           .results = kept, .batches = batches}) &&
           (!may_prove(state, split) || list_tile_extremes(state, arena, kept));
}

static bool prove_blocks(ShaderState *state, const LayerContext *context, ShortcutCache *cache) {
    static RunBatch *const kernels[] = KERNEL_TABLE(prove_batch);
    const Program *program = &cache->split.flat_proof;
    if (!may_prove(state, &cache->split) || cache->proof_pause-- > 0)
        return true;
    const Box tiles = proof_tiles(state);
    const int count = box_width(tiles) * box_height(tiles),
              batches = ceil_div(count, BATCH / TILE_BLOCKS);
    int flats = 0;
    for (Face *face = state->faces; face < state->faces + state->face_count; face++) {
        ProvedBlocks *proved =
            arena_alloc(context->arena, (size_t)batches * BATCH / TILE_BLOCKS, sizeof *proved);
        if (!proved ||
            !run_pass((Pass){state, face, context, program, .run = kernels[context->cpu.isa],
                             .results = proved, .batches = batches}))
            return false;
        for (int i = 0; i < count; i++)
            flats += __builtin_popcount(proved[i].is_flat);
        face->proved = proved;
    }
    cache->proof_pause = flats * BLOCKS_FOR_A_FLAT < count * TILE_BLOCKS ? FRAMES_WITHOUT_PROOF : 0;
    return true;
}

// ---- Splitting ----

static bool split_anew(const ShaderState *state, const LayerContext *context, ShortcutCache *cache,
                       bool keeps_still) {
    LayerCache *layer_cache = context->layer_cache;
    arena_free(&layer_cache->arena);
    const size_t spare = *layer_cache->spare_bytes + cache->bytes;
    // Half is left for other layers.
    const size_t max_still =
        spare / 2 /
        ((size_t)state->face_count * block_count(state) * BLOCK_PIXELS * sizeof(uint32_t));
    arc_error error = {0};
    if (spare == 0 || !shader_split(state->shader, cache->uniform_histories,
                                    keeps_still && !cache->has_moved ? (int)max_still : 0,
                                    &layer_cache->arena, &cache->split, &error)) {
        arena_free(&layer_cache->arena);
        *layer_cache->spare_bytes = spare;
        cache->progress = TOO_LARGE;
        return error.status != ARC_NO_MEMORY;
    }
    cache->progress = keeps_still ? SPLIT_WITH_STILL : SPLIT;
    cache->proof_pause = 0;
    bool is_kept = true;
    for (int face = 0; is_kept && face < state->face_count; face++)
        is_kept = keep_part(state, &state->faces[face], context, &cache->split, PART_STILL,
                            &layer_cache->arena, &cache->still[face]);
    cache->bytes = layer_cache->arena.total < spare ? layer_cache->arena.total : spare;
    *layer_cache->spare_bytes = spare - cache->bytes;
    return is_kept;
}

static bool use_split(ShaderState *state, const LayerContext *context) {
    const Shader *shader = state->shader;
    const Box bounds = state->bounds;
    if (!shader->saved_graph.terms || state->face_count == 0 || state->samples > 1 ||
        box_is_empty(bounds) || block_count(state) < MIN_BLOCKS)
        return true;
    ShortcutCache *cache = cache_of(shader, context->layer_cache);
    if (!cache)
        return false;
    const bool is_split_current = update_uniform_histories(cache, state),
               keeps_still = cache->frames == FRAMES_BEFORE_STILL;
    cache->frames += !keeps_still;
    cache->pixels += (int64_t)box_width(bounds) * box_height(bounds);
    if (cache->pixels < PIXELS_BEFORE_SPLIT || cache->progress == TOO_LARGE)
        return true;
    if ((!is_split_current || cache->progress != (keeps_still ? SPLIT_WITH_STILL : SPLIT)) &&
        !split_anew(state, context, cache, keeps_still))
        return false;
    if (cache->progress == TOO_LARGE)
        return true;
    const SplitShader *split = &cache->split;
    state->program = &split->rest;
    bool is_made = true;
    for (int i = 0; is_made && i < state->face_count; i++) {
        Face *face = &state->faces[i];
        face->kept[PART_STILL] = cache->still[i];
        is_made = keep_part(state, face, context, split, PART_COLUMNS, context->arena,
                            &face->kept[PART_COLUMNS]) &&
                  keep_part(state, face, context, split, PART_ROWS, context->arena,
                            &face->kept[PART_ROWS]);
    }
    is_made = is_made && prove_blocks(state, context, cache);
    for (Face *face = state->faces; is_made && face < state->faces + state->face_count; face++)
        is_made =
            program_uniforms(state->program, &face->uniforms, context->arena, &face->uniforms) &&
            make_cell_tables(state, context, split, face);
    return is_made;
}

bool take_shortcuts(ShaderState *state, const LayerContext *context, bool has_cache) {
    if (context->cpu.exhaustive)
        return true;
    const int64_t samples = (int64_t)box_width(state->bounds) * box_height(state->bounds) *
                            state->samples * state->samples;
    state->compiles = native_pays(state->shader->natives, context->cpu.isa, samples);
    if (has_cache && !use_split(state, context))
        return false;
    state->native = native_of(state, state->program, context->cpu.isa);
    return true;
}
