// Checking that a file is a whole font. HarfBuzz would take a damaged one for one without glyphs.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// With `forgives_sums`, no wrong checksum is more than a warning.
bool font_file_check(const char *path, const Buffer *file, bool forgives_sums, arc_error *warning,
                     arc_error *error);
