// The types of a shader's values. Every value is a row of single numbers.
#pragma once

#include "base/buffer.h"

typedef enum TypeKind {
    TYPE_FLOAT,
    TYPE_INT,
    TYPE_UINT,
    TYPE_BOOL,
    TYPE_SAMPLER,
    TYPE_VECTOR, // this and the next two have `count` items
    TYPE_MATRIX, // whose items are its columns
    TYPE_ARRAY,
    TYPE_STRUCT, // `count` members
    TYPE_VOID,
} TypeKind;

// It outlives the compilation.
typedef struct ShaderType {
    TypeKind kind;
    const char *name; // NULL for an array
    int size;         // in numbers
    int count;        // 0 for an array whose initial value has yet to tell
    const struct ShaderType *item;
    const struct ShaderType *const *members;
    const char *const *member_names;
    const char *const *semantics; // of HLSL's members, each of which may be NULL
    int depth;                    // of the arrays and structs in it
    bool has_sampler;
} ShaderType;

extern const ShaderType VOID_TYPE, SAMPLER_TYPE;

// A scalar for a size of 1, and else a vector.
const ShaderType *numeric_type(TypeKind kind, int size);
const ShaderType *matrix_type(int columns, int rows);
// By GLSL's name, or NULL.
const ShaderType *type_named(const char *name);
// A scalar or a vector with numbers of another kind. A matrix stays as it is.
const ShaderType *type_of_kind(const ShaderType *type, TypeKind kind);

bool types_equal(const ShaderType *a, const ShaderType *b);
// The type of an item or a member. It adds the numbers that lie before that to `offset`.
const ShaderType *type_part(const ShaderType *type, int index, int *offset);
// The kind of each of its numbers.
void put_kinds(const ShaderType *type, TypeKind *kinds);
// For a type whose matrices are rows: where each of its numbers lies once they are columns.
void put_column_order(const ShaderType *type, int first, int *order);
void add_type_name(Buffer *out, const ShaderType *type);

static inline bool is_scalar(const ShaderType *type) {
    return type->kind < TYPE_SAMPLER;
}
static inline bool is_scalar_or_vector(const ShaderType *type) {
    return is_scalar(type) || type->kind == TYPE_VECTOR;
}
static inline bool is_numeric(const ShaderType *type) {
    return is_scalar_or_vector(type) || type->kind == TYPE_MATRIX;
}
// Of a number, or of the numbers of a vector, a matrix or an array.
static inline TypeKind number_kind(const ShaderType *type) {
    return type->item ? number_kind(type->item) : type->kind;
}
static inline bool is_integer(TypeKind kind) {
    return kind == TYPE_INT || kind == TYPE_UINT;
}
static inline const ShaderType *item_or_member(const ShaderType *type, int index) {
    return type->item ? type->item : type->members[index];
}

static inline const ShaderType *array_element(const ShaderType *type) {
    return type->kind == TYPE_ARRAY ? array_element(type->item) : type;
}
