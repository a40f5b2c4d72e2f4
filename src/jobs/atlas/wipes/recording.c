#include "jobs/atlas/wipes/recording.h"

#include <stdlib.h>

enum {
    EDGE_STEP = FULL_SHARE / 4, // from one pixel to the next
    LEVELS_AT_EDGE = 24,        // as if an edge lay a tenth of a pixel off
    MAX_HOLDS = 32 << 20,       // of all pixels
};

// It lasts until the next begins.
typedef struct LinkedHold {
    int before; // as a pixel's `last_hold`
    uint32_t color;
    uint16_t from;
    bool is_at_edge;
} LinkedHold;

static Stacking stacking_of(const Recording *recording) {
    return (Stacking){.is_linear = recording->is_linear};
}

Mix recording_mix(const Recording *recording, int x, int y) {
    return mix_of(picture_row(&recording->empty, y)[x], picture_row(&recording->full, y)[x],
                  stacking_of(recording));
}

static bool moves(const Recording *recording, int x, int y) {
    return x >= 0 && y >= 0 && x < recording->empty.width && y < recording->empty.height &&
           picture_row(&recording->empty, y)[x] != picture_row(&recording->full, y)[x];
}

// Without a picture, that of the last step.
static int share_in(const Recording *recording, const Picture *picture, int x, int y) {
    if (!picture)
        return recording->pixels[y * recording->empty.width + x].share;
    const Mix mix = recording_mix(recording, x, y);
    const Look look = look_of(picture_row(picture, y)[x], stacking_of(recording));
    return nearest_share(&mix, &look);
}

bool is_at_edge(const Recording *recording, const Picture *picture, int x, int y) {
    const int own = share_in(recording, picture, x, y);
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++)
            if (moves(recording, column, row) &&
                abs(share_in(recording, picture, column, row) - own) >= EDGE_STEP)
                return true;
    return false;
}

bool recording_start(Recording *recording) {
    const Picture *empty = &recording->empty;
    recording->pixels =
        calloc((size_t)empty->width * (size_t)empty->height, sizeof *recording->pixels);
    for (int y = 0; recording->pixels && y < empty->height; y++)
        for (int x = 0; x < empty->width; x++)
            recording->pixels[y * empty->width + x].color = picture_row(empty, y)[x];
    return recording->pixels != NULL;
}

static LinkedHold *hold_at(const Recording *recording, int link) {
    return &BUFFER_ITEMS(&recording->holds, LinkedHold)[link - 1];
}

static void add_change(Recording *recording, int x, int y, uint32_t color, int step) {
    const int index = y * recording->empty.width + x;
    PixelRecord *pixel = &recording->pixels[index];
    const Mix mix = recording_mix(recording, x, y);
    const Look look = look_of(color, stacking_of(recording));
    buffer_add(&recording->holds, &(LinkedHold){pixel->last_hold, color, (uint16_t)step, false},
               sizeof(LinkedHold));
    buffer_add(&recording->changed, &index, sizeof index);
    *pixel = (PixelRecord){color, nearest_share(&mix, &look),
                           BUFFER_COUNT(&recording->holds, LinkedHold), pixel->hold_count + 1};
    recording->is_full = pixel->last_hold >= MAX_HOLDS;
}

bool recording_add(Recording *recording, const Picture *picture, Box changed, int step) {
    const int width = picture->width;
    buffer_truncate(&recording->changed, 0);
    for (int y = changed.y0; y < changed.y1 && !recording->is_full; y++) {
        const uint32_t *row = picture_row(picture, y);
        for (int x = changed.x0; x < changed.x1; x++)
            if (row[x] != recording->pixels[y * width + x].color)
                add_change(recording, x, y, row[x], step);
    }
    if (recording->holds.failed || recording->changed.failed)
        return false;
    for (int i = 0; i < BUFFER_COUNT(&recording->changed, int); i++) {
        const int index = BUFFER_ITEMS(&recording->changed, int)[i];
        hold_at(recording, recording->pixels[index].last_hold)->is_at_edge =
            is_at_edge(recording, NULL, index % width, index / width);
    }
    return true;
}

Misfit recording_holds(const Recording *recording, int pixel, int steps, Leeway leeway,
                       Buffer *list) {
    const PixelRecord *record = &recording->pixels[pixel];
    const int x = pixel % recording->empty.width, y = pixel / recording->empty.width;
    buffer_truncate(list, 0);
    Hold *holds = record->hold_count
                      ? buffer_extend(list, (size_t)(record->hold_count + 1) * sizeof *holds)
                      : NULL;
    if (!holds)
        return FITS;
    const Mix mix = recording_mix(recording, x, y);
    int to = steps;
    for (int i = record->hold_count, link = record->last_hold; i > 0; i--) {
        const LinkedHold *own = hold_at(recording, link);
        const Look look = look_of(own->color, stacking_of(recording));
        // An edge that rests is held to the same measure as all else.
        const bool is_moving_edge = own->is_at_edge && own->from == to && to < steps;
        holds[i] = (Hold){
            own->from, to,
            shares_near(&mix, &look,
                        leeway.at_moving_edge && is_moving_edge ? LEVELS_AT_EDGE : leeway.levels)};
        if (holds[i].shares.low > holds[i].shares.high)
            return MISFIT_COLORS;
        to = own->from - 1;
        link = own->before;
    }
    holds[0] = (Hold){0, to, shares_near(&mix, &mix.empty, leeway.levels)};
    if (!moves(recording, x, y))
        buffer_truncate(list, 0);
    return FITS;
}

void recording_free(Recording *recording) {
    free(recording->pixels);
    buffer_free(&recording->holds);
    buffer_free(&recording->changed);
}
