// Messages, the progress bar and Ctrl-C.
#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static atomic_int stop_signal;
static bool shows_progress, bar_is_drawn;
static double started, next_draw;

static double seconds_now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double now(void) {
    return seconds_now(CLOCK_MONOTONIC);
}

static bool is_terminal(void) {
    const char *term = getenv("TERM");
    return isatty(STDERR_FILENO) && !(term && strcmp(term, "dumb") == 0);
}

static void erase_bar(void) {
    if (bar_is_drawn)
        fprintf(stderr, "\r%70s\r", "");
    bar_is_drawn = false;
}

int report(const arc_error *error) {
    char text[sizeof *error + 64];
    arc_error_format(error, text, sizeof text);
    for (char *next = text; *next; next++) // a scene's text must not steer the terminal
        if ((unsigned char)*next < ' ')
            *next = '?';
    const char *no_color = getenv("NO_COLOR");
    const char *label = error->status == ARC_OK ? "warning:" : "error:";
    const char *found = strstr(text, label);
    erase_bar();
    fputs(*error->file ? "" : "arclight: ", stderr);
    if (found && is_terminal() && !(no_color && *no_color))
        fprintf(stderr, "%.*s\033[1;%dm%s\033[0m%s\n", (int)(found - text), text,
                error->status == ARC_OK ? 33 : 31, label, found + strlen(label));
    else
        fprintf(stderr, "%s\n", text);
    return error->status == ARC_CANNOT_WRITE ? EXIT_CANNOT_WRITE : EXIT_BAD_INPUT;
}

void on_notice(void *user, const arc_error *notice) {
    (void)user;
    report(notice);
}

bool on_progress(void *user, int done, int total) {
    enum { WIDTH = 30 };
    static int done_before;
    (void)user;
    if (done < done_before / 2) // a second pass
        started = now();
    done_before = done;
    if (shows_progress && done > 0 && now() >= next_draw) {
        const int left = (int)((now() - started) * (total - done) / done + 0.5);
        const int filled = (int)((double)done / total * WIDTH);
        fprintf(stderr, "\r[%-*.*s] %d/%d  %d:%02d left ", WIDTH, filled,
                "##############################", done, total, left / 60, left % 60);
        bar_is_drawn = true;
        next_draw = now() + 0.1;
    }
    return stop_signal == 0;
}

// A job that waits for a stalled pipe never sees that it should stop. It shows by using no CPU.
static void end_if_stalled(int number) {
    static const double least_work = 0.001; // seconds
    static double worked = -1;
    (void)number;
    const double total = seconds_now(CLOCK_PROCESS_CPUTIME_ID);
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

void begin_job(bool is_quiet) {
    shows_progress = !is_quiet && is_terminal();
    started = now();
    next_draw = started + 0.2;
    handle_stops(on_stop);
}

void end_job(void) {
    erase_bar();
    handle_stops(SIG_DFL);
    if (stop_signal)
        raise(stop_signal);
}

int finish_output(int status) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    arc_error error = {ARC_CANNOT_WRITE, .file = "standard output",
                       .hint = "check where it is redirected to"};
    snprintf(error.message, sizeof error.message, "cannot write: %s", strerror(errno));
    return report(&error);
}
