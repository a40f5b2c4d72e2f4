// SVG's path data: what the attribute `d` of a <path> holds.
#pragma once

#include "scene/values/template.h"

// Gives an Outline.
TextParser parse_path_data;
