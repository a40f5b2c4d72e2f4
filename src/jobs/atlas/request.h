// The options of an atlas job, checked and completed.
#pragma once

#include "jobs/atlas/metadata/metadata.h"
#include "picture/png/strip.h"

enum { METADATA_FORMATS = 6, MAX_SCALES = 16 };

extern const MetadataFormat *const ALL_METADATA[METADATA_FORMATS];

// The extension of a godot3 file, where godot4 has taken theirs.
#define GODOT3_BESIDE_GODOT4 "godot3.tres"

typedef struct Request {
    arc_atlas_options options;
    Compression compression;
    const MetadataFormat *formats[METADATA_FORMATS];
    const char *extensions[METADATA_FORMATS];
    int format_count;
    Path stem;
} Request;

bool request_parse(const arc_atlas_options *options, Request *request, arc_error *error);
// Refuses a clip's name that one of the formats cannot hold.
bool request_check_names(const Request *request, const arc_batch *batch, arc_error *error);
