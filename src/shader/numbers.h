// A shader's numbers are 32 bits, whose meaning their type gives.
#pragma once

#include "shader/frontend/spirv/module.h"

#include <math.h>
#include <string.h>

// Of a number, or of the numbers of a vector, a matrix or an array.
static inline TypeKind number_kind(const ShaderType *type) {
    return type->item ? number_kind(type->item) : type->kind;
}

static inline double number_from_bits(TypeKind kind, uint32_t bits) {
    float real = 0;
    memcpy(&real, &bits, sizeof real);
    return kind == TYPE_FLOAT  ? (double)real
           : kind == TYPE_INT  ? (double)(int32_t)bits
           : kind == TYPE_UINT ? (double)bits
                               : (double)(bits != 0);
}

static inline uint32_t bits_from_number(TypeKind kind, double number) {
    const float real = (float)number;
    uint32_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    if (kind == TYPE_FLOAT)
        return bits;
    const int64_t whole = (int64_t)floor(number + 0.5);
    return kind == TYPE_BOOL && whole != 0 ? UINT32_MAX : (uint32_t)whole;
}
