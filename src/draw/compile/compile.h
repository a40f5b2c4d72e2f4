// Checks a scene and compiles it into a clip.
#pragma once

#include "draw/compile/clip.h"

// `variant` is an index, or -1 for the base scene.
bool clip_create(const arc_scene *scene, int variant, double scale, arc_clip **clip,
                 arc_error *error);
