// FriBidi orders the line, and HarfBuzz shapes each run of one direction and one script.
#include "draw/layers/text/shaping.h"

#include <fribidi.h>
#include <stdlib.h>

#define TABULAR HB_TAG('t', 'n', 'u', 'm')

// Each list has an item for each character.
typedef struct BidiLine {
    int count;
    const FriBidiChar *characters;
    hb_script_t *scripts;
    FriBidiLevel *levels;   // an odd one runs from the right
    FriBidiStrIndex *order; // from the left
} BidiLine;

typedef struct Shaper {
    const Typeface *typeface;
    hb_feature_t features[MAX_FEATURES + 3];
    unsigned feature_count;
    bool is_tabular;
    bool is_cursive; // the script of the run
    hb_buffer_t *buffer;
    ShapedLine *shaped;
    double x;
    double spacing; // that the last cluster got, or NaN before the first
} Shaper;

static bool is_room_mark(FriBidiChar character) {
    return character >= ADDS_ROOM && character < TAKES_ROOM + ROOM_MARKS;
}

// Those whose letters join.
static bool is_cursive(hb_script_t script) {
    static const hb_script_t scripts[] = {HB_SCRIPT_ADLAM,           HB_SCRIPT_ARABIC,
                                          HB_SCRIPT_CHORASMIAN,      HB_SCRIPT_HANIFI_ROHINGYA,
                                          HB_SCRIPT_MANDAIC,         HB_SCRIPT_MANICHAEAN,
                                          HB_SCRIPT_MONGOLIAN,       HB_SCRIPT_NKO,
                                          HB_SCRIPT_OLD_UYGHUR,      HB_SCRIPT_PHAGS_PA,
                                          HB_SCRIPT_PSALTER_PAHLAVI, HB_SCRIPT_SOGDIAN,
                                          HB_SCRIPT_SYRIAC};
    for (int i = 0; i < COUNT_OF(scripts); i++)
        if (scripts[i] == script)
            return true;
    return false;
}

// Spaces, digits and accents belong to the script before them, or else to the first.
static void find_scripts(const BidiLine *line) {
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_script_t last = HB_SCRIPT_COMMON;
    for (int i = 0; i < line->count; i++) {
        const hb_script_t own = hb_unicode_script(unicode, line->characters[i]);
        const bool has_own =
            own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN &&
            (i == 0 || fribidi_get_bidi_type(line->characters[i]) != FRIBIDI_TYPE_NSM);
        for (int k = 0; has_own && last == HB_SCRIPT_COMMON && k < i; k++)
            line->scripts[k] = own;
        line->scripts[i] = last = has_own ? own : last;
    }
    // Many fonts keep their features for figures under Latin alone.
    for (int i = 0; last == HB_SCRIPT_COMMON && i < line->count; i++)
        line->scripts[i] = HB_SCRIPT_LATIN;
}

Characters characters_of(const char *text, size_t length, Arena *arena) {
    FriBidiChar *items = arena_alloc(arena, length + 1, sizeof *items);
    return (Characters){items, items ? fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, text,
                                                                  (FriBidiStrIndex)length, items)
                                     : 0};
}

static bool read_line(Characters text, Arena *arena, BidiLine *line) {
    enum { FIRST_FROM_THE_RIGHT = 0x590 }; // Hebrew
    const size_t length = (size_t)text.count;
    *line = (BidiLine){text.count, text.items, arena_alloc(arena, length, sizeof *line->scripts),
                       arena_alloc(arena, length, sizeof *line->levels),
                       arena_alloc(arena, length, sizeof *line->order)};
    if (!line->scripts || !line->levels || !line->order)
        return false;
    find_scripts(line);
    bool may_turn = false;
    for (int i = 0; i < line->count; i++) {
        line->order[i] = i;
        may_turn |= line->characters[i] >= FIRST_FROM_THE_RIGHT;
    }
    FriBidiParType direction = FRIBIDI_PAR_ON; // that of its first letter
    if (!may_turn)
        return true;
    // A number's padding stays on its left, as more digits would.
    FriBidiChar *ordered = arena_alloc(arena, length, sizeof *ordered);
    for (int i = 0; ordered && i < line->count; i++)
        ordered[i] = is_room_mark(line->characters[i]) ? '0' : line->characters[i];
    return ordered &&
           fribidi_log2vis(ordered, line->count, &direction, NULL, NULL, line->order, line->levels);
}

static void add_feature(Shaper *shaper, hb_feature_t feature) {
    shaper->features[shaper->feature_count++] = feature;
    if (feature.tag == TABULAR)
        shaper->is_tabular = feature.value != 0;
}

// Of two, the later counts.
static void choose_features(Shaper *shaper) {
    const Typeface *typeface = shaper->typeface;
    shaper->feature_count = 0;
    if (typeface->is_counter)
        add_feature(shaper, (hb_feature_t){TABULAR, 1, 0, HB_FEATURE_GLOBAL_END});
    if (typeface->spacing != 0 && !shaper->is_cursive) { // a ligature cannot be spread
        add_feature(shaper,
                    (hb_feature_t){HB_TAG('l', 'i', 'g', 'a'), .end = HB_FEATURE_GLOBAL_END});
        add_feature(shaper,
                    (hb_feature_t){HB_TAG('c', 'l', 'i', 'g'), .end = HB_FEATURE_GLOBAL_END});
    }
    for (int i = 0; i < typeface->features->count; i++)
        add_feature(shaper, typeface->features->items[i]);
}

static bool is_digit(FriBidiChar character) {
    return (character >= '0' && character <= '9') || is_room_mark(character);
}

static hb_position_t widest_digit(hb_font_t *instance) {
    hb_position_t widest = 0;
    for (hb_codepoint_t digit = '0', glyph = 0; digit <= '9'; digit++)
        if (hb_font_get_nominal_glyph(instance, digit, &glyph))
            widest = max_int(widest, hb_font_get_glyph_h_advance(instance, glyph));
    return widest;
}

static void shape(const Shaper *shaper, hb_buffer_t *buffer) {
    hb_shape_full(shaper->typeface->instance, buffer, shaper->features, shaper->feature_count,
                  SHAPERS);
}

// The widest of some signs as the run would have them: a font may have tabular figures for some
// scripts only, or have them differ a little.
static hb_position_t widest_in_run(const Shaper *shaper, const char *signs, int count) {
    hb_segment_properties_t run;
    hb_buffer_get_segment_properties(shaper->buffer, &run);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, signs, count, 0, count);
    hb_buffer_set_segment_properties(buffer, &run);
    shape(shaper, buffer);
    hb_position_t widest = 0;
    unsigned glyph_count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &glyph_count);
    for (unsigned i = 0; i < glyph_count; i++)
        if (glyphs[i].codepoint != 0)
            widest = max_int(widest, hb_font_get_glyph_h_advance(shaper->typeface->instance,
                                                                 glyphs[i].codepoint));
    hb_buffer_destroy(buffer);
    return widest;
}

static hb_position_t figure_width(const Shaper *shaper) {
    return shaper->is_tabular && shaper->typeface->font->has_tabular_feature
               ? widest_in_run(shaper, "0123456789", -1)
               : widest_digit(shaper->typeface->instance);
}

// Nothing is kerned with a figure, and each is centred in the widest.
static void even_out_figures(const Shaper *shaper, const BidiLine *line) {
    hb_font_t *instance = shaper->typeface->instance;
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    const hb_position_t widest = figure_width(shaper);
    for (unsigned i = 0; i < count; i++) {
        const bool is_figure = is_digit(line->characters[glyphs[i].cluster]),
                   is_before = i + 1 < count && is_digit(line->characters[glyphs[i + 1].cluster]),
                   is_after = i > 0 && is_digit(line->characters[glyphs[i - 1].cluster]);
        if (places[i].x_advance == 0 || !(is_figure || is_before || is_after))
            continue;
        const hb_position_t own = hb_font_get_glyph_h_advance(instance, glyphs[i].codepoint),
                            slack = is_figure ? max_int(widest - own, 0) : 0;
        places[i].x_advance = own + slack;
        places[i].x_offset = slack / 2;
    }
}

static bool fail_missing(const Shaper *shaper, const BidiLine *line, int cluster,
                         arc_error *error) {
    // The cluster may be a letter that the font has, with an accent that it lacks.
    int at = cluster;
    for (hb_codepoint_t glyph = 0;
         at < line->count &&
         hb_font_get_nominal_glyph(shaper->typeface->instance, line->characters[at], &glyph);)
        at++;
    const FriBidiChar character = line->characters[at < line->count ? at : cluster];
    const bool is_control =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), character) ==
        HB_UNICODE_GENERAL_CATEGORY_CONTROL;
    char text[8] = "";
    fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, &character, 1, text);
    if (is_control)
        fail(error, ARC_BAD_INPUT, NULL, "the text has the control character U+%04X", character);
    else
        fail(error, ARC_BAD_INPUT, NULL, "the %sfont has no glyph for \"%s\" (U+%04X)",
             shaper->typeface->font->file.data ? "" : "default ", text, character);
    return hint(error, is_control ? "use spaces, and \\n for a new line"
                                  : "set \"font\" to a TTF or OTF file that has it");
}

// With the spacing that goes with it.
static double room_of(const Shaper *shaper, FriBidiChar mark) {
    const char *sign = &ROOM_SIGNS[(mark - ADDS_ROOM) % ROOM_MARKS];
    const double width = *sign == '0' ? figure_width(shaper) : widest_in_run(shaper, sign, 1);
    return (mark < TAKES_ROOM ? 1 : -1) * (width + shaper->typeface->spacing);
}

static bool is_in_cursive_word(const Shaper *shaper, FriBidiChar character) {
    const hb_unicode_general_category_t category =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    if (category == HB_UNICODE_GENERAL_CATEGORY_FORMAT) // such as Persian's non-joiner
        return shaper->is_cursive;
    // The categories of letters and of marks follow each other.
    return fribidi_get_joining_type(character) == FRIBIDI_JOINING_TYPE_C || // the tatweel
           (shaper->is_cursive && category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
            category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK);
}

// As in CSS, each cluster has half of its spacing on either side, and a cursive word's have none.
static void start_cluster(Shaper *shaper, FriBidiChar character) {
    const double wanted = shaper->typeface->spacing,
                 own = wanted != 0 && is_in_cursive_word(shaper, character) ? 0 : wanted;
    if (is_given(shaper->spacing))
        shaper->x += (own - shaper->spacing) / 2;
    shaper->spacing = own;
}

static void advance(Shaper *shaper, uint32_t character, double step) {
    shaper->x += step;
    if (shaper->shaped->advances)
        shaper->shaped->advances[character] += step;
}

static bool add_glyphs(Shaper *shaper, const BidiLine *line, arc_error *error) {
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    double room = 0;
    for (unsigned i = 0; i < count; i++) {
        const FriBidiChar character = line->characters[glyphs[i].cluster];
        if (i == 0 || glyphs[i - 1].cluster != glyphs[i].cluster)
            start_cluster(shaper, character);
        if (is_room_mark(character)) {
            if (i == 0 || line->characters[glyphs[i - 1].cluster] != character)
                room = room_of(shaper, character);
            advance(shaper, glyphs[i].cluster, room);
            continue;
        }
        if (glyphs[i].codepoint == 0)
            return fail_missing(shaper, line, (int)glyphs[i].cluster, error);
        const Glyph glyph = {glyphs[i].codepoint,
                             (int)glyphs[i].cluster,
                             {shaper->x + places[i].x_offset, -places[i].y_offset},
                             places[i].x_advance};
        buffer_add(shaper->shaped->glyphs, &glyph, sizeof glyph);
        advance(shaper, glyphs[i].cluster, places[i].x_advance);
        if (i + 1 == count || glyphs[i + 1].cluster != glyphs[i].cluster)
            advance(shaper, glyphs[i].cluster, shaper->spacing);
    }
    return (!shaper->shaped->glyphs->failed && had_memory()) || fail_memory(error);
}

static bool shape_run(Shaper *shaper, const BidiLine *line, int first, int count,
                      arc_error *error) {
    const Typeface *typeface = shaper->typeface;
    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, line->characters, line->count, (unsigned)first, count);
    hb_buffer_set_direction(buffer, line->levels[first] % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, line->scripts[first]);
    if (typeface->language)
        hb_buffer_set_language(buffer, hb_language_from_string(typeface->language, -1));
    shaper->is_cursive = is_cursive(line->scripts[first]);
    choose_features(shaper);
    shape(shaper, buffer);
    if (shaper->is_tabular && had_memory())
        even_out_figures(shaper, line);
    return had_memory() ? add_glyphs(shaper, line, error) : fail_memory(error);
}

bool shape_line(const Typeface *typeface, Characters text, ShapedLine *shaped, arc_error *error) {
    watch_memory();
    Arena arena = {0};
    BidiLine line;
    Shaper shaper = {typeface, .buffer = hb_buffer_create(), .shaped = shaped,
                     .spacing = (double)NAN};
    bool is_shaped = read_line(text, &arena, &line) || fail_memory(error);
    for (int start = 0, end = 0; is_shaped && start < line.count; start = end) {
        const int leader = line.order[start];
        int first = leader;
        for (; end < line.count && line.levels[line.order[end]] == line.levels[leader] &&
               line.scripts[line.order[end]] == line.scripts[leader];
             end++)
            first = min_int(first, line.order[end]);
        is_shaped = shape_run(&shaper, &line, first, end - start, error);
    }
    shaped->width = is_given(shaper.spacing) ? shaper.x - shaper.spacing : 0;
    hb_buffer_destroy(shaper.buffer);
    arena_free(&arena);
    return is_shaped;
}
