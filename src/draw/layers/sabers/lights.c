#include "draw/layers/sabers/lights.h"

#include "base/exact.h"

BladeSegment lights_segment(const Lights *lights, const Pose *pose, double reach) {
    const Vec3 eye = lights->rig->view.eye, from = vec_sub(pose->base, eye),
               to = vec_sub(pose->tip, eye);
    return (BladeSegment){
        to_floats(from),
        to_floats(pose->direction),
        (float)vec_length(vec_sub(to, from)),
        (float)vec_dot(from, pose->direction),
        lights->state->pixel_angle *
            (float)max_double(max_double(vec_length(from), vec_length(to)), THINNEST),
        reach > 0 ? inverse_square(reach) : 0};
}

static void add_detail(Lights *lights, BladeSegment segment, LightExtent extent) {
    extent.segment = segment;
    extent.reach = segment.inverse_reach2 > 0 ? 1 / (sqrtf(segment.inverse_reach2) * segment.pixel)
                                              : UNLIMITED;
    buffer_add(&lights->extents, &extent, sizeof extent);
}

void lights_add_lamp(Lights *lights, BladeSegment segment, double radius, Vec3 light) {
    const Lamp lamp = {segment, 1 / inverse_square(radius),
                       to_floats(vec_scale(light, lights->rig->sabers->fog.density / 4)),
                       to_floats(light)};
    buffer_add(&lights->lamps, &lamp, sizeof lamp);
    add_detail(lights, segment,
               (LightExtent){.softness = (float)radius / segment.pixel, .is_lamp = true});
}

void lights_add_streak(Lights *lights, const Streak *streak, LightExtent extent) {
    buffer_add(&lights->streaks, streak, sizeof *streak);
    add_detail(lights, streak->segment, extent);
}

static Vec3 to_doubles(Float3 v) {
    return (Vec3){(double)v.x, (double)v.y, (double)v.z};
}

void lights_add_core_line(Lights *lights, const Streak *streak, double core_width) {
    const LayerContext *context = lights->rig->context;
    const SabersState *state = lights->state;
    const BladeSegment segment = streak->segment;
    if ((context->antialias && !context->has_palette) || core_width >= (double)segment.pixel ||
        streak->core <= 0)
        return;
    const Vec3 normal = vec_cross(to_doubles(segment.m), to_doubles(segment.e));
    const double across = vec_dot(normal, to_doubles(state->per_x)),
                 down = vec_dot(normal, to_doubles(state->per_y)),
                 steeper = fabs(across) >= fabs(down) ? across : down;
    if (fabs(steeper) < THINNEST * (double)segment.pixel) // it points at the camera
        return;
    const CoreLine line = {segment,
                           {(float)(across / steeper), (float)(down / steeper)},
                           (float)(vec_dot(normal, to_doubles(state->forward)) / steeper),
                           streak->core};
    buffer_add(&lights->lines, &line, sizeof line);
}

// Only a line gives light to fog and solids, so this is one as long as the glint is wide.
static void add_lamp_of(Lights *lights, const Glint *glint, double width) {
    const Vec3 along = vec_unit(lights->rig->view.right, (Vec3){1, 0, 0});
    const Pose line = {.base = vec_madd(glint->from, along, -width / 2),
                       .tip = vec_madd(glint->from, along, width / 2),
                       .direction = along};
    lights_add_lamp(
        lights, lights_segment(lights, &line, glint->reach), width,
        vec_scale(glint->color, lights->rig->sabers->exposure * glint->lamp / (PI * width)));
}

// One that is thinner than a pixel is widened, and dimmed to match.
void lights_add_glint(Lights *lights, const Glint *glint) {
    const double halo_per_core = 2;
    const Pose line = {.base = glint->from,
                       .tip = glint->to,
                       .direction = vec_unit(vec_sub(glint->to, glint->from), (Vec3){0, 1, 0})};
    const BladeSegment segment = lights_segment(lights, &line, max_double(glint->reach, THINNEST));
    const double thinnest = max_double(SMEARED_WIDTH * (double)segment.pixel, THINNEST),
                 core_width = max_double(glint->width, thinnest),
                 halo_width = max_double(halo_per_core * glint->width, thinnest),
                 gain = lights->rig->sabers->exposure * glint->width;
    const Streak streak = {
        segment,
        to_floats(vec_scale(glint->color, gain * glint->halo * halo_per_core / halo_width)),
        (float)(gain * glint->core / core_width),
        inverse_square(halo_width),
        inverse_square(core_width),
        .gain = 1,
        .gain_per_metre = (double)segment.length > THINNEST ? -1 / segment.length : 0};
    lights_add_streak(lights, &streak,
                      (LightExtent){.softness = (float)halo_width / segment.pixel,
                                    .core_width = (float)core_width / segment.pixel,
                                    .is_smeared = true});
    if (glint->lamp > 0)
        add_lamp_of(lights, glint, core_width);
}

bool lights_finish(Lights *lights, SabersState *state) {
    Arena *arena = lights->rig->context->arena;
    state->lamp_count = BUFFER_COUNT(&lights->lamps, Lamp);
    state->streak_count = BUFFER_COUNT(&lights->streaks, Streak);
    state->line_count = BUFFER_COUNT(&lights->lines, CoreLine);
    state->extent_count = BUFFER_COUNT(&lights->extents, LightExtent);
    state->lamps = arena_keep(arena, &lights->lamps);
    state->streaks = arena_keep(arena, &lights->streaks);
    state->lines = arena_keep(arena, &lights->lines);
    state->extents = arena_keep(arena, &lights->extents);
    buffer_free(&lights->lamps);
    buffer_free(&lights->streaks);
    buffer_free(&lights->lines);
    buffer_free(&lights->extents);
    return state->lamps && state->streaks && state->lines && state->extents;
}
