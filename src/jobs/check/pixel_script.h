// The script that hands the report the pixels of one failure. jobs/viewer/changes.js reads it.
#pragma once

#include "base/buffer.h"
#include "picture/picture.h"

// Either picture may have no pixels. `changes` is from map_changes, or empty.
void add_pixel_script(const Picture *expected, const Picture *actual, const Buffer *changes,
                      Buffer *out);
