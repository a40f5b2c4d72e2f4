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

// A broken scene does not say which files it needs, so it is simply tried until it loads.
static arc_batch *load_when_sound(const Arguments *arguments, const arc_batch_options *options) {
    char told[4096] = "", text[sizeof told];
    arc_batch *batch = NULL;
    for (arc_error error; arc_batch_load(arguments->operands, options, &batch, &error) != ARC_OK;
         pause_briefly()) {
        if (strcmp(arc_error_format(&error, text, sizeof text), told) != 0)
            report(&error);
        memcpy(told, text, sizeof told);
    }
    return batch;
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
        arc_batch *batch = load_when_sound(arguments, &options);
        const uint64_t stamp = inputs_stamp(batch);
        do_job(arguments, batch, job);
        while (inputs_stamp(batch) == stamp)
            pause_briefly();
        arc_batch_free(batch);
    }
}
