#include "layers/sabers/view.h"

#include "base/exact.h"

View view_make(const Camera *camera, const Stage *stage) {
    const double hand = camera->handedness == RIGHT_HANDED ? 1 : -1;
    const Vec3 gaze = vec_sub(camera->target, camera->position);
    const Vec3 forward = vec_unit(gaze, (Vec3){0, 0, -hand});
    // A camera that looks along `up` keeps the world's x to its right, if it can.
    const Vec3 other_up = fabs(forward.y) > 0.5 ? (Vec3){0, 0, hand * forward.y} : (Vec3){0, 1, 0};
    const Vec3 side = vec_unit(vec_cross(forward, camera->up),
                               vec_unit(vec_cross(forward, other_up), (Vec3){1, 0, 0}));
    const double step = exact_sin(camera->fov / 720) / exact_cos(camera->fov / 720) / stage->half.y;
    return (View){camera->position,
                  forward,
                  vec_scale(side, hand * step),
                  vec_scale(vec_cross(forward, side), step),
                  vec_length(gaze),
                  {stage->rect.x + stage->half.x, stage->rect.y + stage->half.y}};
}

Vec3 view_locate(const View *view, Point point) {
    Vec3 ray = vec_scale(view->forward, point.weight);
    ray = vec_step(ray, view->right, point.pixels.x - point.weight * view->centre.x);
    ray = vec_step(ray, view->down, point.pixels.y - point.weight * view->centre.y);
    return vec_step(vec_step(point.metres, view->eye, point.weight), ray, view->distance);
}
