#include "draw/layers/pixel_art/fields.h"

#include "draw/layers/pixel_art/palette_file.h"

static const Field COLOR_FIELD[] = {{.name = "color", .kind = FIELD_COLOR, .help = ""}};
static const FieldTable COLOR_TABLE = {TABLE("color", Color, COLOR_FIELD, ""), .is_bare = true};

static const Field PALETTE_FIELDS[] = {
    {FIELD(PaletteEffect, colors, LIST, "Up to 256: a list, or a .gpl, .hex or PNG file."),
     .table = &COLOR_TABLE, .asset = &PALETTE_ASSET, RANGE(1, MAX_PALETTE_COLORS),
     .flags = REQUIRED},
    {FIELD(PaletteEffect, dither, NUMBER,
           "How much of the way between two colours is a pattern of both."),
     UNIT, .flags = ALWAYS_IN_PREVIEW},
    {FIELD(PaletteEffect, alpha_cut, NUMBER, "A pixel with less alpha is transparent."),
     .initial = {0.5}, UNIT, .flags = ALWAYS_IN_PREVIEW},
    {FIELD(PaletteEffect, alpha_dither, NUMBER, "As `dither`, for the way to transparent."), UNIT},
};
const FieldTable PALETTE_TABLE = {
    TABLE("palette", PaletteEffect, PALETTE_FIELDS,
          "The colours that a layer may have. Its `colors` alone will do."),
    .has_shorthand = true};

static const Field RIM_FIELDS[] = {
    {FIELD(RimEffect, color, COLOR, "Its colour."), RGBA(0x000000ffU), .flags = ALWAYS_IN_PREVIEW},
    {FIELD(RimEffect, width, INTEGER, "In pixels."), .initial = {1}, RANGE(0, MAX_RIM),
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(RimEffect, corners, CHOICE,
           "`square` also fills the pixels that touch only at a corner."),
     CHOICES("round", "square")},
    {FIELD(RimEffect, alpha_cut, NUMBER, "It goes around the pixels that have this much alpha."),
     .initial = {0.5}, UNIT},
};
const FieldTable RIM_TABLE = {TABLE("rim", RimEffect, RIM_FIELDS,
                                    "An outline around what a layer draws. A bare colour will do."),
                              .has_shorthand = true};
