// Each way of sampling a texture, beside the filter written out in doubles. Seeded.
#include "unit.h"

#include "programs.h"
#include "support/random.h"
#include "support/random_scene.h"

enum { LARGEST_SIDE = 40, STEPS = 256 };

static int wrapped(const Binding *binding, int index, int size) {
    return binding->repeats ? (index + size) % size : min_int(max_int(index, 0), size - 1);
}

// In texels from the first one's centre.
static double texel_place(const Binding *binding, uint32_t bits, int size) {
    const float given = (NativeConstant){.bits = bits}.number,
                at = fminf(fmaxf(binding->repeats ? given - floorf(given) : given, 0), 1) *
                     (float)size;
    return binding->is_nearest ? fmin(floor((double)at), size - 1)
                               : rint((double)(at - 0.5f) * STEPS) / STEPS;
}

static uint32_t filtered(const Binding *binding, uint32_t u, uint32_t v, int channel) {
    const Picture *picture = binding->levels;
    const double x = texel_place(binding, u, picture->width),
                 y = texel_place(binding, v, picture->height);
    double sum = 0;
    for (int row = (int)floor(y); row < y + 1; row++) {
        const int down = wrapped(binding, row, picture->height);
        const uint32_t *texels =
            picture_row(picture, binding->is_flipped ? picture->height - 1 - down : down);
        for (int column = (int)floor(x); column < x + 1; column++)
            sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) *
                   channel_of(texels[wrapped(binding, column, picture->width)], channel);
    }
    return (NativeConstant){(float)sum * (1.0f / 255)}.bits;
}

// With areas of one colour.
static Picture random_texture(Random *random) {
    Picture picture;
    const int width = one_in(random, 8) ? 1 : 1 + roll(random, LARGEST_SIDE),
              height = one_in(random, 4) ? 1 : 1 + roll(random, LARGEST_SIDE),
              chances = one_in(random, 2) ? 1 : 100;
    assert_true(picture_create(&picture, width, height, &(arc_error){0}));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            picture_row(&picture, y)[x] =
                one_in(random, chances) ? (uint32_t)splitmix64(random->state++) : 0x80ff4001U;
    return picture;
}

// Upright at some scale, or turned; now and then one lane strays.
static void place_lanes(TestProgram *test, Random *random, int axis, int size) {
    static const float steps[] = {1, 1, 0.5f, 0.3f, -1, -0.7f, 0, 1.1f, 2, 5},
                       strays[] = {NAN, 0, 9};
    const float start = (float)roll(random, 6 * size) / 4 - 0.25f * (float)size,
                step = steps[roll(random, COUNT_OF(steps))], slant = one_in(random, 6) ? 0.2f : 0;
    for (int lane = 0; lane < BATCH; lane++) {
        const int places[] = {lane % BATCH_SIDE + lane / (BATCH / 2) * BATCH_SIDE,
                              lane / BATCH_SIDE % BATCH_SIDE};
        const float at = start + step * (float)places[axis] + slant * (float)places[1 - axis];
        test->inputs[axis][lane] = (NativeConstant){at / (float)size}.bits;
    }
    if (!one_in(random, 4))
        return;
    const int lane = roll(random, BATCH / 2), line_step = axis == 0 ? BATCH_SIDE : 1,
              first = axis == 0 ? lane % BATCH_SIDE : lane - lane % BATCH_SIDE;
    const uint32_t stray = (NativeConstant){strays[roll(random, COUNT_OF(strays))]}.bits;
    // Or its whole column or row, which leaves a grid whose lines are out of order.
    for (int i = 0, count = one_in(random, 2) ? BATCH_SIDE : 0; i < count; i++)
        test->inputs[axis][first + i * line_step] = stray;
    test->inputs[axis][lane] = stray;
}

static void try_sampling(Random *random, const Binding *binding, int seed) {
    TestProgram test = {.binding = binding};
    test_program_start(&test);
    place_lanes(&test, random, 0, binding->levels->width);
    place_lanes(&test, random, 1, binding->levels->height);
    const Scalar u = test_input(&test, 0), v = test_input(&test, 1),
                 sample = graph_append(&test.graph, (Term){OP_SAMPLE, .arguments = {ZERO, u, v}});
    const int first = roll(random, 4), count = 1 + roll(random, 4 - first);
    Scalar outputs[4];
    for (int i = 0; i < count; i++)
        outputs[i] =
            graph_append(&test.graph, (Term){OP_CHANNEL, {sample}, .extra = (uint32_t)(first + i)});
    test_program_assemble(&test, outputs, count);
    for (Isa isa = 0; isa < ISA_COUNT; isa++) {
        if (!isa_runs_here(isa))
            continue;
        uint32_t results[4][BATCH];
        test_program_run(&test, isa, false, results);
        for (int i = 0; i < count; i++)
            for (int lane = 0; lane < BATCH; lane++)
                EXPECT(results[i][lane] ==
                           filtered(binding, test.inputs[0][lane], test.inputs[1][lane], first + i),
                       "seed %d on %s, lane %d", seed, isa_name(isa), lane);
    }
    test_program_free(&test);
}

TEST(every_way_of_sampling_gives_the_same_bits) {
    for (uint64_t seed = 0; seed < 20 * seed_count(); seed++) {
        Random random = {.state = splitmix64(seed)};
        Picture picture = random_texture(&random);
        Binding binding = {&picture, .level_count = 1};
        binding.is_nearest = one_in(&random, 4);
        binding.repeats = one_in(&random, 2);
        binding.is_flipped = one_in(&random, 2);
        try_sampling(&random, &binding, (int)seed);
        picture_free(&picture);
    }
}

// v goes down four texels a pixel.
static void expect_red(const Binding *binding, bool has_uniform_u, float u, float red) {
    TestProgram test = {.binding = binding, .uniforms = {(NativeConstant){u}.bits}};
    test_program_start(&test);
    for (int lane = 0; lane < BATCH; lane++) {
        const int row = lane / BATCH_SIDE;
        test.inputs[0][lane] = (NativeConstant){u * (float)lane / BATCH}.bits;
        test.inputs[1][lane] =
            (NativeConstant){4 * (float)row / (float)binding->levels->height}.bits;
    }
    const Scalar across = has_uniform_u ? test_uniform(&test, 0) : test_input(&test, 0),
                 down = test_input(&test, 1),
                 sample = graph_append(&test.graph,
                                       (Term){OP_SAMPLE, .arguments = {ZERO, across, down}});
    Scalar output = graph_append(&test.graph, (Term){OP_CHANNEL, .arguments = {sample}});
    test_program_assemble(&test, &output, 1);
    uint32_t results[1][BATCH];
    test_program_run(&test, isa_best(), false, results);
    for (int lane = 0; lane < BATCH; lane++)
        assert_int_equal(results[0][lane], (NativeConstant){red * (1.0f / 255)}.bits);
    test_program_free(&test);
}

TEST(sampling_at_a_uniform_nan_takes_the_level_that_the_other_axis_needs) {
    uint32_t black[] = {0, 0}, red = 255;
    const Picture levels[] = {{1, 2, black, 1}, {1, 1, &red, 1}};
    expect_red(&(Binding){levels, .level_count = 2}, true, NAN, 255);
}

TEST(sampling_a_lone_texel_of_floats_does_not_round_it) {
    const float red = 84.321f;
    const uint32_t floats[4] = {(NativeConstant){red}.bits};
    const Picture lone = {1, 1, &(uint32_t){0}, 1};
    expect_red(&(Binding){&lone, .level_count = 1, .float_texels = floats}, false, 0.99f, red);
}
