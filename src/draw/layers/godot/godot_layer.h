// A gauge or a panel of a Godot game, drawn from the game's own files.
#pragma once

#include "draw/layers/godot/pose.h"

extern const LayerType GODOT_LAYER;
