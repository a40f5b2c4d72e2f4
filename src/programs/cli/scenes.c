#include "base/limit.h"
#include "programs/cli/cli.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Option SCENE_OPTIONS[] = {
    {FLAG_SET, "PATH=VALUE",
     "Override a field: stamina.amount=0.5, layers.0.size=1,\nanimation.frames=10. May be "
     "repeated.\nparams.accent=red sets a param, in the scenes that have it.\n"
     "For a shader without a scene, name a uniform alone: level=0.5.\n"
     "For a scene of Godot's, a property: Top/Bar:value=50; or node, play, skip."},
    {FLAG_FILL, "N", FILL_HELP},
    {FLAG_VARIANT, "NAME",
     "Only this variant, or those that a wildcard such as 'blue_*' matches.\nMay be repeated."},
    {FLAG_RECURSIVE, NULL, "Read subfolders too. Their scenes keep them in their names."},
    {FLAG_SCALE, "F", "Draw everything F times as large."},
    {FLAG_NEAREST, NULL,
     "For pixel art: scale by repeating pixels, and tell engines not to smooth them."},
    {FLAG_QUIET, NULL, "Print no progress and no summary."},
    {0},
};

const Option WORK_OPTIONS[] = {
    {FLAG_FRAME, "N", "Only this frame, from 0. May be repeated."},
    {FLAG_FRAMES, "A:B", "Only these, inclusive. Also A:, A:B:STEP and lists: 0,10:20."},
    {FLAG_THREADS, "N", "The default is one for each CPU."},
    {FLAG_ISA, "NAME", "An instruction set from `arclight info`. Pixels stay the same."},
    {0},
};

const Option WRITE_OPTIONS[] = {
    {FLAG_COMPRESSION, "LEVEL", "fast, default or small."},
    {FLAG_PREMULTIPLY, NULL, "Multiply the colours by alpha."},
    {FLAG_DEPFILE, "FILE", "Write what the outputs depend on, for make or ninja."},
    {FLAG_DEP_TARGET, "NAME", "Name this in the depfile, in place of the outputs."},
    {FLAG_WATCH, NULL, "Run again whenever a scene or a file that it uses is saved."},
    {0},
};

static void parse_shard(const Arguments *arguments, arc_batch_options *options) {
    const char *text = flag_text(arguments, FLAG_SHARD);
    if (!text)
        return;
    char *end = NULL;
    const long long shard = strtoll(text, &end, 10),
                    count = *end == '/' ? strtoll(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > count || count > INT_MAX)
        usage_error(arguments->command,
                    "--shard takes I/N with I from 1 to N, such as 1/4, not \"%s\"", text);
    options->shard = (int)shard;
    options->shard_count = (int)count;
}

// All --frame and --frames, as one list.
static const char *join_frames(const Arguments *arguments, char *list, size_t size) {
    size_t used = 0;
    for (Flag flag = FLAG_FRAME; flag <= FLAG_FRAMES; flag++) {
        for (const char **value = arguments->values[flag]; *value; value++) {
            used += (size_t)snprintf(list + used, size - used, "%s%s", used ? "," : "", *value);
            if (used >= size)
                usage_error(arguments->command, "the list of frames is too long: use ranges");
        }
    }
    return used ? list : NULL;
}

const char *const *overrides_of(const Arguments *arguments) {
    static char fill[sizeof "fill_frames=2147483647"];
    const char **overrides = arguments->values[FLAG_SET], **end = overrides;
    while (*end)
        end++;
    // There is room for these, since their flags were among the arguments.
    if (flag_text(arguments, FLAG_NEAREST))
        *end++ = "scale_mode=nearest";
    if (flag_text(arguments, FLAG_FILL)) {
        snprintf(fill, sizeof fill, "fill_frames=%d",
                 flag_whole(arguments, FLAG_FILL, 0, 2, MAX_FRAMES));
        *end = fill;
    }
    return overrides;
}

int run_job(const Arguments *arguments, Job *job) {
    char frames[1 << 14];
    arc_batch_options options = ARC_BATCH_OPTIONS_INIT;
    options.overrides = overrides_of(arguments);
    options.variants = arguments->values[FLAG_VARIANT];
    options.frames = join_frames(arguments, frames, sizeof frames);
    options.isa = flag_text(arguments, FLAG_ISA);
    options.threads = flag_whole(arguments, FLAG_THREADS, 0, 0, 256);
    options.recursive = flag_text(arguments, FLAG_RECURSIVE) != NULL;
    options.pictures = arguments->command->takes_pictures;
    options.notice = on_notice;
    options.progress = on_progress;
    parse_shard(arguments, &options);
    const char *scale = flag_text(arguments, FLAG_SCALE);
    options.scale = scale ? flag_number(arguments, FLAG_SCALE, &scale) : 1;
    if (scale && *scale && !arguments->command->takes_several_scales)
        usage_error(arguments->command,
                    "only atlas takes several scales; write decimals with a point");
    if (flag_text(arguments, FLAG_WATCH))
        watch(arguments, options, job);
    arc_batch *batch = NULL;
    arc_error error;
    const char *suite = flag_text(arguments, FLAG_PICTURES);
    options.variants = suite ? arguments->values[FLAG_ONLY] : options.variants;
    const arc_status loaded = suite ? arc_batch_load_suite(suite, &options, &batch, &error)
                                    : arc_batch_load(arguments->operands, &options, &batch, &error);
    const int status = loaded == ARC_OK ? do_job(arguments, batch, job) : report(&error);
    arc_batch_free(batch);
    return status;
}
