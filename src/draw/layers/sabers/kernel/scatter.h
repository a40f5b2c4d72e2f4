// J, the light that uniform fog scatters from one point into a ray. docs/math.md derives it.
#pragma once

#include "draw/layers/sabers/kernel/packet.h"

// A point of a blade, as a ray sees it.
typedef struct Emitter {
    vf b;     // its depth along the ray
    vf h, h2; // its softened distance from the ray's line, and the square of that
    vf depth; // where the ray ends
} Emitter;

enum { MAX_EMITTERS = 2 * PACKET }; // they come in pairs

INLINE void along_clear_rays(const Emitter *emitters, int count, vf *restrict integrals) {
    FOR_EACH_VECTOR(i, count) {
        const Emitter at = emitters[i];
        integrals[i] = v_atan2_upper(at.depth * at.h, at.h2 + at.b * (at.b - at.depth)) / at.h;
    }
}

// The path by way of the fog is longer than the straight one, r0, by z from 0 to `range`.
typedef struct Detour {
    vf r0, y0, range;
    vf scale, share; // z = scale·q / (1 - q), for q from 0 to `share`
} Detour;

// √(h² + x²) + x, given that root, in a form that does not cancel.
INLINE vf root_plus(vf root, vf x, vf h2) {
    const vf sum = root + v_abs(x);
    const vmask cancels = v_lt(x, 0.0f);
    return v_any(cancels) ? v_select(cancels, h2 / sum, sum) : sum;
}

INLINE void find_detours(const Emitter *emitters, int count, float extinction,
                         Detour *restrict detours) {
    vf r1[MAX_EMITTERS];
    FOR_EACH_VECTOR(i, count) {
        const vf b = emitters[i].b, h2 = emitters[i].h2, rest = emitters[i].depth - b;
        detours[i].r0 = v_sqrt(h2 + b * b);
        r1[i] = v_sqrt(h2 + rest * rest);
    }
    FOR_EACH_VECTOR(i, count) {
        const Emitter emitter = emitters[i];
        const vf r0 = detours[i].r0, y0 = root_plus(r0, -emitter.b, emitter.h2),
                 y1 = root_plus(r1[i], emitter.depth - emitter.b, emitter.h2);
        detours[i].y0 = y0;
        detours[i].range = v_min(emitter.depth * (y0 + y1) / (r0 + r1[i]), 7 / extinction);
    }
    FOR_EACH_VECTOR(i, count) {
        Detour *detour = &detours[i];
        detour->scale = 4.0f * v_sqrt(emitters[i].h2 + detour->y0 * detour->y0);
        detour->share = detour->range / (detour->scale + detour->range);
    }
}

// The mean of exp(-κ(r0 + z)) under the clear integrand is absorbed / total.
typedef struct Absorption {
    vf absorbed, total;
} Absorption;

// From four Gauss nodes. They go through each step together, so that none waits for a division.
INLINE Absorption mean_absorption(const Detour *detour, vf h2, float extinction) {
    enum { COUNT = 4 };
    static const float nodes[] = {0.0694318442f, 0.330009478f, 0.669990522f, 0.930568156f};
    static const float weights[] = {0.173927423f, 0.326072577f, 0.326072577f, 0.173927423f};
    vf stretch[COUNT], z[COUNT], weight[COUNT], absorbed[COUNT];
    for (int i = 0; i < COUNT; i++)
        stretch[i] = 1.0f / (1.0f - nodes[i] * detour->share);
    for (int i = 0; i < COUNT; i++)
        z[i] = detour->scale * (nodes[i] * detour->share) * stretch[i];
    for (int i = 0; i < COUNT; i++) {
        const vf y = detour->y0 + z[i];
        weight[i] = weights[i] * stretch[i] * stretch[i] / (h2 + y * y);
    }
    for (int i = 0; i < COUNT; i++)
        absorbed[i] = weight[i] * v_exp_negative(-extinction * (detour->r0 + z[i]));
    return (Absorption){absorbed[0] + absorbed[1] + absorbed[2] + absorbed[3],
                        weight[0] + weight[1] + weight[2] + weight[3]};
}

// The clear integral over z is exact, and is multiplied by that mean.
INLINE void along_absorbing_rays(const Emitter *emitters, int count, float extinction,
                                 vf *restrict integrals) {
    Detour detours[MAX_EMITTERS];
    find_detours(emitters, count, extinction, detours);
    Absorption means[MAX_EMITTERS];
    FOR_EACH_VECTOR(i, count)
        means[i] = mean_absorption(&detours[i], emitters[i].h2, extinction);
    FOR_EACH_VECTOR(i, count) {
        const vf h = emitters[i].h, y0 = detours[i].y0, range = detours[i].range,
                 angle = v_atan2_upper(range * h, emitters[i].h2 + y0 * (y0 + range));
        integrals[i] = 2.0f * angle * means[i].absorbed / (h * means[i].total);
    }
}
