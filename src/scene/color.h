// Colours written as text: #rgb, #rgba, #rrggbb, #rrggbbaa, or a CSS name.
#pragma once

#include "scene/field.h"

bool color_parse(const char *text, Color *color);
// The index'th CSS name, or NULL.
const char *color_name(int index);
