// A mask hides by its alpha, so white on black hides nothing.
#pragma once

#include "draw/compile/clip.h"

// Whether a node that lies in a mask draws a picture without transparency. If so, it fills in
// `warning`.
bool finds_opaque_picture(const LayerNode *node, arc_error *warning);
