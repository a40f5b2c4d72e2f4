#include "draw/layers/sabers/emit.h"

#include "base/exact.h"
#include "draw/layers/sabers/ignition.h"
#include "draw/layers/sabers/time_noise.h"
#include "draw/layers/sabers/trail.h"

enum { MAX_LAMPS = 16 };

static double flicker_gain(const Rig *rig, int index) {
    const Blade *blade = blade_at(rig->sabers, index);
    const NoiseTime noise_time = noise_time_at(rig->context, blade->flicker_rate);
    return 1 + blade->flicker * noise_between(noise_time,
                                              sabers_random(rig->sabers, index, noise_time.step),
                                              sabers_random(rig->sabers, index, noise_time.next));
}

// Most knots stay near the plain edge, and a few leap far out.
static void add_crackle(const Rig *rig, int index, BladeEdge *edge) {
    const double ripple = 0.6, jump = 1.6; // in widths
    const Blade *blade = blade_at(rig->sabers, index);
    const NoiseTime noise_time = noise_time_at(rig->context, blade->crackle_rate);
    const uint64_t at_step = sabers_random(rig->sabers, CRACKLE_STREAM + index, noise_time.step),
                   at_next = sabers_random(rig->sabers, CRACKLE_STREAM + index, noise_time.next);
    edge->knots_per_metre = (float)(1 / blade->crackle_size);
    for (unsigned i = 0; i < 2 * EDGE_KNOTS; i++) {
        const double noise = noise_between(noise_time, splitmix64(at_step + i),
                                           splitmix64(at_next + i)),
                     out = max_double(noise, 0);
        edge->knots[i % 2][i / 2] =
            (float)(-blade->crackle * (ripple * noise + jump * out * out * out * out));
    }
}

// The blade's light is shared among the poses that it had while the shutter was open.
static void add_exposure(Lights *lights, const LitBlade *lit) {
    const double seconds = lights->rig->sabers->shutter / lights->rig->context->timeline->fps,
                 travel = fastest_travel(lights, lit, seconds);
    const int streaks = max_int(streak_count(lights, lit, travel), 1);
    const int lamps = (int)clamp(ceil(travel / max_double(2 * lit->blade->radius, THINNEST)), 1,
                                 min_int(streaks, MAX_LAMPS));
    for (Smear smear = {seconds, streaks, 0, lit->pose}; smear.step < streaks;)
        add_streak(lights, lit, next_copy(lights, lit, &smear),
                   (Glow){lit->color, {1, 1}, .core = 1});
    for (Smear smear = {seconds, lamps, 0, lit->pose}; smear.step < lamps;)
        add_lamp(lights, lit, next_copy(lights, lit, &smear));
}

bool emit_blades(Lights *lights) {
    const double flash_gain = 2; // a flash of 1 adds so many times the blade's own light
    const Rig *rig = lights->rig;
    for (int i = 0; i < rig->sabers->blades.count; i++) {
        const Blade *blade = blade_at(rig->sabers, i);
        BladeEdge *edge = NULL;
        if (blade->taper > THINNEST || blade->crackle > 0) {
            edge = arena_alloc(rig->context->arena, 1, sizeof *edge);
            if (!edge)
                return false;
            edge->taper = blade->taper > THINNEST ? (float)blade->taper : 0;
            if (blade->crackle > 0)
                add_crackle(rig, i, edge);
        }
        const double gain =
            flicker_gain(rig, i) * (1 + flash_gain * flash_strength(blade, rig->context));
        const LitBlade lit = {blade, i, rig->poses[i], linear_color(blade->color), gain, edge};
        add_exposure(lights, &lit);
        add_trail(lights, &lit);
    }
    return true;
}
