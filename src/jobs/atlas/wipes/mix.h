// How near a mix of a pixel's empty and full colours comes to a colour that it really has.
#pragma once

#include "jobs/atlas/parts/restack.h"

// A share of the way from empty to full, and a step, are whole numbers of 12 bits.
enum { FULL_SHARE = 4095, MAX_STEPS_OF_WIPE = 4095 };

// Premultiplied levels, or light in which 255 is white. So a mix is linear in it.
enum { LOOK_ALPHA = 3, LOOK_PARTS };
typedef struct Look {
    double parts[LOOK_PARTS];
} Look;

typedef struct Mix {
    Look empty, full;
    bool is_linear;
} Mix;

// There is none if `low` is above `high`.
typedef struct ShareRange {
    int low, high;
} ShareRange;

Look look_of(uint32_t pixel, Stacking stacking);
Mix mix_of(uint32_t empty, uint32_t full, Stacking stacking);
// The shares whose mix is within so many levels of a look.
ShareRange shares_near(const Mix *mix, const Look *look, double levels);
// The one that is nearest by least squares.
int nearest_share(const Mix *mix, const Look *look);
