// What a shader and the layer that runs it know of each other.
#pragma once

#include "base/common.h"

typedef enum Dialect { GODOT3, GODOT4, PLAIN_GLSL, HLSL, UNITY, DIALECT_BY_FILE } Dialect;

typedef enum RenderMode {
    MODE_MIX,
    MODE_ADD,
    MODE_SUB,
    MODE_MUL,
    MODE_PREMUL_ALPHA,
    MODE_DISABLED
} RenderMode;

// How a dialect's engine or player runs its shaders.
typedef struct Conventions {
    const char *image_name;      // of the sampler that reads the layer's image
    bool has_y_up;               // on the screen, and for derivatives
    bool has_v_up;               // in pictures too
    bool has_imported_pictures;  // which a Godot project's settings change
    bool has_render_state;       // in Settings, and not as a RenderMode
    bool has_unity_pictures;     // which a .meta beside them changes
    bool decodes_by_hint;        // in linear light, only the samplers that are marked as colours
    bool decodes_fetched_texels; // texelFetch reads an sRGB picture as linear
    bool takes_flat_from_last;   // corner of a triangle, as OpenGL does; Vulkan has the first
    bool blurs_screen_evenly;    // for its mipmaps: see mipmaps.h
    int plain_texture_side;      // of the one colour that a sampler reads by default
} Conventions;

// The first of the host's numbers: floats, from which each dialect makes its built-ins.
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
    HOST_MESH = HOST_MODEL + 6,  // a MeshKind
    HOST_COUNT,
} HostValue;

// A shader that is compiled for meshes has these floats too.
enum { CORNER_VALUES = 8 }; // its place, its UV and its colour
typedef enum PolygonValue {
    POLYGON_CORNERS = HOST_COUNT,
    POLYGON_CANVAS =
        POLYGON_CORNERS + 4 * CORNER_VALUES, // three columns: from Godot's canvas to output pixels
    POLYGON_TINT = POLYGON_CANVAS + 6,       // multiplies the result
    POLYGON_REGION = POLYGON_TINT + 4,       // of TEXTURE: a corner and a size
    POLYGON_TILE = POLYGON_REGION + 4, // the same, in which UV comes round if the size is not 0
    POLYGON_LIMITS = POLYGON_TILE + 4, // the least UV, and the most
    POLYGON_END = POLYGON_LIMITS + 4,
} PolygonValue;

// What decides where a Godot shader can be drawn as the engine does.
typedef struct ShaderTraits {
    bool is_unshaded;
    bool reads_screen_place; // such as SCREEN_UV
    bool reads_texel_place;  // UV or the size of TEXTURE, other than to read TEXTURE at UV
    bool reads_normals;
    bool tells_corners_apart; // its vertex() names their places, or their UV
} ShaderTraits;

// What a sampler reads if the scene gives it nothing.
typedef enum DefaultTexture {
    DEFAULT_WHITE,
    DEFAULT_BLACK,
    DEFAULT_CLEAR,
    DEFAULT_FLAT_NORMAL,
    DEFAULT_EVEN_FLOW,  // Godot 3's, for anisotropy
    DEFAULT_ANISOTROPY, // Godot 4's
    DEFAULT_GREY,       // Unity's, like the next with an alpha of its own
    DEFAULT_RED,
    DEFAULT_IMAGE,
    DEFAULT_SCREEN
} DefaultTexture;

// What a uniform's declaration says beyond its type.
typedef struct Hints {
    bool is_color;
    bool is_in_gamma; // no colour, but decoded as one: Unity's [Gamma]

    bool is_toggle, exceeds_white, is_hidden; // Unity's [Toggle], [HDR] and [HideInInspector]
    bool has_range;
    double low, high, step; // a step of 0 is none
    const char *names;      // of a hint_enum, joined by commas as in Godot; or NULL
    DefaultTexture default_texture;
    bool is_nearest, repeats, has_mipmaps;
    bool takes_image; // the layer's, in place of its default texture
    bool has_state;   // so the shader decides the filter and the wrapping, and no .meta does
    bool is_global, is_per_instance; // so Godot takes its value from the project, or from the node
    const struct Variant *global_value; // that the project gives it, or NULL
    bool needs_picture;                 // white would only hide that it is missing
} Hints;

// Unity's, in the order of its enums, since a property may give the number.
typedef enum BlendFactor {
    BY_ZERO,
    BY_ONE,
    BY_DST_COLOR,
    BY_SRC_COLOR,
    BY_ONE_MINUS_DST_COLOR,
    BY_SRC_ALPHA,
    BY_ONE_MINUS_SRC_COLOR,
    BY_DST_ALPHA,
    BY_ONE_MINUS_DST_ALPHA,
    BY_SRC_ALPHA_SATURATE,
    BY_ONE_MINUS_SRC_ALPHA,
    BLEND_FACTOR_COUNT
} BlendFactor;
typedef enum BlendOp {
    JOIN_ADD,
    JOIN_SUB,
    JOIN_REV_SUB,
    JOIN_MIN,
    JOIN_MAX,
    BLEND_OP_COUNT
} BlendOp;
typedef enum Cull { CULL_OFF, CULL_FRONT, CULL_BACK, CULL_COUNT } Cull;
enum { ALL_CHANNELS = 15 }; // of a colour mask, whose highest bit is red

// What a pass does to the screen's alpha never shows, so these are the colour's.
typedef enum SettingName {
    SOURCE_FACTOR,
    TARGET_FACTOR,
    OPERATION,
    COLOR_MASK,
    CULLING,
    SETTING_COUNT
} SettingName;

// Of the render state of a pass.
typedef struct Setting {
    int value;
    int number; // of the host's, if that float gives the value; or else 0
    int line;   // 0 if it is the default
} Setting;

// Where the corners of a layer lie for Unity's vertex stage.
typedef enum MeshKind { MESH_QUAD, MESH_SPRITE, MESH_UI } MeshKind;

// The outputs of the stages.
enum { CORNER_X, CORNER_Y, FIRST_VARYING };
enum { RESULT_IS_ALIVE = 4, RESULT_COUNT }; // after the colour's channels

enum { PLANE_ORIGIN_NUMBERS = 2, PLANE_NUMBERS = 3 };

// What the host gives for each sampler: its width, its height and its number of levels.
enum { SAMPLER_SIZE_NUMBERS = 3 };

// How a shader reads one of its samplers.
typedef struct SamplerUse {
    bool is_read;
    bool reads_levels; // perhaps beyond the first
    bool is_fetched;   // with texelFetch
    int line;          // of the first read
    int leader;        // 1 + the sampler whose filter and wrapping it takes; or 0
} SamplerUse;
