// Brings a FrameTree to another frame. It prepares only the nodes that differ, and tells which
// pixels that damages.
#pragma once

#include "draw/render/frame_tree.h"

// After a failure the tree must be started again.
bool frame_tree_update(FrameTree *tree, int frame, Damage *damage, arc_error *error);
