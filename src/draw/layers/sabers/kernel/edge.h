// Taper and crackle. Both move the edge of a halo or a core, in or out, by a number of its widths.
#pragma once

#include "draw/layers/sabers/kernel/trace.h"

// At a tapered tip the edge has moved in by about as much as a core of the usual brightness shows.
#define TAPER_INSET 1.7f

INLINE vf knot_at(const float *knots, vu index) {
    return v_from_bits(v_gather((const uint32_t *)(const void *)knots, index & (EDGE_KNOTS - 1)));
}

// Straight from knot to knot, which makes it jagged.
INLINE vf crackle_at(const float *knots, vf along) {
    const vu before = v_truncate(along);
    const vf first = knot_at(knots, before);
    return first + (knot_at(knots, before + 1) - first) * (along - v_from_words(before));
}

// `s` is along the streak, and `v` the ray, which tells its two sides apart.
INLINE vf edge_inset(const Streak *streak, vec v, vf s) {
    const BladeEdge *edge = streak->edge;
    vf inset = V(0.0f);
    if (edge->taper > 0) {
        const vf into = v_max(1.0f - (1.0f - s / streak->segment.length) / edge->taper, 0.0f);
        inset = TAPER_INSET * into * into;
    }
    if (edge->knots_per_metre > 0) {
        const vf along = v_min(s * edge->knots_per_metre, 1e6f),
                 left = crackle_at(edge->knots[0], along),
                 side = v_saturate(0.5f + dot(vec_of(streak->across), v));
        inset += left + (crackle_at(edge->knots[1], along) - left) * side;
    }
    return inset;
}

// The square of a distance in widths, as it is from the moved edge. Farther out less and less
// moves, so the glow there stays smooth.
INLINE vf move_edge(vf widths2, vf inset) {
    const vf share = 1.0f - widths2 * (1 / (EDGE_END * EDGE_END));
    const vf widths = v_max(v_sqrt(widths2) + inset * share * share, 0.0f);
    return v_select(v_lt(widths2, EDGE_END * EDGE_END), widths * widths, widths2);
}

// In place of move_edge, for one of many copies side by side. A narrower or a flatter one would
// not blend with the next. So it keeps its shape, and gives about as much light as the moved edge
// would: it is dimmed where that moves in, and widened, by its `share`, where that moves out.
INLINE vf blend_edge(vf widths2, vf inset, float share) {
    const vf near = v_max(1.0f - widths2 * (1 / (EDGE_END * EDGE_END)), 0.0f),
             move = inset * near * near;
    const vf in = v_max(move, 0.0f), widening = 1.0f + (in - move) * share;
    return widths2 / (widening * widening) + in * (in + 1.0f);
}
