#include "vector/outline.h"

#include "base/exact.h"

// A cubic strays from an eighth of a circle by 4 millionths of its radius. That would show past
// LARGE_RADIUS, and from a 32nd it strays by a billionth.
enum { CUBICS_IN_A_TURN = 8, CUBICS_IN_A_LARGE_TURN = 32, LARGE_RADIUS = 4096 };

static void add_segment(Pen *pen, Segment segment) {
    if (!pen->is_down && segment.verb != MOVE)
        pen_move(pen, pen->at);
    buffer_add(&pen->segments, &segment, sizeof segment);
    pen->at = segment.end;
    pen->is_down = segment.verb != CLOSE;
}

void pen_move(Pen *pen, Vec2 to) {
    add_segment(pen, (Segment){MOVE, {to, to}, to});
    pen->start = to;
}

void pen_line(Pen *pen, Vec2 to) {
    add_segment(pen, (Segment){LINE, {to, to}, to});
}

void pen_quadratic(Pen *pen, Vec2 control, Vec2 to) {
    pen_cubic(pen, vec2_mix(pen->at, control, 2.0 / 3), vec2_mix(to, control, 2.0 / 3), to);
}

void pen_cubic(Pen *pen, Vec2 first, Vec2 second, Vec2 to) {
    add_segment(pen, (Segment){CUBIC, {first, second}, to});
}

void pen_close(Pen *pen) {
    if (pen->is_down)
        add_segment(pen, (Segment){CLOSE, {pen->start, pen->start}, pen->start});
}

static Vec2 on_circle(double turns) {
    return (Vec2){exact_cos(turns), exact_sin(turns)};
}

// `stretch` turns the unit circle into the ellipse. `from` is the pen's place on that circle.
static void add_turn(Pen *pen, Matrix stretch, Vec2 from, double turns, Vec2 to) {
    const int in_a_turn =
        matrix_zoom(stretch) > LARGE_RADIUS ? CUBICS_IN_A_LARGE_TURN : CUBICS_IN_A_TURN;
    const int count = max_int((int)ceil(fabs(turns) * in_a_turn - 1e-9), 1);
    const Vec2 step = on_circle(turns / count), quarter = on_circle(turns / count / 4);
    const double handle = 4.0 / 3 * quarter.y / quarter.x;
    for (int i = 0; i < count; i++) {
        const Vec2 next = matrix_apply((Matrix){step.x, -step.y, step.y, step.x}, from);
        const Vec2 end =
            i + 1 == count ? to : vec2_add(pen->at, matrix_apply(stretch, vec2_sub(next, from)));
        pen_cubic(pen, vec2_madd(pen->at, matrix_apply(stretch, (Vec2){-from.y, from.x}), handle),
                  vec2_madd(end, matrix_apply(stretch, (Vec2){next.y, -next.x}), handle), end);
        from = next;
    }
}

void pen_arc(Pen *pen, Arc arc, Vec2 to) {
    const double negligible = 1e-12;
    const Vec2 chord = vec2_sub(to, pen->at), axis = on_circle(arc.degrees / 360);
    Vec2 radii = {fabs(arc.radii.x), fabs(arc.radii.y)};
    if (vec2_length(chord) < negligible)
        return;
    if (min_double(radii.x, radii.y) < negligible) {
        pen_line(pen, to);
        return;
    }
    // Half the chord on the unit circle. An ellipse that is too small grows until the chord fits.
    const Vec2 half = {vec2_dot(axis, chord) / radii.x / 2, vec2_cross(axis, chord) / radii.y / 2};
    const double sine = min_double(vec2_length(half), 1), cosine = sqrt(1 - sine * sine);
    const Vec2 along = vec2_unit(half);
    radii = vec2_scale(radii, max_double(vec2_length(half), 1));
    const double side = arc.is_large == arc.is_clockwise ? -cosine : cosine;
    const double small = 2 * exact_atan2(sine, cosine), turns = arc.is_large ? 1 - small : small;
    add_turn(pen, (Matrix){axis.x * radii.x, -axis.y * radii.y, axis.y * radii.x, axis.x * radii.y},
             vec2_madd(vec2_scale(along, -sine), (Vec2){along.y, -along.x}, side),
             arc.is_clockwise ? turns : -turns, to);
}

const Outline *pen_finish(Pen *pen, Arena *arena) {
    Outline *outline = arena_alloc(arena, 1, sizeof *outline);
    const Segment *segments = arena_keep(arena, &pen->segments);
    const int count = BUFFER_COUNT(&pen->segments, Segment);
    buffer_free(&pen->segments);
    if (!outline || !segments)
        return NULL;
    *outline = (Outline){segments, count, NO_EXTENT};
    for (const Segment *segment = segments; segment < segments + count; segment++) {
        extent_add(&outline->extent, segment->controls[0]);
        extent_add(&outline->extent, segment->controls[1]);
        extent_add(&outline->extent, segment->end);
    }
    return outline;
}
