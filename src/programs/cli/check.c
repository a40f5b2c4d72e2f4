#include "programs/cli/cli.h"

#include "base/system/system.h"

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
    options.ignore = arguments->values[FLAG_IGNORE];
    options.rules = flag_text(arguments, FLAG_RULES);
    options.forgive_edges = flag_text(arguments, FLAG_FORGIVE_EDGES) != NULL;
    int failures = 0;
    const arc_status status = arc_batch_check(batch, &options, &failures, error);
    *is_different = failures > 0;
    return status;
}

static int run(const Arguments *arguments) {
    const bool has_pictures = flag_text(arguments, FLAG_PICTURES);
    if (has_pictures == (arguments->operand_count > 0))
        usage_error(arguments->command, has_pictures
                                            ? "check takes scenes or --pictures, but not both"
                                            : "check needs SCENE..., or --pictures DIR");
    if (flag_text(arguments, has_pictures ? FLAG_VARIANT : FLAG_ONLY))
        usage_error(arguments->command,
                    "--only chooses among --pictures, and --variant among scenes");
    os_keep_freed_memory();
    return run_job(arguments, check);
}

static const Option OPTIONS[] = {
    {FLAG_GOLDEN, "DIR", "The folder of approved pictures. Required."},
    {FLAG_PICTURES, "DIR", "Check the pictures in this folder and below it, in place of scenes."},
    {FLAG_ONLY, "NAME", "Of those, only this one, or what a wildcard matches. May be repeated."},
    {FLAG_RULES, "FILE", "Regions, masks and tolerances for the names that each rule matches."},
    {FLAG_UPDATE, NULL, "Approve: write the goldens that fail, and remove scenes' stale ones."},
    {FLAG_PRUNE, NULL, "Remove the goldens of scenes and pictures that are gone, and stale ones."},
    {FLAG_REPORT, "DIR", "Write DIR/index.html, to look at the failures."},
    {FLAG_JUNIT, "FILE", "Write JUnit XML."},
    {FLAG_SHARD, "I/N", "Do part I of N, counted from 1."},
    {0},
};

const Command CHECK_COMMAND = {
    "check",
    "SCENE...",
    "Compare every frame, or every screenshot, with its golden picture.",
    "  arclight check scenes/ --golden golden/ --update\n"
    "  arclight check scenes/ --golden golden/ --report report/ --junit junit.xml\n"
    "  arclight check ui/*.tscn --fill 5 --golden looks/\n"
    "  arclight check shaders/*.gdshader --golden golden/ --frames 0:59:20\n"
    "  arclight check --pictures shots/ --golden golden/ --ignore 8,8,120,24 --forgive-edges\n",
    0,
    INT_MAX,
    {OPTIONS, COMPARE_OPTIONS, SCENE_OPTIONS, WORK_OPTIONS},
    .run = run,
};
