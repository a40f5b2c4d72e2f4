// An error that shows only while pixels are shaded, on any thread. A zeroed Fault has none.
#pragma once

#include "base/error.h"
#include "base/system/system.h"

#include <stdatomic.h>

typedef struct Fault {
    atomic_bool is_raised; // kernels then stop, since the frame is lost
    Lock lock;
    arc_error error;
} Fault;

// The first one stays.
static inline void fault_raise(Fault *fault, const arc_error *error) {
    os_lock(&fault->lock);
    if (!fault->is_raised)
        fault->error = *error;
    fault->is_raised = true;
    os_unlock(&fault->lock);
}

// Call it once the threads have ended.
static inline bool fault_check(const Fault *fault, arc_error *error) {
    if (fault->is_raised)
        *error = fault->error;
    return !fault->is_raised;
}
