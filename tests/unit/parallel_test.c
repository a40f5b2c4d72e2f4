#include "unit.h"

#include "base/parallel.h"
#include "base/pool.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Tally {
    int finished, first_bad;
    bool is_in_order;
} Tally;

static bool work(void *context, int worker, int item, arc_error *error) {
    (void)worker;
    return item < ((const Tally *)context)->first_bad ||
           fail(error, ARC_BAD_INPUT, NULL, "%d", item);
}

static bool finish(void *context, int worker, int item, arc_error *error) {
    (void)worker;
    (void)error;
    Tally *tally = context;
    tally->is_in_order &= item == tally->finished++;
    return true;
}

TEST(items_finish_in_order_up_to_the_first_failure) {
    for (int threads = 1; threads <= 8; threads++) {
        Tally tally = {0, 700, true};
        arc_error error;
        assert_false(parallel_for(threads, 1000, work, finish, &tally, &error));
        assert_string_equal(error.message, "700");
        assert_int_equal(tally.finished, 700);
        assert_true(tally.is_in_order);
    }
}

typedef struct Meeting {
    atomic_int arrived, newcomers;
    int size;
} Meeting;

// It returns only when every item runs at once, so each has a thread of its own.
static bool meet(void *context, int worker, int item, arc_error *error) {
    static _Thread_local bool is_known;
    (void)worker;
    (void)item;
    (void)error;
    Meeting *meeting = context;
    meeting->newcomers += !is_known;
    is_known = true;
    for (meeting->arrived++; meeting->arrived < meeting->size;)
        os_yield();
    return true;
}

static int new_threads_in_loop(int threads) {
    Meeting meeting = {.size = threads};
    parallel_for(threads, threads, meet, NULL, &meeting, &(arc_error){0});
    return meeting.newcomers;
}

TEST(threads_are_kept_while_the_pool_is_held_and_no_longer) {
    new_threads_in_loop(1);
    pool_hold();
    assert_int_equal(new_threads_in_loop(4), 3);
    assert_int_equal(new_threads_in_loop(4), 0);
    assert_int_equal(new_threads_in_loop(6), 2);
    pool_release();
    assert_int_equal(new_threads_in_loop(4), 3);
    assert_int_equal(new_threads_in_loop(4), 3);
}

static bool meet_within(void *context, int worker, int item, arc_error *error) {
    (void)worker;
    (void)item;
    return parallel_for(3, 3, meet, NULL, context, error);
}

TEST(loops_within_loops_get_threads_of_their_own) {
    for (int round = 0; round < 20; round++) {
        Meeting meeting = {.size = 2 * 3};
        assert_true(parallel_for(2, 2, meet_within, NULL, &meeting, &(arc_error){0}));
        assert_int_equal(meeting.arrived, meeting.size);
    }
}

TEST(a_forked_process_gets_threads_of_its_own) {
    if (getenv("SANITIZED")) // ThreadSanitizer refuses new threads after a fork
        skip();
    pool_hold();
    new_threads_in_loop(3);
    const pid_t child = fork();
    if (child == 0) {
        const int count = new_threads_in_loop(3);
        pool_release();
        _exit(count);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 2);
    pool_release();
}
