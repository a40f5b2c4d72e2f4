// The list of output formats.
#pragma once

#include "picture/encoders/encoder.h"

bool format_find(const char *name, const Format **format, arc_error *error);
