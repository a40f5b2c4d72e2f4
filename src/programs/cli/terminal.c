// Messages, the progress bar and Ctrl-C.
#include "programs/cli/cli.h"

#include "base/error.h"
#include "base/files/temp_files.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool shows_progress, bar_is_drawn;
static double started, next_draw;

Buffer *printout(void) {
    static Buffer text;
    return &text;
}

// Not through stdio, which on Windows would change line ends and garble letters.
void print_message_text(const char *text) {
    os_write(STANDARD_ERROR, text, strlen(text));
}

// It needs no memory, since it may have to say that there is none.
void print_message(const char *format, ...) {
    char text[3 * PATH_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    print_message_text(text);
}

static bool is_terminal(void) {
    const char *term = getenv("TERM");
    return os_is_terminal(STANDARD_ERROR) && !(term && strcmp(term, "dumb") == 0);
}

static void erase_bar(void) {
    if (bar_is_drawn)
        print_message("\r%70s\r", "");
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
    print_message_text(*error->file ? "" : "arclight: ");
    if (found && is_terminal() && !(no_color && *no_color) && os_shows_color(STANDARD_ERROR))
        print_message("%.*s\033[1;%dm%s\033[0m%s\n", (int)(found - text), text,
                      error->status == ARC_OK ? 33 : 31, label, found + strlen(label));
    else
        print_message("%s\n", text);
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
        print_message("\r[%-*.*s] %d/%d  %d:%02d left ", WIDTH, filled,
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
    os_defer_stops(temp_abandon_all);
}

void end_job(void) {
    erase_bar();
    os_allow_stops();
}

int finish_output(int status) {
    Buffer *text = printout();
    arc_error error;
    bool is_written = !text->failed || fail_memory(&error);
    if (is_written && text->size > 0 && !os_write(STANDARD_OUTPUT, text->data, text->size)) {
        fail_write(&error, "standard output");
        is_written = hint(&error, "check where it is redirected to");
    }
    buffer_free(text);
    return is_written ? status : report(&error);
}
