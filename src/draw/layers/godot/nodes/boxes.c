// The Controls that only fill their rect.
#include "draw/layers/godot/resources/style_box.h"
#include "draw/layers/godot/resources/texture.h"

typedef struct ColorRect {
    Control control;
    Color color;
} ColorRect;

static void draw_color(Painter *painter, int part) {
    (void)part;
    paint_rect(painter, rect_of(painter->item->size), ((const ColorRect *)painter->item)->color);
}

static const Property COLOR_PROPERTIES[] = {{PROPERTY(ColorRect, color, COLOR), WHITE_AT_FIRST}};
const GodotClass COLOR_RECT_CLASS = {CLASS("ColorRect", CONTROL_CLASS, ColorRect),
                                     PROPERTIES(COLOR_PROPERTIES), .draw = draw_color, 1};

typedef struct Panel {
    Control control;
    Object *style;
    int separation, axis; // of a Separator, which runs along that
} Panel;

static void draw_panel(Painter *painter, int part) {
    (void)part;
    draw_style(painter, ((const Panel *)painter->item)->style, rect_of(painter->item->size));
}

static const Property PANEL_PROPERTIES[] = {{THEMED_STYLE("panel", Panel, style)}};
const GodotClass PANEL_CLASS = {CLASS("Panel", CONTROL_CLASS, Panel), PROPERTIES(PANEL_PROPERTIES),
                                .draw = draw_panel, 1};

static Vec2 separator_size(Stage *stage, const Control *control) {
    enum { SHORTEST = 3 };
    (void)stage;
    return on_axis(((const Panel *)control)->axis, SHORTEST, ((const Panel *)control)->separation);
}

static void draw_separator(Painter *painter, int part) {
    (void)part;
    const Panel *own = (const Panel *)painter->item;
    const Vec2 size = vec2_trunc(painter->item->size);
    const double thickness =
        trunc(along(style_minimum_size(painter->stage, own->style), !own->axis));
    draw_style(painter, own->style,
               rect_with(rect_of(size), !own->axis,
                         trunc((along(size, !own->axis) - thickness) / 2), thickness));
}

static void stand_upright(Object *object) {
    ((Panel *)object)->axis = 1;
}

static const Property SEPARATOR_PROPERTIES[] = {{THEMED_STYLE("separator", Panel, style)},
                                                {THEMED_CONSTANT(Panel, separation)}};
static const GodotClass SEPARATOR_CLASS = {
    CLASS("Separator", CONTROL_CLASS, Panel), PROPERTIES(SEPARATOR_PROPERTIES),
    .minimum_size = separator_size, .draw = draw_separator, 1};
const GodotClass H_SEPARATOR_CLASS = {CLASS("HSeparator", SEPARATOR_CLASS, Panel)};
const GodotClass V_SEPARATOR_CLASS = {CLASS("VSeparator", SEPARATOR_CLASS, Panel),
                                      .start = stand_upright};

// ---- NinePatchRect ----

typedef struct NinePatchRect {
    Control control;
    Object *texture;
    Rect region_rect;
    NinePatchStyle patch;
} NinePatchRect;

static Vec2 nine_patch_size(Stage *stage, const Control *control) {
    (void)stage;
    const double *margins = ((const NinePatchRect *)control)->patch.margins;
    return (Vec2){margins[LEFT] + margins[RIGHT], margins[TOP] + margins[BOTTOM]};
}

static void draw_patches(Painter *painter, int part) {
    (void)part;
    const NinePatchRect *own = (const NinePatchRect *)painter->item;
    TexturedRect rect = {rect_of(painter->item->size), own->region_rect, WHITE, false};
    texture_narrow(painter->stage, own->texture, &rect);
    draw_nine_patch(painter, own->texture, rect, &own->patch);
}

static const Property NINE_PATCH_PROPERTIES[] = {
    {PROPERTY(NinePatchRect, texture, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(NinePatchRect, region_rect, RECT)},
    SIDES("patch_margin_", NinePatchRect, patch.margins, NUMBER, .initial = {0}),
    {NAMED("axis_stretch_horizontal", NinePatchRect, patch.stretch[0], INTEGER),
     .choices = AXIS_STRETCHES},
    {NAMED("axis_stretch_vertical", NinePatchRect, patch.stretch[1], INTEGER),
     .choices = AXIS_STRETCHES},
    {NAMED("draw_center", NinePatchRect, patch.draw_center, BOOL), .initial = {true}},
};
const GodotClass NINE_PATCH_RECT_CLASS = {CLASS("NinePatchRect", CONTROL_CLASS, NinePatchRect),
                                          PROPERTIES(NINE_PATCH_PROPERTIES),
                                          .minimum_size = nine_patch_size, .draw = draw_patches, 1};

// ---- TextureRect ----

enum {
    OWN_SIZE,
    ANY_SIZE,
    WIDTH_AS_HEIGHT,
    WIDTH_IN_PROPORTION,
    HEIGHT_AS_WIDTH,
    HEIGHT_IN_PROPORTION,
    EXPAND_MODES
};
enum { SCALED, TILED, KEPT, KEPT_CENTRED, FITTED, FITTED_CENTRED, COVERING, STRETCH_MODES };

typedef struct TextureRect {
    Control control;
    Object *texture;
    int expand_mode, stretch_mode, flip_h, flip_v;
} TextureRect;

static Vec2 texture_rect_size(Stage *stage, const Control *control) {
    const TextureRect *own = (const TextureRect *)control;
    if (!own->texture || own->expand_mode == ANY_SIZE)
        return (Vec2){0, 0};
    const Vec2 texels = texture_size(stage, own->texture);
    if (own->expand_mode == OWN_SIZE)
        return texels;
    const int axis = own->expand_mode >= HEIGHT_AS_WIDTH;
    const bool is_square =
        own->expand_mode == WIDTH_AS_HEIGHT || own->expand_mode == HEIGHT_AS_WIDTH;
    stage->needs_another_pass = true;
    return on_axis(
        axis,
        as_float(
            along(control->item.size, !axis) *
            (is_square ? 1 : as_float(along(texels, axis) / max_double(along(texels, !axis), 1)))),
        0);
}

// In whole pixels.
static Vec2 fitted_size(Vec2 texels, Vec2 room) {
    const double width = trunc(as_float(texels.x * room.y / texels.y));
    return width > room.x ? (Vec2){trunc(room.x), trunc(texels.y * trunc(room.x) / texels.x)}
                          : (Vec2){width, trunc(room.y)};
}

static void draw_texture_rect(Painter *painter, int part) {
    (void)part;
    const TextureRect *own = (const TextureRect *)painter->item;
    const int mode = own->stretch_mode;
    if (!stage_can_use(painter->stage, own->texture, ON_PIXELS))
        return;
    const Vec2 texels = vec2_max(texture_size(painter->stage, own->texture), (Vec2){1, 1}),
               room = painter->item->size,
               size = mode == KEPT || mode == KEPT_CENTRED       ? texels
                      : mode == FITTED || mode == FITTED_CENTRED ? fitted_size(texels, room)
                                                                 : room;
    const Rect to = rect_at(
        vec2_scale(vec2_sub(room, size), mode == KEPT_CENTRED || mode == FITTED_CENTRED ? 0.5 : 0),
        vec2_times(size, (Vec2){own->flip_h ? -1 : 1, own->flip_v ? -1 : 1}));
    if (mode == TILED) {
        draw_texture_tiled(painter, own->texture, to);
    } else if (mode == COVERING && room.x > 0 && room.y > 0) {
        const Vec2 shown = vec2_scale(room, 1 / max_double(room.x / texels.x, room.y / texels.y));
        draw_texture_region(painter, own->texture,
                            (TexturedRect){to,
                                           rect_at(vec2_scale(vec2_sub(texels, shown), 0.5), shown),
                                           WHITE, false});
    } else {
        draw_texture(painter, own->texture, to, WHITE);
    }
}

static const Property TEXTURE_PROPERTIES[] = {
    {PROPERTY(TextureRect, texture, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(TextureRect, expand_mode, INTEGER), .choices = EXPAND_MODES, .impact = ON_SIZE},
    {NAMED("ignore_texture_size", TextureRect, expand_mode, BOOL)}, // before Godot 4.0 was out
    {PROPERTY(TextureRect, stretch_mode, INTEGER), .choices = STRETCH_MODES},
    {PROPERTY(TextureRect, flip_h, BOOL)},
    {PROPERTY(TextureRect, flip_v, BOOL)},
};
const GodotClass TEXTURE_RECT_CLASS = {
    CLASS("TextureRect", CONTROL_CLASS, TextureRect), PROPERTIES(TEXTURE_PROPERTIES),
    .minimum_size = texture_rect_size, .draw = draw_texture_rect, 1};
