// The texture functions, as samples and as the sizes that the host gives.
#include "shader/frontend/lower/lowering.h"
#include "shader/graph/arithmetic.h"

typedef enum Measure { WIDTH, HEIGHT, LEVEL_COUNT } Measure;

typedef struct Read {
    Scalar sampler, at[2], level, channel;
    Sampling sampling;
    int line;
    const Scalar *offset; // two whole numbers of texels, or NULL
} Read;

static Scalar measure_of(Lowering *lowering, Scalar sampler, int measure) {
    Scalar *choices = new_scalars(lowering, lowering->layout->sampler_count);
    for (int i = 0; i < lowering->layout->sampler_count; i++)
        choices[i] = host_number(lowering->graph, lowering->layout->first_sampler_size +
                                                      i * SAMPLER_SIZE_NUMBERS + measure);
    return graph_pick(lowering->graph,
                      clamped_index(lowering->graph, sampler, lowering->layout->sampler_count),
                      choices, lowering->layout->sampler_count);
}

// Whole numbers, both.
static Scalar side_at_level(Lowering *lowering, Scalar sampler, int axis, Scalar level) {
    Graph *graph = lowering->graph;
    const Scalar side = op2(graph, OP_SHIFT_RIGHT, measure_of(lowering, sampler, axis),
                            clamped_index(graph, level, 32));
    return select_scalar(graph, op2(graph, OP_INT_EQUAL, side, ZERO), of_bits(graph, 1), side);
}

static Scalar level_for_slopes(Lowering *lowering, Scalar sampler, const Scalar *across,
                               const Scalar *down) {
    Graph *graph = lowering->graph;
    Scalar steps[2][2];
    for (int axis = 0; axis < 2; axis++) {
        const Scalar side = op1(graph, OP_FROM_INT, measure_of(lowering, sampler, axis));
        steps[0][axis] = times(graph, across[axis], side);
        steps[1][axis] = times(graph, down[axis], side);
    }
    const Scalar longest = op2(graph, OP_MAX, dot(graph, steps[0], 1, steps[0], 2),
                               dot(graph, steps[1], 1, steps[1], 2));
    return scaled(graph, op1(graph, OP_LOG2, longest), 0.5f);
}

static Scalar wanted_level(Lowering *lowering, const Read *read) {
    Graph *graph = lowering->graph;
    if (read->sampling != SAMPLE_BY_DERIVATIVES)
        return read->level;
    const Scalar across[] = {op1(graph, OP_DDX, read->at[0]), op1(graph, OP_DDX, read->at[1])},
                 down[] = {op1(graph, OP_DDY, read->at[0]), op1(graph, OP_DDY, read->at[1])};
    return plus(graph, level_for_slopes(lowering, read->sampler, across, down), read->level);
}

// The nearest to the wanted one that the texture has.
static Scalar held_level(Lowering *lowering, const Read *read) {
    Graph *graph = lowering->graph;
    const Scalar last =
        with_bits(graph, OP_INT_SUBTRACT, measure_of(lowering, read->sampler, LEVEL_COUNT), 1);
    return op3(graph, OP_CLAMP, wanted_level(lowering, read), ZERO, op1(graph, OP_FROM_INT, last));
}

// `texels` is a float, and counts those of the level that is read.
static void move_by_texels(Lowering *lowering, Read *read, int axis, Scalar texels, Scalar level) {
    Graph *graph = lowering->graph;
    const Scalar side =
        op1(graph, OP_FROM_INT, side_at_level(lowering, read->sampler, axis, level));
    read->at[axis] = plus(graph, read->at[axis], divided(graph, texels, side));
}

// Those after the place: a level or a bias, a channel, two slopes, and an offset.
static void read_options(Lowering *lowering, const Operation *operation, Read *read) {
    for (const Operand *x = operation->x + 2; x < operation->x + operation->count; x++) {
        if (is_scalar(x->type)) {
            *(operation->intrinsic == DO_GATHER ? &read->channel : &read->level) = *x->scalars;
        } else if (number_kind(x->type) == TYPE_INT) {
            read->offset = x->scalars;
        } else {
            read->level = level_for_slopes(lowering, read->sampler, x[0].scalars, x[1].scalars);
            x++;
        }
    }
}

// `level` is the whole number of the one that is read.
static void apply_offset(Lowering *lowering, Read *read, Scalar level) {
    Graph *graph = lowering->graph;
    for (int axis = 0; read->offset && axis < 2; axis++) {
        if (read->sampling == SAMPLE_TEXEL)
            read->at[axis] = op2(graph, OP_INT_ADD, read->at[axis], read->offset[axis]);
        else
            move_by_texels(lowering, read, axis, op1(graph, OP_FROM_INT, read->offset[axis]),
                           level);
    }
}

static void add_sample(Lowering *lowering, Read read, Scalar *channels) {
    Graph *graph = lowering->graph;
    for (int i = 0; i < lowering->layout->sampler_count; i++) {
        if (is_constant(graph, read.sampler) && term_at(graph, read.sampler)->extra != (uint32_t)i)
            continue;
        SamplerUse *use = &lowering->layout->uses[i];
        if (!use->is_read)
            use->line = read.line;
        use->is_read = true;
        use->reads_levels |= read.sampling == SAMPLE_BY_DERIVATIVES || read.level != ZERO;
        use->is_fetched |= read.sampling == SAMPLE_TEXEL;
    }
    const Scalar sample =
        graph_add(graph, (Term){OP_SAMPLE,
                                {read.sampler, read.at[0], read.at[1], read.level},
                                .extra = read.sampling});
    for (uint32_t i = 0; i < 4; i++)
        channels[i] = graph_add(graph, (Term){OP_CHANNEL, {sample}, .extra = i});
}

static void add_offset_level(Lowering *lowering, Read read, Scalar level, Scalar *channels) {
    read.sampling = SAMPLE_AT_LEVEL;
    read.level = level;
    apply_offset(lowering, &read, op1(lowering->graph, OP_TO_INT, level));
    add_sample(lowering, read, channels);
}

// An offset goes farther in a smaller level, so each of two levels is read by itself.
static void add_offset_sample(Lowering *lowering, Read read, Scalar *channels) {
    Graph *graph = lowering->graph;
    const Scalar level = held_level(lowering, &read), first = op1(graph, OP_FLOOR, level),
                 is_between = less(graph, first, level);
    add_offset_level(lowering, read, first, channels);
    const Scalar skip = graph_append(graph, (Term){OP_SKIP, .arguments = {is_between}});
    const int outer = graph_open(graph);
    Scalar mixed[4];
    add_offset_level(lowering, read, plus(graph, first, one(graph)), mixed);
    for (int i = 0; i < 4; i++)
        mixed[i] = op3(graph, OP_MIX, channels[i], mixed[i], minus(graph, level, first));
    graph_append(graph, (Term){OP_END, .extra = (uint32_t)skip});
    graph_close(graph, outer);
    for (int i = 0; i < 4; i++)
        channels[i] = select_scalar(graph, is_between, mixed[i], channels[i]);
}

// One channel of the four texels around the place, anticlockwise from the lower left in v.
static void gather(Lowering *lowering, Read read, Scalar *result) {
    static const float corners[4][2] = {{-0.5f, 0.5f}, {0.5f, 0.5f}, {0.5f, -0.5f}, {-0.5f, -0.5f}};
    for (int i = 0; i < 4; i++) {
        Read corner = read;
        Scalar channels[4];
        for (int axis = 0; axis < 2; axis++)
            move_by_texels(lowering, &corner, axis, of_float(lowering->graph, corners[i][axis]),
                           ZERO);
        add_sample(lowering, corner, channels);
        result[i] = graph_pick(lowering->graph, clamped_index(lowering->graph, read.channel, 4),
                               channels, 4);
    }
}

static void note_state(Lowering *lowering, const Token *at, Scalar sampler, Scalar state) {
    Graph *graph = lowering->graph;
    if (!is_constant(graph, sampler) || !is_constant(graph, state))
        refuse_token(lowering->compilation, at, "name the texture and the SamplerState directly",
                     "arclight does not choose a texture or its SamplerState while a shader runs");
    const uint32_t number = term_at(graph, state)->extra;
    if (number > 0 && number <= (uint32_t)lowering->unit->states.count)
        PUSH(lowering->compilation, *lowering->layout->pairings,
             ((Pairing){(int)term_at(graph, sampler)->extra,
                        &lowering->unit->states.items[number - 1], at}));
}

const Scalar *lower_texture(Lowering *lowering, const Operation *operation) {
    Graph *graph = lowering->graph;
    const Intrinsic intrinsic = operation->intrinsic;
    const Token *name = operation->expr->token;
    Scalar *result = new_scalars(lowering, 4);
    Read read = {*operation->x->scalars, .sampling = SAMPLE_AT_LEVEL, name->line};
    if (!term_at(graph, read.sampler)->is_uniform)
        refuse_token(lowering->compilation, name,
                     "index samplers by a constant, a uniform, or the counter of a short loop",
                     "arclight does not choose a sampler pixel by pixel");
    if (intrinsic == DO_WITH_STATE) {
        note_state(lowering, name, read.sampler, *operation->x[1].scalars);
        return operation->x->scalars;
    }
    if (intrinsic == DO_TEXTURE_LEVELS) {
        *result = measure_of(lowering, read.sampler, LEVEL_COUNT);
        return result;
    }
    const Scalar *at = operation->x[1].scalars;
    const int last = operation->x[1].type->size - 1; // by which a longer place is projected
    for (int axis = 0; axis < 2; axis++) {
        if (intrinsic == DO_TEXTURE_SIZE)
            result[axis] = side_at_level(lowering, read.sampler, axis, *at);
        else
            read.at[axis] = last > 1 ? divided(graph, at[axis], at[last]) : at[axis];
    }
    read_options(lowering, operation, &read);
    if (intrinsic == DO_TEXTURE_LOD) {
        read.sampling = SAMPLE_BY_DERIVATIVES;
        result[0] = held_level(lowering, &read);
        result[1] = wanted_level(lowering, &read);
    } else if (intrinsic == DO_GATHER) {
        read.sampling = SAMPLE_NEAREST;
        apply_offset(lowering, &read, ZERO);
        gather(lowering, read, result);
    } else if (intrinsic == DO_FETCH) {
        read.sampling = SAMPLE_TEXEL;
        apply_offset(lowering, &read, read.level);
        add_sample(lowering, read, result);
    } else if (intrinsic != DO_TEXTURE_SIZE) {
        if (intrinsic == DO_SAMPLE && !lowering->is_vertex)
            read.sampling = SAMPLE_BY_DERIVATIVES;
        (read.offset ? add_offset_sample : add_sample)(lowering, read, result);
    }
    return result;
}
