// ShaderMaterial and CanvasItemMaterial.
#pragma once

#include "draw/layers/godot/model/nodes.h"
#include "draw/layers/godot/model/stage.h"
#include "draw/layers/mesh/mesh.h"

#define SHADER_PARAMETER "shader_parameter/"
#define INSTANCE_PARAMETER "instance_shader_parameters/"

extern const GodotClass SHADER_CLASS, SHADER_MATERIAL_CLASS;

// Compiles it if need be, so only while a clip is compiled. It is NULL, and there is no error, for
// a material without a shader.
bool material_compile(const SceneModel *model, const Object *material, const Shader **shader,
                      arc_error *error);
// Of a material that is loaded, or NULL.
const Shader *material_shader(const Object *material);
// Gives a mesh its shader and that one's values, its mode and its tint. False if nothing shows.
bool material_apply(Stage *stage, const CanvasItem *item, Mesh *mesh);
