#include "draw/kernel/edges.h"

static Box canvas_from_tile(const Edges *edges, TileJob job, int inset) {
    return (Box){inset - job.x, inset - job.y, edges->canvas.x1 - inset - job.x,
                 edges->canvas.y1 - inset - job.y};
}

CanvasBorder edges_border(const Edges *edges, TileJob job, int side) {
    const Box all = canvas_from_tile(edges, job, 0);
    const CanvasBorder borders[SIDE_COUNT] = {{{all.x0, all.y0, all.x1, all.y0 + 1}, 0, -1},
                                              {{all.x0, all.y0, all.x0 + 1, all.y1}, -1, 0},
                                              {{all.x0, all.y1 - 1, all.x1, all.y1}, 0, 1},
                                              {{all.x1 - 1, all.y0, all.x1, all.y1}, 1, 0}};
    CanvasBorder border = borders[side];
    border.pixels = box_overlap(border.pixels, (Box){0, 0, TILE, TILE});
    return border;
}

float edges_depth(const Edges *edges, TileJob job, int x, int y) {
    const Placement *place = &edges->place;
    const float right = (float)(job.x + x) + 0.5f - place->origin_x,
                down = (float)(job.y + y) + 0.5f - place->origin_y;
    const float across = place->half_width - fabsf(right * place->x.x + down * place->x.y),
                along = place->half_height - fabsf(right * place->y.x + down * place->y.y);
    return fminf(across * place->pixels_per_x, along * place->pixels_per_y);
}

uint32_t edges_rect_blocks(const Edges *edges, TileJob job) {
    uint32_t blocks = 0;
    // No pixel of a block is more than 6 from its middle, which leaves 2 to reach the edge.
    FOR_EACH_BLOCK(block, job.wanted)
        if (fabsf(edges_depth(edges, job, block_x(block) + BLOCK / 2, block_y(block) + BLOCK / 2)) <
            BLOCK)
            blocks |= 1U << block;
    return blocks;
}

Box edges_block_pixels(const Edges *edges, TileJob job, int block, int inset) {
    const int x = block_x(block), y = block_y(block);
    return box_overlap((Box){x, y, x + BLOCK, y + BLOCK}, canvas_from_tile(edges, job, inset));
}
