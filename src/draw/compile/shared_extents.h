// Extents that a layer has in common with itself in all variants, as camera.fit asks for. They do
// not depend on which variants are drawn.
#pragma once

#include "draw/compile/clip.h"

// These take clips whose layers are settled.
bool clip_shares_extents(const arc_clip *clip);
// Returns false when out of memory.
bool shared_extents_add(SharedExtents *shared, const arc_clip *clip);
// Widens the clip's own to those of all variants.
void shared_extents_apply(const SharedExtents *shared, arc_clip *clip);
