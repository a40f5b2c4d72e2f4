// What every metadata format provides.
#pragma once

#include "atlas/atlas.h"
#include "base/escape.h"

typedef struct Metadata {
    const char *name, *extension;
    bool by_page; // a file for each page; else `page` is 0
    void (*write)(const Atlas *atlas, int page, Buffer *out);
    // Optional: why it cannot hold a name, or NULL.
    const char *(*name_fault)(const char *name);
    // For knowing an earlier file again: text that only arclight writes in one, and how it spells
    // a page's name.
    const char *mark;
    void (*add_page_name)(Buffer *out, const char *name);
} Metadata;

extern const Metadata JSON_METADATA, GODOT3_METADATA, GODOT4_METADATA, LIBGDX_METADATA,
    CSS_METADATA;
