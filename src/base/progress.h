// Tells the caller of a job how far it has come, and learns whether it is cancelled. The job's
// Progress belongs to its thread, and parallel_for hands it on to the helpers, so any slow loop can
// ask without being given it.
#pragma once

#include "base/error.h"
#include "base/system/system.h"

#include <stdatomic.h>

typedef struct Progress {
    bool (*report)(void *user, int done, int total); // or NULL; it returns false to cancel
    void *user;
    Lock *lock; // that is held while it runs
    struct Progress *outer;
    atomic_int done, total;
    _Atomic double next_call; // on the clock of os_steady_time
    atomic_bool is_cancelled;
} Progress;

// Set the first three members, and zero the rest. It is this thread's until it is ended.
void progress_begin(Progress *progress);
void progress_end(const Progress *progress);

// These two fail once the job is cancelled. The second repeats the last figures now and then.
bool progress_report(int done, int total, arc_error *error);
bool progress_check(arc_error *error);
// For loops whose turns take nanoseconds to milliseconds, and which cannot fail. They may leave
// their work unfinished, since the next progress_check fails, and so does any parallel_for.
bool progress_is_cancelled(void);

// For parallel_for. NULL stands for none, and the second returns what the thread had.
Progress *progress_current(void);
Progress *progress_swap(Progress *progress);
