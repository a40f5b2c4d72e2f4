#include "draw/layers/godot/resources/style_box.h"

#include "draw/layers/godot/resources/texture.h"

static const Property STYLE_PROPERTIES[] = {
    SIDES("content_margin_", StyleBox, content_margins, NUMBER, .initial = {-1})};
const GodotClass STYLE_BOX_CLASS = {CLASS("", RESOURCE_CLASS, StyleBox),
                                    PROPERTIES(STYLE_PROPERTIES)};

double style_margin(Stage *stage, const Object *style, int side) {
    if (!stage_can_use(stage, style, ON_SIZE))
        return 0;
    const StyleBox *own = (const StyleBox *)style;
    return own->content_margins[side] < 0 ? own->own_margins[side] : own->content_margins[side];
}

Vec2 style_offset(Stage *stage, const Object *style) {
    return (Vec2){style_margin(stage, style, LEFT), style_margin(stage, style, TOP)};
}

Vec2 style_minimum_size(Stage *stage, const Object *style) {
    return vec2_add(style_offset(stage, style),
                    (Vec2){style_margin(stage, style, RIGHT), style_margin(stage, style, BOTTOM)});
}

void draw_style(Painter *painter, const Object *style, Rect rect) {
    if (stage_can_use(painter->stage, style, ON_PIXELS) &&
        ((const StyleBoxClass *)style->type)->draw)
        ((const StyleBoxClass *)style->type)->draw(painter, (const StyleBox *)style, rect);
}

const StyleBoxClass EMPTY_STYLE_CLASS = {{CLASS("StyleBoxEmpty", STYLE_BOX_CLASS, StyleBox)}, NULL};

// ---- StyleBoxLine ----

typedef struct LineStyle {
    StyleBox style;
    Color color;
    double grow_begin, grow_end;
    int thickness, vertical;
} LineStyle;

static void follow_thickness(Object *object, const Property *property) {
    (void)property;
    LineStyle *line = (LineStyle *)object;
    for (int side = 0; side < 4; side++)
        line->style.own_margins[side] = side % 2 == line->vertical ? 0 : line->thickness / 2.0;
}

static void start_line(Object *object) {
    follow_thickness(object, NULL);
}

// Each step is in whole pixels.
static void draw_line(Painter *painter, const StyleBox *style, Rect rect) {
    const LineStyle *line = (const LineStyle *)style;
    const int axis = line->vertical;
    const Vec2 corner = vec2_trunc(rect_corner(rect));
    rect =
        rect_with(rect_at(corner, (Vec2){line->thickness, line->thickness}), axis,
                  trunc(along(corner, axis) - line->grow_begin),
                  trunc(trunc(along(rect_size(rect), axis)) + line->grow_begin + line->grow_end));
    paint_rect(painter, rect, line->color);
}

static const Property LINE_PROPERTIES[] = {
    {PROPERTY(LineStyle, color, COLOR), .initial = {0, 0, 0, 1}},
    {PROPERTY(LineStyle, grow_begin, NUMBER), .initial = {1}},
    {PROPERTY(LineStyle, grow_end, NUMBER), .initial = {1}},
    {PROPERTY(LineStyle, thickness, INTEGER), .initial = {1}, .changed = follow_thickness},
    {PROPERTY(LineStyle, vertical, BOOL), .changed = follow_thickness},
};
const StyleBoxClass LINE_STYLE_CLASS = {{CLASS("StyleBoxLine", STYLE_BOX_CLASS, LineStyle),
                                         PROPERTIES(LINE_PROPERTIES), .start = start_line},
                                        draw_line};

// ---- StyleBoxTexture ----

typedef struct TextureStyle {
    StyleBox style;
    Object *texture;
    double expand_margins[4];
    NinePatchStyle patch;
    Rect region_rect;
    Color modulate_color;
} TextureStyle;

static void draw_textured(Painter *painter, const StyleBox *style, Rect rect) {
    const TextureStyle *own = (const TextureStyle *)style;
    NinePatchStyle patch = own->patch;
    for (int side = 0; side < 4; side++)
        patch.margins[side] = style->own_margins[side];
    TexturedRect textured = {rect, own->region_rect, own->modulate_color, false};
    texture_narrow(painter->stage, own->texture, &textured);
    textured.to = rect_grown(textured.to, own->expand_margins, 1);
    draw_nine_patch(painter, own->texture, textured, &patch);
}

static const Property TEXTURE_PROPERTIES[] = {
    {PROPERTY(TextureStyle, texture, RESOURCE), .of = &TEXTURE_CLASS},
    SIDES("texture_margin_", StyleBox, own_margins, NUMBER, .initial = {0}),
    SIDES("expand_margin_", TextureStyle, expand_margins, NUMBER, .initial = {0}),
    {NAMED("axis_stretch_horizontal", TextureStyle, patch.stretch[0], INTEGER),
     .choices = AXIS_STRETCHES},
    {NAMED("axis_stretch_vertical", TextureStyle, patch.stretch[1], INTEGER),
     .choices = AXIS_STRETCHES},
    {NAMED("draw_center", TextureStyle, patch.draw_center, BOOL), .initial = {true}},
    {PROPERTY(TextureStyle, region_rect, RECT)},
    {PROPERTY(TextureStyle, modulate_color, COLOR), WHITE_AT_FIRST},
};
const StyleBoxClass TEXTURE_STYLE_CLASS = {
    {CLASS("StyleBoxTexture", STYLE_BOX_CLASS, TextureStyle), PROPERTIES(TEXTURE_PROPERTIES)},
    draw_textured};
