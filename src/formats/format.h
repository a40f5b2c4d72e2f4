// The list of output formats.
#pragma once

#include "formats/encoder.h"

bool format_find(const char *name, const Format **format, arc_error *error);
