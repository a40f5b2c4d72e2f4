#include "programs/cli/cli.h"

#include <limits.h>

static int run(const Arguments *arguments) {
    const char *a = arguments->operands[0], *b = arguments->operands[1];
    arc_diff_options options = ARC_DIFF_OPTIONS_INIT;
    options.output = flag_text(arguments, FLAG_OUTPUT);
    options.json = flag_text(arguments, FLAG_JSON) ? "-" : NULL;
    options.tolerance = flag_whole(arguments, FLAG_TOLERANCE, 0, 0, 255);
    options.max_pixels = flag_whole(arguments, FLAG_MAX_PIXELS, 0, 0, INT_MAX);
    options.ignore = arguments->values[FLAG_IGNORE];
    options.forgive_edges = flag_text(arguments, FLAG_FORGIVE_EDGES) != NULL;
    options.notice = on_notice;
    arc_difference difference = ARC_DIFFERENCE_INIT;
    arc_error error;
    begin_job(true);
    const arc_status status = arc_diff(a, b, &options, &difference, &error);
    end_job();
    if (status != ARC_OK)
        return report(&error);
    if (!flag_text(arguments, FLAG_QUIET))
        print_message("%s and %s: %s\n", a, b, difference.summary);
    return difference.passed ? EXIT_FINE : EXIT_DIFFERENT;
}

const Option COMPARE_OPTIONS[] = {
    {FLAG_TOLERANCE, "LEVELS", "Ignore differences of up to this much in a channel. Default 0."},
    {FLAG_MAX_PIXELS, "N", "Pass a picture in which up to N pixels differ. Default 0."},
    {FLAG_IGNORE, "X,Y,W,H", "Leave out this region. May be repeated."},
    {FLAG_FORGIVE_EDGES, NULL, "Pass edges that moved by under a pixel, as between GPUs."},
    {FLAG_JSON, NULL, "Print the result as JSON on standard output."},
    {0},
};

static const Option OPTIONS[] = {
    {FLAG_OUTPUT, "DIFF.png", "Write a picture of the differences."},
    {FLAG_QUIET, NULL, "Print no summary."},
    {0},
};

const Command DIFF_COMMAND = {
    "diff",
    "A.png B.png",
    "Compare any two pictures (PNG, JPEG, WebP, SVG), alpha included.",
    "  arclight diff ours.png engine.png --tolerance 1 -o difference.png\n",
    2,
    2,
    {OPTIONS, COMPARE_OPTIONS},
    .run = run,
};
