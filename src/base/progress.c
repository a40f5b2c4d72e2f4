#include "base/progress.h"

static const double SECONDS_BETWEEN_CALLS = 0.1;
// Reading the clock takes about as long as shading a flat tile.
enum { TURNS_FOR_A_CHECK = 16 };

// The npm package's API runs no jobs, and must not touch a thread's own variables: it is linked
// without threads, and the linker then misplaces them.
static atomic_int running_jobs;
static _Thread_local Progress *of_this_thread;

Progress *progress_current(void) {
    return running_jobs > 0 ? of_this_thread : NULL;
}

Progress *progress_swap(Progress *progress) {
    Progress *before = progress_current();
    if (progress != before)
        of_this_thread = progress;
    return before;
}

void progress_begin(Progress *progress) {
    running_jobs++;
    progress->total = 1;
    progress->next_call = os_steady_time() + SECONDS_BETWEEN_CALLS;
    progress->outer = progress_swap(progress->report ? progress : NULL);
}

void progress_end(const Progress *progress) {
    progress_swap(progress->outer);
    running_jobs--;
}

// A worker never waits to report: another is doing so.
static void report(Progress *progress, int done, int total) {
    if (!os_try_lock(progress->lock))
        return;
    if (!progress->is_cancelled && !progress->report(progress->user, done, total))
        progress->is_cancelled = true;
    os_unlock(progress->lock);
}

static void report_if_due(Progress *progress) {
    const double now = os_steady_time();
    if (now < progress->next_call)
        return;
    progress->next_call = now + SECONDS_BETWEEN_CALLS;
    report(progress, progress->done, progress->total);
}

static bool goes_on(const Progress *progress, arc_error *error) {
    return !progress->is_cancelled || fail(error, ARC_CANCELLED, NULL, "interrupted");
}

bool progress_report(int done, int total, arc_error *error) {
    Progress *current = progress_current();
    if (!current)
        return true;
    current->done = done;
    current->total = total;
    report(current, done, total);
    return goes_on(current, error);
}

bool progress_check(arc_error *error) {
    Progress *current = progress_current();
    if (!current)
        return true;
    report_if_due(current);
    return goes_on(current, error);
}

bool progress_is_cancelled(void) {
    static _Thread_local unsigned turns;
    Progress *current = progress_current();
    if (!current)
        return false;
    if (++turns % TURNS_FOR_A_CHECK == 0)
        report_if_due(current);
    return current->is_cancelled;
}
