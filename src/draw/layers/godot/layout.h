// Where each Control lies, and how large it is.
#pragma once

#include "draw/layers/godot/model/stage.h"

// Of the nodes that are laid out. One whose size is not known gets its `doubt`.
void lay_out_stage(Stage *stage);
