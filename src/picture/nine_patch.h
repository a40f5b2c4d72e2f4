// A nine-patch, as Android and libGDX have them: a picture in a border one pixel wide. Black lines
// at the top and left mark what stretches, and those at the bottom and right where content goes.
#pragma once

#include "picture/picture.h"

enum { GUIDE_WIDTH = 1 };

// From each side of the picture within the border.
typedef struct Insets {
    int left, top, right, bottom;
} Insets;

typedef struct NinePatch {
    Insets split, pad;
    bool has_pad;
} NinePatch;

// Refuses a border that holds anything but one line a side. `path` is for that message.
bool nine_patch_read(const Picture *picture, const char *path, NinePatch *patch, arc_error *error);
NinePatch nine_patch_scaled(NinePatch patch, double scale, int width, int height);
// A view of what lies within the border.
Picture nine_patch_inside(const Picture *picture);
