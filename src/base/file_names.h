// What this system allows as the name of a file, and which names it takes for the same.
#pragma once

#include "base/map.h"
#include "base/path.h"

// As Windows and macOS do, unless a disk is set up otherwise.
bool names_ignore_case(void);

// A map in which two keys are the same if this system takes them for one file's name.
void *map_get_name(const Map *map, const char *name);
bool map_put_name(Map *map, const char *name, const void *value);

// Refuses an output that Windows would write somewhere else, or that its programs could not open.
bool check_output_name(const char *path, arc_error *error);
