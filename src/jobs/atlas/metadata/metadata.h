// What every metadata format provides.
#pragma once

#include "base/escape.h"
#include "jobs/atlas/atlas.h"
#include "jobs/atlas/metadata/earlier_file.h"

typedef struct MetadataFormat {
    const char *name, *extension;
    bool by_page; // a file for each page; else `page` is 0
    void (*write)(const Atlas *atlas, int page, Buffer *out);
    // In place of `write`, for a file that keeps some of what it holds. It gets what `read` found
    // in the files of all earlier pages.
    bool (*rewrite)(const Atlas *atlas, int page, const char *path, const EarlierFile *earlier,
                    Buffer *out, arc_error *error);
    // Optional: why it cannot hold a name, or NULL.
    const char *(*name_fault)(const char *name);
    // Reads an earlier file, whose lines end in \n alone.
    void (*read)(const char *text, EarlierFile *file);
    const char *takeover_hint; // optional: how users can hand a file of theirs to arclight
} MetadataFormat;

extern const MetadataFormat JSON_METADATA, GODOT3_METADATA, GODOT4_METADATA, LIBGDX_METADATA,
    CSS_METADATA, UNITY_METADATA;
