#include "shader/types.h"

#include <string.h>

const ShaderType VOID_TYPE = {TYPE_VOID, "void", .size = 0};
const ShaderType SAMPLER_TYPE = {TYPE_SAMPLER, "sampler2D", 1, .has_sampler = true};

// A function may take one of these, but no uniform can be one, so it is never called.
static const ShaderType SOLID_SAMPLERS[] = {
    {TYPE_SAMPLER, "samplerCube", 1, .has_sampler = true},
    {TYPE_SAMPLER, "sampler3D", 1, .has_sampler = true},
    {TYPE_SAMPLER, "sampler2DArray", 1, .has_sampler = true}};

#define VECTOR(kind, name, side)                                                                   \
    { TYPE_VECTOR, (name), side, side, .item = &NUMERIC_TYPES[kind][0] }
#define SCALAR_AND_VECTORS(kind, scalar, two, three, four)                                         \
    [kind] = {{(kind), (scalar), .size = 1},                                                       \
              VECTOR(kind, two, 2),                                                                \
              VECTOR(kind, three, 3),                                                              \
              VECTOR(kind, four, 4)}
static const ShaderType NUMERIC_TYPES[TYPE_SAMPLER][4] = {
    SCALAR_AND_VECTORS(TYPE_FLOAT, "float", "vec2", "vec3", "vec4"),
    SCALAR_AND_VECTORS(TYPE_INT, "int", "ivec2", "ivec3", "ivec4"),
    SCALAR_AND_VECTORS(TYPE_UINT, "uint", "uvec2", "uvec3", "uvec4"),
    SCALAR_AND_VECTORS(TYPE_BOOL, "bool", "bvec2", "bvec3", "bvec4")};

#define MATRIX(name, columns, rows)                                                                \
    { TYPE_MATRIX, name, (columns) * (rows), columns, .item = &NUMERIC_TYPES[TYPE_FLOAT][(rows)-1] }
static const ShaderType MATRIX_TYPES[3][3] = {
    {MATRIX("mat2", 2, 2), MATRIX("mat2x3", 2, 3), MATRIX("mat2x4", 2, 4)},
    {MATRIX("mat3x2", 3, 2), MATRIX("mat3", 3, 3), MATRIX("mat3x4", 3, 4)},
    {MATRIX("mat4x2", 4, 2), MATRIX("mat4x3", 4, 3), MATRIX("mat4", 4, 4)}};

const ShaderType *numeric_type(TypeKind kind, int size) {
    return &NUMERIC_TYPES[kind][size - 1];
}

const ShaderType *matrix_type(int columns, int rows) {
    return &MATRIX_TYPES[columns - 2][rows - 2];
}

static const ShaderType *find_type(const ShaderType *types, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (*types[i].name == *name && strcmp(types[i].name, name) == 0)
            return &types[i];
    return NULL;
}

static bool is_side(char digit) {
    return digit >= '2' && digit <= '4';
}

const ShaderType *type_named(const char *name) {
    if (strncmp(name, "mat", strlen("mat")) == 0) {
        const char *columns = name + strlen("mat"),
                   *rows = *columns && columns[1] == 'x' ? columns + 2 : columns;
        return is_side(*columns) && is_side(*rows) && !rows[1]
                   ? matrix_type(*columns - '0', *rows - '0')
                   : NULL;
    }
    const ShaderType *type = find_type(&VOID_TYPE, 1, name);
    type = type ? type : find_type(&SAMPLER_TYPE, 1, name);
    for (int kind = 0; !type && kind < COUNT_OF(NUMERIC_TYPES); kind++)
        type = find_type(NUMERIC_TYPES[kind], COUNT_OF(NUMERIC_TYPES[kind]), name);
    return type ? type : find_type(SOLID_SAMPLERS, COUNT_OF(SOLID_SAMPLERS), name);
}

const ShaderType *type_of_kind(const ShaderType *type, TypeKind kind) {
    return is_scalar_or_vector(type) ? numeric_type(kind, type->size) : type;
}

bool types_equal(const ShaderType *a, const ShaderType *b) {
    return a == b || (a->kind == TYPE_ARRAY && b->kind == TYPE_ARRAY && a->count == b->count &&
                      types_equal(a->item, b->item));
}

const ShaderType *type_part(const ShaderType *type, int index, int *offset) {
    if (type->kind != TYPE_STRUCT) {
        *offset += index * type->item->size;
        return type->item;
    }
    for (int i = 0; i < index; i++)
        *offset += type->members[i]->size;
    return type->members[index];
}

void add_type_name(Buffer *out, const ShaderType *type) {
    buffer_add_text(out, array_element(type)->name);
    for (; type->kind == TYPE_ARRAY; type = type->item)
        buffer_printf(out, type->count > 0 ? "[%d]" : "[]", type->count);
}

void put_kinds(const ShaderType *type, TypeKind *kinds) {
    *kinds = type->kind;
    for (int i = 0; i < type->count; i++) {
        const ShaderType *part = item_or_member(type, i);
        put_kinds(part, kinds);
        kinds += part->size;
    }
}

void put_column_order(const ShaderType *type, int first, int *order) {
    if (is_numeric(type) || type->kind == TYPE_SAMPLER) {
        const int width = type->kind == TYPE_MATRIX ? type->item->count : type->size;
        for (int i = 0; i < type->size; i++)
            order[i] = first + i % width * (type->size / width) + i / width;
        return;
    }
    for (int i = 0, offset = 0; i < type->count; i++) {
        const ShaderType *part = item_or_member(type, i);
        put_column_order(part, first + offset, order + offset);
        offset += part->size;
    }
}
