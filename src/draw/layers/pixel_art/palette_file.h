// A palette as GIMP, Aseprite and Lospec save it: .gpl, .hex or a picture.
#pragma once

#include "base/files/assets.h"
#include "scene/values/field.h"

typedef struct PaletteFile {
    Color colors[MAX_PALETTE_COLORS]; // each once, and none that is transparent
    int count;
} PaletteFile;

extern const AssetType PALETTE_ASSET;
