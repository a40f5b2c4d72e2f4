#include "picture/color/color_space.h"

#include "base/exact.h"
#include "base/parallel.h"

#include <math.h>
#include <string.h>

// In linear light. A gamma of 2.2 is 0.009 from sRGB's curve, and one of 2.0 or 2.4 over 0.03.
static const double CURVE_TOLERANCE = 0.015;
// Display P3, the nearest common space, is 0.08 from sRGB.
static const double PRIMARY_TOLERANCE = 0.01;

const ToneCurve SRGB_CURVE = {
    .gamma = 2.4, .a = 1 / 1.055, .b = 0.055 / 1.055, .c = 1 / 12.92, .d = 0.04045};
const Chromaticities SRGB_CHROMATICITIES = {{0.3127, 0.329},
                                            {{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}}};

typedef struct Color3 {
    double at[3];
} Color3;

typedef struct Matrix3 {
    Color3 columns[3];
} Matrix3;

static Color3 transform(const Matrix3 *m, Color3 v) {
    Color3 result;
    for (int i = 0; i < 3; i++)
        result.at[i] = m->columns[0].at[i] * v.at[0] + m->columns[1].at[i] * v.at[1] +
                       m->columns[2].at[i] * v.at[2];
    return result;
}

static double determinant(const Matrix3 *m) {
    const double *a = m->columns[0].at, *b = m->columns[1].at, *c = m->columns[2].at;
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

// What `m` transforms to `v`, by Cramer's rule.
static Color3 solve(const Matrix3 *m, Color3 v) {
    Color3 result;
    for (int i = 0; i < 3; i++) {
        Matrix3 replaced = *m;
        replaced.columns[i] = v;
        result.at[i] = determinant(&replaced) / determinant(m);
    }
    return result;
}

static Color3 xyz_of(const double xy[2]) {
    return (Color3){{xy[0], xy[1], 1 - xy[0] - xy[1]}};
}

// Bradford's chromatic adaptation, which scales the response of each kind of cone.
static Color3 adapt_to_d50(Color3 color, Color3 white) {
    static const Matrix3 to_cones = {
        {{{0.8951, -0.7502, 0.0389}}, {{0.2664, 1.7135, -0.0685}}, {{-0.1614, 0.0367, 1.0296}}}};
    static const Color3 d50 = {{0.9642, 1, 0.8249}};
    Color3 cones = transform(&to_cones, color);
    for (int i = 0; i < 3; i++)
        cones.at[i] *= transform(&to_cones, d50).at[i] / transform(&to_cones, white).at[i];
    return solve(&to_cones, cones);
}

static double tone_curve_at(const ToneCurve *curve, double x) {
    return x >= curve->d ? exact_pow(curve->a * x + curve->b, curve->gamma) + curve->e
                         : curve->c * x + curve->f;
}

void tone_curve_sample(const ToneCurve *curve, double linear[LEVELS]) {
    for (int level = 0; level < LEVELS; level++)
        linear[level] = clamp(tone_curve_at(curve, level / (LEVELS - 1.0)), 0, 1);
}

bool color_space_make(const Chromaticities *colors, const ToneCurve *curve, ColorSpace *space) {
    const double min_area = 1e-6;
    const Matrix3 hues = {
        {xyz_of(colors->primaries[0]), xyz_of(colors->primaries[1]), xyz_of(colors->primaries[2])}};
    if (fabs(determinant(&hues)) < min_area)
        return false;
    const Color3 white = xyz_of(colors->white), strengths = solve(&hues, white);
    bool is_sound = true;
    tone_curve_sample(curve, space->linear[0]);
    for (int c = 0; c < 3; c++) {
        memmove(space->linear[c], space->linear[0], sizeof space->linear[c]);
        const Color3 hue = adapt_to_d50(hues.columns[c], white);
        for (int i = 0; i < 3; i++) {
            space->primaries[c][i] = hue.at[i] * strengths.at[c];
            is_sound &= strengths.at[c] > 0 && isfinite(space->primaries[c][i]);
        }
    }
    return is_sound;
}

static ColorSpace srgb;

static void make_srgb(void) {
    color_space_make(&SRGB_CHROMATICITIES, &SRGB_CURVE, &srgb);
}

const ColorSpace *srgb_space(void) {
    static Once once;
    run_once(&once, make_srgb);
    return &srgb;
}

bool color_spaces_match(const ColorSpace *a, const ColorSpace *b) {
    bool is_near = true;
    for (int c = 0; c < 3; c++) {
        for (int level = 0; level < LEVELS; level++)
            is_near &= fabs(a->linear[c][level] - b->linear[c][level]) <= CURVE_TOLERANCE;
        for (int i = 0; i < 3; i++)
            is_near &= fabs(a->primaries[c][i] - b->primaries[c][i]) <= PRIMARY_TOLERANCE;
    }
    return is_near;
}

static struct {
    double lights[LEVELS], starts[LEVELS]; // the second are where rounding passes to each level
    uint32_t bits[LEVELS];
} table;

static void fill_table(void) {
    for (int level = 0; level < LEVELS; level++) {
        table.lights[level] = tone_curve_at(&SRGB_CURVE, level / 255.0);
        table.starts[level] = tone_curve_at(&SRGB_CURVE, (level - 0.5) / 255);
        memcpy(&table.bits[level], &(float){(float)(255 * table.lights[level])}, sizeof(float));
    }
}

const uint32_t *light_by_level(void) {
    static Once once;
    run_once(&once, fill_table);
    return table.bits;
}

double light_of_level(uint32_t level) {
    light_by_level();
    return table.lights[level];
}

uint32_t level_of_light(double light) {
    light_by_level();
    uint32_t level = 0;
    for (uint32_t step = LEVELS / 2; step > 0; step /= 2)
        level += light >= table.starts[level + step] ? step : 0;
    return level;
}

void picture_convert_to_srgb(const Picture *picture, const ColorSpace *space) {
    Matrix3 from_srgb, to_srgb;
    memcpy(&from_srgb, srgb_space()->primaries, sizeof from_srgb);
    memcpy(&to_srgb, space->primaries, sizeof to_srgb);
    for (int c = 0; c < 3; c++)
        to_srgb.columns[c] = solve(&from_srgb, to_srgb.columns[c]);

    for (int y = 0; y < picture->height; y++) {
        uint32_t *row = picture_row(picture, y);
        for (int x = 0; x < picture->width; x++) {
            Color3 light;
            for (int c = 0; c < 3; c++)
                light.at[c] = space->linear[c][channel_of(row[x], c)];
            light = transform(&to_srgb, light);
            row[x] = (row[x] & 0xff000000U) | level_of_light(light.at[0]) |
                     level_of_light(light.at[1]) << 8 | level_of_light(light.at[2]) << 16;
        }
    }
}
