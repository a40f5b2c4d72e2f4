// A curve gives a pixel's share of the way from empty to full, by the steps since its change
// started. Pixels that change alike, though at different times, have one curve.
#pragma once

#include "jobs/atlas/wipes/mix.h"

enum { MAX_CURVE_KNOTS = 31 };

// A curve runs straight from 0, 0 through its knots. The last has FULL_SHARE, and no other does.
typedef struct Knot {
    int step, share;
} Knot;

// The shares that a pixel may have from one step to another, both included.
typedef struct Hold {
    int from, to;
    ShareRange shares;
} Hold;

typedef struct PixelChange {
    int start, curve;
} PixelChange;

typedef struct Curve {
    Knot knots[MAX_CURVE_KNOTS];
    int count;
} Curve;

// Zero it, and start it.
typedef struct CurveTable {
    Buffer curves; // the first is a plain fade over all steps
    Buffer recent; // KnownCurve, the last used first
    int knot_count;
} CurveTable;

static inline const Curve *curve_at(const CurveTable *table, int index) {
    return &BUFFER_ITEMS(&table->curves, Curve)[index];
}

void curve_table_start(CurveTable *table, int steps);
// Finds or adds a curve that passes through all holds, of which the first is empty and the last
// full. False if that takes too many knots, or if a buffer of the table has failed.
bool curve_table_fit(CurveTable *table, const Hold *holds, int count, PixelChange *change);
double curve_table_share(const CurveTable *table, PixelChange change, int step);
void curve_table_free(CurveTable *table);
