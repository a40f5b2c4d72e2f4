// The threads of base/system/system.h, on POSIX and in WebAssembly.
#define _GNU_SOURCE // NOLINT: sched_getaffinity, where the system has it
#include "base/system/system.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(SystemObject) &&
                   sizeof(pthread_cond_t) <= sizeof(SystemObject) &&
                   sizeof(pthread_t) <= sizeof(SystemObject),
               "SystemObject needs more room on this system");

// Zeros are not a mutex on every system, so one is set up at its first use.
static pthread_mutex_t *mutex_of(Lock *lock) {
    static pthread_mutex_t setting_up = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_t *mutex = (pthread_mutex_t *)&lock->object;
    if (lock->is_set_up)
        return mutex;
    pthread_mutex_lock(&setting_up);
    if (!lock->is_set_up) {
        pthread_mutex_init(mutex, NULL);
        lock->is_set_up = true;
    }
    pthread_mutex_unlock(&setting_up);
    return mutex;
}

void os_lock(Lock *lock) {
    pthread_mutex_lock(mutex_of(lock));
}

bool os_try_lock(Lock *lock) {
    return pthread_mutex_trylock(mutex_of(lock)) == 0;
}

void os_unlock(Lock *lock) {
    pthread_mutex_unlock(mutex_of(lock));
}

// The caller holds the condition's lock, so only one thread can be here.
static pthread_cond_t *cond_of(Condition *condition) {
    pthread_cond_t *cond = (pthread_cond_t *)&condition->object;
    if (!condition->is_set_up) {
        pthread_cond_init(cond, NULL);
        condition->is_set_up = true;
    }
    return cond;
}

void os_wait(Condition *condition, Lock *lock) {
    pthread_cond_wait(cond_of(condition), mutex_of(lock));
}

void os_wake_all(Condition *condition) {
    pthread_cond_broadcast(cond_of(condition));
}

static void *run_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool os_start_thread(Thread *thread) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    const int fault = pthread_create((pthread_t *)&thread->object, &attributes, run_thread, thread);
    pthread_attr_destroy(&attributes);
    return fault == 0;
}

void os_join_thread(Thread *thread) {
    pthread_join(*(pthread_t *)&thread->object, NULL);
}

void os_yield(void) {
    sched_yield();
}

#ifndef __wasm__ // whose host counts them
int os_cpu_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed; // a cluster job often owns only part of its machine
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return max_int((int)sysconf(_SC_NPROCESSORS_ONLN), 1);
}
#endif
