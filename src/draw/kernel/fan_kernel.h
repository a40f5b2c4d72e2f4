// The exact share of a pixel that a wedge covers: whether its centre is inside, corrected by the
// piece that each of the two rays cuts off.
#pragma once

#include "draw/kernel/fan.h"
#include "draw/kernel/kernel.h"

typedef struct Side {
    vmask is_past;
    vf correction; // what to add to is_past to get the share of the pixel that is past the ray
} Side;

INLINE Side side_of(const FanRay *ray, vpoint p, vmask *varies) {
    const vf past = slope_at(ray->past, p), depth = ray->reach - v_abs(past);
    Side side = {v_gt(past, 0.0f), V(0.0f)};
    if (varies) {
        const float reach = block_reach(ray->past);
        *varies |= v_lt(v_abs(past), reach) & v_gt(slope_at(ray->along, p), -reach);
    } else if (v_any(v_gt(depth, 0.0f))) {
        const vf corner = v_clamp(depth, 0.0f, ray->narrow);
        vf cut =
            corner * corner * ray->corner_area + v_max(depth - ray->narrow, 0.0f) * ray->side_area;
        cut = v_select(v_gt(slope_at(ray->along, p), 0.0f), cut, 0.0f);
        side.correction = v_select(side.is_past, 0.0f - cut, cut);
    }
    return side;
}

// Near half a turn the two rays share a line, and would disagree about a centre that lies on it.
// There each ray decides for its own half of the plane.
INLINE vf is_inside(const FanRay *start, const FanRay *end, vpoint p, vmask past_start,
                    vmask past_end) {
    if (end->turns < 0.4f)
        return v_step(past_start & v_not(past_end));
    if (end->turns > 0.6f)
        return v_step(past_start | v_not(past_end));
    const vmask is_ahead = v_gt(slope_at(start->along, p), 0.0f);
    return v_step((is_ahead & past_start) | v_not(is_ahead | past_end));
}

// Next to the centre a ray can end inside the pixel, so those few pixels are sampled.
NOINLINE vf sampled_wedge(const FanRay *start, const FanRay *end, vf x, vf y) {
    enum { ROOT = 8, SAMPLES = ROOT * ROOT + 1 };
    vf sum = V(0.0f);
    for (int i = 0; i < SAMPLES; i++) {
        const vpoint p = {x + subsample(i, ROOT).x, y + subsample(i, ROOT).y};
        sum += is_inside(start, end, p, v_gt(slope_at(start->past, p), 0.0f),
                         v_gt(slope_at(end->past, p), 0.0f));
    }
    return sum / (float)SAMPLES;
}

INLINE bool is_partial(const FanRay *end) {
    return end->turns > 0 && end->turns < 1;
}

// `at_start` is side_of(start), which several wedges can share.
INLINE vf wedge_cover(const FanRay *start, Side at_start, const FanRay *end, vpoint p,
                      vmask *varies) {
    if (!is_partial(end))
        return V(end->turns);
    const Side at_end = side_of(end, p, varies);
    const vf cover = v_saturate(is_inside(start, end, p, at_start.is_past, at_end.is_past) +
                                (at_start.correction - at_end.correction));
    const vmask at_centre = v_lt(p.x * p.x + p.y * p.y, 1.0f);
    if (!varies && end->reach > 0 && v_any(at_centre))
        return v_select(at_centre, sampled_wedge(start, end, p.x, p.y), cover);
    return cover;
}
