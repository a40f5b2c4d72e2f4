// Draws or reads each frame, trims it, and keeps one copy of equal ones.
#pragma once

#include "atlas/atlas.h"

// Fills in the sprites, and the sprite and trim of each cell.
bool atlas_collect(Atlas *atlas, arc_error *error);
