// --watch. It polls, which works with every editor's way of saving and on network disks.
#include "cli/cli.h"

#include "base/hash.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

static void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
}

// A folder counts by the names of its scenes, since outputs may be written into it.
static uint64_t stamp_of(const char *path) {
    uint64_t stamp = 0;
    struct stat status;
    DIR *folder = opendir(path);
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));)
            stamp += strstr(entry->d_name, ".json")
                         ? hash_bytes(0, entry->d_name, strlen(entry->d_name))
                         : 0;
        closedir(folder);
    } else if (stat(path, &status) == 0) {
        const int64_t facts[] = {status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size,
                                 (int64_t)status.st_ino};
        stamp = hash_bytes(0, facts, sizeof facts);
    }
    return stamp;
}

static uint64_t inputs_stamp(const arc_batch *batch) {
    uint64_t stamp = 0;
    for (int i = 0; arc_batch_input(batch, i); i++)
        stamp = scramble(stamp ^ stamp_of(arc_batch_input(batch, i)));
    return stamp;
}

static uint64_t operands_stamp(const Arguments *arguments) {
    uint64_t stamp = 0;
    for (const char **operand = arguments->operands; *operand; operand++)
        stamp = scramble(stamp ^ stamp_of(*operand));
    return stamp;
}

// File times come from a clock that lags by a few milliseconds, or on a network disk is ahead.
static bool was_saved_since(const arc_batch *batch, double started) {
    struct stat status;
    for (int i = 0; arc_batch_input(batch, i); i++)
        if (stat(arc_batch_input(batch, i), &status) == 0 && S_ISREG(status.st_mode) &&
            seconds_of(status.st_ctim) > started - 0.01 &&
            seconds_of(status.st_ctim) <= seconds_now(CLOCK_REALTIME))
            return true;
    return false;
}

// A broken scene does not say which files it needs, so it is simply tried until it loads.
static arc_batch *load_when_sound(const Arguments *arguments, const arc_batch_options *options,
                                  double *started) {
    char told[4096] = "", text[sizeof told];
    arc_batch *batch = NULL;
    for (arc_error error;; pause_briefly()) {
        *started = seconds_now(CLOCK_REALTIME);
        if (arc_batch_load(arguments->operands, options, &batch, &error) == ARC_OK)
            return batch;
        if (strcmp(arc_error_format(&error, text, sizeof text), told) != 0)
            report(&error);
        memcpy(told, text, sizeof told);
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
    fputs(flag_text(arguments, FLAG_QUIET) ? "" : "Watching for changes; Ctrl-C stops.\n", stderr);
    for (;;) {
        double started = 0;
        arc_batch *batch = load_when_sound(arguments, &options, &started);
        const uint64_t scenes = operands_stamp(arguments);
        do_job(arguments, batch, job);
        const uint64_t stamp = inputs_stamp(batch);
        const bool is_current =
            !was_saved_since(batch, started) && operands_stamp(arguments) == scenes;
        while (is_current && inputs_stamp(batch) == stamp)
            pause_briefly();
        arc_batch_free(batch);
    }
}
