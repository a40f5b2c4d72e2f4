// HLSL's outermost declarations: uniforms, textures and their states, and an effect's techniques.
#include "base/letter_case.h"
#include "shader/frontend/check/conversions.h"
#include "shader/frontend/hlsl/hlsl.h"

// ---- Textures ----

static bool has_word(const char *text, const char *word) {
    for (; *text; text++)
        if (starts_in_any_case(text, word))
            return true;
    return false;
}

static _Noreturn void refuse_wrapping(const Checker *checker, const Token *at) {
    REFUSE(checker, at, "clamp or wrap both ways, and fold the coordinates in the shader",
           "arclight does not draw a sampler that mirrors, has a border, or wraps only one way");
}

// Unity reads a state from a name such as sampler_linear_repeat.
static Hints state_by_name(const Checker *checker, const Token *name) {
    const char *text = name->text;
    const Hints hints = {.is_nearest = has_word(text, "point"),
                         .repeats = has_word(text, "repeat")};
    const bool names_filter = hints.is_nearest || has_word(text, "linear");
    if (names_filter && (has_word(text, "mirror") || (hints.repeats && has_word(text, "clamp"))))
        refuse_wrapping(checker, name);
    return (Hints){.is_nearest = hints.is_nearest,
                   .repeats = hints.repeats,
                   .has_state = names_filter && (hints.repeats || has_word(text, "clamp"))};
}

// From its {. Gives the name of its texture, or NULL.
static const Token *parse_state(Parser *parser, Hints *hints) {
    const Token *word = parser->next, *texture = NULL, *wraps[2] = {NULL, NULL};
    if (!is_next(parser, "{"))
        expect(parser, "{");
    skip_brackets(parser);
    for (; word + 2 < parser->next; word++) {
        const Token *value = word + 2 + token_is_among(word + 2, "< (");
        if (!token_is(word + 1, "="))
            continue;
        if (equal_in_any_case(word->text, "Texture"))
            texture = value;
        else if (equal_in_any_case(word->text, "MagFilter") ||
                 equal_in_any_case(word->text, "Filter"))
            hints->is_nearest = equal_in_any_case(value->text, "Point") ||
                                has_word(value->text, "MAG_POINT") ||
                                has_word(value->text, "MAG_MIP_POINT");
        else if (equal_in_any_case(word->text, "AddressU") ||
                 equal_in_any_case(word->text, "AddressV"))
            wraps[lower_case(word->text[strlen("Address")]) == 'v'] = value;
        hints->has_state |= has_word(word->text, "Filter") || has_word(word->text, "Address");
    }
    for (int i = 0; i < 2; i++) {
        const bool repeats = wraps[i] && equal_in_any_case(wraps[i]->text, "Wrap");
        if ((wraps[i] && !repeats && !equal_in_any_case(wraps[i]->text, "Clamp")) ||
            (i > 0 && wraps[0] && wraps[1] && repeats != hints->repeats))
            refuse_wrapping(&parser->checker, wraps[i]);
        hints->repeats |= repeats;
    }
    return texture;
}

Variable *texture_named(Parser *parser, const Token *name) {
    Checker *checker = &parser->checker;
    Variable *known = find_by_name(checker->unit->uniforms_by_name, name->text);
    if (known && known->type != &SAMPLER_TYPE)
        REFUSE(checker, name, "give both the same type",
               "\"%.100s\" is a texture here, but not on %s", name->text,
               line_text(checker, known->name, name));
    return known ? known : new_uniform(checker, name, &SAMPLER_TYPE);
}

// Whether the shader passes the name first to a function or a method that starts like this.
static bool is_passed_to(Parser *parser, const Token *name, const char *start) {
    checker_spend(&parser->checker, name, (int)(parser->all.end - parser->next));
    for (const Token *word = parser->next; word + 2 < parser->all.end; word++)
        if (token_is(word + 2, name->text) && token_is(word + 1, "(") &&
            opens_with(word->text, start))
            return true;
    return false;
}

static Variable *state_variable(Checker *checker, const Token *name, Hints hints) {
    Variable *variable = work_alloc(checker->compilation, 1, sizeof *variable);
    double *number = work_alloc(checker->compilation, 1, sizeof *number);
    PUSH(checker->compilation, checker->unit->states,
         ((SamplerState){name, hints.has_state ? hints : state_by_name(checker, name)}));
    *number = checker->unit->states.count;
    *variable = (Variable){name, &STATE_TYPE, STORAGE_GLOBAL,
                           .initial = new_expr(checker, (Expr){EXPR_CONSTANT, FOLDED, &STATE_TYPE,
                                                               name, .numbers = number}),
                           .is_const = true};
    return variable;
}

// `sampler` and `SamplerState` each stand for a mere state or for a texture with its state.
static Variable *parse_sampler(Parser *parser, Effect *effect, const Token *type_name,
                               const Token *name, const char *place) {
    Checker *checker = &parser->checker;
    Hints hints = {0};
    const bool has_block =
        (take(parser, "=") && expect(parser, "sampler_state")) || is_next(parser, "{");
    const Token *source = has_block ? parse_state(parser, &hints) : NULL;
    if (token_is(type_name, STATE_TYPE.name)
            ? !is_passed_to(parser, name, "tex")
            : token_is(type_name, "sampler") &&
                  (is_passed_to(parser, name, "Sample") || is_passed_to(parser, name, "Gather")))
        return state_variable(checker, name, hints);
    Variable *texture = texture_named(parser, source ? source : name);
    if (hints.has_state && texture->hints.has_state &&
        (hints.is_nearest != texture->hints.is_nearest || hints.repeats != texture->hints.repeats))
        REFUSE(checker, name, "give each sampler a texture of its own",
               "arclight does not read the texture \"%.100s\" in two ways", texture->name->text);
    texture->hints.has_state |= hints.has_state;
    texture->hints.is_nearest |= hints.is_nearest;
    texture->hints.repeats |= hints.repeats;
    effect->first_texture = effect->first_texture ? effect->first_texture : texture;
    if (place && (strcmp(place, "T0") == 0 || (strcmp(place, "S0") == 0 && !effect->texture_0)))
        effect->texture_0 = texture;
    return texture;
}

// ---- Uniforms ----

// The shader gets a copy, since it may change a uniform for the rest of the pixel, or declare it
// with another type than its property has.
static Variable *parse_uniform(Parser *parser, const Effect *effect, const Token *name,
                               const ShaderType *type) {
    Checker *checker = &parser->checker;
    const Expr *initial = take(parser, "=") ? parse_initializer(parser, name, type) : NULL;
    type = initial ? initial->type : type;
    Variable *uniform = find_by_name(checker->unit->uniforms_by_name, name->text);
    const Expr *value = uniform                                     ? NULL
                        : initial && initial->kind != EXPR_CONSTANT ? initial
                        : effect->engine_value ? effect->engine_value(parser, name, type)
                                               : NULL;
    if (!value && !uniform) {
        uniform = new_uniform(checker, name, type);
        uniform->initial = initial;
    }
    Variable *global = new_variable(checker, name, type);
    global->initial =
        check_cast(checker, name, value ? value : read_variable(checker, name, uniform), type);
    return global;
}

static Variable *undrawn_variable(Parser *parser, const Token *type_name, const Token *name) {
    Variable *variable = work_alloc(parser->checker.compilation, 1, sizeof *variable);
    *variable = (Variable){name, &SAMPLER_TYPE, .undrawn = type_name->text};
    if ((take(parser, "=") && expect(parser, "sampler_state")) || is_next(parser, "{"))
        parse_state(parser, &(Hints){0});
    return variable;
}

static void parse_uniforms(Parser *parser, Effect *effect, const Token *type_name,
                           const ShaderType *item) {
    do {
        const Token *name = expect_name(parser);
        const ShaderType *type = parse_sizes(parser, item);
        const char *place = parse_semantic(parser);
        Variable *variable = NULL;
        if (type == &SAMPLER_TYPE || type == &STATE_TYPE)
            variable = parse_sampler(parser, effect, type_name, name, place);
        else if (type->kind == TYPE_SAMPLER)
            variable = undrawn_variable(parser, type_name, name);
        else if (type->has_sampler)
            variable = new_uniform(&parser->checker, name, type);
        else
            variable = parse_uniform(parser, effect, name, type);
        declare(&parser->checker, name, false)->variable = variable;
    } while (take(parser, ","));
    expect(parser, ";");
}

// ---- Techniques ----

static void parse_technique(Parser *parser, Effect *effect) {
    while (*parser->next->text && !is_next(parser, "{"))
        parser->next++;
    const Token *word = parser->next;
    if (!is_next(parser, "{"))
        expect(parser, "{");
    skip_brackets(parser);
    const Token *const end = parser->next;
    while (word < end && !equal_in_any_case(word->text, "PixelShader") &&
           !token_is(word, "SetPixelShader"))
        word++;
    // Such as `= compile ps_2_0 f()`, or `(CompileShader(ps_4_0, f()))`.
    for (; word + 2 < end && !effect->entry.name && !token_is(word, ";"); word++) {
        if (!function_named(parser, word[1].text) || !token_is(word + 2, "("))
            continue;
        parser->next = word + 3;
        effect->entry = (EntryPoint){word + 1, parse_values(parser, ")")};
    }
    parser->next = end;
}

static void parse_declaration(Parser *parser, Effect *effect);

static void parse_buffer(Parser *parser, Effect *effect) {
    expect_name(parser);
    parse_semantic(parser);
    const Token *opening = expect(parser, "{");
    enter_nested(parser);
    while (!take(parser, "}")) {
        if (!*parser->next->text)
            REFUSE(&parser->checker, opening, "close every bracket", "this { is not closed");
        parse_declaration(parser, effect);
    }
    leave_nested(parser);
}

static void parse_declaration(Parser *parser, Effect *effect) {
    skip_attributes(parser);
    if (take(parser, ";") || parse_typedef(parser))
        return;
    if (take(parser, "cbuffer") || take(parser, "tbuffer")) {
        parse_buffer(parser, effect);
        return;
    }
    if (starts_in_any_case(parser->next->text, "technique") && !type_at(parser, parser->next)) {
        parse_technique(parser, effect);
        return;
    }
    const Qualifiers qualifiers = parse_qualifiers(parser, "static");
    const Token *type_name = parser->next;
    const ShaderType *type = parse_type(parser, qualifiers);
    if (is_next(parser, ";") || token_is(parser->next + 1, "(") ||
        (qualifiers.storage && !type->has_sampler))
        parse_function_or_variables(parser, qualifiers, type);
    else
        parse_uniforms(parser, effect, type_name, type);
}

void parse_effect(Parser *parser, Effect *effect) {
    while (*parser->next->text)
        parse_declaration(parser, effect);
}
