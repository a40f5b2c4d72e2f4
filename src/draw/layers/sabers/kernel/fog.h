// G, the light that uniform fog scatters from a line into a ray. docs/math.md derives it.
//
// With b the depth of a point of the blade along the ray, and h its softened distance from the
// ray's line, the integral along the ray has a closed form J(b, h). The one along the blade is
// sharply peaked, so it is taken in u = asinh((s - centre) / width), where it is smooth.
#pragma once

#include "draw/layers/sabers/kernel/scatter.h"
#include "draw/layers/sabers/kernel/trace.h"

// The blade as one ray sees it: b = b0 + c·s and h² = |A + s·B|² + a².
typedef struct LampView {
    vf b0, c, depth;
    vec a, b;
    const Lamp *lamp;
} LampView;

INLINE LampView lamp_view(const Lamp *lamp, const Ray *ray) {
    const vec m = vec_of(lamp->segment.m), e = vec_of(lamp->segment.e);
    const vf b0 = dot(m, ray->v), c = dot(e, ray->v);
    return (LampView){b0, c, ray->depth, madd(m, ray->v, -b0), madd(e, ray->v, -c), lamp};
}

INLINE vf softened_distance2(const LampView *view, vf s) {
    const vec aside = madd(view->a, view->b, s);
    return dot(aside, aside) + view->lamp->radius2;
}

INLINE Emitter emitter_at(const LampView *view, vf s) {
    const vf h2 = softened_distance2(view, s);
    return (Emitter){view->b0 + view->c * s, v_sqrt(h2), h2, view->depth};
}

// A piece of the blade, over which the light has one peak.
typedef struct Panel {
    vf low, high, centre, width;
    vf half, up, down; // s = centre + up·exp(u) - down·exp(-u), for u within ±half
    vf sum;
    const LampView *view;
} Panel;

// Goes over from s to u.
INLINE void substitute(Panel *panels, int count) {
    vf ends[PACKET][2];
    FOR_EACH_VECTOR(i, count) {
        Panel *panel = &panels[i];
        panel->width = v_max(v_min(panel->width, 4.0f * (panel->high - panel->low)), 1e-12f);
        ends[i][0] = (panel->low - panel->centre) / panel->width;
        ends[i][1] = (panel->high - panel->centre) / panel->width;
    }
    FOR_EACH_VECTOR(i, count)
        for (int end = 0; end < 2; end++)
            ends[i][end] = v_asinh(ends[i][end]);
    FOR_EACH_VECTOR(i, count) {
        Panel *panel = &panels[i];
        const vf grown = v_exp(0.5f * (ends[i][0] + ends[i][1]));
        panel->half = 0.5f * (ends[i][1] - ends[i][0]);
        panel->up = 0.5f * panel->width * grown;
        panel->down = 0.5f * panel->width / grown;
        panel->sum = V(0.0f);
    }
}

// Gauss-Legendre rules of 4, 6 and 10 nodes, in mirrored pairs. Each ray takes the shortest rule
// that keeps its error near 0.1 % over its range of u; the rules' spare pairs weigh nothing.
INLINE vf by_rule(vf half_range, const float choices[3]) {
    return v_select(v_lt(half_range, 0.8f), choices[0],
                    v_select(v_lt(half_range, 1.8f), choices[1], choices[2]));
}

// Two mirrored nodes of a panel, at u and -u.
typedef struct NodePair {
    vf weight, out; // out is exp(u)
    vf pace[2];     // ds/du
    Panel *panel;
} NodePair;

INLINE void add_pairs(NodePair *pairs, int count, float extinction) {
    Emitter emitters[MAX_EMITTERS];
    FOR_EACH_VECTOR(i, count) {
        const Panel *panel = pairs[i].panel;
        const vf up = panel->up, down = panel->down, out = pairs[i].out, in = 1.0f / out;
        pairs[i].pace[0] = up * out + down * in;
        pairs[i].pace[1] = up * in + down * out;
        emitters[2 * i] = emitter_at(panel->view, panel->centre + (up * out - down * in));
        emitters[2 * i + 1] = emitter_at(panel->view, panel->centre + (up * in - down * out));
    }
    vf integrals[MAX_EMITTERS];
    if (extinction > 0)
        along_absorbing_rays(emitters, 2 * count, extinction, integrals);
    else
        along_clear_rays(emitters, 2 * count, integrals);
    FOR_EACH_VECTOR(i, count) {
        const NodePair *pair = &pairs[i];
        const vf both = pair->pace[0] * integrals[2 * i] + pair->pace[1] * integrals[2 * i + 1];
        pair->panel->sum += v_select(v_gt(pair->weight, 0.0f), pair->weight * both, 0.0f);
    }
}

// Leaves the weighted sum of its nodes in each of a packet of panels.
NOINLINE void along_panels(Panel *panels, int count, float extinction) {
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
    substitute(panels, count);
    NodePair pairs[PACKET];
    int waiting = 0;
    for (Panel *panel = panels; panel < panels + count; panel++) {
        for (int node = 0; node < COUNT_OF(nodes); node++) {
            const vf weight = by_rule(panel->half, weights[node]);
            if (!v_any(v_gt(weight, 0.0f)))
                break;
            NodePair *pair = &pairs[waiting++];
            pair->panel = panel;
            pair->weight = weight;
            pair->out = v_exp(panel->half * by_rule(panel->half, nodes[node]));
            if (waiting == PACKET) {
                add_pairs(pairs, waiting, extinction);
                waiting = 0;
            }
        }
    }
    add_pairs(pairs, waiting, extinction);
}

INLINE void set_panel(Panel *panel, const LampView *view, vf low, vf high, vf centre, vf width2) {
    panel->view = view;
    panel->low = low;
    panel->high = high;
    panel->centre = centre;
    panel->width = v_sqrt(width2);
}

// The part of the blade that lies before the ray's start or beyond its end, at depth `end`.
INLINE void beside_an_end(Panel *panel, const LampView *view, vf low, vf high, vf end) {
    const vf centre = v_clamp(end * view->c - view->lamp->segment.m_dot_e, low, high),
             beyond = view->b0 + view->c * centre - end;
    set_panel(panel, view, low, high, centre, softened_distance2(view, centre) + beyond * beyond);
}

INLINE void beside_the_ray(Panel *panel, const LampView *view, vf low, vf high) {
    const vf inverse_slant2 = 1.0f / v_max(dot(view->b, view->b), 1e-12f);
    const vf centre = v_clamp(-dot(view->a, view->b) * inverse_slant2, low, high);
    set_panel(panel, view, low, high, centre, softened_distance2(view, centre) * inverse_slant2);
}

enum { PANELS = 3 };

// Returns how many panels are not empty in every lane, which is mostly one.
INLINE int cut_into_panels(const LampView *view, Panel panels[PANELS]) {
    const float length = view->lamp->segment.length;
    const vf pace = 1.0f / v_select(v_lt(v_abs(view->c), 1e-9f), 1e-9f, view->c);
    const vf at_start = v_clamp(-view->b0 * pace, 0.0f, length),
             at_end = v_clamp((view->depth - view->b0) * pace, 0.0f, length);
    const vf low = v_min(at_start, at_end), high = v_max(at_start, at_end);
    const vmask recedes = v_gt(pace, 0.0f);
    int count = 0;
    if (v_any(v_gt(low, 0.0f)))
        beside_an_end(&panels[count++], view, V(0.0f), low, v_select(recedes, 0.0f, view->depth));
    if (v_any(v_gt(high, low)))
        beside_the_ray(&panels[count++], view, low, high);
    if (v_any(v_lt(high, length)))
        beside_an_end(&panels[count++], view, high, V(length),
                      v_select(recedes, view->depth, 0.0f));
    return count;
}

// G for a packet of views.
NOINLINE void fog_integrals(const LampView *views, int count, float extinction,
                            vf *restrict integrals) {
    Panel panels[PANELS * PACKET];
    int panel_count = 0;
    FOR_EACH_VECTOR(i, count) {
        panel_count += cut_into_panels(&views[i], panels + panel_count);
        integrals[i] = V(0.0f);
    }
    for (int first = 0; first < panel_count; first += PACKET)
        along_panels(panels + first, min_int(panel_count - first, PACKET), extinction);
    for (const Panel *panel = panels; panel < panels + panel_count; panel++)
        integrals[panel->view - views] +=
            v_select(v_gt(panel->high, panel->low), panel->sum * panel->half, 0.0f);
}
