// What an earlier atlas has left. Its metadata has a mark, and lists its pages.
#pragma once

#include "base/files/output.h"
#include "jobs/atlas/request.h"

// Refuses to replace a file that is not of an earlier atlas of this name, and removes that one's
// surplus pages. `earlier` gets what the metadata of all its pages says, in the formats asked for.
bool take_over_earlier_atlas(const Atlas *atlas, const Request *request, FileTransaction *changes,
                             EarlierFile *earlier, arc_error *error);

// The atlases that lie beside pictures, each read once. A zeroed one is ready to use.
typedef struct KnownAtlases {
    Map by_stem;
    Buffer list; // EarlierFile *
    Arena arena;
} KnownAtlases;

// Whether metadata that arclight wrote beside a picture lists it as a page. Fails only when out of
// memory.
bool is_page_of_an_atlas(KnownAtlases *known, const char *path, bool *is_page, arc_error *error);
void known_atlases_free(KnownAtlases *known);
