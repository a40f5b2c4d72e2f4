#include "vector/dash.h"

// A place in the pattern. An odd number of lengths comes round twice, as in SVG.
typedef struct Phase {
    int index;
    double left; // of that length
} Phase;

typedef struct Dasher {
    Dashes dashes;
    Phase phase;
    double budget; // what is left of the length that is wanted
    double slack;  // less than this is rounding, which must not start a dash or leave a line open
    Polylines *pieces;
} Dasher;

static bool is_drawn(Phase phase) {
    return phase.index % 2 == 0;
}

static Phase next_phase(Dashes dashes, Phase phase) {
    const int index = (phase.index + 1) % (2 * dashes.count);
    return (Phase){index, dashes.lengths[index % dashes.count]};
}

static Phase first_phase(Dashes dashes) {
    double period = 0;
    for (int i = 0; i < dashes.count; i++)
        period += 2 * dashes.lengths[i];
    if (dashes.count <= 0 || period == 0)
        return (Phase){0, HUGE_VAL};
    double offset = fmod(dashes.offset, period); // which is exact, and so the same everywhere
    offset += offset < 0 ? period : 0;
    Phase phase = {0, dashes.lengths[0]};
    for (; offset > 0 && offset >= phase.left; phase = next_phase(dashes, phase))
        offset -= phase.left;
    phase.left -= offset;
    return phase;
}

static void cut_leg(Dasher *dasher, Vec2 from, Vertex to) {
    const double whole = vec2_length(vec2_sub(to.at, from)),
                 wanted = min_double(whole, dasher->budget);
    const Vec2 heading = vec2_unit(vec2_sub(to.at, from));
    double done = 0;
    const double last_change = min_double(whole, dasher->budget - dasher->slack);
    while (dasher->phase.left < last_change - done && !polylines_have_failed(dasher->pieces)) {
        done += dasher->phase.left;
        if (!is_drawn(dasher->phase))
            polylines_open(dasher->pieces, heading);
        polylines_add(dasher->pieces, (Vertex){.at = vec2_madd(from, heading, done)});
        dasher->phase = next_phase(dasher->dashes, dasher->phase);
    }
    dasher->phase.left -= wanted - done;
    dasher->budget -= whole;
    if (is_drawn(dasher->phase))
        polylines_add(dasher->pieces,
                      wanted == whole ? to : (Vertex){.at = vec2_madd(from, heading, wanted)});
}

// Where a closed line starts, its last dash runs on into its first.
static void join_ends(Polylines *pieces, int first) {
    if (polylines_have_failed(pieces))
        return;
    if (first == polyline_count(pieces) - 1) {
        polylines_close(pieces);
        return;
    }
    Polyline *opening = polyline_at(pieces, first);
    for (int i = 0; i < opening->count; i++)
        polylines_add(pieces, vertices_of(pieces, opening)[i]);
    opening->count = 0;
}

void dash_polylines(const Polylines *lines, Dashes dashes, double length, Polylines *pieces) {
    const Phase start = first_phase(dashes);
    const double slack = isinf(length) ? 0 : length * 1e-9;
    Dasher dasher = {dashes, start, length, slack, pieces};
    for (int i = 0; i < polyline_count(lines) && dasher.budget > slack; i++) {
        const Polyline *line = polyline_at(lines, i);
        const Vertex *vertices = vertices_of(lines, line);
        const int first = polyline_count(pieces);
        dasher.phase = start;
        if (is_drawn(start)) {
            polylines_open(pieces, line->count > 1
                                       ? vec2_unit(vec2_sub(vertices[1].at, vertices->at))
                                       : line->heading);
            polylines_add(pieces, *vertices);
        }
        int k = 1;
        for (; k < line->count && dasher.budget > slack; k++)
            cut_leg(&dasher, vertices[k - 1].at, vertices[k]);
        const bool is_whole = k == line->count && dasher.budget >= -slack;
        if (line->is_closed && is_whole && is_drawn(start) && is_drawn(dasher.phase))
            join_ends(pieces, first);
    }
}
