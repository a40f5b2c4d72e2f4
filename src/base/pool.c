#include "base/pool.h"

#include "base/system/system.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct PoolJob {
    struct PoolJob *next;
    void (*run)(void *context);
    void *context;
    int openings;       // for more helpers
    atomic_int running; // helpers that have taken one
} PoolJob;

typedef struct Helper {
    struct Helper *next;
    Thread thread;
    atomic_bool is_dismissed;
} Helper;

// All of it changes under the lock. What is atomic is also watched without it.
typedef struct Pool {
    Lock lock;
    Condition posted, left;
    PoolJob *jobs;
    Helper *helpers;
    atomic_int openings; // of all jobs
    int idle;            // helpers that are neither running a job nor dismissed
    int holds;
    atomic_long process; // that has the helpers, or 0
} Pool;

static Pool pool;

// A forked process has none of the helpers, though one of them may seem to hold the lock.
static void enter_pool(void) {
    const long process = pool.process;
    if (process != 0 && process != os_process_id())
        pool = (Pool){.holds = pool.holds};
    os_lock(&pool.lock);
}

// NULL when the helper is dismissed.
static PoolJob *next_job(const Helper *helper) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && pool.openings == 0 && !helper->is_dismissed; i++)
        os_yield();
    os_lock(&pool.lock);
    while (pool.openings == 0 && !helper->is_dismissed)
        os_wait(&pool.posted, &pool.lock);
    PoolJob *job = helper->is_dismissed ? NULL : pool.jobs;
    while (job && job->openings == 0)
        job = job->next;
    if (job) {
        job->openings--;
        job->running++;
        pool.openings--;
        pool.idle--;
    }
    os_unlock(&pool.lock);
    return job;
}

static void help(void *helper) {
    for (PoolJob *job = NULL; (job = next_job(helper));) {
        job->run(job->context);
        os_lock(&pool.lock);
        pool.idle++;
        job->running--;
        os_wake_all(&pool.left);
        os_unlock(&pool.lock);
    }
}

static bool add_helper(void) {
    Helper *helper = malloc(sizeof *helper);
    if (!helper)
        return false;
    *helper = (Helper){pool.helpers, .thread = {help, .context = helper}};
    if (!os_start_thread(&helper->thread)) {
        free(helper);
        return false;
    }
    pool.helpers = helper;
    pool.process = os_process_id();
    pool.idle++;
    return true;
}

static void post(PoolJob *job) {
    os_lock(&pool.lock);
    job->next = pool.jobs;
    pool.jobs = job;
    pool.openings += job->openings;
    while (pool.idle < pool.openings)
        if (!add_helper())
            break; // which leaves more for the others
    os_wake_all(&pool.posted);
    os_unlock(&pool.lock);
}

static void withdraw(PoolJob *job) {
    os_lock(&pool.lock);
    PoolJob **link = &pool.jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    pool.openings -= job->openings;
    os_unlock(&pool.lock);
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && job->running > 0; i++)
        os_yield();
    os_lock(&pool.lock);
    while (job->running > 0)
        os_wait(&pool.left, &pool.lock);
    os_unlock(&pool.lock);
}

void pool_run(int helpers, void (*run)(void *context), void *context) {
    if (helpers <= 0) {
        run(context);
        return;
    }
    PoolJob job = {.run = run, .context = context, .openings = helpers};
    pool_hold();
    post(&job);
    run(context);
    withdraw(&job);
    pool_release();
}

void pool_hold(void) {
    enter_pool();
    pool.holds++;
    os_unlock(&pool.lock);
}

void pool_release(void) {
    enter_pool();
    Helper *dismissed = --pool.holds == 0 ? pool.helpers : NULL;
    if (dismissed) {
        for (Helper *helper = dismissed; helper; helper = helper->next)
            helper->is_dismissed = true;
        pool.helpers = NULL;
        pool.idle = 0;
        pool.process = 0;
        os_wake_all(&pool.posted);
    }
    os_unlock(&pool.lock);
    while (dismissed) {
        Helper *helper = dismissed;
        dismissed = helper->next;
        os_join_thread(&helper->thread);
        free(helper);
    }
}
