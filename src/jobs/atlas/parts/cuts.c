// There are two cuts, each across or down:
// - Halves. Each is a clip of its own, and repeats its frames while the other one changes.
// - A wipe. Most of a bar's frame is a crop of the full bar, then comes the edge, and the rest is a
//   crop of the empty bar. Only the edges and those two pictures are stored.
#include "jobs/atlas/parts/cuts.h"

#include "base/limit.h"

// A cut can show as a seam in a sprite that is scaled, so the pieces must cost at most this share.
static const double WORTH_SEAMS = 2.0 / 3;

enum { HEAD, EDGE, TAIL, MAX_PIECES };
typedef enum Axis { ACROSS, DOWN } Axis;

// A frame that others may be crops of.
typedef struct Extreme {
    const TrimmedFrame *trimmed;
    Box *changes; // for each frame, where it differs from this one
} Extreme;

typedef struct Cut {
    Axis axis;
    int middle;                 // for halves
    const Extreme *head, *tail; // for a wipe; else NULL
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

static TrimmedFrame hashed_within(const TrimmedFrame *trimmed, Box box) {
    TrimmedFrame part = trimmed_frame_within(trimmed, box);
    part.hash = box_equal(part.box, trimmed->box) ? trimmed->hash : picture_hash(&part.picture);
    return part;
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

static void wipe_frame(const TrimmedFrame *trimmed, int index, Cut cut,
                       FrameList pieces[MAX_PIECES]) {
    const Box from_head = cut.head->changes[index], from_tail = cut.tail->changes[index];
    const int start = box_is_empty(from_head) ? MAX_SIDE : start_of(from_head, cut.axis),
              end = max_int(start, end_of(from_tail, cut.axis));
    pieces[HEAD].frames[index] = trimmed_frame_within(cut.head->trimmed, band(cut.axis, 0, start));
    pieces[EDGE].frames[index] = hashed_within(trimmed, band(cut.axis, start, end));
    pieces[TAIL].frames[index] =
        trimmed_frame_within(cut.tail->trimmed, band(cut.axis, end, MAX_SIDE));
}

static bool apply_cut(const FrameList *list, Cut cut, Arena *arena, FrameList pieces[MAX_PIECES]) {
    for (int i = 0; i < MAX_PIECES; i++)
        if (!frame_list_create(list->count, arena, &pieces[i]))
            return false;
    for (int i = 0; i < list->count; i++) {
        const TrimmedFrame *trimmed = &list->frames[i];
        if (cut.head) {
            wipe_frame(trimmed, i, cut, pieces);
        } else {
            pieces[HEAD].frames[i] = hashed_within(trimmed, band(cut.axis, 0, cut.middle));
            pieces[TAIL].frames[i] = hashed_within(trimmed, band(cut.axis, cut.middle, MAX_SIDE));
        }
    }
    if (cut.head) {
        pieces[HEAD].master = hashed_within(cut.head->trimmed, frame_list_box(&pieces[HEAD]));
        pieces[TAIL].master = hashed_within(cut.tail->trimmed, frame_list_box(&pieces[TAIL]));
    }
    return true;
}

static bool add_price(const FrameList *list, Prices prices, double *cost) {
    const double area = frame_list_area(list, prices.margin);
    *cost += area > 0 ? area + prices.part : 0;
    return area >= 0;
}

static bool price_cut(const FrameList *list, Cut cut, Prices prices, double *cost) {
    Arena scratch = {0};
    FrameList pieces[MAX_PIECES];
    bool has_memory = apply_cut(list, cut, &scratch, pieces);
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
    const Cut cuts[] = {{ACROSS, .middle = (moving.x0 + moving.x1) / 2},
                        {DOWN, .middle = (moving.y0 + moving.y1) / 2},
                        {ACROSS, 0, &one, &other},
                        {ACROSS, 0, &other, &one},
                        {DOWN, 0, &one, &other},
                        {DOWN, 0, &other, &one}};
    const Cut *best = NULL;
    for (const Cut *cut = cuts; cut < cuts + COUNT_OF(cuts); cut++) {
        double own = 0;
        if (!price_cut(list, *cut, prices, &own))
            return false;
        best = own < cost ? cut : best;
        cost = min_double(own, cost);
    }
    *is_cut = best != NULL;
    return !best || apply_cut(list, *best, arena, pieces);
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
    if (pieces->size > before + sizeof *list && cut > WORTH_SEAMS * uncut) {
        buffer_truncate(pieces, before);
        buffer_add(pieces, list, sizeof *list);
        cut = uncut;
    }
    *cost += cut;
    return !pieces->failed;
}
