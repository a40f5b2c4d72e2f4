#include "shader/frontend/check/constructors.h"

#include "shader/frontend/check/conversions.h"

static bool fits_sizes(const ShaderType *declared, const ShaderType *given) {
    if (!is_unsized(declared))
        return types_equal(declared, given);
    return given->kind == TYPE_ARRAY && (declared->count == 0 || declared->count == given->count) &&
           fits_sizes(declared->item, given->item);
}

const ShaderType *sized_by(const ShaderType *declared, const Expr *value) {
    return fits_sizes(declared, value->type) ? value->type : declared;
}

const Expr *check_items(Checker *checker, const Token *at, const ShaderType *type, Exprs items) {
    if (is_unsized(type) && items.count > 0)
        type = array_type(checker, at, sized_by(type->item, *items.items),
                          type->count > 0 ? type->count : items.count);
    if (items.count != type->count || items.count == 0)
        REFUSE(checker, at, "give one for each of its parts", "%s takes %d values, and not %d",
               type_text(checker, type), max_int(type->count, 1), items.count);
    if (type->has_sampler)
        REFUSE(checker, at, "make it a uniform", "a value with a sampler cannot be constructed");
    for (int i = 0; i < items.count; i++)
        items.items[i] = coerce(checker, items.items[i]->token, items.items[i],
                                item_or_member(type, i), type->item ? "each item" : "this member");
    return new_expr(checker,
                    (Expr){EXPR_CONSTRUCT, FOLDED, type, at, items.items, .count = items.count});
}

// Godot converts one value of the same size. Any other parts must have the right kind, or be whole
// numbers as they are written, and must fill it exactly: a matrix by whole columns.
static void check_exact_parts(Checker *checker, const Token *at, const ShaderType *type,
                              Exprs arguments, int total) {
    const ShaderType *first = arguments.items[0]->type,
                     *number = numeric_type(number_kind(type), 1);
    const bool is_matrix = type->kind == TYPE_MATRIX, is_alone = arguments.count == 1;
    if (is_alone && (is_matrix ? first->kind == TYPE_MATRIX && first != type
                               : first->kind != TYPE_MATRIX && first->size == type->size))
        return;
    const char *remedy = total == type->size || (is_alone && total == 1) ? NULL
                         : total > type->size ? "leave some out, or take a part, as in .xy"
                                              : "add what it lacks";
    for (int i = 0; i < arguments.count; i++) {
        const Expr *part = arguments.items[i];
        if (part->type->kind == TYPE_MATRIX || (is_matrix && total > 1 && part->type != type->item))
            remedy = is_matrix ? work_format(checker->compilation, "give it %d columns, each a %s",
                                             type->count, type->item->name)
                               : "give it the matrix's columns, as in m[0]";
        else if (!remedy && number_kind(part->type) != number->kind &&
                 !is_literal_for(part, number))
            remedy = conversion_remedy(checker, part, type_of_kind(part->type, number->kind));
    }
    if (remedy)
        REFUSE(checker, at, remedy, "%s has no constructor %s(%s)", checker->language->name,
               type->name, types_text(checker, arguments.items, arguments.count));
}

// Returns how many numbers they have.
static int check_parts(Checker *checker, const Token *at, const ShaderType *type, Exprs arguments) {
    int total = 0;
    for (int i = 0; i < arguments.count; i++) {
        const ShaderType *part = arguments.items[i]->type;
        if (!is_numeric(part))
            REFUSE(checker, arguments.items[i]->token, "give it numbers or vectors",
                   "%s cannot be made of %s", type->name, type_text(checker, part));
        if (total >= type->size)
            REFUSE(checker, arguments.items[i]->token, "leave it out",
                   "%s is full before this argument", type->name);
        if (part->kind == TYPE_MATRIX && type->kind == TYPE_MATRIX && arguments.count > 1)
            REFUSE(checker, at, "give it the matrix alone, or its columns",
                   "%s cannot be made of a matrix and more", type->name);
        total += part->size;
    }
    const bool is_whole =
        arguments.count == 1 && (total == 1 || (type->kind == TYPE_MATRIX &&
                                                arguments.items[0]->type->kind == TYPE_MATRIX));
    if (total < type->size && !is_whole)
        REFUSE(checker, at, "add what it lacks", "%s takes %d numbers, and these are %d",
               type->name, type->size, total);
    return total;
}

// From a scalar, which fills the diagonal, or from another matrix, which the identity surrounds. A
// 0 and a 1 follow its numbers.
static void pick_for_matrix(const ShaderType *type, const ShaderType *from, uint8_t *picks) {
    const int rows = type->item->count, zero = from->size, one = zero + 1;
    for (int i = 0; i < type->size; i++) {
        const int column = i / rows, row = i % rows;
        if (is_scalar(from))
            picks[i] = (uint8_t)(column == row ? 0 : zero);
        else if (column < from->count && row < from->item->count)
            picks[i] = (uint8_t)(column * from->item->count + row);
        else
            picks[i] = (uint8_t)(column == row ? one : zero);
    }
}

const Expr *check_constructor(Checker *checker, const Token *at, const ShaderType *type,
                              Exprs arguments) {
    if (checker->language->has_casts)
        return check_flat_parts(checker, at, type, arguments);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT)
        return check_items(checker, at, type, arguments);
    if (!is_numeric(type))
        REFUSE(checker, at, "remove it", "%s has no constructor", type->name);
    const int total = check_parts(checker, at, type, arguments);
    if (!checker->language->has_loose_constructors)
        check_exact_parts(checker, at, type, arguments, total);
    const ShaderType *first = arguments.items[0]->type;
    for (int i = 0; i < arguments.count; i++)
        arguments.items[i] = convert(checker, arguments.items[i], number_kind(type));
    uint8_t *picks = work_alloc(checker->compilation, (size_t)type->size, sizeof *picks);
    for (int i = 0; total > 1 && i < type->size; i++)
        picks[i] = (uint8_t)i;
    if (type->kind == TYPE_MATRIX && (total == 1 || first->kind == TYPE_MATRIX)) {
        pick_for_matrix(type, first, picks);
        for (int number = 0; number <= 1; number++) {
            const Expr *filler = new_number(checker, at, TYPE_FLOAT, number, LITERAL);
            PUSH(checker->compilation, arguments, filler);
        }
    }
    return new_expr(checker, (Expr){EXPR_CONSTRUCT, first->kind == TYPE_MATRIX ? FOLDED : LITERAL,
                                    type, at, arguments.items, arguments.count, .picks = picks});
}
