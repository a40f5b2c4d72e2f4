// Reading text with {expressions} in it. Their numbers go into the block, as any field's do.
#pragma once

#include "scene/reader/reader.h"

void read_template(Reader *reader, const Field *field, const Place *place, size_t offset);
