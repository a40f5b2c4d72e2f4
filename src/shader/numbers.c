#include "shader/numbers.h"

void bits_from_numbers(const ShaderType *type, const double *numbers, uint32_t *bits) {
    if (number_kind(type) != TYPE_STRUCT) {
        for (int i = 0; i < type->size; i++)
            bits[i] = bits_from_number(number_kind(type), numbers[i]);
        return;
    }
    for (int i = 0, offset = 0; i < type->count; i++) {
        const ShaderType *part = item_or_member(type, i);
        bits_from_numbers(part, numbers + offset, bits + offset);
        offset += part->size;
    }
}

// Godot writes a Basis by rows. A Transform2D and a Transform3D leave out what is constant.
static void put_matrix(const ShaderType *type, const double *given, int count, uint32_t *bits) {
    enum { TRANSFORM_2D = 6, BASIS = 9, TRANSFORM_3D = 12 };
    for (int i = 0; i < type->size; i++) {
        const int column = i / type->count, row = i % type->count;
        double value = column == row;
        if ((count == type->size && count != BASIS) || (count == TRANSFORM_2D && type->count == 2))
            value = given[i];
        else if ((count == BASIS || count == TRANSFORM_3D) && row < 3 && 3 * column < count)
            value = given[column < 3 ? 3 * row + column : BASIS + row];
        bits[i] = bits_from_number(TYPE_FLOAT, value);
    }
}

void bits_from_variant(const ShaderType *type, bool is_color, const Variant *value,
                       uint32_t *bits) {
    const double *given = NULL;
    const int count = variant_numbers(value, &given);
    const TypeKind kind = number_kind(type);
    if (type->kind == TYPE_ARRAY && count == 0) {
        for (int i = 0; value->type == VARIANT_ARRAY && i < min_int(type->count, value->count); i++)
            bits_from_variant(type->item, is_color, &value->items[i], bits + i * type->item->size);
    } else if (type->kind == TYPE_MATRIX && count > 0) {
        put_matrix(type, given, count, bits);
    } else if (kind == TYPE_BOOL && type->kind == TYPE_VECTOR && count == 1) { // one bit for each
        for (int i = 0; i < type->size; i++)
            bits[i] = bits_from_number(kind, (double)((int64_t)*given >> i & 1));
    } else if (type->kind == TYPE_ARRAY && type->item->size == 3 && is_color) {
        for (int i = 0; i < min_int(type->size, count / 4 * 3); i++)
            bits[i] = bits_from_number(kind, given[i / 3 * 4 + i % 3]);
    } else {
        for (int i = 0; i < min_int(type->size, count); i++)
            bits[i] = bits_from_number(kind, kind == TYPE_FLOAT ? given[i] : trunc(given[i]));
    }
}
