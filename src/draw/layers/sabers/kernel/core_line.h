// A thin core as a pixel artist draws a line: one pixel of each row, or of each column.
#pragma once

#include "draw/layers/sabers/kernel/tone.h"

// A line midway between two pixels goes to one of them whatever rounding does, and none falls
// through the gap.
#define LINE_FROM (-0.484f)
#define LINE_TO 0.517f

// Raises a pixel on the line to the core's own level.
INLINE vcolor with_core_line(const CoreLine *line, vpoint centre, const Ray *ray, vcolor color) {
    const vf beside = slope_at(line->slope, centre) + line->at_origin;
    const Approach nearest = approach(&line->segment, ray->v, ray->depth);
    const float pixel = line->segment.pixel;
    const vmask is_on = v_gt(beside, LINE_FROM) & v_lt(beside, LINE_TO) & v_gt(nearest.s, 0.0f) &
                        v_lt(nearest.s, line->segment.length) &
                        v_lt(nearest.distance2, 0.5f * pixel * pixel); // or else a solid hides it
    const vf level = v_select(is_on, srgb_encode(1.0f - v_exp_negative(V(-line->light))), 0.0f);
    return color_select(is_on,
                        (vcolor){v_max(color.r, level), v_max(color.g, level),
                                 v_max(color.b, level), v_max(color.a, level)},
                        color);
}
