#include "draw/layers/godot/nodes/range.h"
#include "draw/layers/godot/resources/glyphs.h"
#include "draw/layers/godot/resources/style_box.h"

enum { FROM_BEGIN, FROM_END, FROM_TOP, FROM_BOTTOM, BAR_DIRECTIONS };
enum { BACKGROUND_PART, FILL_PART, PERCENTAGE_PART, BAR_PARTS };

typedef struct ProgressBar {
    Range range;
    int fill_mode, show_percentage;
    Object *background, *fill, *font;
    int font_size, outline_size;
    Color font_color, font_outline_color;
} ProgressBar;

static Vec2 minimum_size(Stage *stage, const Control *control) {
    const ProgressBar *bar = (const ProgressBar *)control;
    const Vec2 background = style_minimum_size(stage, bar->background),
               both = vec2_max(background, style_minimum_size(stage, bar->fill));
    if (!bar->show_percentage)
        return vec2_max(both, (Vec2){1, 1});
    const SizedFont font = sized_font(stage, bar->font, bar->font_size);
    const Vec2 reach = font.face_count > 0 ? face_reach(&font, 0) : (Vec2){0, 0};
    return vec2_max(both, (Vec2){0, background.y + ceil(reach.x + reach.y)});
}

static void draw_fill(Painter *painter, const ProgressBar *bar) {
    const int axis = bar->fill_mode >= FROM_TOP;
    const double least = along(style_minimum_size(painter->stage, bar->fill), axis),
                 ratio = as_float(range_ratio(&bar->range)),
                 room = as_float(along(painter->item->size, axis) - trunc(least)),
                 filled = round(as_float(ratio * room));
    const bool is_reversed = bar->fill_mode == FROM_END || bar->fill_mode == FROM_BOTTOM;
    if (filled > 0)
        draw_style(painter, bar->fill,
                   rect_with(rect_of(painter->item->size), axis,
                             is_reversed ? round((1 - ratio) * room) : 0, filled + least));
}

static void draw_percentage(Painter *painter, const ProgressBar *bar) {
    Stage *stage = painter->stage;
    const SizedFont font = sized_font(stage, bar->font, bar->font_size);
    const TextBlock text = text_unwrapped(
        stage, font, stage_text(stage, "%d%%", (int)round(range_share(&bar->range) * 100)));
    if (text.count == 0)
        return;
    const Vec2 reach = face_reach(&font, 0), size = painter->item->size,
               start = {round((size.x - text.width) / 2),
                        round((size.y - ceil(reach.x + reach.y)) / 2) + reach.x};
    if (bar->outline_size > 0)
        draw_glyphs(painter, &font, text.lines->glyphs, text.lines->count, start,
                    (Ink){bar->font_outline_color, .outline = bar->outline_size});
    draw_glyphs(painter, &font, text.lines->glyphs, text.lines->count, start,
                (Ink){.color = bar->font_color});
}

static void draw(Painter *painter, int part) {
    const ProgressBar *bar = (const ProgressBar *)painter->item;
    if (part == BACKGROUND_PART)
        draw_style(painter, bar->background, rect_of(painter->item->size));
    else if (part == FILL_PART)
        draw_fill(painter, bar);
    else if (bar->show_percentage)
        draw_percentage(painter, bar);
}

static const Property BAR_PROPERTIES[] = {
    {PROPERTY(ProgressBar, fill_mode, INTEGER), .choices = BAR_DIRECTIONS},
    {PROPERTY(ProgressBar, show_percentage, BOOL), .initial = {true}},
    {UNDRAWN("indeterminate", ON_PIXELS)},
    {THEMED_STYLE("background", ProgressBar, background)},
    {THEMED_STYLE("fill", ProgressBar, fill)},
    {THEMED_FONT("font", ProgressBar, font)},
    {THEMED_FONT_SIZE(ProgressBar, font_size)},
    {THEMED_COLOR(ProgressBar, font_color)},
    {THEMED_COLOR(ProgressBar, font_outline_color)},
    {THEMED_CONSTANT(ProgressBar, outline_size)},
};
const GodotClass PROGRESS_BAR_CLASS = {CLASS("ProgressBar", RANGE_CLASS, ProgressBar),
                                       PROPERTIES(BAR_PROPERTIES),
                                       .ignored = "editor_preview_indeterminate",
                                       .minimum_size = minimum_size,
                                       .draw = draw,
                                       BAR_PARTS};
