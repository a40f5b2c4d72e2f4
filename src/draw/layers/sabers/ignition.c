#include "draw/layers/sabers/ignition.h"

#include "draw/layers/sabers/view.h"

bool is_lit_after(const Blade *blade, int presses) {
    return (blade->on < 0 ? blade->toggles.count == 0 : blade->on) != (presses % 2);
}

double lit_length(const Blade *blade, double length, double time) {
    return toggles_travel(&blade->toggles, is_lit_after(blade, 0), length, blade->speed, time);
}

// The time of the last press up to `time` that ignited it, or -infinity.
static double last_ignition(const Blade *blade, double time) {
    int presses = toggles_before(&blade->toggles, time);
    presses -= !is_lit_after(blade, presses);
    return presses > 0 ? blade->toggles.times[presses - 1] : -HUGE_VAL;
}

double flash_strength(const Blade *blade, const LayerContext *context) {
    const Moment now = context->moment;
    if (blade->flash == 0)
        return 0;
    double ignited = last_ignition(blade, now.time + SAME_TIME);
    if (isinf(ignited) && context->timeline->loop == LOOP_FORWARD)
        ignited = last_ignition(blade, now.clip_end - SAME_TIME) - now.clip_end;
    const double left = clamp(1 - (now.time - ignited) / blade->flash_duration, 0, 1);
    return blade->flash * left * left;
}

void inherit_button(Blade *blade, const Blade *parent) {
    if (blade->toggles.count > 0 || blade->on >= 0)
        return;
    blade->toggles = parent->toggles;
    blade->on = parent->on;
}

static double blade_last_motion(const Blade *blade, double length, bool loops) {
    const int presses = blade->toggles.count;
    const double time = presses ? blade->toggles.times[presses - 1] : 0,
                 lit = lit_length(blade, length, time),
                 rest = time + (is_lit_after(blade, presses) ? length - lit : lit) / blade->speed;
    return blade->flash > 0 && !loops
               ? max_double(rest, last_ignition(blade, HUGE_VAL) + blade->flash_duration)
               : rest;
}

double sabers_last_motion(const Layer *final, double last_key, const Animation *animation) {
    const bool loops = animation->loop != LOOP_NONE;
    const Sabers *sabers = (const Sabers *) final;
    const View view = view_make(&sabers->camera, final->rect);
    double last = last_key > 0 && !loops ? last_key + sabers->trail : last_key;
    for (int i = 0; i < sabers->blades.count; i++) {
        Blade blade = *blade_at(sabers, i);
        const int parent = find_parent(sabers, i);
        if (parent != NO_PARENT)
            inherit_button(&blade, blade_at(sabers, parent));
        const double length =
            has_endpoints(&blade) ? vec_length(endpoints_arm(&blade, &view)) : blade.length;
        last = max_double(last, blade_last_motion(&blade, length, loops));
    }
    const bool sparks_fly_on =
        last > 0 && !loops && has_clashes(sabers) && sabers->clash.sparks > 0;
    return sparks_fly_on ? max_double(last, last_key + sabers->clash.spark_life) : last;
}
