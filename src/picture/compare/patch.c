#include "picture/compare/patch.h"

#include <stdlib.h>

uint32_t pixel_at(const Picture *picture, int x, int y) {
    return premultiplied(
        picture_row(picture, max_int(min_int(y, picture->height - 1),
                                     0))[max_int(min_int(x, picture->width - 1), 0)]);
}

void patch_read(const Picture *picture, int left, int top, Patch *sharp, Patch *blurred) {
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const uint32_t pixel = pixel_at(picture, left - MARGIN + x, top - MARGIN + y);
            for (int c = 0; c < CHANNELS; c++)
                sharp->at[y][x][c] = BLUR_WEIGHT * (int)channel_of(pixel, c);
        }
    }
    Patch across;
    for (int y = 0; y < SIDE; y++)
        for (int x = 1; x < SIDE - 1; x++)
            for (int c = 0; c < CHANNELS; c++)
                across.at[y][x][c] =
                    (sharp->at[y][x - 1][c] + 2 * sharp->at[y][x][c] + sharp->at[y][x + 1][c]) / 4;
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            for (int c = 0; c < CHANNELS; c++)
                blurred->at[y][x][c] =
                    (across.at[y - 1][x][c] + 2 * across.at[y][x][c] + across.at[y + 1][x][c]) / 4;
}

int gap_between(const int *a, const int *b) {
    int gap = 0;
    for (int c = 0; c < CHANNELS; c++)
        gap = max_int(gap, abs(a[c] - b[c]));
    return gap;
}

typedef struct LevelRange {
    int low[CHANNELS], high[CHANNELS];
} LevelRange;

static void add_surroundings(const Patch *patch, int x, int y, LevelRange *range) {
    for (int row = y - 1; row <= y + 1; row++) {
        for (int column = x - 1; column <= x + 1; column++) {
            for (int c = 0; c < CHANNELS; c++) {
                range->low[c] = min_int(range->low[c], patch->at[row][column][c]);
                range->high[c] = max_int(range->high[c], patch->at[row][column][c]);
            }
        }
    }
}

int contrast_of_changes(const Patch patches[2], int margin, int least) {
    const Box box = around_cell(margin);
    LevelRange range = {.low = {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}};
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            if (gap_between(patches[0].at[y][x], patches[1].at[y][x]) <= least)
                continue;
            add_surroundings(&patches[0], x, y, &range);
            add_surroundings(&patches[1], x, y, &range);
        }
    }
    int contrast = 0;
    for (int c = 0; c < CHANNELS; c++)
        contrast = max_int(contrast, range.high[c] - range.low[c]);
    return contrast;
}
