// A batch's `progress` cancels a job within a frame too. Left alone, each of these takes minutes.
#include "unit.h"

#include "arclight.h"
#include "base/files/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// It says so only once, which must do for all threads.
static bool cancel_once(void *user, int done, int total) {
    int *calls = user;
    return done >= total || ++*calls != 1;
}

static arc_status load(const char *json, int *calls, arc_batch **batch) {
    char path[] = "/tmp/arclight-scene-XXXXXX";
    const int file = mkstemp(path);
    Path folder;
    assert_true(file >= 0 && os_working_folder(&folder));
    dprintf(file, "{\"params\": {\"slow\": \"%s/tests/support/slow.frag\"}, %s}", folder.text,
            json);
    close(file);
    arc_batch_options options = ARC_BATCH_OPTIONS_INIT;
    options.progress = cancel_once;
    options.user = calls;
    options.threads = 3;
    arc_error error;
    const arc_status status = arc_batch_load((const char *[]){path, NULL}, &options, batch, &error);
    unlink(path);
    return status;
}

TEST(a_job_is_cancelled_within_a_slow_frame) {
    static const char *const scenes[] = {
        "\"width\": 2048, \"height\": 2048, \"layers\": [{\"type\": \"shader\", "
        "\"shader\": \"=slow\"}]",
        "\"width\": 16, \"height\": 16, \"layers\": [{\"type\": \"ring\", \"blur\": 1000, "
        "\"repeat\": 4000, \"scale\": 400}]",
        "\"width\": 4096, \"height\": 4096, \"layers\": [{\"type\": \"bar\", \"repeat\": 4000, "
        "\"gradient\": [\"red\", \"#00f8\"]}]"};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        int calls = 1; // so that loading goes on
        arc_batch *batch = NULL;
        assert_int_equal(load(scenes[i], &calls, &batch), ARC_OK);
        arc_render_options options = ARC_RENDER_OPTIONS_INIT;
        options.output = "/dev/null";
        options.format = "raw";
        arc_error error;
        calls = 0;
        assert_int_equal(arc_batch_render(batch, &options, &error), ARC_CANCELLED);
        assert_int_equal(calls, 1);
        arc_batch_free(batch);
    }
}

TEST(slow_loading_is_cancelled) {
    int calls = 0;
    arc_batch *batch = NULL;
    assert_int_equal(load("\"width\": 8, \"height\": 8, \"layers\": [{\"type\": \"shader\", "
                          "\"shader\": \"=slow\", \"repeat\": 20, \"uniforms\": {\"grain\": {"
                          "\"noise\": {\"size\": 2048, \"octaves\": 10, \"seed\": \"=i\"}}}}]",
                          &calls, &batch),
                     ARC_CANCELLED);
    assert_null(batch);
}
