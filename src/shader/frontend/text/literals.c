#include "shader/frontend/text/literals.h"

#include "base/letter_case.h"
#include "scene/values/decimal.h"
#include "shader/numbers.h"

#include <stdlib.h>

static _Noreturn void refuse_number(Compilation *compilation, const Token *token) {
    refuse_token(compilation, token, "write such as 12, 12u, 0xff, 1.5 or 1e-3",
                 "\"%.100s\" is no number", token->text);
}

static Literal read_float(Compilation *compilation, const Language *language, const Token *token) {
    double value = 0;
    const char *suffix = parse_decimal(token->text, &value);
    if (suffix && language->has_halves &&
        (equal_in_any_case(suffix, "h") || equal_in_any_case(suffix, "l")))
        suffix++;
    if (suffix && equal_in_any_case(suffix, "lf"))
        refuse_token(compilation, token, "use floats", "arclight does not draw doubles");
    if (!suffix || (*suffix && !equal_in_any_case(suffix, "f")))
        refuse_number(compilation, token);
    if (!strpbrk(token->text, ".eE"))
        require_trait(compilation, language, language->has_whole_floats, token,
                      "an f after a whole number", "write it with a point, as in 1.0");
    return (Literal){TYPE_FLOAT, value};
}

Literal number_literal(Compilation *compilation, const Language *language, const Token *token) {
    const char *text = token->text;
    const bool is_hex = starts_in_any_case(text, "0x");
    if (!is_hex && strpbrk(text, language->has_halves ? ".eEfFhH" : ".eEfF"))
        return read_float(compilation, language, token);
    char *suffix = NULL;
    const unsigned long long number =
        strtoull(text, &suffix, is_hex || language->has_c_numbers ? 0 : 10);
    suffix += language->has_halves && equal_in_any_case(suffix, "l");
    if (*suffix && !equal_in_any_case(suffix, "u"))
        refuse_number(compilation, token);
    const TypeKind kind = *suffix ? TYPE_UINT : TYPE_INT;
    if (number > UINT32_MAX && (is_hex || language->has_c_numbers))
        refuse_token(compilation, token, "write a float, with a point",
                     "%.100s does not fit in 32 bits", text);
    // That is what x86 makes of the double in which Godot has read it.
    const bool overflows = number > UINT32_MAX && kind == TYPE_INT;
    return (Literal){kind, overflows ? INT32_MIN : number_from_bits(kind, (uint32_t)number)};
}
