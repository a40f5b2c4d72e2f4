// Stacking reels as an engine does, to prove that they give the whole frames.
#pragma once

#include "jobs/atlas/parts/reel.h"

// Whether the reels, bottom first, are within 2 levels of `whole` on every backdrop, even if the
// screen rounds after each. If not, `culprits` has a bit for each that shows in a pixel that is
// off.
bool restack_matches(const Reel *reels, int count, const Reel *whole, bool is_premultiplied,
                     uint32_t *culprits);
