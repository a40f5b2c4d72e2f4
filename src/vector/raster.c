// A line sweeps over the figure from the left, and stops at every corner, crossing and column.
// Between two stops the edges keep their order, so the fill rule tells which of them lie between
// inside and outside. Only those add area. So overlaps leave neither seams nor heavy edges.
#include "vector/raster.h"

#include "vector/areas.h"

#include <stdlib.h>
#include <string.h>

// Stops that lie nearer than this many pixels for each edge on the line are made one, up to a
// most. That keeps the work in proportion to the edges, however often they cross.
static const double BLUR_OF_AN_EDGE = 1.0 / 8192, MAX_EDGE_BLUR = 1.0 / 16;
// Edges that lie on each other do not cross, whatever their rounding says. In pixels.
static const double MIN_CROSSING = 1e-6;
// A turn around the second set of polylines outweighs all those around the first.
static const int64_t MORE_WEIGHT = (int64_t)1 << 32;

// Edges in a row that never lead left. The sweep meets one of them at a time.
typedef struct Chain {
    const Vec2 *from; // the edge leads from here one step on
    double end;       // the x of its last point
    int step;
    int64_t winding;
} Chain;

// The edge of a chain that the line meets. It holds all that a stop needs, since a crowd of chains
// and their points would not stay in the cache.
typedef struct ActiveEdge {
    double y; // on the line
    Vec2 from;
    double slope, end; // the x where it ends
    int64_t winding;
    Chain *chain;
} ActiveEdge;

typedef struct SweepLine {
    double line;       // its x, which lies a little past the last stop
    Buffer chains;     // by where they start
    Chain *next, *end; // those that are still to come
    ActiveEdge *met;   // from the top down
    int met_count;
    ActiveEdge *spare; // these two are for a crowd, with as much room
    int *indices;
    int64_t winding_bits; // inside is where any of these is set
    AreaStrip strip;
} SweepLine;

static int compare_numbers(double a, double b, const void *first, const void *second) {
    return a != b ? (a > b) - (a < b) : (first > second) - (first < second);
}

static int compare_starts(const void *a, const void *b) {
    const Chain *first = a, *second = b;
    const int order = compare_numbers(first->from->x, second->from->x, first->from, second->from);
    return order ? order : first->step - second->step;
}

static int compare_heights(const void *a, const void *b) {
    const ActiveEdge *first = a, *second = b;
    return compare_numbers(first->y, second->y, first->chain, second->chain);
}

// `last` is the first point again.
static void add_chains(SweepLine *sweep, const Vec2 *point, const Vec2 *last, int64_t weight) {
    while (point < last) {
        const Vec2 *start = point;
        const bool leads_right = point[1].x >= point->x;
        while (point < last && (leads_right ? point[1].x >= point->x : point[1].x <= point->x))
            point++;
        const Chain chain = leads_right ? (Chain){start, point->x, 1, weight}
                                        : (Chain){point, start->x, -1, -weight};
        buffer_add(&sweep->chains, &chain, sizeof chain);
    }
}

static size_t points_needed(const Polylines *lines) {
    return lines ? (size_t)(BUFFER_COUNT(&lines->vertices, Vertex) + polyline_count(lines)) : 0;
}

static Vec2 *add_polylines(SweepLine *sweep, const Polylines *lines, const Mapping *mapping,
                           int64_t weight, Vec2 *points, Extent *extent) {
    for (int i = 0; lines && i < polyline_count(lines); i++) {
        const Polyline *line = polyline_at(lines, i);
        if (line->count < 3)
            continue;
        for (int k = 0; k < line->count; k++)
            extent_add(extent, points[k] = mapping_apply(mapping, vertices_of(lines, line)[k].at));
        points[line->count] = *points;
        add_chains(sweep, points, points + line->count, weight);
        points += line->count + 1;
    }
    return points;
}

static double height_at(const ActiveEdge *edge, double x) {
    return edge->from.y + (max_double(x, edge->from.x) - edge->from.x) * edge->slope;
}

// Goes on to the edge that holds x. Returns false if the chain has ended.
static bool advance(ActiveEdge *edge, double x) {
    if (edge->end <= x) {
        Chain *chain = edge->chain;
        if (chain->end <= x)
            return false;
        while (chain->from[chain->step].x <= x)
            chain->from += chain->step;
        const Vec2 to = chain->from[chain->step], way = vec2_sub(to, *chain->from);
        edge->from = *chain->from;
        edge->end = to.x;
        edge->slope = way.y / max_double(way.x, 1e-100);
    }
    edge->y = height_at(edge, x);
    return true;
}

// Brings them nearly into order, with as many even bins as there are edges.
static void sort_into_bins(SweepLine *sweep) {
    ActiveEdge *const met = sweep->met;
    const int count = sweep->met_count;
    double top = HUGE_VAL, bottom = -HUGE_VAL;
    for (int i = 0; i < count; i++) {
        top = min_double(top, met[i].y);
        bottom = max_double(bottom, met[i].y);
    }
    const double density = (count - 1) / max_double(bottom - top, MIN_CROSSING);
    int *starts = memset(sweep->indices, 0, ((size_t)count + 1) * sizeof *starts);
    for (int i = 0; i < count; i++)
        starts[(int)clamp((met[i].y - top) * density, 0, count - 1) + 1]++;
    for (int i = 0; i < count; i++)
        starts[i + 1] += starts[i];
    for (int i = 0; i < count; i++)
        sweep->spare[starts[(int)clamp((met[i].y - top) * density, 0, count - 1)]++] = met[i];
    sweep->met = sweep->spare;
    sweep->spare = met;
}

// They are nearly in order, unless very many cross.
static void sort_by_height(ActiveEdge *met, int count) {
    enum { MOVES_OF_EACH = 16 };
    int moves = 0;
    for (int i = 1; i < count && moves <= MOVES_OF_EACH * count; i++) {
        if (met[i - 1].y <= met[i].y)
            continue;
        const ActiveEdge edge = met[i];
        int k = i;
        for (; k > 0 && met[k - 1].y > edge.y; k--, moves++)
            met[k] = met[k - 1];
        met[k] = edge;
    }
    if (moves > MOVES_OF_EACH * count)
        qsort(met, (size_t)count, sizeof *met, compare_heights);
}

// In a crowd, the points that the edges go on to lie all over the memory. Asking for all of them
// first lets the waits overlap.
static void fetch_next_points(const SweepLine *sweep) {
    int count = 0;
    for (int i = 0; i < sweep->met_count; i++) {
        sweep->indices[count] = i;
        count += sweep->met[i].end <= sweep->line;
    }
    for (int i = 0; i < count; i++) {
        const Chain *chain = sweep->met[sweep->indices[i]].chain;
        const Vec2 *vertex = chain->from + chain->step;
        __builtin_prefetch(vertex);
        __builtin_prefetch(vertex + (chain->end > sweep->line ? chain->step : 0));
    }
}

static void move_line(SweepLine *sweep, double to) {
    const double x = sweep->line = max_double(sweep->line, to);
    // From here on the stops come no closer, so ever more edges end or cross between two of them.
    const bool is_crowded = sweep->met_count * BLUR_OF_AN_EDGE > MAX_EDGE_BLUR;
    if (is_crowded)
        fetch_next_points(sweep);
    for (; sweep->next < sweep->end && sweep->next->from->x <= x; sweep->next++)
        if (sweep->next->end > x)
            sweep->met[sweep->met_count++] = (ActiveEdge){
                .end = -HUGE_VAL, .winding = sweep->next->winding, .chain = sweep->next};
    int count = 0;
    for (int i = 0; i < sweep->met_count; i++) {
        if (count < i)
            sweep->met[count] = sweep->met[i];
        count += advance(&sweep->met[count], x);
    }
    sweep->met_count = count;
    if (is_crowded)
        sort_into_bins(sweep);
    sort_by_height(sweep->met, count);
}

// The first stop after the line, but no later than `stop`.
static double next_stop(const SweepLine *sweep, double stop) {
    const double x = sweep->line;
    if (sweep->next < sweep->end)
        stop = min_double(stop, sweep->next->from->x);
    for (int i = 0; i < sweep->met_count; i++) {
        const ActiveEdge *edge = &sweep->met[i], *above = &sweep->met[i - (i > 0)];
        const double gap = edge->y - above->y + MIN_CROSSING, closing = above->slope - edge->slope;
        stop = min_double(stop, edge->end);
        if (gap < closing * (stop - x) && closing > 0)
            stop = x + gap / closing;
    }
    return stop;
}

// How edges run between two stops, from their heights on the line. Their order is not known before
// the line, so a steep one that was followed back could cut into the figure.
typedef enum Sides { SLOPED, LEVEL, ON_WHOLE_PIXELS } Sides;

// Of the column at `left`, the part between two stops.
static void add_areas(const SweepLine *sweep, int left, double from, double to, Sides sides) {
    const int32_t width =
        (int32_t)((to - left) * PIXEL_AREA) - (int32_t)((from - left) * PIXEL_AREA);
    const int column = left - floor_div(left, BLOCK) * BLOCK;
    int64_t winding = 0;
    bool is_inside = false;
    for (int i = 0; i < sweep->met_count; i++) {
        const ActiveEdge *edge = &sweep->met[i];
        winding += edge->winding;
        if (is_inside == ((winding & sweep->winding_bits) != 0))
            continue;
        is_inside = !is_inside;
        const double y = sides != ON_WHOLE_PIXELS ? edge->y : ceil(edge->y - 0.5);
        strip_add_edge(&sweep->strip, column, is_inside ? width : -width, y,
                       sides == SLOPED ? height_at(edge, to) : y);
    }
}

static void sweep_column(SweepLine *sweep, int left, bool antialias) {
    if (!antialias) {
        move_line(sweep, left + 0.5);
        add_areas(sweep, left, left, left + 1, ON_WHOLE_PIXELS);
        return;
    }
    for (double from = left; from < left + 1;) {
        const double line =
            from + min_double((sweep->met_count + 1) * BLUR_OF_AN_EDGE, MAX_EDGE_BLUR);
        const bool is_last = line >= left + 1; // what lies in the next column must not count here
        move_line(sweep, is_last ? (from + left + 1) / 2 : line);
        const double to = is_last ? left + 1 : next_stop(sweep, left + 1);
        add_areas(sweep, left, from, to, is_last ? LEVEL : SLOPED);
        from = to;
    }
}

static bool sweep_all(SweepLine *sweep, bool antialias, Arena *arena, const Coverage *coverage) {
    const size_t count = (size_t)BUFFER_COUNT(&sweep->chains, Chain);
    sweep->met = malloc((count + 1) * sizeof *sweep->met);
    sweep->spare = malloc((count + 1) * sizeof *sweep->spare);
    sweep->indices = malloc((count + 1) * sizeof *sweep->indices);
    if (!sweep->met || !sweep->spare || !sweep->indices ||
        !strip_start(&sweep->strip, coverage->box))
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

bool rasterize(Figure figure, const Mapping *mapping, Arena *arena, Coverage *coverage) {
    const size_t count = points_needed(figure.lines) + points_needed(figure.more);
    SweepLine sweep = {-HUGE_VAL, .winding_bits = figure.rule == FILL_EVENODD ? 1 : -1};
    Vec2 *points = malloc((count + 1) * sizeof *points); // which the chains lead through
    if (!points)
        return false;
    Extent extent = NO_EXTENT;
    Vec2 *rest = add_polylines(&sweep, figure.lines, mapping, 1, points, &extent);
    add_polylines(&sweep, figure.more, mapping, MORE_WEIGHT, rest, &extent);
    const Box bounds = pixels_within(mapping->window, extent);
    *coverage = (Coverage){0};
    const bool has_memory =
        !sweep.chains.failed &&
        (box_is_empty(bounds) || (coverage_start(coverage, bounds, arena) &&
                                  sweep_all(&sweep, mapping->antialias, arena, coverage)));
    free(points);
    free(sweep.met);
    free(sweep.spare);
    free(sweep.indices);
    buffer_free(&sweep.chains);
    strip_free(&sweep.strip);
    return has_memory;
}
