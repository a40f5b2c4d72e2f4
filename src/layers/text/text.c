#include "layers/text/lettering.h"
#include "layers/vector/coats.h"

typedef enum Valign { VALIGN_TOP, VALIGN_MIDDLE, VALIGN_BOTTOM, VALIGN_BASELINE } Valign;

typedef struct Text {
    Painted painted;
    Template text, features;
    const Font *font; // NULL until it is settled, if the scene names none
    Record variations;
    const char *language;
    double size, outline, spacing, line_height;
    Color color, outline_color;
    int align, valign, shrink;
} Text;

static const Table *axes_table(const void *object, Arena *arena) {
    (void)arena;
    const Font *font = ((const Text *)object)->font;
    font = font ? font : default_font();
    return font ? &font->axes : NULL;
}

static const Field FIELDS[] = {
    {FIELD(Text, text, TEMPLATE, "What it says. `\\n` starts a line."), .max = MAX_TEXT_BYTES,
     .flags = REQUIRED},
    {FIELD(Text, font, ASSET, "A TTF or OTF file. By default DejaVu Sans Bold, which is built in."),
     .asset = &FONT_ASSET},
    {FIELD(Text, variations, RECORD, "A value for each axis of a variable font, such as `wght`."),
     .make_table = axes_table},
    {FIELD(Text, size, NUMBER, "Of the em, in pixels."), .initial = {16}, POSITIVE},
    {FIELD(Text, color, COLOR, "Of the letters."), RGBA(0xffffffffU), .rival = "gradient"},
    {FIELD(Text, align, CHOICE, "Of each line, in `rect`."), CHOICES("left", "center", "right"),
     .initial = {1}},
    {FIELD(Text, valign, CHOICE,
           "Of all the lines, in `rect`. With `baseline` the last one stands on its bottom edge."),
     CHOICES("top", "middle", "bottom", "baseline"), .initial = {VALIGN_MIDDLE}},
    {FIELD(Text, shrink, CHOICE, "Makes the text smaller when it would not fit `rect`."), BOOLEAN},
    {FIELD(Text, outline, NUMBER,
           "The width of a line around the letters, outside them, in pixels."),
     POSITIVE},
    {FIELD(Text, outline_color, COLOR, "Of that line."), RGBA(0x000000ffU)},
    {FIELD(Text, spacing, NUMBER, "More pixels between the letters."), SIGNED},
    {FIELD(Text, line_height, NUMBER,
           "From one baseline to the next, in ems. By default as the font says."),
     RANGE(0, 1000), .flags = OPTIONAL},
    {FIELD(Text, features, TEMPLATE,
           "OpenType features, such as `\"smcp, -kern\"`. A text with an expression has `tnum`."),
     .parse = parse_features, .max = MAX_TEXT_BYTES},
    {FIELD(Text, language, TEXT, "Such as `ja` or `tr`, for a font whose letters depend on it.")},
};

// Below this many pixels nothing shows, and lengths in the font's units would have no bound.
static const double SMALLEST_SIZE = 1e-6;

// Whether it succeeds or not, destroy the instance and free the glyphs.
static bool set_text(const Text *text, Arena *arena, Typeface *typeface, Layout *layout,
                     arc_error *error) {
    const Font *font = text->font;
    *typeface = (Typeface){font,
                           font_instance(font, LIST_ITEMS(&text->variations.values, double)),
                           template_meaning(&text->features, parse_features, arena, error),
                           text->language,
                           text->spacing * font->em / most(text->size, SMALLEST_SIZE),
                           text->text.numbers.count > 0};
    Buffer words = {0};
    template_fill(&text->text, &words);
    const bool is_set =
        typeface->features && ((typeface->instance && !words.failed) || fail_memory(error)) &&
        lay_out(typeface, buffer_text(&words),
                (Lines){text->line_height * font->em, text->align / 2.0}, layout, error);
    buffer_free(&words);
    return is_set;
}

// Pixels for each of the font's units. The outline keeps its width.
static double zoom_of(const Text *text, const Layout *layout, Rect rect) {
    const double zoom = text->size / text->font->em,
                 height = text->valign == VALIGN_BASELINE ? layout->last_baseline : layout->size.y;
    if (!text->shrink)
        return zoom;
    return least(zoom, least((rect.width - 2 * text->outline) / most(layout->size.x, 1),
                             (rect.height - 2 * text->outline) / most(height, 1)));
}

// Of the lines' box, from the top left of the rect. Text that shrinks keeps its outline inside.
static Vec2 corner_of(const Text *text, const Layout *layout, Rect rect, double zoom) {
    const double inset = text->shrink ? text->outline : 0;
    const Vec2 room = {rect.width - 2 * inset - zoom * layout->size.x,
                       rect.height - 2 * inset - zoom * layout->size.y};
    return (Vec2){inset + room.x * text->align / 2, text->valign == VALIGN_BASELINE
                                                        ? rect.height - zoom * layout->last_baseline
                                                        : inset + room.y * text->valign / 2};
}

static bool coat(const Text *text, const Typeface *typeface, const Layout *layout,
                 const Stage *stage, Shading *shading) {
    const double zoom = zoom_of(text, layout, stage->rect);
    if (zoom * text->font->em < SMALLEST_SIZE)
        return true;
    const Lettering lettering = {typeface, layout,
                                 painted_space(&text->painted, stage,
                                               corner_of(text, layout, stage->rect, zoom),
                                               (Vec2){zoom, zoom}),
                                 text->outline_color.a > 0 ? text->outline / zoom : 0};
    Coats *coats = arena_alloc(stage->arena, 1, sizeof *coats);
    if (!coats)
        return false;
    if (text->painted.gradient.count > 0)
        coats->plane =
            gradient_plane(&text->painted, &lettering.space, (Extent){{0, 0}, layout->size});
    coats->around.ink.color = paint_of(text->outline_color);
    const bool is_made =
        ink_make(text->color, &text->painted.gradient, &coats->plane, stage->arena,
                 &coats->main.ink) &&
        cover_lettering(&lettering, stage, &coats->main.cover, &coats->around.cover);
    *shading = coats_shading(coats);
    return is_made;
}

static bool prepare(const Layer *layer, const Stage *stage, Shading *shading) {
    const Text *text = (const Text *)layer;
    Typeface typeface;
    Layout layout = {0};
    arc_error error;
    const bool is_set = set_text(text, stage->arena, &typeface, &layout, &error);
    if (!is_set)
        fault_raise(stage->fault, &error);
    const bool is_made = is_set && coat(text, &typeface, &layout, stage, shading);
    hb_font_destroy(typeface.instance);
    buffer_free(&layout.glyphs);
    return is_made;
}

// Sets the first frame's text, so that a missing glyph shows before anything is drawn.
static bool settle(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                   Arena *arena, arc_error *error) {
    static const Features none;
    Text *text = (Text *)stored;
    if (!text->font && !(text->font = default_font()))
        return fail_memory(error);
    if (!text->features.pieces)
        text->features.meaning = &none;
    animated_at(layer, timeline_moment(timeline, 0), scratch);
    Typeface typeface;
    Layout layout = {0};
    const bool is_set = set_text((const Text *)scratch, arena, &typeface, &layout, error);
    hb_font_destroy(typeface.instance);
    buffer_free(&layout.glyphs);
    return is_set;
}

const LayerType TEXT_LAYER = {
    .table = {TABLE("text", Text, FIELDS, "Lines of text, with numbers that can change."),
              .base = &PAINTED_TABLE},
    .prepare = prepare,
    .settle = settle,
};
