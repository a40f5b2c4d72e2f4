#include "layers/sabers/fit.h"

#include "layers/sabers/rig.h"

// Widens [low, high] to hold the picture of a ball, on a plane 1 m before the camera.
static void hold_ball(double aside, double ahead, double radius, double *low, double *high) {
    const double spread = radius * sqrt(aside * aside + ahead * ahead - radius * radius),
                 scale = 1 / (ahead * ahead - radius * radius);
    *low = least(*low, (aside * ahead - spread) * scale);
    *high = most(*high, (aside * ahead + spread) * scale);
}

static bool hold_point(const View *view, Vec3 point, double radius, Window *window) {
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

static bool hold_blade(const Sabers *sabers, const Blade *blade, const View *view, double time,
                       Window *window) {
    const Pose pose = blade_pose(blade, view, time);
    const double glow = most(blade_reach(sabers, blade), 4 * blade->core_width),
                 grip = 1.5 * blade->hilt_radius;
    if (blade->hilt > 0 &&
        !(hold_point(view, pose.base, grip, window) &&
          hold_point(view, vec_step(pose.base, pose.direction, -blade->hilt), grip, window)))
        return false;
    return vec_length(vec_sub(pose.tip, pose.base)) == 0 ||
           (hold_point(view, pose.base, glow, window) && hold_point(view, pose.tip, glow, window));
}

bool sabers_fit(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                Arena *arena, arc_error *error) {
    (void)arena;
    enum { BLUR_STEPS = 16 };
    const Sabers *sabers = (const Sabers *)scratch;
    Window window = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (int frame = 0; ((const Sabers *)stored)->camera.fit && frame < timeline->frames; frame++) {
        Stage stage = {.moment = timeline_moment(timeline, frame), .timeline = timeline};
        animated_at(layer, stage.moment, scratch);
        if (!layer_place(scratch, &(Space){.to_output = {1, 0, 0, 1}}, &stage))
            continue;
        const View view = view_make(&sabers->camera, &stage);
        const double blur = most(sabers->shutter / timeline->fps, sabers->trail);
        for (int step = 0; step <= (blur > 0 ? BLUR_STEPS : 0); step++) {
            const Moment moment = stage_earlier(&stage, blur * step / BLUR_STEPS);
            animated_at(layer, moment, scratch);
            for (int i = 0; i < sabers->blades.count; i++) {
                if (!hold_blade(sabers, &LIST_ITEMS(&sabers->blades, Blade)[i], &view, moment.time,
                                &window)) {
                    fail(error, ARC_BAD_INPUT, NULL,
                         "camera.fit cannot hold blade %d, whose glow reaches the camera at frame "
                         "%d",
                         i, frame);
                    return hint(error, "move camera.position back");
                }
            }
        }
    }
    ((Sabers *)stored)->window = window;
    return true;
}
