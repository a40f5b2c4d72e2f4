// Extents that a layer has in common with itself in all variants, as camera.fit asks for. They do
// not depend on which variants are drawn.
#pragma once

#include "draw/clip/clip.h"

// Widens those of a clip whose layers are settled. The first time, that compiles every variant.
bool share_extents(arc_clip *clip, arc_error *error);
