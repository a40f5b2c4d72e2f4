// --watch. It polls, which works with every editor's way of saving and on network disks.
#include "programs/cli/cli.h"

#include "base/system/system.h"

#include <string.h>

static const double POLL_SECONDS = 0.1;
// An editor empties a file before it writes it, so a fault is told only once it has lasted.
enum { POLLS_BEFORE_TELLING = 3, POLLS_FOR_AN_EMPTY_FILE = 30 };

static int polls_to_wait(const arc_error *error) {
    const FileStatus status = os_status(error->file);
    return status.kind == FILE_REGULAR && status.size == 0 ? POLLS_FOR_AN_EMPTY_FILE
                                                           : POLLS_BEFORE_TELLING;
}

// A broken scene does not say which files it needs, so it is simply tried until it loads.
static arc_batch *load_when_sound(const Arguments *arguments, const arc_batch_options *options) {
    char last[sizeof(arc_error)] = "", text[sizeof last];
    arc_batch *batch = NULL;
    bool is_reported = false;
    for (int polls = 0;; polls++, os_sleep(POLL_SECONDS)) {
        arc_error error;
        if (arc_batch_load(arguments->operands, options, &batch, &error) == ARC_OK)
            return batch;
        if (strcmp(arc_error_format(&error, text, sizeof text), last) != 0) {
            memcpy(last, text, sizeof last);
            polls = 0;
            is_reported = false;
        }
        if (!is_reported && polls >= polls_to_wait(&error)) {
            report(&error);
            is_reported = true;
        }
    }
}

static void on_warning(void *user, const arc_error *notice) {
    if (notice->status == ARC_OK)
        on_notice(user, notice);
}

void watch(const Arguments *arguments, arc_batch_options options, Job *job) {
    for (const char **operand = arguments->operands; *operand; operand++)
        if (strcmp(*operand, "-") == 0)
            usage_error(arguments->command, "--watch needs files, not standard input");
    options.notice = on_warning;
    print_message_text(flag_text(arguments, FLAG_QUIET) ? ""
                                                        : "Watching for changes; Ctrl-C stops.\n");
    for (;;) {
        arc_batch *batch = load_when_sound(arguments, &options);
        do_job(arguments, batch, job);
        do
            os_sleep(POLL_SECONDS);
        while (arc_batch_is_current(batch));
        arc_batch_free(batch);
    }
}
