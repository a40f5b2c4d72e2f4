// What a shader and the layer that runs it know of each other.
#pragma once

#include "base/common.h"

typedef enum Dialect { GODOT3, GODOT4, PLAIN_GLSL, DIALECT_BY_FILE } Dialect;

typedef enum RenderMode {
    MODE_MIX,
    MODE_ADD,
    MODE_SUB,
    MODE_MUL,
    MODE_PREMUL_ALPHA,
    MODE_DISABLED
} RenderMode;

// The floats of the uniform HOST_UNIFORM, from which dialects.c makes each dialect's built-ins.
#define HOST_UNIFORM "arclight_host"
typedef enum HostValue {
    HOST_TIME,
    HOST_FRAME,
    HOST_FPS,
    HOST_DELTA,                        // the seconds of a frame
    HOST_SIZE,                         // of the rect, in its own pixels
    HOST_RESOLUTION = HOST_SIZE + 2,   // of the rect, in output pixels
    HOST_CANVAS = HOST_RESOLUTION + 2, // its size in output pixels
    HOST_ZOOM = HOST_CANVAS + 2,       // from the scene's pixels to those
    HOST_COLOR = HOST_ZOOM + 2,
    HOST_MODEL = HOST_COLOR + 4, // three columns: from the rect's top left to the scene's pixels
    HOST_COUNT = HOST_MODEL + 6,
} HostValue;

// What a sampler reads if the scene gives it nothing.
typedef enum DefaultTexture {
    DEFAULT_WHITE,
    DEFAULT_BLACK,
    DEFAULT_CLEAR,
    DEFAULT_FLAT_NORMAL,
    DEFAULT_EVEN_FLOW, // Godot's, for anisotropy
    DEFAULT_IMAGE,
    DEFAULT_SCREEN
} DefaultTexture;

// What a uniform's declaration says beyond its type.
typedef struct Hints {
    bool is_color;
    bool has_range;
    double low, high, step; // a step of 0 is none
    const char *names;      // of a hint_enum, joined by commas as in Godot; or NULL
    DefaultTexture default_texture;
    bool is_nearest, repeats, has_mipmaps;
    bool needs_picture; // white would only hide that it is missing
} Hints;

// The vertex stage gives it a value at each corner, from which each pixel gets its own.
typedef struct Varying {
    const char *name;
    bool is_flat;
} Varying;

// The globals through which a stage is run. The pixel is a centre, or a corner from 0,0 to 1,1.
#define IS_VERTEX_GLOBAL "arclight_is_vertex"
#define PIXEL_GLOBAL "arclight_pixel"
#define RESULT_GLOBAL "arclight_result" // a colour, or a corner's place in output pixels

// What the host gives for each sampler: its width, its height and its number of levels.
enum { SAMPLER_SIZE_NUMBERS = 3 };

// How a shader reads one of its samplers.
typedef struct SamplerUse {
    bool is_read;
    bool reads_levels; // perhaps beyond the first
    bool is_fetched;   // with texelFetch
    int line;          // of the first read
} SamplerUse;
