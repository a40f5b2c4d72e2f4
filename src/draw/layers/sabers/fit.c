#include "draw/layers/sabers/fit.h"

#include "draw/layers/sabers/glints.h"
#include "draw/layers/sabers/hilt.h"

#include <stdio.h>

typedef struct Fitter {
    Extent window;
    arc_error *error;
    bool is_refused;
} Fitter;

// Widens [low, high] to hold the picture of a ball, on a plane 1 m before the camera.
static void hold_ball(double aside, double ahead, double radius, double *low, double *high) {
    const double spread = radius * sqrt(aside * aside + ahead * ahead - radius * radius),
                 scale = 1 / (ahead * ahead - radius * radius);
    *low = min_double(*low, (aside * ahead - spread) * scale);
    *high = max_double(*high, (aside * ahead + spread) * scale);
}

static bool hold_point(const View *view, Vec3 point, double radius, Extent *window) {
    const Vec3 seen = vec_sub(point, view->eye), none = {0};
    const double ahead = vec_dot(seen, view->forward);
    if (ahead <= radius * 1.01)
        return false;
    hold_ball(vec_dot(seen, vec_unit(view->right, none)), ahead, radius, &window->low.x,
              &window->high.x);
    hold_ball(vec_dot(seen, vec_unit(view->down, none)), ahead, radius, &window->low.y,
              &window->high.y);
    return true;
}

static bool hold_line(const View *view, Vec3 from, Vec3 to, double radius, Extent *window) {
    return hold_point(view, from, radius, window) && hold_point(view, to, radius, window);
}

static bool hold_blade(const Sabers *sabers, const Blade *blade, const Pose *pose, const View *view,
                       Extent *window) {
    const double glow = max_double(blade_reach(sabers, blade), 4 * blade->core_width),
                 grip = 1.5 * hilt_half_width(blade);
    return (blade->hilt == 0 ||
            hold_line(view, pose->base, vec_madd(pose->base, pose->direction, -blade->hilt), grip,
                      window)) &&
           (!pose_is_lit(pose) || hold_line(view, pose->base, pose->tip, glow, window));
}

static bool refuse(Fitter *fitter, const char *what, int frame) {
    fitter->is_refused = true;
    fail(fitter->error, ARC_BAD_INPUT, NULL,
         "camera.fit cannot hold %s, whose glow reaches the camera at frame %d", what, frame);
    return hint(fitter->error, "move camera.position back");
}

static bool hold_blades(const Rig *rig, int frame, Fitter *fitter) {
    enum { BLUR_STEPS = 16 };
    const double blur =
        max_double(rig->sabers->shutter / rig->context->timeline->fps, rig->sabers->trail);
    Pose *poses =
        arena_alloc(rig->context->arena, (size_t)rig->sabers->blades.count, sizeof *poses);
    for (int step = 0; poses && step <= (blur > 0 ? BLUR_STEPS : 0); step++) {
        const Sabers *then = rig_look_back(rig, blur * step / BLUR_STEPS, poses);
        for (int i = 0; i < then->blades.count; i++) {
            if (hold_blade(then, blade_at(then, i), &poses[i], &rig->view, &fitter->window))
                continue;
            char name[32];
            snprintf(name, sizeof name, "blade %d", i);
            return refuse(fitter, name, frame);
        }
    }
    return poses != NULL;
}

static bool hold_glints(const Rig *rig, int frame, Fitter *fitter) {
    Buffer glints = {0};
    bool are_held = add_glints(rig, &glints);
    for (int i = 0; are_held && i < BUFFER_COUNT(&glints, Glint); i++) {
        const Glint *glint = &BUFFER_ITEMS(&glints, Glint)[i];
        are_held = hold_line(&rig->view, glint->from, glint->to, glint->reach, &fitter->window) ||
                   refuse(fitter, "a flash, flare or spark", frame);
    }
    buffer_free(&glints);
    return are_held;
}

static bool hold_frame(const Rig *rig, int frame, void *fitter) {
    const bool has_area =
        layer_place(&rig->sabers->layer, &(Space){.to_output = {1, 0, 0, 1}}, &(LayerContext){0});
    return !has_area || (hold_blades(rig, frame, fitter) && hold_glints(rig, frame, fitter));
}

bool fit_window(const Animated *layer, const Timeline *timeline, Extent *window, arc_error *error) {
    Fitter fitter = {NO_EXTENT, .error = error};
    const bool is_held = visit_rigs(layer, timeline, hold_frame, &fitter);
    *window = fitter.window;
    return is_held || (!fitter.is_refused && fail_memory(error));
}
