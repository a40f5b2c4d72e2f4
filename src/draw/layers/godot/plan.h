// Once for a clip: finds what a layer draws, reads its files, and tries its first frame.
#pragma once

#include "draw/layers/godot/pose.h"

// One part of one node, or of another if their order changes.
typedef struct GodotPart {
    Layer layer;
    int slot;
    ScreenNeed screen_need;
} GodotPart;

// A PartMaker's `expand`.
bool plan_layer(Layer *stored, Expansion *expansion, arc_error *error);
