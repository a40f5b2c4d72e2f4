#include "unit.h"

#include "base/exact.h"
#include "probe.h"
#include "scene/values/color.h"

static const Probe *const PROBES[] = KERNEL_TABLE(probe);

static double between(uint64_t *seed, double low, double high) {
    return low + (high - low) * (double)(splitmix64((*seed)++) >> 11) / 0x1p53;
}

// Also checks that every instruction set gives the same bits.
static double call(Function function, double x, double y) {
    const float first = PROBES[ISA_scalar]->call(function, (float)x, (float)y);
    for (Isa isa = 0; isa < ISA_COUNT; isa++)
        EXPECT(!isa_runs_here(isa) || PROBES[isa]->call(function, (float)x, (float)y) == first,
               "%s differs", isa_name(isa));
    return (double)first;
}

static double as_float(double x) {
    return (double)(float)x;
}

TEST(vector_functions_match_double_precision) {
    for (uint64_t seed = 0; seed < 200000;) {
        const double power = as_float(between(&seed, -30, 80)),
                     size = as_float(exp(between(&seed, -40, 40)));
        const double x = as_float(between(&seed, -1, 1) * size),
                     y = as_float(between(&seed, -1, 1) * size);
        const double angle = as_float(between(&seed, -PI / 2, PI / 2)),
                     light = as_float(exp(between(&seed, -12, 4)));
        EXPECT_NEAR(call(EXP, power, 0) / exp(power), 1, 3e-7);
        EXPECT_NEAR(call(LOG, size, 0), log(size), 2e-7 * (1 + fabs(log(size))));
        EXPECT_NEAR(call(ASINH, x, 0), asinh(x), 3e-7 * (1 + fabs(asinh(x))));
        EXPECT_NEAR(call(ATAN2, x, y), atan2(y, x), 1e-6);
        EXPECT_NEAR(call(SIN, angle, 0), sin(angle), 3e-7);
        EXPECT_NEAR(call(FLOOR, power, 0), floor(power), 0);
        const double linear = 1 - exp(-light);
        EXPECT_NEAR(call(TONE, light, 0),
                    linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055,
                    0.05 / 255);
        const double level = as_float(between(&seed, 0, 1)), decoded = call(DECODE, level, 0);
        EXPECT_NEAR(color_encode(decoded), level, 0.01 / 255);
    }
    EXPECT_NEAR(call(DECODE, 1, 0), 1, 0);
    EXPECT_NEAR(call(ATAN2, 0, 0), 0, 0);
    EXPECT_NEAR(call(TONE, 0, 0), 0, 0);
}

TEST(the_shorter_ways_to_a_power_give_the_same_bits) {
    for (uint64_t seed = 0; seed < 100000;) {
        const double negative = between(&seed, -40, 0), small = between(&seed, -0.34, 0.34);
        EXPECT_NEAR(call(EXP_NEGATIVE, negative, 0), call(EXP, negative, 0), 0);
        EXPECT_NEAR(call(EXP_SMALL, small, 0), call(EXP, small, 0), 0);
    }
}

TEST(faint_light_is_exposed_like_any_other) {
    for (uint64_t seed = 0; seed < 100000;) {
        const double light = between(&seed, -0.5, 1), beside = between(&seed, -0.5, 0.5);
        EXPECT_NEAR(call(EXPOSE, light, beside), max_double(as_float(1 - call(EXP, -light, 0)), 0),
                    0);
    }
}

// One channel has one term beside its first, and may overshoot at either end.
TEST(a_patch_stays_between_0_and_1) {
    for (uint64_t seed = 0; seed < 6000;) {
        float terms[3][16] = {{0.5f}, {0.5f}, {0.5f}}, *channel = terms[splitmix64(seed++) % 3];
        channel[0] = (float)between(&seed, 0, 1);
        const uint64_t term = 1 + splitmix64(seed++) % 15;
        channel[term] = (float)between(&seed, -0.3, 0.3);
        Tile tile;
        PROBES[ISA_scalar]->paint_patch((const float(*)[16])terms, &tile);
        FOR_EACH_BLOCK(block, ALL_BLOCKS) {
            for (int i = 0; i < 3 * BLOCK_PIXELS; i++) {
                const float value = tile.pixels[block][i / BLOCK_PIXELS][i % BLOCK_PIXELS];
                EXPECT(value >= 0 && value <= 1, "seed %d gives %g", (int)seed, (double)value);
            }
        }
    }
}

TEST(exact_functions_match_libm) {
    for (uint64_t seed = 0; seed < 100000;) {
        const double x = between(&seed, -4, 4), y = between(&seed, -4, 4);
        EXPECT_NEAR(exact_sin(x), sin(2 * PI * x), 1e-14);
        EXPECT_NEAR(exact_cos(x), cos(2 * PI * x), 1e-14);
        EXPECT_NEAR(exact_atan2(y, x), atan2(y, x) / (2 * PI), 1e-15);
        EXPECT_NEAR(exact_exp2(9 * x) / exp2(9 * x), 1, 1e-14);
        EXPECT_NEAR(exact_pow(fabs(x), y) / pow(fabs(x), y), 1, 1e-13);
    }
    EXPECT_NEAR(exact_sin(0.5), 0, 0);
    EXPECT_NEAR(exact_cos(-0.75), 0, 0);
}

TEST(euler_angles_apply_z_then_x_then_y) {
    // z takes up to left, x leaves that alone, and y takes left to the front.
    const Vec3 turned = quat_rotate(quat_from_euler((Vec3){90, 90, 90}), (Vec3){0, 1, 0});
    EXPECT_NEAR(vec_length(vec_sub(turned, (Vec3){0, 0, 1})), 0, 1e-12);
}

TEST(rotations_take_the_shortest_arc) {
    const Quat halfway =
        quat_slerp(quat_from_euler((Vec3){0, 0, 10}), quat_from_euler((Vec3){0, 0, 330}), 0.5);
    EXPECT_NEAR(fabs(quat_dot(halfway, quat_from_euler((Vec3){0, 0, -10}))), 1, 1e-12);
}

static Float3 floats(Vec3 v) {
    return (Float3){(float)v.x, (float)v.y, (float)v.z};
}

static Lamp lamp_at(Vec3 m, Vec3 e, double length) {
    return (Lamp){.segment = {.m = floats(m),
                              .e = floats(e),
                              .length = (float)length,
                              .m_dot_e = (float)vec_dot(m, e)},
                  .radius2 = 0.02f * 0.02f};
}

TEST(fog_gives_the_reference_values) {
    const Lamp side_on = lamp_at((Vec3){0, -0.75, -3}, (Vec3){0, 1, 0}, 1.5),
               end_on = lamp_at((Vec3){0, 2.25, 0}, (Vec3){0, 1, 0}, 1.5);
    const Probe *probe = PROBES[ISA_scalar];
    EXPECT_NEAR(probe->fog(&side_on, (Float3){0, 0, -1}, 100, 0) / 26.616635f, 1, 0.003);
    EXPECT_NEAR(probe->fog(&side_on, (Float3){0, 0, -1}, 100, 0.3f) / 9.748297f, 1, 0.004);
    EXPECT_NEAR(probe->fog(&end_on, (Float3){0, 1, 0}, 100, 0) / 235.093168f, 1, 0.003);
    EXPECT_NEAR(probe->fog(&end_on, (Float3){0, 1, 0}, 100, 0.3f) / 94.347017f, 1, 0.004);
}

static Vec3 any_direction(uint64_t *seed) {
    const double x = between(seed, -1, 1), y = between(seed, -1, 1), z = between(seed, -1, 1);
    return vec_unit((Vec3){x, y, z}, (Vec3){1, 0, 0});
}

// Blades pass close to the ray, before its start and beyond its end.
TEST(fog_and_lighting_match_a_plain_sum) {
    enum { STEPS = 4000 };
    for (uint64_t seed = 0; seed < 6000;) {
        const Vec3 v = any_direction(&seed), e = any_direction(&seed),
                   normal = any_direction(&seed), aside = any_direction(&seed);
        const double depth = between(&seed, 0.2, 4), length = between(&seed, 0.1, 2),
                     along = between(&seed, -0.5, 4.5);
        const Vec3 m = vec_madd(vec_madd(vec_scale(v, along), aside, exp(between(&seed, -6, 1))), e,
                                -length / 3);
        double fog = 0, lit = 0;
        for (int i = 0; i < STEPS; i++) {
            const Vec3 point = vec_madd(m, e, (i + 0.5) / STEPS * length),
                       p = vec_madd(point, v, -depth);
            const double b = vec_dot(point, v), h = sqrt(vec_dot(point, point) - b * b + 0.0004);
            fog += (atan((depth - b) / h) + atan(b / h)) / h * length / STEPS;
            lit += max_double(vec_dot(normal, p), 0) / pow(vec_dot(p, p) + 0.0004, 1.5) * length /
                   STEPS;
        }
        const Lamp lamp = lamp_at(m, e, length);
        EXPECT_NEAR(PROBES[ISA_scalar]->fog(&lamp, floats(v), (float)depth, 0), fog, 0.003 * fog);
        EXPECT_NEAR(PROBES[ISA_scalar]->irradiance(&lamp, floats(v), (float)depth, floats(normal)),
                    lit, 0.001 * lit + 1e-5);
    }
}
