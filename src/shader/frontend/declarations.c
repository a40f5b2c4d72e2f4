#include "shader/frontend/declarations.h"

#include "base/suggest.h"
#include "scene/values/decimal.h"
#include "shader/frontend/dialects.h"
#include "shader/frontend/glslang.h"

// Tokens from `first` up to `end`, which is its ; or the } of a function.
typedef struct Statement {
    int first, end;
} Statement;

static Token *token_at(const Rewrite *rewrite, int index) {
    return &rewrite->tokens.items[index];
}

static void remove_tokens(const Rewrite *rewrite, int first, int end) {
    for (int i = first; i < min_int(end, rewrite->tokens.count); i++)
        token_at(rewrite, i)->text = "";
}

static int choose_word(const Rewrite *rewrite, const Token *word, const char *what,
                       const char *const *known, int count) {
    Suggestion suggestion = {.word = word->text};
    for (int i = 0; i < count; i++) {
        if (token_is(word, known[i]))
            return i;
        suggestion_offer(&suggestion, known[i]);
    }
    refuse_line(rewrite->compilation, word->origin.number, suggestion_text(&suggestion),
                "arclight does not draw the %s \"%.100s\"", what, word->text);
}

static void read_render_modes(Rewrite *rewrite, Statement statement) {
    enum { SKIP_TRANSFORM = MODE_DISABLED + 1, WORLD_COORDINATES, UNSHADED };
    static const char *const modes[] = {[MODE_MIX] = "blend_mix",
                                        [MODE_ADD] = "blend_add",
                                        [MODE_SUB] = "blend_sub",
                                        [MODE_MUL] = "blend_mul",
                                        [MODE_PREMUL_ALPHA] = "blend_premul_alpha",
                                        [MODE_DISABLED] = "blend_disabled",
                                        [SKIP_TRANSFORM] = "skip_vertex_transform",
                                        [WORLD_COORDINATES] = "world_vertex_coords",
                                        [UNSHADED] = "unshaded"};
    for (int i = statement.first + 1; i < statement.end; i++) {
        if (token_is(token_at(rewrite, i), ","))
            continue;
        const int mode =
            choose_word(rewrite, token_at(rewrite, i), "render mode", modes, COUNT_OF(modes));
        rewrite->mode = mode <= MODE_DISABLED ? (RenderMode)mode : rewrite->mode;
        rewrite->skips_transform |= mode == SKIP_TRANSFORM;
        rewrite->has_world_coordinates |= mode == WORLD_COORDINATES;
        rewrite->traits.is_unshaded |= mode == UNSHADED;
    }
}

// Returns the token after the number, or NULL if there is none.
static const Token *read_signed(const Token *token, double *number) {
    const bool is_negative = token_is(token, "-");
    token += is_negative;
    if (!parse_decimal(token->text, number))
        return NULL;
    *number = is_negative ? -*number : *number;
    return token + 1;
}

static void read_range(const Token *token, Hints *hints) {
    token = read_signed(token, &hints->low);
    token = token && token_is(token, ",") ? read_signed(token + 1, &hints->high) : NULL;
    hints->has_range = token != NULL;
    if (token && token_is(token, ","))
        read_signed(token + 1, &hints->step);
}

static const char *read_names(Compilation *compilation, const Token *token) {
    Text names = {0};
    for (; token->written && strchr("\",", *token->written); token++) {
        const char *name = token->written + (*token->written == '"');
        add_text(compilation, &names, work_text(compilation, name, strcspn(name, "\"")));
    }
    return names.items ? keep_text(compilation, names.items) : NULL;
}

// Those of both versions of Godot, since none means two things.
static void read_hint(const Rewrite *rewrite, const Token *hint, Hints *hints) {
    static const char *const known[] = {"source_color",
                                        "hint_color",
                                        "hint_range",
                                        "hint_enum",
                                        "instance_index",
                                        "color_conversion_disabled",
                                        "hint_screen_texture",
                                        "hint_default_white",
                                        "hint_default_black",
                                        "hint_default_transparent",
                                        "hint_normal",
                                        "filter_nearest",
                                        "filter_linear",
                                        "filter_nearest_mipmap",
                                        "filter_linear_mipmap",
                                        "filter_nearest_mipmap_anisotropic",
                                        "filter_linear_mipmap_anisotropic",
                                        "repeat_enable",
                                        "repeat_disable",
                                        "hint_white",
                                        "hint_black",
                                        "hint_albedo",
                                        "hint_black_albedo",
                                        "hint_aniso",
                                        "hint_anisotropy",
                                        "hint_roughness_r",
                                        "hint_roughness_g",
                                        "hint_roughness_b",
                                        "hint_roughness_a",
                                        "hint_roughness_gray",
                                        "hint_roughness_normal"};
    choose_word(rewrite, hint, "hint", known, COUNT_OF(known));
    hints->is_color |= token_is_among(hint, "source_color hint_color");
    hints->is_nearest |= strstr(hint->text, "nearest") != NULL;
    hints->has_mipmaps |= strstr(hint->text, "mipmap") != NULL;
    hints->repeats |= token_is(hint, "repeat_enable");
    hints->default_texture = strstr(hint->text, "black")         ? DEFAULT_BLACK
                             : strstr(hint->text, "transparent") ? DEFAULT_CLEAR
                             : strstr(hint->text, "normal")      ? DEFAULT_FLAT_NORMAL
                             : strstr(hint->text, "hint_aniso")  ? DEFAULT_EVEN_FLOW
                             : strstr(hint->text, "screen")      ? DEFAULT_SCREEN
                                                                 : hints->default_texture;
    if (token_is(hint, "hint_range") && token_is(hint + 1, "("))
        read_range(hint + 2, hints);
    if (token_is(hint, "hint_enum") && token_is(hint + 1, "("))
        hints->names = read_names(rewrite->compilation, hint + 2);
}

// The last word, outside brackets, before the declarator's hints, value or end.
static Token *declared_name(const Rewrite *rewrite, int first, int end) {
    Token *name = NULL;
    for (int i = first; i < end && !token_is_among(token_at(rewrite, i), ": ="); i++) {
        name = token_is_word(token_at(rewrite, i)) ? token_at(rewrite, i) : name;
        i = token_nesting(token_at(rewrite, i)) > 0 ? closing_bracket(&rewrite->tokens, i) : i;
    }
    return name;
}

static const char *joined(const Rewrite *rewrite, const char *const *parts) {
    Text text = {0};
    for (; *parts; parts++)
        add_text(rewrite->compilation, &text, *parts);
    return text.items;
}

static void add_uniform(Rewrite *rewrite, const Token *name, Hints hints) {
    const Declared uniform = {written_name(name->text), name->text, hints,
                              .line = name->origin.number};
    PUSH(rewrite->compilation, rewrite->uniforms, uniform);
    PUSH(rewrite->compilation, rewrite->globals, name->text);
}

static void read_godot_uniform(Rewrite *rewrite, Statement statement, Hints hints) {
    const int colon = next_punctuator(&rewrite->tokens, statement.first, ":=;"),
              value = next_punctuator(&rewrite->tokens, colon, "=;");
    for (int i = colon; i < value; i = next_punctuator(&rewrite->tokens, i + 1, ",=;"))
        read_hint(rewrite, token_at(rewrite, i + 1), &hints);
    const Token *name = declared_name(rewrite, statement.first, colon);
    if (name)
        add_uniform(rewrite, name, hints);
    remove_tokens(rewrite, colon, value);
}

// A shader may declare the time or the resolution itself. Its uniform then gets another name, and
// a variable of the same type takes its place.
static void read_glsl_uniform(Rewrite *rewrite, Statement statement, Token *name,
                              const Token *type) {
    const char *value = host_value_of(name->text);
    if (!value || !token_is_among(name + 1, ", ;")) {
        add_uniform(rewrite, name, hints_by_name(name->text));
        return;
    }
    PUSH(rewrite->compilation, rewrite->globals, name->text);
    Token *end = token_at(rewrite, statement.end);
    end->text = joined(rewrite, (const char *[]){end->text, type->text, " ", name->text, " = ",
                                                 type->text, "(", value, ");", NULL});
    name->text = joined(rewrite, (const char *[]){OURS "unused_", name->text, NULL});
}

// Without a vertex shader, all that can come in is the place within the rect.
static void read_glsl_input(Rewrite *rewrite, Token *name, const Token *type) {
    if (!token_is(type, "vec2"))
        refuse_line(rewrite->compilation, name->origin.number,
                    "make it a uniform; a vec2 gets the place in the rect, from 0 to 1",
                    "nothing gives the input \"%s\" a value", written_name(name->text));
    name->text = joined(rewrite, (const char *[]){name->text, " = " OURS "uv", NULL});
}

static void read_variables(Rewrite *rewrite, Statement statement, const Token *storage,
                           bool is_flat) {
    const Token *type = NULL;
    for (int i = statement.first, end = 0; i < statement.end; i = end + 1) {
        end = min_int(next_punctuator(&rewrite->tokens, i, ",;"), statement.end);
        Token *name = declared_name(rewrite, i, end);
        if (!name || (!type && name == token_at(rewrite, statement.first)))
            return;
        type = type ? type : name - 1;
        if (token_is(storage, "uniform")) {
            read_glsl_uniform(rewrite, statement, name, type);
            continue;
        }
        PUSH(rewrite->compilation, rewrite->globals, name->text);
        if (token_is(storage, "out") && rewrite->output)
            refuse_line(rewrite->compilation, name->origin.number, "keep the one with the colour",
                        "arclight draws one `out`, and this is a second");
        if (token_is(storage, "out") && !token_is_among(type, "vec3 vec4"))
            refuse_line(rewrite->compilation, name->origin.number, "make it a vec4 or a vec3",
                        "the `out` is not a colour");
        if (token_is(storage, "out"))
            rewrite->output = name->text;
        else if (token_is(storage, "varying") && rewrite->dialect != PLAIN_GLSL)
            PUSH(rewrite->compilation, rewrite->varyings, ((Varying){name->text, is_flat}));
        else if (token_is_among(storage, "in varying"))
            read_glsl_input(rewrite, name, type);
    }
}

// Inputs and outputs become plain globals, which the stages are run through.
static void read_declaration(Rewrite *rewrite, Statement statement) {
    Token storage = {.text = ""};
    bool is_flat = false;
    Hints scope = {0};
    for (;; statement.first++) {
        Token *word = token_at(rewrite, statement.first);
        if (token_is(word, "layout") && token_is(word + 1, "(")) {
            const int end =
                min_int(closing_bracket(&rewrite->tokens, statement.first + 1), statement.end - 1);
            remove_tokens(rewrite, statement.first, end + 1);
            statement.first = end;
        } else if (token_is_among(word,
                                  "in out varying flat smooth centroid invariant noperspective") ||
                   (token_is_among(word, "global instance") && token_is(word + 1, "uniform"))) {
            is_flat |= token_is(word, "flat");
            scope.is_global |= token_is(word, "global");
            scope.is_per_instance |= token_is(word, "instance");
            storage = token_is_among(word, "in out varying") ? *word : storage;
            word->text = "";
        } else {
            storage = token_is(word, "uniform") ? *word : storage;
            break;
        }
    }
    const int brace = next_punctuator(&rewrite->tokens, statement.first, "{=;");
    if (token_is(&storage, "uniform") && token_is(token_at(rewrite, brace), "{") &&
        !token_is(token_at(rewrite, statement.first + 1), "struct"))
        refuse_line(rewrite->compilation, storage.origin.number,
                    "declare its members as plain uniforms",
                    "arclight does not read uniform blocks");
    if (token_is(&storage, "uniform") && rewrite->dialect != PLAIN_GLSL)
        read_godot_uniform(rewrite, statement, scope);
    else
        read_variables(rewrite, statement, &storage, is_flat);
}

static void read_function(Rewrite *rewrite, Statement statement, const Token *name) {
    rewrite->has_vertex |= token_is(name, "vertex") && rewrite->dialect != PLAIN_GLSL;
    rewrite->has_fragment |= token_is(name, "fragment");
    rewrite->has_main |= token_is(name, OURS "main");
    rewrite->has_main_image |= token_is(name, "mainImage");
    if (rewrite->dialect == PLAIN_GLSL || !token_is(name, "light"))
        return;
    listing_fail(&rewrite->compilation->listing, name->origin.number, ARC_OK,
                 "light() is ignored, since a scene has no lights",
                 "move what should show into fragment()", rewrite->compilation->warning);
    remove_tokens(rewrite, statement.first, statement.end + 1);
}

static void read_statement(Rewrite *rewrite, Statement statement) {
    const Token *first = token_at(rewrite, statement.first);
    if (token_is(first, "shader_type") && rewrite->dialect == PLAIN_GLSL)
        refuse_line(rewrite->compilation, first->origin.number,
                    "set the layer's \"dialect\" to godot3 or godot4",
                    "this is one of Godot's shaders, not plain GLSL");
    if (rewrite->dialect == PLAIN_GLSL ||
        !token_is_among(first, "shader_type render_mode group_uniforms")) {
        read_declaration(rewrite, statement);
        return;
    }
    if (token_is(first, "shader_type"))
        choose_word(rewrite, first + 1, "shader type", (const char *[]){"canvas_item"}, 1);
    if (token_is(first, "shader_type") && statement.end != statement.first + 2)
        refuse_line(rewrite->compilation, first->origin.number, "add it",
                    "the ; after the shader's type is missing");
    if (token_is(first, "render_mode"))
        read_render_modes(rewrite, statement);
    remove_tokens(rewrite, statement.first, statement.end + 1);
}

void rewrite_declarations(Rewrite *rewrite) {
    const Tokens *tokens = &rewrite->tokens;
    for (Statement statement = {0}; statement.first < tokens->count;
         statement.first = statement.end + 1) {
        const int stop = next_punctuator(tokens, statement.first, "{=;");
        if (stop > statement.first && token_is(token_at(rewrite, stop), "{") &&
            token_is(token_at(rewrite, stop - 1), ")")) {
            statement.end = closing_bracket(tokens, stop);
            read_function(
                rewrite, statement,
                token_at(rewrite, max_int(next_punctuator(tokens, statement.first, "(") - 1, 0)));
        } else {
            statement.end = next_punctuator(tokens, statement.first, ";");
            read_statement(rewrite, statement);
        }
    }
}
