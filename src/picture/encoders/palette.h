// One palette for a whole clip, and a dither that depends only on a pixel's colour and place, so
// that nothing flickers. libimagequant would do this, but its licence is the GPL.
#pragma once

#include "base/buffer.h"
#include "picture/picture.h"

enum {
    MAX_EXACT_COLORS = 256,
    PALETTE_COLORS = 255,
    CLEAR_INDEX = PALETTE_COLORS,
    MIN_OPAQUE = 128
};

typedef struct Histogram Histogram;

typedef struct Palette {
    uint8_t colors[MAX_EXACT_COLORS][3];
    int count;
} Palette;

// NULL when out of memory. Free it with free().
Histogram *histogram_create(void);
void histogram_add(Histogram *histogram, const Picture *picture);
// Uses up the histogram. Colours that fit are kept exactly, with CLEAR_INDEX too if that is spare.
void palette_choose(Histogram *histogram, bool has_clear, Palette *palette);
// Fills `indices` for a part of a picture. `cache` is scratch that is worth keeping.
bool palette_apply(const Palette *palette, const Picture *picture, Box part, Buffer *cache,
                   uint8_t *indices);
