// Outlines once their curves are cut into straight pieces. Zeroed Polylines are ready to use.
#pragma once

#include "vector/outline.h"

typedef struct Vertex {
    Vec2 at;
    bool is_smooth; // it lies inside a curve
} Vertex;

// No two neighbours are the same, but a closed one ends with its first vertex again.
typedef struct Polyline {
    int first, count;
    bool is_closed;
    Vec2 heading; // which way the caps face, if it has one vertex only
} Polyline;

// Past MAX_VERTICES they fail, as their buffers do when memory runs out.
typedef struct Polylines {
    Buffer vertices, lines;
} Polylines;

static inline int polyline_count(const Polylines *all) {
    return BUFFER_COUNT(&all->lines, Polyline);
}
static inline Polyline *polyline_at(const Polylines *all, int index) {
    return &BUFFER_ITEMS(&all->lines, Polyline)[index];
}
static inline const Vertex *vertices_of(const Polylines *all, const Polyline *line) {
    return &BUFFER_ITEMS(&all->vertices, Vertex)[line->first];
}
static inline bool polylines_have_failed(const Polylines *all) {
    return all->vertices.failed || all->lines.failed;
}
bool polylines_are_too_many(const Polylines *all);

// Opens a polyline, which has no vertex yet.
void polylines_open(Polylines *all, Vec2 heading);
// These two go on with the last one.
void polylines_add(Polylines *all, Vertex vertex);
void polylines_close(Polylines *all);

// How closely the pieces follow a curve.
typedef struct Flatness {
    double distance;
    double turn; // of a piece, in radians; the sides of a wide stroke need this small
} Flatness;

static inline bool turns_little(Vec2 from, Vec2 to, double max_turn) {
    return fabs(vec2_cross(from, to)) <= max_turn * vec2_dot(from, to);
}

// The flatness at which no eye can tell, for what the matrix takes to output pixels.
Flatness flatness_under(Matrix to_output, double stroke_width);
void polylines_add_outline(Polylines *all, const Outline *outline, Vec2 shift, Flatness flatness);
Extent polylines_extent(const Polylines *all);
double polylines_length(const Polylines *all);
void polylines_free(Polylines *all);
