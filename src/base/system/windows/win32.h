// What the files of this folder share: Windows' headers, its errors and its UTF-16 paths.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include "base/system/system.h"

#include <windows.h>

// With room for the prefix of a long path.
typedef struct WidePath {
    wchar_t text[PATH_SIZE + sizeof "\\\\?\\UNC"];
} WidePath;

// Sets errno from GetLastError, and returns false.
bool failed(void);
// Absolute, and in the form that has no limit of 260 characters.
bool widen_path(const char *path, WidePath *wide);
bool narrow_text(const wchar_t *wide, Path *text);
// The reverse of widen_path.
bool narrow_path(const wchar_t *wide, Path *path);
// Whether a widened path is such as NUL or a pipe.
bool is_device(const WidePath *wide);

// Windows' times count steps of 100 ns.
static inline double seconds_of(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / 1e7;
}

// On the clock of os_date. Windows counts from 1601.
static inline double date_of(FILETIME time) {
    const double until_1970 = 11644473600;
    return seconds_of(time) - until_1970;
}
