// Small glyphs are drawn once, and printed from their stamps. Large ones are one figure.
#include "draw/layers/text/lettering.h"

#include "draw/vector/stroke.h"

// A glyph's origin goes to the nearest of so many places across a pixel, so that its stamp can be
// used again.
enum { PHASES = 16 };
// How far a stamp may reach from that origin, in pixels.
enum { STAMP_REACH = 128 };
enum { RECENT_LETTERS = 32 };

static const char FEWER_GLYPHS[] = "split the text over several layers";

// With the axes that follow it, all that decides the picture of a glyph at one phase.
typedef struct StyleKey {
    Address font;
    Matrix to_output;
    double outline;
    int64_t antialias;
} StyleKey;

typedef struct Stamps {
    const Stamp *glyph, *around; // the first is NULL until they are made
} Stamps;

// A glyph in one style.
typedef struct Letter {
    const Outline *outline;
    Extent extent; // in pixels from its origin, with the line around it
    bool is_small;
    uint32_t glyph;
    Stamps *stamps[PHASES]; // by the phase down: NULL, or one for each phase across
} Letter;

// A text has few letters, and most are found here without a search.
typedef struct Style {
    Letter *recent[RECENT_LETTERS]; // by their glyphs' last bits
} Style;

typedef struct LetterKey {
    Address style;
    int64_t glyph;
} LetterKey;

static Style *find_style(const Lettering *lettering, Memo *memo) {
    const StyleKey head = {address_of(lettering->font), lettering->space.to_output,
                           lettering->outline, lettering->space.antialias};
    Buffer *key = &memo->key;
    buffer_truncate(key, 0);
    buffer_add(key, &head, sizeof head);
    buffer_add(key, lettering->axes, lettering->font->axes.size);
    Style *style = key->failed ? NULL : map_get(&memo->map, key->data, key->size);
    if (style || key->failed)
        return style;
    style = arena_alloc(&memo->arena, 1, sizeof *style);
    return style && map_put(&memo->map, key->data, key->size, style) ? style : NULL;
}

static Letter *look_up_letter(const Lettering *lettering, const Style *style, uint32_t glyph,
                              Memo *memo) {
    const LetterKey key = {address_of(style), glyph};
    Letter *letter = map_get(&memo->map, &key, sizeof key);
    if (letter)
        return letter;
    const Outline *outline = glyph_outline(lettering->instance, glyph, &memo->arena);
    if (!outline || !(letter = arena_alloc(&memo->arena, 1, sizeof *letter)))
        return NULL;
    const Vec2 margin = {lettering->outline, lettering->outline},
               low = vec2_sub(outline->extent.low, margin),
               high = vec2_add(outline->extent.high, margin);
    Extent extent = NO_EXTENT;
    for (int corner = 0; corner < 4 && !extent_is_empty(outline->extent); corner++)
        extent_add(&extent,
                   matrix_apply(lettering->space.to_output,
                                (Vec2){corner % 2 ? low.x : high.x, corner / 2 ? low.y : high.y}));
    *letter = (Letter){
        outline, extent,
        most(most(extent.high.x, -extent.low.x), most(extent.high.y, -extent.low.y)) <= STAMP_REACH,
        .glyph = glyph};
    return map_put(&memo->map, &key, sizeof key, letter) ? letter : NULL;
}

static Letter *find_letter(const Lettering *lettering, Style *style, uint32_t glyph, Memo *memo) {
    Letter **recent = &style->recent[glyph % RECENT_LETTERS];
    if (!*recent || (*recent)->glyph != glyph)
        *recent = look_up_letter(lettering, style, glyph, memo);
    return *recent;
}

static void add_outline_stroke(const Lettering *lettering, const Polylines *lines,
                               Polylines *stroke) {
    if (lettering->outline > 0)
        stroke_polylines(lines, (Nib){2 * lettering->outline, JOIN_ROUND, .cap = END_ROUND},
                         fineness_under(lettering->space.to_output, 0), stroke);
}

static bool make_stamps(const Lettering *lettering, const Letter *letter, Vec2 phase,
                        const Stage *stage, Stamps *stamps) {
    const int reach = STAMP_REACH + 1;
    const Space space = {lettering->space.to_output,
                         phase,
                         {-reach, -reach, reach, reach},
                         .antialias = lettering->space.antialias};
    Arena *arena = &stage->memo->arena;
    Polylines lines = {0}, stroke = {0};
    polylines_add_outline(&lines, letter->outline, (Vec2){0, 0},
                          fineness_under(space.to_output, 0));
    add_outline_stroke(lettering, &lines, &stroke);
    const bool is_made =
        check_polylines(&lines, stage, FEWER_GLYPHS) &&
        check_polylines(&stroke, stage, FEWER_GLYPHS) &&
        (stamps->glyph = stamp_make((Figure){.lines = &lines}, &space, arena)) &&
        (lettering->outline == 0 ||
         (stamps->around = stamp_make((Figure){&lines, .more = &stroke}, &space, arena)));
    polylines_free(&lines);
    polylines_free(&stroke);
    return is_made;
}

// In the output, counted in phases.
static Vec2 origin_of(const Lettering *lettering, const Glyph *glyph) {
    const Vec2 exact = space_apply(&lettering->space, glyph->at),
               near = {floor(exact.x * PHASES + 0.5), floor(exact.y * PHASES + 0.5)};
    return lettering->space.antialias ? near
                                      : (Vec2){floor(near.x / PHASES + 0.5) * PHASES,
                                               floor(near.y / PHASES + 0.5) * PHASES};
}

static bool shows(const Letter *letter, Vec2 origin, Box box) {
    const Extent extent = letter->extent;
    return origin.x + extent.high.x > box.x0 && origin.x + extent.low.x < box.x1 &&
           origin.y + extent.high.y > box.y0 && origin.y + extent.low.y < box.y1;
}

static Print print_at(const Stamp *stamp, int x, int y) {
    const Box own = stamp->bounds;
    return (Print){stamp, {own.x0 + x, own.y0 + y, own.x1 + x, own.y1 + y}};
}

// What is gathered of all the glyphs.
typedef struct Page {
    Print *glyphs, *around;
    int count;
    Polylines large;
} Page;

static bool add_glyph(const Lettering *lettering, Letter *letter, Vec2 phases, const Stage *stage,
                      Page *page) {
    const Space *space = &lettering->space;
    const Vec2 origin = vec2_scale(phases, 1.0 / PHASES);
    if (!shows(letter, origin, whole_blocks(stage->window)))
        return true;
    if (!letter->is_small) {
        polylines_add_outline(
            &page->large, letter->outline,
            matrix_apply(matrix_inverse(space->to_output), vec2_sub(origin, space->origin)),
            fineness_under(space->to_output, 0));
        return true;
    }
    const int x = floor_div((int)phases.x, PHASES), y = floor_div((int)phases.y, PHASES);
    Stamps **row = &letter->stamps[(int)phases.y - y * PHASES];
    if (!*row && !(*row = arena_alloc(&stage->memo->arena, PHASES, sizeof **row)))
        return false;
    Stamps *stamps = *row + ((int)phases.x - x * PHASES);
    if (!stamps->glyph &&
        !make_stamps(lettering, letter, (Vec2){origin.x - x, origin.y - y}, stage, stamps))
        return false;
    if (stamps->around)
        page->around[page->count] = print_at(stamps->around, x, y);
    page->glyphs[page->count++] = print_at(stamps->glyph, x, y);
    return true;
}

static bool cover_large(const Lettering *lettering, const Polylines *lines, const Stage *stage,
                        Coats *coats) {
    const Space *space = &lettering->space;
    if (!check_polylines(lines, stage, FEWER_GLYPHS))
        return false;
    if (polyline_count(lines) == 0)
        return true;
    Polylines stroke = {0};
    add_outline_stroke(lettering, lines, &stroke);
    const bool is_made =
        check_polylines(&stroke, stage, FEWER_GLYPHS) &&
        rasterize((Figure){.lines = lines}, space, stage->arena, &coats->main.cover) &&
        (lettering->outline == 0 ||
         rasterize((Figure){lines, .more = &stroke}, space, stage->arena, &coats->around.cover));
    polylines_free(&stroke);
    return is_made;
}

bool cover_lettering(const Lettering *lettering, const Stage *stage, Coats *coats) {
    const Glyph *glyphs = BUFFER_ITEMS(&lettering->layout->glyphs, Glyph);
    const int count = BUFFER_COUNT(&lettering->layout->glyphs, Glyph);
    const bool has_outline = lettering->outline > 0;
    Style *style = find_style(lettering, stage->memo);
    Page page = {arena_alloc(stage->arena, (size_t)count, sizeof(Print)),
                 .around =
                     arena_alloc(stage->arena, has_outline ? (size_t)count : 0, sizeof(Print))};
    bool is_made = style && page.glyphs && page.around;
    for (const Glyph *glyph = glyphs; is_made && glyph < glyphs + count; glyph++) {
        Letter *letter = find_letter(lettering, style, glyph->id, stage->memo);
        is_made = letter && add_glyph(lettering, letter, origin_of(lettering, glyph), stage, &page);
    }
    is_made =
        is_made && cover_large(lettering, &page.large, stage, coats) &&
        prints_make(page.glyphs, page.count, stage->window, stage->arena, &coats->main.prints) &&
        prints_make(page.around, has_outline ? page.count : 0, stage->window, stage->arena,
                    &coats->around.prints);
    polylines_free(&page.large);
    return is_made;
}
