// Stacking parts as an engine does, to prove that they give the whole frames.
#pragma once

#include "jobs/atlas/parts/frame_list.h"

typedef struct Stacking {
    bool is_premultiplied, is_linear;
} Stacking;

// Whether the lists, bottom first, are within 2 levels of `whole` on every backdrop, even if the
// screen rounds after each. If not, `culprits` has a bit for each that shows in a pixel that is
// off.
bool restack_matches(const FrameList *lists, int count, const FrameList *whole, Stacking stacking,
                     uint32_t *culprits);
