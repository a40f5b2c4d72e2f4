#include "shader/frontend/check/conversions.h"

bool widens(const Checker *checker, const ShaderType *from, const ShaderType *to) {
    if (types_equal(from, to))
        return true;
    if (checker->language->conversions == CONVERT_FREELY)
        return conversion_cost(from, to) != NO_CONVERSION;
    return checker->language->conversions == CONVERT_UPWARDS && is_scalar_or_vector(from) &&
           is_scalar_or_vector(to) && from->size == to->size && is_integer(number_kind(from)) &&
           (number_kind(to) == TYPE_FLOAT || number_kind(to) == TYPE_UINT);
}

bool is_literal_for(const Expr *value, const ShaderType *to) {
    if (value->constness != LITERAL || !is_integer(value->type->kind))
        return false;
    return to->kind == TYPE_FLOAT ||
           (is_integer(to->kind) && *value->numbers >= 0 && *value->numbers <= INT32_MAX);
}

const Expr *convert(Checker *checker, const Expr *value, TypeKind kind) {
    if (!is_numeric(value->type) || number_kind(value->type) == kind)
        return value;
    // The numbers of a matrix stay in a row, for a constructor to pick from.
    const ShaderType *type =
        value->type->kind == TYPE_MATRIX
            ? keep_copy(checker->compilation,
                        &(ShaderType){TYPE_ARRAY, .size = value->type->size, value->type->size,
                                      .item = numeric_type(kind, 1)},
                        1, sizeof *type)
            : type_of_kind(value->type, kind);
    return new_expr(checker, (Expr){EXPR_INTRINSIC, is_literal_for(value, type) ? LITERAL : FOLDED,
                                    type, value->token, OPERANDS(value), .intrinsic = DO_CONVERT});
}

const char *conversion_remedy(const Checker *checker, const Expr *value, const ShaderType *to) {
    const ShaderType *from = value->type;
    if (is_scalar(to) && is_literal_for(value, to))
        return work_format(checker->compilation, "write %.0f%s", *value->numbers,
                           to->kind == TYPE_FLOAT  ? ".0"
                           : to->kind == TYPE_UINT ? "u"
                                                   : "");
    if (from->kind == TYPE_VECTOR && is_scalar_or_vector(to) && to->size < from->size)
        return work_format(checker->compilation, "take a part of it, as in .%.*s", to->size,
                           "xyzw");
    if (from->kind == TYPE_VECTOR && to->kind == TYPE_VECTOR && to->size > from->size)
        return work_format(checker->compilation, "add what it lacks, as in %s(…, 1.0)",
                           type_text(checker, to));
    return is_numeric(from) && is_numeric(to)
               ? work_format(checker->compilation, "convert it, as in %s(…)",
                             type_text(checker, to))
               : "give both the same type";
}

const Expr *coerce(Checker *checker, const Token *at, const Expr *value, const ShaderType *to,
                   const char *use) {
    if (!widens(checker, value->type, to))
        REFUSE(checker, at, conversion_remedy(checker, value, to),
               "%.150s is %s, and %s cannot convert %s to that", use, type_text(checker, to),
               checker->language->name, type_text(checker, value->type));
    return checker->language->conversions == CONVERT_FREELY
               ? check_cast(checker, at, value, to)
               : convert(checker, value, number_kind(to));
}

// ---- Free conversions ----

static bool is_cut_to(const ShaderType *from, const ShaderType *to) {
    if (from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX)
        return to->count <= from->count && to->item->count <= from->item->count;
    return is_scalar(to) || (from->kind == to->kind && to->size < from->size);
}

int conversion_cost(const ShaderType *from, const ShaderType *to) {
    enum { WIDENS = 1, NARROWS = 2, FILLS = 8, CUTS = 64 };
    if (types_equal(from, to))
        return 0;
    if (!is_numeric(from) || !is_numeric(to))
        return NO_CONVERSION;
    const TypeKind kind = number_kind(to);
    const int of_kind = kind == number_kind(from) ? 0 : kind == TYPE_FLOAT ? WIDENS : NARROWS;
    if (from->size == to->size && (from->kind != TYPE_MATRIX || to->kind != TYPE_MATRIX))
        return of_kind;
    return is_scalar(from) ? of_kind + FILLS : is_cut_to(from, to) ? of_kind + CUTS : NO_CONVERSION;
}

static int rank_of(TypeKind kind) {
    return kind == TYPE_FLOAT ? 3 : kind == TYPE_UINT ? 2 : kind == TYPE_INT ? 1 : 0;
}

const ShaderType *common_type(const ShaderType *a, const ShaderType *b) {

    if (!is_numeric(a) || !is_numeric(b))
        return NULL;
    const ShaderType *shape = is_scalar(a) ? b : is_scalar(b) || a->size <= b->size ? a : b;
    if (conversion_cost(a, shape) == NO_CONVERSION || conversion_cost(b, shape) == NO_CONVERSION)
        return NULL;
    return type_of_kind(shape,
                        number_kind(rank_of(number_kind(a)) > rank_of(number_kind(b)) ? a : b));
}

const Expr *check_cast(Checker *checker, const Token *at, const Expr *value, const ShaderType *to) {
    const ShaderType *from = value->type;
    if (types_equal(from, to))
        return value;
    const bool are_matrices = from->kind == TYPE_MATRIX && to->kind == TYPE_MATRIX;
    if (from->has_sampler || to->has_sampler || to->size == 0 ||
        (are_matrices ? !is_cut_to(from, to) : from->size != 1 && from->size < to->size))
        REFUSE(checker, at, conversion_remedy(checker, value, to), "%s cannot be cast to %s",
               type_text(checker, from), type_text(checker, to));
    uint8_t *picks = are_matrices ? work_alloc(checker->compilation, (size_t)to->size, 1) : NULL;
    for (int i = 0; picks && i < to->size; i++)
        picks[i] = (uint8_t)(i / to->item->count * from->item->count + i % to->item->count);
    return new_expr(checker, (Expr){EXPR_CONSTRUCT, FOLDED, to, value->token, OPERANDS(value),
                                    .picks = picks, .converts = true});
}

const Expr *check_flat_parts(Checker *checker, const Token *at, const ShaderType *type,
                             Exprs parts) {
    int64_t total = 0;
    for (int i = 0; i < parts.count; i++) {
        if (parts.items[i]->type->has_sampler || parts.items[i]->type->size == 0)
            REFUSE(checker, parts.items[i]->token, "give it numbers", "%s cannot be made of %s",
                   type_text(checker, type), type_text(checker, parts.items[i]->type));
        total += parts.items[i]->type->size;
    }
    if (is_unsized(type) && type->item->size > 0) {
        const int64_t count = total / type->item->size;
        type = array_type(checker, at, type->item, (double)count);
    }
    if (total != type->size || total == 0 || type->has_sampler)
        REFUSE(checker, at,
               total == 1           ? work_format(checker->compilation, "write a cast: (%s)x",
                                                  type_text(checker, type))
               : total < type->size ? "add what it lacks"
                                    : "leave some out",
               "%s takes %d numbers, and these are %.0f", type_text(checker, type), type->size,
               (double)total);
    return new_expr(checker, (Expr){EXPR_CONSTRUCT, FOLDED, type, at, parts.items, parts.count,
                                    .converts = true});
}

const Expr *check_whole_number(Checker *checker, const Expr *value) {
    return checker->language->conversions == CONVERT_FREELY && is_scalar(value->type) &&
                   !is_integer(value->type->kind)
               ? convert(checker, value, TYPE_INT)
               : value;
}
