#include "programs/cli/cli.h"

#include "base/system/system.h"

#include <limits.h>
#include <string.h>

static arc_status render(const Arguments *arguments, arc_batch *batch, bool *is_different,
                         arc_error *error) {
    *is_different = false;
    arc_render_options options = ARC_RENDER_OPTIONS_INIT;
    options.output = flag_text(arguments, FLAG_OUTPUT);
    options.format = flag_text(arguments, FLAG_FORMAT);
    options.compression = flag_text(arguments, FLAG_COMPRESSION);
    options.cues = flag_text(arguments, FLAG_CUES);
    options.depfile = flag_text(arguments, FLAG_DEPFILE);
    options.dep_target = flag_text(arguments, FLAG_DEP_TARGET);
    options.premultiply = flag_text(arguments, FLAG_PREMULTIPLY) != NULL;
    return arc_batch_render(batch, &options, error);
}

static int run(const Arguments *arguments) {
    const char *output = flag_text(arguments, FLAG_OUTPUT);
    if (output && strcmp(output, "-") == 0 && os_is_terminal(STANDARD_OUTPUT))
        usage_error(arguments->command,
                    "-o - would print pictures on the terminal: pipe or redirect them");
    return run_job(arguments, render);
}

static const Option OPTIONS[] = {
    {FLAG_OUTPUT, "OUT",
     "A folder (DIR/SCENE[_VARIANT][_FRAME].png), a file, a pattern with\n{scene}, {variant}, "
     "{frame} or %04d, or - for standard output.\nThe default is the current folder."},
    {FLAG_FORMAT, "NAME",
     "png, apng, gif, webp, or raw (bare RGBA8 frames).\nThe default follows the output's "
     "extension."},

    {FLAG_CUES, "FILE", "Write when blades ignite, swing and retract, as JSON."},
    {FLAG_SHARD, "I/N", "Do part I of N, counted from 1."},
    {0},
};

const Command RENDER_COMMAND = {
    "render",
    "SCENE...",
    "Render scenes (files, folders or -) or shaders to stills, sequences or animations.",
    "  arclight render scenes/ -o out/\n"
    "  arclight render ring.json --set stamina.amount=0.5 --frame 0 --scale 2 -o half.png\n"
    "  arclight render ring.json --frames 0:9 -o 'out/{scene}/{frame}.png'\n"
    "  arclight render ring.json -o ring.webp\n"
    "  arclight render orb.gdshader --set level=0.5 --set image=icon.png -o orb.webp\n",
    1,
    INT_MAX,
    {OPTIONS, WRITE_OPTIONS, SCENE_OPTIONS, WORK_OPTIONS},
    .run = run,
};
