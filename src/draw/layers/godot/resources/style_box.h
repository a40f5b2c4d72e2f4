// Any StyleBox. One that is NULL has no margins, and draws nothing.
#pragma once

#include "draw/layers/godot/resources/painter.h"

typedef struct StyleBox {
    Object object;
    double content_margins[4]; // one below 0 is left to the style
    double own_margins[4];     // such as the widths of its border
} StyleBox;

typedef struct StyleBoxClass {
    GodotClass type;
    void (*draw)(Painter *painter, const StyleBox *style, Rect rect); // or NULL
} StyleBoxClass;

// Of each StyleBoxClass.
extern const GodotClass STYLE_BOX_CLASS;

#define THEMED_STYLE(name, Struct, member)                                                         \
    NAMED(THEMED "styles/" name, Struct, member, RESOURCE), .of = &STYLE_BOX_CLASS

double style_margin(Stage *stage, const Object *style, int side);
// The left and top margins, and the sums of both along each axis.
Vec2 style_offset(Stage *stage, const Object *style);
Vec2 style_minimum_size(Stage *stage, const Object *style);
void draw_style(Painter *painter, const Object *style, Rect rect);
