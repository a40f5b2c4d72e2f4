// The threads that parallel loops share. They live only while something holds the pool, so a
// program that has freed its renderers and batches has none of them left.
#pragma once

// Holds nest, and any thread may take or release one.
void pool_hold(void);
void pool_release(void);

// Calls `run` on this thread, and on up to `helpers` others that come free meanwhile. So the first
// call alone must be able to do all the work. Returns when all calls have.
void pool_run(int helpers, void (*run)(void *context), void *context);

// Waking a sleeping thread takes longer than a gauge's frame, so a short wait is spent awake.
enum { YIELDS_BEFORE_SLEEP = 200 };
