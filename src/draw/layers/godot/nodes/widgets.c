// Controls that arclight does not draw. It knows their sizes, since a gauge may share a container
// with them.
#include "draw/layers/godot/nodes/container.h"
#include "draw/layers/godot/nodes/range.h"
#include "draw/layers/godot/resources/style_box.h"
#include "draw/layers/godot/resources/text.h"
#include "draw/layers/godot/resources/texture.h"

#include <string.h>

typedef struct Widget {
    Range range; // of which most use only the Control
    const char *text, *placeholder_text;
    Object *style, *font, *icon, *sign; // such as a tick or an arrow
    Object *panel, *bars[2];
    int font_size, h_separation, icon_max_width, minimum_character_width;
    int is_clipped, expand_to_text_length, caret_width, expand_icon, icon_alignment,
        fit_to_longest_item, side_margin, folded;
} Widget;

#define WIDGET(name, base) CLASS(name, base, Widget), .ignored = "*", REFUSED(ON_PIXELS)
#define THEMED_ICON(name, member)                                                                  \
    NAMED(THEMED "icons/" name, Widget, member, RESOURCE), .of = &TEXTURE_CLASS
#define LETTERED                                                                                   \
    {PROPERTY(Widget, text, TEXT)}, {THEMED_FONT("font", Widget, font)}, {                         \
        THEMED_FONT_SIZE(Widget, font_size)                                                        \
    }

static Vec2 size_of_text(Stage *stage, const Widget *widget, const char *text) {
    if (!*text)
        return (Vec2){0, 0};
    const SizedFont font = sized_font(stage, widget->font, widget->font_size);
    const TextBlock block = text_unwrapped(stage, font, text);
    return (Vec2){widget->is_clipped ? 0 : block.width, block.count * font_height(&font)};
}

// With a picture beside it.
static Vec2 beside(const Widget *widget, Vec2 content, Vec2 picture, bool has_gap) {
    return (Vec2){content.x + picture.x + (has_gap ? max_int(widget->h_separation, 0) : 0),
                  max_double(content.y, picture.y)};
}

static Vec2 button_content(Stage *stage, const Widget *widget, const char *text) {
    enum { IN_THE_MIDDLE = 1 };
    const Vec2 words = size_of_text(stage, widget, text);
    if (!widget->icon || widget->expand_icon)
        return words;
    Vec2 icon = texture_size(stage, widget->icon);
    if (widget->icon_max_width > 0 && icon.x > widget->icon_max_width)
        icon = vec2_scale(icon, widget->icon_max_width / icon.x);
    return widget->icon_alignment == IN_THE_MIDDLE ? vec2_max(words, icon)
                                                   : beside(widget, words, icon, *text);
}

static Vec2 button_size(Stage *stage, const Control *control) {
    const Widget *widget = (const Widget *)control;
    const Object *object = &control->item.node.object;
    Vec2 content = button_content(stage, widget, widget->text);
    for (const Extra *item = object->extras; widget->fit_to_longest_item && item; item = item->next)
        if (strcmp(strrchr(item->name, '/'), "/text") == 0)
            content = vec2_max(content, button_content(stage, widget, variant_text(&item->value)));
    if (widget->sign)
        content = beside(widget, content, texture_size(stage, widget->sign),
                         content.x > 0 || class_has_extra(object->type, "popup/"));
    return vec2_add(content, style_minimum_size(stage, widget->style));
}

static const Property BUTTON_PROPERTIES[] = {
    LETTERED,
    {THEMED_STYLE("normal", Widget, style)},
    {THEMED_CONSTANT(Widget, h_separation)},
    {THEMED_CONSTANT(Widget, icon_max_width)},
    {PROPERTY(Widget, icon, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(Widget, expand_icon, BOOL)},
    {PROPERTY(Widget, icon_alignment, INTEGER)},
    {NAMED("clip_text", Widget, is_clipped, BOOL)},
    {NAMED("text_overrun_behavior", Widget, is_clipped, BOOL)},
    {UNDRAWN("autowrap_mode", ON_SIZE)},
    {UNDRAWN("vertical_icon_alignment", ON_SIZE), .initial = {1}},
};
const GodotClass BUTTON_CLASS = {WIDGET("Button", CONTROL_CLASS), PROPERTIES(BUTTON_PROPERTIES),
                                 .minimum_size = button_size};
const GodotClass MENU_BUTTON_CLASS = {WIDGET("MenuButton ColorPickerButton", BUTTON_CLASS)};

static const Property CHECK_PROPERTIES[] = {{THEMED_ICON("checked", sign)}};
const GodotClass CHECK_BUTTON_CLASS = {WIDGET("CheckBox CheckButton", BUTTON_CLASS),
                                       PROPERTIES(CHECK_PROPERTIES)};

static const Property OPTION_PROPERTIES[] = {
    {THEMED_ICON("arrow", sign)}, {PROPERTY(Widget, fit_to_longest_item, BOOL), .initial = {true}}};
const GodotClass OPTION_BUTTON_CLASS = {WIDGET("OptionButton", BUTTON_CLASS),
                                        PROPERTIES(OPTION_PROPERTIES), .extras = "popup/*"};

static Vec2 link_size(Stage *stage, const Control *control) {
    return size_of_text(stage, (const Widget *)control, ((const Widget *)control)->text);
}

static const Property LINK_PROPERTIES[] = {LETTERED};
const GodotClass LINK_BUTTON_CLASS = {WIDGET("LinkButton", CONTROL_CLASS),
                                      PROPERTIES(LINK_PROPERTIES), .minimum_size = link_size};

static Vec2 texture_button_size(Stage *stage, const Control *control) {
    const Widget *widget = (const Widget *)control;
    return widget->expand_icon ? (Vec2){0, 0}
                               : texture_size(stage, widget->icon ? widget->icon : widget->sign);
}

static const Property TEXTURE_PROPERTIES[] = {
    {NAMED("texture_normal", Widget, icon, RESOURCE), .of = &TEXTURE_CLASS},
    {NAMED("texture_pressed", Widget, sign, RESOURCE), .of = &TEXTURE_CLASS},
    {NAMED("ignore_texture_size", Widget, expand_icon, BOOL)},
};
const GodotClass TEXTURE_BUTTON_CLASS = {WIDGET("TextureButton", CONTROL_CLASS),
                                         PROPERTIES(TEXTURE_PROPERTIES),
                                         .minimum_size = texture_button_size};

static Vec2 line_edit_size(Stage *stage, const Control *control) {
    const Widget *widget = (const Widget *)control;
    const SizedFont font = sized_font(stage, widget->font, widget->font_size);
    const TextBlock widest = text_unwrapped(stage, font, "W");
    const Vec2 letters = {widest.count > 0 ? widget->minimum_character_width * widest.lines->width
                                           : 0,
                          font_height(&font)};
    const double whole =
        widget->expand_to_text_length
            ? size_of_text(stage, widget, *widget->text ? widget->text : widget->placeholder_text)
                      .x +
                  widget->caret_width
            : 0;
    return vec2_add(vec2_max(letters, (Vec2){whole, 0}), style_minimum_size(stage, widget->style));
}

static const Property EDIT_PROPERTIES[] = {
    LETTERED,
    {THEMED_STYLE("normal", Widget, style)},
    {THEMED_CONSTANT(Widget, minimum_character_width)},
    {THEMED_CONSTANT(Widget, caret_width)},
    {PROPERTY(Widget, placeholder_text, TEXT)},
    {PROPERTY(Widget, expand_to_text_length, BOOL)},
    {UNDRAWN("clear_button_enabled", ON_SIZE)},
    {UNDRAWN("right_icon", ON_SIZE)},
};
const GodotClass LINE_EDIT_CLASS = {WIDGET("LineEdit", CONTROL_CLASS), PROPERTIES(EDIT_PROPERTIES),
                                    .minimum_size = line_edit_size};

static Vec2 spin_box_size(Stage *stage, const Control *control) {
    enum { BUTTONS_WIDTH = 18 };
    return vec2_add(line_edit_size(stage, control), (Vec2){BUTTONS_WIDTH, 0});
}

static void start_spin_box(Object *object) {
    ((Control *)object)->size_flags[1] = SIZE_FILL;
}

#define OF_ITS_EDIT .theme_type = "LineEdit"

static const Property SPIN_PROPERTIES[] = {
    {THEMED_FONT("font", Widget, font), OF_ITS_EDIT},
    {THEMED_FONT_SIZE(Widget, font_size), OF_ITS_EDIT},
    {THEMED_STYLE("normal", Widget, style), OF_ITS_EDIT},
    {THEMED_CONSTANT(Widget, minimum_character_width), OF_ITS_EDIT},
};
const GodotClass SPIN_BOX_CLASS = {WIDGET("SpinBox", RANGE_CLASS), PROPERTIES(SPIN_PROPERTIES),
                                   .start = start_spin_box, .minimum_size = spin_box_size};

static Vec2 slider_size(Stage *stage, const Control *control) {
    const Widget *widget = (const Widget *)control;
    const int across = *control->item.node.object.type_name == 'H';
    return vec2_max(vec2_trunc(style_minimum_size(stage, widget->style)),
                    on_axis(across, along(texture_size(stage, widget->sign), across), 0));
}

static void start_upright_slider(Object *object) {
    ((Control *)object)->size_flags[0] = 0;
    ((Control *)object)->size_flags[1] = SIZE_FILL;
}

static const Property SLIDER_PROPERTIES[] = {{THEMED_STYLE("slider", Widget, style)},
                                             {THEMED_ICON("grabber", sign)}};
static const GodotClass SLIDER_CLASS = {WIDGET("Slider", RANGE_CLASS),
                                        PROPERTIES(SLIDER_PROPERTIES), .minimum_size = slider_size};
const GodotClass H_SLIDER_CLASS = {WIDGET("HSlider", SLIDER_CLASS)};
const GodotClass V_SLIDER_CLASS = {WIDGET("VSlider", SLIDER_CLASS), .start = start_upright_slider};

static Vec2 size_of_style(Stage *stage, const Control *control) {
    return style_minimum_size(stage, ((const Widget *)control)->style);
}

static const Property LIST_PROPERTIES[] = {
    {THEMED_STYLE("normal", Widget, style)},
    {UNDRAWN("auto_width", ON_SIZE)},
    {UNDRAWN("auto_height", ON_SIZE)},
    {UNDRAWN("scroll_fit_content_width", ON_SIZE)},
    {UNDRAWN("scroll_fit_content_height", ON_SIZE)},
};
const GodotClass SCROLLED_WIDGET_CLASS = {WIDGET("TextEdit CodeEdit ItemList", CONTROL_CLASS),
                                          PROPERTIES(LIST_PROPERTIES),
                                          .minimum_size = size_of_style};

static Vec2 tree_size(Stage *stage, const Control *control) {
    const Widget *widget = (const Widget *)control;
    return vec2_add(style_minimum_size(stage, widget->panel),
                    (Vec2){style_minimum_size(stage, widget->bars[1]).x,
                           style_minimum_size(stage, widget->bars[0]).y});
}

static const Property TREE_PROPERTIES[] = {
    {THEMED_STYLE("panel", Widget, panel)},
    {THEMED_STYLE("scroll", Widget, bars[0]), .theme_type = "HScrollBar"},
    {THEMED_STYLE("scroll", Widget, bars[1]), .theme_type = "VScrollBar"},
    {UNDRAWN("column_titles_visible", ON_SIZE)},
    {UNDRAWN("scroll_horizontal_enabled", ON_SIZE), .initial = {true}},
    {UNDRAWN("scroll_vertical_enabled", ON_SIZE), .initial = {true}},
};
const GodotClass TREE_CLASS = {WIDGET("Tree", CONTROL_CLASS), PROPERTIES(TREE_PROPERTIES),
                               .minimum_size = tree_size};

// ---- Those that hold others, whose places are not known ----

static void refuse_to_arrange(Stage *stage, Control *control) {
    const Object *object = &control->item.node.object;
    stage_refuse(stage, object, "arclight does not lay out what a %s holds", object->type_name);
}

const GodotClass GRAPH_EDIT_CLASS = {WIDGET("GraphEdit", CONTROL_CLASS),
                                     .arrange = refuse_to_arrange};

static Vec2 below_heading(Stage *stage, const Widget *widget, Vec2 heading) {
    const Vec2 body = vec2_add(largest_minimum(stage, &widget->range.control),
                               style_minimum_size(stage, widget->panel));
    return (Vec2){max_double(heading.x, body.x), heading.y + body.y};
}

// One tab at a time is enough, between two arrows.
static Vec2 tabs_size(Stage *stage, const Control *control) {
    const Widget *widget = (const Widget *)control;
    Vec2 tab = {0, 0};
    int count = 0;
    FOR_EACH_CHILD(child, &control->item.node) {
        count += as_control(child) != NULL;
        if (as_control(child))
            tab = vec2_max(tab, vec2_add(size_of_text(stage, widget, child->name),
                                         style_minimum_size(stage, widget->style)));
    }
    tab.x += widget->side_margin + (count > 1 ? 2 * texture_size(stage, widget->sign).x : 0);
    return below_heading(stage, widget, tab);
}

static const Property TAB_PROPERTIES[] = {
    {THEMED_FONT("font", Widget, font)},
    {THEMED_FONT_SIZE(Widget, font_size)},
    {THEMED_STYLE("tab_selected", Widget, style)},
    {THEMED_STYLE("panel", Widget, panel)},
    {THEMED_ICON("increment", sign)},
    {THEMED_CONSTANT(Widget, side_margin)},
    {UNDRAWN("tabs_visible", ON_SIZE), .initial = {true}},
    {UNDRAWN("clip_tabs", ON_SIZE), .initial = {true}},
    {UNDRAWN("tab_alignment", ON_SIZE)},
    {UNDRAWN("use_hidden_tabs_for_min_size", ON_SIZE)},
};
const GodotClass TAB_CONTAINER_CLASS = {WIDGET("TabContainer", CONTAINER_CLASS),
                                        PROPERTIES(TAB_PROPERTIES), .minimum_size = tabs_size,
                                        .arrange = refuse_to_arrange};

static Vec2 foldable_size(Stage *stage, const Control *control) {
    const Widget *widget = (const Widget *)control;
    const Vec2 title = vec2_add(beside(widget, size_of_text(stage, widget, widget->text),
                                       texture_size(stage, widget->sign), *widget->text),
                                style_minimum_size(stage, widget->style));
    return widget->folded ? title : below_heading(stage, widget, title);
}

static const Property FOLDABLE_PROPERTIES[] = {
    {NAMED("title", Widget, text, TEXT)},
    {NAMED("title_text_overrun_behavior", Widget, is_clipped, BOOL)},
    {PROPERTY(Widget, folded, BOOL)},
    {THEMED_FONT("font", Widget, font)},
    {THEMED_FONT_SIZE(Widget, font_size)},
    {THEMED_STYLE("title_panel", Widget, style)},
    {THEMED_STYLE("panel", Widget, panel)},
    {THEMED_ICON("expanded_arrow", sign)},
    {THEMED_CONSTANT(Widget, h_separation)},
};
const GodotClass FOLDABLE_CLASS = {WIDGET("FoldableContainer", CONTAINER_CLASS),
                                   PROPERTIES(FOLDABLE_PROPERTIES), .minimum_size = foldable_size,
                                   .arrange = refuse_to_arrange};
