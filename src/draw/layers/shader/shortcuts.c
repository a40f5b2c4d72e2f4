#include "draw/layers/shader/shortcuts.h"

#include "base/aligned.h"
#include "base/parallel.h"

#include <stdlib.h>

enum {
    // Splitting a shader takes about as long as running it on so many pixels.
    PIXELS_BEFORE_SPLIT = 1 << 16,
    // Each program runs on at least a batch, which must be little beside the layer.
    FEWEST_BLOCKS = 4 * BATCH_BLOCKS,
    FEWEST_SURVEYED = BATCH,
    FRAMES_BEFORE_STILL = 2, // to see which numbers change
    // A survey that proves less than one block in so many flat is left out for some frames.
    BLOCKS_FOR_A_FLAT = 8,
    FRAMES_WITHOUT_SURVEY = 15,
    BATCHES_AT_ONCE = 32, // for a thread
};

// What a layer has learnt from its frames so far. The split is made anew when a habit changes.
typedef struct History {
    int frames;
    int64_t pixels;
    uint32_t *numbers; // the host's, in the last frame
    Habit *habits;
    Box blocks;
    bool has_moved;
    int survey_pause;
    enum { UNSPLIT, SPLIT, SPLIT_WITH_STILL, TOO_LARGE } progress;
    Split split;
    Kept still;
    size_t bytes; // of those two, as taken from the spare ones
} History;

static size_t block_count(const ShaderState *state) {
    return (size_t)box_width(state->blocks) * (size_t)box_height(state->blocks);
}

// ---- Habits ----

// Adding 0 changes no number but -0.
static bool is_zero_slope(const Shader *shader, const uint32_t *numbers, int index) {
    const uint32_t sign = 1U << 31;
    const int first = shader->first_plane + PLANE_ORIGIN_NUMBERS,
              place = (index - first) % PLANE_NUMBERS;
    return index >= first && place > 0 && (numbers[index] & ~sign) == 0 &&
           numbers[index - place] != sign;
}

// Returns whether they all still hold.
static bool update_habits(History *history, const Shader *shader, const Uniforms *uniforms,
                          Box blocks) {
    const bool is_first = history->frames == 0,
               moves = !is_first && !box_equal(blocks, history->blocks);
    bool all_hold = history->has_moved || !moves;
    for (int i = 0; i < shader->fragment.host_count; i++) {
        Habit *habit = &history->habits[i];
        const Habit now = {
            habit->changes || (!is_first && history->numbers[i] != uniforms->numbers[i]),
            (is_first || habit->is_zero_slope) && is_zero_slope(shader, uniforms->numbers, i)};
        all_hold &= now.changes == habit->changes && now.is_zero_slope == habit->is_zero_slope;
        *habit = now;
        history->numbers[i] = uniforms->numbers[i];
    }
    for (int i = 0; i < uniforms->binding_count; i++)
        history->habits[shader->first_sampler_size + i * SAMPLER_SIZE_NUMBERS].changes |=
            uniforms->bindings[i].can_change;
    history->has_moved |= moves;
    history->blocks = blocks;
    return all_hold;
}

static History *history_of(const Shader *shader, Lasting *lasting) {
    if (lasting->state)
        return lasting->state;
    const size_t count = (size_t)shader->fragment.host_count;
    History *history = arena_alloc(lasting->forever, 1, sizeof *history);
    if (!history || !(history->numbers = arena_alloc(lasting->forever, count, sizeof(uint32_t))) ||
        !(history->habits = arena_alloc(lasting->forever, count, sizeof(Habit))))
        return NULL;
    return lasting->state = history;
}

// ---- Running programs on blocks ----

typedef struct Pass {
    const ShaderState *state;
    const Stage *stage;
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
    return program_uniforms(pass.program, &pass.state->faces->uniforms, pass.stage->arena,
                            &pass.uniforms) &&
           parallel_for(pass.stage->machine.threads, ceil_div(pass.batches, BATCHES_AT_ONCE),
                        run_batches, NULL, &pass, &(arc_error){0});
}

static bool keep_part(const ShaderState *state, const Stage *stage, const Split *split, Part part,
                      Arena *arena, Kept *kept) {
    static RunBatch *const kernels[] = KERNEL_TABLE(keep_batch);
    const Program *program = &split->parts[part];
    *kept = (Kept){.count = program->output_count,
                   .across = part == PART_ROWS ? 1 : box_width(state->blocks),
                   .down = part == PART_COLUMNS ? 1 : box_height(state->blocks)};
    if (kept->count == 0)
        return true;
    const int batches = ceil_div(kept->across * kept->down, BATCH_BLOCKS);
    // The kernel prefetches a batch ahead.
    const size_t items = (size_t)(batches + 1) * BATCH_BLOCKS * (size_t)kept->count;
    return (kept->numbers = arena_alloc(arena, items, sizeof *kept->numbers)) &&
           (kept->extremes = arena_alloc(arena, items, sizeof *kept->extremes)) &&
           run_pass((Pass){state, stage, program, .run = kernels[stage->machine.isa],
                           .results = kept, .batches = batches});
}

static bool survey_blocks(ShaderState *state, const Stage *stage, History *history) {
    static RunBatch *const kernels[] = KERNEL_TABLE(survey_batch);
    const Program *program = &history->split.survey;
    if (program->output_count == 0 || block_count(state) < FEWEST_SURVEYED ||
        history->survey_pause-- > 0)
        return true;
    const Box tiles = surveyed_tiles(state);
    const int count = box_width(tiles) * box_height(tiles),
              batches = ceil_div(count, BATCH / TILE_BLOCKS);
    Findings *findings =
        arena_alloc(stage->arena, (size_t)batches * BATCH / TILE_BLOCKS, sizeof *findings);
    if (!findings || !run_pass((Pass){state, stage, program, .run = kernels[stage->machine.isa],
                                      .results = findings, .batches = batches}))
        return false;
    int flats = 0;
    for (int i = 0; i < count; i++)
        flats += __builtin_popcount(findings[i].is_flat);
    history->survey_pause =
        flats * BLOCKS_FOR_A_FLAT < count * TILE_BLOCKS ? FRAMES_WITHOUT_SURVEY : 0;
    state->findings = findings;
    return true;
}

// ---- Splitting ----

static bool split_anew(const ShaderState *state, const Stage *stage, History *history,
                       bool keeps_still) {
    Lasting *lasting = stage->lasting;
    arena_free(&lasting->arena);
    const size_t spare = *lasting->spare_bytes + history->bytes;
    // Half is left for other layers.
    const size_t most_still = spare / 2 / (block_count(state) * sizeof(BlockNumbers));
    arc_error error = {0};
    if (spare == 0 || !shader_split(state->shader, history->habits,
                                    keeps_still && !history->has_moved ? (int)most_still : 0,
                                    &lasting->arena, &history->split, &error)) {
        arena_free(&lasting->arena);
        *lasting->spare_bytes = spare;
        history->progress = TOO_LARGE;
        return error.status != ARC_NO_MEMORY;
    }
    history->progress = keeps_still ? SPLIT_WITH_STILL : SPLIT;
    history->survey_pause = 0;
    const bool is_kept =
        keep_part(state, stage, &history->split, PART_STILL, &lasting->arena, &history->still);
    history->bytes = lasting->arena.total < spare ? lasting->arena.total : spare;
    *lasting->spare_bytes = spare - history->bytes;
    return is_kept;
}

bool take_shortcuts(ShaderState *state, const Stage *stage) {
    const Shader *shader = state->shader;
    const Box bounds = state->bounds;
    if (stage->machine.exhaustive || !shader->blueprint.terms || state->face_count != 1 ||
        state->samples > 1 || box_is_empty(bounds) || block_count(state) < FEWEST_BLOCKS)
        return true;
    History *history = history_of(shader, stage->lasting);
    if (!history)
        return false;
    Uniforms *uniforms = &state->faces->uniforms;
    const bool habits_hold = update_habits(history, shader, uniforms, state->blocks),
               keeps_still = history->frames == FRAMES_BEFORE_STILL;
    history->frames += !keeps_still;
    history->pixels += (int64_t)box_width(bounds) * box_height(bounds);
    if (history->pixels < PIXELS_BEFORE_SPLIT || history->progress == TOO_LARGE)
        return true;
    if ((!habits_hold || history->progress != (keeps_still ? SPLIT_WITH_STILL : SPLIT)) &&
        !split_anew(state, stage, history, keeps_still))
        return false;
    if (history->progress == TOO_LARGE)
        return true;
    const Split *split = &history->split;
    state->program = &split->rest;
    state->kept[PART_STILL] = history->still;
    return keep_part(state, stage, split, PART_COLUMNS, stage->arena, &state->kept[PART_COLUMNS]) &&
           keep_part(state, stage, split, PART_ROWS, stage->arena, &state->kept[PART_ROWS]) &&
           survey_blocks(state, stage, history) &&
           program_uniforms(state->program, uniforms, stage->arena, uniforms);
}
