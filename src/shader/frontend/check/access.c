#include "shader/frontend/check/access.h"

#include "base/suggest.h"
#include "shader/frontend/check/conversions.h"

static const Expr *check_swizzle(Checker *checker, const Expr *whole, const Token *name) {
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    const ShaderType *type = whole->type;
    const char *letters = *sets;
    for (int i = 0; i < COUNT_OF(sets); i++)
        letters = strchr(sets[i], *name->text) ? sets[i] : letters;
    const size_t count = strlen(name->text);
    uint8_t *picks = work_alloc(checker->compilation, 4, sizeof *picks);
    for (size_t i = 0; i < count; i++) {
        const char *letter = memchr(letters, name->text[i], (size_t)type->size);
        if (!letter || i == 4)
            REFUSE(checker, name,
                   work_format(checker->compilation, "use up to four letters of %.*s, or of %.*s",
                               type->size, sets[0], type->size, sets[1]),
                   "%s has no .%.100s", type_text(checker, type), name->text);
        picks[i] = (uint8_t)(letter - letters);
    }
    if (is_scalar(type))
        REQUIRE(checker, has_all_operators, name, "a swizzle of a scalar",
                "use a constructor, as in vec3(x)");
    return new_expr(checker,
                    (Expr){EXPR_SWIZZLE, FOLDED, numeric_type(number_kind(type), (int)count), name,
                           OPERANDS(whole), .picks = picks});
}

// Such as ._m01_m10, or ._12_21, which counts from 1.
static const Expr *check_matrix_swizzle(Checker *checker, const Expr *whole, const Token *name) {
    const ShaderType *type = whole->type;
    const bool counts_from_0 = name->text[1] == 'm';
    uint8_t *picks = work_alloc(checker->compilation, 4, sizeof *picks);
    int count = 0;
    for (const char *next = name->text; *next; next += counts_from_0 ? 4 : 3) {
        const char *digits = next + 1 + (next[1] == 'm');
        const int first = counts_from_0 ? '0' : '1', row = *digits - first,
                  column = *digits ? digits[1] - first : -1;
        if (*next != '_' || (next[1] == 'm') != counts_from_0 || count == 4 || row < 0 ||
            row >= type->count || column < 0 || column >= type->item->count)
            REFUSE(checker, name, "name up to four of its numbers, as in ._m00_m11",
                   "%s has no .%.100s", type_text(checker, type), name->text);
        picks[count++] = (uint8_t)(row * type->item->count + column);
    }
    return new_expr(checker, (Expr){EXPR_SWIZZLE, FOLDED, numeric_type(TYPE_FLOAT, count), name,
                                    OPERANDS(whole), .picks = picks});
}

const Expr *check_member(Checker *checker, const Expr *whole, const Token *name) {
    const ShaderType *type = whole->type;
    if (is_scalar_or_vector(type))
        return check_swizzle(checker, whole, name);
    if (type->kind == TYPE_MATRIX && checker->language->has_row_matrices)
        return check_matrix_swizzle(checker, whole, name);
    if (type->kind != TYPE_STRUCT)
        REFUSE(checker, name, type->item ? "index it, as in [0]" : "remove it", "%s has no .%.100s",
               type_text(checker, type), name->text);
    checker_spend(checker, name, type->count);
    for (int i = 0, offset = 0; i < type->count; offset += type->members[i++]->size)
        if (token_is(name, type->member_names[i]))
            return new_expr(checker, (Expr){EXPR_MEMBER, FOLDED, type->members[i], name,
                                            OPERANDS(whole), .offset = offset});
    Suggestion suggestion = {.word = name->text};
    for (int i = 0; i < type->count; i++)
        suggestion_offer(&suggestion, type->member_names[i]);
    REFUSE(checker, name, suggestion_text(&suggestion), "%.100s has no member \"%.100s\"",
           type->name, name->text);
}

const Expr *check_length(Checker *checker, const Expr *whole, const Token *at) {
    if (!whole->type->item)
        REFUSE(checker, at, "use it on an array", "%s has no .length()",
               type_text(checker, whole->type));
    if (whole->type->kind != TYPE_ARRAY)
        REQUIRE(checker, has_all_operators, at, ".length() of anything but an array",
                "write length(v) for how long a vector is");
    return new_number(checker, at, TYPE_INT, whole->type->count, FOLDED);
}

const Expr *check_index(Checker *checker, const Token *at, const Expr *whole, const Expr *index) {
    const ShaderType *type = whole->type;
    if (!type->item)
        REFUSE(checker, at, "index an array, a vector or a matrix", "%s cannot be indexed",
               type_text(checker, type));
    index = check_whole_number(checker, index);
    if (!is_integer(index->type->kind))
        REFUSE(checker, index->token, "convert it, as in int(…)", "an index is an int, and not %s",
               type_text(checker, index->type));
    if (index->kind == EXPR_CONSTANT && (*index->numbers < 0 || *index->numbers >= type->count))
        REFUSE(checker, index->token,
               work_format(checker->compilation, "count from 0 to %d", type->count - 1),
               "the index %.0f is outside this %s", *index->numbers, type_text(checker, type));
    return new_expr(checker, (Expr){EXPR_INDEX, FOLDED, type->item, at, OPERANDS(whole, index),
                                    .named = type->kind == TYPE_ARRAY ? whole->named : NULL});
}

Variable *root_variable(const Expr *expr) {
    while (is_part(expr))
        expr = *expr->operands;
    return expr->kind == EXPR_VARIABLE ? expr->variable : NULL;
}

// It belongs to the stage that sets it first.
static void claim_varying(Checker *checker, const Token *at, Variable *varying, bool is_passed) {
    const Language *language = checker->language;
    const ShaderStage stage = current_stage(checker);
    if (stage != STAGE_VERTEX && stage != STAGE_FRAGMENT)
        REFUSE(checker, at, "set it there, or return the value",
               "%s lets only vertex() and fragment() set the varying \"%.100s\"", language->name,
               at->text);
    if (varying->owner != stage && varying->owner != NO_STAGE)
        REFUSE(checker, at, "copy it to a local variable, and change that",
               "the varying \"%.100s\" is set in %s(), so %s() may only read it", at->text,
               language->entries[varying->owner], language->entries[stage]);
    if (varying->owner != stage && is_passed)
        REFUSE(checker, at, "assign to it first",
               "%s does not pass the unset varying \"%.100s\" for an out parameter", language->name,
               at->text);
    if (stage == STAGE_VERTEX && number_kind(varying->type) == TYPE_BOOL)
        REFUSE(checker, at, "make it a float", "vertex() cannot pass on a varying of bools");
    varying->owner = stage;
}

bool is_writable(const Checker *checker, const Variable *variable) {
    return variable->built_in ? variable->built_in->writers & current_place(checker)
                              : !variable->is_const && !variable->is_input;
}

void check_writable(Checker *checker, const Expr *target, bool is_passed) {
    const char *const remedy = "copy it to a local variable, and change that";
    if (target->type->has_sampler)
        REFUSE(checker, target->token, "pass it to a function instead", "a sampler cannot be set");
    if (is_passed && target->kind == EXPR_INDEX && target->operands[0]->type->kind != TYPE_ARRAY)
        REQUIRE(checker, has_all_operators, target->token,
                "an indexed vector or matrix for an out parameter",
                "pass a member such as .x, or a variable");
    for (; is_part(target); target = *target->operands)
        for (int i = 1; target->kind == EXPR_SWIZZLE && i < target->type->size; i++)
            if (memchr(target->picks, target->picks[i], (size_t)i))
                REFUSE(checker, target->token, "name each part once",
                       ".%s cannot be set, since it has a part twice", target->token->text);
    const Token *at = target->token;
    if (target->kind != EXPR_VARIABLE)
        REFUSE(checker, at, is_passed ? "pass a variable" : "assign to a variable",
               "%s cannot be set", target->kind == EXPR_CONSTANT ? "a constant" : "this value");
    Variable *variable = target->variable;
    if (checker->is_own)
        return;
    if (!is_writable(checker, variable))
        REFUSE(checker, at, remedy, "\"%.100s\" is %s, so it cannot be set", at->text,
               variable->built_in                  ? "read-only here"
               : variable->is_const                ? "const"
               : variable->storage == STORAGE_HOST ? "a uniform"
                                                   : "an input");
    if (variable->is_varying && !variable->built_in)
        claim_varying(checker, at, variable, is_passed);
}

const Expr *check_first_parts(Checker *checker, const Expr *vector, int count) {
    static const uint8_t in_order[] = {0, 1, 2, 3};
    return new_expr(
        checker, (Expr){EXPR_SWIZZLE, FOLDED,
                        numeric_type(number_kind(vector->type), min_int(count, vector->type->size)),
                        vector->token, OPERANDS(vector), .picks = in_order});
}
