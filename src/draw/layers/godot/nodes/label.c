// Label and LabelSettings, and a RichTextLabel that says no more than a Label could.
#include "draw/layers/godot/resources/glyphs.h"
#include "draw/layers/godot/resources/style_box.h"

#include <string.h>

enum { AT_START, CENTRED, AT_END, FILLING, ALIGNMENTS };
enum { TRIM_NOT, TRIM_LETTERS, TRIM_WORDS, ELLIPSIS_AFTER_LETTER, ELLIPSIS_AFTER_WORD, TRIMMINGS };
enum { HIDE_BEFORE_SHAPING, HIDE_CHARACTERS, HIDE_GLYPHS, HIDE_GLYPHS_FROM_LEFT, HIDINGS };
enum { STYLE_PART, TEXT_PART, LABEL_PARTS };

typedef struct LabelSettings {
    Object object;
    Object *font;
    int font_size, outline_size, shadow_size;
    double line_spacing, paragraph_spacing;
    Color font_color, outline_color, shadow_color;
    Vec2 shadow_offset;
} LabelSettings;

static const Property SETTINGS_PROPERTIES[] = {
    {PROPERTY(LabelSettings, font, RESOURCE), .of = &FONT_CLASS},
    {PROPERTY(LabelSettings, font_size, INTEGER), .initial = {16}},
    {PROPERTY(LabelSettings, font_color, COLOR), WHITE_AT_FIRST},
    {PROPERTY(LabelSettings, line_spacing, NUMBER), .initial = {3}},
    {PROPERTY(LabelSettings, paragraph_spacing, NUMBER)},
    {PROPERTY(LabelSettings, outline_size, INTEGER)},
    {PROPERTY(LabelSettings, outline_color, COLOR), WHITE_AT_FIRST},
    {PROPERTY(LabelSettings, shadow_size, INTEGER), .initial = {1}},
    {PROPERTY(LabelSettings, shadow_color, COLOR)},
    {PROPERTY(LabelSettings, shadow_offset, VEC2), .initial = {1, 1}},
    {UNDRAWN("stacked_outline_count", ON_PIXELS)},
    {UNDRAWN("stacked_shadow_count", ON_PIXELS)},
};
const GodotClass LABEL_SETTINGS_CLASS = {CLASS("LabelSettings", RESOURCE_CLASS, LabelSettings),
                                         PROPERTIES(SETTINGS_PROPERTIES), .ignored = "stacked_*"};

typedef struct Label {
    Control control;
    const char *text, *ellipsis_char;
    Object *label_settings;
    int horizontal_alignment, vertical_alignment, autowrap_mode, clip_text, text_overrun_behavior,
        uppercase;
    int lines_skipped, max_lines_visible, visible_characters, visible_characters_behavior,
        text_direction;
    double visible_ratio;
    int is_rich, bbcode_enabled, fit_content, scroll_active;
    Object *style, *font;
    int font_size, outline_size, shadow_outline_size, shadow_offset_x, shadow_offset_y,
        line_spacing, paragraph_spacing;
    Color font_color, font_outline_color, font_shadow_color;
} Label;

// A Label's text, once it is set.
typedef struct Lettering {
    LabelSettings look;
    SizedFont font;
    TextBlock block;
    int alignment;
    double width; // within the style's margins
    int shown;    // characters, or -1 for all
} Lettering;

static LabelSettings look_of(Stage *stage, const Label *label) {
    if (!stage_can_use(stage, label->label_settings, ON_SIZE))
        return (LabelSettings){.font = label->font,
                               label->font_size,
                               label->outline_size,
                               label->shadow_outline_size,
                               label->line_spacing,
                               label->paragraph_spacing,
                               label->font_color,
                               label->font_outline_color,
                               label->font_shadow_color,
                               {label->shadow_offset_x, label->shadow_offset_y}};
    LabelSettings look = *(const LabelSettings *)label->label_settings;
    look.font = look.font ? look.font : label->font;
    look.line_spacing = trunc(look.line_spacing);
    look.paragraph_spacing = trunc(look.paragraph_spacing);
    return look;
}

// Of BBCode, only a tag that aligns all of the text.
static const char *without_tags(Stage *stage, const Label *label, int *alignment) {
    static const char *const tags[][2] = {
        {"[left]", "[/left]"}, {"[center]", "[/center]"}, {"[right]", "[/right]"}};
    const char *text = label->text;
    size_t length = strlen(text);
    for (int i = 0; label->bbcode_enabled && text == label->text && i < COUNT_OF(tags); i++) {
        if (strncmp(text, tags[i][0], strlen(tags[i][0])) != 0)
            continue;
        *alignment = i;
        length = strlen(text += strlen(tags[i][0]));
        const size_t closing = strlen(tags[i][1]);
        length -=
            length >= closing && strcmp(text + length - closing, tags[i][1]) == 0 ? closing : 0;
    }
    if (memchr(text, '\t', length) || (label->bbcode_enabled && memchr(text, '[', length)))
        stage_refuse(stage, &label->control.item.node.object,
                     "arclight does not draw a RichTextLabel with BBCode or tabs");
    return memcpy(stage_alloc(stage, length + 1, 1), text, length);
}

static Lettering lettering_of(Stage *stage, const Label *label) {
    Lettering own = {look_of(stage, label), .alignment = label->horizontal_alignment,
                     trunc(label->control.item.size.x - style_minimum_size(stage, label->style).x),
                     label->visible_characters};
    own.font = sized_font(stage, own.look.font, own.look.font_size);
    TextRequest request = {own.font,
                           label->is_rich ? without_tags(stage, label, &own.alignment)
                                          : label->text,
                           (Wrap)label->autowrap_mode,
                           own.width,
                           label->uppercase,
                           -1};
    own.block = text_block(stage, request);
    if (label->visible_ratio < 1)
        own.shown = (int)as_float(own.block.character_count *
                                  as_float(max_double(label->visible_ratio, 0)));
    if (own.shown >= 0 && label->visible_characters_behavior == HIDE_BEFORE_SHAPING) {
        request.character_limit = own.shown;
        own.block = text_block(stage, request);
    }
    return own;
}

// Of the lines from `first` up to `end`, with the spacing between them.
static double height_of(const Lettering *own, int first, int end) {
    double height = 0;
    for (int i = first; i < end; i++)
        height += own->block.lines[i].height +
                  (i == first ? 0
                              : own->look.line_spacing + (own->block.lines[i].starts_paragraph
                                                              ? own->look.paragraph_spacing
                                                              : 0));
    return height;
}

static int first_line(const Label *label, const Lettering *own) {
    return min_int(max_int(label->lines_skipped, 0), own->block.count);
}

static int lines_end(const Label *label, const Lettering *own) {
    return label->max_lines_visible < 0
               ? own->block.count
               : min_int(own->block.count, first_line(label, own) + label->max_lines_visible);
}

static Vec2 minimum_size(Stage *stage, const Control *control) {
    const Label *label = (const Label *)control;
    const Vec2 margins = style_minimum_size(stage, label->style);
    const bool wraps = label->autowrap_mode != WRAP_NEVER,
               trims = label->text_overrun_behavior != TRIM_NOT;
    if (label->is_rich && !label->fit_content)
        return vec2_add(margins, (Vec2){wraps, 0});
    const Lettering own = lettering_of(stage, label);
    Vec2 size = {*label->text ? own.block.width : 1,
                 max_double(height_of(&own, first_line(label, &own), lines_end(label, &own)),
                            font_height(&own.font))};
    size.x = wraps || trims || label->clip_text ? 1 : size.x;
    if (wraps && trims && !label->clip_text && label->max_lines_visible > 0)
        size.y = min_double(size.y, (font_height(&own.font) + own.look.line_spacing) *
                                        label->max_lines_visible);
    else if (wraps && (trims || label->clip_text))
        size.y = 1;
    stage->needs_another_pass |= wraps;
    return vec2_add(size, margins);
}

static TextLine fitted_line(Stage *stage, const Label *label, const Lettering *own, int index,
                            int end) {
    const TextLine line = own->block.lines[index];
    const int behavior = label->text_overrun_behavior;
    const bool wraps = label->autowrap_mode != WRAP_NEVER,
               hides_more = wraps && index + 1 == end && end < own->block.count;
    const bool is_justified =
        own->alignment == FILLING && (!line.ends_paragraph || line.starts_paragraph);
    const TextLine spread =
        is_justified ? line_justified(stage, &own->font, line, own->width) : line;
    if (behavior == TRIM_NOT || (wraps && (!hides_more || is_justified)))
        return spread;
    return line_trimmed(stage, &own->font, spread, own->width,
                        (Trimming){behavior == TRIM_WORDS || behavior == ELLIPSIS_AFTER_WORD,
                                   behavior >= ELLIPSIS_AFTER_LETTER, hides_more,
                                   label->ellipsis_char});
}

static double start_of_line(Stage *stage, const Label *label, const Lettering *own, TextLine line) {
    const double room = label->control.item.size.x - ceil(line.width),
                 left = style_margin(stage, label->style, LEFT),
                 right = style_margin(stage, label->style, RIGHT);
    if (own->alignment == CENTRED)
        return label->is_rich ? left + floor((room - left - right) / 2) : trunc(trunc(room) / 2);
    return own->alignment == AT_END ? trunc(room - right) : left;
}

static void draw_line(Painter *painter, const Lettering *own, TextLine line, Vec2 start) {
    const LabelSettings *look = &own->look;
    while (own->shown >= 0 && line.count > 0 && line.glyphs[line.count - 1].character >= own->shown)
        line.count--;
    const Ink inks[] = {{look->shadow_color, look->shadow_size, look->shadow_offset},
                        {look->shadow_color, 0, look->shadow_offset},
                        {look->outline_color, .outline = look->outline_size},
                        {.color = look->font_color}};
    for (int i = 0; i < COUNT_OF(inks); i++)
        if (inks[i].outline > 0 || i % 2 == 1)
            draw_glyphs(painter, &own->font, line.glyphs, line.count, start, inks[i]);
}

static void draw_text(Painter *painter, const Label *label) {
    Stage *stage = painter->stage;
    stage_can_use(stage, label->label_settings, ON_PIXELS);
    const Lettering own = lettering_of(stage, label);
    const double room = painter->item->size.y - style_minimum_size(stage, label->style).y;
    const int first = first_line(label, &own);
    int end = first;
    for (double height = -own.look.line_spacing; end < lines_end(label, &own); end++) {
        const TextLine *line = &own.block.lines[end];
        height += line->height + own.look.line_spacing +
                  (end > first && line->starts_paragraph ? own.look.paragraph_spacing : 0);
        if (height > ceil(room) && !label->is_rich)
            break;
    }
    const double spare = room - height_of(&own, first, end);
    if (label->is_rich && label->scroll_active && !label->fit_content && spare < 0)
        stage_refuse(stage, painted_object(painter),
                     "arclight does not draw the scroll bar of a RichTextLabel");
    const int alignment = label->is_rich && spare < 0 ? AT_START : label->vertical_alignment;
    const double gap =
        own.look.line_spacing +
        (alignment == FILLING && end - first > 1 ? trunc(spare / (end - first - 1)) : 0);
    double top = style_margin(stage, label->style, TOP) + trunc(alignment == CENTRED  ? spare / 2
                                                                : alignment == AT_END ? spare
                                                                                      : 0);
    for (int i = first; i < end; i++) {
        const TextLine line = fitted_line(stage, label, &own, i, end);
        draw_line(painter, &own, line,
                  (Vec2){start_of_line(stage, label, &own, line), top + line.ascent});
        top += line.height + gap + (line.ends_paragraph ? own.look.paragraph_spacing : 0);
    }
}

static void draw(Painter *painter, int part) {
    const Label *label = (const Label *)painter->item;
    if (part == STYLE_PART)
        draw_style(painter, label->style, rect_of(painter->item->size));
    else if (*label->text)
        draw_text(painter, label);
}

// Whichever was set last counts. Godot writes both, the count first.
static void follow_characters(Object *object, const Property *property) {
    (void)property;
    ((Label *)object)->visible_ratio = 1;
}

static void follow_ratio(Object *object, const Property *property) {
    (void)property;
    ((Label *)object)->visible_characters = -1;
}

static void follow_clip(Object *object, const Property *property) {
    (void)property;
    ((Control *)object)->clips_itself = ((Label *)object)->clip_text;
}

static void start_label(Object *object) {
    Label *label = (Label *)object;
    label->control.size_flags[1] = SIZE_SHRINK_CENTER;
    label->ellipsis_char = "…";
}

static void start_rich(Object *object) {
    Label *label = (Label *)object;
    label->control.clip_contents = label->is_rich = true;
    label->max_lines_visible = -1;
    label->autowrap_mode = WRAP_WORDS_OR_ANYWHERE;
}

enum { USUAL_TRIM_FLAGS = 192, USUAL_JUSTIFICATION_FLAGS = 163, FROM_THE_RIGHT = 2 };

static const Property TEXT_PROPERTIES[] = {
    {PROPERTY(Label, text, TEXT), .impact = ON_SIZE},
    {PROPERTY(Label, horizontal_alignment, INTEGER), .choices = ALIGNMENTS},
    {PROPERTY(Label, vertical_alignment, INTEGER), .choices = ALIGNMENTS},
    {PROPERTY(Label, autowrap_mode, INTEGER), .choices = WRAP_WORDS_OR_ANYWHERE + 1,
     .impact = ON_SIZE},
    {PROPERTY(Label, visible_characters, INTEGER), .initial = {-1}, .changed = follow_characters},
    {PROPERTY(Label, visible_ratio, NUMBER), .initial = {1}, .changed = follow_ratio},
    {PROPERTY(Label, visible_characters_behavior, INTEGER), .choices = HIDINGS},
    {UNDRAWN("autowrap_trim_flags", ON_SIZE), .initial = {USUAL_TRIM_FLAGS}},
    {UNDRAWN("justification_flags", ON_PIXELS), .initial = {USUAL_JUSTIFICATION_FLAGS}},
    {UNDRAWN("tab_stops", ON_SIZE)},
    {UNDRAWN("language", ON_PIXELS)},
    {UNDRAWN("structured_text_bidi_override", ON_PIXELS)},
    {THEMED_STYLE("normal", Label, style)},
    {THEMED_COLOR(Label, font_outline_color)},
    {THEMED_COLOR(Label, font_shadow_color)},
    {THEMED_CONSTANT(Label, outline_size)},
    {THEMED_CONSTANT(Label, shadow_outline_size)},
    {THEMED_CONSTANT(Label, shadow_offset_x)},
    {THEMED_CONSTANT(Label, shadow_offset_y)},
    {PROPERTY(Label, text_direction, INTEGER), .choices = FROM_THE_RIGHT},
};
static const GodotClass TEXT_CLASS = {CLASS("", CONTROL_CLASS, Label),
                                      PROPERTIES(TEXT_PROPERTIES),
                                      .ignored = "structured_text_bidi_override_options",
                                      .minimum_size = minimum_size,
                                      .draw = draw,
                                      LABEL_PARTS};

static const Property LABEL_PROPERTIES[] = {
    {PROPERTY(Label, label_settings, RESOURCE), .of = &LABEL_SETTINGS_CLASS, .impact = ON_SIZE},
    {PROPERTY(Label, clip_text, BOOL), .changed = follow_clip},
    {PROPERTY(Label, text_overrun_behavior, INTEGER), .choices = TRIMMINGS, .impact = ON_SIZE},
    {PROPERTY(Label, ellipsis_char, TEXT)},
    {PROPERTY(Label, uppercase, BOOL)},
    {PROPERTY(Label, lines_skipped, INTEGER)},
    {PROPERTY(Label, max_lines_visible, INTEGER), .initial = {-1}},
    {UNDRAWN("paragraph_separator", ON_SIZE)},
    {THEMED_FONT("font", Label, font)},
    {THEMED_FONT_SIZE(Label, font_size)},
    {THEMED_COLOR(Label, font_color)},
    {THEMED_CONSTANT(Label, line_spacing)},
    {THEMED_CONSTANT(Label, paragraph_spacing)},
};
const GodotClass LABEL_CLASS = {CLASS("Label", TEXT_CLASS, Label), PROPERTIES(LABEL_PROPERTIES),
                                .start = start_label};

static const Property RICH_PROPERTIES[] = {
    {PROPERTY(Label, bbcode_enabled, BOOL)},
    {PROPERTY(Label, fit_content, BOOL)},
    {PROPERTY(Label, scroll_active, BOOL), .initial = {true}},
    {THEMED_FONT("normal_font", Label, font)},
    {NAMED(THEMED "font_sizes/normal_font_size", Label, font_size, INTEGER)},
    {NAMED(THEMED "colors/default_color", Label, font_color, COLOR)},
    {NAMED(THEMED "constants/line_separation", Label, line_spacing, INTEGER)},
    {NAMED(THEMED "constants/paragraph_separation", Label, paragraph_spacing, INTEGER)},
};
const GodotClass RICH_TEXT_CLASS = {
    CLASS("RichTextLabel", TEXT_CLASS, Label), PROPERTIES(RICH_PROPERTIES),
    .ignored = "scroll_following* context_menu_enabled shortcut_keys_enabled selection_enabled "
               "deselect_on_* "
               "drag_and_drop_* custom_effects meta_underlined hint_underlined threaded "
               "progress_bar_delay tab_size",
    .start = start_rich};
