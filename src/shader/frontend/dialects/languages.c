// The row of each dialect.
#include "scene/values/decimal.h"
#include "shader/frontend/dialects/glsl.h"
#include "shader/frontend/dialects/godot.h"
#include "shader/frontend/unity/unity.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

// Godot 3 hands OpenGL each float with six digits, which gives a hash other numbers.
static double six_digits(double number) {
    if (number > (double)FLT_MAX)
        return number;
    char digits[32], text[32];
    snprintf(digits, sizeof digits, "%.5e", (double)(float)number);
    // The locale may have another decimal point.
    snprintf(text, sizeof text, "%c.%.20s", *digits,
             digits + 1 + strcspn(digits + 1, "0123456789"));
    parse_decimal(text, &number);
    return number;
}

// Godot 4 hands it on with 14 decimals, which only a tiny one notices.
static double fourteen_decimals(double number) {
    const double scale = 1e14, tiny = 1e-4;
    if (number > tiny)
        return number;
    const double rounded = floor((double)(float)number * scale + 0.5) / scale;
    return (float)rounded == (float)number ? number : rounded;
}

#define SHARED_KEYWORDS                                                                            \
    "true false const struct uniform varying in out inout flat smooth lowp mediump highp if else " \
    "for while do switch case default break continue return discard "
#define SHARED_UNDRAWN_TYPES                                                                       \
    "isampler2D usampler2D isampler2DArray usampler2DArray isampler3D usampler3D "                 \
    "samplerExternalOES "

#define OF_BOTH_GODOTS                                                                             \
    .undrawn_types = SHARED_UNDRAWN_TYPES "samplerCubeArray",                                      \
    .conversions = CONVERT_LITERAL_ARGUMENTS, .has_list_values = true,                             \
    .entries = {"vertex", "fragment", "light"}, .built_ins = GODOT_BUILT_INS, .parse = parse_godot

#define OF_BOTH_HLSLS                                                                              \
    .keywords = "true false const struct typedef static in out inout if else for while do switch " \
                "case default break continue return discard",                                      \
    .undrawn_types = "namespace class interface double double2 double3 double4 int2x2 int3x3 "     \
                     "int4x4 bool2x2 bool3x3 "                                                     \
                     "bool4x4 Texture1D Texture2DMS TextureCubeArray "                             \
                     "SamplerComparisonState Buffer StructuredBuffer ByteAddressBuffer RWBuffer "  \
                     "RWStructuredBuffer RWTexture2D RWTexture3D",                                 \
    .idle_qualifiers = "static uniform extern shared volatile inline precise row_major "           \
                       "column_major linear centroid sample "                                      \
                       "noperspective nointerpolation snorm unorm",                                \
    .type_named = hlsl_type_named, .type_name = hlsl_type_name, .preprocessing = PREPROCESS_AS_C,  \
    .has_c_numbers = true, .has_whole_floats = true, .has_halves = true, .has_loose_macros = true, \
    .conversions = CONVERT_FREELY, .size_constness = FOLDED, .has_all_operators = true,            \
    .has_row_matrices = true, .has_vector_logic = true, .has_casts = true,                         \
    .has_nested_arrays = true, .has_whole_arrays = true, .counters_outlive_loops = true,           \
    .hides_locals = true, .hides_globals = true, .has_overloads = true,                            \
    .has_loose_function_names = true, .has_loose_declarations = true,                              \
    .has_member_constants = true, .has_called_constants = true, .has_global_values = true,         \
    .has_semantics = true, .has_c_blocks = true, .has_empty_statements = true,                     \
    .starts_for_with_any = true, .helpers_discard = true, .has_loose_const_parameters = true,      \
    .call = hlsl_call

const Language LANGUAGES[DIALECT_BY_FILE] = {
    // As its last release, 3.6.
    [GODOT3] = {GODOT3, "Godot 3",
                SHARED_KEYWORDS
                "shader_type render_mode hint_color hint_range hint_white hint_black "
                "hint_transparent hint_normal hint_aniso hint_albedo hint_black_albedo",
                .conventions = {.image_name = "TEXTURE",
                                .has_y_up = true,
                                .has_imported_pictures = true,
                                .decodes_by_hint = true,
                                .decodes_fetched_texels = true,
                                .takes_flat_from_last = true,
                                .plain_texture_side = 1},
                .preprocessing = NO_PREPROCESSOR, .predefined = "", .has_whole_floats = true,
                .round_literal = six_digits, .size_constness = LITERAL,
                .has_loose_function_names = true, .starts_for_with_any = true, OF_BOTH_GODOTS},
    [GODOT4] = {GODOT4,
                "Godot 4",
                SHARED_KEYWORDS
                "shader_type render_mode stencil_mode group_uniforms global instance source_color "
                "color_conversion_disabled hint_range hint_enum instance_index hint_normal "
                "hint_default_white hint_default_black hint_default_transparent hint_anisotropy "
                "hint_roughness_r hint_roughness_g hint_roughness_b hint_roughness_a "
                "hint_roughness_normal hint_roughness_gray hint_screen_texture "
                "hint_normal_roughness_texture hint_depth_texture filter_nearest filter_linear "
                "filter_nearest_mipmap filter_linear_mipmap filter_nearest_mipmap_anisotropic "
                "filter_linear_mipmap_anisotropic repeat_enable repeat_disable",
                .conventions = {.image_name = "TEXTURE",
                                .has_imported_pictures = true,
                                .decodes_by_hint = true,
                                .blurs_screen_evenly = true,
                                .plain_texture_side = 4},
                .preprocessing = PREPROCESS_AS_GODOT,
                .predefined = "#define RENDERER_COMPATIBILITY 0\n#define RENDERER_MOBILE 1\n"
                              "#define RENDERER_FORWARD_PLUS 2",
                .round_literal = fourteen_decimals,
                .size_constness = COMPUTED,
                .has_whole_arrays = true,
                .hides_locals = true,
                .has_overloads = true,
                .has_called_constants = true,
                .has_empty_statements = true,
                .helpers_discard = true,
                .binds_samplers = true,
                .has_integer_varyings = true,
                .has_many_hints = true,
                .has_newer_modes = true,
                .has_identity_defaults = true,
                .crashes_on_struct_equality = true,
                .sets_varyings_first = true,
                .starts_with_texture = true,
                OF_BOTH_GODOTS},
    // As version 4.50, which has all that the players' versions have. But the words that it only
    // keeps for the future, such as `input` and `filter`, are free, as in WebGL.
    [PLAIN_GLSL] =
        {PLAIN_GLSL,
         "GLSL",
         SHARED_KEYWORDS "attribute centroid invariant layout noperspective precise precision",
         SHARED_UNDRAWN_TYPES
         "double dvec2 dvec3 dvec4 dmat2 dmat3 dmat4 sampler1D sampler2DRect sampler2DMS "
         "sampler2DShadow samplerCubeShadow sampler2DArrayShadow samplerCubeArray "
         "samplerBuffer isamplerCube usamplerCube image2D iimage2D uimage2D image3D",
         .conventions = {.image_name = "iChannel0",
                         .has_y_up = true,
                         .has_v_up = true,
                         .plain_texture_side = 1},
         .preprocessing = PREPROCESS_AS_C,
         .predefined =
             "#define __VERSION__ 450\n#define __FILE__ 0\n#define GL_FRAGMENT_PRECISION_HIGH 1",
         .has_c_numbers = true,
         .has_whole_floats = true,
         .conversions = CONVERT_UPWARDS,
         .size_constness = FOLDED,
         .has_loose_constructors = true,
         .has_all_operators = true,
         .has_oblong_matrices = true,
         .has_nested_arrays = true,
         .has_whole_arrays = true,
         .hides_locals = true,
         .hides_globals = true,
         .has_overloads = true,
         .has_loose_function_names = true,
         .has_loose_declarations = true,
         .has_called_constants = true,
         .has_member_constants = true,
         .has_local_constants = true,
         .has_loose_const_parameters = true,
         .has_c_blocks = true,
         .has_empty_statements = true,
         .starts_for_with_any = true,
         .helpers_discard = true,
         .built_ins = GLSL_BUILT_INS,
         .has_fragment_globals = true,
         .hints_by_name = glsl_hints_by_name,
         .parse = parse_glsl},
    // As Microsoft's compiler for Shader Models 2 to 5 takes it, with its older syntax.
    [HLSL] = {HLSL, "HLSL", OF_BOTH_HLSLS,
              .conventions = {.image_name = "its first texture",
                              .has_unity_pictures = true,
                              .plain_texture_side = 1},
              .predefined = "", .built_ins = HLSL_BUILT_INS, .parse = parse_hlsl},
    // As for OpenGL, in Unity 2022.3.
    [UNITY] = {UNITY, "HLSL", OF_BOTH_HLSLS,
               .conventions = {.image_name = "_MainTex",
                               .has_y_up = true,
                               .has_v_up = true,
                               .has_unity_pictures = true,
                               .has_render_state = true,
                               .takes_flat_from_last = true,
                               .plain_texture_side = 1},
               .predefined = "#define SHADER_TARGET 35\n#define UNITY_VERSION 202230",
               .gamma_keyword = "UNITY_COLORSPACE_GAMMA", .find_include = find_unity_include,
               .built_ins = UNITY_BUILT_INS, .explain_unknown = explain_unity_name,
               .read_passes = read_shaderlab},
};
