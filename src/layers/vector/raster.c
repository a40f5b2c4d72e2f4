// A line sweeps over the figure from the left, and stops at every corner, crossing and column.
// Between two stops the edges keep their order, so the fill rule tells which of them lie between
// inside and outside. Only those add area. So overlaps leave neither seams nor heavy edges.
#include "layers/vector/raster.h"

#include "layers/vector/areas.h"

#include <stdlib.h>

// Stops that lie nearer than this many pixels for each edge on the line are made one, up to a
// most. That keeps the work in proportion to the edges, however often they cross.
static const double BLUR_OF_AN_EDGE = 1.0 / 8192, MOST_BLUR = 1.0 / 16;
// Edges that lie on each other do not cross, whatever their rounding says. In pixels.
static const double LEAST_CROSSING = 1e-6;
// A turn around the second set of polylines outweighs all those around the first.
static const int64_t MORE_WEIGHT = (int64_t)1 << 32;

// Edges in a row that never lead left. The sweep meets one of them at a time.
typedef struct Chain {
    const Vec2 *from, *last; // the edge leads from `from` one step on
    int step;
    int64_t winding;
    double slope, y; // y is on the sweep line
} Chain;

typedef struct Sweep {
    double line;       // its x, which lies a little past the last stop
    Buffer chains;     // by where they start
    Chain *next, *end; // those that are still to come
    Chain **met;       // from the top down
    int met_count;
    int64_t winding_bits; // inside is where any of these is set
    Strip strip;
} Sweep;

static int compare_numbers(double a, double b, const void *first, const void *second) {
    return a != b ? (a > b) - (a < b) : (first > second) - (first < second);
}

static int compare_starts(const void *a, const void *b) {
    const Chain *first = a, *second = b;
    const int order = compare_numbers(first->from->x, second->from->x, first->from, second->from);
    return order ? order : first->step - second->step;
}

static int compare_heights(const void *a, const void *b) {
    const Chain *first = *(Chain *const *)a, *second = *(Chain *const *)b;
    return compare_numbers(first->y, second->y, first, second);
}

// `last` is the first point again.
static void add_chains(Sweep *sweep, const Vec2 *point, const Vec2 *last, int64_t weight) {
    while (point < last) {
        const Vec2 *start = point;
        const bool leads_right = point[1].x >= point->x;
        while (point < last && (leads_right ? point[1].x >= point->x : point[1].x <= point->x))
            point++;
        const Chain chain = leads_right ? (Chain){start, point, 1, weight, (double)NAN, 0}
                                        : (Chain){point, start, -1, -weight, (double)NAN, 0};
        buffer_add(&sweep->chains, &chain, sizeof chain);
    }
}

static size_t points_needed(const Polylines *lines) {
    return lines ? (size_t)(BUFFER_COUNT(&lines->corners, Corner) + polyline_count(lines)) : 0;
}

static Vec2 *add_polylines(Sweep *sweep, const Polylines *lines, const Space *space, int64_t weight,
                           Vec2 *points, Extent *extent) {
    for (int i = 0; lines && i < polyline_count(lines); i++) {
        const Polyline *line = polyline_at(lines, i);
        if (line->count < 3)
            continue;
        for (int k = 0; k < line->count; k++)
            extent_add(extent, points[k] = space_apply(space, corners_of(lines, line)[k].at));
        points[line->count] = *points;
        add_chains(sweep, points, points + line->count, weight);
        points += line->count + 1;
    }
    return points;
}

static double height_at(const Chain *chain, double x) {
    return chain->from->y + (most(x, chain->from->x) - chain->from->x) * chain->slope;
}

// Goes on to the edge that holds x. Returns false if the chain has ended.
static bool advance(Chain *chain, double x) {
    if (chain->last->x <= x)
        return false;
    if (chain->from[chain->step].x <= x || isnan(chain->slope)) {
        while (chain->from[chain->step].x <= x)
            chain->from += chain->step;
        const Vec2 edge = vec2_sub(chain->from[chain->step], *chain->from);
        chain->slope = edge.y / most(edge.x, 1e-100);
    }
    chain->y = height_at(chain, x);
    return true;
}

// They are nearly in order, unless very many cross.
static void sort_by_height(Chain **met, int count) {
    enum { MOVES_OF_EACH = 16 };
    int moves = 0;
    for (int i = 1; i < count && moves <= MOVES_OF_EACH * count; i++) {
        Chain *chain = met[i];
        int k = i;
        for (; k > 0 && met[k - 1]->y > chain->y; k--, moves++)
            met[k] = met[k - 1];
        met[k] = chain;
    }
    if (moves > MOVES_OF_EACH * count)
        qsort(met, (size_t)count, sizeof *met, compare_heights);
}

static void move_line(Sweep *sweep, double to) {
    const double x = sweep->line = most(sweep->line, to);
    while (sweep->next < sweep->end && sweep->next->from->x <= x)
        sweep->met[sweep->met_count++] = sweep->next++;
    int count = 0;
    for (int i = 0; i < sweep->met_count; i++)
        if (advance(sweep->met[i], x))
            sweep->met[count++] = sweep->met[i];
    sort_by_height(sweep->met, sweep->met_count = count);
}

// The first stop after the line, but no later than `stop`.
static double next_stop(const Sweep *sweep, double stop) {
    const double x = sweep->line;
    if (sweep->next < sweep->end)
        stop = least(stop, sweep->next->from->x);
    for (int i = 0; i < sweep->met_count; i++) {
        const Chain *chain = sweep->met[i], *above = sweep->met[i - (i > 0)];
        const double gap = chain->y - above->y + LEAST_CROSSING,
                     closing = above->slope - chain->slope;
        stop = least(stop, chain->from[chain->step].x);
        if (closing > 0 && gap < closing * (stop - x))
            stop = x + gap / closing;
    }
    return stop;
}

// How edges run between two stops, from their heights on the line. Their order is not known before
// the line, so a steep one that was followed back could cut into the figure.
typedef enum Sides { SLOPED, LEVEL, ON_WHOLE_PIXELS } Sides;

// Of the column at `left`, the part between two stops.
static void add_areas(const Sweep *sweep, int left, double from, double to, Sides sides) {
    const int32_t width =
        (int32_t)((to - left) * PIXEL_AREA) - (int32_t)((from - left) * PIXEL_AREA);
    const int column = left - floor_div(left, BLOCK) * BLOCK;
    int64_t winding = 0;
    bool is_inside = false;
    for (int i = 0; i < sweep->met_count; i++) {
        const Chain *chain = sweep->met[i];
        winding += chain->winding;
        if (is_inside == ((winding & sweep->winding_bits) != 0))
            continue;
        is_inside = !is_inside;
        const double y = sides != ON_WHOLE_PIXELS ? chain->y : ceil(chain->y - 0.5);
        strip_add_edge(&sweep->strip, column, is_inside ? width : -width, y,
                       sides == SLOPED ? height_at(chain, to) : y);
    }
}

static void sweep_column(Sweep *sweep, int left, bool antialias) {
    if (!antialias) {
        move_line(sweep, left + 0.5);
        add_areas(sweep, left, left, left + 1, ON_WHOLE_PIXELS);
        return;
    }
    for (double from = left; from < left + 1;) {
        const double line = from + least((sweep->met_count + 1) * BLUR_OF_AN_EDGE, MOST_BLUR);
        const bool is_last = line >= left + 1; // what lies in the next column must not count here
        move_line(sweep, is_last ? (from + left + 1) / 2 : line);
        const double to = is_last ? left + 1 : next_stop(sweep, left + 1);
        add_areas(sweep, left, from, to, is_last ? LEVEL : SLOPED);
        from = to;
    }
}

static bool sweep_all(Sweep *sweep, bool antialias, Arena *arena, const Coverage *coverage) {
    const size_t count = (size_t)BUFFER_COUNT(&sweep->chains, Chain);
    sweep->met = malloc((count + 1) * sizeof *sweep->met);
    if (!sweep->met || !strip_start(&sweep->strip, coverage->box))
        return false;
    sweep->next = BUFFER_ITEMS(&sweep->chains, Chain);
    sweep->end = sweep->next + count;
    qsort(sweep->next, count, sizeof *sweep->next, compare_starts);
    for (int x = coverage->box.x0; x < coverage->box.x1; x += BLOCK) {
        for (int column = x; column < x + BLOCK; column++)
            sweep_column(sweep, column, antialias);
        if (!strip_flush(&sweep->strip, x, coverage, arena))
            return false;
    }
    return true;
}

bool rasterize(Figure figure, const Space *space, Arena *arena, Coverage *coverage) {
    const size_t count = points_needed(figure.lines) + points_needed(figure.more);
    Sweep sweep = {-HUGE_VAL, .winding_bits = figure.rule == FILL_EVENODD ? 1 : -1};
    Vec2 *points = malloc((count + 1) * sizeof *points); // which the chains lead through
    if (!points)
        return false;
    Extent extent = NO_EXTENT;
    Vec2 *rest = add_polylines(&sweep, figure.lines, space, 1, points, &extent);
    add_polylines(&sweep, figure.more, space, MORE_WEIGHT, rest, &extent);
    const Box bounds = pixels_within(space->window, extent);
    *coverage = (Coverage){0};
    const bool has_memory =
        !sweep.chains.failed &&
        (box_is_empty(bounds) || (coverage_start(coverage, bounds, arena) &&
                                  sweep_all(&sweep, space->antialias, arena, coverage)));
    free(points);
    free(sweep.met);
    buffer_free(&sweep.chains);
    strip_free(&sweep.strip);
    return has_memory;
}
