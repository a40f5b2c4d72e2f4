#include "layers/sabers/prepare.h"

#include "layers/sabers/emit.h"
#include "layers/sabers/rig.h"
#include "layers/sabers/spill.h"

static Shape make_shape(const Solid *solid, const View *view) {
    const Vec3 centre = vec_sub(solid->center, view->eye), half = vec_scale(solid->size, 0.5);
    Shape shape = {.type = (SolidType)solid->type,
                   .centre = to_floats(centre),
                   .is_holdout = solid->holdout,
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

static Shape make_hilt(const Blade *blade, const View *view, double time) {
    const Pose pose = blade_pose(blade, view, time);
    const Vec3 half = vec_scale(pose.direction, blade->hilt / 2),
               centre = vec_sub(vec_sub(pose.base, half), view->eye);
    return (Shape){SOLID_HILT,
                   to_floats(centre),
                   to_floats(half),
                   (float)blade->hilt_radius,
                   (float)(vec_length(centre) + blade->hilt / 2 + blade->hilt_radius),
                   .albedo =
                       to_floats(vec_scale(linear_color(blade->hilt_color), blade->hilt_color.a))};
}

static DepthBuffer make_depth(const Depth *depth, const Stage *stage) {
    const double white = 65535;
    const bool is_inverse = depth->mapping != DEPTH_LINEAR,
               is_reversed = depth->mapping == DEPTH_REVERSED;
    const double near = is_inverse ? 1 / most(depth->near, 1e-4) : depth->near,
                 far = is_inverse ? 1 / most(depth->far, 1e-4) : depth->far;
    const Picture levels = depth->image->levels[0];
    return (DepthBuffer){levels,
                         stage_slope(stage, levels.width / (2 * stage->half.x), 0),
                         stage_slope(stage, 0, levels.height / (2 * stage->half.y)),
                         (float)(is_reversed ? far : near),
                         (float)((is_reversed ? near - far : far - near) / white),
                         is_reversed ? 0 : (float)white,
                         is_inverse};
}

// The angle of a pixel's longer side. The kernel takes a block to lie within a circle of such
// pixels, so where a slant draws one diagonal out further, that counts instead.
static double pixel_angle(const Stage *stage, Vec3 per_x, Vec3 per_y) {
    const double side = most(vec_length(per_x), vec_length(per_y));
    const double diagonal =
        most(vec_length(vec_step(per_x, per_y, 1)), vec_length(vec_sub(per_x, per_y)));
    return stage_is_slanted(stage) ? most(side, diagonal / sqrt(2)) : side;
}

// The direction at the rect's centre, and its change with each output pixel.
static void aim_rays(const Sabers *sabers, View view, const Stage *stage, SabersState *state) {
    const Window window = sabers->window;
    const Vec3 none = {0}, right = vec_unit(view.right, none), down = vec_unit(view.down, none);
    state->gaze = to_floats(view.forward);
    state->hilt_light = to_floats(
        vec_unit(vec_step(vec_step(vec_scale(view.forward, -1), right, -0.45), down, -0.45), none));
    if (window.high.x > window.low.x) { // fitted, with a pixel to spare
        const double step = most((window.high.x - window.low.x) / most(2 * stage->half.x - 2, 1),
                                 (window.high.y - window.low.y) / most(2 * stage->half.y - 2, 1));
        view.forward = vec_step(vec_step(view.forward, right, (window.low.x + window.high.x) / 2),
                                down, (window.low.y + window.high.y) / 2);
        view.right = vec_scale(right, step);
        view.down = vec_scale(down, step);
    }
    const Matrix m = stage->to_local;
    const Vec3 per_x = vec_step(vec_scale(view.right, m.xx), view.down, m.yx),
               per_y = vec_step(vec_scale(view.right, m.xy), view.down, m.yy);
    state->forward = to_floats(view.forward);
    state->per_x = to_floats(per_x);
    state->per_y = to_floats(per_y);
    state->pixel_angle = (float)pixel_angle(stage, per_x, per_y);
}

static bool fills_window(const Stage *stage) {
    const Box window = stage->window;
    const Vec2 size = {box_width(window), box_height(window)};
    const Matrix m = stage->to_local;
    const Vec2 middle = matrix_apply(m, (Vec2){window.x0 + size.x / 2 - stage->origin.x,
                                               window.y0 + size.y / 2 - stage->origin.y});
    return fabs(middle.x) + (fabs(m.xx) * size.x + fabs(m.xy) * size.y) / 2 <=
               stage->half.x + 1e-6 &&
           fabs(middle.y) + (fabs(m.yx) * size.x + fabs(m.yy) * size.y) / 2 <= stage->half.y + 1e-6;
}

bool sabers_prepare(const Layer *layer, const Stage *stage, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_sabers);
    const Sabers *sabers = (const Sabers *)layer;
    SabersState *state = arena_alloc(stage->arena, 1, sizeof *state);
    Shape *shapes = arena_alloc(
        stage->arena, (size_t)sabers->solids.count + (size_t)sabers->blades.count, sizeof *shapes);
    if (!state || !shapes)
        return false;
    const View view = view_make(&sabers->camera, stage);
    *state = (SabersState){
        .place = stage_placement(stage),
        .far = (float)sabers->fog.far,
        .extinction = sabers->fog.extinction > 1e-9 ? (float)sabers->fog.extinction : 0,
        .fills_window = fills_window(stage),
        .dithers = sabers->dither,
        .depth =
            sabers->depth.image ? make_depth(&sabers->depth, stage) : (DepthBuffer){.first = 0},
        .shapes = shapes,
    };
    aim_rays(sabers, view, stage, state);
    for (int i = 0; i < sabers->solids.count; i++)
        shapes[state->shape_count++] = make_shape(&LIST_ITEMS(&sabers->solids, Solid)[i], &view);
    bool uses_time = sabers->shutter > 0 || sabers->trail > 0;
    for (int i = 0; i < sabers->blades.count; i++) {
        const Blade *blade = &LIST_ITEMS(&sabers->blades, Blade)[i];
        uses_time |= blade->toggles.count > 0 || blade->flicker > 0;
        if (blade->hilt > 1e-6)
            shapes[state->shape_count++] = make_hilt(blade, &view, stage->moment.time);
    }
    *shading = (Shading){kernels, state, stage_bounds(stage, 0), .uses_time = uses_time};
    return emit_blades(sabers, &view, stage, state) &&
           watch_for_spill(sabers, state, stage, shading);
}
