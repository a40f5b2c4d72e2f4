#include "draw/layers/godot/loader/default_theme.h"

#include <math.h>

typedef struct DefaultStyle {
    const char *users;   // items, with spaces between them
    const char *color;   // NULL for one that draws nothing
    double across, down; // the mean of two margins
    int radius;
} DefaultStyle;

#define USUAL "0.1, 0.1, 0.1, 0.6"

static const DefaultStyle STYLES[] = {
    {"Panel/styles/panel PanelContainer/styles/panel", USUAL, 0, 0, 3},
    {"ProgressBar/styles/background", "0.1, 0.1, 0.1, 0.3", 2, 2, 6},
    {"ProgressBar/styles/fill", "1, 1, 1, 0.4", 2, 2, 6},
    {"Button/styles/normal LineEdit/styles/normal TextEdit/styles/normal CodeEdit/styles/normal "
     "CheckBox/styles/normal Slider/styles/slider FoldableContainer/styles/title_panel "
     "FoldableContainer/styles/panel",
     NULL, 4, 4, 0},
    {"CheckButton/styles/normal", NULL, 6, 4, 0},
    {"OptionButton/styles/normal", NULL, 8, 4, 0},
    {"Tree/styles/panel", NULL, 4, 4.5, 0},
    {"TabContainer/styles/tab_selected", NULL, 10, 4, 0},
    {"HScrollBar/styles/scroll", NULL, 0, 4, 0},
    {"VScrollBar/styles/scroll", NULL, 4, 0, 0},
};

// Only their sizes count.
static const struct {
    const char *user;
    int width, height;
} ICONS[] = {
    {"CheckBox/icons/checked", 16, 16},
    {"CheckButton/icons/checked", 32, 16},
    {"OptionButton/icons/arrow", 12, 12},
    {"Slider/icons/grabber TabContainer/icons/increment FoldableContainer/icons/expanded_arrow", 16,
     16}};

static const struct {
    const char *users;
    int value;
} SCALED[] = {
    {"default_font_size", 16},
    {"Label/constants/shadow_offset_x Label/constants/shadow_offset_y "
     "Label/constants/shadow_outline_size "
     "RichTextLabel/constants/shadow_offset_x RichTextLabel/constants/shadow_offset_y "
     "RichTextLabel/constants/shadow_outline_size",
     1},
    {"Label/constants/line_spacing", 3},
    {"BoxContainer/constants/separation Separator/constants/separation "
     "Button/constants/h_separation "
     "GridContainer/constants/h_separation GridContainer/constants/v_separation "
     "FlowContainer/constants/h_separation FlowContainer/constants/v_separation",
     4},
    {"SplitContainer/constants/separation", 12},
    {"TabContainer/constants/side_margin", 8},
    {"FoldableContainer/constants/h_separation", 2},
};

static const char UNSCALED[] =
    "Label/colors/font_color = Color(1, 1, 1, 1)\n"
    "Label/colors/font_shadow_color = Color(0, 0, 0, 0)\n"
    "RichTextLabel/colors/default_color = Color(1, 1, 1, 1)\n"
    "RichTextLabel/colors/font_shadow_color = Color(0, 0, 0, 0)\n"
    "ProgressBar/colors/font_color = Color(0.95, 0.95, 0.95, 1)\n"
    "HeaderSmall/base_type = \"Label\"\nHeaderSmall/font_sizes/font_size = 20\n"
    "HeaderMedium/base_type = \"Label\"\nHeaderMedium/font_sizes/font_size = 24\n"
    "HeaderLarge/base_type = \"Label\"\nHeaderLarge/font_sizes/font_size = 28\n"
    "HSeparator/styles/separator = SubResource(\"line0\")\n"
    "VSeparator/styles/separator = SubResource(\"line1\")\n"
    "SplitContainer/constants/autohide = 1\n"
    "LineEdit/constants/caret_width = 1\n"
    "LineEdit/constants/minimum_character_width = 4\n";

static void add_each(Buffer *text, const char *keys, const char *before, int value,
                     const char *after) {
    while (*keys) {
        for (; *keys && *keys != ' '; keys++)
            buffer_add(text, keys, 1);
        keys += *keys == ' ';
        buffer_printf(text, " = %s%d%s\n", before, value, after);
    }
}

static void add_style(Buffer *text, int id, DefaultStyle style, double scale) {
    enum { MOST_DETAIL = 6 };
    buffer_printf(text, "[sub_resource type=\"StyleBox%s\" id=\"style%d\"]\n",
                  style.color ? "Flat" : "Empty", id);
    add_each(text, "content_margin_left content_margin_right", "", (int)round(style.across * scale),
             "");
    add_each(text, "content_margin_top", "", (int)round(floor(style.down) * scale), "");
    add_each(text, "content_margin_bottom", "", (int)round(ceil(style.down) * scale), "");
    if (!style.color)
        return;
    buffer_printf(text, "bg_color = Color(%s)\ncorner_detail = %d\n", style.color,
                  (int)(min_double(ceil(1.5 * style.radius), MOST_DETAIL) * scale));
    add_each(text,
             "corner_radius_top_left corner_radius_top_right corner_radius_bottom_right "
             "corner_radius_bottom_left",
             "", (int)round(style.radius * scale), "");
}

void add_default_theme(Buffer *text, double scale) {
    buffer_add_text(text, "[gd_resource type=\"Theme\" format=3]\n");
    for (int i = 0; i < COUNT_OF(STYLES); i++)
        add_style(text, i, STYLES[i], scale);
    for (int i = 0; i < COUNT_OF(ICONS); i++)
        buffer_printf(
            text,
            "[sub_resource type=\"PlaceholderTexture2D\" id=\"icon%d\"]\nsize = Vector2(%d, %d)\n",
            i, (int)round(ICONS[i].width * scale), (int)round(ICONS[i].height * scale));
    for (int axis = 0; axis < 2; axis++) {
        buffer_printf(text,
                      "[sub_resource type=\"StyleBoxLine\" id=\"line%d\"]\ncolor = Color(0.5, 0.5, "
                      "0.5, 1)\nthickness = %d\nvertical = %d\n",
                      axis, (int)round(scale), axis);
        add_each(text, "content_margin_left content_margin_right", "", axis == 0 ? 4 : 0, "");
        add_each(text, "content_margin_top content_margin_bottom", "", axis == 0 ? 0 : 4, "");
    }
    buffer_printf(text, "[resource]\n%s", UNSCALED);
    for (int i = 0; i < COUNT_OF(STYLES); i++)
        add_each(text, STYLES[i].users, "SubResource(\"style", i, "\")");
    for (int i = 0; i < COUNT_OF(ICONS); i++)
        add_each(text, ICONS[i].user, "SubResource(\"icon", i, "\")");
    for (int i = 0; i < COUNT_OF(SCALED); i++)
        add_each(text, SCALED[i].users, "", (int)round(SCALED[i].value * scale), "");
}
