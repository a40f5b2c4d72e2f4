#include "picture/picture.h"

#include "base/hash.h"
#include "base/system/system.h"

#include <stdlib.h>
#include <string.h>

bool picture_create_with_room(Picture *picture, int width, int height, size_t room,
                              arc_error *error) {
    *picture = (Picture){width, height, NULL, (size_t)width};
    picture->pixels = calloc(picture_bytes(picture) / 4 + (room + 3) / 4, 4);
    if (!picture->pixels)
        return fail_memory(error);
    // Faulting in a large picture 4 KiB at a time can take longer than drawing it.
    os_prefer_huge_pages(picture->pixels, picture_bytes(picture));
    return true;
}

bool picture_create(Picture *picture, int width, int height, arc_error *error) {
    return picture_create_with_room(picture, width, height, 0, error);
}

void picture_free(Picture *picture) {
    free(picture->pixels);
    *picture = (Picture){0};
}

void picture_copy(const Picture *to, const Picture *from) {
    for (int y = 0; y < from->height; y++)
        memcpy(picture_row(to, y), picture_row(from, y), (size_t)from->width * 4);
}

Box box_scaled(Box part, Box from, Box to) {
    return (Box){part.x0 * to.x1 / from.x1, part.y0 * to.y1 / from.y1,
                 ceil_div(part.x1 * to.x1, from.x1), ceil_div(part.y1 * to.y1, from.y1)};
}

// The pixel under the centre of the index'th of `count`.
static int nearest_index(int index, int count, int own_count) {
    return (2 * index + 1) * own_count / (2 * count);
}

void picture_copy_nearest(const Picture *to, const Picture *from, Box part) {
    for (int y = part.y0, last = -1; y < part.y1; y++) {
        const int nearest = nearest_index(y, to->height, from->height);
        uint32_t *row = picture_row(to, y);
        if (nearest == last)
            memcpy(row + part.x0, row - to->stride + part.x0,
                   (size_t)box_width(part) * sizeof *row);
        for (int x = part.x0; nearest != last && x < part.x1; x++)
            row[x] = picture_row(from, nearest)[nearest_index(x, to->width, from->width)];
        last = nearest;
    }
}

bool picture_equal(const Picture *a, const Picture *b) {
    bool equal = a->width == b->width && a->height == b->height;
    for (int y = 0; equal && y < a->height; y++)
        equal = memcmp(picture_row(a, y), picture_row(b, y), (size_t)a->width * 4) == 0;
    return equal;
}

uint64_t picture_hash(const Picture *picture) {
    uint64_t hash = 0;
    for (int y = 0; y < picture->height; y++)
        hash = hash_many_bytes(hash, picture_row(picture, y), (size_t)picture->width * 4);
    return hash;
}

bool picture_is_opaque(const Picture *picture) {
    uint32_t all = UINT32_MAX;
    for (int y = 0; y < picture->height && all >> 24 == 255; y++) {
        const uint32_t *row = picture_row(picture, y);
        for (int x = 0; x < picture->width; x++)
            all &= row[x];
    }
    return all >> 24 == 255;
}

static bool is_clear(const uint32_t *row, int from, int to) {
    uint32_t any = 0;
    for (int x = from; x < to; x++)
        any |= row[x];
    return any >> 24 == 0;
}

Box picture_visible_box(const Picture *picture) {
    const int width = picture->width;
    Box box = {width, 0, 0, picture->height};
    while (box.y0 < box.y1 && is_clear(picture_row(picture, box.y0), 0, width))
        box.y0++;
    while (box.y0 < box.y1 && is_clear(picture_row(picture, box.y1 - 1), 0, width))
        box.y1--;
    for (int y = box.y0; y < box.y1; y++) {
        const uint32_t *row = picture_row(picture, y);
        if (!is_clear(row, 0, box.x0))
            for (box.x0 = 0; row[box.x0] >> 24 == 0;)
                box.x0++;
        if (!is_clear(row, box.x1, width))
            for (box.x1 = width; row[box.x1 - 1] >> 24 == 0;)
                box.x1--;
    }
    return box_is_empty(box) ? (Box){0} : box;
}

Box picture_changed_box(const Picture *a, const Picture *b) {
    Box box = {0};
    for (int y = 0; y < a->height; y++) {
        const uint32_t *first = picture_row(a, y), *second = picture_row(b, y);
        if (memcmp(first, second, (size_t)a->width * 4) == 0)
            continue;
        Box span = {0, y, a->width, y + 1};
        while (first[span.x0] == second[span.x0])
            span.x0++;
        while (first[span.x1 - 1] == second[span.x1 - 1])
            span.x1--;
        box = box_union(box, span);
    }
    return box;
}

void picture_premultiply(const Picture *picture) {
    for (int y = 0; y < picture->height; y++) {
        uint32_t *row = picture_row(picture, y);
        for (int x = 0; x < picture->width; x++)
            row[x] = premultiplied(row[x]);
    }
}
