// Which folder of pictures a golden was approved from. Its label says where that lay at the time,
// but the pictures or the goldens may have moved since.
#pragma once

#include "base/map.h"
#include "jobs/check/finding.h"

// Set the first two members, and zero the rest.
typedef struct Origins {
    const char *goldens, *pictures;
    Map folders; // the paths by which labels know `pictures`; filled when first needed
} Origins;

// For the golden `name`, which has no picture in the suite.
bool kind_of_vanished(Origins *origins, const char *name, LeftoverKind *kind, arc_error *error);
