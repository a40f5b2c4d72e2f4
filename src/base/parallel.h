// Running the items of a loop on several threads.
#pragma once

#include "base/error.h"

// Handles one item. `worker` is below the thread count, and runs one item at a time.
typedef bool Task(void *context, int worker, int item, arc_error *error);

// Runs `work` on items 0 to count-1. If `finish` is not NULL, the same worker then calls it for
// that item, one at a time and in order. After a failure no further item starts, and the error
// of the lowest failed item is returned.
bool parallel_for(int threads, int count, Task *work, Task *finish, void *context,
                  arc_error *error);

// `requested`, or the number of CPUs this process may use if that is 0.
int thread_count(int requested);
