// A shader layer, prepared for its kernel.
#pragma once

#include "layers/layer.h"
#include "shader/shader.h"

// A pixel is inside where x·(its x) + y·(its y) + constant > least, counting from the origin.
typedef struct HalfPlane {
    float x, y, constant, least;
} HalfPlane;

enum { CORNERS = 4 };

// A triangle or a parallelogram, over which each varying is linear.
typedef struct Face {
    HalfPlane sides[CORNERS];
    int side_count;
    Uniforms uniforms;
} Face;

// What the alpha of a shader's result means.
typedef enum Alpha { ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED, ALPHA_IGNORED } Alpha;

typedef struct ShaderState {
    const Shader *shader;
    Face faces[2];
    int face_count;
    float origin_x, origin_y; // the first corner
    int samples;
    Alpha alpha;
    Fault *fault;
} ShaderState;

// Runs the vertex stage, and makes the faces of its corners. `numbers` are the host's up to the
// shader's first_plane. Returns false when out of memory.
bool make_faces(const Uniforms *given, const Stage *stage, ShaderState *state, Box *bounds);
void raise_endless_loop(const ShaderState *state, const ProgramLoop *loop);

DECLARE_KERNEL(ShadeTile, shade_shader);
