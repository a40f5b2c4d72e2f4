#include "cli/cli.h"

#include <limits.h>

static arc_status check(const Arguments *arguments, arc_batch *batch, bool *is_different,
                        arc_error *error) {
    arc_check_options options = ARC_CHECK_OPTIONS_INIT;
    options.golden = flag_text(arguments, FLAG_GOLDEN);
    options.report = flag_text(arguments, FLAG_REPORT);
    options.junit = flag_text(arguments, FLAG_JUNIT);
    options.json = flag_text(arguments, FLAG_JSON) ? "-" : NULL;
    options.update = flag_text(arguments, FLAG_UPDATE) != NULL;
    options.prune = flag_text(arguments, FLAG_PRUNE) != NULL;
    options.tolerance = flag_whole(arguments, FLAG_TOLERANCE, 0, 0, 255);
    options.max_pixels = flag_whole(arguments, FLAG_MAX_PIXELS, 0, 0, INT_MAX);
    int failures = 0;
    const arc_status status = arc_batch_check(batch, &options, &failures, error);
    *is_different = failures > 0;
    return status;
}

static int run(const Arguments *arguments) {
    return run_job(arguments, check);
}

static const Option OPTIONS[] = {
    {FLAG_GOLDEN, "DIR", "The folder of approved pictures. Required."},
    {FLAG_UPDATE, NULL, "Approve: write the goldens that fail, and remove stale ones."},
    {FLAG_PRUNE, NULL, "Remove the goldens of scenes that are gone, and stale ones."},
    {FLAG_REPORT, "DIR", "Write DIR/index.html, to look at the failures."},
    {FLAG_JUNIT, "FILE", "Write JUnit XML."},
    {FLAG_SHARD, "I/N", "Do part I of N, counted from 1."},
    {0},
};

const Command CHECK_COMMAND = {
    "check",
    "SCENE...",
    "Compare every frame with its golden picture, exactly.",
    "  arclight check scenes/ --golden golden/ --update\n"
    "  arclight check scenes/ --golden golden/ --report report/ --junit junit.xml\n"
    "  arclight check shaders/*.gdshader --golden golden/ --frames 0:59:20\n",
    1,
    INT_MAX,
    {OPTIONS, COMPARE_OPTIONS, SCENE_OPTIONS, WORK_OPTIONS},
    .run = run,
};
