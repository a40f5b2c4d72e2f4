// Lines and curves, as a path or a glyph has them, and the pen that makes them.
#pragma once

#include "base/arena.h"
#include "base/geometry.h"

typedef enum Verb { MOVE, LINE, CUBIC, CLOSE } Verb;

typedef struct Segment {
    Verb verb;
    Vec2 controls[2], end;
} Segment;

// Each of its subpaths opens with a MOVE.
typedef struct Outline {
    const Segment *segments;
    int count;
    Extent extent; // of all its points, so it holds the curves
} Outline;

// How much it stretches the axis that it stretches more.
static inline double matrix_zoom(Matrix m) {
    return max_double(hypot2d(m.xx, m.yx), hypot2d(m.xy, m.yy));
}

// A zeroed Pen is ready to use.
typedef struct Pen {
    Buffer segments;
    Vec2 start, at;
    bool is_down; // a subpath is open
} Pen;

void pen_move(Pen *pen, Vec2 to);
void pen_line(Pen *pen, Vec2 to);
void pen_quadratic(Pen *pen, Vec2 control, Vec2 to);
void pen_cubic(Pen *pen, Vec2 first, Vec2 second, Vec2 to);
void pen_close(Pen *pen);

// A part of an ellipse, as SVG gives it.
typedef struct Arc {
    Vec2 radii;
    double degrees; // by which the ellipse is turned
    bool is_large, is_clockwise;
} Arc;

void pen_arc(Pen *pen, Arc arc, Vec2 to);
// Frees the pen, and returns what it drew. NULL when out of memory.
const Outline *pen_finish(Pen *pen, Arena *arena);
