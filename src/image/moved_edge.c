#include "image/moved_edge.h"

#include <stdlib.h>

enum {
    CHANNELS = 4,
    REACH = 4, // of all that is read around a pixel
    SIDE = 2 * REACH + 1,
    BLUR_WEIGHT = 16,    // of a 1 2 1 filter in both directions
    LEAST_CONTRAST = 16, // of an edge whose anti-aliasing counts
    STAIR_PIXELS = 4,    // a rectangle's corners aside, so many blended pixels make a slanted edge
};

// One premultiplied channel around a pixel, which lies at [REACH][REACH].
typedef struct Patch {
    int at[SIDE][SIDE];
} Patch;

typedef struct Range {
    int low, high;
} Range;

// Past the picture's border its outermost pixels go on.
static void read_patches(const Picture *picture, int x, int y, int reach, Patch patches[CHANNELS]) {
    for (int dy = -reach; dy <= reach; dy++) {
        const uint32_t *row =
            picture_row(picture, max_int(min_int(y + dy, picture->height - 1), 0));
        for (int dx = -reach; dx <= reach; dx++) {
            const uint32_t pixel =
                premultiplied(row[max_int(min_int(x + dx, picture->width - 1), 0)]);
            for (int c = 0; c < CHANNELS; c++)
                patches[c].at[REACH + dy][REACH + dx] = (int)channel_of(pixel, c);
        }
    }
}

static Range range_around(const Patch *patch, int x, int y) {
    Range range = {patch->at[y][x], patch->at[y][x]};
    for (int j = y - 1; j <= y + 1; j++)
        for (int i = x - 1; i <= x + 1; i++)
            range =
                (Range){min_int(range.low, patch->at[j][i]), max_int(range.high, patch->at[j][i])};
    return range;
}

// How far the middle of one patch lies outside what the other has around its middle.
static int overshoot(const Patch *own, const Patch *other) {
    const Range range = range_around(other, REACH, REACH);
    const int value = own->at[REACH][REACH];
    return max_int(max_int(range.low - value, value - range.high), 0);
}

static int contrast_of(const Patch *patch) {
    const Range range = range_around(patch, REACH, REACH);
    return range.high - range.low;
}

// Only the 3×3 pixels in the middle, and BLUR_WEIGHT times too bright.
static Patch blurred(const Patch *patch) {
    Patch result = {0};
    for (int y = REACH - 1; y <= REACH + 1; y++)
        for (int x = REACH - 1; x <= REACH + 1; x++)
            for (int j = -1; j <= 1; j++)
                for (int i = -1; i <= 1; i++)
                    result.at[y][x] += (2 - abs(i)) * (2 - abs(j)) * patch->at[y + j][x + i];
    return result;
}

// After a move each picture has, beside the pixel, what the other has on it. But a thin line or a
// dot pales as it spreads over more pixels. Blurred, that costs it an eighth of its contrast at
// most.
static bool may_have_moved(const Patch *a, const Patch *b, int levels) {
    if (max_int(overshoot(a, b), overshoot(b, a)) <= levels)
        return true;
    const Patch soft_a = blurred(a), soft_b = blurred(b);
    const int paling =
        BLUR_WEIGHT * max_int(contrast_of(a), contrast_of(b)) / 7; // and for rounding
    return max_int(overshoot(&soft_a, &soft_b), overshoot(&soft_b, &soft_a)) <=
           BLUR_WEIGHT * levels + paling;
}

// Whether a pixel on an edge lies well between the colours on its two sides.
static bool is_blended(const Patch *patch, int x, int y) {
    const Range range = range_around(patch, x, y);
    const int contrast = range.high - range.low, value = patch->at[y][x];
    return contrast >= LEAST_CONTRAST &&
           8 * min_int(value - range.low, range.high - value) >= contrast;
}

// An upright or level edge has the same blend all along, and none if it moves onto a pixel's side.
static bool is_stair(const Patch *patch, int x, int y) {
    const int value = patch->at[y][x];
    return is_blended(patch, x, y) && patch->at[y][x - 1] != value &&
           patch->at[y][x + 1] != value && patch->at[y - 1][x] != value &&
           patch->at[y + 1][x] != value;
}

static bool has_turned_jagged(const Patch *expected, const Patch *actual) {
    int stairs = 0;
    for (int y = 1; y < SIDE - 1; y++) {
        for (int x = 1; x < SIDE - 1; x++) {
            if (is_blended(actual, x, y))
                return false;
            stairs += is_stair(expected, x, y);
        }
    }
    return stairs > STAIR_PIXELS;
}

bool is_moved_edge(const Picture *expected, const Picture *actual, int x, int y, int levels) {
    enum { REACH_OF_A_MOVE = 2 };
    Patch a[CHANNELS], b[CHANNELS];
    read_patches(expected, x, y, REACH_OF_A_MOVE, a);
    read_patches(actual, x, y, REACH_OF_A_MOVE, b);
    int strongest = 0, contrast = 0;
    for (int c = 0; c < CHANNELS; c++) {
        if (!may_have_moved(&a[c], &b[c], levels))
            return false;
        const int own = max_int(contrast_of(&a[c]), contrast_of(&b[c]));
        strongest = own > contrast ? c : strongest;
        contrast = max_int(own, contrast);
    }
    if (!is_blended(&a[strongest], REACH, REACH) || is_blended(&b[strongest], REACH, REACH))
        return contrast > 0;
    read_patches(expected, x, y, REACH, a);
    read_patches(actual, x, y, REACH, b);
    return !has_turned_jagged(&a[strongest], &b[strongest]);
}
