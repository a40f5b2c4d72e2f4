// A shader with its includes spliced in is one run of lines. This tells where each was written.
#pragma once

#include "base/files/assets.h"

typedef struct SourceFile {
    const char *path;
    const char *text; // with \n at the ends of lines, and without a BOM
} SourceFile;

extern const AssetType SOURCE_FILE_ASSET;

typedef struct SourceLine {
    const SourceFile *file; // NULL for a line that arclight adds
    int number;
} SourceLine;

typedef struct Listing {
    const char *path;        // of the shader itself
    const SourceLine *lines; // the first is line 1
    int count;
} Listing;

static inline SourceLine listing_origin(const Listing *listing, int line) {
    return line >= 1 && line <= listing->count ? listing->lines[line - 1] : (SourceLine){0};
}

// Fills in an error or a warning, with the file and the number of a line, and shows that line.
bool listing_fail(const Listing *listing, int line, arc_status status, const char *message,
                  const char *remedy, arc_error *error);
