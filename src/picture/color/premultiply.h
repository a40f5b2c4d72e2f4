// Premultiplying a picture for the colour space that it will be blended in.
#pragma once

#include "picture/picture.h"

// As picture_premultiply, but it multiplies light if `is_linear`.
void picture_premultiply_in(const Picture *picture, bool is_linear);
// The part `box`, between pictures of one size.
void picture_copy_premultiplied(const Picture *to, const Picture *from, Box box, bool is_linear);
