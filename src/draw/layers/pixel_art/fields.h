// The palette and the rim that any layer can have.
#pragma once

#include "scene/values/field.h"

typedef struct PaletteEffect {
    double dither, alpha_cut, alpha_dither;
    ListOrFile colors; // of Colors, or a PaletteFile
} PaletteEffect;

typedef enum RimCorners { CORNERS_ROUND, CORNERS_SQUARE } RimCorners;

typedef struct RimEffect {
    double width, alpha_cut;
    Color color;
    int corners;
} RimEffect;

extern const FieldTable PALETTE_TABLE, RIM_TABLE;
