// What an earlier atlas of the same name has left.
#pragma once

#include "atlas/request.h"
#include "base/output.h"

// Removes the pages beyond this atlas's last that the metadata about to be replaced lists.
bool remove_earlier_pages(const Atlas *atlas, const Request *request, Changes *changes,
                          arc_error *error);
// Refuses a page whose name is that of another atlas.
bool check_pages_are_free(const Atlas *atlas, arc_error *error);
// Whether metadata that arclight wrote beside a picture lists it as a page. Fails only when out of
// memory.
bool is_page_of_an_atlas(const char *path, bool *is_page, arc_error *error);
