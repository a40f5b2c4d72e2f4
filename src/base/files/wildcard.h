// Finding files by a wildcard, as a shell or make would.
#pragma once

#include "base/files/path.h"

typedef bool NameMatcher(const char *wildcard, const char *name);

// Adds each path that exists and matches, in order and with its NUL. A step of `wildcard` with none
// of the `signs` stands for itself. Out of memory, `paths` has failed.
void wildcard_expand(const char *wildcard, const char *signs, NameMatcher *matches, Buffer *paths);
