// The containers that give each child the same place.
#include "draw/layers/godot/nodes/container.h"

#include "draw/layers/godot/resources/style_box.h"

const GodotClass CONTAINER_CLASS = {CLASS("Container", CONTROL_CLASS, Control)};

bool is_contained(const Control *control) {
    const SceneNode *parent = control->item.node.parent;
    const GodotClass *arranger = NULL;
    FIND_WITH(arranger, parent ? parent->object.type : NULL, arrange);
    return arranger && !control->item.top_level;
}

Children children_of(Stage *stage, const Control *container) {
    size_t most = 0;
    FOR_EACH_CHILD(child, &container->item.node)
        most++;
    Children children = {stage_alloc(stage, most, sizeof(Control *)), 0};
    FOR_EACH_CHILD(child, &container->item.node)
        if (child->visible && as_control(child) && !as_item(child)->top_level)
            children.items[children.count++] = as_control(child);
    return children;
}

Vec2 largest_minimum(Stage *stage, const Control *container) {
    const Children children = children_of(stage, container);
    Vec2 largest = {0, 0};
    for (int i = 0; i < children.count; i++)
        largest = vec2_max(largest, children.items[i]->minimum);
    return largest;
}

void fit_child(Control *child, Rect rect) {
    for (int axis = 0; axis < 2; axis++) {
        const int flags = child->size_flags[axis];
        const double least = along(child->minimum, axis),
                     spare = along(rect_size(rect), axis) - least,
                     before = flags & SIZE_SHRINK_END      ? spare
                              : flags & SIZE_SHRINK_CENTER ? floor(spare / 2)
                                                           : 0;
        if (!(flags & SIZE_FILL))
            rect = rect_with(rect, axis, along(rect_corner(rect), axis) + before, least);
        child->anchors[axis] = child->anchors[axis + 2] = 0;
    }
    control_move(child, rect);
    child->item.rotation = child->item.rotation_degrees = 0;
    child->item.scale = (Vec2){1, 1};
}

static void fit_all(Stage *stage, const Control *container, Rect rect) {
    const Children children = children_of(stage, container);
    for (int i = 0; i < children.count; i++)
        fit_child(children.items[i], rect);
}

// ---- MarginContainer ----

typedef struct MarginContainer {
    Control control;
    int margins[4];
} MarginContainer;

static Vec2 both_margins(const Control *control) {
    const int *margins = ((const MarginContainer *)control)->margins;
    return (Vec2){margins[LEFT] + margins[RIGHT], margins[TOP] + margins[BOTTOM]};
}

static Vec2 size_with_margins(Stage *stage, const Control *control) {
    return vec2_add(largest_minimum(stage, control), both_margins(control));
}

static void arrange_in_margins(Stage *stage, Control *control) {
    const int *margins = ((const MarginContainer *)control)->margins;
    fit_all(stage, control,
            rect_at((Vec2){margins[LEFT], margins[TOP]},
                    vec2_trunc(vec2_sub(control->item.size, both_margins(control)))));
}

static const Property MARGIN_PROPERTIES[] = {
    SIDES(THEMED "constants/margin_", MarginContainer, margins, INTEGER, .initial = {0})};
const GodotClass MARGIN_CONTAINER_CLASS = {
    CLASS("MarginContainer", CONTAINER_CLASS, MarginContainer), PROPERTIES(MARGIN_PROPERTIES),
    .minimum_size = size_with_margins, .arrange = arrange_in_margins};

// ---- CenterContainer ----

typedef struct CenterContainer {
    Control control;
    int use_top_left;
} CenterContainer;

static Vec2 centred_size(Stage *stage, const Control *control) {
    return ((const CenterContainer *)control)->use_top_left ? (Vec2){0, 0}
                                                            : largest_minimum(stage, control);
}

static void arrange_centred(Stage *stage, Control *control) {
    const Vec2 room =
        ((const CenterContainer *)control)->use_top_left ? (Vec2){0, 0} : control->item.size;
    const Children children = children_of(stage, control);
    for (int i = 0; i < children.count; i++) {
        const Vec2 size = children.items[i]->minimum;
        fit_child(children.items[i],
                  rect_at(vec2_floor(vec2_scale(vec2_sub(room, size), 0.5)), size));
    }
}

static const Property CENTER_PROPERTIES[] = {{PROPERTY(CenterContainer, use_top_left, BOOL)}};
const GodotClass CENTER_CONTAINER_CLASS = {
    CLASS("CenterContainer", CONTAINER_CLASS, CenterContainer), PROPERTIES(CENTER_PROPERTIES),
    .minimum_size = centred_size, .arrange = arrange_centred};

// ---- AspectRatioContainer ----

enum { BY_WIDTH, BY_HEIGHT, TO_FIT, TO_COVER, ASPECT_MODES };

typedef struct AspectContainer {
    Control control;
    double ratio;
    int stretch_mode, alignment_horizontal, alignment_vertical; // in halves of the spare room
} AspectContainer;

static void arrange_by_aspect(Stage *stage, Control *control) {
    const AspectContainer *own = (const AspectContainer *)control;
    const Vec2 room = control->item.size,
               shares = {own->alignment_horizontal / 2.0, own->alignment_vertical / 2.0};
    const double ratio = as_float(own->ratio), by_width = as_float(room.x / ratio);
    const double heights[] = {by_width, room.y, min_double(by_width, room.y),
                              max_double(by_width, room.y)};
    const Children children = children_of(stage, control);
    for (int i = 0; i < children.count; i++) {
        const Vec2 size = vec2_max(
            (Vec2){as_float(heights[own->stretch_mode] * ratio), heights[own->stretch_mode]},
            children.items[i]->minimum);
        fit_child(children.items[i], rect_at(vec2_times(vec2_sub(room, size), shares), size));
    }
}

static const Property ASPECT_PROPERTIES[] = {
    {PROPERTY(AspectContainer, ratio, NUMBER), .initial = {1}},
    {PROPERTY(AspectContainer, stretch_mode, INTEGER), .initial = {TO_FIT}, .choices = ASPECT_MODES,
     .impact = ON_CHILDREN},
    {PROPERTY(AspectContainer, alignment_horizontal, INTEGER), .initial = {1}},
    {PROPERTY(AspectContainer, alignment_vertical, INTEGER), .initial = {1}},
};
const GodotClass ASPECT_CONTAINER_CLASS = {
    CLASS("AspectRatioContainer", CONTAINER_CLASS, AspectContainer), PROPERTIES(ASPECT_PROPERTIES),
    .minimum_size = largest_minimum, .arrange = arrange_by_aspect};

// ---- PanelContainer and ScrollContainer ----

enum {
    SCROLL_NEVER,
    SCROLL_IF_NEEDED,
    SCROLL_ALWAYS,
    SCROLL_WITHOUT_BAR,
    SCROLL_IN_RESERVE,
    SCROLL_MODES
};

typedef struct PanelContainer {
    Control control;
    Object *panel;
    int scroll_modes[2]; // by axis, as the next
    Object *bars[2];
} PanelContainer;

static Vec2 size_with_panel(Stage *stage, const Control *control) {
    return vec2_add(largest_minimum(stage, control),
                    style_minimum_size(stage, ((const PanelContainer *)control)->panel));
}

static Rect inside_panel(Stage *stage, const PanelContainer *own) {
    return rect_at(style_offset(stage, own->panel),
                   vec2_sub(own->control.item.size, style_minimum_size(stage, own->panel)));
}

static void arrange_in_panel(Stage *stage, Control *control) {
    fit_all(stage, control, inside_panel(stage, (const PanelContainer *)control));
}

static bool shows_bar(Stage *stage, const PanelContainer *own, int axis) {
    const int mode = own->scroll_modes[axis];
    return mode == SCROLL_ALWAYS || ((mode == SCROLL_IF_NEEDED || mode == SCROLL_IN_RESERVE) &&
                                     along(largest_minimum(stage, &own->control), axis) >
                                         along(rect_size(inside_panel(stage, own)), axis));
}

static void draw_panel(Painter *painter, int part) {
    (void)part;
    const PanelContainer *own = (const PanelContainer *)painter->item;
    if (shows_bar(painter->stage, own, 0) || shows_bar(painter->stage, own, 1))
        stage_refuse(painter->stage, painted_object(painter),
                     "arclight does not draw the scroll bars of a ScrollContainer");
    draw_style(painter, own->panel, rect_of(painter->item->size));
}

static const Property PANEL_PROPERTIES[] = {{THEMED_STYLE("panel", PanelContainer, panel)}};
const GodotClass PANEL_CONTAINER_CLASS = {CLASS("PanelContainer", CONTAINER_CLASS, PanelContainer),
                                          PROPERTIES(PANEL_PROPERTIES),
                                          .minimum_size = size_with_panel,
                                          .arrange = arrange_in_panel,
                                          .draw = draw_panel,
                                          1};

// What the bars take along each axis.
static Vec2 room_of_bars(Stage *stage, const PanelContainer *own) {
    Vec2 room = {0, 0};
    for (int axis = 0; axis < 2; axis++)
        if (shows_bar(stage, own, axis) || own->scroll_modes[axis] == SCROLL_IN_RESERVE)
            room = vec2_add(
                room, on_axis(axis, 0, along(style_minimum_size(stage, own->bars[axis]), !axis)));
    return room;
}

static Vec2 scrolled_size(Stage *stage, const Control *control) {
    const PanelContainer *own = (const PanelContainer *)control;
    const Vec2 whole = vec2_add(largest_minimum(stage, control), room_of_bars(stage, own)),
               is_fixed = {own->scroll_modes[0] == SCROLL_NEVER,
                           own->scroll_modes[1] == SCROLL_NEVER};
    stage->needs_another_pass = true;
    return vec2_add(vec2_times(whole, is_fixed), style_minimum_size(stage, own->panel));
}

static void arrange_scrolled(Stage *stage, Control *control) {
    const PanelContainer *own = (const PanelContainer *)control;
    const Rect inside = inside_panel(stage, own);
    const Vec2 room = vec2_sub(rect_size(inside), room_of_bars(stage, own));
    const Children children = children_of(stage, control);
    for (int i = 0; i < children.count; i++) {
        Control *child = children.items[i];
        fit_child(child,
                  rect_at(vec2_floor(rect_corner(inside)),
                          vec2_max(child->minimum, vec2_times(room, (Vec2){expands(child, 0),
                                                                           expands(child, 1)}))));
    }
}

static void start_scrolled(Object *object) {
    ((Control *)object)->clip_contents = true;
}

#define SCROLLS .initial = {SCROLL_IF_NEEDED}, .choices = SCROLL_MODES, .impact = ON_CHILDREN

static const Property SCROLL_PROPERTIES[] = {
    {THEMED_STYLE("panel", PanelContainer, panel)},
    {NAMED("horizontal_scroll_mode", PanelContainer, scroll_modes[0], INTEGER), SCROLLS},
    {NAMED("vertical_scroll_mode", PanelContainer, scroll_modes[1], INTEGER), SCROLLS},
    {THEMED_STYLE("scroll", PanelContainer, bars[0]), .theme_type = "HScrollBar"},
    {THEMED_STYLE("scroll", PanelContainer, bars[1]), .theme_type = "VScrollBar"},
    {UNDRAWN("scroll_horizontal", ON_CHILDREN)},
    {UNDRAWN("scroll_vertical", ON_CHILDREN)},
    {UNDRAWN("draw_focus_border", ON_CHILDREN)},
    {UNDRAWN("scroll_hint_mode", ON_PIXELS)},
};
const GodotClass SCROLL_CONTAINER_CLASS = {
    CLASS("ScrollContainer", CONTAINER_CLASS, PanelContainer),
    PROPERTIES(SCROLL_PROPERTIES),
    .ignored = "follow_focus scroll_* tile_scroll_hint",
    .start = start_scrolled,
    .minimum_size = scrolled_size,
    .arrange = arrange_scrolled,
    .draw = draw_panel,
    1};
