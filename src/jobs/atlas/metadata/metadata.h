// What every metadata format provides.
#pragma once

#include "base/escape.h"
#include "base/files/output.h"
#include "jobs/atlas/atlas.h"
#include "jobs/atlas/metadata/earlier_file.h"

// A further file that a format writes.
typedef struct Companion {
    const char *path;
    void (*write)(const Atlas *atlas, int index, Buffer *out);
    int index;
} Companion;

// What a format does about those.
typedef struct Companions {
    // Adds each to `list`, with memory from the atlas. It refuses to replace a file that is not
    // ours.
    bool (*list)(Atlas *atlas, Buffer *list, arc_error *error);
    // Removes those of the earlier atlas that the changes do not write again.
    bool (*remove_earlier)(const Atlas *atlas, const EarlierFile *earlier, FileTransaction *changes,
                           arc_error *error);
    // Removes those that go with a surplus page.
    bool (*remove_with_page)(const Atlas *atlas, int page, FileTransaction *changes,
                             arc_error *error);
} Companions;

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
    bool has_wipes;
    const Companions *companions; // or NULL
} MetadataFormat;

extern const MetadataFormat JSON_METADATA, GODOT3_METADATA, GODOT4_METADATA, LIBGDX_METADATA,
    CSS_METADATA, UNITY_METADATA;
