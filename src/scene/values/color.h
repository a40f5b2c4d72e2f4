// Colours written as text: #rgb, #rgba, #rrggbb, #rrggbbaa, or a CSS name.
#pragma once

#include "scene/values/field.h"

bool color_parse(const char *text, Color *color);
// Whether it is the name `transparent`, which takes on the hue of what it is mixed with.
bool color_lacks_hue(const char *text);
// The index'th CSS name, or NULL.
const char *color_name(int index);
// An sRGB channel as linear light.
double color_decode(double level);
double color_encode(double light);
// As a scene blends it: in linear light, or else as it is.
static inline Color color_in_space(Color color, bool is_linear) {
    return is_linear ? (Color){color_decode(color.r), color_decode(color.g), color_decode(color.b),
                               color.a}
                     : color;
}
