// What the names in an expression mean: params, other fields, the time, and a copy's number.
#pragma once

#include "scene/reader/reader.h"

// For the reader's `look_up`.
NameValue look_up_name(Reader *reader, const Place *place, const char *name);
// Reads a param, unless that has been done. NULL if it is text, which no expression can use.
Source *read_param(Reader *reader, const Place *param);
