// Which of a layer's shapes and streaks the rays of some blocks of a tile have to look at.
#pragma once

#include "draw/layers/sabers/state.h"

// Any shapes and streaks beyond so many count as present everywhere.
enum { MOST_LOCATED = 2048 };

// For each, the blocks outside which it changes no ray at all.
typedef struct Presence {
    uint16_t shapes[MOST_LOCATED], streaks[MOST_LOCATED];
} Presence;

typedef struct Scope {
    const Presence *presence; // NULL to look at everything
    uint32_t blocks;
    const int *chosen_streaks; // NULL for all
    int streak_count;
} Scope;

static inline bool has_shape(const Scope *scope, int shape) {
    return !scope->presence || shape >= MOST_LOCATED ||
           scope->presence->shapes[shape] & scope->blocks;
}

static inline bool has_streak(const Scope *scope, int streak) {
    return !scope->presence || streak >= MOST_LOCATED ||
           scope->presence->streaks[streak] & scope->blocks;
}
