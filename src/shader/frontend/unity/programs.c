// The program of a pass, and what Unity sets for it. docs/dialects.md defines the camera and the
// meshes.
#include "shader/frontend/check/conversions.h"
#include "shader/frontend/unity/unity.h"
#include "unity/material.h"

#define OWN(type, name, value_)                                                                    \
    { OF_UNITY, type, name, .value = (value_) }
#define GIVEN(type, name, value_)                                                                  \
    { OF_UNITY, type, name, ANYWHERE, .value = (value_) }

// The tree's matrices are the transposes of HLSL's, so each is written by rows, and products are
// the other way round. The near and far planes lie at 0.3 and 1000, and the camera at z = -10.
const BuiltIn UNITY_BUILT_INS[] = {
    OWN("bool", "is_quad", "mesh == 0.0"),
    OWN("bool", "is_ui", "mesh == 2.0"),
    OWN("float", "unit", "is_ui ? 1.0 : 100.0"), // in pixels
    OWN("vec2", "half_view", "canvas / zoom / 2.0 / unit"),
    OWN("vec2", "centre", "(to_scene * vec3(size / 2.0, 1) / unit - half_view) * vec2(1, -1)"),
    OWN("mat2", "axes", "mat2(to_scene[0] * vec2(1, -1), to_scene[1] * vec2(-1, 1))"),
    OWN("vec2", "stretch", "is_quad ? size / unit : vec2(1)"),
    OWN("vec4", "POSITION0",
        "vec4(is_quad ? pixel - 0.5 : is_ui ? axes * ((pixel - 0.5) * size) + centre : (pixel - "
        "0.5) * size / unit, 0, 1)"),
    OWN("vec4", "TEXCOORD0", "vec4(pixel, 0, 1)"),
    OWN("vec4", "COLOR0", "color"),
    OWN("vec4", "NORMAL0", "vec4(0, 0, -1, 1)"),
    OWN("vec4", "TANGENT0", "vec4(1, 0, 0, -1)"),
    OWN("uint", "SV_VERTEXID0", "uint(pixel.x > 0.0 ? 3.0 - pixel.y : pixel.y)"),
    OWN("vec4", "pixel_position", "vec4(pixel.x, canvas.y - pixel.y, 9.7 / 999.7, 1)"),
    OWN("vec4", "clip_position", NULL),
    OWN("vec4", "target", "vec4(0, 0, 0, 1)"),
    {OF_UNITY, "float", "clip_w", .role = BUILT_IN_VARYING},

    GIVEN("mat4", "unity_ObjectToWorld",
          "is_ui ? mat4(1) : transpose(mat4(axes[0] * stretch.x, 0, 0, axes[1] * stretch.y, 0, 0, "
          "0, 0, 1, 0, centre, 0, 1))"),
    GIVEN("mat4", "unity_WorldToObject", "inverse(unity_ObjectToWorld)"),
    GIVEN("mat4", "unity_MatrixV", "mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -10, 0, 0, 0, 1)"),
    GIVEN("mat4", "unity_MatrixInvV", "inverse(unity_MatrixV)"),
    GIVEN("mat4", "unity_WorldToCamera", "mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 10, 0, 0, 0, 1)"),
    GIVEN("mat4", "unity_CameraToWorld", "inverse(unity_WorldToCamera)"),
    GIVEN("mat4", "glstate_matrix_projection",
          "mat4(1.0 / half_view.x, 0, 0, 0, 0, 1.0 / half_view.y, 0, 0, 0, 0, -2.0 / 999.7, "
          "-1000.3 / 999.7, 0, 0, 0, 1)"),
    GIVEN("mat4", "unity_CameraProjection", "glstate_matrix_projection"),
    GIVEN("mat4", "unity_CameraInvProjection", "inverse(glstate_matrix_projection)"),
    GIVEN("mat4", "unity_MatrixVP", "unity_MatrixV * glstate_matrix_projection"),
    GIVEN("vec3", "_WorldSpaceCameraPos", "vec3(0, 0, -10)"),
    GIVEN("vec4", "_ProjectionParams", "vec4(1, 0.3, 1000, 0.001)"),
    GIVEN("vec4", "_ZBufferParams",
          "vec4(1.0 - 1000.0 / 0.3, 1000.0 / 0.3, 0.001 - 1.0 / 0.3, 1.0 / 0.3)"),
    GIVEN("vec4", "unity_OrthoParams", "vec4(half_view, 0, 1)"),
    GIVEN("vec4", "unity_WorldTransformParams", "vec4(0, 0, 0, 1)"),
    GIVEN("vec4", "_ScreenParams", "vec4(canvas, 1.0 + 1.0 / canvas)"),
    GIVEN("vec4", "_ScaledScreenParams", "_ScreenParams"),
    GIVEN("vec4", "_Time", "time * vec4(1.0 / 20.0, 1, 2, 3)"),
    GIVEN("vec4", "_SinTime", "sin(time / vec4(8, 4, 2, 1))"),
    GIVEN("vec4", "_CosTime", "cos(time / vec4(8, 4, 2, 1))"),
    GIVEN("vec4", "_TimeParameters", "vec4(time, sin(time), cos(time), 0)"),
    GIVEN("vec4", "unity_DeltaTime", "vec4(1.0 / fps, fps, 1.0 / fps, fps)"),
    {0},
};

// As on a GPU, a corner lies on a grid of 256 steps to a pixel.
static const char STAGES[] = "vec2 vertex_stage() {"
                             "    vertex();"
                             "    clip_w = clip_position.w;"
                             "    vec2 share = clip_position.xy / clip_w * vec2(0.5, -0.5) + 0.5;"
                             "    return round(share * canvas * 256.0) / 256.0; }"
                             "vec4 fragment_stage() { fragment(); return target; }";

// The name without that ending, or NULL.
static const Token *stem_of(Compilation *compilation, const Token *name, const char *ending) {
    const size_t length = strlen(name->text);
    if (length <= strlen(ending) || strcmp(name->text + length - strlen(ending), ending) != 0)
        return NULL;
    Token *stem = memcpy(work_alloc(compilation, 1, sizeof *stem), name, sizeof *stem);
    stem->text = work_text(compilation, name->text, length - strlen(ending));
    return stem;
}

// What a renderer sets and a scene may change. False if it is none of those.
static bool put_renderers_value(Compilation *compilation, const Token *name, double *numbers) {
    static const struct {
        const char *name;
        double numbers[4];
    } values[] = {{"_ClipRect", {-32767, -32767, 32767, 32767}},
                  {"_RendererColor", {1, 1, 1, 1}},
                  {"unity_SpriteColor", {1, 1, 1, 1}},
                  {"_Flip", {1, 1, 1, 1}}};
    const Token *texture = stem_of(compilation, name, "_ST");
    numbers[0] = numbers[1] = 1;
    if (texture && compilation->options.material)
        material_texture(compilation->options.material, texture->text, numbers);
    for (int i = 0; i < COUNT_OF(values); i++)
        if (token_is(name, values[i].name))
            return memcpy(numbers, values[i].numbers, sizeof values[i].numbers);
    return texture != NULL;
}

static const Expr *engine_value(Parser *parser, const Token *name, const ShaderType *type) {
    Checker *checker = &parser->checker;
    const Token *texture = stem_of(checker->compilation, name, "_TexelSize");
    if (token_is_among(name,
                       "_LightColor0 _WorldSpaceLightPos0 _MainLightColor _MainLightPosition"))
        refuse_lit(checker->compilation, name);
    if (texture) {
        Parser own =
            own_parser(parser, "vec4(1.0 / vec2(textureSize(it, 0)), textureSize(it, 0))", name);
        declare(&own.checker, own_parser(parser, "it", name).next, false)->variable =
            texture_named(parser, texture);
        return parse_value(&own);
    }
    Variable *built_in = built_in_variable(parser, name);
    if (built_in)
        return read_variable(checker, name, built_in);
    double *numbers = work_alloc(checker->compilation, 4, sizeof *numbers);
    if (is_scalar_or_vector(type) && put_renderers_value(checker->compilation, name, numbers)) {
        Variable *uniform = new_uniform(checker, name, numeric_type(TYPE_FLOAT, type->size));
        uniform->initial = new_expr(
            checker, (Expr){EXPR_CONSTANT, LITERAL, uniform->type, name, .numbers = numbers});
        uniform->hints.is_hidden = true;
        return read_variable(checker, name, uniform);
    }
    return NULL;
}

static const Token *pragma_value(const Preprocessed *code, const char *word) {
    for (int i = code->pragmas.count - 1; i >= 0; i--) {
        const TokenRun words = code->pragmas.items[i];
        if (token_is(words.first, word) && words.first + 1 < words.end)
            return words.first + 1;
    }
    return NULL;
}

static void refuse_other_stages(Compilation *compilation, const Preprocessed *code) {
    static const char *const stages[] = {"surface", "geometry", "hull", "domain", "kernel"};
    for (int i = 0; i < COUNT_OF(stages); i++)
        if (pragma_value(code, stages[i]))
            refuse_token(compilation, pragma_value(code, stages[i]),
                         "keep to a vertex and a fragment program",
                         "arclight does not draw %s shaders",
                         i == COUNT_OF(stages) - 1 ? "compute" : stages[i]);
}

void parse_program(Compilation *compilation, Unit *unit, const Preprocessed *code,
                   const Token *at) {
    refuse_other_stages(compilation, code);
    const Token *vertex = pragma_value(code, "vertex"), *fragment = pragma_value(code, "fragment");
    if (!vertex || !fragment)
        refuse_token(compilation, at, "add it", "this program has no `#pragma %s NAME`",
                     vertex ? "fragment" : "vertex");
    Parser parser = {{compilation, unit->language, .unit = unit},
                     all_tokens(&code->tokens),
                     .next = code->tokens.items};
    parse_effect(&parser, &(Effect){.engine_value = engine_value});
    Parser own = own_parser(&parser, STAGES, at);
    Trie *varyings = NULL;
    share_vertex_entry(&own, &parser, vertex, &varyings);
    share_pixel_entry(&own, &parser, (EntryPoint){.name = fragment}, varyings);
    parse_stages(&own);
    unit->clip_w = find_by_name(unit->built_ins, "clip_w");
    const Variable *usual = find_by_name(unit->uniforms_by_name, "_MainTex");
    for (int i = 0; i < unit->uniforms.count; i++) {
        Variable *uniform = unit->uniforms.items[i];
        uniform->hints.takes_image = usual ? uniform == usual : uniform->hints.takes_image;
        uniform->hints.needs_picture = opens_with(uniform->name->text, "_Camera");
    }
}
