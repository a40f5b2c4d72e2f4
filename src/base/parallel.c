#define _GNU_SOURCE // NOLINT: sched_getaffinity, where the system has it
#include "base/parallel.h"

#include "base/limit.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

// Waking a sleeping thread takes longer than a gauge's frame, so a short wait is spent awake.
enum { YIELDS_BEFORE_SLEEP = 200 };

typedef struct Loop {
    Task *work, *finish;
    void *context;
    int count;
    atomic_int workers, next, turn, first_failure;
    pthread_mutex_t lock;
    pthread_cond_t moved;
    arc_error *error;
} Loop;

static bool must_wait(Loop *loop, int item) {
    return loop->turn != item && item < loop->first_failure;
}

static bool take_turn(Loop *loop, int worker, int item, arc_error *error) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && must_wait(loop, item); i++)
        sched_yield();
    if (must_wait(loop, item)) {
        pthread_mutex_lock(&loop->lock);
        while (must_wait(loop, item))
            pthread_cond_wait(&loop->moved, &loop->lock);
        pthread_mutex_unlock(&loop->lock);
    }
    return item > loop->first_failure || loop->finish(loop->context, worker, item, error);
}

static void *run_items(void *argument) {
    Loop *loop = argument;
    const int worker = loop->workers++;
    arc_error error;
    error.status = ARC_OK;
    for (int item = loop->next++; item < loop->first_failure; item = loop->next++) {
        const bool succeeded = loop->work(loop->context, worker, item, &error) &&
                               (!loop->finish || take_turn(loop, worker, item, &error));
        if (succeeded && !loop->finish)
            continue;
        pthread_mutex_lock(&loop->lock);
        if (succeeded && loop->turn == item) {
            loop->turn++;
        } else if (!succeeded && item < loop->first_failure) {
            loop->first_failure = item;
            *loop->error = error;
        }
        pthread_cond_broadcast(&loop->moved);
        pthread_mutex_unlock(&loop->lock);
    }
    return NULL;
}

bool parallel_for(int threads, int count, Task *work, Task *finish, void *context,
                  arc_error *error) {
    Loop loop = {.work = work,
                 .finish = finish,
                 .context = context,
                 .count = count,
                 .first_failure = count,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .moved = PTHREAD_COND_INITIALIZER,
                 .error = error};
    pthread_t helpers[MAX_THREADS];
    const int wanted = min_int(min_int(threads, count), MAX_THREADS) - 1;
    int started = 0;
    // A thread that cannot start leaves more for the others.
    while (started < wanted && pthread_create(&helpers[started], NULL, run_items, &loop) == 0)
        started++;
    run_items(&loop);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    pthread_mutex_destroy(&loop.lock);
    pthread_cond_destroy(&loop.moved);
    return loop.first_failure == count;
}

int thread_count(int requested) {
    if (requested > 0)
        return min_int(requested, MAX_THREADS);
#ifdef CPU_COUNT
    cpu_set_t allowed; // a cluster job often owns only part of its machine
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return min_int(CPU_COUNT(&allowed), MAX_THREADS);
#endif
    return min_int(max_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1), MAX_THREADS);
}
