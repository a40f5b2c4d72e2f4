// CSS, as far as editors write it: `style` attributes, and rules by name, class, id and ancestor.
#pragma once

#include "picture/svg/reader.h"

// Gives each element the declarations that apply to it, as attributes.
void apply_styles(SvgReader *reader, Element *root);
