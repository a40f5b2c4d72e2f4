// A shader's numbers are 32 bits, whose meaning their type gives.
#pragma once

#include "godot/variant.h"
#include "shader/types.h"

#include <math.h>
#include <string.h>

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

// For each number of a value of any type.
void bits_from_numbers(const ShaderType *type, const double *numbers, uint32_t *bits);
// As Godot gives a uniform a value of its own. What the value lacks stays as it is, but a matrix is
// filled up from the identity.
void bits_from_variant(const ShaderType *type, bool is_color, const Variant *value, uint32_t *bits);
