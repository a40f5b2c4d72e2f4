#include "image/patch.h"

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

int patches_contrast(const Patch patches[2], int margin) {
    const Box box = around_cell(margin);
    int contrast = 0;
    for (int c = 0; c < CHANNELS; c++) {
        int low = INT32_MAX, high = 0;
        for (const Patch *patch = patches; patch < patches + 2; patch++) {
            for (int y = box.y0; y < box.y1; y++) {
                for (int x = box.x0; x < box.x1; x++) {
                    low = min_int(low, patch->at[y][x][c]);
                    high = max_int(high, patch->at[y][x][c]);
                }
            }
        }
        contrast = max_int(contrast, high - low);
    }
    return contrast;
}
