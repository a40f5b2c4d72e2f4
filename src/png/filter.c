#include "png/filter.h"

#include <stdlib.h>

// A pixel that equals none of its neighbours is one that deflate will probably have to spell out.
bool rows_want_filter(const Picture *rows) {
    enum { ROW_STEP = 16, NOVEL_PERCENT = 50 };
    int64_t seen = 0, novel = 0;
    for (int y = rows->height > ROW_STEP ? ROW_STEP / 2 : 1; y < rows->height; y += ROW_STEP) {
        const uint32_t *row = picture_row(rows, y), *above = picture_row(rows, y - 1);
        int visible = 0, fresh = 0;
        for (int x = 1; x < rows->width - 1; x++) {
            visible += row[x] != 0;
            fresh += (row[x] != row[x - 1]) & (row[x] != above[x]) & (row[x] != above[x - 1]) &
                     (row[x] != above[x + 1]);
        }
        seen += visible;
        novel += fresh;
    }
    return novel * 100 > seen * NOVEL_PERCENT;
}

static uint8_t paeth(int16_t left, int16_t up, int16_t corner) {
    const int16_t from_left = (int16_t)abs(up - corner), from_up = (int16_t)abs(left - corner),
                  from_corner = (int16_t)abs(left + up - 2 * corner);
    const int16_t other = from_up <= from_corner ? up : corner;
    return (uint8_t)(((from_left <= from_up) & (from_left <= from_corner)) ? left : other);
}

// It works backwards, a piece at a time, so that what a byte needs is still unfiltered and the
// inner loop can be vectorised.
static void filter_row(uint8_t *row, const uint8_t *above, size_t size, size_t channels) {
    enum { PIECE = 512 };
    for (size_t end = size; end > channels;) {
        const size_t start = end > channels + PIECE ? end - PIECE : channels;
        uint8_t guesses[PIECE];
        for (size_t i = start; i < end; i++)
            guesses[i - start] = paeth(row[i - channels], above[i], above[i - channels]);
        for (size_t i = start; i < end; i++)
            row[i] -= guesses[i - start];
        end = start;
    }
    for (size_t i = 0; i < channels; i++)
        row[i] -= above[i];
}

void filter_rows(uint8_t *rows, int count, size_t size, size_t channels) {
    enum { PAETH = 4 };
    for (int y = count - 1; y > 0; y--) {
        uint8_t *row = rows + (size_t)y * (size + 1);
        row[0] = PAETH;
        filter_row(row + 1, row - size, size, channels);
    }
}
