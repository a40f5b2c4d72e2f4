// Sharp light: halos and cores.
#pragma once

#include "draw/layers/sabers/kernel/approach.h"
#include "draw/layers/sabers/kernel/edge.h"

#define CORE_END 5.0f // in widths of a core: exp(-5²) is far below one level

typedef struct Sharp {
    vec halos;
    vf cores; // they are white
} Sharp;

INLINE vec sharp_total(Sharp sharp) {
    return (vec){sharp.halos.x + sharp.cores, sharp.halos.y + sharp.cores,
                 sharp.halos.z + sharp.cores};
}

// How rays pass a streak.
typedef struct Passing {
    Approach nearest;
    vf halo_widths2, core_widths2;
} Passing;

INLINE void find_passings(const Streak *streak, const Ray *rays, int count,
                          Passing *restrict passings) {
    Foot feet[PACKET];
    FOR_EACH_VECTOR(i, count)
        feet[i] = foot_on_ray(&streak->segment, rays[i].v, rays[i].depth);
    FOR_EACH_VECTOR(i, count) {
        const Approach nearest = approach_at(&streak->segment, rays[i].v, feet[i]);
        passings[i] = (Passing){nearest, nearest.distance2 * streak->inverse_halo_width2,
                                nearest.distance2 * streak->inverse_core_width2};
    }
}

INLINE void move_edges(const Streak *streak, vec v, Passing *passing) {
    if (!v_any(v_lt(v_min(passing->halo_widths2, passing->core_widths2), EDGE_END * EDGE_END)))
        return;
    const vf inset = edge_inset(streak, v, passing->nearest.s);
    if (streak->is_one_of_many) {
        passing->halo_widths2 = blend_edge(passing->halo_widths2, inset, streak->halo_share);
        passing->core_widths2 = blend_edge(passing->core_widths2, inset, streak->core_share);
    } else {
        passing->halo_widths2 = move_edge(passing->halo_widths2, inset * streak->halo_share);
        passing->core_widths2 = move_edge(passing->core_widths2, inset * streak->core_share);
    }
}

INLINE vf gain_at(const Streak *streak, const Passing *passing) {
    return streak->gain + streak->gain_per_metre * passing->nearest.s;
}

INLINE vf halo_at(const Streak *streak, const Passing *passing) {
    vf gain = gain_at(streak, passing);
    if (streak->segment.inverse_reach2 > 0)
        gain *= reach_fade(&streak->segment, passing->nearest.distance2);
    const vf spread = v_min(1.0f + passing->halo_widths2, 1e16f);
    return gain / (spread * v_sqrt(spread));
}

INLINE vmask is_in_core(const Passing *passing) {
    return v_lt(passing->core_widths2, CORE_END * CORE_END);
}

INLINE vf core_at(const Streak *streak, const Passing *passing) {
    return v_select(
        is_in_core(passing),
        gain_at(streak, passing) * streak->core * v_exp_negative(-passing->core_widths2), 0.0f);
}

INLINE void add_streak(const Streak *streak, const Ray *rays, int count, Sharp *restrict light) {
    Passing passings[PACKET];
    find_passings(streak, rays, count, passings);
    if (streak->edge)
        FOR_EACH_VECTOR(i, count)
            move_edges(streak, rays[i].v, &passings[i]);
    vmask meets_core = {0};
    FOR_EACH_VECTOR(i, count) {
        light[i].halos = madd(light[i].halos, vec_of(streak->halo), halo_at(streak, &passings[i]));
        meets_core |= is_in_core(&passings[i]);
    }
    if (v_any(meets_core))
        FOR_EACH_VECTOR(i, count)
            light[i].cores += core_at(streak, &passings[i]);
}

NOINLINE void sharp_light(const SabersState *state, const Culling *culling, const Ray *rays,
                          int count, Sharp *restrict light) {
    FOR_EACH_VECTOR(i, count)
        light[i] = (Sharp){0};
    for (int i = 0; i < culling->streak_count; i++) {
        const int streak = culling->chosen_streaks ? culling->chosen_streaks[i] : i;
        if (has_streak(culling, streak))
            add_streak(&state->streaks[streak], rays, count, light);
    }
}
