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
