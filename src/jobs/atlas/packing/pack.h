// Gives every frame its page and place.
#pragma once

#include "jobs/atlas/atlas.h"

// Whether a page has room for a picture of that size.
bool atlas_page_holds(const Atlas *atlas, int width, int height);
// Refuses a frame that no page could hold, once trimmed.
bool atlas_check_fits(const Atlas *atlas, int item, Box trim, arc_error *error);
// For an atlas that has collected its frames.
bool atlas_pack(Atlas *atlas, arc_error *error);
