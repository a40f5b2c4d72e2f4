#include "shader/frontend/check/library.h"

// A pattern has a word for the result, and then one for each parameter. A word is a kind:
//     f i u b  float, int, uint, bool        T  each of the row's `kinds` in turn
//     s  sampler2D      S  any other sampler      -  void
// and then a size, or a matrix's columns and rows:
//     1 to 4      N  any of these      V W  each any from 2 to 4
// A letter stands for the same all through the pattern. > marks an `out` parameter.
typedef struct LibraryRow {
    const char *names; // with spaces between them
    unsigned dialects;
    Intrinsic intrinsic;
    const char *pattern, *kinds;
} LibraryRow;

enum { OF_NEWER = OF_GODOT4 | OF_GLSL };

#define OF_FLOATS(name, intrinsic)                                                                 \
    { name, OF_ALL, intrinsic, "fN fN", "f" }
#define ROW(names, dialects, intrinsic, pattern)                                                   \
    { names, dialects, intrinsic, pattern, "f" }

static const LibraryRow ROWS[] = {
    OF_FLOATS("radians", DO_RADIANS),
    OF_FLOATS("degrees", DO_DEGREES),
    OF_FLOATS("sin", DO_SIN),
    OF_FLOATS("cos", DO_COS),
    OF_FLOATS("tan", DO_TAN),
    OF_FLOATS("asin", DO_ASIN),
    OF_FLOATS("acos", DO_ACOS),
    OF_FLOATS("atan", DO_ATAN),
    ROW("atan", OF_ALL, DO_ATAN2, "fN fN fN"),
    OF_FLOATS("sinh", DO_SINH),
    OF_FLOATS("cosh", DO_COSH),
    OF_FLOATS("tanh", DO_TANH),
    OF_FLOATS("asinh", DO_ASINH),
    OF_FLOATS("acosh", DO_ACOSH),
    OF_FLOATS("atanh", DO_ATANH),
    ROW("pow", OF_ALL, DO_POW, "fN fN fN"),
    OF_FLOATS("exp", DO_EXP),
    OF_FLOATS("log", DO_LOG),
    OF_FLOATS("exp2", DO_EXP2),
    OF_FLOATS("log2", DO_LOG2),
    OF_FLOATS("sqrt", DO_SQRT),
    OF_FLOATS("inversesqrt", DO_INVERSE_SQRT),
    {"abs", OF_ALL, DO_ABS, "TN TN", "fi"},
    {"sign", OF_ALL, DO_SIGN, "TN TN", "fi"},
    OF_FLOATS("floor", DO_FLOOR),
    OF_FLOATS("trunc", DO_TRUNC),
    OF_FLOATS("round", DO_ROUND),
    OF_FLOATS("roundEven", DO_ROUND_EVEN),
    OF_FLOATS("ceil", DO_CEIL),
    OF_FLOATS("fract", DO_FRACT),
    ROW("mod", OF_ALL, DO_MOD, "fN fN fN"),
    ROW("mod", OF_ALL, DO_MOD, "fV fV f1"),
    ROW("modf", OF_ALL, DO_MODF, "fN fN >fN"),
    {"min", OF_ALL, DO_MIN, "TN TN TN", "fiu"},
    {"min", OF_ALL, DO_MIN, "TV TV T1", "fiu"},
    {"max", OF_ALL, DO_MAX, "TN TN TN", "fiu"},
    {"max", OF_ALL, DO_MAX, "TV TV T1", "fiu"},
    {"clamp", OF_ALL, DO_CLAMP, "TN TN TN TN", "fiu"},
    {"clamp", OF_ALL, DO_CLAMP, "TV TV T1 T1", "fiu"},
    ROW("mix", OF_ALL, DO_MIX, "fN fN fN fN"),
    ROW("mix", OF_ALL, DO_MIX, "fV fV fV f1"),
    ROW("mix", OF_GODOT, DO_MIX_BY_BOOL, "fV fV fV bV"),
    {"mix", OF_GLSL, DO_MIX_BY_BOOL, "TN TN TN bN", "fiub"},
    ROW("step", OF_ALL, DO_STEP, "fN fN fN"),
    ROW("step", OF_ALL, DO_STEP, "fV f1 fV"),
    ROW("smoothstep", OF_ALL, DO_SMOOTHSTEP, "fN fN fN fN"),
    ROW("smoothstep", OF_ALL, DO_SMOOTHSTEP, "fV f1 f1 fV"),
    ROW("isnan", OF_ALL, DO_IS_NAN, "bN fN"),
    ROW("isinf", OF_ALL, DO_IS_INF, "bN fN"),
    ROW("floatBitsToInt", OF_ALL, DO_REINTERPRET, "iN fN"),
    ROW("floatBitsToUint", OF_ALL, DO_REINTERPRET, "uN fN"),
    ROW("intBitsToFloat", OF_ALL, DO_REINTERPRET, "fN iN"),
    ROW("uintBitsToFloat", OF_ALL, DO_REINTERPRET, "fN uN"),
    ROW("fma", OF_NEWER, DO_FMA, "fN fN fN fN"),
    ROW("ldexp", OF_NEWER, DO_LDEXP, "fN fN iN"),
    ROW("frexp", OF_NEWER, DO_FREXP, "fN fN >iN"),

    ROW("length", OF_NEWER, DO_LENGTH, "f1 fN"),
    ROW("length", OF_GODOT3, DO_LENGTH, "f1 fV"),
    ROW("distance", OF_NEWER, DO_DISTANCE, "f1 fN fN"),
    ROW("distance", OF_GODOT3, DO_DISTANCE, "f1 fV fV"),
    ROW("dot", OF_NEWER, DO_DOT, "f1 fN fN"),
    ROW("dot", OF_GODOT3, DO_DOT, "f1 fV fV"),
    ROW("cross", OF_ALL, DO_CROSS, "f3 f3 f3"),
    ROW("normalize", OF_NEWER, DO_NORMALIZE, "fN fN"),
    ROW("normalize", OF_GODOT3, DO_NORMALIZE, "fV fV"),
    ROW("faceforward", OF_GLSL, DO_FACE_FORWARD, "fN fN fN fN"),
    ROW("faceforward", OF_GODOT, DO_FACE_FORWARD, "fV fV fV fV"),
    ROW("reflect", OF_GLSL, DO_REFLECT, "fN fN fN"),
    ROW("reflect", OF_GODOT4, DO_REFLECT, "fV fV fV"),
    ROW("reflect", OF_GODOT3, DO_REFLECT, "f3 f3 f3"),
    ROW("refract", OF_GLSL, DO_REFRACT, "fN fN fN f1"),
    ROW("refract", OF_GODOT4, DO_REFRACT, "fV fV fV f1"),
    ROW("refract", OF_GODOT3, DO_REFRACT, "f3 f3 f3 f1"),

    ROW("matrixCompMult", OF_ALL, DO_MATRIX_COMP_MULT, "fVW fVW fVW"),
    ROW("outerProduct", OF_GLSL, DO_OUTER_PRODUCT, "fVW fW fV"),
    ROW("outerProduct", OF_GODOT, DO_OUTER_PRODUCT, "fVV fV fV"),
    ROW("transpose", OF_ALL, DO_TRANSPOSE, "fWV fVW"),
    ROW("determinant", OF_ALL, DO_DETERMINANT, "f1 fVV"),
    ROW("inverse", OF_ALL, DO_INVERSE, "fVV fVV"),

    {"lessThan", OF_ALL, DO_LESS, "bV TV TV", "fiu"},
    {"greaterThan", OF_ALL, DO_GREATER, "bV TV TV", "fiu"},
    {"lessThanEqual", OF_ALL, DO_LESS_EQUAL, "bV TV TV", "fiu"},
    {"greaterThanEqual", OF_ALL, DO_GREATER_EQUAL, "bV TV TV", "fiu"},
    {"equal", OF_ALL, DO_EQUAL, "bV TV TV", "fiub"},
    {"notEqual", OF_ALL, DO_UNEQUAL, "bV TV TV", "fiub"},
    ROW("any", OF_ALL, DO_ANY, "b1 bV"),
    ROW("all", OF_ALL, DO_ALL, "b1 bV"),
    ROW("not", OF_ALL, DO_NOT, "bV bV"),

    ROW("packUnorm2x16", OF_NEWER, DO_PACK_UNORM, "u1 f2"),
    ROW("packSnorm2x16", OF_NEWER, DO_PACK_SNORM, "u1 f2"),
    ROW("packUnorm4x8", OF_NEWER, DO_PACK_UNORM, "u1 f4"),
    ROW("packSnorm4x8", OF_NEWER, DO_PACK_SNORM, "u1 f4"),
    ROW("packHalf2x16", OF_NEWER, DO_PACK_HALF, "u1 f2"),
    ROW("unpackUnorm2x16", OF_NEWER, DO_UNPACK_UNORM, "f2 u1"),
    ROW("unpackSnorm2x16", OF_NEWER, DO_UNPACK_SNORM, "f2 u1"),
    ROW("unpackUnorm4x8", OF_NEWER, DO_UNPACK_UNORM, "f4 u1"),
    ROW("unpackSnorm4x8", OF_NEWER, DO_UNPACK_SNORM, "f4 u1"),
    ROW("unpackHalf2x16", OF_NEWER, DO_UNPACK_HALF, "f2 u1"),
    {"bitfieldExtract", OF_NEWER, DO_BITFIELD_EXTRACT, "TN TN i1 i1", "iu"},
    {"bitfieldInsert", OF_NEWER, DO_BITFIELD_INSERT, "TN TN TN i1 i1", "iu"},
    {"bitfieldReverse", OF_NEWER, DO_BITFIELD_REVERSE, "TN TN", "iu"},
    {"bitCount", OF_GLSL, DO_BIT_COUNT, "iN TN", "iu"},
    {"bitCount", OF_GODOT4, DO_BIT_COUNT, "TN TN", "iu"},
    {"findLSB", OF_GLSL, DO_FIND_LSB, "iN TN", "iu"},
    {"findLSB", OF_GODOT4, DO_FIND_LSB, "TN TN", "iu"},
    {"findMSB", OF_GLSL, DO_FIND_MSB, "iN TN", "iu"},
    {"findMSB", OF_GODOT4, DO_FIND_MSB, "TN TN", "iu"},
    ROW("uaddCarry", OF_NEWER, DO_ADD_CARRY, "uN uN uN >uN"),
    ROW("usubBorrow", OF_NEWER, DO_SUBTRACT_BORROW, "uN uN uN >uN"),
    ROW("umulExtended", OF_NEWER, DO_MULTIPLY_EXTENDED, "- uN uN >uN >uN"),
    ROW("imulExtended", OF_NEWER, DO_MULTIPLY_EXTENDED, "- iN iN >iN >iN"),

    OF_FLOATS("dFdx", DO_DDX),
    OF_FLOATS("dFdy", DO_DDY),
    OF_FLOATS("fwidth", DO_FWIDTH),
    ROW("dFdxCoarse dFdxFine", OF_NEWER, DO_DDX, "fN fN"),
    ROW("dFdyCoarse dFdyFine", OF_NEWER, DO_DDY, "fN fN"),
    ROW("fwidthCoarse fwidthFine", OF_NEWER, DO_FWIDTH, "fN fN"),

// GLSL has each of these under its older names too, and again with an offset.
#define TEXTURE_ROWS(name, older_names, intrinsic, dialects, before, after)                        \
    ROW(name, dialects, intrinsic, "f4 s " before after),                                          \
        ROW(older_names, OF_GLSL, intrinsic, "f4 s " before after),                                \
        ROW(name "Offset", OF_GLSL, intrinsic, "f4 s " before " i2" after)
#define PROJECTING_ROWS(name, older_names, intrinsic, dialects, before, after)                     \
    TEXTURE_ROWS(name, older_names, intrinsic, dialects, "f3" before, after),                      \
        TEXTURE_ROWS(name, older_names, intrinsic, dialects, "f4" before, after)
    TEXTURE_ROWS("texture", "texture2D", DO_SAMPLE, OF_ALL, "f2", ""),
    TEXTURE_ROWS("texture", "texture2D", DO_SAMPLE, OF_ALL, "f2", " f1"),
    TEXTURE_ROWS("textureLod", "texture2DLod texture2DLodEXT", DO_SAMPLE_LEVEL, OF_ALL, "f2 f1",
                 ""),
    TEXTURE_ROWS("textureGrad", "texture2DGradEXT", DO_SAMPLE_LEVEL, OF_ALL, "f2 f2 f2", ""),
    TEXTURE_ROWS("texelFetch", "", DO_FETCH, OF_ALL, "i2 i1", ""),
    TEXTURE_ROWS("textureGather", "", DO_GATHER, OF_NEWER, "f2", ""),
    TEXTURE_ROWS("textureGather", "", DO_GATHER, OF_NEWER, "f2", " i1"),
    PROJECTING_ROWS("textureProj", "texture2DProj", DO_SAMPLE, OF_ALL, "", ""),
    PROJECTING_ROWS("textureProj", "texture2DProj", DO_SAMPLE, OF_ALL, "", " f1"),
    PROJECTING_ROWS("textureProjLod", "texture2DProjLod texture2DProjLodEXT", DO_SAMPLE_LEVEL,
                    OF_ALL, " f1", ""),
    PROJECTING_ROWS("textureProjGrad", "texture2DProjGradEXT", DO_SAMPLE_LEVEL, OF_NEWER, " f2 f2",
                    ""),
    ROW("textureSize", OF_ALL, DO_TEXTURE_SIZE, "i2 s i1"),
    ROW("textureQueryLod", OF_NEWER, DO_TEXTURE_LOD, "f2 s f2"),
    ROW("textureQueryLevels", OF_NEWER, DO_TEXTURE_LEVELS, "i1 s"),

    ROW("texture", OF_ALL, DO_SAMPLE, "f4 S f3"),
    ROW("texture textureLod", OF_ALL, DO_SAMPLE, "f4 S f3 f1"),
    ROW("textureCube texture3D", OF_GLSL, DO_SAMPLE, "f4 S f3"),
    ROW("textureCube texture3D", OF_GLSL, DO_SAMPLE, "f4 S f3 f1"),
    ROW("textureGrad", OF_ALL, DO_SAMPLE_LEVEL, "f4 S f3 fV fV"),
    ROW("texelFetch", OF_ALL, DO_FETCH, "f4 S i3 i1"),
    ROW("textureSize", OF_ALL, DO_TEXTURE_SIZE, "i3 S i1"),
    ROW("texture_sdf", OF_GODOT4, DO_OCCLUDERS, "f1 f2"),
    ROW("texture_sdf_normal sdf_to_screen_uv screen_uv_to_sdf", OF_GODOT4, DO_OCCLUDERS, "f2 f2"),
};

static bool is_row_of(const LibraryRow *row, const Language *language, const char *name) {
    return row->dialects >> language->dialect & 1 && *row->names &&
           (*row->names == *name || strchr(row->names, ' ')) &&
           token_is_among(&(Token){.text = name}, row->names);
}

bool library_has(const Language *language, const char *name) {
    for (int i = 0; i < COUNT_OF(ROWS); i++)
        if (is_row_of(&ROWS[i], language, name))
            return true;
    return false;
}

// What the letters of a pattern stand for. A size is 0 until an argument has given it.
typedef struct Letters {
    char kind;
    int sizes[3]; // of N, V and W
} Letters;

// Returns 0 if it cannot be `given`, which is 0 for the result.
static int size_for(Letters *letters, char letter, int given) {
    static const char names[] = "NVW";
    const char *name = strchr(names, letter);
    if (!name)
        return given == 0 || given == letter - '0' ? letter - '0' : 0;
    int *size = &letters->sizes[name - names];
    *size = *size == 0 && (letter == 'N' || given > 1) ? given : *size;
    return given == 0 || given == *size ? *size : 0;
}

// The type of a word, if `given` has its shape; or NULL. The result has none given.
static const ShaderType *type_for(Letters *letters, const char *word, const ShaderType *given) {
    static const char kinds[] = {
        [TYPE_FLOAT] = 'f', [TYPE_INT] = 'i', [TYPE_UINT] = 'u', [TYPE_BOOL] = 'b', '\0'};
    if (*word == '-' || *word == 's')
        return *word == 's' ? &SAMPLER_TYPE : &VOID_TYPE;
    if (*word == 'S')
        return given && given->kind == TYPE_SAMPLER && given != &SAMPLER_TYPE
                   ? given
                   : type_named("samplerCube");
    const bool is_matrix = word[2] && word[2] != ' ';
    if (given && (is_matrix ? given->kind != TYPE_MATRIX : !is_scalar_or_vector(given)))
        return NULL;
    const int count = size_for(letters, word[1],
                               !given      ? 0
                               : is_matrix ? given->count
                                           : given->size),
              rows = is_matrix ? size_for(letters, word[2], given ? given->item->count : 0) : 1;
    if (count == 0 || rows == 0)
        return NULL;
    return is_matrix ? matrix_type(count, rows)
                     : numeric_type(
                           (TypeKind)(strchr(kinds, *word == 'T' ? letters->kind : *word) - kinds),
                           count);
}

static bool make_form(const LibraryRow *row, char kind, Exprs arguments, LibraryForm *form) {
    Letters letters = {kind, {0}};
    int count = 0;
    for (const char *space = strchr(row->pattern, ' '); space; space = strchr(space + 1, ' ')) {
        const bool goes_out = space[1] == '>';
        const ShaderType *type = count < arguments.count ? type_for(&letters, space + 1 + goes_out,
                                                                    arguments.items[count]->type)
                                                         : NULL;
        if (!type)
            return false;
        form->parameters[count++] = (Parameter){type, !goes_out, .goes_out = goes_out};
    }
    form->intrinsic = row->intrinsic;
    form->result = type_for(&letters, row->pattern, NULL);
    return count == arguments.count;
}

int library_forms(const Language *language, const char *name, Exprs arguments,
                  LibraryForm forms[MAX_LIBRARY_FORMS]) {
    int count = 0;
    for (const LibraryRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++)
        for (const char *kind = is_row_of(row, language, name) ? row->kinds : ""; *kind; kind++)
            count += make_form(row, *kind, arguments, &forms[count]);
    return count;
}

const char *const *library_names(const Checker *checker) {
    ARRAY_OF(const char *) names = {0};
    for (const LibraryRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++)
        if (row->dialects >> checker->language->dialect & 1 && *row->names &&
            !strchr(row->names, ' ') &&
            (names.count == 0 || strcmp(names.items[names.count - 1], row->names) != 0))
            PUSH(checker->compilation, names, row->names);
    PUSH(checker->compilation, names, NULL);
    return names.items;
}

// Such as "vecN", for the word of a pattern.
static const char *word_text(Compilation *compilation, const char *word, char kind) {
    if (*word == '>')
        return work_format(compilation, "out %s", word_text(compilation, word + 1, kind));
    const int size = word[1] >= '1' && word[1] <= '4' ? word[1] - '0' : 0;
    const char own[] = {*word == 'T' ? kind : *word, size ? word[1] : '2', '\0'};
    if (*word == 's' || (word[2] && word[2] != ' '))
        return *word == 's' ? SAMPLER_TYPE.name : "matN";
    const char *name = type_for(&(Letters){0}, own, NULL)->name;
    return size ? name : work_format(compilation, "%.*sN", (int)strlen(name) - 1, name);
}

const char *library_usage(const Checker *checker, const char *name) {
    Compilation *compilation = checker->compilation;
    const char *text = "";
    for (const LibraryRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        if (!is_row_of(row, checker->language, name) || strchr(row->pattern, 'S'))
            continue;
        const char *before = work_format(compilation, "%s%s(", *text ? ", " : "", name);
        for (const char *space = strchr(row->pattern, ' '); space; space = strchr(space + 1, ' ')) {
            text = work_format(compilation, "%s%s%s", text, before,
                               word_text(compilation, space + 1, *row->kinds));
            before = ", ";
        }
        text = work_format(compilation, "%s)", text);
    }
    return text;
}
