// The top level of a scene file.
#pragma once

#include "scene/values/timeline.h"

typedef struct Settings {
    double version, width, height;
    Color background;
    int antialias;
    Animation animation;
    Vec2 anchor;
    List golden_frames;
} Settings;

extern const FieldTable SCENE_TABLE;
