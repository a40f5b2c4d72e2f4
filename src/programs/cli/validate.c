#include "programs/cli/cli.h"

#include <limits.h>

static int run(const Arguments *arguments) {
    return run_job(arguments, NULL);
}

const Command VALIDATE_COMMAND = {
    "validate",
    "SCENE...",
    "Check scenes or shaders, their variants and the files they use; write nothing.",
    "  arclight validate scenes/\n"
    "  arclight validate shaders/*.gdshader\n",
    1,
    INT_MAX,
    {SCENE_OPTIONS},
    .run = run,
};
