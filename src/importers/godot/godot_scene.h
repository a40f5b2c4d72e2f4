// A .tscn or a .tres that is named in place of a scene gets a scene of one `godot` layer.
#pragma once

#include "draw/layers/godot/model/model.h"
#include "importers/importer.h"

// The size that the project's settings give.
Vec2 project_viewport(const GodotProject *project);

bool add_godot_template(arc_scene *scene, const arc_template_options *options, Buffer *out,
                        arc_error *error);
