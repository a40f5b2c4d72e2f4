// From a scene as it was written to the document of one of its variants.
#pragma once

#include "scene/document/scene.h"

// Applies a variant (-1 for none) and the overrides. `document` brings its arena and assets.
bool scene_resolve(const arc_scene *scene, int variant, Document *document, arc_error *error);
