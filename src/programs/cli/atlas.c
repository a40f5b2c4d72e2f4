#include "programs/cli/cli.h"

#include <limits.h>
#include <stdlib.h>

enum { MAX_SCALES = 16 };

static void parse_sheet(const Arguments *arguments, arc_atlas_options *options) {
    const char *text = flag_text(arguments, FLAG_SHEET);
    if (!text)
        return;
    char *end = NULL;
    const long long columns = strtoll(text, &end, 10),
                    rows = *end && strchr("xX,", *end) ? strtoll(end + 1, &end, 10) : 1;
    if (*end || columns < 1 || rows < 1 || columns > INT_MAX || rows > INT_MAX)
        usage_error(arguments->command,
                    "--sheet takes its columns and rows, such as 8x2, not \"%s\"", text);
    options->sheet_columns = (int)columns;
    options->sheet_rows = (int)rows;
}

static arc_status pack(const Arguments *arguments, arc_batch *batch, bool *is_different,
                       arc_error *error) {
    *is_different = false;
    double scales[MAX_SCALES];
    arc_atlas_options options = ARC_ATLAS_OPTIONS_INIT;
    for (const char *rest = flag_text(arguments, FLAG_SCALE); rest;
         rest = *rest ? rest + 1 : NULL) {
        if (options.scale_count == MAX_SCALES)
            usage_error(arguments->command, "--scale takes at most %d scales", MAX_SCALES);
        scales[options.scale_count++] = flag_number(arguments, FLAG_SCALE, &rest);
    }
    options.scales = scales;
    options.output = flag_text(arguments, FLAG_OUTPUT);
    options.formats = flag_text(arguments, FLAG_FORMAT);
    options.compression = flag_text(arguments, FLAG_COMPRESSION);
    options.from = flag_text(arguments, FLAG_FROM);
    options.depfile = flag_text(arguments, FLAG_DEPFILE);
    options.dep_target = flag_text(arguments, FLAG_DEP_TARGET);
    options.max_size = flag_whole(arguments, FLAG_MAX_SIZE, options.max_size, 1, 16384);
    options.padding = flag_whole(arguments, FLAG_PADDING, -1, 0, 256);
    options.extrude = flag_whole(arguments, FLAG_EXTRUDE, -1, 0, 256);
    options.columns = flag_whole(arguments, FLAG_COLUMNS, 0, 1, 16384);
    options.grid = flag_text(arguments, FLAG_GRID) != NULL;
    options.power_of_two = flag_text(arguments, FLAG_POT) != NULL;
    options.keep_size = flag_text(arguments, FLAG_NO_TRIM) != NULL;
    options.no_bleed = flag_text(arguments, FLAG_NO_BLEED) != NULL;
    options.numbered = flag_text(arguments, FLAG_NUMBERED) != NULL;
    options.premultiply = flag_text(arguments, FLAG_PREMULTIPLY) != NULL;
    options.parts = flag_text(arguments, FLAG_PARTS) != NULL;
    options.smooth = flag_text(arguments, FLAG_SMOOTH) != NULL;
    parse_sheet(arguments, &options);
    return arc_batch_atlas(batch, &options, error);
}

static int run(const Arguments *arguments) {
    return run_job(arguments, pack);
}

static const Option OPTIONS[] = {
    {FLAG_OUTPUT, "STEM",
     "Writes STEM.png and STEM.json, then STEM-1.png and so on.\nWith --scale 1,2 also "
     "STEM@2x.png. The default is `atlas`."},
    {FLAG_FORMAT, "LIST", "Any of json (the default), godot3, godot4, libgdx, css and unity."},
    {FLAG_PARTS, NULL,
     "Save texture memory: store what is still once, and what moves\nas smaller clips, for the "
     "game to stack."},
    {FLAG_SMOOTH, NULL,
     "As --parts, but store a part that fills up as three pictures,\nfrom which a shader mixes any "
     "value."},
    {FLAG_SHEET, "CxR", "Cut each picture that is named into a clip: C columns, R rows."},
    {FLAG_MAX_SIZE, "N", "The largest side of a page. Default 4096."},
    {FLAG_POT, NULL, "Make the sides of pages powers of two."},
    {FLAG_PADDING, "N", "Empty pixels between frames. Default 2, or 0 in a grid."},
    {FLAG_EXTRUDE, "N", "Repeat the edge pixels of frames. Default 1, or 0 in a grid."},
    {FLAG_GRID, NULL, "A plain sprite sheet: every frame whole, in order."},
    {FLAG_COLUMNS, "N", "A grid with this many columns."},
    {FLAG_NO_TRIM, NULL, "Keep the transparent borders of frames."},
    {FLAG_NO_BLEED, NULL, "Leave the pixels with alpha 0 black."},
    {FLAG_NUMBERED, NULL, "Name JSON frames 0, 1, ... for Phaser's createFromAseprite."},
    {FLAG_FROM, "DIR", "Pack the frames that `render` wrote there, with straight alpha."},
    {0},
};

const Command ATLAS_COMMAND = {
    "atlas",
    "SCENE...",
    "Pack the frames of scenes, shaders or pictures into a texture atlas, with metadata.",
    "  arclight atlas scenes/ -o out/ui\n"
    "  arclight atlas scenes/ icons/ logo.png -o out/ui --parts\n"
    "  arclight atlas ring.json -o out/ring --format json,godot4,css --scale 1,2\n",
    1,
    INT_MAX,
    {OPTIONS, WRITE_OPTIONS, SCENE_OPTIONS, WORK_OPTIONS},
    .run = run,
    .takes_several_scales = true,
    .takes_pictures = true,
};
