#include "base/exact.h"
#include "layers/sabers/state.h"
#include "layers/sabers/view.h"

// Widths and radii of 0 would divide by it.
static const double THINNEST = 1e-5;

static Float3 to_floats(Vec3 v) {
    return (Float3){(float)v.x, (float)v.y, (float)v.z};
}

static double decode_srgb(double x) {
    return x <= 0.04045 ? x / 12.92 : exact_pow((x + 0.055) / 1.055, 2.4);
}

static Vec3 linear_color(Color c) {
    return (Vec3){decode_srgb(c.r), decode_srgb(c.g), decode_srgb(c.b)};
}

static Shape make_shape(const Solid *solid, const View *view) {
    const Vec3 centre = vec_sub(solid->center, view->eye), half = vec_scale(solid->size, 0.5);
    Shape shape = {.type = (SolidType)solid->type,
                   .centre = to_floats(centre),
                   .albedo = to_floats(vec_scale(linear_color(solid->color), solid->color.a))};
    if (solid->type == SOLID_PLANE) {
        const Vec3 normal = vec_unit(solid->normal, (Vec3){0, 1, 0});
        const double height = vec_dot(normal, vec_sub(view->eye, solid->point));
        shape.centre = to_floats(vec_scale(normal, height < 0 ? -1 : 1));
        shape.radius = (float)fabs(height);
    } else if (solid->type == SOLID_SPHERE) {
        shape.radius = (float)solid->radius;
        shape.farthest = (float)(vec_length(centre) + solid->radius);
        shape.is_around_camera = vec_length(centre) < solid->radius;
    } else {
        shape.half = to_floats(half);
        shape.farthest = (float)(vec_length(centre) + vec_length(half));
        shape.is_around_camera =
            fabs(centre.x) < half.x && fabs(centre.y) < half.y && fabs(centre.z) < half.z;
    }
    return shape;
}

static double length_fade(double length) {
    const double x = least(length * length / 0.05, 1);
    return x * x * (3 - 2 * x);
}

static float inverse_square(double width) {
    return (float)(1 / (most(width, THINNEST) * most(width, THINNEST)));
}

static Segment make_segment(Vec3 from, Vec3 to, double reach, const SabersState *state) {
    const Vec3 along = vec_unit(vec_sub(to, from), (Vec3){0, 1, 0});
    return (Segment){to_floats(from),
                     to_floats(along),
                     (float)vec_length(vec_sub(to, from)),
                     (float)vec_dot(from, along),
                     state->pixel_angle *
                         (float)most(most(vec_length(from), vec_length(to)), THINNEST),
                     reach > 0 ? inverse_square(reach) : 0};
}

static Detail make_detail(const Blade *blade, Segment segment) {
    const double pixel = (double)segment.pixel, unlimited = 1e9;
    const double radius = blade->intensity > 0 ? blade->radius / pixel : unlimited;
    return (Detail){
        segment, (float)least(radius, blade->halo > 0 ? blade->halo_width / pixel : unlimited),
        (float)radius, blade->core > 0 ? (float)(most(blade->core_width, THINNEST) / pixel) : 0,
        (float)(blade->reach > 0 ? blade->reach / pixel : unlimited)};
}

static bool add_blades(const Sabers *sabers, const View *view, const Stage *stage,
                       SabersState *state) {
    const size_t most_blades = (size_t)sabers->blades.count;
    Lamp *lamps = arena_alloc(stage->arena, most_blades, sizeof *lamps);
    Streak *streaks = arena_alloc(stage->arena, most_blades, sizeof *streaks);
    Detail *details = arena_alloc(stage->arena, most_blades, sizeof *details);
    if (!lamps || !streaks || !details)
        return false;
    for (int i = 0; i < sabers->blades.count; i++) {
        const Blade *blade = &LIST_ITEMS(&sabers->blades, Blade)[i];
        if (!is_given(blade->p0.metres.x))
            continue;
        const Segment segment =
            make_segment(vec_sub(view_locate(view, blade->p0), view->eye),
                         vec_sub(view_locate(view, blade->p1), view->eye), blade->reach, state);
        const double gain = sabers->exposure * blade->color.a * length_fade((double)segment.length);
        if (gain <= 0 || (double)segment.length < THINNEST)
            continue;
        const Vec3 color = vec_scale(linear_color(blade->color), gain);
        if (blade->intensity > 0)
            lamps[state->lamp_count++] = (Lamp){
                segment, 1 / inverse_square(blade->radius),
                to_floats(vec_scale(color, blade->intensity * sabers->fog.density / (4 * PI))),
                to_floats(vec_scale(color, blade->intensity / PI))};
        if (blade->halo > 0 || blade->core > 0)
            streaks[state->streak_count++] = (Streak){
                segment, to_floats(vec_scale(color, blade->halo)), (float)(gain * blade->core),
                inverse_square(blade->halo_width), inverse_square(blade->core_width)};
        details[state->detail_count++] = make_detail(blade, segment);
    }
    state->lamps = lamps;
    state->streaks = streaks;
    state->details = details;
    return true;
}

static bool fills_canvas(const Stage *stage) {
    const Vec2 size = {box_width(stage->canvas), box_height(stage->canvas)};
    const Matrix m = stage->to_local;
    const Vec2 middle =
        matrix_apply(m, (Vec2){size.x / 2 - stage->origin.x, size.y / 2 - stage->origin.y});
    return fabs(middle.x) + (fabs(m.xx) * size.x + fabs(m.xy) * size.y) / 2 <=
               stage->half.x + 1e-6 &&
           fabs(middle.y) + (fabs(m.yx) * size.x + fabs(m.yy) * size.y) / 2 <= stage->half.y + 1e-6;
}

bool sabers_prepare(const Layer *layer, const Stage *stage, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_sabers);
    const Sabers *sabers = (const Sabers *)layer;
    SabersState *state = arena_alloc(stage->arena, 1, sizeof *state);
    Shape *shapes = arena_alloc(stage->arena, (size_t)sabers->solids.count, sizeof *shapes);
    if (!state || !shapes)
        return false;
    const View view = view_make(&sabers->camera, stage);
    const Matrix m = stage->to_local;
    const Vec3 per_x = vec_step(vec_scale(view.right, m.xx), view.down, m.yx),
               per_y = vec_step(vec_scale(view.right, m.xy), view.down, m.yy);
    *state = (SabersState){
        .place = stage_placement(stage),
        .forward = to_floats(view.forward),
        .per_x = to_floats(per_x),
        .per_y = to_floats(per_y),
        .pixel_angle = (float)most(vec_length(per_x), vec_length(per_y)),
        .far = (float)sabers->fog.far,
        .extinction = sabers->fog.extinction > 1e-9 ? (float)sabers->fog.extinction : 0,
        .fills_canvas = fills_canvas(stage),
        .shapes = shapes,
    };
    for (int i = 0; i < sabers->solids.count; i++)
        shapes[state->shape_count++] = make_shape(&LIST_ITEMS(&sabers->solids, Solid)[i], &view);
    *shading = (Shading){kernels, state, .bounds = stage_bounds(stage, 0), .glows = true};
    return add_blades(sabers, &view, stage, state);
}
