// Godot's default look, as far as arclight draws or measures it.
#pragma once

#include "base/buffer.h"

// As the text of a .tres, at the project's gui/theme/default_theme_scale.
void add_default_theme(Buffer *text, double scale);
