// The one thing that arclight reads of a camera's notes.
#pragma once

#include "base/common.h"

#include <stddef.h>

// Whether a JPEG's APP1 segment asks viewers to turn or mirror the picture.
bool exif_turns_picture(const uint8_t *segment, size_t size);
