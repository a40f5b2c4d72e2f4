#include "shader/frontend/dialects.h"

#include "shader/frontend/glslang.h"

#include <stdio.h>

enum { IN_3 = 1 << GODOT3, IN_4 = 1 << GODOT4, IN_GODOT = IN_3 | IN_4, IN_GLSL = 1 << PLAIN_GLSL };
// Godot 4's, by what it is drawn on.
enum { ON_RECT = IN_GLSL << 1, ON_MESH = ON_RECT << 1 };

typedef struct BuiltIn {
    unsigned dialects;
    const char *type, *name;
    const char *value; // NULL for a uniform that a scene may set
} BuiltIn;

// In these values, $ stands for the prefix of our names.
static const BuiltIn BUILT_INS[] = {
    {IN_GODOT, "float", "TIME", "$time"},
    {IN_4, "const float", "PI", "3.141592653589793"},
    {IN_4, "const float", "TAU", "6.283185307179586"},
    {IN_4, "const float", "E", "2.718281828459045"},
    {IN_3, "vec4", "FRAGCOORD", "vec4($pixel.x, $canvas.y - $pixel.y, 0.5, 1)"},
    {IN_4, "vec4", "FRAGCOORD", "vec4($pixel, 0, 1)"},
    {IN_3, "vec2", "SCREEN_UV", "vec2($pixel.x, $canvas.y - $pixel.y) / $canvas"},
    {IN_4, "vec2", "SCREEN_UV", "$pixel / $canvas"},
    {IN_GODOT, "vec2", "SCREEN_PIXEL_SIZE", "1.0 / $canvas"},
    {IN_GODOT, "vec2", "TEXTURE_PIXEL_SIZE", "1.0 / vec2(textureSize(TEXTURE, 0))"},
    {IN_GODOT, "vec2", "POINT_COORD", "vec2(0)"},
    {IN_GODOT, "float", "POINT_SIZE", "1.0"},
    {IN_GODOT, "bool", "AT_LIGHT_PASS", "false"},
    {IN_GODOT, "vec3", "NORMAL", "vec3(0, 0, 1)"},
    {IN_GODOT, "vec4", "INSTANCE_CUSTOM", "vec4(0)"},
    {IN_GODOT, "int", "INSTANCE_ID", "0"},
    {IN_GODOT, "int", "VERTEX_ID", "int($pixel.x > 0.0 ? 3.0 - $pixel.y : $pixel.y)"},
    {IN_3, "vec4", "MODULATE", "vec4(1)"},
    {IN_3, "vec3", "NORMALMAP", "vec3(0, 0, 1)"},
    {IN_3, "float", "NORMALMAP_DEPTH", "1.0"},
    {IN_3, "mat4", "WORLD_MATRIX", "$model"},
    {IN_3, "mat4", "EXTRA_MATRIX", "mat4(1)"},
    {IN_3, "mat4", "PROJECTION_MATRIX",
     "$affine(2.0 * $zoom / $canvas * vec2(1, -1), vec2(-1, 1))"},
    {IN_4, "vec3", "NORMAL_MAP", "vec3(0, 0, 1)"},
    {IN_4, "float", "NORMAL_MAP_DEPTH", "1.0"},
    {IN_4, "mat4", "MODEL_MATRIX", "$model"},
    {ON_RECT, "mat4", "CANVAS_MATRIX", "$affine($zoom, vec2(0))"},
    {ON_MESH, "mat4", "CANVAS_MATRIX",
     "mat4($to_output[0], 0, 0, $to_output[1], 0, 0, 0, 0, 1, 0, $to_output[2], 0, 1)"},
    {IN_4, "mat4", "SCREEN_MATRIX", "$affine(2.0 / $canvas, vec2(-1))"},
    {IN_4, "vec4", "CUSTOM0", "vec4(0)"},
    {IN_4, "vec4", "CUSTOM1", "vec4(0)"},
    {ON_RECT, "vec4", "REGION_RECT", "vec4(0, 0, 1, 1)"},
    {ON_MESH, "vec4", "REGION_RECT", "$region"},
    {IN_4, "vec4", "SPECULAR_SHININESS", "vec4(1)"},
    {IN_4, "vec2", "SHADOW_VERTEX", "$pixel"},
    {IN_4, "vec3", "LIGHT_VERTEX", "vec3($pixel, 0)"},
    {IN_GLSL, "float", "iTime", "$time"},
    {IN_GLSL, "float", "iGlobalTime", "$time"},
    {IN_GLSL, "float", "u_time", "$time"},
    {IN_GLSL, "float", "iTimeDelta", "1.0 / $fps"},
    {IN_GLSL, "float", "iFrameRate", "$fps"},
    {IN_GLSL, "int", "iFrame", "int($frame)"},
    {IN_GLSL, "vec3", "iResolution", "vec3($resolution, 1)"},
    {IN_GLSL, "vec2", "u_resolution", "$resolution"},
    {IN_GLSL, "float", "iSampleRate", "44100.0"},
    {IN_GLSL, "float[4]", "iChannelTime", "float[4]($time, $time, $time, $time)"},
    {IN_GLSL, "vec4", "iDate", "vec4(2000, 0, 1, $time)"},
    {IN_GLSL, "vec4", "iMouse", NULL},
    {IN_GLSL, "vec2", "u_mouse", NULL},
    {IN_GLSL, "int", "u_frame", NULL},
    {IN_GLSL, "float", "u_delta", NULL},
    {IN_GLSL, "sampler2D", "iChannel0", NULL},
    {IN_GLSL, "sampler2D", "iChannel1", NULL},
    {IN_GLSL, "sampler2D", "iChannel2", NULL},
    {IN_GLSL, "sampler2D", "iChannel3", NULL},
};

// Godot's samplers, which a scene does not set by name.
static const struct {
    unsigned dialects;
    const char *name;
    Hints hints;
} SAMPLERS[] = {
    {IN_GODOT, "TEXTURE", {.default_texture = DEFAULT_IMAGE}},
    {IN_GODOT, "NORMAL_TEXTURE", {.default_texture = DEFAULT_FLAT_NORMAL}},
    {IN_GODOT, "SCREEN_TEXTURE", {.default_texture = DEFAULT_SCREEN, .has_mipmaps = true}},
    {IN_4, "SPECULAR_SHININESS_TEXTURE", {.default_texture = DEFAULT_WHITE}},
};

const char *host_value_of(const char *name) {
    for (const BuiltIn *known = BUILT_INS; known < BUILT_INS + COUNT_OF(BUILT_INS); known++)
        if (known->dialects == IN_GLSL && strcmp(known->name, name) == 0)
            return known->value;
    return NULL;
}

Hints hints_by_name(const char *name) {
    // Shadertoy's channels, and what glslViewer and GLSL Sandbox draw in passes of their own.
    static const char *const starts[] = {
        "iChannel", "u_scene", "u_pyramid", "u_convolutionPyramid", "u_flood", "u_lightShadowMap"};
    bool needs_picture = strstr(name, "buffer") || strstr(name, "Buffer");
    for (int i = 0; i < COUNT_OF(starts); i++)
        needs_picture |= strncmp(name, starts[i], strlen(starts[i])) == 0;
    return (Hints){.default_texture =
                       strcmp(name, "iChannel0") == 0 ? DEFAULT_IMAGE : DEFAULT_WHITE,
                   .needs_picture = needs_picture};
}

static void add_all(Rewrite *rewrite, Text *text, const char *const *parts) {
    for (; *parts; parts++)
        add_text(rewrite->compilation, text, *parts);
}

#define BEFORE(...) add_all(rewrite, &rewrite->before, (const char *[]){__VA_ARGS__, NULL})
#define AFTER(...) add_all(rewrite, &rewrite->after, (const char *[]){__VA_ARGS__, NULL})

// A variable that is made of some floats of one of the host's arrays.
typedef struct HostVariable {
    const char *type, *name;
    int first, count;
} HostVariable;

static void add_host_array(Rewrite *rewrite, const char *array, int size,
                           const HostVariable *variables, int count) {
    char text[64];
    snprintf(text, sizeof text, "uniform float %s[%d];", array, size);
    BEFORE(text);
    for (const HostVariable *variable = variables; variable < variables + count; variable++) {
        BEFORE(variable->type, " $", variable->name, " = ", variable->type);
        for (int k = 0; k < variable->count; k++) {
            snprintf(text, sizeof text, "%c%s[%d]", k == 0 ? '(' : ',', array, variable->first + k);
            BEFORE(text);
        }
        BEFORE(");");
    }
}

static void add_host_values(Rewrite *rewrite) {
    static const HostVariable values[] = {{"float", "time", HOST_TIME, 1},
                                          {"float", "frame", HOST_FRAME, 1},
                                          {"float", "fps", HOST_FPS, 1},
                                          {"vec2", "size", HOST_SIZE, 2},
                                          {"vec2", "resolution", HOST_RESOLUTION, 2},
                                          {"vec2", "canvas", HOST_CANVAS, 2},
                                          {"vec2", "zoom", HOST_ZOOM, 2},
                                          {"vec4", "color", HOST_COLOR, 4},
                                          {"mat3x2", "placing", HOST_MODEL, 6}};
    static const HostVariable of_polygon[] = {
        {"mat4", "left_corners", POLYGON_CORNERS, 2 * CORNER_VALUES},
        {"mat4", "right_corners", POLYGON_CORNERS + 2 * CORNER_VALUES, 2 * CORNER_VALUES},
        {"mat3x2", "to_output", POLYGON_CANVAS, 6},
        {"vec4", "tint", POLYGON_TINT, 4},
        {"vec4", "region", POLYGON_REGION, 4},
        {"vec4", "tile", POLYGON_TILE, 4},
        {"vec4", "limits", POLYGON_LIMITS, 4}};
    add_host_array(rewrite, HOST_UNIFORM, HOST_COUNT, values, COUNT_OF(values));
    BEFORE("bool " IS_VERTEX_GLOBAL "; vec2 " PIXEL_GLOBAL "; vec4 " RESULT_GLOBAL ";");
    if (rewrite->is_for_meshes)
        add_host_array(rewrite, POLYGON_UNIFORM, POLYGON_COUNT, of_polygon, COUNT_OF(of_polygon));
    BEFORE(
        "mat4 $model = mat4($placing[0], 0, 0, $placing[1], 0, 0, 0, 0, 1, 0, $placing[2], 0, 1);"
        "mat4 $affine(vec2 scale, vec2 shift) {"
        "    return mat4(scale.x, 0, 0, 0, 0, scale.y, 0, 0, 0, 0, 1, 0, shift, 0, 1);"
        "}"
        "vec2 $in_scene(vec2 local) { return $placing * vec3(local, 1); }");
}

// Only those that the shader names, so that it may also declare its own.
static bool is_wanted(const Rewrite *rewrite, unsigned dialects, const char *name) {
    for (int i = 0; i < rewrite->globals.count; i++)
        if (strcmp(rewrite->globals.items[i], name) == 0)
            return false;
    const bool is_implied =
        strcmp(name, "TEXTURE") == 0 || (strncmp(name, "iChannel", strlen("iChannel")) == 0 &&
                                         find_token(&rewrite->tokens, "iChannelResolution"));
    const unsigned own = 1U << rewrite->dialect | (rewrite->is_for_meshes       ? ON_MESH
                                                   : rewrite->dialect == GODOT4 ? ON_RECT
                                                                                : 0U);
    return (dialects & own) && (is_implied || find_token(&rewrite->tokens, name));
}

static void add_variables(Rewrite *rewrite) {
    for (int i = 0; i < COUNT_OF(SAMPLERS); i++) {
        const char *name = SAMPLERS[i].name;
        if (is_wanted(rewrite, SAMPLERS[i].dialects, name)) {
            BEFORE("uniform sampler2D ", name, ";");
            PUSH(rewrite->compilation, rewrite->uniforms,
                 ((Declared){name, name, SAMPLERS[i].hints, .is_built_in = true}));
        }
    }
    for (const BuiltIn *known = BUILT_INS; known < BUILT_INS + COUNT_OF(BUILT_INS); known++) {
        if (!is_wanted(rewrite, known->dialects, known->name))
            continue;
        BEFORE(known->value ? "" : "uniform ", known->type, " ", known->name,
               known->value ? " = " : "", known->value ? known->value : "", ";");
        if (!known->value)
            PUSH(rewrite->compilation, rewrite->uniforms,
                 ((Declared){known->name, known->name, .hints = hints_by_name(known->name)}));
    }
}

static void add_varying(Rewrite *rewrite, const char *name, bool is_flat) {
    PUSH(rewrite->compilation, rewrite->varyings, ((Varying){name, is_flat}));
}

static void add_godot_stages(Rewrite *rewrite) {
    if (is_wanted(rewrite, IN_4, "SCREEN_TEXTURE"))
        listing_fail(&rewrite->compilation->listing,
                     find_token(&rewrite->tokens, "SCREEN_TEXTURE")->origin.number, ARC_OK,
                     "this is drawn, but Godot 4 has no SCREEN_TEXTURE of its own",
                     "declare `uniform sampler2D SCREEN_TEXTURE : hint_screen_texture;`",
                     rewrite->compilation->warning);
    // Ahead of the shader's own code, which may give `texture` another meaning.
    BEFORE("vec2 UV; vec4 COLOR; vec2 VERTEX;");
    BEFORE("vec4 $textured() { return COLOR * texture(TEXTURE, UV); }");
    add_varying(rewrite, "UV", false);
    add_varying(rewrite, "COLOR", !rewrite->has_vertex && !rewrite->is_for_meshes);
    const bool is_placed = rewrite->skips_transform || rewrite->has_world_coordinates,
               is_mesh = rewrite->is_for_meshes;
    AFTER("void main() { if ($is_vertex) {");
    if (is_mesh)
        AFTER("    mat4 $side = $pixel.x > 0.0 ? $right_corners : $left_corners;",
              "    mat2x4 $corner = $pixel.x == $pixel.y ? mat2x4($side) : mat2x4($side[2], "
              "$side[3]);",
              "    VERTEX = $corner[0].xy; UV = $corner[0].zw; COLOR = $corner[1];");
    else
        AFTER("    UV = $pixel; COLOR = $color; VERTEX = $pixel * $size;");
    AFTER(rewrite->has_world_coordinates ? "VERTEX = $in_scene(VERTEX);" : "");
    AFTER(rewrite->has_vertex ? "vertex();" : "");
    AFTER(is_placed ? "" : "VERTEX = $in_scene(VERTEX);");
    AFTER("    $result.xy = ", is_mesh ? "$to_output * vec3(VERTEX, 1);" : "VERTEX * $zoom;");
    AFTER("} else {");
    AFTER("    VERTEX = $pixel;");
    if (is_mesh)
        AFTER("    if ($tile.z > 0.0) UV.x = $tile.x + mod(UV.x - $tile.x, $tile.z);",
              "    if ($tile.w > 0.0) UV.y = $tile.y + mod(UV.y - $tile.y, $tile.w);",
              "    UV = min(max(UV, $limits.xy), $limits.zw);");
    AFTER(rewrite->dialect == GODOT4 || !rewrite->uses_color ? "COLOR = $textured();" : "");
    AFTER(rewrite->has_fragment ? "fragment();" : "");
    AFTER("    $result = COLOR", is_mesh ? " * $tint;" : ";");
    AFTER("} }");
}

static void add_glsl_stages(Rewrite *rewrite) {
    if (!rewrite->has_main && !rewrite->has_main_image)
        refuse_line(rewrite->compilation, 0, "add one, or set the layer's \"dialect\"",
                    "the shader has neither main() nor mainImage()");
    BEFORE("vec2 $uv; vec2 $place; vec4 $gl_FragCoord = vec4($place, 0.5, 1);");
    BEFORE("vec4 $gl_FragColor; vec4 $gl_FragData[1];");
    BEFORE("vec4 $padded(vec4 c) { return c; } vec4 $padded(vec3 c) { return vec4(c, 1); }");
    BEFORE("vec3 $size_of(sampler2D channel) { return vec3(textureSize(channel, 0), 1); }");
    if (is_wanted(rewrite, IN_GLSL, "iChannelResolution"))
        BEFORE("vec3 iChannelResolution[4] = vec3[4]($size_of(iChannel0), $size_of(iChannel1),"
               "$size_of(iChannel2), $size_of(iChannel3));");
    add_varying(rewrite, OURS "uv", false);
    add_varying(rewrite, OURS "place", false);
    const char *output = !rewrite->has_main                                 ? "$gl_FragColor"
                         : rewrite->output                                  ? rewrite->output
                         : find_token(&rewrite->tokens, OURS "gl_FragData") ? "$gl_FragData[0]"
                                                                            : "$gl_FragColor";
    AFTER("void main() { if ($is_vertex) {");
    AFTER("    $uv = vec2($pixel.x, 1.0 - $pixel.y); $place = $uv * $resolution;");
    AFTER("    $result.xy = $in_scene($pixel * $size) * $zoom;");
    AFTER("} else {");
    AFTER(rewrite->has_main ? "$main();" : "mainImage($gl_FragColor, $place);");
    AFTER("    $result = $padded(", output, ") * $color;");
    AFTER("} }");
}

void add_built_ins(Rewrite *rewrite) {
    add_host_values(rewrite);
    add_variables(rewrite);
    if (rewrite->dialect == PLAIN_GLSL)
        add_glsl_stages(rewrite);
    else
        add_godot_stages(rewrite);
}
