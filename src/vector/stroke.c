// The edge of a stroke runs along the left of a line, and back along its other side.
#include "vector/stroke.h"

enum { MAX_HALVINGS = 9 };

typedef struct Stroker {
    StrokeStyle style;
    double half, tolerance;
    double smooth_turn; // up to this, two curves run into each other without a corner
    Polylines *area;
} Stroker;

// A straight piece.
typedef struct StrokeSegment {
    Vec2 heading;
    double length;
} StrokeSegment;

static StrokeSegment leg_between(const Vertex *from, const Vertex *to) {
    const Vec2 step = vec2_sub(to->at, from->at);
    const double length = vec2_length(step);
    return (StrokeSegment){vec2_scale(step, 1 / length), length};
}

static Vec2 left_of(Vec2 heading) {
    return (Vec2){heading.y, -heading.x};
}

static void add_beside(const Stroker *stroker, Vec2 centre, Vec2 side) {
    polylines_add(stroker->area, (Vertex){.at = vec2_madd(centre, side, stroker->half)});
}

// Adds the corners between two sides, clockwise and over at most half a turn.
static void add_arc(const Stroker *stroker, Vec2 centre, Vec2 from, Vec2 to, int halvings) {
    const Vec2 chord = vec2_sub(to, from);
    // This is the arc's height above its chord, or for half a turn, half of that.
    if (halvings == MAX_HALVINGS ||
        stroker->half * vec2_dot(chord, chord) / 8 <= stroker->tolerance)
        return;
    const Vec2 middle = vec2_unit(left_of(chord));
    add_arc(stroker, centre, from, middle, halvings + 1);
    add_beside(stroker, centre, middle);
    add_arc(stroker, centre, middle, to, halvings + 1);
}

// Whether the edges of two legs may just meet, in one corner.
static bool edges_meet(const Stroker *stroker, Join join, StrokeSegment in, StrokeSegment out) {
    const double turn = vec2_cross(in.heading, out.heading),
                 openness = 1 + vec2_dot(in.heading, out.heading); // 2 / (the miter's ratio)²
    if (turn < 0) // on the inside, they must do so within the nearer half of each leg
        return stroker->half * -turn <= openness * min_double(in.length, out.length) / 2;
    const double limit =
        join == JOIN_MITER ? stroker->style.miter_limit : 1 + stroker->tolerance / stroker->half;
    return limit * limit * openness >= 2;
}

static void add_join(const Stroker *stroker, const Vertex *vertex, StrokeSegment in,
                     StrokeSegment out) {
    const Vec2 centre = vertex->at, from = left_of(in.heading), to = left_of(out.heading);
    const bool is_smooth =
        vertex->is_smooth || turns_little(in.heading, out.heading, stroker->smooth_turn);
    const Join join = is_smooth ? JOIN_ROUND : stroker->style.join;
    if (edges_meet(stroker, join, in, out)) {
        add_beside(stroker, centre, vec2_scale(vec2_add(from, to), 1 / (1 + vec2_dot(from, to))));
        return;
    }
    add_beside(stroker, centre, from);
    if (vec2_cross(in.heading, out.heading) < 0) {
        // Through the centre, so that both legs stay whole.
        add_beside(stroker, centre, (Vec2){0, 0});
        // Beyond the centre of a tight curve the legs fan out. Round ends hide the gaps.
        if (is_smooth &&
            (stroker->style.cap != LINE_CAP_ROUND || stroker->style.join != JOIN_ROUND)) {
            add_beside(stroker, centre, to);
            add_arc(stroker, centre, to, from, 0);
            add_beside(stroker, centre, from);
            add_beside(stroker, centre, (Vec2){0, 0});
        }
    } else if (join == JOIN_ROUND) {
        add_arc(stroker, centre, from, to, 0);
    }
    add_beside(stroker, centre, to);
}

static void add_cap(const Stroker *stroker, Vec2 end, Vec2 heading) {
    const Vec2 left = left_of(heading), right = vec2_scale(left, -1);
    if (stroker->style.cap == LINE_CAP_SQUARE)
        end = vec2_madd(end, heading, stroker->half);
    add_beside(stroker, end, left);
    if (stroker->style.cap == LINE_CAP_ROUND)
        add_arc(stroker, end, left, right, 0);
    add_beside(stroker, end, right);
}

// Walks from `start` in steps of 1 or -1, and ends with a cap or with the join to the first leg.
static void add_side(const Stroker *stroker, const Polyline *line, const Vertex *start, int step) {
    const Vertex *vertex = start + step;
    const StrokeSegment first = leg_between(start, vertex);
    StrokeSegment in = first;
    for (int i = 2; i < line->count; i++, vertex += step) {
        const StrokeSegment out = leg_between(vertex, vertex + step);
        add_join(stroker, vertex, in, out);
        in = out;
    }
    if (line->is_closed)
        add_join(stroker, vertex, in, first);
    else
        add_cap(stroker, vertex->at, in.heading);
}

static void stroke_one(const Stroker *stroker, const Polyline *line, const Vertex *vertices) {
    polylines_open(stroker->area, line->heading);
    if (line->count == 1) {
        add_cap(stroker, vertices->at, line->heading);
        add_cap(stroker, vertices->at, vec2_scale(line->heading, -1));
    } else {
        add_side(stroker, line, vertices, 1);
        if (line->is_closed) {
            polylines_close(stroker->area);
            polylines_open(stroker->area, line->heading);
        }
        add_side(stroker, line, vertices + line->count - 1, -1);
    }
    polylines_close(stroker->area);
}

void stroke_polylines(const Polylines *lines, StrokeStyle style, Flatness flatness,
                      Polylines *area) {
    const Stroker stroker = {style, style.width / 2, flatness.distance, flatness.turn / 4, area};
    for (int i = 0; i < polyline_count(lines) && !polylines_have_failed(area); i++)
        if (polyline_at(lines, i)->count > 0)
            stroke_one(&stroker, polyline_at(lines, i), vertices_of(lines, polyline_at(lines, i)));
}
