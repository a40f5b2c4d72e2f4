// What this system allows as the name of a file, and which names it takes for the same.
#pragma once

#include "base/files/path.h"
#include "base/map.h"

// As Windows and macOS do, unless a disk is set up otherwise.
bool names_ignore_case(void);

// In Unicode's form NFC, where é is one character and not e and an accent. macOS takes both for
// one.
Path name_composed(const char *name);
// The same for all names that some system takes for one.
Path name_loosely(const char *name);
// Of two such names: "letter case" or the like.
const char *names_differ_by(const char *a, const char *b);
// For an error about a file that is absent, if its folder has one of such a name.
void hint_at_similar_name(const char *path, arc_error *error);

bool names_are_one_file(const char *a, const char *b);
// A map in which two keys are the same if this system takes them for one file's name.
void *map_get_name(const Map *map, const char *name);
bool map_put_name(Map *map, const char *name, const void *value);

// Refuses an output that Windows would write somewhere else, or that its programs could not open.
bool check_output_name(const char *path, arc_error *error);
