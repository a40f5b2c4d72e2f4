#include "cli/late_library.h"

#include "base/error.h"
#include "cli/cli.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>

AnyFunction *late_function(const LateLibrary *library, const char *name,
                           _Atomic(AnyFunction *) *known) {
    AnyFunction *function = atomic_load(known);
    if (function)
        return function;
    function = os_library_function(library->file, name);
    if (function) {
        atomic_store(known, function);
        return function;
    }
    const bool is_out_of_memory = errno == ENOMEM;
    arc_error error;
    fail(&error, ARC_BAD_INPUT, NULL, "%s needs %s of %s, which cannot be loaded", library->need,
         name, library->file);
    hint(&error, "install the %s that arclight was built with (Debian's %s)", library->name,
         library->package);
    if (is_out_of_memory)
        fail_memory(&error);
    exit(report(&error));
}
