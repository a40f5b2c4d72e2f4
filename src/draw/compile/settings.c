#include "draw/compile/settings.h"

#include "draw/layers/layer.h"
#include "scene/document/scene.h"

static const Field FIELDS[] = {
    {FIELD(Settings, width, INTEGER, "Of the canvas, in pixels."), RANGE(1, MAX_SIDE),
     .flags = REQUIRED | FIXED},
    {FIELD(Settings, height, INTEGER, "Of the canvas, in pixels."), RANGE(1, MAX_SIDE),
     .flags = REQUIRED | FIXED},
    {.name = "layers",
     .kind = FIELD_LIST,
     .help = "Bottom first.",
     .table = &LAYER_TABLE,
     .max = MAX_LAYERS,
     .flags = REQUIRED | NO_MEMBER},
    {FIELD(Settings, background, COLOR, "What lies under the layers."), RGBA(0U)},
    {FIELD(Settings, antialias, CHOICE,
           "A pixel is the mean over its area; if false, one sample at its centre, as on a GPU."),
     BOOLEAN, .initial = {true}},
    {FIELD(Settings, scale_mode, CHOICE,
           "`nearest` is for pixel art: `--scale` repeats its pixels, and an atlas tells engines "
           "not to smooth them."),
     CHOICES("redraw", "nearest")},
    {FIELD(Settings, color_space, CHOICE,
           "`linear` blends and filters light, as most Unity projects do. By default `srgb`, or "
           "for an atlas, that of the project which it goes into."),
     CHOICES("srgb", "linear"), .flags = OPTIONAL},
    {FIELD(Settings, animation, OBJECT, "The frames."), .table = &ANIMATION_TABLE},
    {.name = "params",
     .kind = FIELD_PARAMS,
     .help = "Named numbers, vectors, colours, texts and paths, for expressions."},
    {.name = "include",
     .kind = FIELD_INCLUDE,
     .help = "Files whose `params` come before this one's."},
    {.name = "variants",
     .kind = FIELD_VARIANTS,
     .help = "Names, each with overrides keyed as for `--set`. Each is rendered in place of the "
             "base scene. A list of such objects gives every combination."},
    {FIELD(Settings, anchor, VEC2,
           "The sprite's pivot in atlas metadata, as shares of the canvas. `hilt`, `base` or `tip` "
           "follows that point of the first blade, and `ID.hilt` another's."),
     .initial = {0.5, 0.5}, RANGE(-MAX_ANCHOR, MAX_ANCHOR), .flags = FIXED | TAKES_MARKER},
    {FIELD(Settings, golden_frames, NUMBERS, "The frames that `check` compares. By default all."),
     RANGE(0, 2 * MAX_FRAMES)},
    {FIELD(Settings, version, INTEGER, "Of the scene format."), .initial = {SCENE_VERSION},
     RANGE(1, SCENE_VERSION), .flags = FIXED},
    {.name = "$schema", .kind = FIELD_TEXT, .help = "For editors.", .flags = NO_MEMBER},
};
const FieldTable SCENE_TABLE = {TABLE("file", Settings, FIELDS, "The top level of a scene.")};
