#include "shader/frontend/hlsl/hlsl.h"

const ShaderType STATE_TYPE = {TYPE_INT, "SamplerState", .size = 1};

static bool is_side(char digit) {
    return digit >= '1' && digit <= '4';
}

// `sides` is such as "", "3" or "3x4". A matrix of one row or column is a vector.
static const ShaderType *with_sides(TypeKind kind, const char *sides) {
    if (!*sides || (is_side(*sides) && !sides[1]))
        return numeric_type(kind, *sides ? *sides - '0' : 1);
    if (!is_side(*sides) || sides[1] != 'x' || !is_side(sides[2]) || sides[3])
        return NULL;
    const int rows = *sides - '0', columns = sides[2] - '0';
    return rows == 1 || columns == 1 ? numeric_type(kind, rows * columns)
           : kind == TYPE_FLOAT      ? matrix_type(rows, columns)
                                     : NULL;
}

const ShaderType *hlsl_type_named(const char *name) {
    // On a desktop's GPU, all precisions are full ones.
    static const struct {
        const char *start;
        TypeKind kind;
    } numbers[] = {{"float", TYPE_FLOAT}, {"half", TYPE_FLOAT},       {"fixed", TYPE_FLOAT},
                   {"int", TYPE_INT},     {"min16float", TYPE_FLOAT}, {"min10float", TYPE_FLOAT},
                   {"uint", TYPE_UINT},   {"min16int", TYPE_INT},     {"min12int", TYPE_INT},
                   {"dword", TYPE_UINT},  {"min16uint", TYPE_UINT},   {"bool", TYPE_BOOL}};
    static const struct {
        const char *names, *in_glsl;
    } others[] = {
        {"void", "void"},
        {"vector", "vec4"},
        {"matrix", "mat4"},
        {"unsigned", "uint"},
        {"sampler sampler1D sampler2D sampler2D_half sampler2D_float texture Texture texture2D "
         "Texture2D",
         "sampler2D"},
        {"samplerCUBE samplerCUBE_half samplerCUBE_float textureCUBE TextureCube", "samplerCube"},
        {"sampler3D sampler3D_half sampler3D_float texture3D Texture3D", "sampler3D"},
        {"Texture2DArray", "sampler2DArray"}};
    for (int i = 0; i < COUNT_OF(numbers); i++)
        if (*name == *numbers[i].start && opens_with(name, numbers[i].start))
            return with_sides(numbers[i].kind, name + strlen(numbers[i].start));
    for (int i = 0; i < COUNT_OF(others); i++)
        if (token_is_among(&(Token){.text = name}, others[i].names))
            return type_named(others[i].in_glsl);
    return strcmp(name, STATE_TYPE.name) == 0 ? &STATE_TYPE : NULL;
}

const char *hlsl_type_name(const ShaderType *type) {
    static const char *const vectors[][4] = {[TYPE_FLOAT] = {"float", "float2", "float3", "float4"},
                                             [TYPE_INT] = {"int", "int2", "int3", "int4"},
                                             [TYPE_UINT] = {"uint", "uint2", "uint3", "uint4"},
                                             [TYPE_BOOL] = {"bool", "bool2", "bool3", "bool4"}};
    static const char *const matrices[][3] = {{"float2x2", "float2x3", "float2x4"},
                                              {"float3x2", "float3x3", "float3x4"},
                                              {"float4x2", "float4x3", "float4x4"}};
    return type->kind == TYPE_MATRIX   ? matrices[type->count - 2][type->item->count - 2]
           : type->kind == TYPE_VECTOR ? vectors[number_kind(type)][type->size - 1]
                                       : type->name;
}
