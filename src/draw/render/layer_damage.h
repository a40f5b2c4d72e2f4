// Which pixels a change in one node damages.
#pragma once

#include "draw/render/frame_tree.h"

// For a node whose content has just been prepared again. `before` is the content that it had.
// Returns whether there was any.
bool damage_add_content(Damage *damage, const FrameNode *node, const Shading *before,
                        Change change);
// The part of a node's screen that has to be drawn again.
Box stale_screen(const FrameTree *tree, const Screen *screen, const Damage *damage);
// Whether a tile that the node touches must be shaded whole, however few blocks are damaged.
bool needs_whole_tiles(const FrameNode *node);
