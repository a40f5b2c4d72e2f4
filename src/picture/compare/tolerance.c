#include "picture/compare/tolerance.h"

bool mask_make(const Picture *picture, Mask *mask) {
    enum { FEW = 20 }; // under one pixel in so many
    int64_t clear = 0, white = 0, black = 0;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const uint32_t pixel = picture_row(picture, y)[x];
            ++*(channel_of(pixel, 3) < MASK_THRESHOLD ? &clear
                : luma_of(pixel) < MASK_THRESHOLD     ? &black
                                                      : &white);
        }
    }
    *mask = (Mask){picture, clear == 0};
    return clear == 0 || white == 0 || black == 0 || clear * FEW >= clear + white + black;
}

bool tolerance_is_blind(const Tolerance *tolerance, int width, int height) {
    if (tolerance->region_count + tolerance->mask_count == 0)
        return false;
    int64_t compared = 0;
    for (int y = 0; y < height && compared <= tolerance->pixels; y++)
        for (int x = 0; x < width; x++)
            compared += !tolerance_ignores(tolerance, x, y);
    return compared <= tolerance->pixels;
}
