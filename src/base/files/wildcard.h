// Finding files by a wildcard, as a shell or make would.
#pragma once

#include "base/files/path.h"

typedef bool NameMatcher(const char *wildcard, const char *name);

// Adds each path that exists and matches, in order and with its NUL. A step of `wildcard` with none
// of the `wildcard_characters` stands for itself. Out of memory, `paths` has failed.
void wildcard_expand(const char *wildcard, const char *wildcard_characters, NameMatcher *matches,
                     Buffer *paths);
