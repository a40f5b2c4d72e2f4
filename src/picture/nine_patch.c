#include "picture/nine_patch.h"

static const uint32_t BLACK = 0xff000000U;

// The pixels before a side's line, and those after it.
typedef struct Guide {
    int before, after;
    bool is_drawn;
} Guide;

// Android's tools mark other things in red, and old files have a white border.
static bool is_blank(uint32_t pixel) {
    const uint32_t red = 0xff0000ffU, white = 0xffffffffU;
    return channel_of(pixel, 3) == 0 || pixel == red || pixel == white;
}

static bool read_guide(const Picture *picture, Box side, const char *path, Guide *guide,
                       arc_error *error) {
    const int length = box_width(side) * box_height(side);
    *guide = (Guide){0};
    for (int i = 0; i < length; i++) {
        const int x = side.x0 + i % box_width(side), y = side.y0 + i / box_width(side);
        const uint32_t pixel = picture_row(picture, y)[x];
        if (is_blank(pixel))
            continue;
        const bool is_second_line = guide->is_drawn && guide->after != length - i;
        if (pixel != BLACK || is_second_line) {
            fail(error, ARC_BAD_INPUT, path, "the border of this nine-patch %s at (%d, %d)",
                 pixel != BLACK ? "is neither transparent nor black"
                                : "has a second line on one side",
                 x, y);
            return hint(error, "draw one black line a side, or take the .9 out of its name");
        }
        *guide = (Guide){guide->is_drawn ? guide->before : i, length - 1 - i, true};
    }
    return true;
}

bool nine_patch_read(const Picture *picture, const char *path, NinePatch *patch, arc_error *error) {
    enum { TOP, LEFT, BOTTOM, RIGHT, SIDES };
    const int right = picture->width - GUIDE_WIDTH, bottom = picture->height - GUIDE_WIDTH;
    const Box sides[SIDES] = {{GUIDE_WIDTH, 0, right, GUIDE_WIDTH},
                              {0, GUIDE_WIDTH, GUIDE_WIDTH, bottom},
                              {GUIDE_WIDTH, bottom, right, picture->height},
                              {right, GUIDE_WIDTH, picture->width, bottom}};
    if (right <= GUIDE_WIDTH || bottom <= GUIDE_WIDTH) {
        fail(error, ARC_BAD_INPUT, path, "this nine-patch has nothing within its border");
        return hint(error, "add a border of guides, or take the .9 out of its name");
    }
    Guide guides[SIDES];
    for (int i = 0; i < SIDES; i++)
        if (!read_guide(picture, sides[i], path, &guides[i], error))
            return false;
    // speed_0.9.png may be any picture.
    if (!is_blank(picture_row(picture, 0)[0]) || !(guides[TOP].is_drawn || guides[LEFT].is_drawn)) {
        fail(error, ARC_BAD_INPUT, path,
             "this is named as a nine-patch, but its border has no guides");
        return hint(error,
                    "draw a black line at the top and the left, or take the .9 out of its name");
    }
    const Guide across = guides[guides[BOTTOM].is_drawn ? BOTTOM : TOP],
                down = guides[guides[RIGHT].is_drawn ? RIGHT : LEFT];
    *patch = (NinePatch){
        {guides[TOP].before, guides[LEFT].before, guides[TOP].after, guides[LEFT].after},
        {across.before, down.before, across.after, down.after},
        guides[BOTTOM].is_drawn || guides[RIGHT].is_drawn};
    return true;
}

static Insets insets_scaled(Insets insets, double scale, int width, int height) {
    const int left = (int)(insets.left * scale + 0.5), top = (int)(insets.top * scale + 0.5);
    return (Insets){left, top, min_int((int)(insets.right * scale + 0.5), width - left),
                    min_int((int)(insets.bottom * scale + 0.5), height - top)};
}

NinePatch nine_patch_scaled(NinePatch patch, double scale, int width, int height) {
    return (NinePatch){insets_scaled(patch.split, scale, width, height),
                       insets_scaled(patch.pad, scale, width, height), patch.has_pad};
}

Picture nine_patch_inside(const Picture *picture) {
    return picture_view(picture, box_grown(picture_box(picture), -GUIDE_WIDTH, -GUIDE_WIDTH));
}
