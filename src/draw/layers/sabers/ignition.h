// What the presses of a blade's button do.
#pragma once

#include "draw/layers/sabers/fields.h"

bool is_lit_after(const Blade *blade, int presses);
// How much of its full `length` is lit.
double lit_length(const Blade *blade, double length, double time);
// How strongly it flashes at a context's moment: `flash` at a press that ignites it, and soon 0.
double flash_strength(const Blade *blade, const LayerContext *context);
// A blade without `toggles` and `on` has its parent's.
void inherit_button(Blade *blade, const Blade *parent);

// The layer's hook.
double sabers_last_motion(const Layer *final, double last_key, const Animation *animation);
