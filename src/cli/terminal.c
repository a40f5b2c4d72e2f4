// Messages, the progress bar and Ctrl-C.
#include "cli/cli.h"

#include "base/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool shows_progress, bar_is_drawn;
static double started, next_draw;

static bool is_terminal(void) {
    const char *term = getenv("TERM");
    return os_is_terminal(STANDARD_ERROR) && !(term && strcmp(term, "dumb") == 0);
}

static void erase_bar(void) {
    if (bar_is_drawn)
        fprintf(stderr, "\r%70s\r", "");
    bar_is_drawn = false;
}

// The hint of a shader's error ends with a line of its own: the number, a bar and the source.
static const char *find_source_line(const arc_error *error, const char *text) {
    char start[32];
    snprintf(start, sizeof start, "\n%5d | ", error->line);
    return error->line > 0 && strstr(error->hint, start) ? strrchr(text, '\n') : NULL;
}

int report(const arc_error *error) {
    char text[sizeof *error + 64];
    arc_error_format(error, text, sizeof text);
    const char *source_line = find_source_line(error, text);
    for (char *next = text; *next; next++) // a scene's text must not steer the terminal
        if ((unsigned char)*next < ' ' && next != source_line)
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
        started = os_steady_time();
    done_before = done;
    if (shows_progress && done > 0 && os_steady_time() >= next_draw) {
        const int left = (int)((os_steady_time() - started) * (total - done) / done + 0.5);
        const int filled = (int)((double)done / total * WIDTH);
        fprintf(stderr, "\r[%-*.*s] %d/%d  %d:%02d left ", WIDTH, filled,
                "##############################", done, total, left / 60, left % 60);
        bar_is_drawn = true;
        next_draw = os_steady_time() + 0.1;
    }
    return !os_stop_is_pending();
}

void begin_job(bool is_quiet) {
    shows_progress = !is_quiet && is_terminal();
    started = os_steady_time();
    next_draw = started + 0.2;
    os_defer_stops();
}

void end_job(void) {
    erase_bar();
    os_allow_stops();
}

int finish_output(int status) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    arc_error error = {ARC_CANNOT_WRITE, .file = "standard output",
                       .hint = "check where it is redirected to"};
    snprintf(error.message, sizeof error.message, "cannot write: %s", strerror(errno));
    return report(&error);
}
