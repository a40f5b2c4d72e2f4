// Seamless noise, for the samplers that Godot's shaders give a NoiseTexture.
#pragma once

#include "picture/picture.h"
#include "scene/values/field.h"

typedef struct Noise {
    double seed, cells, octaves, size;
    int pattern;
} Noise;

extern const FieldTable NOISE_TABLE;

// Grey, and stretched to run from black to white. False when out of memory or cancelled.
bool noise_fill(const Noise *noise, const Picture *picture);
