#include "draw/layers/sabers/view.h"

#include "base/exact.h"

View view_make(const Camera *camera, Rect rect) {
    const double flattest = 1e-20; // a rect without height draws nothing, but still has cues
    const double handedness = camera->handedness == RIGHT_HANDED ? 1 : -1;
    const Vec3 gaze = vec_sub(camera->target, camera->position);
    const Vec3 forward = vec_unit(gaze, (Vec3){0, 0, -handedness});
    // A camera that looks along `up` keeps the world's x to its right, if it can.
    const Vec3 other_up =
        fabs(forward.y) > 0.5 ? (Vec3){0, 0, handedness * forward.y} : (Vec3){0, 1, 0};
    const Vec3 side = vec_unit(vec_cross(forward, camera->up),
                               vec_unit(vec_cross(forward, other_up), (Vec3){1, 0, 0}));
    const double step = exact_sin(camera->fov / 720) / exact_cos(camera->fov / 720) /
                        max_double(rect.height / 2, flattest);
    return (View){camera->position,
                  forward,
                  vec_scale(side, handedness * step),
                  vec_scale(vec_cross(forward, side), step),
                  vec_length(gaze),
                  {rect.x + rect.width / 2, rect.y + rect.height / 2}};
}

Vec3 view_locate(const View *view, Point point) {
    Vec3 ray = vec_scale(view->forward, point.weight);
    ray = vec_madd(ray, view->right, point.pixels.x - point.weight * view->centre.x);
    ray = vec_madd(ray, view->down, point.pixels.y - point.weight * view->centre.y);
    return vec_madd(vec_madd(point.metres, view->eye, point.weight), ray, view->distance);
}

Vec3 endpoints_arm(const Blade *blade, const View *view) {
    return vec_sub(view_locate(view, blade->p1), view_locate(view, blade->p0));
}

Vec3 view_side_of(const View *view, Vec3 direction) {
    const Vec3 none = {0}, right = vec_unit(view->right, (Vec3){1, 0, 0}),
               out = vec_cross(vec_unit(view->down, none), right);
    return vec_unit(vec_cross(direction, out), right);
}

// A fitted picture has a pixel to spare all round.
Lens lens_make(const View *view, Extent window, Vec2 half) {
    if (window.high.x <= window.low.x)
        return (Lens){view->forward, view->right, view->down};
    const Vec3 none = {0}, right = vec_unit(view->right, none), down = vec_unit(view->down, none);
    const double step = max_double((window.high.x - window.low.x) / max_double(2 * half.x - 2, 1),
                                   (window.high.y - window.low.y) / max_double(2 * half.y - 2, 1));
    return (Lens){vec_madd(vec_madd(view->forward, right, (window.low.x + window.high.x) / 2), down,
                           (window.low.y + window.high.y) / 2),
                  vec_scale(right, step), vec_scale(down, step)};
}

Vec2 lens_project(const Lens *lens, const View *view, Vec3 point) {
    const double nearest = 1e-3;
    const Vec3 seen = vec_sub(point, view->eye);
    const double ahead = vec_dot(seen, view->forward);
    if (ahead < nearest)
        return (Vec2){(double)NAN, (double)NAN};
    const Vec3 aside = vec_sub(vec_scale(seen, 1 / ahead), lens->centre);
    return (Vec2){vec_dot(aside, lens->right) / vec_dot(lens->right, lens->right),
                  vec_dot(aside, lens->down) / vec_dot(lens->down, lens->down)};
}
