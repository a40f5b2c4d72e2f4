#include "unit.h"

#include "base/parallel.h"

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
