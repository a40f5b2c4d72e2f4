// Which of a layer's shapes and streaks the rays of some blocks of a tile have to look at.
#pragma once

#include "draw/layers/sabers/state.h"

// Any shapes and streaks beyond so many count as present everywhere.
enum { MAX_LOCATED = 2048 };

// For each, the blocks outside which it changes no ray at all.
typedef struct Presence {
    uint16_t shapes[MAX_LOCATED], streaks[MAX_LOCATED];
} Presence;

typedef struct Culling {
    const Presence *presence; // NULL to look at everything
    uint32_t blocks;
    const int *chosen_streaks; // NULL for all
    int streak_count;
} Culling;

static inline bool has_shape(const Culling *culling, int shape) {
    return !culling->presence || shape >= MAX_LOCATED ||
           culling->presence->shapes[shape] & culling->blocks;
}

static inline bool has_streak(const Culling *culling, int streak) {
    return !culling->presence || streak >= MAX_LOCATED ||
           culling->presence->streaks[streak] & culling->blocks;
}
