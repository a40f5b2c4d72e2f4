// --parts: an atlas whose clips are the parts of its sprites.
#pragma once

#include "jobs/atlas/atlas.h"

// For a packed atlas. It packs again, and keeps the whole frames if they take less memory
// and no part is a wipe.
bool atlas_split(Atlas *atlas, arc_error *error);
// For a packed atlas of whole frames: roughly the share of its memory that parts would take. It
// draws nothing.
double atlas_guess_share_of_parts(const Atlas *atlas);
