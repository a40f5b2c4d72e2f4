// Blending as a GPU does it, for the kernel of a stack.
#pragma once

#include "draw/kernel/kernel.h"
#include "shader/interface.h"

// A screen's own alpha is 1.
INLINE vf factor_of(BlendFactor factor, vf source, vf source_alpha, vf target) {
    switch (factor) {
    case BY_ONE:
    case BY_DST_ALPHA:
        return V(1.0f);
    case BY_DST_COLOR:
        return target;
    case BY_SRC_COLOR:
        return source;
    case BY_SRC_ALPHA:
        return source_alpha;
    case BY_ONE_MINUS_DST_COLOR:
        return 1.0f - target;
    case BY_ONE_MINUS_SRC_COLOR:
        return 1.0f - source;
    case BY_ONE_MINUS_SRC_ALPHA:
        return 1.0f - source_alpha;
    default:
        return V(0.0f);
    }
}

INLINE vf channel_on_screen(BlendEquation equation, vf source, vf source_alpha, vf target) {
    if (equation.operation == JOIN_MIN || equation.operation == JOIN_MAX)
        return equation.operation == JOIN_MIN ? v_min(source, target) : v_max(source, target);
    const vf top = source * factor_of(equation.source, source, source_alpha, target),
             bottom = target * factor_of(equation.target, source, source_alpha, target);
    return v_saturate(equation.operation == JOIN_ADD   ? top + bottom
                      : equation.operation == JOIN_SUB ? top - bottom
                                                       : bottom - top);
}

// A picture may later lie on anything. So its colour is what a black screen would show, and its
// alpha is how much less than before a white screen would differ from that.
INLINE vcolor color_by_equation(BlendEquation equation, vcolor source, vcolor bottom) {
    const vf own[] = {source.r, source.g, source.b}, clear = v_saturate(1.0f - bottom.a);
    const bool is_opaque = !v_any(v_gt(clear, 0.0f));
    vf on_black[] = {bottom.r, bottom.g, bottom.b}, shows = V(1.0f);
    for (int c = 0; c < 3; c++) {
        const bool is_written = equation.channels >> (ALPHA - c) & 1;
        const vf on_white = v_min(on_black[c] + clear, 1.0f);
        if (is_written)
            on_black[c] = channel_on_screen(equation, own[c], source.a, on_black[c]);
        if (!is_opaque)
            shows =
                v_min(shows, (is_written ? channel_on_screen(equation, own[c], source.a, on_white)
                                         : on_white) -
                                 on_black[c]);
    }
    return (vcolor){on_black[0], on_black[1], on_black[2],
                    v_select(v_gt(clear, 0.0f), 1.0f - v_saturate(shows), 1.0f)};
}

// `top` is the source times `cover`. Without a cover, a source of all zeros changes nothing.
INLINE vcolor blend_by_equation(BlendEquation equation, vcolor top, const vf *cover, float opacity,
                                vcolor bottom) {
    const vf share =
        cover ? v_max(*cover, top.a) : v_step(v_gt(top.r + top.g + top.b + top.a, 0.0f));
    const vcolor source = cover ? color_scale(top, 1.0f / v_max(share, FAINTEST_ALPHA / 255)) : top;
    const vf weight = share * opacity;
    // That of most sprites and UI gets code of its own.
    const BlendEquation usual = {BY_ONE, BY_ONE_MINUS_SRC_ALPHA, JOIN_ADD, ALL_CHANNELS};
    const vcolor result = memcmp(&equation, &usual, sizeof usual) == 0
                              ? color_by_equation(usual, source, bottom)
                              : color_by_equation(equation, source, bottom);
    return color_add(color_scale(result, weight), color_scale(bottom, 1.0f - weight));
}
