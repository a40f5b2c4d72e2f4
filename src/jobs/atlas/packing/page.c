#include "jobs/atlas/packing/page.h"

#include "base/parallel.h"

#include <string.h>

typedef struct Painter {
    const Atlas *atlas;
    const Page *page;
    Picture picture;
} Painter;

static void copy_extruded(const Picture *to, const Picture *sprite, int extrude) {
    for (int y = 0; y < to->height; y++) {
        const uint32_t *from =
            picture_row(sprite, min_int(max_int(y - extrude, 0), sprite->height - 1));
        uint32_t *row = picture_row(to, y);
        memcpy(row + extrude, from, (size_t)sprite->width * 4);
        for (int x = 0; x < extrude; x++) {
            row[x] = from[0];
            row[to->width - 1 - x] = from[sprite->width - 1];
        }
    }
}

// The mean colour of the visible pixels in a 3×3 square, with alpha 0.
static uint32_t hidden_color(const uint32_t *const rows[3], int left, int right) {
    uint32_t weight = 0, sums[3] = {0}, color = 0;
    for (int y = 0; y < 3; y++) {
        for (int x = left; x <= right; x++) {
            weight += rows[y][x] >> 24;
            for (int c = 0; c < 3; c++)
                sums[c] += channel_of(rows[y][x], c) * (rows[y][x] >> 24);
        }
    }
    for (int c = 0; weight > 0 && c < 3; c++)
        color |= (sums[c] + weight / 2) / weight << 8 * c;
    return color;
}

// One pixel deep, which is as far as bilinear filtering looks.
static void bleed(const Picture *picture) {
    for (int y = 0; y < picture->height; y++) {
        uint32_t *row = picture_row(picture, y);
        const uint32_t *const rows[] = {picture_row(picture, max_int(y - 1, 0)), row,
                                        picture_row(picture, min_int(y + 1, picture->height - 1))};
        uint32_t before = 0, here = rows[0][0] | row[0] | rows[2][0];
        for (int x = 0; x < picture->width; x++) {
            const int right = min_int(x + 1, picture->width - 1);
            const uint32_t after = rows[0][right] | row[right] | rows[2][right];
            if (row[x] >> 24 == 0 && (before | here | after) >> 24 != 0)
                row[x] = hidden_color(rows, max_int(x - 1, 0), right);
            before = here;
            here = after;
        }
    }
}

static bool draw_cell(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    (void)error;
    const Painter *painter = context;
    const arc_atlas_options *options = &painter->atlas->options;
    const int item = painter->page->first + index;
    const Cell *cell = &painter->atlas->cells[item];
    if (!cell->is_first)
        return true;
    const Sprite *sprite = atlas_sprite(painter->atlas, item);
    const Picture pixels = sprite_with_apron(sprite);
    const Box box = box_grown(
        box_moved(picture_box(&sprite->picture), cell->x - cell->inset_x, cell->y - cell->inset_y),
        options->extrude, options->extrude);
    const int spare = options->padding >= 2;
    const Picture extruded = picture_view(&painter->picture, box);
    const Picture owned =
        picture_view(&painter->picture,
                     box_overlap(box_grown(box, spare, spare), picture_box(&painter->picture)));
    copy_extruded(&extruded, &pixels, options->extrude - sprite->apron);
    if (!options->premultiply && !options->no_bleed && !painter->page->holds_maps)
        bleed(&owned);
    return true;
}

bool atlas_draw_page(const Atlas *atlas, int index, Picture *picture, arc_error *error) {
    const Page *page = atlas_page(atlas, index);
    if (!picture_create(picture, page->width, page->height, error))
        return false;
    for (size_t i = 0; page->holds_maps && i < picture_bytes(picture) / sizeof *picture->pixels;
         i++)
        picture->pixels[i] = 0xff000000U; // opaque, so that no importer finds a border to mend
    return parallel_for(atlas->batch.threads, page->end - page->first, draw_cell, NULL,
                        &(Painter){atlas, page, *picture}, error);
}
