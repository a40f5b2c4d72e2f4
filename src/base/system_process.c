// The threads and the process of base/system.h, on POSIX.
#include "base/system.h"

#include <time.h>
#include <unistd.h>

void os_lock(Lock *lock) {
    pthread_mutex_lock(lock);
}

void os_unlock(Lock *lock) {
    pthread_mutex_unlock(lock);
}

long os_process_id(void) {
    return (long)getpid();
}

double os_date(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
