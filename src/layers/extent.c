#include "layers/extent.h"

// The index'th of first, last, second, second last...
static int from_both_ends(int index, int first, int end) {
    return index % 2 == 0 ? first + index / 2 : end - 1 - index / 2;
}

static Box add_shown_pixels(Box extent, const Tile *tile, TileJob job, Box part, float opacity) {
    for (int y = part.y0; y < part.y1; y++)
        for (int x = part.x0; x < part.x1; x++)
            if (tile_alpha(tile, x - job.x, y - job.y) * opacity >= FAINTEST_ALPHA)
                extent = box_union(extent, (Box){x, y, x + 1, y + 1});
    return extent;
}

// Working inwards, most tiles lie inside the extent so far, and need no shading.
Box shading_extent(const Shading *shading, float opacity, Box within) {
    const Box area = box_overlap(shading->bounds, within);
    const Box tiles = {area.x0 / TILE, area.y0 / TILE, ceil_div(area.x1, TILE),
                       ceil_div(area.y1, TILE)};
    Isa isa = 0;
    while (!isa_runs_here(isa))
        isa++;
    Box extent = {0};
    for (int row = 0; row < box_height(tiles); row++) {
        for (int column = 0; column < box_width(tiles); column++) {
            const int x = TILE * from_both_ends(column, tiles.x0, tiles.x1),
                      y = TILE * from_both_ends(row, tiles.y0, tiles.y1);
            const Box part = box_overlap(area, (Box){x, y, x + TILE, y + TILE}),
                      known = box_overlap(part, extent);
            if (box_width(known) == box_width(part) && box_height(known) == box_height(part))
                continue;
            const TileJob job = {x, y, blocks_in(part, x, y), false};
            Tile tile;
            shading->kernels[isa](shading->state, job, &tile);
            extent = add_shown_pixels(extent, &tile, job, part, opacity);
        }
    }
    return extent;
}
