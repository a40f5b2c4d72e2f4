#include "draw/layers/sabers/prepare.h"

#include "draw/layers/sabers/emit.h"
#include "draw/layers/sabers/hilt.h"
#include "draw/layers/sabers/spill.h"

static SolidShape make_shape(const Solid *solid, const View *view) {
    const Vec3 centre = vec_sub(solid->center, view->eye), half = vec_scale(solid->size, 0.5);
    SolidShape shape = {.type = (SolidType)solid->type,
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

static DepthBuffer make_depth(const Depth *depth, const LayerContext *context) {
    const double white = 65535;
    const bool is_inverse = depth->mapping != DEPTH_LINEAR,
               is_reversed = depth->mapping == DEPTH_REVERSED;
    const double near = is_inverse ? 1 / max_double(depth->near, 1e-4) : depth->near,
                 far = is_inverse ? 1 / max_double(depth->far, 1e-4) : depth->far;
    const Picture levels = depth->image->levels[0];
    return (DepthBuffer){levels,
                         local_slope(context, levels.width / (2 * context->half.x), 0),
                         local_slope(context, 0, levels.height / (2 * context->half.y)),
                         (float)(is_reversed ? far : near),
                         (float)((is_reversed ? near - far : far - near) / white),
                         is_reversed ? 0 : (float)white,
                         is_inverse};
}

// The angle of a pixel's longer side. The kernel takes a block to lie within a circle of such
// pixels, so where a slant draws one diagonal out further, that counts instead.
static double pixel_angle(const LayerContext *context, Vec3 per_x, Vec3 per_y) {
    const double side = max_double(vec_length(per_x), vec_length(per_y));
    const double diagonal =
        max_double(vec_length(vec_madd(per_x, per_y, 1)), vec_length(vec_sub(per_x, per_y)));
    return is_slanted(context) ? max_double(side, diagonal / sqrt(2)) : side;
}

// The direction at the rect's centre, and its change with each output pixel.
static void aim_rays(const Rig *rig, SabersState *state) {
    const LayerContext *context = rig->context;
    const View *view = &rig->view;
    const Vec3 none = {0}, right = vec_unit(view->right, none), down = vec_unit(view->down, none);
    state->gaze = to_floats(view->forward);
    state->hilt_light = to_floats(vec_unit(
        vec_madd(vec_madd(vec_scale(view->forward, -1), right, -0.45), down, -0.45), none));
    const Lens lens = lens_make(view, rig->sabers->window, context->half);
    const Matrix m = context->to_local;
    const Vec3 per_x = vec_madd(vec_scale(lens.right, m.xx), lens.down, m.yx),
               per_y = vec_madd(vec_scale(lens.right, m.xy), lens.down, m.yy);
    state->forward = to_floats(lens.centre);
    state->per_x = to_floats(per_x);
    state->per_y = to_floats(per_y);
    state->pixel_angle = (float)pixel_angle(context, per_x, per_y);
}

static bool fills_window(const LayerContext *context) {
    const Box window = context->window;
    const Vec2 size = {box_width(window), box_height(window)};
    const Matrix m = context->to_local;
    const Vec2 middle = matrix_apply(m, (Vec2){window.x0 + size.x / 2 - context->origin.x,
                                               window.y0 + size.y / 2 - context->origin.y});
    return fabs(middle.x) + (fabs(m.xx) * size.x + fabs(m.xy) * size.y) / 2 <=
               context->half.x + 1e-6 &&
           fabs(middle.y) + (fabs(m.yx) * size.x + fabs(m.yy) * size.y) / 2 <=
               context->half.y + 1e-6;
}

static bool add_shapes(const Rig *rig, SabersState *state) {
    const Sabers *sabers = rig->sabers;
    SolidShape *shapes =
        arena_alloc(rig->context->arena,
                    (size_t)sabers->solids.count + (size_t)sabers->blades.count, sizeof *shapes);
    if (!shapes)
        return false;
    for (int i = 0; i < sabers->solids.count; i++)
        shapes[state->shape_count++] =
            make_shape(&LIST_ITEMS(&sabers->solids, Solid)[i], &rig->view);
    for (int i = 0; i < sabers->blades.count; i++)
        if (has_hilt(blade_at(sabers, i)) && !blade_at(sabers, i)->hilt_image)
            shapes[state->shape_count++] = hilt_shape(rig, i);
    state->shapes = shapes;
    return true;
}

static bool add_lights(const Rig *rig, SabersState *state) {
    Lights lights = {rig, .state = state};
    Buffer glints = {0};
    const bool has_all = emit_blades(&lights) && add_glints(rig, &glints);
    for (int i = 0; i < BUFFER_COUNT(&glints, Glint); i++)
        lights_add_glint(&lights, &BUFFER_ITEMS(&glints, Glint)[i]);
    buffer_free(&glints);
    return lights_finish(&lights, state) && has_all;
}

static bool uses_time(const Sabers *sabers) {
    for (int i = 0; i < sabers->blades.count; i++) {
        const Blade *blade = blade_at(sabers, i);
        if (blade->toggles.count > 0 || blade->flicker > 0 || blade->crackle > 0 || blade->arc)
            return true;
    }
    return sabers->shutter > 0 || sabers->trail > 0 || has_clashes(sabers);
}

bool sabers_prepare(const Layer *layer, const LayerContext *context, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_sabers);
    const Sabers *sabers = (const Sabers *)layer;
    SabersState *state = arena_alloc(context->arena, 1, sizeof *state);
    Rig rig;
    if (!state || !rig_make(sabers, context, &rig))
        return false;
    *state = (SabersState){
        .place = placement_of(context),
        .far = (float)sabers->fog.far,
        .extinction = sabers->fog.extinction > 1e-9 ? (float)sabers->fog.extinction : 0,
        .shadows = sabers->solids.count > 0 ? (float)sabers->solid_shadows : 0,
        .penumbra = (float)sabers->penumbra,
        .smooth_alpha = (float)sabers->smooth_alpha,
        .backing = (float)sabers->backing,
        .fills_window = fills_window(context),
        .is_linear = context->is_linear,
        .dithers = sabers->dither,
        .depth =
            sabers->depth.image ? make_depth(&sabers->depth, context) : (DepthBuffer){.first = 0},
    };
    aim_rays(&rig, state);
    *shading = (Shading){kernels, state, rect_bounds(context, 0), .uses_time = uses_time(sabers)};
    return add_shapes(&rig, state) && add_cards(&rig, state) && add_lights(&rig, state) &&
           add_spill_inspector(sabers, state, context, shading);
}
