#include "draw/layers/godot/resources/text.h"

#include "base/escape.h"

#include <string.h>
#include <utf8proc.h>

// Up to this size, SUBPIXELS_IF_SMALL does not round advances.
enum { LARGEST_UNROUNDED = 20 };

typedef struct Setter {
    Stage *stage;
    const SizedFont *font;
    Characters text;
    TextGlyph *glyphs; // with room for some for each character
    int count, room;
    double remainder; // of rounding the advances of a word
} Setter;

static bool shows_nothing(uint32_t character) {
    const utf8proc_category_t category = utf8proc_category((int32_t)character);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF;
}

static int face_with(const SizedFont *font, uint32_t character, int otherwise) {
    const bool joins =
        utf8proc_category((int32_t)character) == UTF8PROC_CATEGORY_MN || shows_nothing(character);
    hb_codepoint_t glyph = 0;
    for (int i = 0; !joins && font->face_count > 1 && i < font->face_count; i++)
        if (hb_font_get_nominal_glyph(face_of(font, i)->font->usual, character, &glyph))
            return i;
    return otherwise;
}

static void add_glyph(Setter *setter, int face_index, hb_font_t *instance, Glyph glyph, double pen,
                      bool is_last) {
    const SizedFont *font = setter->font;
    const FontFace *face = face_of(font, face_index);
    const FontChanges changes = face_index == 0 ? font->changes : (FontChanges){0};
    const uint32_t character = setter->text.items[glyph.character];
    const double plain = hb_font_get_glyph_h_advance(instance, glyph.id);
    TextGlyph own = {glyph.id,
                     face_index,
                     glyph.character,
                     is_blank(character),
                     {face_pixels(face, font->size, glyph.at.x - pen),
                      round(face_pixels(face, font->size, glyph.at.y))},
                     face_pixels(face, font->size, plain + face_widening(face, character)) +
                         face_pixels(face, font->size, glyph.advance - plain) +
                         changes.embolden * font->size / 64};
    if (face->subpixels == SUBPIXELS_NEVER ||
        (face->subpixels == SUBPIXELS_IF_SMALL && font->size > LARGEST_UNROUNDED)) {
        const double carried = own.is_blank ? 0 : setter->remainder, exact = carried + own.advance;
        own.offset.x = round(carried + own.offset.x);
        own.advance = round(exact);
        setter->remainder = face->keeps_remainders ? exact - own.advance : 0;
    }
    if (!is_last && glyph.advance != 0)
        own.advance += own.is_blank && changes.spacing_space != 0 ? changes.spacing_space
                                                                  : changes.spacing_glyph;
    const Vec2 reach = face_reach(font, 0);
    own.offset.y += changes.baseline_offset *
                    (reach.x + reach.y - changes.spacing_top - changes.spacing_bottom);
    setter->glyphs[setter->count++] = own;
}

static void add_run(Setter *setter, int face_index, LineSpan run) {
    Stage *stage = setter->stage;
    const FontFace *face = face_of(setter->font, face_index);
    const Typeface typeface = {face->font,
                               stage_check(stage, font_instance(face->font, face->axes)),
                               .features = face->features};
    buffer_truncate(&stage->spare, 0);
    arc_error error;
    const bool is_shaped =
        shape_line(&typeface, characters_between(setter->text, run.first, run.end),
                   &(ShapedLine){.glyphs = &stage->spare}, &error);
    const Glyph *glyphs = BUFFER_ITEMS(&stage->spare, Glyph);
    const int count =
        is_shaped ? min_int(BUFFER_COUNT(&stage->spare, Glyph), setter->room - setter->count) : 0;
    double pen = 0;
    for (int i = 0; i < count; pen += glyphs[i++].advance) {
        Glyph glyph = glyphs[i];
        glyph.character += run.first;
        add_glyph(setter, face_index, typeface.instance, glyph, pen,
                  run.end == setter->text.count && i + 1 == count);
    }
    font_release(face->font, typeface.instance);
    if (is_shaped)
        return;
    hint(&error,
         "Godot takes it from the player's system, so give the font a fallback that has it");
    stage_refuse_error(stage, &stage->node->object, &error);
}

static TextLine set_line(Setter *setter, LineSpan span) {
    enum { GLYPHS_FOR_A_CHARACTER = 4 }; // more than any script needs
    setter->room = GLYPHS_FOR_A_CHARACTER * (span.end - span.first);
    setter->glyphs = stage_alloc(setter->stage, (size_t)setter->room, sizeof *setter->glyphs);
    setter->count = 0;
    setter->remainder = 0;
    const uint32_t *characters = setter->text.items;
    Vec2 reach = span.first == span.end ? face_reach(setter->font, 0) : (Vec2){0, 0};
    for (int first = span.first, end = 0; first < span.end; first = end) {
        const int face = face_with(setter->font, characters[first], 0);
        const bool is_control = characters[first] < ' ';
        for (end = first + 1; !is_control && end < span.end && characters[end] >= ' ' &&
                              face_with(setter->font, characters[end], face) == face;)
            end++;
        if (!is_control)
            add_run(setter, face, (LineSpan){first, end});
        const Vec2 own = face_reach(setter->font, face);
        reach = (Vec2){max_double(reach.x, own.x), max_double(reach.y, own.y)};
    }
    const double spare = max_double(trunc(font_height(setter->font)) - reach.x - reach.y, 0);
    TextLine line = {setter->glyphs, setter->count, .ascent = reach.x + spare / 2,
                     reach.x + reach.y + spare};
    for (int i = 0; i < line.count; i++)
        line.width += line.glyphs[i].advance;
    return line;
}

static void *remember(Stage *stage, const void *items, size_t count, size_t size) {
    return memcpy(stage_check(stage, arena_alloc(&stage->cache->arena, count, size)), items,
                  count * size);
}

static void add_paragraph(Setter *setter, const TextRequest *request, int first, TextLine *lines,
                          TextBlock *block) {
    Stage *stage = setter->stage;
    const TextLine whole = set_line(setter, (LineSpan){0, setter->text.count});
    double *advances = stage_alloc(stage, (size_t)setter->text.count, sizeof *advances);
    for (int i = 0; i < whole.count; i++)
        advances[whole.glyphs[i].character] += whole.glyphs[i].advance;
    int count = 0;
    const WrapRule rule = {request->width > 0 ? request->wrap : WRAP_NEVER, request->width, false};
    const LineSpan *spans =
        stage_check(stage, wrap_paragraph(setter->text, advances, rule, stage->scratch, &count));
    for (int i = 0; i < count; i++) {
        TextLine line = spans[i].end - spans[i].first == setter->text.count
                            ? whole
                            : set_line(setter, spans[i]);
        TextGlyph *glyphs = remember(stage, line.glyphs, (size_t)line.count, sizeof *glyphs);
        for (int k = 0; k < line.count; k++)
            glyphs[k].character += first;
        line.glyphs = glyphs;
        line.starts_paragraph = i == 0;
        line.ends_paragraph = i + 1 == count;
        lines[block->count++] = line;
        block->width = max_double(block->width, ceil(line.width));
    }
}

static Characters characters_to_set(Stage *stage, const TextRequest *request) {
    enum { SHARP_S = 0xdf };
    const Characters given = characters_of(request->text, strlen(request->text), stage->scratch);
    uint32_t *items = stage_alloc(stage, 2 * (size_t)given.count, sizeof *items);
    int count = 0;
    stage_check(stage, given.items);
    for (int i = 0; i < given.count; i++) {
        const bool doubles = request->is_uppercase && given.items[i] == SHARP_S;
        items[count++] = doubles ? 'S'
                         : request->is_uppercase
                             ? (uint32_t)utf8proc_toupper((int32_t)given.items[i])
                             : given.items[i];
        if (doubles)
            items[count++] = 'S';
    }
    return (Characters){
        items, request->character_limit < 0 ? count : min_int(count, request->character_limit)};
}

static TextBlock set_block(Stage *stage, const TextRequest *request) {
    const Characters text = characters_to_set(stage, request);
    TextLine *lines = stage_alloc(stage, (size_t)text.count + 1, sizeof *lines);
    TextBlock block = {.character_count = text.count};
    for (int first = 0, end = 0; first <= text.count; first = ++end) {
        while (end < text.count && text.items[end] != '\n')
            end++;
        add_paragraph(
            &(Setter){stage, &request->font, .text = characters_between(text, first, end)}, request,
            first, lines, &block);
    }
    block.lines = remember(stage, lines, (size_t)block.count, sizeof *lines);
    return block;
}

TextBlock text_block(Stage *stage, TextRequest request) {
    if (request.font.face_count == 0)
        return (TextBlock){0};
    const size_t length = strlen(request.text);
    if (length > MAX_TEXT_BYTES || !is_utf8(request.text)) {
        stage_refuse(stage, &stage->node->object,
                     "its text is not UTF-8, or is over the limit of %d bytes", MAX_TEXT_BYTES);
        return (TextBlock){0};
    }
    const double more[] = {request.wrap, request.wrap == WRAP_NEVER ? 0 : request.width,
                           request.is_uppercase, request.character_limit};
    Buffer *key = &stage->cache->key;
    buffer_truncate(key, 0);
    buffer_add(key, &request.font, sizeof request.font);
    buffer_add(key, more, sizeof more);
    buffer_add(key, request.text, length);
    const TextBlock *known =
        map_get(&stage->cache->map, stage_check(stage, key->failed ? NULL : key->data), key->size);
    if (known)
        return *known;
    const TextBlock block = set_block(stage, &request);
    if (!stage->refusal && !map_put(&stage->cache->map, key->data, key->size,
                                    remember(stage, &block, 1, sizeof block)))
        stage_check(stage, NULL);
    return block;
}

// ---- Fitting a line to a width ----

typedef struct Cut {
    int count; // of the glyphs that stay
    double width;
    bool has_ellipsis;
} Cut;

// Godot gives no ellipsis to what is left of fewer glyphs than this, and cuts that anywhere.
enum { FEWEST_BEFORE_ELLIPSIS = 6 };

static Cut find_cut(TextLine line, double room, double ellipsis_width, Trimming trimming) {
    Cut cut = {line.count, line.width, true}, bare = {.count = -1};
    if (trimming.insists && line.width + ellipsis_width <= room)
        return cut;
    while (cut.count > 0) {
        cut.width -= line.glyphs[--cut.count].advance;
        const bool is_long = cut.count >= FEWEST_BEFORE_ELLIPSIS,
                   may_cut = !trimming.by_word || !is_long || line.glyphs[cut.count].is_blank;
        if (!is_long && bare.count >= 0)
            return bare;
        if (!trimming.insists && may_cut && bare.count < 0 && cut.width <= room)
            bare = (Cut){cut.count, cut.width, false};
        cut.has_ellipsis = trimming.adds_ellipsis && (is_long || trimming.insists);
        if (may_cut && cut.width + (cut.has_ellipsis ? ellipsis_width : 0) <= room)
            break;
    }
    return cut;
}

TextLine line_trimmed(Stage *stage, const SizedFont *font, TextLine line, double width,
                      Trimming trimming) {
    if (width <= 0 || line.count == 0 || (line.width <= width && !trimming.insists))
        return line;
    if (line.glyphs[0].character > line.glyphs[line.count - 1].character)
        stage_refuse(stage, &stage->node->object,
                     "arclight does not trim a text that runs from the right");
    const Characters sign =
        characters_of(trimming.ellipsis, strlen(trimming.ellipsis), stage->scratch);
    hb_codepoint_t glyph = 0;
    const bool has_sign =
        sign.count > 0 &&
        hb_font_get_nominal_glyph(face_of(font, face_with(font, *sign.items, 0))->font->usual,
                                  *sign.items, &glyph);
    const TextBlock ending = text_unwrapped(stage, *font,
                                            stage_text(stage, "%s%s", trimming.by_word ? " " : "",
                                                       has_sign ? trimming.ellipsis : "..."));
    const TextLine dots =
        trimming.adds_ellipsis && ending.count > 0 ? *ending.lines : (TextLine){0};
    const Cut cut = find_cut(line, width, trunc(dots.width), trimming);
    TextGlyph *glyphs = stage_alloc(stage, (size_t)cut.count + (size_t)dots.count, sizeof *glyphs);
    for (int i = 0; i < cut.count; i++)
        glyphs[i] = line.glyphs[i];
    line.glyphs = glyphs;
    line.count = cut.count;
    line.width = cut.width + (cut.has_ellipsis ? trunc(dots.width) : 0);
    for (int i = 0; cut.has_ellipsis && i < dots.count; i++)
        glyphs[line.count++] = dots.glyphs[i];
    return line;
}

TextLine line_justified(Stage *stage, const SizedFont *font, TextLine line, double width) {
    const double narrowest = 0.1 * font->size; // of a space
    int first = 0, end = line.count, spaces = 0;
    while (first < end && line.glyphs[first].is_blank)
        first++;
    while (first < end && line.glyphs[end - 1].is_blank)
        end--;
    for (int i = first; i < end; i++)
        spaces += line.glyphs[i].is_blank;
    if (spaces == 0)
        return line;
    TextGlyph *glyphs = stage_alloc(stage, (size_t)line.count, sizeof *glyphs);
    for (int i = 0; i < line.count; i++)
        glyphs[i] = line.glyphs[i];
    line.glyphs = glyphs;
    const double more = (width - line.width) / spaces;
    for (TextGlyph *glyph = glyphs + first; glyph < glyphs + end; glyph++) {
        const double advance =
            glyph->is_blank ? max_double(glyph->advance + more, narrowest) : glyph->advance;
        line.width += advance - glyph->advance;
        glyph->advance = advance;
    }
    return line;
}
