// Where layers show, as opposed to their bounds, where they may.
#pragma once

#include "draw/render/frame_tree.h"

// The box around the pixels `within` that are not transparent at this opacity.
Box shading_extent(const Shading *shading, Isa isa, float opacity, Box within);
// Adds to `layers` the index of each node that shows in the box at a frame, covered or not, or
// that masks one which lies there. Of a layer's copies it adds the first.
bool find_layers_in(const arc_clip *clip, int frame, Isa isa, Box box, Buffer *layers,
                    arc_error *error);
// The box around all that the clip's layers show in any frame.
bool clip_extent(const arc_clip *clip, Isa isa, Box *extent, arc_error *error);
