// The classes that arclight knows. A new one is a row in classes.c.
#pragma once

#include "draw/layers/godot/model/object.h"

// Each gives an unknown class for a name that is not listed.
const GodotClass *node_class_named(const char *name);
const GodotClass *resource_class_named(const char *name);
