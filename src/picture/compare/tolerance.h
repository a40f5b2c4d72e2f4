// What a comparison of two pictures lets pass.
#pragma once

#include "picture/picture.h"

// It covers what is painted on it: what is opaque if it has clear parts, and else what is white.
typedef struct Mask {
    const Picture *picture;
    bool is_opaque;
} Mask;

enum { MASK_THRESHOLD = 128 }; // between clear and opaque, and between black and white

typedef struct Tolerance {
    int levels;          // a channel may differ by this much
    int64_t pixels;      // and this many pixels by more
    bool forgives_edges; // that moved by under a pixel
    const Box *regions;  // these and the masks are ignored
    const Mask *masks;
    int region_count, mask_count;
} Tolerance;

static inline bool mask_covers(Mask mask, int x, int y) {
    if (x >= mask.picture->width || y >= mask.picture->height)
        return false;
    const uint32_t pixel = picture_row(mask.picture, y)[x];
    return (mask.is_opaque ? luma_of(pixel) : channel_of(pixel, 3)) >= MASK_THRESHOLD;
}

static inline bool tolerance_ignores(const Tolerance *tolerance, int x, int y) {
    for (const Box *box = tolerance->regions;
         box && box < tolerance->regions + tolerance->region_count; box++)
        if (x >= box->x0 && x < box->x1 && y >= box->y0 && y < box->y1)
            return true;
    for (int i = 0; i < tolerance->mask_count; i++)
        if (mask_covers(tolerance->masks[i], x, y))
            return true;
    return false;
}

// False if it may be meant either way: it is white on black, but for a few clear pixels.
bool mask_make(const Picture *picture, Mask *mask);
// Whether regions and masks leave so little of a picture that it could never fail.
bool tolerance_is_blind(const Tolerance *tolerance, int width, int height);
