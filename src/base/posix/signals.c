// The signals of base/system.h, on POSIX.
#define _XOPEN_SOURCE 700 // NOLINT: POSIX 2008
#include "base/system.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static atomic_int stop_signal;

void os_survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

// A job that waits for a stalled pipe never sees that it should stop. It shows by using no CPU.
static void end_if_stalled(int number) {
    static const double least_work = 0.001; // seconds
    static double worked = -1;
    (void)number;
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    const double total = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    if (total - worked < least_work)
        raise(stop_signal);
    worked = total;
    alarm(1);
}

static void on_stop(int number) {
    stop_signal = number;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_if_stalled}, NULL);
    end_if_stalled(SIGALRM);
}

// A second Ctrl-C is not caught. A signal that the shell has us ignore stays ignored.
static void handle_stops(void (*handler)(int)) {
    for (size_t i = 0; i < sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS; i++) {
        struct sigaction action;
        sigaction(STOP_SIGNALS[i], NULL, &action);
        if (action.sa_handler != SIG_IGN)
            sigaction(STOP_SIGNALS[i],
                      &(struct sigaction){.sa_handler = handler, .sa_flags = (int)SA_RESETHAND},
                      NULL);
    }
}

void os_defer_stops(void) {
    handle_stops(on_stop);
}

bool os_stop_is_pending(void) {
    return stop_signal != 0;
}

void os_allow_stops(void) {
    handle_stops(SIG_DFL);
    if (stop_signal)
        raise(stop_signal);
}
