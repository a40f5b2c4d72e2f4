// Going through a folder, and the folders in it.
#pragma once

#include "base/files/path.h"

typedef enum WalkStep { WALK_ON, WALK_INTO, WALK_DONE, WALK_FAILED } WalkStep;

typedef struct WalkEntry {
    const char *path;
    const char *below; // the end of `path`, from the folder where the walk began
    FileKind kind;
} WalkEntry;

// WALK_INTO enters a folder. WALK_FAILED comes with an error.
typedef WalkStep Visitor(void *context, WalkEntry found, arc_error *error);

// Visits entries by name, and leaves out hidden ones. Links are followed, but not in a circle.
bool walk_folder(const char *folder, Visitor *visit, void *context, arc_error *error);

// Visits a folder's entries in the order of their bytes. Hidden ones are left out. Sets errno.
bool list_folder(const char *folder, EntryVisitor *visit, void *context);

// The nearest of a file's folder and those above it that is wanted. It ends in a slash, or is "".
bool find_folder_above(const char *path, bool (*is_wanted)(const char *folder), Path *folder);
