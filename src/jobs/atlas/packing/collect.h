// Draws or reads each frame, trims it, and keeps one copy of equal ones.
#pragma once

#include "jobs/atlas/atlas.h"

// Fills in the sprites, and the sprite and trim of each cell.
bool atlas_collect(Atlas *atlas, arc_error *error);
// Once that has run: the index of an equal sprite, or else of a new copy. -1 when out of memory.
// The picture includes its apron, which is 0 or the extrusion.
int atlas_keep_sprite(Atlas *atlas, const Picture *picture, int apron, uint64_t hash);
