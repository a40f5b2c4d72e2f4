// What the atlas job tells of an atlas that it has packed.
#pragma once

#include "jobs/atlas/atlas.h"

// `whole_bytes` is the texture memory before any splitting.
void atlas_summarise(const Atlas *atlas, double whole_bytes, Buffer *out);
