#include "draw/layers/shader/shortcuts.h"

#include "base/aligned.h"
#include "base/parallel.h"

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
    BATCHES_AT_ONCE = 32, // for a thread
};

// What a layer has learnt from its frames so far. The split is made anew when the history of a
// uniform changes.
typedef struct ShortcutCache {
    int frames;
    int64_t pixels;
    uint32_t *numbers; // the host's, in the last frame
    UniformHistory *uniform_histories;
    Box blocks;
    bool has_moved;
    int proof_pause;
    enum { UNSPLIT, SPLIT, SPLIT_WITH_STILL, TOO_LARGE } progress;
    SplitShader split;
    PartTable still;
    size_t bytes; // of those two, as taken from the spare ones
} ShortcutCache;

static size_t block_count(const ShaderState *state) {
    return (size_t)box_width(state->blocks) * (size_t)box_height(state->blocks);
}

// ---- The history of the uniforms ----

// Adding 0 changes no number but -0.
static bool is_zero_slope(const Shader *shader, const uint32_t *numbers, int index) {
    const uint32_t sign = 1U << 31;
    const int first = shader->first_plane + PLANE_ORIGIN_NUMBERS,
              place = (index - first) % PLANE_NUMBERS;
    return index >= first && place > 0 && (numbers[index] & ~sign) == 0 &&
           numbers[index - place] != sign;
}

// Returns whether they all still hold.
static bool update_uniform_histories(ShortcutCache *cache, const Shader *shader,
                                     const Uniforms *uniforms, Box blocks) {
    const bool is_first = cache->frames == 0,
               moves = !is_first && !box_equal(blocks, cache->blocks);
    bool all_hold = cache->has_moved || !moves;
    for (int i = 0; i < shader->fragment.host_count; i++) {
        UniformHistory *uniform_history = &cache->uniform_histories[i];
        const UniformHistory now = {uniform_history->changes ||
                                        (!is_first && cache->numbers[i] != uniforms->numbers[i]),
                                    (is_first || uniform_history->is_zero_slope) &&
                                        is_zero_slope(shader, uniforms->numbers, i)};
        all_hold &= now.changes == uniform_history->changes &&
                    now.is_zero_slope == uniform_history->is_zero_slope;
        *uniform_history = now;
        cache->numbers[i] = uniforms->numbers[i];
    }
    for (int i = 0; i < uniforms->binding_count; i++)
        cache->uniform_histories[shader->first_sampler_size + i * SAMPLER_SIZE_NUMBERS].changes |=
            uniforms->bindings[i].can_change;
    cache->has_moved |= moves;
    cache->blocks = blocks;
    return all_hold;
}

static ShortcutCache *cache_of(const Shader *shader, LayerCache *layer_cache) {
    if (layer_cache->state)
        return layer_cache->state;
    const size_t count = (size_t)shader->fragment.host_count;
    ShortcutCache *cache = arena_alloc(layer_cache->forever, 1, sizeof *cache);
    if (!cache || !(cache->numbers = arena_alloc(layer_cache->forever, count, sizeof(uint32_t))) ||
        !(cache->uniform_histories =
              arena_alloc(layer_cache->forever, count, sizeof(UniformHistory))))
        return NULL;
    return layer_cache->state = cache;
}

// ---- Running programs on blocks ----

typedef struct Pass {
    const ShaderState *state;
    const LayerContext *context;
    const Program *program;
    Uniforms uniforms;
    RunBatch *run;
    void *results;
    int batches;
} Pass;

static bool run_batches(void *context, int worker, int item, arc_error *error) {
    (void)worker;
    const Pass *pass = context;
    uint32_t *registers = program_registers(pass->program);
    for (int i = item * BATCHES_AT_ONCE;
         registers && i < min_int((item + 1) * BATCHES_AT_ONCE, pass->batches); i++)
        pass->run(pass->state, &(Batch){pass->program, &pass->uniforms, registers, i},
                  pass->results);
    aligned_free(registers);
    return registers || fail_memory(error);
}

static bool run_pass(Pass pass) {
    return program_uniforms(pass.program, &pass.state->faces->uniforms, pass.context->arena,
                            &pass.uniforms) &&
           parallel_for(pass.context->cpu.threads, ceil_div(pass.batches, BATCHES_AT_ONCE),
                        run_batches, NULL, &pass, &(arc_error){0});
}

static bool keep_part(const ShaderState *state, const LayerContext *context,
                      const SplitShader *split, ShaderPart part, Arena *arena, PartTable *kept) {
    static RunBatch *const kernels[] = KERNEL_TABLE(keep_batch);
    const Program *program = &split->parts[part];
    *kept = (PartTable){.count = program->output_count,
                        .across = part == PART_ROWS ? 1 : box_width(state->blocks),
                        .down = part == PART_COLUMNS ? 1 : box_height(state->blocks)};
    if (kept->count == 0)
        return true;
    const int batches = ceil_div(kept->across * kept->down, BATCH_BLOCKS);
    // The kernel prefetches a batch ahead.
    const size_t items = (size_t)(batches + 1) * BATCH_BLOCKS * (size_t)kept->count;
    return (kept->numbers = arena_alloc(arena, items, sizeof *kept->numbers)) &&
           (kept->extremes = arena_alloc(arena, items, sizeof *kept->extremes)) &&
           run_pass((Pass){state, context, program, .run = kernels[context->cpu.isa],
                           .results = kept, .batches = batches});
}

static bool prove_blocks(ShaderState *state, const LayerContext *context, ShortcutCache *cache) {
    static RunBatch *const kernels[] = KERNEL_TABLE(prove_batch);
    const Program *program = &cache->split.flat_proof;
    if (program->output_count == 0 || block_count(state) < MIN_PROOF_BLOCKS ||
        cache->proof_pause-- > 0)
        return true;
    const Box tiles = proof_tiles(state);
    const int count = box_width(tiles) * box_height(tiles),
              batches = ceil_div(count, BATCH / TILE_BLOCKS);
    ProvedBlocks *proved =
        arena_alloc(context->arena, (size_t)batches * BATCH / TILE_BLOCKS, sizeof *proved);
    if (!proved || !run_pass((Pass){state, context, program, .run = kernels[context->cpu.isa],
                                    .results = proved, .batches = batches}))
        return false;
    int flats = 0;
    for (int i = 0; i < count; i++)
        flats += __builtin_popcount(proved[i].is_flat);
    cache->proof_pause = flats * BLOCKS_FOR_A_FLAT < count * TILE_BLOCKS ? FRAMES_WITHOUT_PROOF : 0;
    state->proved = proved;
    return true;
}

// ---- Splitting ----

static bool split_anew(const ShaderState *state, const LayerContext *context, ShortcutCache *cache,
                       bool keeps_still) {
    LayerCache *layer_cache = context->layer_cache;
    arena_free(&layer_cache->arena);
    const size_t spare = *layer_cache->spare_bytes + cache->bytes;
    // Half is left for other layers.
    const size_t max_still = spare / 2 / (block_count(state) * sizeof(BlockNumbers));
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
    const bool is_kept =
        keep_part(state, context, &cache->split, PART_STILL, &layer_cache->arena, &cache->still);
    cache->bytes = layer_cache->arena.total < spare ? layer_cache->arena.total : spare;
    *layer_cache->spare_bytes = spare - cache->bytes;
    return is_kept;
}

bool take_shortcuts(ShaderState *state, const LayerContext *context) {
    const Shader *shader = state->shader;
    const Box bounds = state->bounds;
    if (context->cpu.exhaustive || !shader->saved_graph.terms || state->face_count != 1 ||
        state->samples > 1 || box_is_empty(bounds) || block_count(state) < MIN_BLOCKS)
        return true;
    ShortcutCache *cache = cache_of(shader, context->layer_cache);
    if (!cache)
        return false;
    Uniforms *uniforms = &state->faces->uniforms;
    const bool is_split_current = update_uniform_histories(cache, shader, uniforms, state->blocks),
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
    state->kept[PART_STILL] = cache->still;
    return keep_part(state, context, split, PART_COLUMNS, context->arena,
                     &state->kept[PART_COLUMNS]) &&
           keep_part(state, context, split, PART_ROWS, context->arena, &state->kept[PART_ROWS]) &&
           prove_blocks(state, context, cache) &&
           program_uniforms(state->program, uniforms, context->arena, uniforms);
}
