#include "draw/layers/godot/resources/ramps.h"

#include "base/exact.h"
#include "scene/values/color.h"

#include <stdlib.h>
#include <string.h>

enum { MIX_LINEARLY, MIX_NOT, MIX_CUBICALLY, MIX_MODES };
enum { IN_SRGB, IN_LINEAR_LIGHT, IN_OKLAB, COLOR_SPACES };

typedef struct GradientResource {
    Object object;
    Variant offsets, colors;
    int interpolation_mode, interpolation_color_space;
} GradientResource;

static void start_gradient(Object *object) {
    static const double offsets[] = {0, 1}, colors[] = {0, 0, 0, 1, 1, 1, 1, 1};
    GradientResource *gradient = (GradientResource *)object;
    gradient->offsets = (Variant){VARIANT_NUMBERS, COUNT_OF(offsets), .numbers = offsets};
    gradient->colors = (Variant){VARIANT_NUMBERS, COUNT_OF(colors), .numbers = colors};
}

static const Property GRADIENT_PROPERTIES[] = {
    {PROPERTY(GradientResource, offsets, VARIANT)},
    {PROPERTY(GradientResource, colors, VARIANT)},
    {PROPERTY(GradientResource, interpolation_mode, INTEGER), .choices = MIX_MODES},
    {PROPERTY(GradientResource, interpolation_color_space, INTEGER), .choices = COLOR_SPACES},
};
const GodotClass GRADIENT_CLASS = {CLASS("Gradient", RESOURCE_CLASS, GradientResource),
                                   PROPERTIES(GRADIENT_PROPERTIES), .start = start_gradient};

// Björn Ottosson's matrices, by rows.
static const double TO_CONES[] = {0.4122214708, 0.5363325363, 0.0514459929,
                                  0.2119034982, 0.6806995451, 0.1073969566,
                                  0.0883024619, 0.2817188376, 0.6299787005};
static const double FROM_CONES[] = {4.0767416621,  -3.3077115913, 0.2309699292,
                                    -1.2684380046, 2.6097574011,  -0.3413193965,
                                    -0.0041960863, -0.7034186147, 1.7076147010};

static void transform(const double *matrix, double *color) {
    const double given[] = {color[0], color[1], color[2]};
    for (int row = 0; row < 3; row++, matrix += 3)
        color[row] = matrix[0] * given[0] + matrix[1] * given[1] + matrix[2] * given[2];
}

// Oklab is linear in the cube roots of the cones' responses, so those can be mixed in its place.
static void enter_space(int space, double *color) {
    for (int c = 0; space != IN_SRGB && c < 3; c++)
        color[c] = color_decode(color[c]);
    if (space != IN_OKLAB)
        return;
    transform(TO_CONES, color);
    for (int c = 0; c < 3; c++)
        color[c] = exact_pow(color[c], 1.0 / 3);
}

static Color leave_space(int space, double *color) {
    for (int c = 0; space == IN_OKLAB && c < 3; c++)
        color[c] *= color[c] * color[c];
    if (space == IN_OKLAB)
        transform(FROM_CONES, color);
    for (int c = 0; space != IN_SRGB && c < 3; c++) // as sRGB is defined
        color[c] =
            color[c] < 0.0031308 ? 12.92 * color[c] : 1.055 * exact_pow(color[c], 1 / 2.4) - 0.055;
    return (Color){color[0], color[1], color[2], color[3]};
}

// Points at one offset keep their order.
static int by_offset(const void *a, const void *b) {
    const double *first = *(const double *const *)a, *second = *(const double *const *)b;
    return *first != *second ? (*first < *second ? -1 : 1) : (first > second) - (first < second);
}

ColorRamp color_ramp_of(Stage *stage, const Object *gradient) {
    static const GradientPoint black = {0, {0, 0, 0, 1}};
    const GradientResource *own = (const GradientResource *)gradient;
    const double *offsets = NULL, *colors = NULL;
    const int count = stage_can_use(stage, gradient, ON_PIXELS)
                          ? min_int(variant_numbers(&own->offsets, &offsets),
                                    variant_numbers(&own->colors, &colors) / 4)
                          : 0;
    if (count == 0)
        return (ColorRamp){&black, .count = 1};
    const double **order = stage_alloc(stage, (size_t)count, sizeof *order);
    for (int i = 0; i < count; i++)
        order[i] = &offsets[i];
    qsort(order, (size_t)count, sizeof *order, by_offset);
    GradientPoint *points = stage_alloc(stage, (size_t)count, sizeof *points);
    for (int i = 0; i < count; i++) {
        points[i].offset = *order[i];
        memcpy(points[i].color, colors + 4 * (order[i] - offsets), sizeof points[i].color);
        enter_space(own->interpolation_color_space, points[i].color);
    }
    return (ColorRamp){points, count, own->interpolation_mode, own->interpolation_color_space};
}

static double catmull_rom(double before, double from, double to, double after, double t) {
    return from + t / 2 *
                      (to - before +
                       t * (2 * before - 5 * from + 4 * to - after +
                            t * (3 * (from - to) + after - before)));
}

Color color_ramp_at(const ColorRamp *ramp, double offset) {
    int passed = 0; // points
    for (int end = ramp->count; passed < end;) {
        const int middle = (passed + end) / 2;
        if ((float)ramp->points[middle].offset <= (float)offset)
            passed = middle + 1;
        else
            end = middle;
    }
    const GradientPoint *near[4];
    for (int i = 0; i < 4; i++)
        near[i] = &ramp->points[min_int(max_int(passed - 2 + i, 0), ramp->count - 1)];
    const double t = near[1] == near[2] || ramp->mode == MIX_NOT
                         ? 0
                         : (offset - near[1]->offset) / (near[2]->offset - near[1]->offset);
    double color[4];
    for (int c = 0; c < 4; c++)
        color[c] = ramp->mode == MIX_CUBICALLY
                       ? catmull_rom(near[0]->color[c], near[1]->color[c], near[2]->color[c],
                                     near[3]->color[c], t)
                       : near[1]->color[c] + (near[2]->color[c] - near[1]->color[c]) * t;
    return leave_space(ramp->space, color);
}

// ---- Curve ----

typedef struct CurveResource {
    Object object;
    Variant points, limits;
    int bake_resolution;
} CurveResource;

// The items of a point, and of the limits.
enum { POINT_PLACE, LEFT_SLOPE, RIGHT_SLOPE, POINT_ITEMS = 5 };
enum { DOMAIN_START = 2, DOMAIN_END };
enum { FINEST_BAKE = 1000 };

static const Property CURVE_PROPERTIES[] = {
    {NAMED("_data", CurveResource, points, VARIANT)},
    {NAMED("_limits", CurveResource, limits, VARIANT)},
    {PROPERTY(CurveResource, bake_resolution, INTEGER), .initial = {100},
     .choices = FINEST_BAKE + 1},
};
const GodotClass CURVE_CLASS = {CLASS("Curve", RESOURCE_CLASS, CurveResource),
                                PROPERTIES(CURVE_PROPERTIES),
                                .ignored = "point_count min_value max_value"};

static Vec2 place_of(const Variant *point) {
    const double *numbers = NULL;
    return variant_numbers(point + POINT_PLACE, &numbers) == 2 ? (Vec2){numbers[0], numbers[1]}
                                                               : (Vec2){0, 0};
}

// From one point to the next, a Bézier curve whose handles lie at the thirds.
static double between_points(const Variant *point, double x) {
    const Variant *next = point + POINT_ITEMS;
    const Vec2 from = place_of(point), to = place_of(next);
    const double length = to.x - from.x;
    if (length < 1e-5)
        return to.y;
    const double t = max_double(x - from.x, 0) / length, u = 1 - t,
                 out = from.y + length / 3 * variant_number(point + RIGHT_SLOPE, 0),
                 in = to.y - length / 3 * variant_number(next + LEFT_SLOPE, 0);
    return u * u * (u * from.y + 3 * t * out) + t * t * (3 * u * in + t * to.y);
}

BakedCurve baked_curve_of(Stage *stage, const Object *curve) {
    static const double zero = 0;
    const CurveResource *own = (const CurveResource *)curve;
    if (!stage_can_use(stage, curve, ON_PIXELS) || own->points.type != VARIANT_ARRAY ||
        own->points.count < POINT_ITEMS)
        return (BakedCurve){&zero, 1, 0, 1};
    const bool has_domain = own->limits.type == VARIANT_ARRAY && own->limits.count > DOMAIN_END;
    const int count = max_int(own->bake_resolution, 1);
    double *values = stage_alloc(stage, (size_t)count, sizeof *values);
    const BakedCurve baked = {values, count,
                              has_domain ? variant_number(own->limits.items + DOMAIN_START, 0) : 0,
                              has_domain ? variant_number(own->limits.items + DOMAIN_END, 1) : 1};
    const Variant *point = own->points.items,
                  *last = point + (own->points.count / POINT_ITEMS - 1) * POINT_ITEMS;
    values[0] = place_of(point).y;
    for (int i = 1; i < count - 1; i++) {
        const double x = baked.first + (baked.last - baked.first) * i / (count - 1);
        while (point < last && place_of(point + POINT_ITEMS).x <= x)
            point += POINT_ITEMS;
        values[i] = point == last ? place_of(last).y : between_points(point, x);
    }
    values[count - 1] = place_of(last).y;
    return baked;
}

double baked_curve_at(const BakedCurve *curve, double offset) {
    const double place =
        clamp((offset - curve->first) / (curve->last - curve->first), 0, 1) * (curve->count - 1);
    const int before = (int)place, after = min_int(before + 1, curve->count - 1);
    return curve->values[before] +
           (curve->values[after] - curve->values[before]) * (place - before);
}
