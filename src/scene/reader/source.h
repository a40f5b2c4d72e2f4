// Reading the values that expressions name, each once.
#pragma once

#include "scene/reader/reader.h"

// `field` is NULL for a param, whose kind follows from how it is written.
Source *read_source(Reader *reader, const Field *field, const Place *place);
// `value` has MAX_COMPONENTS numbers.
Source *constant_source(Reader *reader, FieldKind kind, const double *value);
