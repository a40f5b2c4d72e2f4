#include "shader/graph/split.h"

#include "shader/graph/assemble.h"
#include "shader/graph/schedule.h"
#include "shader/graph/survey.h"

enum { ON_X = 1, ON_Y = 2, ON_CHANGE = 4, ON_FLOW = 8, NO_PART = PART_COUNT };

// Reading a number from a part's table costs about this much work. The still part's is too large
// for the CPU's cache.
static const int READING_WORK[PART_COUNT] = {[PART_COLUMNS] = 1, [PART_ROWS] = 1, [PART_STILL] = 6};

typedef struct Trait {
    unsigned depends;
    int part;
    int work; // of it and of all in its part that it comes from, as far as that matters
    int uses;
    bool is_needed; // by the rest
} Trait;

typedef struct Splitter {
    Compilation compilation;
    const Shader *shader;
    const Habit *habits;
    Graph graph;
    Trait *traits;
    Scalar kept[PART_COUNT][MOST_KEPT];
    int counts[PART_COUNT], limits[PART_COUNT];
} Splitter;

static bool is_zero_slope(const Splitter *splitter, Scalar scalar) {
    const Term *term = term_at(&splitter->graph, scalar);
    return term->opcode == OP_UNIFORM && splitter->habits[term->extra].is_zero_slope;
}

static bool texels_change(const Splitter *splitter, Scalar sampler) {
    const Shader *shader = splitter->shader;
    const int index = (int)term_at(&splitter->graph, sampler)->extra;
    return !is_constant(&splitter->graph, sampler) || index >= shader->sampler_count ||
           splitter->habits[shader->first_sampler_size + index * SAMPLER_SIZE_NUMBERS].changes;
}

static unsigned dependence_of(const Splitter *splitter, const Term *term) {
    if (term->opcode == OP_INPUT)
        return term->extra == INPUT_X ? ON_X : term->extra == INPUT_Y ? ON_Y : ON_FLOW;
    if (term->opcode == OP_UNIFORM)
        return splitter->habits[term->extra].changes ? ON_CHANGE : 0;
    if (term->opcode >= OP_SKIP && term->opcode != OP_CONSTANT)
        return ON_FLOW;
    unsigned depends =
        term->opcode == OP_SAMPLE && texels_change(splitter, term->arguments[0]) ? ON_CHANGE : 0;
    // give_inputs makes a slope the second factor of a product, which fuse_product leaves so.
    const bool adds_nothing = is_zero_slope(splitter, term->arguments[1]);
    for (int i = adds_nothing ? 2 : 0; i < operand_count(&splitter->graph, term); i++)
        depends |= splitter->traits[operand(&splitter->graph, term, i)].depends;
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

static void find_traits(const Splitter *splitter) {
    enum { PLENTY = 100, DIVIDING_WORK = 4 };
    const Graph *graph = &splitter->graph;
    for (Scalar i = 0; i < graph->terms.count; i++) {
        const Term *term = term_at(graph, i);
        Trait *trait = &splitter->traits[i];
        trait->depends = dependence_of(splitter, term);
        trait->part = is_command(term) ? part_of(trait->depends) : NO_PART;
        trait->work = term->opcode == OP_DIVIDE ? DIVIDING_WORK : work_of(term->opcode);
        for (int k = 0; k < operand_count(graph, term); k++) {
            Trait *source = &splitter->traits[operand(graph, term, k)];
            source->uses++;
            trait->work =
                min_int(trait->work + (source->part == trait->part ? source->work : 0), PLENTY);
        }
    }
}

// Such as each channel of a colour times one factor: it is better to keep the factor.
static bool is_step_from_shared(const Splitter *splitter, const Term *term) {
    int sources = 0, shared = 0;
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        const bool varies = !term_at(&splitter->graph, term->arguments[i])->is_uniform;
        sources += varies;
        shared += varies && splitter->traits[term->arguments[i]].uses > 1;
    }
    return sources == 1 && shared == 1 && term->opcode < OP_ACROSS && work_of(term->opcode) == 1;
}

static bool is_worth_keeping(const Splitter *splitter, Scalar scalar) {
    const Term *term = term_at(&splitter->graph, scalar);
    const Trait *trait = &splitter->traits[scalar];
    return trait->part != NO_PART && term->opcode != OP_SAMPLE &&
           splitter->counts[trait->part] < splitter->limits[trait->part] &&
           trait->work > READING_WORK[trait->part] &&
           !(trait->part == PART_STILL && is_step_from_shared(splitter, term));
}

static void need_operands(const Splitter *splitter, const Term *term) {
    for (int i = 0; i < operand_count(&splitter->graph, term); i++)
        splitter->traits[operand(&splitter->graph, term, i)].is_needed = true;
}

// From the outputs backwards, so that what is kept holds as much of the work as it can.
static void choose_kept(Splitter *splitter) {
    const Blueprint *blueprint = &splitter->shader->blueprint;
    Trait *traits = splitter->traits;
    for (int i = 0; i < blueprint->output_count; i++)
        traits[blueprint->outputs[i]].is_needed = true;
    for (Scalar i = 0; i < blueprint->term_count; i++)
        if (traits[i].depends & ON_FLOW)
            need_operands(splitter, &blueprint->terms[i]);
    for (Scalar i = blueprint->term_count - 1; i >= 0; i--) {
        if (traits[i].is_needed && is_worth_keeping(splitter, i))
            splitter->kept[traits[i].part][splitter->counts[traits[i].part]++] = i;
        else if (traits[i].is_needed)
            need_operands(splitter, &blueprint->terms[i]);
    }
}

static Program assemble_part(Splitter *splitter, Part part) {
    const Shader *shader = splitter->shader;
    if (splitter->counts[part] == 0)
        return (Program){0};
    Graph graph = blueprint_graph(&shader->blueprint, &splitter->compilation);
    graph_drop_flow(&graph);
    return assemble(&graph, splitter->kept[part], splitter->counts[part],
                    shader->fragment.host_count, 0);
}

// Returns how many there are.
static int read_kept_as_inputs(Splitter *splitter) {
    uint32_t next = FIRST_FREE_REGISTER;
    for (Part part = 0; part < PART_COUNT; part++)
        for (int i = 0; i < splitter->counts[part]; i++)
            *term_at(&splitter->graph, splitter->kept[part][i]) = (Term){OP_INPUT, .extra = next++};
    return (int)next - FIRST_FREE_REGISTER;
}

static void make_split(Splitter *splitter, Split *split) {
    Compilation *compilation = &splitter->compilation;
    const Program *whole = &splitter->shader->fragment;
    const Blueprint *blueprint = &splitter->shader->blueprint;
    splitter->graph = blueprint_graph(blueprint, compilation);
    splitter->traits = work_alloc(compilation, (size_t)blueprint->term_count, sizeof(Trait));
    find_traits(splitter);
    choose_kept(splitter);
    const int inputs = read_kept_as_inputs(splitter);
    // Skipping a block could hide an endless loop.
    split->survey = whole->loop_count == 0
                        ? survey_assemble(blueprint, &splitter->graph, whole->host_count, inputs)
                        : (Program){0};
    Scalar outputs[RESULT_COUNT];
    memcpy(outputs, blueprint->outputs, sizeof outputs);
    split->rest = assemble(&splitter->graph, outputs, RESULT_COUNT, whole->host_count, inputs);
    // A loop spends its budget as it does in the whole, or an error would depend on the split.
    for (int i = 0; i < whole->loop_count; i++)
        split->rest.loops[i].steps = whole->loops[i].steps;
    for (Part part = 0; part < PART_COUNT; part++)
        split->parts[part] = assemble_part(splitter, part);
}

static bool split_guarded(Splitter *splitter, Split *split) {
    if (setjmp(splitter->compilation.escape))
        return false;
    make_split(splitter, split);
    return true;
}

bool shader_split(const Shader *shader, const Habit *habits, int most_still, Arena *arena,
                  Split *split, arc_error *error) {
    Splitter splitter = {{.error = error, .kept = arena, .listing = shader->listing},
                         shader,
                         habits,
                         .limits = {MOST_KEPT, MOST_KEPT, min_int(most_still, MOST_KEPT)}};
    const bool is_split = split_guarded(&splitter, split);
    arena_free(&splitter.compilation.work);
    return is_split;
}
