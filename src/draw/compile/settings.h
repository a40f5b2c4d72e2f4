// The top level of a scene file.
#pragma once

#include "scene/values/timeline.h"

enum { SPACE_SRGB, SPACE_LINEAR };
enum { SCALE_REDRAW, SCALE_NEAREST };

typedef struct Settings {
    double version, width, height;
    Color background;
    int antialias, scale_mode;
    int color_space; // -1 if not given

    Animation animation;
    Vec2 anchor;
    List golden_frames;
} Settings;

extern const FieldTable SCENE_TABLE;
