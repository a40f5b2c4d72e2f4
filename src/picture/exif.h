// The one thing that arclight reads of a camera's notes.
#pragma once

#include "base/error.h"

// Exif's number, if the notes ask viewers to turn or mirror the picture, and else 0.
int exif_orientation(const uint8_t *notes, size_t size);
// Unless it is 0.
void warn_of_orientation(const char *path, int orientation, arc_error *warning);
