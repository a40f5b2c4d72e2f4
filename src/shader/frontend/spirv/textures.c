// The texture functions, as samples and as the sizes that the host gives.
#include "shader/frontend/spirv/lowering.h"
#include "shader/graph/arithmetic.h"

enum { SAMPLER = 3, COORDINATE };
typedef enum Measure { WIDTH, HEIGHT, LEVEL_COUNT } Measure;

typedef struct Read {
    Scalar sampler, at[2], level;
    Sampling sampling;
    const Scalar *offset; // two whole numbers of texels, or NULL
} Read;

static Scalar measure_of(Lowering *lowering, Scalar sampler, int measure) {
    Scalar *choices = new_scalars(lowering, lowering->sampler_count);
    for (int i = 0; i < lowering->sampler_count; i++)
        choices[i] =
            graph_add(lowering->graph,
                      (Term){OP_UNIFORM, .extra = (uint32_t)(lowering->first_sampler_size +
                                                             i * SAMPLER_SIZE_NUMBERS + measure)});
    return graph_pick(lowering->graph,
                      clamped_index(lowering->graph, sampler, lowering->sampler_count), choices,
                      lowering->sampler_count);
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

// The optional operands, in the order of their bits.
static void read_options(Lowering *lowering, Spirv options, Spirv end, Read *read) {
    const uint32_t offsets = SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask,
                   given = options < end ? *options++ : 0;
    if (given &
        ~(offsets | SpvImageOperandsBiasMask | SpvImageOperandsLodMask | SpvImageOperandsGradMask))
        refuse_instruction(lowering);
    if (given & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask))
        read->level = *scalars_of(lowering, *options++);
    if (given & SpvImageOperandsGradMask) {
        read->level = level_for_slopes(lowering, read->sampler, scalars_of(lowering, options[0]),
                                       scalars_of(lowering, options[1]));
        options += 2;
    }
    if (given & offsets)
        read->offset = scalars_of(lowering, *options);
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
    for (int i = 0; i < lowering->sampler_count; i++) {
        if (is_constant(graph, read.sampler) && term_at(graph, read.sampler)->extra != (uint32_t)i)
            continue;
        if (!lowering->uses[i].is_read)
            lowering->uses[i].line = graph->line;
        lowering->uses[i].is_read = true;
        lowering->uses[i].reads_levels |=
            read.sampling == SAMPLE_BY_DERIVATIVES || read.level != ZERO;
        lowering->uses[i].is_fetched |= read.sampling == SAMPLE_TEXEL;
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
                 is_between = op2(graph, OP_LESS, first, level);
    add_offset_level(lowering, read, first, channels);
    const Scalar skip = graph_append(graph, (Term){OP_SKIP, .arguments = {is_between}});
    const int outer = graph_open(graph);
    Scalar mixed[4];
    add_offset_level(lowering, read, plus(graph, first, of_float(graph, 1)), mixed);
    for (int i = 0; i < 4; i++)
        mixed[i] = op3(graph, OP_MIX, channels[i], mixed[i], minus(graph, level, first));
    graph_append(graph, (Term){OP_END, .extra = (uint32_t)skip});
    graph_close(graph, outer);
    for (int i = 0; i < 4; i++)
        channels[i] = select_scalar(graph, is_between, mixed[i], channels[i]);
}

// One channel of the four texels around the place, anticlockwise from the lower left in v.
static void gather(Lowering *lowering, Read read, Scalar channel, Scalar *result) {
    static const float corners[4][2] = {{-0.5f, 0.5f}, {0.5f, 0.5f}, {0.5f, -0.5f}, {-0.5f, -0.5f}};
    for (int i = 0; i < 4; i++) {
        Read corner = read;
        Scalar channels[4];
        for (int axis = 0; axis < 2; axis++)
            move_by_texels(lowering, &corner, axis, of_float(lowering->graph, corners[i][axis]),
                           ZERO);
        add_sample(lowering, corner, channels);
        result[i] =
            graph_pick(lowering->graph, clamped_index(lowering->graph, channel, 4), channels, 4);
    }
}

const Scalar *lower_texture(Lowering *lowering, Spirv code) {
    Graph *graph = lowering->graph;
    const SpvOp opcode = spirv_opcode(code);
    Scalar *result = new_scalars(lowering, 4);
    Read read = {*scalars_of(lowering, code[SAMPLER]), .sampling = SAMPLE_AT_LEVEL};
    if (!term_at(graph, read.sampler)->is_uniform)
        refuse_line(lowering->compilation, graph->line,
                    "index samplers by a constant, a uniform, or the counter of a short loop",
                    "arclight does not choose a sampler pixel by pixel");
    if (opcode == SpvOpImageQueryLevels) {
        *result = measure_of(lowering, read.sampler, LEVEL_COUNT);
        return result;
    }
    if (spirv_length(code) <= COORDINATE)
        refuse_instruction(lowering);
    const Scalar *at = scalars_of(lowering, code[COORDINATE]);
    const bool projects =
        opcode == SpvOpImageSampleProjImplicitLod || opcode == SpvOpImageSampleProjExplicitLod;
    for (int axis = 0; axis < 2; axis++) {
        if (opcode == SpvOpImageQuerySizeLod)
            result[axis] = side_at_level(lowering, read.sampler, axis, *at);
        else
            read.at[axis] = projects ? divided(graph, at[axis], at[2]) : at[axis];
    }
    switch (opcode) {
    case SpvOpImageQuerySizeLod:
        break;
    case SpvOpImageQueryLod:
        read.sampling = SAMPLE_BY_DERIVATIVES;
        result[0] = held_level(lowering, &read);
        result[1] = wanted_level(lowering, &read);
        break;
    case SpvOpImageGather:
        read.sampling = SAMPLE_NEAREST;
        read_options(lowering, code + COORDINATE + 2, spirv_next(code), &read);
        apply_offset(lowering, &read, ZERO);
        gather(lowering, read, *scalars_of(lowering, code[COORDINATE + 1]), result);
        break;
    case SpvOpImageFetch:
        read.sampling = SAMPLE_TEXEL;
        read_options(lowering, code + COORDINATE + 1, spirv_next(code), &read);
        apply_offset(lowering, &read, read.level);
        add_sample(lowering, read, result);
        break;
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSampleProjExplicitLod:
        if (!lowering->is_vertex &&
            (opcode == SpvOpImageSampleImplicitLod || opcode == SpvOpImageSampleProjImplicitLod))
            read.sampling = SAMPLE_BY_DERIVATIVES;
        read_options(lowering, code + COORDINATE + 1, spirv_next(code), &read);
        (read.offset ? add_offset_sample : add_sample)(lowering, read, result);
        break;
    default:
        refuse_instruction(lowering);
    }
    return result;
}
