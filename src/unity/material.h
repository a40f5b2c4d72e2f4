// A .mat file: a shader, with keywords and the values of its properties.
#pragma once

#include "unity/yaml.h"

typedef struct Material {
    const char *path;
    const Yaml *root;
} Material;

// What a file refers to. Unity's own assets have a guid that starts with many zeros.
typedef struct Reference {
    const char *guid; // "" for none
    double id;        // within that file
    bool is_built_in;
    int line;
} Reference;

bool material_open(Assets *assets, const char *path, Material *material, arc_error *error);
Reference material_shader_reference(const Material *material);
// With a space after each.
void material_add_keywords(const Material *material, Buffer *out);
// These leave alone what it has no value for. `count` is 1 or 4.
bool material_numbers(const Material *material, const char *name, int count, double *numbers);
Reference material_texture(const Material *material, const char *name, double tiling[4]);
