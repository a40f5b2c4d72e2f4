// Running the items of a loop on several threads.
#pragma once

#include "base/error.h"
#include "base/system/system.h"

// Handles one item. `worker` is below the thread count, and runs one item at a time.
typedef bool Task(void *context, int worker, int item, arc_error *error);

// Runs `work` on items 0 to count-1. If `finish` is not NULL, the same worker then calls it for
// that item, one at a time and in order. After a failure no further item starts, and the error
// of the lowest failed item is returned. It also fails if the job is cancelled.
bool parallel_for(int threads, int count, Task *work, Task *finish, void *context,
                  arc_error *error);

// `requested`, or the number of CPUs this process may use if that is 0.
int thread_count(int requested);

// A zeroed Once has not run.
typedef struct Once {
    Lock lock;
    _Atomic bool is_done;
} Once;

// The first caller runs `set_up`, and any other waits until it has.
void run_once(Once *once, void (*set_up)(void));
