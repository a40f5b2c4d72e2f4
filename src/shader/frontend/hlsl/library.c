// HLSL's built-in functions, and the methods of its textures.
#include "shader/frontend/check/calls.h"
#include "shader/frontend/check/conversions.h"
#include "shader/frontend/check/operators.h"
#include "shader/frontend/hlsl/hlsl.h"

// The first `count` arguments become one type, T, whose kind is a letter:
//     f i u b  float, int, uint, bool      n  their own, but int for bool
// It is an intrinsic on those, or else a function in our own GLSL, in which T is that type.
typedef struct Row {
    const char *names;
    int count;
    char kind;
    Intrinsic intrinsic;
    char result; // a kind as above for T's shape, or in capitals for a scalar; by default T itself
    const char *code;
} Row;

#define FLOATS(names, count, intrinsic_)                                                           \
    { names, count, 'f', .intrinsic = (intrinsic_) }
#define WRITTEN(names, count, code_)                                                               \
    { names, count, 'f', .code = (code_) }

static const Row ROWS[] = {
    FLOATS("radians", 1, DO_RADIANS),
    FLOATS("degrees", 1, DO_DEGREES),
    FLOATS("sin", 1, DO_SIN),
    FLOATS("cos", 1, DO_COS),
    FLOATS("tan", 1, DO_TAN),
    FLOATS("asin", 1, DO_ASIN),
    FLOATS("acos", 1, DO_ACOS),
    FLOATS("atan", 1, DO_ATAN),
    FLOATS("atan2", 2, DO_ATAN2),
    FLOATS("sinh", 1, DO_SINH),
    FLOATS("cosh", 1, DO_COSH),
    FLOATS("tanh", 1, DO_TANH),
    FLOATS("pow", 2, DO_POW),
    FLOATS("exp", 1, DO_EXP),
    FLOATS("log", 1, DO_LOG),
    FLOATS("exp2", 1, DO_EXP2),
    FLOATS("log2", 1, DO_LOG2),
    FLOATS("sqrt", 1, DO_SQRT),
    FLOATS("rsqrt", 1, DO_INVERSE_SQRT),
    FLOATS("floor", 1, DO_FLOOR),
    FLOATS("trunc", 1, DO_TRUNC),
    FLOATS("round", 1, DO_ROUND_EVEN),
    FLOATS("ceil", 1, DO_CEIL),
    FLOATS("frac", 1, DO_FRACT),
    FLOATS("fmod", 2, DO_REMAINDER),
    FLOATS("saturate", 1, DO_CLAMP),
    FLOATS("lerp", 3, DO_MIX),
    FLOATS("step", 2, DO_STEP),
    FLOATS("smoothstep", 3, DO_SMOOTHSTEP),
    FLOATS("ddx ddx_coarse ddx_fine", 1, DO_DDX),
    FLOATS("ddy ddy_coarse ddy_fine", 1, DO_DDY),
    FLOATS("fwidth", 1, DO_FWIDTH),
    FLOATS("normalize", 1, DO_NORMALIZE),
    FLOATS("reflect", 2, DO_REFLECT),
    FLOATS("faceforward", 3, DO_FACE_FORWARD),
    {"abs", 1, 'n', .intrinsic = DO_ABS},
    {"min", 2, 'n', .intrinsic = DO_MIN},
    {"max", 2, 'n', .intrinsic = DO_MAX},
    {"clamp", 3, 'n', .intrinsic = DO_CLAMP},
    {"isnan", 1, 'f', DO_IS_NAN, .result = 'b'},
    {"isinf", 1, 'f', DO_IS_INF, .result = 'b'},
    {"length", 1, 'f', DO_LENGTH, .result = 'F'},
    {"distance", 2, 'f', DO_DISTANCE, .result = 'F'},
    {"dot", 2, 'f', DO_DOT, .result = 'F'},
    {"any", 1, 'b', DO_ANY, .result = 'B'},
    {"all", 1, 'b', DO_ALL, .result = 'B'},
    {"asfloat", 1, 'n', DO_REINTERPRET, .result = 'f'},
    {"asint", 1, 'n', DO_REINTERPRET, .result = 'i'},
    {"asuint", 1, 'n', DO_REINTERPRET, .result = 'u'},
    {"countbits", 1, 'u', .intrinsic = DO_BIT_COUNT},
    {"reversebits", 1, 'u', .intrinsic = DO_BITFIELD_REVERSE},
    {"firstbitlow", 1, 'u', .intrinsic = DO_FIND_LSB},
    {"firstbithigh", 1, 'i', .intrinsic = DO_FIND_MSB},
    {"sign", 1, 'f', .code = "I f(T x) { return I(sign(x)); }"},
    {"mad", 3, 'n', .code = "T f(T a, T b, T c) { return a * b + c; }"},
    WRITTEN("rcp", 1, "T f(T x) { return 1.0 / x; }"),
    WRITTEN("log10", 1, "T f(T x) { return log2(x) * (log(2.0) / log(10.0)); }"),
    WRITTEN("ldexp", 2, "T f(T x, T power) { return x * exp2(power); }"),
    WRITTEN("frexp", 1, "T f(T x, out I power) { return frexp(x, power); }"),
    WRITTEN("modf", 1, "T f(T x, out T whole) { return modf(x, whole); }"),
    WRITTEN("sincos", 1, "void f(T x, out T s, out T c) { s = sin(x); c = cos(x); }"),
    WRITTEN("isfinite", 1, "B f(T x) { return B(I(1) - I(isnan(x)) - I(isinf(x))); }"),
    WRITTEN("refract", 2,
            "T f(T ray, T normal, float ratio) { return refract(ray, normal, ratio); }"),
    WRITTEN("clip", 1,
            "bool below(float x) { return x < 0.0; }"
            "bool below(vec2 x) { return any(lessThan(x, vec2(0))); }"
            "bool below(vec3 x) { return any(lessThan(x, vec3(0))); }"
            "bool below(vec4 x) { return any(lessThan(x, vec4(0))); }"
            "void f(T x) { if (below(x)) discard; }"),
    WRITTEN("cross", 0, "vec3 f(vec3 a, vec3 b) { return cross(a, b); }"),
    WRITTEN("dst", 0, "vec4 f(vec4 a, vec4 b) { return vec4(1, a.y * b.y, a.z, b.w); }"),
    WRITTEN("lit", 0,
            "vec4 f(float light, float middle, float power) { return vec4(1, max(light, 0.0),"
            "    light < 0.0 || middle < 0.0 ? 0.0 : pow(middle, power), 1); }"),
    WRITTEN("f16tof32", 0, "float f(uint x) { return unpackHalf2x16(x).x; }"),
    WRITTEN("f32tof16", 0, "uint f(float x) { return packHalf2x16(vec2(x, 0)); }"),

    WRITTEN("tex2D tex2Dgrad", 0,
            "vec4 f(sampler2D s, vec2 p) { return texture(s, p); }"
            "vec4 f(sampler2D s, vec2 p, vec2 dx, vec2 dy) { return textureGrad(s, p, dx, dy); }"),
    WRITTEN("tex2Dlod", 0, "vec4 f(sampler2D s, vec4 p) { return textureLod(s, p.xy, p.w); }"),
    WRITTEN("tex2Dbias", 0, "vec4 f(sampler2D s, vec4 p) { return texture(s, p.xy, p.w); }"),
    WRITTEN("tex2Dproj", 0, "vec4 f(sampler2D s, vec4 p) { return textureProj(s, p); }"),
    WRITTEN("tex1D", 0, "vec4 f(sampler2D s, float x) { return texture(s, vec2(x, 0.5)); }"),
};

// It is there with an offset too.
#define METHOD(names, glsl, parameters, arguments)                                                 \
    WRITTEN(names, 0,                                                                              \
            "vec4 f(sampler2D s, vec2 p" parameters ") { return " glsl "(s, p" arguments "); }"    \
            "vec4 f(sampler2D s, vec2 p" parameters ", ivec2 by) { return " glsl                   \
            "Offset(s, p" arguments ", by); }")
#define GATHERING(names, channel)                                                                  \
    WRITTEN(                                                                                       \
        names, 0,                                                                                  \
        "vec4 f(sampler2D s, vec2 p) { return textureGather(s, p, " channel "); }"                 \
        "vec4 f(sampler2D s, vec2 p, ivec2 by) { return textureGatherOffset(s, p, by, " channel    \
        "); }")

// Those before Load take a SamplerState first, which their code does not get.
static const Row METHODS[] = {
    METHOD("Sample", "texture", "", ""),
    METHOD("SampleLevel", "textureLod", ", float level", ", level"),
    METHOD("SampleGrad", "textureGrad", ", vec2 dx, vec2 dy", ", dx, dy"),
    WRITTEN("SampleBias", 0,
            "vec4 f(sampler2D s, vec2 p, float bias) { return texture(s, p, bias); }"
            "vec4 f(sampler2D s, vec2 p, float bias, ivec2 by) { return textureOffset(s, p, by, "
            "bias); }"),
    GATHERING("Gather GatherRed", "0"),
    GATHERING("GatherGreen", "1"),
    GATHERING("GatherBlue", "2"),
    GATHERING("GatherAlpha", "3"),
    WRITTEN("CalculateLevelOfDetail", 0,
            "float f(sampler2D s, vec2 p) { return textureQueryLod(s, p).x; }"),
    WRITTEN("Load", 0,
            "vec4 f(sampler2D s, ivec3 p) { return texelFetch(s, p.xy, p.z); }"
            "vec4 f(sampler2D s, ivec3 p, ivec2 by) { return texelFetch(s, p.xy + by, p.z); }"),
    WRITTEN("[", 0, "vec4 f(sampler2D s, ivec2 p) { return texelFetch(s, p, 0); }"),
    WRITTEN("GetDimensions", 0,
            "void f(sampler2D s, int level, out int width, out int height, out int levels) {"
            "    ivec2 sides = textureSize(s, level);"
            "    width = sides.x; height = sides.y; levels = textureQueryLevels(s); }"
            "void f(sampler2D s, out int width, out int height) { int levels; f(s, 0, width, "
            "height, levels); }"),
};

static const Row *find_row(const Row *rows, int count, const Token *name) {
    for (int i = 0; i < count; i++)
        if (token_is_among(name, rows[i].names))
            return &rows[i];
    return NULL;
}

static TypeKind kind_for(char letter, TypeKind own) {
    static const char letters[] = {
        [TYPE_FLOAT] = 'f', [TYPE_INT] = 'i', [TYPE_UINT] = 'u', [TYPE_BOOL] = 'b', '\0'};
    return letter == 'n' ? own == TYPE_BOOL ? TYPE_INT : own
                         : (TypeKind)(strchr(letters, letter | ' ') - letters);
}

static _Noreturn void refuse_arguments(Checker *checker, const Token *name, Exprs arguments) {
    REFUSE(checker, name, "check the number and the types of its arguments",
           "there is no function %.100s(%s)", name->text,
           types_text(checker, arguments.items, arguments.count));
}

static const ShaderType *shared_type(Checker *checker, const Token *name, const Row *row,
                                     Exprs arguments) {
    const ShaderType *type = numeric_type(TYPE_BOOL, 1);
    for (int i = 0; type && i < row->count; i++)
        type = i < arguments.count ? common_type(type, arguments.items[i]->type) : NULL;
    // Of the intrinsics, only those that work number by number on floats take a matrix.
    if (!type || (type->kind == TYPE_MATRIX &&
                  (row->code || row->result || row->intrinsic >= DO_BITFIELD_EXTRACT)))
        refuse_arguments(checker, name, arguments);
    return type_of_kind(type, kind_for(row->kind, number_kind(type)));
}

static void name_type(Parser *own, const char *name, const ShaderType *type) {
    Token *token = work_alloc(own->checker.compilation, 1, sizeof *token);
    token->text = name;
    declare(&own->checker, token, false)->type = type;
}

// Each is made when it is first called with a type.
static const Expr *call_written(Parser *parser, const Token *name, const Row *row,
                                const ShaderType *type, Exprs arguments) {
    Checker *checker = &parser->checker;
    const void *key[] = {row, type};
    void **made = work_slot(checker->compilation, &checker->unit->library, key, sizeof key);
    if (!*made) {
        Parser own = own_parser(parser, row->code, name);
        name_type(&own, "T", type);
        name_type(&own, "I", type_of_kind(type, TYPE_INT));
        name_type(&own, "B", type_of_kind(type, TYPE_BOOL));
        parse_own_functions(&own);
        *made = function_named(&own, "f");
    }
    const Expr *call = try_call(checker, name, *made, arguments);
    if (!call)
        refuse_arguments(checker, name, arguments);
    return call;
}

static const Expr *call_intrinsic(Checker *checker, const Token *name, const Row *row,
                                  const ShaderType *type, Exprs arguments) {
    if (arguments.count != row->count)
        refuse_arguments(checker, name, arguments);
    const Expr *x[3];
    int count = 0;
    for (; count < row->count; count++)
        x[count] = check_cast(checker, name, arguments.items[count], type);
    for (; row->intrinsic == DO_CLAMP && count < 3; count++) // saturate()
        x[count] = new_number(checker, name, TYPE_FLOAT, count - 1, LITERAL);
    if (is_derivative(row->intrinsic))
        note_fragment_only(checker, name);
    const ShaderType *result = !row->result ? type
                                            : numeric_type(kind_for(row->result, TYPE_FLOAT),
                                                           row->result < 'a' ? 1 : type->size);
    return new_expr(checker, (Expr){EXPR_INTRINSIC, FOLDED, result, name, x, count,
                                    .intrinsic = row->intrinsic, .is_call = true});
}

// The tree's matrices are the transposes of these, so the two change places. The longer side is
// cut.
static const Expr *call_mul(Checker *checker, const Token *name, const Expr *left,
                            const Expr *right) {
    const ShaderType *a = left->type, *b = right->type;
    const bool has_rows = a->kind == TYPE_MATRIX, has_columns = b->kind == TYPE_MATRIX;
    const int inner = min_int(has_rows ? a->item->count : a->count, b->count);
    const ShaderType *vector = numeric_type(TYPE_FLOAT, inner),
                     *result = has_rows && has_columns ? matrix_type(a->count, b->item->count)
                               : has_rows              ? numeric_type(TYPE_FLOAT, a->count)
                               : has_columns           ? b->item
                                                       : numeric_type(TYPE_FLOAT, 1);
    const Expr *x[] = {
        check_cast(checker, name, right, has_columns ? matrix_type(inner, b->item->count) : vector),
        check_cast(checker, name, left, has_rows ? matrix_type(a->count, inner) : vector)};
    return new_expr(checker, (Expr){EXPR_INTRINSIC, FOLDED, result, name, x, 2,
                                    .intrinsic = has_rows || has_columns ? DO_PRODUCT : DO_DOT,
                                    .is_call = true});
}

static const Expr *call_algebra(Checker *checker, const Token *name, Exprs arguments) {
    const Expr **x = arguments.items;
    const bool multiplies = token_is(name, "mul");
    if (arguments.count != 1 + multiplies || !is_numeric(x[0]->type) ||
        !is_numeric(x[multiplies]->type))
        refuse_arguments(checker, name, arguments);
    if (multiplies && (is_scalar(x[0]->type) || is_scalar(x[1]->type))) {
        Token *sign = memcpy(work_alloc(checker->compilation, 1, sizeof *sign), name, sizeof *sign);
        sign->text = "*";
        return check_binary(checker, sign, x[0], x[1]);
    }
    if (multiplies)
        return call_mul(checker, name, x[0], x[1]);
    const ShaderType *type = x[0]->type;
    const bool transposes = token_is(name, "transpose");
    if (type->kind != TYPE_MATRIX || (!transposes && type->count != type->item->count))
        refuse_arguments(checker, name, arguments);
    return new_expr(checker,
                    (Expr){EXPR_INTRINSIC, FOLDED,
                           transposes ? matrix_type(type->item->count, type->count)
                                      : numeric_type(TYPE_FLOAT, 1),
                           name, x, 1, .intrinsic = transposes ? DO_TRANSPOSE : DO_DETERMINANT,
                           .is_call = true});
}

static const Expr *call_method(Parser *parser, const Expr *texture, const Token *name,
                               Exprs given) {
    Checker *checker = &parser->checker;
    const Row *row = find_row(METHODS, COUNT_OF(METHODS), name);
    if (texture->type != &SAMPLER_TYPE || !row)
        REFUSE(checker, name, "use Sample, SampleLevel, Load or their kin on a Texture2D",
               "arclight does not draw .%.100s() of %s", name->text,
               type_text(checker, texture->type));
    const bool takes_state = row < find_row(METHODS, COUNT_OF(METHODS), &(Token){.text = "Load"});
    if (takes_state && (given.count == 0 || !(given.items[0]->type == &STATE_TYPE ||
                                              given.items[0]->type->has_sampler)))
        REFUSE(checker, name, "pass one first", ".%s() needs a SamplerState", name->text);
    if (takes_state && given.items[0]->type == &STATE_TYPE)
        texture = new_expr(checker,
                           (Expr){EXPR_INTRINSIC, VARYING, texture->type, name,
                                  OPERANDS(texture, given.items[0]), .intrinsic = DO_WITH_STATE});
    Exprs arguments = {0};
    PUSH(checker->compilation, arguments, texture);
    for (int i = takes_state; i < given.count; i++)
        PUSH(checker->compilation, arguments, given.items[i]);
    return call_written(parser, name, row, numeric_type(TYPE_FLOAT, 1), arguments);
}

// GLSL's names are the usual slips.
static void refuse_other(Checker *checker, const Token *name) {
    static const char *const twins[][2] = {
        {"mix", "lerp"},          {"fract", "frac"},  {"mod", "fmod"},
        {"inversesqrt", "rsqrt"}, {"dFdx", "ddx"},    {"dFdy", "ddy"},
        {"vec2", "float2"},       {"vec3", "float3"}, {"vec4", "float4"}};
    if (opens_with(name->text, "texCUBE") || opens_with(name->text, "tex3D"))
        REFUSE(checker, name, "read a flat picture",
               "arclight does not draw cube maps and volumes");
    for (int i = 0; i < COUNT_OF(twins); i++)
        if (token_is(name, twins[i][0]))
            REFUSE(checker, name, work_format(checker->compilation, "write %s", twins[i][1]),
                   "HLSL has no %s()", name->text);
}

const Expr *hlsl_call(Parser *parser, const Expr *object, const Token *name, const Expr **arguments,
                      int count) {
    Checker *checker = &parser->checker;
    const Exprs given = {arguments, count, count};
    if (object)
        return call_method(parser, object, name, given);
    if (token_is_among(name, "mul transpose determinant"))
        return call_algebra(checker, name, given);
    const Row *row = find_row(ROWS, COUNT_OF(ROWS), name);
    if (!row && !find_by_name(checker->functions, name->text))
        refuse_other(checker, name);
    if (!row)
        return NULL;
    const ShaderType *type = shared_type(checker, name, row, given);
    return row->code ? call_written(parser, name, row, type, given)
                     : call_intrinsic(checker, name, row, type, given);
}
