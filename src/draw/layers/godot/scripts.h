// Scripts are never run, and users are told so.
#pragma once

#include "draw/layers/godot/model/stage.h"

// Adds warnings: how many there are, and one for each that draws. Fails when out of memory, or if
// assets are frozen.
bool warn_of_scripts(const Stage *stage, Buffer *warnings, arc_error *error);
