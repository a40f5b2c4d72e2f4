#include "shader/frontend/dialects/godot_uniforms.h"

#include "base/suggest.h"
#include "shader/frontend/check/conversions.h"
#include "shader/frontend/text/project.h"
#include "shader/numbers.h"

// A uniform has at most one hint of each.
typedef enum HintGroup {
    OF_MEANING,
    OF_COLOR,
    OF_FILTER,
    OF_REPEAT,
    OF_INDEX,
    HINT_GROUPS
} HintGroup;

typedef struct HintRow {
    const char *name;
    unsigned dialects;
    HintGroup group;
    const char *types; // that it is for, with spaces between them; NULL for any
    DefaultTexture default_texture;
} HintRow;

#define TEXTURE_HINT(name, dialects, texture)                                                      \
    { name, dialects, OF_MEANING, "sampler2D", texture }
#define READING_HINT(name, group_)                                                                 \
    { name, OF_GODOT4, group_, .types = "sampler2D" }

static const HintRow HINTS[] = {
    {"source_color", OF_GODOT4, OF_COLOR, .types = "vec3 vec4 sampler2D"},
    {"color_conversion_disabled", OF_GODOT4, OF_MEANING, .types = "vec3 vec4"},
    {"hint_color", OF_GODOT3, OF_COLOR, .types = "vec4"},
    {"hint_range", OF_GODOT, OF_MEANING, .types = "float int"},
    {"hint_enum", OF_GODOT4, OF_MEANING, .types = "int"},
    {"instance_index", OF_GODOT4, .group = OF_INDEX},
    TEXTURE_HINT("hint_screen_texture", OF_GODOT4, DEFAULT_SCREEN),
    TEXTURE_HINT("hint_default_white", OF_GODOT4, DEFAULT_WHITE),
    TEXTURE_HINT("hint_default_black", OF_GODOT4, DEFAULT_BLACK),
    TEXTURE_HINT("hint_default_transparent", OF_GODOT4, DEFAULT_CLEAR),
    TEXTURE_HINT("hint_normal", OF_GODOT, DEFAULT_FLAT_NORMAL),
    TEXTURE_HINT("hint_anisotropy", OF_GODOT4, DEFAULT_ANISOTROPY),
    TEXTURE_HINT("hint_roughness_r", OF_GODOT4, DEFAULT_WHITE),
    TEXTURE_HINT("hint_roughness_g", OF_GODOT4, DEFAULT_WHITE),
    TEXTURE_HINT("hint_roughness_b", OF_GODOT4, DEFAULT_WHITE),
    TEXTURE_HINT("hint_roughness_a", OF_GODOT4, DEFAULT_WHITE),
    TEXTURE_HINT("hint_roughness_gray", OF_GODOT4, DEFAULT_WHITE),
    TEXTURE_HINT("hint_roughness_normal", OF_GODOT4, DEFAULT_FLAT_NORMAL),
    TEXTURE_HINT("hint_white", OF_GODOT3, DEFAULT_WHITE),
    TEXTURE_HINT("hint_albedo", OF_GODOT3, DEFAULT_WHITE),
    TEXTURE_HINT("hint_black", OF_GODOT3, DEFAULT_BLACK),
    TEXTURE_HINT("hint_black_albedo", OF_GODOT3, DEFAULT_BLACK),
    TEXTURE_HINT("hint_transparent", OF_GODOT3, DEFAULT_CLEAR),
    TEXTURE_HINT("hint_aniso", OF_GODOT3, DEFAULT_EVEN_FLOW),
    READING_HINT("filter_nearest", OF_FILTER),
    READING_HINT("filter_linear", OF_FILTER),
    READING_HINT("filter_nearest_mipmap", OF_FILTER),
    READING_HINT("filter_linear_mipmap", OF_FILTER),
    READING_HINT("filter_nearest_mipmap_anisotropic", OF_FILTER),
    READING_HINT("filter_linear_mipmap_anisotropic", OF_FILTER),
    READING_HINT("repeat_enable", OF_REPEAT),
    READING_HINT("repeat_disable", OF_REPEAT),
};

static const HintRow *find_hint(const Checker *checker, const Token *word) {
    Suggestion suggestion = {.word = word->text};
    bool is_known = false;
    for (const HintRow *row = HINTS; row < HINTS + COUNT_OF(HINTS); row++) {
        const bool is_own = row->dialects >> checker->language->dialect & 1;
        if (is_own && token_is(word, row->name))
            return row;
        is_known |= token_is(word, row->name);
    }
    for (const HintRow *row = HINTS; row < HINTS + COUNT_OF(HINTS); row++)
        if (row->dialects >> checker->language->dialect & 1)
            suggestion_offer(&suggestion, row->name);
    REFUSE(checker, word,
           token_is(word, "hint_color") ? "write source_color, or set the layer's \"dialect\""
           : is_known ? "use this Godot's hint for it, or set the layer's \"dialect\""
                      : suggestion_text(&suggestion),
           "%s has no hint \"%.100s\" for a canvas_item shader", checker->language->name,
           word->text);
}

static double parse_hint_number(Parser *parser) {
    const Checker *checker = &parser->checker;
    const Expr *value = parse_value(parser);
    if (!is_scalar(value->type) || value->type->kind == TYPE_BOOL ||
        value->constness < checker->language->size_constness)
        REFUSE(checker, value->token, "write out the number", "%s cannot work this out for a hint",
               checker->language->name);
    return *value->numbers;
}

static void parse_range(Parser *parser, Hints *hints) {
    hints->has_range = true;
    hints->low = parse_hint_number(parser);
    expect(parser, ",");
    hints->high = parse_hint_number(parser);
    hints->step = take(parser, ",") ? parse_hint_number(parser) : 0;
}

static const char *parse_enum_names(Parser *parser) {
    Compilation *compilation = parser->checker.compilation;
    Text names = {0};
    do {
        const char *quoted = parser->next->text;
        if (*quoted != '"' || strlen(quoted) < 2 || quoted[strlen(quoted) - 1] != '"')
            refuse_next(parser, "a name in quotes");
        add_text(compilation, &names, names.items ? "," : "");
        add_text(compilation, &names, work_text(compilation, quoted + 1, strlen(quoted) - 2));
        parser->next++;
    } while (take(parser, ","));
    return keep_text(compilation, names.items);
}

static void parse_hint_arguments(Parser *parser, const Token *word, Hints *hints) {
    enum { INSTANCE_SLOTS = 16 };
    expect(parser, "(");
    if (token_is(word, "hint_range")) {
        parse_range(parser, hints);
    } else if (token_is(word, "hint_enum")) {
        hints->names = parse_enum_names(parser);
    } else {
        const Expr *index = check_known_integer(parser, parse_value(parser), "an instance_index");
        if (*index->numbers < 0 || *index->numbers >= INSTANCE_SLOTS)
            REFUSE(&parser->checker, index->token, "choose another",
                   "an instance_index is from 0 to %d", INSTANCE_SLOTS - 1);
    }
    expect(parser, ")");
}

// `given` has the earlier one of each group.
static void parse_hint(Parser *parser, Variable *uniform, const Token **given) {
    const Checker *checker = &parser->checker;
    const Token *word = parser->next;
    if (!token_is_word(word))
        refuse_next(parser, "a hint");
    const HintRow *row = find_hint(checker, parser->next++);
    const bool follows_color = token_is(word, "color_conversion_disabled");
    if (row->types &&
        !token_is_among(&(Token){.text = array_element(uniform->type)->name}, row->types))
        REFUSE(checker, word, "remove it", "%s is only for %s", word->text, row->types);
    if (uniform->type->kind == TYPE_ARRAY && !follows_color &&
        (row->group == OF_MEANING || row->group == OF_INDEX))
        REFUSE(checker, word, "remove it", "%s is not for an array", word->text);
    if (given[row->group])
        REFUSE(checker, word, "keep one", "the hint %s follows %s", word->text,
               given[row->group]->text);
    if (follows_color && !given[OF_COLOR])
        REFUSE(checker, word, "add that", "%s must follow source_color", word->text);
    given[row->group] = word;
    Hints *hints = &uniform->hints;
    hints->default_texture =
        row->group == OF_MEANING ? row->default_texture : hints->default_texture;
    hints->is_color |= row->group == OF_COLOR;
    hints->is_nearest |= strstr(word->text, "nearest") != NULL;
    hints->has_mipmaps |= strstr(word->text, "mipmap") != NULL;
    hints->repeats |= token_is(word, "repeat_enable");
    if (token_is_among(word, "hint_range hint_enum instance_index"))
        parse_hint_arguments(parser, word, hints);
}

static void parse_hints(Parser *parser, Variable *uniform) {
    const Token *given[HINT_GROUPS] = {0};
    for (const Token *before = take(parser, ":"); before; before = take(parser, ",")) {
        if (token_is(before, ","))
            REQUIRE(&parser->checker, has_many_hints, before, "a second hint", "keep one");
        parse_hint(parser, uniform, given);
    }
    uniform->binding = work_format(parser->checker.compilation, "%s %s %d",
                                   given[OF_FILTER] ? given[OF_FILTER]->text : "",
                                   given[OF_REPEAT] ? given[OF_REPEAT]->text : "",
                                   uniform->hints.default_texture == DEFAULT_SCREEN);
}

static const Expr *parse_default(Parser *parser, const Variable *uniform) {
    Checker *checker = &parser->checker;
    const Token *first = parser->next;
    const ShaderType *type = uniform->type;
    if (!is_numeric(type))
        REFUSE(checker, first, "remove it, and set the uniform in the scene",
               "%s gives no default to %s", checker->language->name, type_text(checker, type));
    const Expr *value = parse_value(parser);
    if (value->constness != LITERAL)
        REFUSE(checker, first, "write out the numbers",
               "in %s, a uniform's default is a plain number, or a constructor of those",
               checker->language->name);
    if (!is_scalar(type) && value->type != type)
        REFUSE(checker, first, work_format(checker->compilation, "write %s(…)", type->name),
               "the default of this %s is %s", type->name, type_text(checker, value->type));
    return is_literal_for(value, type) ? convert(checker, value, type->kind)
                                       : coerce(checker, first, value, type, uniform->name->text);
}

// The project gives its value, in place of any default.
static void read_global(Parser *parser, Variable *uniform) {
    Compilation *compilation = parser->checker.compilation;
    const GodotProject *project = find_project(compilation);
    const Variant *global = project_setting(project, "shader_globals", uniform->name->text);
    if (global->type == VARIANT_DICTIONARY)
        uniform->hints.global_value = dictionary_find(global, "value");
    else if (project->settings)
        listing_fail(&compilation->listing, uniform->name->line, ARC_OK,
                     work_format(compilation,
                                 "the global uniform \"%.100s\" is not in " PROJECT_FILE,
                                 uniform->name->text),
                     "add it in Godot's project settings", compilation->warning);
}

void parse_godot_uniform(Parser *parser, const Token *scope, const ShaderType *type) {
    Checker *checker = &parser->checker;
    if (is_next(parser, "{") || number_kind(type) == TYPE_STRUCT)
        REFUSE(checker, parser->next, "declare its members as plain uniforms",
               "%s does not allow a struct as a uniform", checker->language->name);
    const Token *name = expect_name(parser);
    type = parse_sizes(parser, type);
    if (type->kind == TYPE_ARRAY)
        REQUIRE(checker, has_whole_arrays, name, "an array as a uniform", "read a picture instead");
    const bool is_per_instance = scope && token_is(scope, "instance");
    if (scope && (is_per_instance ? !is_scalar_or_vector(type) : type->kind == TYPE_ARRAY))
        REFUSE(checker, scope, "remove it", "%s uniforms cannot be %s", scope->text,
               type_text(checker, type));
    Variable *uniform = new_uniform(checker, name, type);
    uniform->hints = (Hints){.is_global = scope && !is_per_instance, is_per_instance};
    parser->keeps_digits = true;
    parse_hints(parser, uniform);
    uniform->initial = take(parser, "=") ? parse_default(parser, uniform) : NULL;
    parser->keeps_digits = false;
    declare(checker, name, false)->variable = uniform;
    if (uniform->hints.is_global)
        read_global(parser, uniform);
    if (is_next(parser, ","))
        REQUIRE(checker, has_loose_declarations, parser->next, "two uniforms in one declaration",
                "give each a line of its own");
    expect(parser, ";");
}
