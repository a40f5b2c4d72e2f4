// A shader as a scene's asset, with a field for each of its uniforms.
#pragma once

#include "draw/layers/shader/samplers.h"
#include "shader/shader.h"
#include "unity/material.h"

// Whole numbers up to this are exact in a double, and any float that a shader means lies within it.
static const double LARGEST_UNIFORM = 1e15;

typedef struct ShaderAsset {
    Shader shader;
    Assets *assets;     // that it is one of
    bool is_in_project; // of Godot's, which imports its pictures
    Material material;  // that it was named by, or one without a path
    FieldTable table;
    const Field **fields; // for each uniform; NULL for a built-in one
} ShaderAsset;

// Fills in `table` and `fields`. False when out of memory.
bool make_uniforms_table(ShaderAsset *asset);
// For a scene in linear light: decodes those of the host's numbers that the shader declares as
// colours.
void decode_color_uniforms(const Shader *shader, uint32_t *numbers);

// Called for each number of a uniform that the scene sets, and for each sampler in it. Either
// may be NULL.
typedef struct UniformVisitor {
    void (*number)(void *context, int index, uint32_t bits);
    // `value` is NULL if the scene has no place for it. Returns false to stop.
    bool (*sampler)(void *context, int index, SamplerValue *value, const Uniform *uniform);
    void *context;
    bool is_linear; // so other values that are written as colours are decoded
} UniformVisitor;

bool visit_uniforms(const ShaderAsset *asset, const Record *values, UniformVisitor visitor);
