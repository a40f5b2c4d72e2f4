#include "layers/text/lettering.h"

#include "layers/text/stamp.h"
#include "layers/vector/coats.h"
#include "layers/vector/raster.h"
#include "layers/vector/stroke.h"

#include <string.h>

// A glyph's origin goes to the nearest of so many places across a pixel, so that its picture can
// be used again. Larger glyphs than this are drawn afresh.
enum { PHASES = 16, LARGEST_STAMP = 128 };

// All that decides the picture of a glyph at one phase.
typedef struct StyleKey {
    const Font *font;
    Matrix to_output;
    int antialias;
    int axes[MAX_AXES];
} StyleKey;

// A glyph in one style.
typedef struct Letter {
    const Outline *outline;
    Extent extent; // in pixels from its origin
} Letter;

typedef struct PlacedLetter {
    const Letter *letter;
    Vec2 origin; // in the output
} PlacedLetter;

typedef struct MemoKey {
    const void *owner;
    uint64_t index;
} MemoKey;

// The same address for the same style.
static const void *find_style(const Lettering *lettering, Memo *memo) {
    StyleKey key = {lettering->typeface->font, lettering->space.to_output,
                    .antialias = lettering->space.antialias};
    unsigned count = 0;
    const int *axes = hb_font_get_var_coords_normalized(lettering->typeface->instance, &count);
    count = count < MAX_AXES ? count : MAX_AXES;
    for (unsigned i = 0; i < count; i++)
        key.axes[i] = axes[i];
    const size_t size = offsetof(StyleKey, axes) + count * sizeof *axes;
    const void *style = map_get(&memo->map, &key, size);
    if (!style && (style = arena_alloc(&memo->arena, 1, 1)) &&
        !map_put(&memo->map, &key, size, style))
        return NULL;
    return style;
}

static const Letter *find_letter(const Lettering *lettering, const void *style, uint32_t glyph,
                                 Memo *memo) {
    const MemoKey key = {style, glyph};
    Letter *letter = map_get(&memo->map, &key, sizeof key);
    if (letter)
        return letter;
    const Outline *outline = glyph_outline(lettering->typeface->instance, glyph, &memo->arena);
    if (!outline || !(letter = arena_alloc(&memo->arena, 1, sizeof *letter)))
        return NULL;
    *letter = (Letter){outline, NO_EXTENT};
    const Extent box = outline->extent;
    for (int i = 0; i < 4 && !extent_is_empty(box); i++)
        extent_add(&letter->extent, matrix_apply(lettering->space.to_output,
                                                 (Vec2){i & 1 ? box.low.x : box.high.x,
                                                        i & 2 ? box.low.y : box.high.y}));
    return map_put(&memo->map, &key, sizeof key, letter) ? letter : NULL;
}

static double snapped(double place, bool antialias) {
    const double phased = floor(place * PHASES + 0.5) / PHASES;
    return antialias ? phased : floor(phased + 0.5);
}

static Extent extent_of(PlacedLetter placed) {
    return (Extent){vec2_add(placed.letter->extent.low, placed.origin),
                    vec2_add(placed.letter->extent.high, placed.origin)};
}

static bool is_small(const Letter *letter) {
    const Extent box = letter->extent;
    return most(box.high.x, -box.low.x) <= LARGEST_STAMP &&
           most(box.high.y, -box.low.y) <= LARGEST_STAMP;
}

static const Stamp *find_stamp(const Lettering *lettering, const Letter *letter, Vec2 phase,
                               Memo *memo) {
    const MemoKey key = {letter, (uint64_t)((phase.y * PHASES + phase.x) * PHASES)};
    const Stamp *stamp = map_get(&memo->map, &key, sizeof key);
    if (stamp)
        return stamp;
    const int reach = LARGEST_STAMP + 1;
    const Space space = {lettering->space.to_output,
                         phase,
                         {-reach, -reach, reach, reach},
                         lettering->space.antialias};
    stamp = stamp_make(letter->outline, &space, &memo->arena);
    return stamp && map_put(&memo->map, &key, sizeof key, stamp) ? stamp : NULL;
}

static bool stamp_letters(const Lettering *lettering, const PlacedLetter *placed, int count,
                          const Stage *stage, Coverage *cover) {
    Box bounds = {0};
    for (int i = 0; i < count; i++)
        bounds = box_union(bounds, pixels_within(stage->window, extent_of(placed[i])));
    if (!coverage_start(cover, bounds, stage->arena))
        return false;
    for (int i = 0; i < count; i++) {
        if (box_is_empty(pixels_within(cover->box, extent_of(placed[i]))))
            continue;
        const Vec2 pixel = {floor(placed[i].origin.x), floor(placed[i].origin.y)};
        const Stamp *stamp =
            find_stamp(lettering, placed[i].letter, vec2_sub(placed[i].origin, pixel), stage->memo);
        if (!stamp || !stamp_add(stamp, (int)pixel.x, (int)pixel.y, cover, stage->arena))
            return false;
    }
    return true;
}

// Draws all the letters as one figure. Either coverage may be NULL.
static bool trace_letters(const Lettering *lettering, const PlacedLetter *placed, int count,
                          const Stage *stage, Coverage *glyphs, Coverage *around) {
    static const char remedy[] = "split the text over several layers";
    const Space *space = &lettering->space;
    const Matrix to_units = matrix_inverse(space->to_output);
    const Fineness fineness = fineness_under(space->to_output, 0);
    Polylines lines = {0}, stroke = {0};
    for (int i = 0; i < count; i++)
        polylines_add_outline(&lines, placed[i].letter->outline,
                              matrix_apply(to_units, vec2_sub(placed[i].origin, space->origin)),
                              fineness);
    bool is_made = check_polylines(&lines, stage, remedy) &&
                   (!glyphs || rasterize((Figure){.lines = &lines}, space, stage->arena, glyphs));
    if (is_made && around) {
        stroke_polylines(&lines, (Nib){2 * lettering->outline, JOIN_ROUND, .cap = END_ROUND},
                         fineness, &stroke);
        is_made = check_polylines(&stroke, stage, remedy) &&
                  rasterize((Figure){&lines, .more = &stroke}, space, stage->arena, around);
    }
    polylines_free(&lines);
    polylines_free(&stroke);
    return is_made;
}

bool cover_lettering(const Lettering *lettering, const Stage *stage, Coverage *glyphs,
                     Coverage *around) {
    const Buffer *all = &lettering->layout->glyphs;
    const void *style = find_style(lettering, stage->memo);
    PlacedLetter *placed =
        arena_alloc(stage->arena, (size_t)BUFFER_COUNT(all, Glyph), sizeof *placed);
    if (!style || !placed)
        return false;
    int count = 0;
    bool are_small = true;
    for (int i = 0; i < BUFFER_COUNT(all, Glyph); i++) {
        const Glyph glyph = BUFFER_ITEMS(all, Glyph)[i];
        const Letter *letter = find_letter(lettering, style, glyph.id, stage->memo);
        if (!letter)
            return false;
        if (extent_is_empty(letter->extent))
            continue;
        const Vec2 origin = space_apply(&lettering->space, glyph.at);
        const bool antialias = lettering->space.antialias;
        placed[count++] =
            (PlacedLetter){letter, {snapped(origin.x, antialias), snapped(origin.y, antialias)}};
        are_small &= is_small(letter);
    }
    const bool has_outline = lettering->outline > 0;
    if (are_small && !stamp_letters(lettering, placed, count, stage, glyphs))
        return false;
    return (are_small && !has_outline) ||
           trace_letters(lettering, placed, count, stage, are_small ? NULL : glyphs,
                         has_outline ? around : NULL);
}
