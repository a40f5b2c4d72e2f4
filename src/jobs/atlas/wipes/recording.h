// The way of each pixel from its empty colour to its full one, as the shares that it may have.
#pragma once

#include "jobs/atlas/wipes/curves.h"

typedef enum Misfit {
    FITS,
    MISFIT_COLORS,    // a pixel takes on a colour that is no mix of the two
    MISFIT_INTRICATE, // there are too many curves, or one has too many knots
    MISFIT_TOO_LARGE, // for a page
    MISFIT_PIXEL_ART,
    MISFIT_UNEVEN, // the frames that were chosen, or too many
} Misfit;

// How far a mix may be off at a step.
typedef struct Leeway {
    double levels;
    bool at_moving_edge; // there it may be off by far more
} Leeway;

typedef struct PixelRecord {
    uint32_t color; // now
    int share;      // the nearest to that
    int last_hold;  // its index, plus 1; 0 while the pixel is still empty
    int hold_count;
} PixelRecord;

// Set the first three members, and zero the rest. The pictures have straight alpha.
typedef struct Recording {
    Picture empty, full;
    bool is_linear;
    PixelRecord *pixels;
    Buffer holds, changed; // LinkedHold; the indices of the pixels that the last step changed
    bool is_full;          // it has reached its limit
} Recording;

// These return false when out of memory.
bool recording_start(Recording *recording);
// Steps come in order, from 1. `changed` holds all that differs from the last.
bool recording_add(Recording *recording, const Picture *picture, Box changed, int step);
// Replaces `list` with the holds of one pixel. There are none if it stays near
// one colour. Without memory, `list` has failed.
Misfit recording_holds(const Recording *recording, int pixel, int steps, Leeway leeway,
                       Buffer *list);
void recording_free(Recording *recording);

Mix recording_mix(const Recording *recording, int x, int y);
// Whether a pixel of a picture differs so much from a neighbour, in its share, that an edge is
// there.
bool is_at_edge(const Recording *recording, const Picture *picture, int x, int y);
