// Draws a page: sprites, their extruded edges, and colour under the transparent pixels beside them.
#pragma once

#include "jobs/atlas/atlas.h"

// For a packed atlas. `picture` is to be freed either way.
bool atlas_draw_page(const Atlas *atlas, int index, Picture *picture, arc_error *error);
