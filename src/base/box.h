// A rectangle of pixels. x1 and y1 lie just outside it.
#pragma once

#include "base/common.h"

typedef struct Box {
    int x0, y0, x1, y1;
} Box;

static inline int box_width(Box box) {
    return box.x1 - box.x0;
}
static inline int box_height(Box box) {
    return box.y1 - box.y0;
}
static inline bool box_is_empty(Box box) {
    return box.x1 <= box.x0 || box.y1 <= box.y0;
}

static inline Box box_overlap(Box a, Box b) {
    const Box both = {max_int(a.x0, b.x0), max_int(a.y0, b.y0), min_int(a.x1, b.x1),
                      min_int(a.y1, b.y1)};
    return box_is_empty(both) ? (Box){0} : both;
}

static inline Box box_union(Box a, Box b) {
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return (Box){min_int(a.x0, b.x0), min_int(a.y0, b.y0), max_int(a.x1, b.x1),
                 max_int(a.y1, b.y1)};
}

static inline bool box_equal(Box a, Box b) {
    return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

// An empty box stays so.
static inline Box box_grown(Box box, int x, int y) {
    return box_is_empty(box) ? (Box){0} : (Box){box.x0 - x, box.y0 - y, box.x1 + x, box.y1 + y};
}

// An empty box stays so.
static inline Box box_moved(Box box, int x, int y) {
    return box_is_empty(box) ? (Box){0} : (Box){box.x0 + x, box.y0 + y, box.x1 + x, box.y1 + y};
}

// The cells of a grid that the box touches.
static inline Box box_cells(Box box, int width, int height) {
    return box_is_empty(box) ? (Box){0}
                             : (Box){floor_div(box.x0, width), floor_div(box.y0, height),
                                     -floor_div(-box.x1, width), -floor_div(-box.y1, height)};
}

// File formats have no empty frames.
static inline Box at_least_a_pixel(Box box) {
    return box_is_empty(box) ? (Box){0, 0, 1, 1} : box;
}
