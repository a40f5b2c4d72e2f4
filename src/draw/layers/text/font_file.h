// Checking that a file is a whole font. HarfBuzz would take a damaged one for one without glyphs.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

bool font_file_check(const char *path, const Buffer *file, arc_error *warning, arc_error *error);
