// The picture of an image layer, or its numbered files.
#pragma once

#include "base/files/assets.h"
#include "draw/kernel/texture.h"

typedef struct ImageFrames {
    int count;
    const Texture *items[]; // in the order of their numbers
} ImageFrames;

// In a name that is no file's, {frame} or %04d stands for any number.
extern const AssetType IMAGE_FRAMES;

// Lets `path` stand for a texture, which must outlive the assets.
bool image_frames_provide(Assets *assets, const char *path, const Texture *texture,
                          arc_error *error);
