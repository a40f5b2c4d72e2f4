#include "vector/polylines.h"

#include "base/limit.h"

enum { MAX_HALVINGS = 10 };

bool polylines_are_too_many(const Polylines *all) {
    return BUFFER_COUNT(&all->vertices, Vertex) >= MAX_VERTICES;
}

void polylines_open(Polylines *all, Vec2 heading) {
    const Polyline line = {BUFFER_COUNT(&all->vertices, Vertex), .heading = heading};
    if (!polylines_have_failed(all))
        buffer_add(&all->lines, &line, sizeof line);
}

// Corners this near would give their piece no sure direction.
static bool coincide(Vec2 a, Vec2 b) {
    const Vec2 step = vec2_sub(a, b);
    return vec2_dot(step, step) <= 1e-24 * (1 + vec2_dot(a, a));
}

void polylines_add(Polylines *all, Vertex vertex) {
    all->vertices.failed |= polylines_are_too_many(all);
    if (polylines_have_failed(all))
        return;
    Polyline *line = polyline_at(all, polyline_count(all) - 1);
    Vertex *last = line->count > 0
                       ? &BUFFER_ITEMS(&all->vertices, Vertex)[line->first + line->count - 1]
                       : NULL;
    if (last && coincide(last->at, vertex.at))
        last->is_smooth &= vertex.is_smooth;
    else if ((last = buffer_extend(&all->vertices, sizeof vertex))) {
        *last = vertex;
        line->count++;
    }
}

void polylines_close(Polylines *all) {
    if (polylines_have_failed(all))
        return;
    Polyline *line = polyline_at(all, polyline_count(all) - 1);
    polylines_add(all, *vertices_of(all, line));
    line->is_closed = true;
}

Flatness flatness_under(Matrix to_output, double stroke_width) {
    // In output pixels: how far a piece may stray, and how far the tip of a cap.
    const double deviation = 1.0 / 64, tip_deviation = 1.0 / 4, min_turn = 1.0 / 256;
    const double zoom = matrix_zoom(to_output);
    return (Flatness){deviation / zoom,
                      stroke_width > 0
                          ? max_double(2 * tip_deviation / (stroke_width * zoom), min_turn)
                          : HUGE_VAL};
}

// Which ends of a part of a curve are ends of the whole.
typedef struct Ends {
    bool first, last;
} Ends;

static bool is_straight(const Vec2 p[4], Flatness flatness, Ends ends) {
    // A cubic lies within 3/4 of its controls' distance from the thirds of its chord.
    const Vec2 first = vec2_sub(p[1], vec2_mix(p[0], p[3], 1.0 / 3)),
               second = vec2_sub(p[2], vec2_mix(p[0], p[3], 2.0 / 3));
    const double allowed = flatness.distance * 4 / 3;
    if (max_double(vec2_dot(first, first), vec2_dot(second, second)) > allowed * allowed)
        return false;
    const Vec2 chord = vec2_sub(p[3], p[0]);
    // Caps and miters take their direction from the pieces at the ends, so those turn far less.
    const double inside = flatness.turn / 2, at_end = flatness.turn / 64;
    return isinf(flatness.turn) ||
           (turns_little(vec2_sub(p[1], p[0]), chord, ends.first ? at_end : inside) &&
            turns_little(chord, vec2_sub(p[3], p[2]), ends.last ? at_end : inside));
}

// Adds the corners between a cubic's ends.
static void add_cubic(Polylines *all, const Vec2 p[4], Flatness flatness, Ends ends, int halvings) {
    if (halvings == MAX_HALVINGS || is_straight(p, flatness, ends))
        return;
    const Vec2 a = vec2_mix(p[0], p[1], 0.5), b = vec2_mix(p[1], p[2], 0.5),
               c = vec2_mix(p[2], p[3], 0.5), before = vec2_mix(a, b, 0.5),
               after = vec2_mix(b, c, 0.5), middle = vec2_mix(before, after, 0.5);
    add_cubic(all, (Vec2[]){p[0], a, before, middle}, flatness, (Ends){ends.first, false},
              halvings + 1);
    polylines_add(all, (Vertex){middle, .is_smooth = true});
    add_cubic(all, (Vec2[]){middle, after, c, p[3]}, flatness, (Ends){false, ends.last},
              halvings + 1);
}

void polylines_add_outline(Polylines *all, const Outline *outline, Vec2 shift, Flatness flatness) {
    const Segment *const end = outline->segments + outline->count;
    Vec2 at = {0};
    for (const Segment *segment = outline->segments; segment < end && !polylines_have_failed(all);
         segment++) {
        const Vec2 to = vec2_add(segment->end, shift);
        if (segment->verb == MOVE && (segment + 1 == end || segment[1].verb == MOVE))
            continue; // it draws nothing, not even caps
        if (segment->verb == MOVE)
            polylines_open(all, (Vec2){1, 0});
        if (segment->verb == CUBIC)
            add_cubic(all,
                      (Vec2[]){at, vec2_add(segment->controls[0], shift),
                               vec2_add(segment->controls[1], shift), to},
                      flatness, (Ends){true, true}, 0);
        polylines_add(all, (Vertex){.at = at = to});
        if (segment->verb == CLOSE)
            polylines_close(all);
    }
}

Extent polylines_extent(const Polylines *all) {
    Extent extent = NO_EXTENT;
    for (int i = 0; i < BUFFER_COUNT(&all->vertices, Vertex); i++)
        extent_add(&extent, BUFFER_ITEMS(&all->vertices, Vertex)[i].at);
    return extent;
}

double polylines_length(const Polylines *all) {
    double length = 0;
    for (int i = 0; i < polyline_count(all); i++) {
        const Vertex *vertices = vertices_of(all, polyline_at(all, i));
        for (int k = 1; k < polyline_at(all, i)->count; k++)
            length += vec2_length(vec2_sub(vertices[k].at, vertices[k - 1].at));
    }
    return length;
}

void polylines_free(Polylines *all) {
    buffer_free(&all->vertices);
    buffer_free(&all->lines);
}
