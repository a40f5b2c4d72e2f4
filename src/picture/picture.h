// RGBA8 pixels with straight alpha. A pixel read as one word has red in its low byte.
#pragma once

#include "base/box.h"
#include "base/error.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "pixels are packed for little-endian CPUs");

typedef struct Picture {
    int width, height;
    uint32_t *pixels;
    size_t stride; // in pixels
} Picture;

// Transparent, and without gaps between its rows.
bool picture_create(Picture *picture, int width, int height, arc_error *error);
// The same, with spare bytes after the pixels.
bool picture_create_with_room(Picture *picture, int width, int height, size_t room,
                              arc_error *error);
void picture_free(Picture *picture);

static inline uint32_t *picture_row(const Picture *picture, int y) {
    return picture->pixels + (size_t)y * picture->stride;
}
static inline size_t picture_bytes(const Picture *picture) {
    return (size_t)picture->width * (size_t)picture->height * 4;
}
static inline Box picture_box(const Picture *picture) {
    return (Box){0, 0, picture->width, picture->height};
}
static inline uint32_t channel_of(uint32_t pixel, int channel) {
    return pixel >> 8 * channel & 255;
}

static inline uint32_t luma_of(uint32_t pixel) {
    return (2 * channel_of(pixel, 0) + 5 * channel_of(pixel, 1) + channel_of(pixel, 2)) / 8;
}
static inline uint32_t premultiplied(uint32_t pixel) {
    const uint32_t alpha = pixel >> 24;
    uint32_t result = alpha << 24;
    for (int c = 0; c < 3; c++)
        result |= (channel_of(pixel, c) * alpha + 127) / 255 << 8 * c;
    return result;
}

// A view of part of a picture.
static inline Picture picture_view(const Picture *picture, Box box) {
    return (Picture){box_width(box), box_height(box), picture_row(picture, box.y0) + box.x0,
                     picture->stride};
}

// Onto a picture of the same size.
void picture_copy(const Picture *to, const Picture *from);
// The pixels of a picture of the size `to` that cover a part of one of the size `from`.
Box box_scaled(Box part, Box from, Box to);
// Fills a part of `to` with the nearest pixels of a picture of any size.
void picture_copy_nearest(const Picture *to, const Picture *from, Box part);
bool picture_equal(const Picture *a, const Picture *b);
// For finding equal pictures; see base/hash.h.
uint64_t picture_hash(const Picture *picture);
bool picture_is_opaque(const Picture *picture);
// The box of all pixels whose alpha is not 0.
Box picture_visible_box(const Picture *picture);
// The box of all pixels that differ, in pictures of one size.
Box picture_changed_box(const Picture *a, const Picture *b);
void picture_premultiply(const Picture *picture);
