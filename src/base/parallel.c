#include "base/parallel.h"

#include "base/limit.h"
#include "base/pool.h"
#include "base/progress.h"

#include <stdatomic.h>

typedef struct ParallelLoop {
    Task *work, *finish;
    void *context;
    Progress *progress;
    int count;
    atomic_int workers, next, turn, first_failure;
    Lock lock;
    Condition moved;
    arc_error *error;
} ParallelLoop;

static bool must_wait(ParallelLoop *loop, int item) {
    return loop->turn != item && item < loop->first_failure;
}

static bool take_turn(ParallelLoop *loop, int worker, int item, arc_error *error) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && must_wait(loop, item); i++)
        os_yield();
    if (must_wait(loop, item)) {
        os_lock(&loop->lock);
        while (must_wait(loop, item))
            os_wait(&loop->moved, &loop->lock);
        os_unlock(&loop->lock);
    }
    return item > loop->first_failure || loop->finish(loop->context, worker, item, error);
}

static void run_items(void *argument) {
    ParallelLoop *loop = argument;
    const int worker = loop->workers++;
    Progress *const own_progress = progress_swap(loop->progress);
    arc_error error;
    error.status = ARC_OK;
    for (int item = loop->next++; item < loop->first_failure; item = loop->next++) {
        const bool succeeded = progress_check(&error) &&
                               loop->work(loop->context, worker, item, &error) &&
                               (!loop->finish || take_turn(loop, worker, item, &error));
        if (succeeded && !loop->finish)
            continue;
        os_lock(&loop->lock);
        if (succeeded && loop->turn == item) {
            loop->turn++;
        } else if (!succeeded && item < loop->first_failure) {
            loop->first_failure = item;
            *loop->error = error;
        }
        os_wake_all(&loop->moved);
        os_unlock(&loop->lock);
    }
    progress_swap(own_progress);
}

bool parallel_for(int threads, int count, Task *work, Task *finish, void *context,
                  arc_error *error) {
    ParallelLoop loop = {.work = work,
                         .finish = finish,
                         .context = context,
                         .progress = progress_current(),
                         .count = count,
                         .first_failure = count,
                         .error = error};
    pool_run(min_int(min_int(threads, count), MAX_THREADS) - 1, run_items, &loop);
    return progress_check(error) && loop.first_failure == count;
}

int thread_count(int requested) {
    return min_int(requested > 0 ? requested : os_cpu_count(), MAX_THREADS);
}

void run_once(Once *once, void (*set_up)(void)) {
    if (once->is_done)
        return;
    os_lock(&once->lock);
    if (!once->is_done) {
        set_up();
        once->is_done = true;
    }
    os_unlock(&once->lock);
}
