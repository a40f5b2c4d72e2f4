// There are two cuts, each across or down:
// - Halves. Each is a clip of its own, and repeats its frames while the other one changes.
// - A wipe. Most of a bar's frame is a crop of the full bar, then comes the edge, and the rest is a
//   crop of the empty bar. Only the edges and those two pictures are stored.
#include "jobs/atlas/parts/cuts.h"

#include "base/limit.h"

// A cut can show as a seam in a sprite that is scaled, so the pieces must cost at most this share.
static const double WORTH_SEAMS = 2.0 / 3;

enum { HEAD, EDGE, TAIL, MOST_PIECES };
typedef enum Axis { ACROSS, DOWN } Axis;

// A frame that others may be crops of.
typedef struct Extreme {
    const Shot *shot;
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

static Shot hashed_within(const Shot *shot, Box box) {
    Shot part = shot_within(shot, box);
    part.hash = box_equal(part.box, shot->box) ? shot->hash : picture_hash(&part.picture);
    return part;
}

// Fills in `changes`, and returns the frame that differs most.
static const Shot *compare_with(const Reel *reel, const Extreme *extreme) {
    int farthest = 0;
    for (int i = 0; i < reel->count; i++) {
        extreme->changes[i] = shots_changed_box(&reel->shots[i], extreme->shot);
        if (slot_area(extreme->changes[i], 0) >= slot_area(extreme->changes[farthest], 0))
            farthest = i;
    }
    return &reel->shots[farthest];
}

static void wipe_frame(const Shot *shot, int index, Cut cut, Reel pieces[MOST_PIECES]) {
    const Box from_head = cut.head->changes[index], from_tail = cut.tail->changes[index];
    const int start = box_is_empty(from_head) ? MAX_SIDE : start_of(from_head, cut.axis),
              end = max_int(start, end_of(from_tail, cut.axis));
    pieces[HEAD].shots[index] = shot_within(cut.head->shot, band(cut.axis, 0, start));
    pieces[EDGE].shots[index] = hashed_within(shot, band(cut.axis, start, end));
    pieces[TAIL].shots[index] = shot_within(cut.tail->shot, band(cut.axis, end, MAX_SIDE));
}

static bool apply_cut(const Reel *reel, Cut cut, Arena *arena, Reel pieces[MOST_PIECES]) {
    for (int i = 0; i < MOST_PIECES; i++)
        if (!reel_create(reel->count, arena, &pieces[i]))
            return false;
    for (int i = 0; i < reel->count; i++) {
        const Shot *shot = &reel->shots[i];
        if (cut.head) {
            wipe_frame(shot, i, cut, pieces);
        } else {
            pieces[HEAD].shots[i] = hashed_within(shot, band(cut.axis, 0, cut.middle));
            pieces[TAIL].shots[i] = hashed_within(shot, band(cut.axis, cut.middle, MAX_SIDE));
        }
    }
    if (cut.head) {
        pieces[HEAD].master = hashed_within(cut.head->shot, reel_box(&pieces[HEAD]));
        pieces[TAIL].master = hashed_within(cut.tail->shot, reel_box(&pieces[TAIL]));
    }
    return true;
}

static bool add_price(const Reel *reel, Prices prices, double *cost) {
    const double area = reel_area(reel, prices.margin);
    *cost += area > 0 ? area + prices.part : 0;
    return area >= 0;
}

static bool price_cut(const Reel *reel, Cut cut, Prices prices, double *cost) {
    Arena scratch = {0};
    Reel pieces[MOST_PIECES];
    bool has_memory = apply_cut(reel, cut, &scratch, pieces);
    *cost = 0;
    for (int i = 0; has_memory && i < MOST_PIECES; i++)
        has_memory = add_price(&pieces[i], prices, cost);
    arena_free(&scratch);
    return has_memory;
}

// Makes the cheapest cut, and says so in `is_cut`, if one costs less than `cost`.
static bool try_cuts(const Reel *reel, Prices prices, double cost, Arena *arena,
                     Reel pieces[MOST_PIECES], bool *is_cut) {
    Extreme one = {reel->shots, arena_alloc(arena, (size_t)reel->count, sizeof(Box))},
            other = {NULL, arena_alloc(arena, (size_t)reel->count, sizeof(Box))};
    if (!one.changes || !other.changes)
        return false;
    // A gauge may start half full, so the first frame only leads to the two that lie farthest
    // apart.
    other.shot = compare_with(reel, &one);
    one.shot = compare_with(reel, &other);
    compare_with(reel, &one);
    Box moving = {0};
    for (int i = 0; i < reel->count; i++)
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
        if (!price_cut(reel, *cut, prices, &own))
            return false;
        best = own < cost ? cut : best;
        cost = least(own, cost);
    }
    *is_cut = best != NULL;
    return !best || apply_cut(reel, *best, arena, pieces);
}

static bool cut_all_over(const Reel *reel, Prices prices, Arena *arena, Buffer *pieces,
                         double *cost) {
    double own = 0;
    Reel smaller[MOST_PIECES];
    bool is_cut = false;
    if (!add_price(reel, prices, &own))
        return false;
    const bool may_gain = own > 2 * prices.part && box_is_empty(reel->master.box);
    if (may_gain && !try_cuts(reel, prices, own, arena, smaller, &is_cut))
        return false;
    for (int i = 0; is_cut && i < MOST_PIECES; i++)
        if (!cut_all_over(&smaller[i], prices, arena, pieces, cost))
            return false;
    if (!is_cut && own > 0) {
        buffer_add(pieces, reel, sizeof *reel);
        *cost += own;
    }
    return !pieces->failed;
}

bool cut_reel(const Reel *reel, Prices prices, Arena *arena, Buffer *pieces, double *cost) {
    const size_t before = pieces->size;
    double uncut = 0, cut = 0;
    if (!add_price(reel, prices, &uncut) || !cut_all_over(reel, prices, arena, pieces, &cut))
        return false;
    if (pieces->size > before + sizeof *reel && cut > WORTH_SEAMS * uncut) {
        buffer_truncate(pieces, before);
        buffer_add(pieces, reel, sizeof *reel);
        cut = uncut;
    }
    *cost += cut;
    return !pieces->failed;
}
