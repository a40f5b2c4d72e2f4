// G, the light that uniform fog scatters from a line into a ray. docs/math.md derives it.
//
// With b the depth of a point of the blade along the ray, and h its softened distance from the
// ray's line, the integral along the ray has a closed form J(b, h). The one along the blade is
// sharply peaked, so it is taken in u = asinh((s - centre) / width), where it is smooth.
#pragma once

#include "layers/sabers/kernel/trace.h"

// The blade as one ray sees it: b = b0 + c·s and h² = |A + s·B|² + a².
typedef struct Sight {
    vf b0, c, depth;
    vec a, b;
    float radius2, extinction;
} Sight;

INLINE vf softened_distance2(const Sight *sight, vf s) {
    const vec aside = moved(sight->a, sight->b, s);
    return dot(aside, aside) + sight->radius2;
}

INLINE vf along_clear_ray(vf b, vf h2, vf depth) {
    const vf h = v_sqrt(h2);
    return v_atan2_upper(depth * h, h2 + b * (b - depth)) / h;
}

// The path by way of the fog is longer than the straight one by z. The clear integral over z is
// exact, and is multiplied by the mean of exp(-κz) under it, from four Gauss nodes.
INLINE vf along_absorbing_ray(vf b, vf h2, vf depth, float extinction) {
    static const float nodes[] = {0.0694318442f, 0.330009478f, 0.669990522f, 0.930568156f};
    static const float weights[] = {0.173927423f, 0.326072577f, 0.326072577f, 0.173927423f};
    const vf rest = depth - b;
    const vf r0 = v_sqrt(h2 + b * b), r1 = v_sqrt(h2 + rest * rest);
    const vf sum0 = r0 + v_abs(b), sum1 = r1 + v_abs(rest);
    const vf y0 = v_select(v_gt(b, 0.0f), h2 / sum0, sum0),
             y1 = v_select(v_lt(rest, 0.0f), h2 / sum1, sum1);
    const vf range = v_min(depth * (y0 + y1) / (r0 + r1), 7 / extinction);
    const vf scale = 4.0f * v_sqrt(h2 + y0 * y0), share = range / (scale + range);
    vf total = V(0.0f), absorbed = V(0.0f);
    for (int i = 0; i < COUNT_OF(nodes); i++) {
        const vf q = nodes[i] * share, stretch = 1.0f / (1.0f - q), z = scale * q * stretch;
        const vf weight = weights[i] * stretch * stretch / (h2 + (y0 + z) * (y0 + z));
        total += weight;
        absorbed += weight * v_exp(-extinction * (r0 + z));
    }
    const vf h = v_sqrt(h2);
    return 2.0f * v_atan2_upper(range * h, h2 + y0 * (y0 + range)) * absorbed / (h * total);
}

INLINE vf along_ray(const Sight *sight, vf s) {
    const vf b = sight->b0 + sight->c * s, h2 = softened_distance2(sight, s);
    return sight->extinction > 0 ? along_absorbing_ray(b, h2, sight->depth, sight->extinction)
                                 : along_clear_ray(b, h2, sight->depth);
}

// Gauss-Legendre rules of 4, 6 and 10 nodes, in mirrored pairs. Each ray takes the shortest rule
// that keeps its error near 0.1 % over its range of u; the rules' spare pairs weigh nothing.
INLINE vf by_rule(vf half_range, const float choices[3]) {
    return v_select(v_lt(half_range, 0.8f), choices[0],
                    v_select(v_lt(half_range, 1.8f), choices[1], choices[2]));
}

OUTLINE vf along_blade(const Sight *sight, vf low, vf high, vf centre, vf width) {
    static const float nodes[][3] = {{0.339981044f, 0.238619186f, 0.148874339f},
                                     {0.861136312f, 0.661209386f, 0.433395394f},
                                     {0, 0.932469514f, 0.679409568f},
                                     {0, 0, 0.865063367f},
                                     {0, 0, 0.973906529f}};
    static const float weights[][3] = {{0.652145155f, 0.467913935f, 0.295524225f},
                                       {0.347854845f, 0.360761573f, 0.269266719f},
                                       {0, 0.171324492f, 0.219086363f},
                                       {0, 0, 0.149451349f},
                                       {0, 0, 0.0666713443f}};
    width = v_max(v_min(width, 4.0f * (high - low)), 1e-12f);
    const vf u0 = v_asinh((low - centre) / width), u1 = v_asinh((high - centre) / width);
    const vf half = 0.5f * (u1 - u0), grown = v_exp(0.5f * (u0 + u1));
    const vf up = 0.5f * width * grown, down = 0.5f * width / grown;
    vf sum = V(0.0f);
    for (int i = 0; i < COUNT_OF(nodes); i++) {
        const vf weight = by_rule(half, weights[i]);
        const vmask counts = v_gt(weight, 0.0f);
        if (!v_any(counts))
            break;
        const vf out = v_exp(half * by_rule(half, nodes[i])), in = 1.0f / out;
        sum += v_select(
            counts,
            weight * ((up * out + down * in) * along_ray(sight, centre + (up * out - down * in)) +
                      (up * in + down * out) * along_ray(sight, centre + (up * in - down * out))),
            0.0f);
    }
    return v_select(v_gt(high, low), sum * half, 0.0f);
}

// The part of the blade that lies before the ray's start or beyond its end, at depth `end`.
INLINE vf beside_an_end(const Sight *sight, const Segment *blade, vf low, vf high, vf end) {
    if (!v_any(v_gt(high, low)))
        return V(0.0f);
    const vf centre = v_clamp(end * sight->c - blade->m_dot_e, low, high),
             beyond = sight->b0 + sight->c * centre - end;
    return along_blade(sight, low, high, centre,
                       v_sqrt(softened_distance2(sight, centre) + beyond * beyond));
}

INLINE vf fog_integral(const Lamp *lamp, const Ray *ray, float extinction) {
    const Segment *blade = &lamp->segment;
    const vf b0 = dot(vec_of(blade->m), ray->v), c = dot(vec_of(blade->e), ray->v);
    Sight sight = {.b0 = b0,
                   .c = c,
                   .depth = ray->depth,
                   .a = moved(vec_of(blade->m), ray->v, -b0),
                   .b = moved(vec_of(blade->e), ray->v, -c),
                   .radius2 = lamp->radius2,
                   .extinction = extinction};
    const vf pace = 1.0f / v_select(v_lt(v_abs(c), 1e-9f), 1e-9f, c);
    const vf at_start = v_clamp(-b0 * pace, 0.0f, blade->length),
             at_end = v_clamp((ray->depth - b0) * pace, 0.0f, blade->length);
    const vf low = v_min(at_start, at_end), high = v_max(at_start, at_end);
    const vmask recedes = v_gt(pace, 0.0f);
    vf sum = beside_an_end(&sight, blade, V(0.0f), low, v_select(recedes, 0.0f, ray->depth));
    if (v_any(v_gt(high, low))) {
        const vf inverse_slant2 = 1.0f / v_max(dot(sight.b, sight.b), 1e-12f);
        const vf centre = v_clamp(-dot(sight.a, sight.b) * inverse_slant2, low, high);
        sum += along_blade(&sight, low, high, centre,
                           v_sqrt(softened_distance2(&sight, centre) * inverse_slant2));
    }
    return sum + beside_an_end(&sight, blade, high, V(blade->length),
                               v_select(recedes, ray->depth, 0.0f));
}
