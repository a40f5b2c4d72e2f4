// The SPIR-V that glslang gives, indexed by id. Every value is a row of single numbers.
#pragma once

#include "shader/frontend/glslang.h"

#include <spirv/unified1/spirv.h>

typedef enum TypeKind {
    TYPE_FLOAT,
    TYPE_INT,
    TYPE_UINT,
    TYPE_BOOL,
    TYPE_SAMPLER,
    TYPE_VECTOR, // this and the next two have `count` items
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT, // `count` members
    TYPE_POINTER,
    TYPE_OTHER,
} TypeKind;

// It outlives the compilation.
typedef struct ShaderType {
    TypeKind kind;
    int size; // in numbers; at most 1 over the limit
    int count;
    const struct ShaderType *item, **members;
    const char **member_names;
    const char *unsupported; // what in it arclight does not draw, or NULL
} ShaderType;

// An instruction: its first word has its length and its opcode.
typedef const uint32_t *Spirv;

typedef struct Definition {
    Spirv code;
    const ShaderType *type; // that it is, or that it has
    const char *name;
} Definition;

typedef struct Module {
    Spirv first, end;
    Definition *ids;
    uint32_t id_count, entry;
} Module;

Module module_read(Compilation *compilation, SpirvWords spirv);
// The type of an item or a member, and how many numbers lie before it.
const ShaderType *type_part(const ShaderType *type, int index, int *offset);

static inline SpvOp spirv_opcode(Spirv code) {
    return (SpvOp)(*code & SpvOpCodeMask);
}
static inline int spirv_length(Spirv code) {
    return (int)(*code >> SpvWordCountShift);
}
static inline Spirv spirv_next(Spirv code) {
    return code + spirv_length(code);
}
