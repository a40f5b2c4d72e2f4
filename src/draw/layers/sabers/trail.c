#include "draw/layers/sabers/trail.h"

#include "base/exact.h"
#include "draw/kernel/gradient.h"

// Copies of weight 1 add up to so many times one halo: the area under its curve, in its widths.
static const double HALO_AREA = 2;

// Premultiplied, in sRGB.
static Vec3 color_at_age(const List *stops, double age) {
    Ramp ramps[MAX_STOPS];
    const int count = gradient_ramps(stops, 1, THINNEST, false, ramps);
    const PremulColor first = premul_of(LIST_ITEMS(stops, Stop)->color, false);
    Vec3 color = {(double)first.r, (double)first.g, (double)first.b};
    for (const Ramp *ramp = ramps; ramp < ramps + count; ramp++)
        color = vec_madd(color,
                         (Vec3){(double)ramp->rise.r, (double)ramp->rise.g, (double)ramp->rise.b},
                         clamp((age - (double)ramp->from) * (double)ramp->steepness, 0, 1));
    return color;
}

// The light that the tone curve turns into that level. Full would take endless light.
static double light_for(double level) {
    const double brightest = 0.99, ln_2 = 0.6931471805599453;
    return -ln_2 * exact_log2(1 - color_decode(clamp(level, 0, brightest)));
}

// Sets the copy's weight too.
static Glow glow_at_age(const Lights *lights, const LitBlade *lit, double age, BladeCopy *copy) {
    const Blade *blade = lit->blade;
    const double fresh = 1 - age, fresh3 = fresh * fresh * fresh;
    if (blade->trail_colors.count == 0) { // it turns from white to its colour, and fades
        copy->weight = 0.15 * fresh3;
        return (Glow){lit->color, .core = 0.6 * fresh3 * fresh3};
    }
    const Vec3 color = color_at_age(&blade->trail_colors, age);
    copy->weight =
        1 / max_double(HALO_AREA * blade->halo * lights->rig->sabers->exposure, THINNEST);
    return (Glow){.color = {light_for(color.x), light_for(color.y), light_for(color.z)}};
}

// A thrust covers no ground, so it gets two thin streaks that spread from the tip as they age, like
// the wake of a boat.
static void add_wake(Lights *lights, const LitBlade *lit, BladeCopy copy, Glow glow, double age) {
    const double spread = 0.22, length = 0.3; // in lengths of the blade
    const double blade_length = pose_length(&copy.pose);
    const Vec3 side = view_side_of(&lights->rig->view, copy.pose.direction);
    const double straight = copy.thrust - copy.spacing; // a slash has its crescent instead
    if (straight <= 0 || blade_length < THINNEST)
        return;
    glow.from = 1 - length;
    glow.ends.x = glow.ends.y = straight / (length * blade_length) * HALO_AREA;
    for (int sign = -1; sign <= 1; sign += 2) {
        BladeCopy own = copy;
        own.pose.base = vec_madd(copy.pose.base, side, sign * spread * age * blade_length);
        own.pose.tip = vec_madd(copy.pose.tip, side, sign * spread * age * blade_length);
        add_streak(lights, lit, own, glow);
    }
}

void add_trail(Lights *lights, const LitBlade *lit) {
    const Sabers *sabers = lights->rig->sabers;
    const double width = max_double(lit->blade->halo_width, THINNEST);
    const int count = streak_count(lights, lit, fastest_travel(lights, lit, sabers->trail));
    for (Smear smear = {sabers->trail, count, 0, lit->pose}; smear.step < count;) {
        const double age = (smear.step + 0.5) / count;
        BladeCopy copy = next_copy(lights, lit, &smear);
        Glow glow = glow_at_age(lights, lit, age, &copy);
        glow.ends = (Vec2){copy.moved.x / width, copy.moved.y / width};
        glow.from = sabers->crescent * sqrt(age); // so its inner edge leaves the blade in a curve
        add_streak(lights, lit, copy, glow);
        if (sabers->crescent > 0)
            add_wake(lights, lit, copy, glow, age);
    }
}
