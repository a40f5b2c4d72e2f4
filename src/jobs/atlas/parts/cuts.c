// There are two cuts, each across or down:
// - Halves. Each is a clip of its own, and repeats its frames while the other one changes. A strip
//   between them can take what changes all the time, such as the middle of a pie.
// - A fill. Most of a bar's frame is a crop of the full bar, then comes the edge, and the rest is a
//   crop of the empty bar. Only the edges and those two pictures are stored.
#include "jobs/atlas/parts/cuts.h"

#include "base/limit.h"

// Pieces are more for a game to draw, so they must cost at most this share.
static const double WORTH_CUTTING = 2.0 / 3;

enum { HEAD, EDGE, TAIL, MAX_PIECES };
typedef enum Axis { ACROSS, DOWN } Axis;

// A frame that others may be crops of.
typedef struct Extreme {
    const TrimmedFrame *trimmed;
    Box *changes; // for each frame, where it differs from this one
} Extreme;

typedef struct Cut {
    Axis axis;
    int middle, gap;            // for halves, which each end so far from the middle
    const Extreme *head, *tail; // for a fill; else NULL
} Cut;

static int start_of(Box box, Axis axis) {
    return axis == ACROSS ? box.x0 : box.y0;
}
static int end_of(Box box, Axis axis) {
    return axis == ACROSS ? box.x1 : box.y1;
}
static Box band(Axis axis, int from, int to) {
    return axis == ACROSS ? (Box){from, 0, to, MAX_SIDE} : (Box){0, from, MAX_SIDE, to};
}

// Fills in `changes`, and returns the frame that differs most.
static const TrimmedFrame *compare_with(const FrameList *list, const Extreme *extreme) {
    int farthest = 0;
    for (int i = 0; i < list->count; i++) {
        extreme->changes[i] = trimmed_frames_changed_box(&list->frames[i], extreme->trimmed);
        if (slot_area(extreme->changes[i], 0) >= slot_area(extreme->changes[farthest], 0))
            farthest = i;
    }
    return &list->frames[farthest];
}

// Gives a piece one frame: a band of the list's, which `source` shows too.
static void take_band(const FrameList *list, int index, const TrimmedFrame *source, Box share,
                      int apron, FrameList *piece) {
    const Box territory = piece->territories[index] =
        box_overlap(frame_list_territory(list, index), share);
    piece->frames[index] = (source == &list->frames[index]
                                ? hashed_frame_within
                                : trimmed_frame_within)(source, box_grown(territory, apron, apron));
}

static void cut_frame(const FrameList *list, int index, Cut cut, int apron,
                      FrameList pieces[MAX_PIECES]) {
    const TrimmedFrame *own = &list->frames[index];
    int start = cut.middle - cut.gap, end = cut.middle + cut.gap;
    if (cut.head) { // the aprons of the crops must be true too
        const Box from_head = cut.head->changes[index], from_tail = cut.tail->changes[index];
        start = box_is_empty(from_head) ? MAX_SIDE : start_of(from_head, cut.axis) - apron;
        end = max_int(start, box_is_empty(from_tail) ? 0 : end_of(from_tail, cut.axis) + apron);
    }
    take_band(list, index, cut.head ? cut.head->trimmed : own, band(cut.axis, 0, start), apron,
              &pieces[HEAD]);
    take_band(list, index, own, band(cut.axis, start, end), apron, &pieces[EDGE]);
    take_band(list, index, cut.tail ? cut.tail->trimmed : own, band(cut.axis, end, MAX_SIDE), apron,
              &pieces[TAIL]);
}

static bool apply_cut(const FrameList *list, Cut cut, int apron, Arena *arena,
                      FrameList pieces[MAX_PIECES]) {
    for (int i = 0; i < MAX_PIECES; i++)
        if (!frame_list_create(list->count, arena, &pieces[i]) ||
            !(pieces[i].territories = arena_alloc(arena, (size_t)list->count, sizeof(Box))))
            return false;
    for (int i = 0; i < list->count; i++)
        cut_frame(list, i, cut, apron, pieces);
    if (cut.head) {
        pieces[HEAD].master = hashed_frame_within(cut.head->trimmed, frame_list_box(&pieces[HEAD]));
        pieces[TAIL].master = hashed_frame_within(cut.tail->trimmed, frame_list_box(&pieces[TAIL]));
    }
    return true;
}

static bool add_price(const FrameList *list, Prices prices, double *cost) {
    const double area = frame_list_area(list, prices.margin, prices.keeps_size);
    *cost += area > 0 ? area + prices.part : 0;
    return area >= 0;
}

static bool price_cut(const FrameList *list, Cut cut, Prices prices, double *cost) {
    Arena scratch = {0};
    FrameList pieces[MAX_PIECES];
    bool has_memory = apply_cut(list, cut, prices.apron, &scratch, pieces);
    *cost = 0;
    for (int i = 0; has_memory && i < MAX_PIECES; i++)
        has_memory = add_price(&pieces[i], prices, cost);
    arena_free(&scratch);
    return has_memory;
}

// Makes the cheapest cut, and says so in `is_cut`, if one costs less than `cost`.
static bool try_cuts(const FrameList *list, Prices prices, double cost, Arena *arena,
                     FrameList pieces[MAX_PIECES], bool *is_cut) {
    Extreme one = {list->frames, arena_alloc(arena, (size_t)list->count, sizeof(Box))},
            other = {NULL, arena_alloc(arena, (size_t)list->count, sizeof(Box))};
    if (!one.changes || !other.changes)
        return false;
    // A gauge may start half full, so the first frame only leads to the two that lie farthest
    // apart.
    other.trimmed = compare_with(list, &one);
    one.trimmed = compare_with(list, &other);
    compare_with(list, &one);
    Box moving = {0};
    for (int i = 0; i < list->count; i++)
        moving = box_union(moving, one.changes[i]);
    const int x = (moving.x0 + moving.x1) / 2, y = (moving.y0 + moving.y1) / 2;
    const Cut cuts[] = {{ACROSS, .middle = x},
                        {DOWN, .middle = y},
                        {ACROSS, x, .gap = prices.apron + 1},
                        {DOWN, y, .gap = prices.apron + 1},
                        {ACROSS, .head = &one, .tail = &other},
                        {ACROSS, .head = &other, .tail = &one},
                        {DOWN, .head = &one, .tail = &other},
                        {DOWN, .head = &other, .tail = &one}};
    const Cut *best = NULL;
    for (const Cut *cut = cuts; cut < cuts + COUNT_OF(cuts) && !(cut->head && prices.keeps_size);
         cut++) {
        double own = 0;
        if (!price_cut(list, *cut, prices, &own))
            return false;
        best = own < cost ? cut : best;
        cost = min_double(own, cost);
    }
    *is_cut = best != NULL;
    return !best || apply_cut(list, *best, prices.apron, arena, pieces);
}

static bool cut_all_over(const FrameList *list, Prices prices, Arena *arena, Buffer *pieces,
                         double *cost) {
    double own = 0;
    FrameList smaller[MAX_PIECES];
    bool is_cut = false;
    if (!add_price(list, prices, &own))
        return false;
    const bool may_gain = own > 2 * prices.part && box_is_empty(list->master.box);
    if (may_gain && !try_cuts(list, prices, own, arena, smaller, &is_cut))
        return false;
    for (int i = 0; is_cut && i < MAX_PIECES; i++)
        if (!cut_all_over(&smaller[i], prices, arena, pieces, cost))
            return false;
    if (!is_cut && own > 0) {
        buffer_add(pieces, list, sizeof *list);
        *cost += own;
    }
    return !pieces->failed;
}

bool cut_frame_list(const FrameList *list, Prices prices, Arena *arena, Buffer *pieces,
                    double *cost) {
    const size_t before = pieces->size;
    double uncut = 0, cut = 0;
    if (!add_price(list, prices, &uncut) || !cut_all_over(list, prices, arena, pieces, &cut))
        return false;
    if (pieces->size > before + sizeof *list && cut > WORTH_CUTTING * uncut) {
        buffer_truncate(pieces, before);
        buffer_add(pieces, list, sizeof *list);
        cut = uncut;
    }
    *cost += cut;
    return !pieces->failed;
}
