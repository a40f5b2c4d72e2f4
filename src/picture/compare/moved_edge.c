// A move takes a whole neighbourhood along, while a changed digit leaves the rest of itself in
// place. So for each cell of pixels this seeks one move that fits all pixels in and around it.
// tests/bench/edges.py measures both kinds of error, and the shares below come from it.
#include "picture/compare/moved_edge.h"

#include "picture/compare/coarseness.h"

#include <stdlib.h>

enum {
    EIGHTHS = 8,  // of a pixel, in which a picture is moved
    STEPS = 9,    // of a move from -1 to 1 pixel
    SHARINGS = 3, // the expected picture makes none of a move, half, or all
    MOVES = STEPS * STEPS * SHARINGS,
};

// One way to compare: how far around the cell, and what may remain once the move is undone.
typedef struct MatchRule {
    int margin;
    bool is_blurred;
    int percent_of_contrast, percent_of_coarseness;
} MatchRule;

// Blurred, a true move leaves up to 6 % and a changed digit over 8 %, and a hard edge that jumps
// by a whole pixel a fifth of its height more. But stripes blur to one grey however they run, so a
// rough fit without the blur must hold too.
static const MatchRule MATCH_RULES[] = {{2, true, 7, 20}, {1, false, 40, 100}};

// In eighths of a pixel from the patch's corner, and EIGHTHS squared times too bright.
static void sample(const Patch *patch, int x, int y, int color[CHANNELS]) {
    const int left = x / EIGHTHS, top = y / EIGHTHS, right_share = x % EIGHTHS,
              lower_share = y % EIGHTHS;
    for (int c = 0; c < CHANNELS; c++) {
        const int upper = patch->at[top][left][c] * (EIGHTHS - right_share) +
                          patch->at[top][left + 1][c] * right_share,
                  lower = patch->at[top + 1][left][c] * (EIGHTHS - right_share) +
                          patch->at[top + 1][left + 1][c] * right_share;
        color[c] = upper * (EIGHTHS - lower_share) + lower * lower_share;
    }
}

// Moving a picture by part of a pixel softens it. Either may be the sharper, so they share the
// move.
static bool move_fits(const Patch patches[2], int move, const MatchRule *rule, int slack,
                      const Coarseness *coarseness) {
    const int step = 2 * EIGHTHS / (STEPS - 1), dx = move % STEPS * step - EIGHTHS,
              dy = move / STEPS % STEPS * step - EIGHTHS, halves = move / (STEPS * STEPS);
    const Box box = around_cell(rule->margin);
    if (halves == 1 && !rule->is_blurred) // that would soften both, like the blur
        return false;
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            const int first_x = x * EIGHTHS + dx * halves / 2,
                      first_y = y * EIGHTHS + dy * halves / 2;
            int first[CHANNELS], second[CHANNELS];
            sample(&patches[0], first_x, first_y, first);
            sample(&patches[1], first_x - dx, first_y - dy, second);
            const int own_slack = slack + coarseness->at[y][x] * rule->percent_of_coarseness / 100;
            if (gap_between(first, second) > own_slack * EIGHTHS * EIGHTHS)
                return false;
        }
    }
    return true;
}

static bool cell_has_moved(EdgeMatcher *matcher, int left, int top) {
    Patch sharp[2], blurred[2];
    patch_read(matcher->expected, left, top, &sharp[0], &blurred[0]);
    patch_read(matcher->actual, left, top, &sharp[1], &blurred[1]);
    static const Coarseness smooth;
    const int rounding = 1, tolerance = BLUR_WEIGHT * max_int(matcher->levels, rounding),
              contrast =
                  contrast_of_changes(sharp, MATCH_RULES->margin, BLUR_WEIGHT * matcher->levels);
    for (int i = 0; i < COUNT_OF(MATCH_RULES); i++) {
        const MatchRule *rule = &MATCH_RULES[i];
        const Patch *patches = rule->is_blurred ? blurred : sharp;
        const int slack = tolerance + contrast * rule->percent_of_contrast / 100;
        int *move = &matcher->last_moves[i];
        if (move_fits(patches, *move, rule, slack, &smooth)) // as most do, and at less cost
            continue;
        const Coarseness coarseness = coarseness_of(sharp, contrast);
        for (int untried = MOVES; !move_fits(patches, *move, rule, slack, &coarseness);
             *move = (*move + 1) % MOVES)
            if (--untried == 0)
                return false;
    }
    return true;
}

// A flat part that has changed its colour may fit too, if it is narrow. But a move changes a pixel
// only by about as much as it differs from its neighbours.
static bool lies_on_an_edge(const EdgeMatcher *matcher, int x, int y) {
    const uint32_t own[] = {pixel_at(matcher->expected, x, y), pixel_at(matcher->actual, x, y)};
    int steps[CHANNELS] = {0};
    for (int i = 0; i < 2 * 3 * 3; i++) {
        const uint32_t other = pixel_at(i % 2 ? matcher->actual : matcher->expected,
                                        x - 1 + i / 2 % 3, y - 1 + i / 2 / 3);
        for (int c = 0; c < CHANNELS; c++)
            steps[c] =
                max_int(steps[c], abs((int)channel_of(other, c) - (int)channel_of(own[i % 2], c)));
    }
    bool has_step = false;
    for (int c = 0; c < CHANNELS; c++) {
        if (abs((int)channel_of(own[0], c) - (int)channel_of(own[1], c)) >
            2 * steps[c] + matcher->levels)
            return false;
        has_step |= steps[c] > 0;
    }
    return has_step;
}

bool is_moved_edge(EdgeMatcher *matcher, int x, int y) {
    if (!lies_on_an_edge(matcher, x, y))
        return false;
    const int column = x / CELL,
              number = 1 + column + y / CELL * ceil_div(matcher->expected->width, CELL);
    const int slot = column % CACHED_CELLS;
    if (matcher->cells[slot].number != number) {
        matcher->cells[slot].number = number;
        matcher->cells[slot].has_moved = cell_has_moved(matcher, x - x % CELL, y - y % CELL);
    }
    return matcher->cells[slot].has_moved;
}
