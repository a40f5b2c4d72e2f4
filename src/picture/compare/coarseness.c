#include "picture/compare/coarseness.h"

enum {
    NEAR = 2, // margins around the cell
    FAR = MARGIN - 1,
    GRADIENT_STEP = 4 * BLUR_WEIGHT, // from pixel to pixel, so much is no edge
    GROUND_RANGE = 16 * BLUR_WEIGHT, // and so much over a whole patch
    CROSSINGS_OF_TWO_LINES = 4,
    CROSSINGS_OF_A_SOLID = 3, // a row and a column together: only one may pass through it
};

// What counts as an edge: a step of over `height`, or with `ground` one from that colour to
// another.
typedef struct EdgeKind {
    int height;
    const int *ground;
} EdgeKind;

static bool is_edge(EdgeKind kind, const int *from, const int *to) {
    return kind.ground ? (gap_between(from, kind.ground) > kind.height) !=
                             (gap_between(to, kind.ground) > kind.height)
                       : gap_between(from, to) > kind.height;
}

// The edges that the rows and columns around a cell cross.
typedef struct Crossings {
    int count, min_step, sum_of_steps;
    int most[2]; // in one column, and in one row
} Crossings;

static Crossings find_crossings(const Patch *patch, int margin, EdgeKind kind) {
    const Box box = around_cell(margin);
    Crossings found = {.min_step = INT32_MAX};
    for (int is_row = 0; is_row < 2; is_row++) {
        for (int line = box.y0; line < box.y1; line++) {
            const int before = found.count;
            for (int at = box.x0; at < box.x1 - 1; at++) {
                const int *from = is_row ? patch->at[line][at] : patch->at[at][line],
                          *to = is_row ? patch->at[line][at + 1] : patch->at[at + 1][line];
                if (!is_edge(kind, from, to))
                    continue;
                found.count++;
                found.min_step = min_int(found.min_step, gap_between(from, to));
                found.sum_of_steps += gap_between(from, to);
            }
            found.most[is_row] = max_int(found.most[is_row], found.count - before);
        }
    }
    return found;
}

// The mean step from a flat ground into one solid shape, or 0 if the patch shows anything else.
static int outline_height(const Patch *patch, const int *ground) {
    const Crossings found = find_crossings(patch, FAR, (EdgeKind){GROUND_RANGE, ground});
    return found.count > 0 && found.most[0] + found.most[1] <= CROSSINGS_OF_A_SOLID
               ? found.sum_of_steps / found.count
               : 0;
}

static bool has_ground_near(const Patch *patch, int x, int y, const int *ground) {
    for (int row = y - NEAR; row <= y + NEAR; row++)
        for (int column = x - NEAR; column <= x + NEAR; column++)
            if (gap_between(patch->at[row][column], ground) <= GROUND_RANGE)
                return true;
    return false;
}

static bool outline_has_jumped(const Patch patches[2], const int *ground) {
    const Box box = around_cell(FAR);
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            if (is_edge((EdgeKind){GROUND_RANGE, ground}, patches[0].at[y][x], patches[1].at[y][x]))
                return true;
    return false;
}

// A sprite's outline jumps or stays while its texture slides. One that stays excuses nothing deep
// inside, such as the number on a bar. One that has lost its anti-aliasing has grown steeper by
// over a quarter.
static void add_solid(const Patch patches[2], const int *ground, Coarseness *coarseness) {
    const int a = outline_height(&patches[0], ground), b = outline_height(&patches[1], ground),
              height = max_int(a, b);
    if (4 * min_int(a, b) <= 3 * height)
        return;
    const bool has_jumped = outline_has_jumped(patches, ground);
    const Box box = around_cell(NEAR);
    for (int y = box.y0; y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            if (coarseness->at[y][x] < height &&
                (has_jumped || has_ground_near(patches, x, y, ground)))
                coarseness->at[y][x] = height;
}

static bool is_between(const Patch *own, const Patch *other, int x, int y, int dx, int dy,
                       int slack) {
    for (int c = 0; c < CHANNELS; c++) {
        const int a = other->at[y][x][c], b = other->at[y][x + dx][c], d = other->at[y + dy][x][c],
                  e = other->at[y + dy][x + dx][c];
        if (own->at[y][x][c] < min_int(min_int(a, b), min_int(d, e)) - slack ||
            own->at[y][x][c] > max_int(max_int(a, b), max_int(d, e)) + slack)
            return false;
    }
    return true;
}

// Whether each picture has, towards one corner of every pixel, what the other has on it.
static bool jumps_one_way(const Patch patches[2], int slack) {
    const Box box = around_cell(FAR);
    bool all_do = false;
    for (int corner = 0; corner < 4 && !all_do; corner++) {
        const int dx = corner % 2 ? 1 : -1, dy = corner / 2 ? 1 : -1;
        all_do = true;
        for (int y = box.y0; all_do && y < box.y1; y++)
            for (int x = box.x0; all_do && x < box.x1; x++)
                all_do = is_between(&patches[0], &patches[1], x, y, dx, dy, slack) &&
                         is_between(&patches[1], &patches[0], x, y, -dx, -dy, slack);
    }
    return all_do;
}

// Multisampled edges step by a share of the contrast, and hard ones by all of it. Those of a
// bitmap font crowd, or jump both ways.
static int coarseness_of_lines(const Patch patches[2], int contrast) {
    const EdgeKind any = {.height = GRADIENT_STEP}, hard = {.height = contrast / 2};
    const int height = min_int(find_crossings(&patches[0], NEAR, any).min_step,
                               find_crossings(&patches[1], NEAR, any).min_step);
    if (height <= hard.height)
        return height;
    for (const Patch *patch = patches; patch < patches + 2; patch++) {
        const Crossings found = find_crossings(patch, FAR, hard);
        if (max_int(found.most[0], found.most[1]) > CROSSINGS_OF_TWO_LINES)
            return 0;
    }
    return height <= contrast && jumps_one_way(patches, GROUND_RANGE) ? height : 0;
}

Coarseness coarseness_of(const Patch patches[2], int contrast) {
    Coarseness coarseness;
    const int of_lines = coarseness_of_lines(patches, contrast);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            coarseness.at[y][x] = of_lines;
    const Box box = around_cell(FAR);
    for (int corner = 0; corner < 4; corner++)
        add_solid(patches,
                  patches->at[corner / 2 ? box.y0 : box.y1 - 1][corner % 2 ? box.x0 : box.x1 - 1],
                  &coarseness);
    return coarseness;
}
