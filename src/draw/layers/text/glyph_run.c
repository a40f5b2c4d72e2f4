// Small glyphs are drawn once, and copied from their stamps. Large ones are one figure.
#include "draw/layers/text/glyph_run.h"

#include "vector/stroke.h"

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
typedef struct StyledGlyph {
    const Outline *outline;
    Extent extent; // in pixels from its origin, with the line around it
    bool is_small;
    uint32_t glyph;
    Stamps *stamps[PHASES]; // by the phase down: NULL, or one for each phase across
} StyledGlyph;

// A text has few letters, and most are found here without a search.
typedef struct Style {
    StyledGlyph *recent[RECENT_LETTERS]; // by their glyphs' last bits
} Style;

typedef struct StyledGlyphKey {
    Address style;
    int64_t glyph;
} StyledGlyphKey;

static Style *find_style(const GlyphRun *run, RendererCache *renderer_cache) {
    const StyleKey head = {address_of(run->font), run->mapping.to_output, run->outline,
                           run->mapping.antialias};
    Buffer *key = &renderer_cache->key;
    buffer_truncate(key, 0);
    buffer_add(key, &head, sizeof head);
    buffer_add(key, run->axes, run->font->axes.size);
    Style *style = key->failed ? NULL : map_get(&renderer_cache->map, key->data, key->size);
    if (style || key->failed)
        return style;
    style = arena_alloc(&renderer_cache->arena, 1, sizeof *style);
    return style && map_put(&renderer_cache->map, key->data, key->size, style) ? style : NULL;
}

static StyledGlyph *look_up_letter(const GlyphRun *run, const Style *style, uint32_t glyph,
                                   RendererCache *renderer_cache) {
    const StyledGlyphKey key = {address_of(style), glyph};
    StyledGlyph *letter = map_get(&renderer_cache->map, &key, sizeof key);
    if (letter)
        return letter;
    const Outline *outline = glyph_outline(run->instance, glyph, &renderer_cache->arena);
    if (!outline || !(letter = arena_alloc(&renderer_cache->arena, 1, sizeof *letter)))
        return NULL;
    const Vec2 margin = {run->outline, run->outline}, low = vec2_sub(outline->extent.low, margin),
               high = vec2_add(outline->extent.high, margin);
    Extent extent = NO_EXTENT;
    for (int corner = 0; corner < 4 && !extent_is_empty(outline->extent); corner++)
        extent_add(&extent,
                   matrix_apply(run->mapping.to_output,
                                (Vec2){corner % 2 ? low.x : high.x, corner / 2 ? low.y : high.y}));
    *letter = (StyledGlyph){outline, extent,
                            max_double(max_double(extent.high.x, -extent.low.x),
                                       max_double(extent.high.y, -extent.low.y)) <= STAMP_REACH,
                            .glyph = glyph};
    return map_put(&renderer_cache->map, &key, sizeof key, letter) ? letter : NULL;
}

static StyledGlyph *find_letter(const GlyphRun *run, Style *style, uint32_t glyph,
                                RendererCache *renderer_cache) {
    StyledGlyph **recent = &style->recent[glyph % RECENT_LETTERS];
    if (!*recent || (*recent)->glyph != glyph)
        *recent = look_up_letter(run, style, glyph, renderer_cache);
    return *recent;
}

static void add_outline_stroke(const GlyphRun *run, const Polylines *lines, Polylines *stroke) {
    if (run->outline > 0)
        stroke_polylines(lines, (StrokeStyle){2 * run->outline, JOIN_ROUND, .cap = LINE_CAP_ROUND},
                         flatness_under(run->mapping.to_output, 0), stroke);
}

static bool make_stamps(const GlyphRun *run, const StyledGlyph *letter, Vec2 phase,
                        const LayerContext *context, Stamps *stamps) {
    const int reach = STAMP_REACH + 1;
    const Mapping mapping = {run->mapping.to_output,
                             phase,
                             {-reach, -reach, reach, reach},
                             .antialias = run->mapping.antialias};
    Arena *arena = &context->renderer_cache->arena;
    Polylines lines = {0}, stroke = {0};
    polylines_add_outline(&lines, letter->outline, (Vec2){0, 0},
                          flatness_under(mapping.to_output, 0));
    add_outline_stroke(run, &lines, &stroke);
    const bool is_made =
        check_polylines(&lines, context, FEWER_GLYPHS) &&
        check_polylines(&stroke, context, FEWER_GLYPHS) &&
        (stamps->glyph = stamp_make((Figure){.lines = &lines}, &mapping, arena)) &&
        (run->outline == 0 ||
         (stamps->around = stamp_make((Figure){&lines, .more = &stroke}, &mapping, arena)));
    polylines_free(&lines);
    polylines_free(&stroke);
    return is_made;
}

// In the output, counted in phases.
static Vec2 origin_of(const GlyphRun *run, const Glyph *glyph) {
    const Vec2 exact = mapping_apply(&run->mapping, glyph->at),
               near = {floor(exact.x * PHASES + 0.5), floor(exact.y * PHASES + 0.5)};
    return run->mapping.antialias ? near
                                  : (Vec2){floor(near.x / PHASES + 0.5) * PHASES,
                                           floor(near.y / PHASES + 0.5) * PHASES};
}

static bool shows(const StyledGlyph *letter, Vec2 origin, Box box) {
    const Extent extent = letter->extent;
    return origin.x + extent.high.x > box.x0 && origin.x + extent.low.x < box.x1 &&
           origin.y + extent.high.y > box.y0 && origin.y + extent.low.y < box.y1;
}

static PlacedStamp placed_stamp_at(const Stamp *stamp, int x, int y) {
    const Box own = stamp->bounds;
    return (PlacedStamp){stamp, {own.x0 + x, own.y0 + y, own.x1 + x, own.y1 + y}};
}

// What is gathered of all the glyphs.
typedef struct GatheredGlyphs {
    PlacedStamp *glyphs, *around;
    int count;
    Polylines large;
} GatheredGlyphs;

static bool add_glyph(const GlyphRun *run, StyledGlyph *letter, Vec2 phases,
                      const LayerContext *context, GatheredGlyphs *page) {
    const Mapping *mapping = &run->mapping;
    const Vec2 origin = vec2_scale(phases, 1.0 / PHASES);
    if (!shows(letter, origin, whole_blocks(context->window)))
        return true;
    if (!letter->is_small) {
        polylines_add_outline(
            &page->large, letter->outline,
            matrix_apply(matrix_inverse(mapping->to_output), vec2_sub(origin, mapping->origin)),
            flatness_under(mapping->to_output, 0));
        return true;
    }
    const int x = floor_div((int)phases.x, PHASES), y = floor_div((int)phases.y, PHASES);
    Stamps **row = &letter->stamps[(int)phases.y - y * PHASES];
    if (!*row && !(*row = arena_alloc(&context->renderer_cache->arena, PHASES, sizeof **row)))
        return false;
    Stamps *stamps = *row + ((int)phases.x - x * PHASES);
    if (!stamps->glyph &&
        !make_stamps(run, letter, (Vec2){origin.x - x, origin.y - y}, context, stamps))
        return false;
    if (stamps->around)
        page->around[page->count] = placed_stamp_at(stamps->around, x, y);
    page->glyphs[page->count++] = placed_stamp_at(stamps->glyph, x, y);
    return true;
}

static bool cover_large(const GlyphRun *run, const Polylines *lines, const LayerContext *context,
                        Paints *paints) {
    const Mapping *mapping = &run->mapping;
    if (!check_polylines(lines, context, FEWER_GLYPHS))
        return false;
    if (polyline_count(lines) == 0)
        return true;
    Polylines stroke = {0};
    add_outline_stroke(run, lines, &stroke);
    const bool is_made =
        check_polylines(&stroke, context, FEWER_GLYPHS) &&
        rasterize((Figure){.lines = lines}, mapping, context->arena, &paints->main.cover) &&
        (run->outline == 0 || rasterize((Figure){lines, .more = &stroke}, mapping, context->arena,
                                        &paints->around.cover));
    polylines_free(&stroke);
    return is_made;
}

bool cover_glyphs(const GlyphRun *run, const LayerContext *context, Paints *paints) {
    const Glyph *glyphs = BUFFER_ITEMS(&run->layout->glyphs, Glyph);
    const int count = BUFFER_COUNT(&run->layout->glyphs, Glyph);
    const bool has_outline = run->outline > 0;
    Style *style = find_style(run, context->renderer_cache);
    GatheredGlyphs page = {arena_alloc(context->arena, (size_t)count, sizeof(PlacedStamp)),
                           .around = arena_alloc(context->arena, has_outline ? (size_t)count : 0,
                                                 sizeof(PlacedStamp))};
    bool is_made = style && page.glyphs && page.around;
    for (const Glyph *glyph = glyphs; is_made && glyph < glyphs + count; glyph++) {
        StyledGlyph *letter = find_letter(run, style, glyph->id, context->renderer_cache);
        is_made = letter && add_glyph(run, letter, origin_of(run, glyph), context, &page);
    }
    is_made = is_made && cover_large(run, &page.large, context, paints) &&
              placed_stamps_make(page.glyphs, page.count, context->window, context->arena,
                                 &paints->main.placed_stamps) &&
              placed_stamps_make(page.around, has_outline ? page.count : 0, context->window,
                                 context->arena, &paints->around.placed_stamps);
    polylines_free(&page.large);
    return is_made;
}
