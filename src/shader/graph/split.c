#include "shader/graph/split.h"

#include "shader/graph/assemble.h"
#include "shader/graph/flat_proof.h"
#include "shader/graph/schedule.h"

#include <string.h>

enum { ON_X = 1, ON_Y = 2, ON_CHANGE = 4, ON_FLOW = 8, NO_PART = PART_COUNT };

// Reading a number from a part's table costs about this much work. The still part's is too large
// for the CPU's cache.
static const int READING_WORK[PART_COUNT] = {[PART_COLUMNS] = 1, [PART_ROWS] = 1, [PART_STILL] = 6};

typedef struct TermDependence {
    unsigned depends;
    int part;
    int work; // of it and of all in its part that it comes from, as far as that matters
    int uses;
    bool is_needed; // by the rest
} TermDependence;

typedef struct StageSplitter {
    Compilation compilation;
    const Shader *shader;
    const UniformHistory *uniform_histories;
    Graph graph;
    TermDependence *dependences;
    Scalar kept[PART_COUNT][MAX_KEPT];
    int counts[PART_COUNT], limits[PART_COUNT];
    CellGroup groups[MAX_CELL_GROUPS];
    const int *group_of;
} StageSplitter;

static bool is_zero_slope(const StageSplitter *splitter, Scalar scalar) {
    const Term *term = term_at(&splitter->graph, scalar);
    return term->opcode == OP_UNIFORM && splitter->uniform_histories[term->extra].is_zero_slope;
}

static bool texels_change(const StageSplitter *splitter, Scalar sampler) {
    const Shader *shader = splitter->shader;
    const int index = (int)term_at(&splitter->graph, sampler)->extra;
    return !is_constant(&splitter->graph, sampler) || index >= shader->sampler_count ||
           splitter->uniform_histories[shader->first_sampler_size + index * SAMPLER_SIZE_NUMBERS]
               .changes;
}

static unsigned dependence_of(const StageSplitter *splitter, const Term *term) {
    if (term->opcode == OP_INPUT)
        return term->extra == INPUT_X ? ON_X : term->extra == INPUT_Y ? ON_Y : ON_FLOW;
    if (term->opcode == OP_UNIFORM)
        return splitter->uniform_histories[term->extra].changes ? ON_CHANGE : 0;
    if (is_flow(term->opcode) || OPCODES[term->opcode].kind == CLASS_MARKER)
        return ON_FLOW;
    unsigned depends =
        term->opcode == OP_SAMPLE && texels_change(splitter, term->arguments[0]) ? ON_CHANGE : 0;
    // give_inputs makes a slope the second factor of a product, which fuse_product leaves so.
    const bool adds_nothing = is_zero_slope(splitter, term->arguments[1]);
    for (int i = adds_nothing ? 2 : 0; i < operand_count(&splitter->graph, term); i++)
        depends |= splitter->dependences[operand(&splitter->graph, term, i)].depends;
    return depends;
}

static int part_of(unsigned depends) {
    switch (depends) {
    case ON_X:
    case ON_X | ON_CHANGE:
        return PART_COLUMNS;
    case ON_Y:
    case ON_Y | ON_CHANGE:
        return PART_ROWS;
    case ON_X | ON_Y:
        return PART_STILL;
    default:
        return NO_PART;
    }
}

static void find_dependences(const StageSplitter *splitter) {
    enum { PLENTY = 100, DIVIDING_WORK = 4 };
    const Graph *graph = &splitter->graph;
    for (Scalar i = 0; i < graph->terms.count; i++) {
        const Term *term = term_at(graph, i);
        TermDependence *dependence = &splitter->dependences[i];
        dependence->depends = dependence_of(splitter, term);
        dependence->part = is_command(term) ? part_of(dependence->depends) : NO_PART;
        dependence->work = term->opcode == OP_DIVIDE ? DIVIDING_WORK : OPCODES[term->opcode].cost;
        for (int k = 0; k < operand_count(graph, term); k++) {
            TermDependence *source = &splitter->dependences[operand(graph, term, k)];
            source->uses++;
            dependence->work = min_int(
                dependence->work + (source->part == dependence->part ? source->work : 0), PLENTY);
        }
    }
}

// Such as each channel of a colour times one factor: it is better to keep the factor.
static bool is_step_from_shared(const StageSplitter *splitter, const Term *term) {
    int sources = 0, shared = 0;
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        const bool varies = !term_at(&splitter->graph, term->arguments[i])->is_uniform;
        sources += varies;
        shared += varies && splitter->dependences[term->arguments[i]].uses > 1;
    }
    return sources == 1 && shared == 1 && is_arithmetic(term->opcode) &&
           OPCODES[term->opcode].cost == 1;
}

static bool is_worth_keeping(const StageSplitter *splitter, Scalar scalar) {
    const Term *term = term_at(&splitter->graph, scalar);
    const TermDependence *dependence = &splitter->dependences[scalar];
    return dependence->part != NO_PART && term->opcode != OP_SAMPLE &&
           splitter->counts[dependence->part] < splitter->limits[dependence->part] &&
           dependence->work > READING_WORK[dependence->part] &&
           !(dependence->part == PART_STILL && is_step_from_shared(splitter, term));
}

static void need_operands(const StageSplitter *splitter, const Term *term) {
    for (int i = 0; i < operand_count(&splitter->graph, term); i++)
        splitter->dependences[operand(&splitter->graph, term, i)].is_needed = true;
}

static bool looks_up(StageSplitter *splitter, Scalar scalar) {
    if (splitter->group_of[scalar] == NO_CELL_GROUP)
        return false;
    CellGroup *group = &splitter->groups[splitter->group_of[scalar]];
    if (group->value_count == MAX_CELL_VALUES)
        return false;
    group->values[group->value_count++] = scalar;
    splitter->dependences[group->keys[0]].is_needed =
        splitter->dependences[group->keys[1]].is_needed = true;
    return true;
}

// From the outputs backwards, so that what is kept holds as much of the work as it can.
static void choose_kept(StageSplitter *splitter) {
    const SavedGraph *saved_graph = &splitter->shader->saved_graph;
    TermDependence *dependences = splitter->dependences;
    for (int i = 0; i < saved_graph->output_count; i++)
        dependences[saved_graph->outputs[i]].is_needed = true;
    for (Scalar i = 0; i < saved_graph->term_count; i++)
        if (dependences[i].depends & ON_FLOW)
            need_operands(splitter, &saved_graph->terms[i]);
    for (Scalar i = saved_graph->term_count - 1; i >= 0; i--) {
        if (dependences[i].is_needed && is_worth_keeping(splitter, i))
            splitter->kept[dependences[i].part][splitter->counts[dependences[i].part]++] = i;
        else if (dependences[i].is_needed && !looks_up(splitter, i))
            need_operands(splitter, &saved_graph->terms[i]);
    }
}

// With a group, its keys are the inputs.
static Program assemble_part(StageSplitter *splitter, const Scalar *wanted, int count,
                             const CellGroup *group) {
    const Shader *shader = splitter->shader;
    if (count == 0)
        return (Program){0};
    Graph graph = graph_restore(&shader->saved_graph, &splitter->compilation);
    graph_drop_flow(&graph);
    for (uint32_t i = 0; group && i < COUNT_OF(group->keys); i++)
        *term_at(&graph, group->keys[i]) = (Term){OP_INPUT, .extra = INPUT_X + i};
    Scalar *outputs = work_alloc(graph.compilation, (size_t)count, sizeof *outputs);
    memcpy(outputs, wanted, (size_t)count * sizeof *outputs);
    return assemble(&graph, outputs, count, shader->fragment.host_count, 0);
}

// Returns how many there are.
static int read_kept_as_inputs(StageSplitter *splitter) {
    uint32_t next = FIRST_FREE_REGISTER;
    for (ShaderPart part = 0; part < PART_COUNT; part++)
        for (int i = 0; i < splitter->counts[part]; i++)
            *term_at(&splitter->graph, splitter->kept[part][i]) = (Term){OP_INPUT, .extra = next++};
    return (int)next - FIRST_FREE_REGISTER;
}

// The earliest value of a group looks all up. Returns how many registers that takes.
static int look_up_cells(StageSplitter *splitter, int first_register, SplitShader *split) {
    Program programs[MAX_CELL_GROUPS];
    Scalar keys[2 * MAX_CELL_GROUPS];
    int count = 0, next = first_register, scratch = 0;
    for (const CellGroup *group = splitter->groups; group < splitter->groups + MAX_CELL_GROUPS;
         group++) {
        if (group->value_count == 0)
            continue;
        const Scalar earliest = group->values[group->value_count - 1];
        for (int i = 0; i < group->value_count - 1; i++)
            *term_at(&splitter->graph, group->values[i]) =
                (Term){OP_CHANNEL, {earliest}, .extra = (uint32_t)(next++ - FIRST_CHANNEL)};
        *term_at(&splitter->graph, earliest) =
            (Term){OP_LOOK_UP, {group->keys[0], group->keys[1]}, .extra = (uint32_t)count};
        memcpy(&keys[2 * count], group->keys, sizeof group->keys);
        programs[count] = assemble_part(splitter, group->values, group->value_count, group);
        scratch = max_int(scratch, programs[count++].register_count);
    }
    split->cell_values =
        keep_copy(&splitter->compilation, programs, (size_t)count, sizeof *programs);
    split->cell_table_count = count;
    split->cell_keys = assemble_part(splitter, keys, 2 * count, NULL);
    return next - first_register + scratch;
}

static void make_split(StageSplitter *splitter, SplitShader *split) {
    Compilation *compilation = &splitter->compilation;
    const Program *whole = &splitter->shader->fragment;
    const SavedGraph *saved_graph = &splitter->shader->saved_graph;
    splitter->graph = graph_restore(saved_graph, compilation);
    splitter->dependences =
        work_alloc(compilation, (size_t)saved_graph->term_count, sizeof(TermDependence));
    find_dependences(splitter);
    splitter->group_of = find_cell_groups(&splitter->graph, saved_graph, splitter->groups);
    choose_kept(splitter);
    const int inputs = read_kept_as_inputs(splitter);
    // Skipping a block could hide an endless loop.
    split->flat_proof = whole->loop_count == 0 ? flat_proof_assemble(saved_graph, &splitter->graph,
                                                                     whole->host_count, inputs)
                                               : (Program){0};
    Scalar outputs[RESULT_COUNT];
    memcpy(outputs, saved_graph->outputs, sizeof outputs);
    const int reserved = inputs + look_up_cells(splitter, FIRST_FREE_REGISTER + inputs, split);
    split->rest = assemble(&splitter->graph, outputs, RESULT_COUNT, whole->host_count, reserved);
    // A loop spends its budget as it does in the whole, or an error would depend on the split.
    for (int i = 0; i < whole->loop_count; i++)
        split->rest.loops[i].steps = whole->loops[i].steps;
    for (ShaderPart part = 0; part < PART_COUNT; part++)
        split->parts[part] =
            assemble_part(splitter, splitter->kept[part], splitter->counts[part], NULL);
}

static bool split_guarded(StageSplitter *splitter, SplitShader *split) {
    if (setjmp(splitter->compilation.escape))
        return false;
    make_split(splitter, split);
    return true;
}

bool shader_split(const Shader *shader, const UniformHistory *uniform_histories, int max_still,
                  Arena *arena, SplitShader *split, arc_error *error) {
    StageSplitter splitter = {{.error = error, .kept = arena, .listing = shader->listing},
                              shader,
                              uniform_histories,
                              .limits = {MAX_KEPT, MAX_KEPT, min_int(max_still, MAX_KEPT)}};
    const bool is_split = split_guarded(&splitter, split);
    arena_free(&splitter.compilation.work);
    return is_split;
}
