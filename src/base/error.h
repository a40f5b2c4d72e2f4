// Filling in an arc_error. Each function returns false, so that callers can `return fail(...)`.
#pragma once

#include "arclight.h"
#include "base/common.h"

PRINTF_LIKE(4, 5)
bool fail(arc_error *error, arc_status status, const char *file, const char *format, ...);
// Adds the remedy to an error that fail() has just filled in.
PRINTF_LIKE(2, 3) bool hint(arc_error *error, const char *format, ...);
bool fail_memory(arc_error *error);
bool fail_too_complex(arc_error *error, const char *scene);
bool fail_overwrite(arc_error *error, const char *path);
// For a file under a name that arclight has made up, without proof that arclight wrote it.
bool fail_foreign(arc_error *error, const char *path, const char *remedy);
// These two describe errno.
bool fail_read(arc_error *error, const char *path);
bool fail_write(arc_error *error, const char *path);

// Keeps what `warning`, which may be NULL, already says.
void add_warning(arc_error *warning, const char *path, const char *cause, const char *remedy);

static inline arc_status status_of(bool succeeded, const arc_error *error) {
    return succeeded ? ARC_OK : error->status;
}

// Copies a caller's options over `defaults`, so that a program built against an older, shorter
// struct gets the default of every newer member. `given` may be NULL.
void adopt_options(void *defaults, size_t size, const void *given);
