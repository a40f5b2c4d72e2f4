#include "draw/layers/painted/paints.h"
#include "draw/layers/text/glyph_run.h"

typedef enum Valign { VALIGN_TOP, VALIGN_MIDDLE, VALIGN_BOTTOM, VALIGN_BASELINE } Valign;

typedef struct Text {
    Painted painted;
    Template text, features;
    const Font *font; // NULL until it is settled, if the scene names none
    Record variations;
    const char *language;
    double size, outline, spacing, line_height;
    Color color, outline_color;
    int align, valign, shrink, wrap;
} Text;

static const FieldTable *axes_table(const void *object, Arena *arena) {
    (void)arena;
    const Font *font = ((const Text *)object)->font;
    font = font ? font : default_font();
    return font ? &font->axes : NULL;
}

static const Field FIELDS[] = {
    {FIELD(Text, text, TEMPLATE, "What it says. `\\n` starts a line."), .max = MAX_TEXT_BYTES,
     .flags = REQUIRED | NARROW},
    {FIELD(Text, font, ASSET, "A TTF or OTF file. By default DejaVu Sans Bold, which is built in."),
     .asset = &FONT_ASSET},
    {FIELD(Text, variations, RECORD, "A value for each axis of a variable font, such as `wght`."),
     .make_table = axes_table},
    {FIELD(Text, size, NUMBER, "Of the em, in pixels."), .initial = {16}, NON_NEGATIVE,
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Text, color, COLOR, "Of the letters."), RGBA(0xffffffffU), .excludes = "gradient",
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Text, align, CHOICE, "Of each line, in `rect`."), CHOICES("left", "center", "right"),
     .initial = {1}},
    {FIELD(Text, valign, CHOICE,
           "Of all the lines, in `rect`. With `baseline` the last one stands on its bottom edge."),
     CHOICES("top", "middle", "bottom", "baseline"), .initial = {VALIGN_MIDDLE}},
    {FIELD(Text, wrap, CHOICE,
           "Breaks lines between words to fit the width of `rect`. A longer word is broken too, "
           "unless the text may `shrink`."),
     BOOLEAN},
    {FIELD(Text, shrink, CHOICE, "Makes the text smaller when it would not fit `rect`."), BOOLEAN},
    {FIELD(Text, outline, NUMBER,
           "The width of a line around the letters, outside them, in pixels."),
     NON_NEGATIVE, .flags = ALWAYS_IN_PREVIEW},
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

// With what follows it in the key, all that decides a layout.
typedef struct LayoutKey {
    const Font *font;
    const char *language;
    double spacing;
    Lines lines;
    int is_counter, feature_count;
} LayoutKey;

static const double *axes_of(const Text *text) {
    return LIST_ITEMS(&text->variations.values, double);
}

static Lines lines_of(const Text *text) {
    const double em = text->font->em, room = text->painted.layer.rect.width - 2 * text->outline;
    Lines lines = {text->line_height * em, .alignment = text->align / 2.0};
    if (text->wrap) {
        lines.wrap = text->shrink ? WRAP_WORDS : WRAP_WORDS_OR_ANYWHERE;
        lines.width = room * em / max_double(text->size, SMALLEST_SIZE);
    }
    return lines;
}

// Counters come back to the same few texts, so layouts are remembered.
static const Layout *find_layout(const Text *text, hb_font_t *instance, Arena *arena,
                                 RendererCache *renderer_cache, arc_error *error) {
    const Font *font = text->font;
    const Typeface typeface = {font,
                               instance,
                               template_parse(&text->features, parse_features, arena, error),
                               text->language,
                               text->spacing * font->em / max_double(text->size, SMALLEST_SIZE),
                               text->text.numbers.count > 0};
    if (!typeface.features)
        return NULL;
    const LayoutKey head = {font,           text->language,      typeface.spacing,
                            lines_of(text), typeface.is_counter, typeface.features->count};
    Buffer *key = &renderer_cache->key;
    buffer_truncate(key, 0);
    buffer_add(key, &head, sizeof head);
    buffer_add(key, axes_of(text), font->axes.size);
    buffer_add(key, typeface.features->items, (size_t)head.feature_count * sizeof(hb_feature_t));
    const size_t words = key->size;
    template_fill(&text->text, PAD_WITH_MARKS, key);
    Layout *layout = key->failed ? NULL : map_get(&renderer_cache->map, key->data, key->size);
    if (layout)
        return layout;
    Layout made = {0};
    bool is_made = ((instance && !key->failed) || fail_memory(error)) &&
                   lay_out(&typeface, key->data + words, head.lines, &made, error);
    if (is_made && (layout = arena_alloc(&renderer_cache->arena, 1, sizeof *layout))) {
        *layout = made;
        layout->glyphs.data = arena_keep(&renderer_cache->arena, &made.glyphs);
    }
    buffer_free(&made.glyphs);
    is_made = is_made && ((layout && layout->glyphs.data &&
                           map_put(&renderer_cache->map, key->data, key->size, layout)) ||
                          fail_memory(error));
    return is_made ? layout : NULL;
}

// Pixels for each of the font's units. The outline keeps its width.
static double zoom_of(const Text *text, const Layout *layout, Rect rect) {
    const double zoom = text->size / text->font->em,
                 height = text->valign == VALIGN_BASELINE ? layout->last_baseline : layout->size.y;
    if (!text->shrink)
        return zoom;
    return min_double(zoom,
                      min_double((rect.width - 2 * text->outline) / max_double(layout->size.x, 1),
                                 (rect.height - 2 * text->outline) / max_double(height, 1)));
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

static bool paint(const Text *text, hb_font_t *instance, const Layout *layout,
                  const LayerContext *context, Shading *shading) {
    static CompareTile *const comparers[] = KERNEL_TABLE(compare_paints);
    const double zoom = zoom_of(text, layout, context->rect);
    if (zoom * text->font->em < SMALLEST_SIZE)
        return true;
    const GlyphRun run = {text->font,
                          instance,
                          axes_of(text),
                          layout,
                          painted_mapping(&text->painted, context,
                                          corner_of(text, layout, context->rect, zoom),
                                          (Vec2){zoom, zoom}),
                          text->outline_color.a > 0 ? text->outline / zoom : 0};
    Paints *paints = arena_alloc(context->arena, 1, sizeof *paints);
    if (!paints)
        return false;
    if (text->painted.gradient.count > 0)
        paints->plane =
            gradient_plane(&text->painted, &run.mapping, (Extent){{0, 0}, layout->size});
    paints->around.brush.color = premul_of(text->outline_color, context->is_linear);
    const bool is_made = brush_make(text->color, &text->painted.gradient, &paints->plane, context,
                                    &paints->main.brush) &&
                         cover_glyphs(&run, context, paints);
    *shading = paints_shading(paints);
    shading->comparers = comparers;
    return is_made;
}

static bool prepare(const Layer *layer, const LayerContext *context, Shading *shading) {
    const Text *text = (const Text *)layer;
    hb_font_t *instance = font_instance(text->font, axes_of(text));
    arc_error error;
    const Layout *layout =
        find_layout(text, instance, context->arena, context->renderer_cache, &error);
    if (!layout)
        fault_raise(context->fault, &error);
    const bool is_made = layout && paint(text, instance, layout, context, shading);
    font_release(text->font, instance);
    return is_made;
}

// Sets the first frame's text, so that a missing glyph shows before anything is drawn.
static bool settle(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                   Arena *arena, arc_error *error) {
    (void)arena;
    static const Features none;
    Text *text = (Text *)stored;
    if (!text->font && !(text->font = default_font()))
        return fail_memory(error);
    if (!text->features.pieces)
        text->features.parsed = &none;
    animated_at(layer, timeline_moment(timeline, 0), scratch);
    const Text *first = (const Text *)scratch;
    hb_font_t *instance = font_instance(first->font, axes_of(first));
    RendererCache renderer_cache = {0};
    const bool is_set =
        find_layout(first, instance, &renderer_cache.arena, &renderer_cache, error) != NULL;
    renderer_cache_clear(&renderer_cache);
    font_release(first->font, instance);
    return is_set;
}

const LayerType TEXT_LAYER = {
    .table = {TABLE("text", Text, FIELDS, "Lines of text, with numbers that can change."),
              .base = &PAINTED_TABLE},
    .prepare = prepare,
    .settle = settle,
};
