// ShaderLab's Properties, with the values of a material in place of their defaults.
#include "base/letter_case.h"
#include "scene/values/decimal.h"
#include "shader/frontend/check/values.h"
#include "shader/frontend/unity/unity.h"
#include "unity/material.h"

double parse_signed(Parser *parser) {
    const bool is_negative = take(parser, "-") != NULL;
    double number = 0;
    take(parser, "+");
    if (!token_is_number(parser->next) || !parse_decimal(parser->next->text, &number))
        refuse_next(parser, "a number");
    parser->next++;
    return is_negative ? -number : number;
}

// Such as [Enum(Thin, 1, Thick, 3)] or [KeywordEnum(Disc, Box)], as Godot would write the names.
static const char *enum_names(Compilation *compilation, TokenRun words, bool has_values) {
    Text names = {0};
    int count = 1;
    for (const Token *word = words.first; word < words.end; word++) {
        const bool is_comma = token_is(word, ",");
        add_text(compilation, &names, !is_comma ? word->text : has_values && count % 2 ? ":" : ",");
        count += is_comma;
    }
    return count > 1 && names.items ? keep_text(compilation, names.items) : NULL;
}

static void parse_attribute(Parser *parser, Hints *hints) {
    const Token *name = parser->next + 1;
    skip_brackets(parser);
    hints->is_toggle |= token_is_among(name, "Toggle ToggleOff ToggleUI MaterialToggle");
    hints->is_in_gamma |= token_is(name, "Gamma");
    hints->exceeds_white |= token_is(name, "HDR");
    hints->is_hidden |= token_is_among(name, "HideInInspector PerRendererData");
    hints->takes_image |= token_is(name, "MainTexture");
    hints->step = token_is(name, "IntRange") ? 1 : hints->step;
    if (token_is_among(name, "Enum KeywordEnum") && name + 2 < parser->next - 2)
        hints->names = enum_names(parser->checker.compilation,
                                  (TokenRun){name + 2, parser->next - 2}, token_is(name, "Enum"));
}

// NULL for a texture that is not flat.
static const ShaderType *parse_kind(Parser *parser, Hints *hints) {
    const Token *kind = parser->next;
    const char *text = kind->text;
    parser->next += *text != '\0';
    hints->is_color = equal_in_any_case(text, "Color");
    if ((hints->has_range = equal_in_any_case(text, "Range"))) {
        expect(parser, "(");
        hints->low = parse_signed(parser);
        expect(parser, ",");
        hints->high = parse_signed(parser);
        expect(parser, ")");
    }
    if (hints->is_color || equal_in_any_case(text, "Vector"))
        return numeric_type(TYPE_FLOAT, 4);
    if (hints->has_range || equal_in_any_case(text, "Float") || equal_in_any_case(text, "Int"))
        return numeric_type(TYPE_FLOAT, 1); // Int is a float too
    if (equal_in_any_case(text, "Integer"))
        return numeric_type(TYPE_INT, 1);
    if (equal_in_any_case(text, "2D") || equal_in_any_case(text, "Any") ||
        equal_in_any_case(text, "Rect"))
        return &SAMPLER_TYPE;
    if (!starts_in_any_case(text, "Cube") && !equal_in_any_case(text, "3D") &&
        !equal_in_any_case(text, "2DArray"))
        REFUSE(&parser->checker, kind, "write Float, Range, Color, Vector or 2D",
               "a property has no type \"%.100s\"", text);
    return NULL;
}

static DefaultTexture parse_default_texture(Parser *parser) {
    const char *name = parser->next->text;
    if (*name != '"')
        refuse_next(parser, "a texture's name, such as \"white\"");
    parser->next++;
    if (is_next(parser, "{"))
        skip_brackets(parser);
    return equal_in_any_case(name, "\"white\"")   ? DEFAULT_WHITE
           : equal_in_any_case(name, "\"black\"") ? DEFAULT_CLEAR
           : equal_in_any_case(name, "\"bump\"")  ? DEFAULT_FLAT_NORMAL
           : equal_in_any_case(name, "\"red\"")   ? DEFAULT_RED
                                                  : DEFAULT_GREY;
}

static const Expr *parse_default(Parser *parser, const Token *name, const ShaderType *type) {
    Compilation *compilation = parser->checker.compilation;
    double *numbers = work_alloc(compilation, 4, sizeof *numbers);
    numbers[3] = 1;
    const bool is_list = take(parser, "(") != NULL;
    for (int i = 0; i < 4 && (i == 0 || (is_list && take(parser, ","))); i++)
        numbers[i] = parse_signed(parser);
    if (is_list)
        expect(parser, ")");
    if (compilation->options.material)
        material_numbers(compilation->options.material, name->text, type->size, numbers);
    return new_expr(&parser->checker,
                    (Expr){EXPR_CONSTANT, LITERAL, type, name, .numbers = numbers});
}

static void parse_property(Parser *parser) {
    Checker *checker = &parser->checker;
    Hints hints = {0};
    while (is_next(parser, "["))
        parse_attribute(parser, &hints);
    const Token *name = parser->next;
    if (!token_is_word(name))
        refuse_next(parser, "a property's name");
    parser->next++;
    expect(parser, "(");
    if (*parser->next->text != '"')
        refuse_next(parser, "its label, in quotes");
    parser->next++;
    expect(parser, ",");
    const ShaderType *type = parse_kind(parser, &hints);
    while (take(parser, ","))
        parse_signed(parser); // how many parts of a Vector the inspector shows
    expect(parser, ")");
    expect(parser, "=");
    const bool is_texture = !type || type->has_sampler;
    const Expr *value = is_texture ? NULL : parse_default(parser, name, type);
    hints.default_texture = is_texture ? parse_default_texture(parser) : DEFAULT_WHITE;
    if (!type || find_by_name(checker->unit->uniforms_by_name, name->text))
        return;
    Variable *uniform = new_uniform(checker, name, type);
    uniform->initial = value;
    uniform->hints = hints;
}

void parse_properties(Parser *parser) {
    expect(parser, "{");
    while (!take(parser, "}"))
        if (!take(parser, ";") && !take(parser, ","))
            parse_property(parser);
}
