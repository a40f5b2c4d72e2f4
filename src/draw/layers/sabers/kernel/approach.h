// Where a segment and a ray, up to its end, come closest.
#pragma once

#include "draw/layers/sabers/kernel/trace.h"

// The ray's end of the gap between the two.
typedef struct Foot {
    vf t; // along the ray
    vf c; // the cosine between the two
} Foot;

typedef struct Approach {
    vf distance2;
    vf s; // along the segment
} Approach;

INLINE Foot foot_on_ray(const BladeSegment *segment, vec v, vf depth) {
    const vf b0 = dot(vec_of(segment->m), v), c = dot(vec_of(segment->e), v);
    const vf s =
        v_clamp((b0 * c - segment->m_dot_e) / v_max(1.0f - c * c, 1e-7f), 0.0f, segment->length);
    return (Foot){v_clamp(b0 + c * s, 0.0f, depth), c};
}

INLINE Approach approach_at(const BladeSegment *segment, vec v, Foot foot) {
    const vf t = foot.t, s = v_clamp(t * foot.c - segment->m_dot_e, 0.0f, segment->length);
    const vec gap = madd(madd(vec_of(segment->m), vec_of(segment->e), s), v, -t);
    return (Approach){dot(gap, gap), s};
}

INLINE Approach approach(const BladeSegment *segment, vec v, vf depth) {
    return approach_at(segment, v, foot_on_ray(segment, v, depth));
}

INLINE vf reach_fade(const BladeSegment *segment, vf distance2) {
    const vf left = v_max(1.0f - distance2 * segment->inverse_reach2, 0.0f), left2 = left * left;
    return left2 * left2;
}
