// The options of an atlas job, checked and completed.
#pragma once

#include "atlas/metadata.h"
#include "png/deflate.h"

enum { METADATA_FORMATS = 5, MAX_SCALES = 16 };

extern const Metadata *const ALL_METADATA[METADATA_FORMATS];

typedef struct Request {
    arc_atlas_options options;
    Compression compression;
    const Metadata *formats[METADATA_FORMATS];
    const char *extensions[METADATA_FORMATS];
    int format_count;
    Path stem;
} Request;

bool request_parse(const arc_batch *batch, const arc_atlas_options *options, Request *request,
                   arc_error *error);
