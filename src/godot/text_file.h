// Godot's text format, which .tscn, .tres, .import and project.godot share.
#pragma once

#include "base/files/assets.h"
#include "godot/variant.h"

#include <string.h>

// Larger numbers are cut to this and a NaN is 0, so that any of them fits an int once it is halved.
#define LARGEST_GODOT_NUMBER 4294967295.0

typedef struct GodotFile {
    Arena arena;
    const Section *first; // the one before any heading, whose tag is ""
} GodotFile;

extern const AssetType GODOT_FILE_ASSET;

// `path` is for messages. The file starts zeroed, and its arena must be freed in any case.
bool godot_file_parse(const char *path, const char *text, GodotFile *file, arc_error *error);
// The first with that tag, or one without properties.
const Section *godot_file_section(const GodotFile *file, const char *tag);
