// What every metadata format provides.
#pragma once

#include "atlas/atlas.h"
#include "base/escape.h"

typedef struct Metadata {
    const char *name, *extension;
    bool by_page; // a file for each page; else `page` is 0
    void (*write)(const Atlas *atlas, int page, Buffer *out);
    // In place of `write`, for a file that keeps some of what it holds.
    bool (*rewrite)(const Atlas *atlas, int page, const char *path, Buffer *out, arc_error *error);
    // Optional: why it cannot hold a name, or NULL.
    const char *(*name_fault)(const char *name);
    // For knowing an earlier file again: text that only arclight writes in one, and how it spells
    // a page's name.
    const char *mark;
    const char *first_mark; // with `by_page`: text that only the first page's file has
    void (*add_page_name)(Buffer *out, const char *name);
} Metadata;

extern const Metadata JSON_METADATA, GODOT3_METADATA, GODOT4_METADATA, LIBGDX_METADATA,
    CSS_METADATA, UNITY_METADATA;
