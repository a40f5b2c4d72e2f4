// What only a user of the library can ask of a batch.
#include "unit.h"

#include "arclight.h"

#include <string.h>

TEST(a_batch_with_loose_pictures_is_only_for_an_atlas) {
    const char *const paths[] = {"scenes/assets/icon.png", NULL};
    arc_batch_options options = ARC_BATCH_OPTIONS_INIT;
    arc_batch *batch = NULL;
    arc_error error;
    assert_int_equal(arc_batch_load(paths, &options, &batch, &error), ARC_BAD_INPUT);
    options.pictures = 1;
    assert_int_equal(arc_batch_load(paths, &options, &batch, &error), ARC_OK);
    assert_int_equal(arc_batch_render(batch, NULL, &error), ARC_BAD_INPUT);
    assert_non_null(strstr(error.message, "only an atlas takes"));
    arc_batch_free(batch);
}

TEST(a_suite_is_only_for_a_check_and_may_be_checked_again) {
    arc_batch *batch = NULL;
    arc_error error;
    assert_int_equal(arc_batch_load_suite("scenes/assets", NULL, &batch, &error), ARC_OK);
    assert_int_equal(arc_batch_render(batch, NULL, &error), ARC_BAD_INPUT);
    assert_non_null(strstr(error.message, "only a check takes"));
    assert_int_equal(arc_batch_atlas(batch, NULL, &error), ARC_BAD_INPUT);
    arc_check_options options = ARC_CHECK_OPTIONS_INIT;
    options.golden = "scenes/absent";
    int first = 0, second = 0;
    assert_int_equal(arc_batch_check(batch, &options, &first, &error), ARC_OK);
    assert_int_equal(arc_batch_check(batch, &options, &second, &error), ARC_OK);
    assert_true(first > 0 && first == second);
    arc_batch_free(batch);
}
