#include "picture/color/premultiply.h"

#include "picture/color/color_space.h"

static uint32_t light_premultiplied(uint32_t pixel) {
    const uint32_t alpha = channel_of(pixel, 3);
    uint32_t result = alpha == 255 ? pixel : alpha << 24;
    for (int c = 0; c < 3 && alpha > 0 && alpha < 255; c++)
        result |= level_of_light(light_of_level(channel_of(pixel, c)) * alpha / 255) << 8 * c;
    return result;
}

void picture_premultiply_in(const Picture *picture, bool is_linear) {
    if (!is_linear)
        picture_premultiply(picture);
    for (int y = 0; is_linear && y < picture->height; y++) {
        uint32_t *row = picture_row(picture, y);
        for (int x = 0; x < picture->width; x++)
            row[x] = light_premultiplied(row[x]);
    }
}

void picture_copy_premultiplied(const Picture *to, const Picture *from, Box box, bool is_linear) {
    const Picture part = picture_view(to, box), original = picture_view(from, box);
    picture_copy(&part, &original);
    picture_premultiply_in(&part, is_linear);
}
