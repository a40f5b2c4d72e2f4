// The pictures that a batch is given beside its scenes. Only the atlas job reads them.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef enum LooseKind {
    LOOSE_NAMED,
    LOOSE_IN_FOLDER,
    // These are not packed, but told of.
    LOOSE_BESIDE_SCENES,
    LOOSE_IN_SUBFOLDER,
    LOOSE_BESIDE_ITS_PNG,
    LOOSE_ANIMATION,
    LOOSE_UNREADABLE,
} LooseKind;

typedef struct LooseFile {
    const char *path;
    const char *below; // the end of the path, which names it
    LooseKind kind;
} LooseFile;

// A zeroed LooseFiles is ready to use.
typedef struct LooseFiles {
    Arena arena;
    Buffer list;      // LooseFile
    int wanted;       // how many of them are to be packed
    Buffer overrides; // those that apply to pictures: paths and values in turn, NUL-terminated
} LooseFiles;

// Whether a file's name is that of a picture, though perhaps not of one that arclight reads.
bool is_picture_name(const char *path);
bool loose_add_named(LooseFiles *files, const char *path, arc_error *error);
bool loose_add_folder(LooseFiles *files, const char *folder, bool holds_scenes, bool is_recursive,
                      arc_error *error);
// Refuses an override that neither a picture nor, for lack of one, a scene could take.
bool loose_take_overrides(LooseFiles *files, const char *const *overrides, bool has_scenes,
                          arc_error *error);
void loose_free(LooseFiles *files);
