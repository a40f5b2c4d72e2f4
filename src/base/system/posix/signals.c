// The signals of base/system/system.h, on POSIX.
#define _XOPEN_SOURCE 700 // NOLINT: POSIX 2008
#include "base/system/system.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/time.h>

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static atomic_int stop_signal;
static CleanUp *_Atomic last_clean_up;

void os_survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void set_alarm(int milliseconds) {
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = milliseconds * 1000}, NULL);
}

static void on_alarm(int number) {
    (void)number;
    const int interrupted_errno = errno;
    if (last_clean_up())
        os_allow_stops();
    set_alarm(STOP_RETRY_MILLISECONDS);
    errno = interrupted_errno;
}

// One Ctrl-C may come twice, as through a wrapper that passes it on.
static void on_stop(int number) {
    if (atomic_exchange(&stop_signal, number) != 0)
        return;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm, .sa_flags = SA_RESTART}, NULL);
    set_alarm(STOP_GRACE_MILLISECONDS);
}

// A signal that the shell has us ignore stays ignored.
static void handle_stops(void (*handler)(int)) {
    for (size_t i = 0; i < sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS; i++) {
        struct sigaction action;
        sigaction(STOP_SIGNALS[i], NULL, &action);
        if (action.sa_handler != SIG_IGN)
            sigaction(STOP_SIGNALS[i], &(struct sigaction){.sa_handler = handler}, NULL);
    }
}

void os_defer_stops(CleanUp *clean_up) {
    last_clean_up = clean_up;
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
