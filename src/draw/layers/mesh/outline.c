#include "draw/layers/mesh/outline.h"

#include <stdlib.h>

enum {
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    // Within these, an edge's values in a block that it cuts fit 32 bits, and any fit 64.
    FARTHEST = 1 << 24, // pixels
    STEEPEST = 1 << 26,
};

typedef struct GridPoint {
    int64_t x, y;
} GridPoint;

// The grid's origin is the first pixel's centre.
static int64_t on_grid(double place) {
    // Above 0 a cast rounds down, without a call.
    const double above_0 = (clamp(place, -FARTHEST, FARTHEST) + FARTHEST) * SUBPIXELS + 0.5;
    return (int64_t)above_0 - (int64_t)FARTHEST * SUBPIXELS - SUBPIXELS / 2;
}

static int first_pixel_from(int64_t place) {
    return (int)((place + SUBPIXELS - 1) >> SUBPIXEL_BITS);
}

// Inside is to the right of the way, with y down.
static PixelEdge edge_between(GridPoint from, GridPoint to) {
    int64_t x = from.y - to.y, y = to.x - from.x;
    while (llabs(x) > STEEPEST || llabs(y) > STEEPEST) {
        x /= 2;
        y /= 2;
    }
    // Both polygons beside it take the same end, in case it had to be rounded.
    const GridPoint on = from.y < to.y ? from : to;
    const bool holds_ties = x > 0;
    return (PixelEdge){(int32_t)x, (int32_t)y,
                       (-x * on.x - y * on.y - !holds_ties) >> SUBPIXEL_BITS};
}

PixelOutline pixel_outline(const Vec2 *corners, int count, Box window) {
    GridPoint points[4];
    Box box = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (int i = 0; i < count; i++) {
        points[i] = (GridPoint){on_grid(corners[i].x), on_grid(corners[i].y)};
        const int x = first_pixel_from(points[i].x), y = first_pixel_from(points[i].y);
        box = (Box){min_int(box.x0, x), min_int(box.y0, y), max_int(box.x1, x), max_int(box.y1, y)};
    }
    double area = 0;
    for (int i = 1; i + 1 < count; i++)
        area += (double)(points[i].x - points->x) * (double)(points[i + 1].y - points->y) -
                (double)(points[i].y - points->y) * (double)(points[i + 1].x - points->x);
    PixelOutline outline = {.box = area == 0 ? (Box){0} : box_overlap(box, window)};
    for (int i = 0; i < count && !box_is_empty(outline.box); i++) {
        const GridPoint from = points[i], to = points[i + 1 < count ? i + 1 : 0];
        if (from.x != to.x && from.y != to.y)
            outline.edges[outline.edge_count++] =
                area > 0 ? edge_between(from, to) : edge_between(to, from);
    }
    return outline;
}

int outline_cuts(const PixelOutline *outline, int x, int y, PixelEdge cuts[MAX_CUTS]) {
    const Box box = outline->box;
    const PixelEdge sides[] = {
        {1, 0, -box.x0}, {0, 1, -box.y0}, {-1, 0, box.x1 - 1}, {0, -1, box.y1 - 1}};
    int count = 0;
    for (int i = 0; i < COUNT_OF(sides) + outline->edge_count; i++) {
        const PixelEdge edge = i < COUNT_OF(sides) ? sides[i] : outline->edges[i - COUNT_OF(sides)];
        if (edge_least(edge, x, y) < 0)
            cuts[count++] = (PixelEdge){edge.x, edge.y, edge_at(edge, x, y)};
    }
    return count;
}
