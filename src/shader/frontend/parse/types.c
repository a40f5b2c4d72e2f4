// Types, and the qualifiers before them.
#include "shader/frontend/parse/parser.h"
#include "shader/frontend/text/literals.h"

#include <math.h>

// `in out` is `inout`.
static const Token *joined_ways(Parser *parser, const Token *word) {
    if (!parser->checker.language->has_loose_declarations || !token_is_among(word, "in out") ||
        !take(parser, token_is(word, "in") ? "out" : "in"))
        return word;
    Token *both =
        memcpy(work_alloc(parser->checker.compilation, 1, sizeof *both), word, sizeof *both);
    both->text = "inout";
    return both;
}

bool is_idle_qualifier(const Parser *parser) {
    const char *words = parser->checker.language->idle_qualifiers;
    return words && token_is_among(parser->next, words) && token_is_word(parser->next + 1);
}

Qualifiers parse_qualifiers(Parser *parser, const char *storages) {
    Qualifiers qualifiers = {0};
    const bool may_interpolate = strstr(storages, "varying") != NULL;
    // In the order that Godot wants.
    const struct {
        const char *words;
        const Token **found;
    } groups[] = {{"const", &qualifiers.constant},
                  {storages, &qualifiers.storage},
                  {may_interpolate ? "flat smooth noperspective" : "", &qualifiers.interpolation},
                  {"lowp mediump highp", &qualifiers.precision}};
    for (int group = 0, last = 0; group < COUNT_OF(groups);) {
        const Token *word =
            take_keyword(parser, may_interpolate ? "precise layout invariant centroid" : "precise");
        if (word && token_is(word, "layout") && is_next(parser, "("))
            skip_brackets(parser); // what in it is not drawn is refused where it is declared
        if (!word && is_idle_qualifier(parser) && !token_is_among(parser->next, storages))
            word = parser->next++;
        if (!word && (word = take_keyword(parser, groups[group].words))) {
            word = joined_ways(parser, word);
            if (*groups[group].found)
                REFUSE(&parser->checker, word, "keep one", "the qualifier %s follows %s",
                       word->text, (*groups[group].found)->text);
            if (group < last)
                REQUIRE(&parser->checker, has_loose_declarations, word, "qualifiers in this order",
                        "move this one to the front");
            *groups[last = group].found = word;
        }
        group = word ? 0 : group + 1;
    }
    return qualifiers;
}

const ShaderType *type_at(const Parser *parser, const Token *name) {
    if (!token_is_word(name))
        return NULL;
    const Symbol *symbol = find_symbol(&parser->checker, name->text);
    if (symbol)
        return symbol->type;
    const Language *language = parser->checker.language;
    if (token_is_among(name, language->undrawn_types))
        REFUSE(&parser->checker, name, "use floats, and sampler2D", "arclight does not draw %s",
               name->text);
    if (language->type_named)
        return language->type_named(name->text);
    const ShaderType *type = type_named(name->text);
    const bool names_both_sides = type && type->kind == TYPE_MATRIX && strchr(name->text, 'x');
    return names_both_sides && !language->has_oblong_matrices ? NULL : type;
}

void refuse_type(const Parser *parser, const Token *name) {
    REFUSE(&parser->checker, name, "check its spelling, or define the struct above this line",
           "%s has no type \"%.100s\"", parser->checker.language->name, name->text);
}

const ShaderType *parse_sizes(Parser *parser, const ShaderType *item) {
    const Token *bracket = take(parser, "[");
    if (!bracket)
        return item;
    const Expr *size = is_next(parser, "]")
                           ? NULL
                           : check_known_integer(parser, parse_value(parser), "an array's size");
    if (size && *size->numbers < 1)
        REFUSE(&parser->checker, size->token, "make it 1 or more", "an array's size is %.0f",
               *size->numbers);
    expect(parser, "]");
    enter_nested(parser);
    item = parse_sizes(parser, item);
    leave_nested(parser);
    return array_type(&parser->checker, bracket, item, size ? *size->numbers : 0);
}

const ShaderType *implied_size(Parser *parser, const Token *name, const ShaderType *type) {
    Checker *checker = &parser->checker;
    if (!is_unsized(type) || type->count > 0 || !checker->language->has_loose_declarations ||
        checker->language->has_casts)
        return type;
    double count = 0;
    checker_spend(checker, name, (int)(parser->all.end - parser->next));
    for (const Token *word = parser->next; word + 3 < parser->all.end; word++)
        if (token_is(word, name->text) && token_is(word + 1, "[") && token_is_number(word + 2) &&
            token_is(word + 3, "]"))
            count = max_double(
                count,
                floor(number_literal(checker->compilation, checker->language, word + 2).value) + 1);
    return array_type(checker, name, type->item, count);
}

static void parse_members(Parser *parser, Variables *members, Trie **names) {
    Checker *checker = &parser->checker;
    if (checker->language->has_semantics && take(parser, ";"))
        return;
    const bool is_flat = is_next(parser, "nointerpolation");
    const Qualifiers qualifiers = parse_qualifiers(parser, "");
    parser->next = qualifiers.constant ? qualifiers.constant : parser->next;
    if (is_next(parser, "const") || is_next(parser, "struct"))
        refuse_next(parser, "a member's type");
    const ShaderType *type = parse_type(parser, qualifiers);
    do {
        Variable *member = work_alloc(checker->compilation, 1, sizeof *member);
        const Token *name = member->name = expect_name(parser);
        if (checker->language->has_semantics && is_next(parser, "("))
            REFUSE(checker, name, "make it a function that takes the struct",
                   "arclight does not draw methods");
        member->type = parse_sizes(parser, type);
        member->semantic = parse_semantic(parser);
        if (is_flat && member->semantic)
            member->semantic = work_format(checker->compilation, FLAT_MARK "%s", member->semantic);
        void **slot = slot_for_name(checker->compilation, names, name->text);
        if (*slot || member->type->size == 0)
            REFUSE(checker, name, *slot ? "give it another name" : "give it a type and a size",
                   "the member \"%.100s\" %s", name->text,
                   *slot ? "is declared a second time" : "holds nothing");
        if (type->has_sampler)
            REQUIRE(checker, has_loose_declarations, name, "a sampler in a struct",
                    "make it a uniform");
        *slot = PUSH(checker->compilation, *members, member);
    } while (take(parser, ","));
    expect(parser, ";");
}

const ShaderType *parse_struct(Parser *parser) {
    const Token *keyword = expect(parser, "struct"),
                *name = is_next(parser, "{") && parser->checker.language->has_loose_declarations
                            ? keyword
                            : expect_name(parser);
    expect(parser, "{");
    Variables members = {0};
    Trie *names = NULL;
    do
        parse_members(parser, &members, &names);
    while (!take(parser, "}"));
    if (members.count == 0)
        REFUSE(&parser->checker, name, "give it a member", "this struct is empty");
    const ShaderType *type = struct_type(&parser->checker, name, members);
    if (name != keyword)
        declare(&parser->checker, name, false)->type = type;
    return type;
}

static int parse_side(Parser *parser, int least) {
    expect(parser, ",");
    const Token *side = parser->next;
    if (!token_is_among(side, least == 1 ? "1 2 3 4" : "2 3 4"))
        refuse_next(parser, least == 1 ? "a size from 1 to 4" : "a size from 2 to 4");
    return *parser->next++->text - '0';
}

// Such as vector<float, 3>, Texture2D<float4> and unsigned int.
static const ShaderType *parse_template(Parser *parser, const Token *name, const ShaderType *type) {
    if (token_is(name, "unsigned") && type_at(parser, parser->next))
        return type_of_kind(type_at(parser, parser->next++), TYPE_UINT);
    if (!is_next(parser, "<") || !(type->has_sampler || token_is_among(name, "vector matrix")))
        return type;
    if (type->has_sampler) {
        skip_brackets(parser);
        return type;
    }
    const ShaderType *number = type_at(parser, ++parser->next);
    if (!number || !is_scalar(number) || (type->kind == TYPE_MATRIX && number->kind != TYPE_FLOAT))
        refuse_next(parser, type->kind == TYPE_MATRIX ? "float" : "a scalar's type");
    parser->next++;
    const int count = parse_side(parser, type->kind == TYPE_MATRIX ? 2 : 1);
    type = type->kind == TYPE_MATRIX ? matrix_type(count, parse_side(parser, 2))
                                     : numeric_type(number->kind, count);
    expect(parser, ">");
    return type;
}

const ShaderType *parse_type(Parser *parser, Qualifiers qualifiers) {
    Checker *checker = &parser->checker;
    const Token *name = parser->next;
    const ShaderType *type = type_at(parser, name);
    if (token_is(name, "struct") && checker->language->has_semantics && type_at(parser, name + 1) &&
        !token_is(name + 2, "{")) {
        type = type_at(parser, name + 1);
        parser->next += 2;
    } else if (token_is(name, "struct")) {
        REQUIRE(checker, has_loose_declarations, name, "a struct here",
                "define it on its own, outside functions");
        type = parse_struct(parser);
    } else if (type) {
        parser->next++;
        type = checker->language->has_semantics ? parse_template(parser, name, type) : type;
    } else if (token_is_word(name) && token_is_word(name + 1) &&
               !token_is_among(name, checker->language->keywords)) {
        refuse_type(parser, name);
    } else {
        refuse_next(parser, "a type");
    }
    if (qualifiers.precision && (number_kind(type) == TYPE_BOOL || type->kind == TYPE_STRUCT))
        REQUIRE(checker, has_loose_declarations, qualifiers.precision,
                "a precision for a bool or a struct", "remove it");
    return parse_sizes(parser, type);
}
