#include "shader/frontend/rewrite.h"

#include "scene/values/decimal.h"
#include "shader/frontend/declarations.h"
#include "shader/frontend/dialects.h"
#include "shader/frontend/glslang.h"
#include "shader/frontend/project.h"

#include <float.h>
#include <stdio.h>

// Words that GLSL 4.50 keeps for itself, but that are free in Godot and in WebGL.
#define RESERVED                                                                                   \
    "main input output filter active half sample common partition class union enum typedef "       \
    "template this resource goto "                                                                 \
    "inline noinline public static extern external interface long short fixed unsigned superp "    \
    "sizeof cast namespace "                                                                       \
    "using asm volatile buffer shared patch subroutine coherent restrict readonly writeonly "      \
    "packed hvec2 hvec3 hvec4 "                                                                    \
    "fvec2 fvec3 fvec4 atomic_uint gl_FragCoord gl_FragColor gl_FragData"
#define RESERVED_OUTSIDE_GODOT                                                                     \
    "attribute centroid invariant layout precision precise noperspective double"

#define ONLY_IN_GODOT3                                                                             \
    "hint_color hint_albedo hint_black hint_black_albedo hint_white hint_aniso WORLD_MATRIX "      \
    "EXTRA_MATRIX "                                                                                \
    "PROJECTION_MATRIX NORMALMAP NORMALMAP_DEPTH MODULATE LIGHT_VEC LIGHT_HEIGHT LIGHT_UV "        \
    "SHADOW_COLOR SHADOW_VEC"

#define ONLY_IN_GODOT4 "source_color hint_screen_texture group_uniforms"
#define SAMPLERS_OF_GODOT                                                                          \
    "sampler2D sampler2DArray sampler3D samplerCube samplerCubeArray samplerExternalOES"

static const struct {
    const char *old, *name;
} OLD_FUNCTIONS[] = {
    {"texture2D", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod texture2DLodEXT", "textureLod"},
    {"texture2DProjLod texture2DProjLodEXT", "textureProjLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
};

// Godot 4 has no SCREEN_TEXTURE unless the shader declares one, and lets none declare PI.
static Dialect dialect_by_words(const Tokens *tokens) {
    bool declares_screen = false, is_old = false;
    for (int i = 1; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        if (token_is_among(token, ONLY_IN_GODOT4) && token_is_among(token - 1, ": ; }"))
            return GODOT4;
        declares_screen |= token_is(token, "SCREEN_TEXTURE") && token_is(token - 1, "sampler2D") &&
                           token_is(token + 1, ":");
        is_old |= (token_is_word(token) && token_is_among(token, ONLY_IN_GODOT3)) ||
                  (token_is(token, "SCREEN_TEXTURE") && !declares_screen &&
                   !token_is(token - 1, "sampler2D")) ||
                  (token_is_among(token, "PI TAU") && token_is(token - 1, "float"));
    }
    return is_old ? GODOT3 : DIALECT_BY_FILE;
}

static Dialect dialect_of(const Rewrite *rewrite) {
    Compilation *compilation = rewrite->compilation;
    const Token extension = {.text = path_extension(compilation->listing.path)};
    if (!token_is_among(&extension, ".shader .SHADER .gdshader .GDSHADER") &&
        !find_token(&rewrite->tokens, "shader_type"))
        return PLAIN_GLSL;
    Path folder;
    const Dialect *project = find_project(compilation, &folder);
    const Dialect by_project = project ? *project : DIALECT_BY_FILE,
                  own = token_is_among(&extension, ".shader .SHADER")
                            ? GODOT3
                            : dialect_by_words(&rewrite->tokens);
    if (by_project == DIALECT_BY_FILE)
        return own == GODOT3 ? GODOT3 : GODOT4;
    if (own != DIALECT_BY_FILE && own != by_project)
        listing_fail(&compilation->listing, 0, ARC_OK,
                     by_project == GODOT3
                         ? "this looks like Godot 4's, but is read as its project's Godot 3 would"
                         : "this looks like Godot 3's, but is read as its project's Godot 4 would",
                     "set the layer's \"dialect\" to say which is meant", compilation->warning);
    return by_project;
}

// GLSL's families of types, such as dmat3 and uimage2DArray, and its own variables.
static bool is_in_reserved_family(const Token *word) {
    static const char *const families[] = {"gl_", "dvec", "dmat", "image", "sampler"};
    const Token plain = {.text = word->text + (strncmp(word->text + 1, "image", 5) == 0 ||
                                               strncmp(word->text + 1, "sampler", 7) == 0)};
    for (int i = 0; i < COUNT_OF(families); i++)
        if (strncmp(plain.text, families[i], strlen(families[i])) == 0)
            return !token_is_among(&plain, SAMPLERS_OF_GODOT);
    return false;
}

static void rename_word(Rewrite *rewrite, Token *word) {
    const bool is_godot = rewrite->dialect != PLAIN_GLSL;
    if (token_is_among(word, "texture_sdf texture_sdf_normal sdf_to_screen_uv screen_uv_to_sdf") &&
        rewrite->dialect == GODOT4)
        refuse_line(
            rewrite->compilation, word->origin.number, "read a picture of the distances instead",
            "arclight does not draw %s(), since a scene has no light occluders", word->text);
    rewrite->uses_color |= token_is(word, "COLOR");
    if (token_is_among(word, RESERVED) ||
        (is_godot &&
         (token_is_among(word, RESERVED_OUTSIDE_GODOT) || is_in_reserved_family(word)))) {
        Text name = {0};
        add_text(rewrite->compilation, &name, OURS);
        add_text(rewrite->compilation, &name, word->text);
        word->text = name.items;
    }
    for (int i = 0; !is_godot && i < COUNT_OF(OLD_FUNCTIONS); i++)
        word->text =
            token_is_among(word, OLD_FUNCTIONS[i].old) ? OLD_FUNCTIONS[i].name : word->text;
}

// `name` is that of a function, in tokens that end with `end`.
static bool body_names(const Token *name, const Token *end, const char *words) {
    int depth = 0;
    for (const Token *word = name; word < end; word++) {
        depth += token_is(word, "{") - token_is(word, "}");
        if (token_is_among(word, words))
            return true;
        if (depth == 0 && token_is(word, "}"))
            break;
    }
    return false;
}

static void find_traits(Rewrite *rewrite) {
    bool has_seen_vertex = false;
    ShaderTraits *traits = &rewrite->traits;
    const Token *tokens = rewrite->tokens.items;
    for (int i = 2; i < rewrite->tokens.count; i++) {
        const Token *word = &tokens[i];
        if (!has_seen_vertex && token_is(word, "vertex") && token_is(word - 1, "void")) {
            has_seen_vertex = true;
            traits->tells_corners_apart =
                body_names(word, tokens + rewrite->tokens.count, "VERTEX VERTEX_ID UV");
        }
        traits->reads_screen_place |=
            token_is_among(word, "SCREEN_UV FRAGCOORD SCREEN_PIXEL_SIZE hint_screen_texture");
        traits->reads_normals |= token_is_among(
            word, "NORMAL NORMAL_TEXTURE SPECULAR_SHININESS SPECULAR_SHININESS_TEXTURE");
        if (token_is(word, "TEXTURE") && token_is(word + 1, ",") && token_is(word + 2, "UV") &&
            token_is(word + 3, ")"))
            i += 2;
        else
            traits->reads_texel_place |=
                token_is_among(word, "UV TEXTURE TEXTURE_PIXEL_SIZE REGION_RECT");
    }
}

// Godot 3 hands OpenGL each float with six digits, which gives a hash other numbers. The defaults
// of uniforms go another way.
static void shorten_floats(const Rewrite *rewrite) {
    const Tokens *tokens = &rewrite->tokens;
    for (int i = 0; i < tokens->count; i++) {
        i = token_is(&tokens->items[i], "uniform") ? next_punctuator(tokens, i, ";") : i;
        Token *token = &tokens->items[i];
        double number = 0;
        const char *end = parse_decimal(token->text, &number);
        if (!end || !strpbrk(token->text, ".eE") || end[*end == 'f'] || number > (double)FLT_MAX)
            continue;
        char digits[32], text[32];
        snprintf(digits, sizeof digits, "%.5e", (double)(float)number);
        // The locale may have another decimal point.
        snprintf(text, sizeof text, "%c.%.20s", *digits,
                 digits + 1 + strcspn(digits + 1, "0123456789"));
        token->text = work_text(rewrite->compilation, text, strlen(text));
    }
}

// In Godot each case of a switch has names of its own, as if it stood in braces.
static void brace_cases(const Rewrite *rewrite) {
    const Tokens *tokens = &rewrite->tokens;
    bool *in_case = work_alloc(rewrite->compilation, (size_t)tokens->count + 1, sizeof *in_case);
    for (int i = 0, depth = 0; i < tokens->count; i++) {
        Token *token = &tokens->items[i];
        if (token_is(token, "{")) {
            in_case[++depth] = false;
        } else if (token_is(token, "}") && depth > 0) {
            token->text = in_case[depth--] ? "} }" : token->text;
        } else if (token_is_among(token, "case default") && depth > 0) {
            i = next_punctuator(tokens, i, ":");
            if (i >= tokens->count)
                return;
            if (in_case[depth])
                token->text = token_is(token, "case") ? "} case" : "} default";
            tokens->items[i].text = ": {";
            in_case[depth] = true;
        }
    }
}

// In our own code, $ is short for the prefix.
static void add_code(Compilation *compilation, Text *glsl, const char *code, bool is_ours) {
    for (; *code; code++)
        add_text(compilation, glsl, *code == '$' && is_ours ? OURS : (char[]){*code, '\0'});
}

void rewrite_to_glsl(Rewrite *rewrite) {
    Compilation *compilation = rewrite->compilation;
    const Tokens *tokens = &rewrite->tokens;
    rewrite->dialect = rewrite->dialect == DIALECT_BY_FILE ? dialect_of(rewrite) : rewrite->dialect;
    if (rewrite->dialect != PLAIN_GLSL && !find_token(tokens, "shader_type"))
        refuse_line(
            compilation, 0,
            "start it with `shader_type canvas_item;`, or set the layer's \"dialect\" to glsl",
            "the shader has no shader_type");
    for (int i = 0; i < tokens->count; i++) {
        rewrite->open_brackets += token_nesting(&tokens->items[i]);
        if (token_is_word(&tokens->items[i]))
            rename_word(rewrite, &tokens->items[i]);
    }
    if (rewrite->is_for_meshes)
        find_traits(rewrite);
    if (rewrite->dialect == GODOT3)
        shorten_floats(rewrite);
    rewrite_declarations(rewrite);
    add_built_ins(rewrite);
    if (rewrite->dialect != PLAIN_GLSL)
        brace_cases(rewrite);
}

const char *glsl_of(const Rewrite *rewrite) {
    Compilation *compilation = rewrite->compilation;
    const Tokens *tokens = &rewrite->tokens;
    Text glsl = {0};
    add_text(compilation, &glsl, GLSL_VERSION);
    add_code(compilation, &glsl, rewrite->before.items, true);
    for (int i = 0, line = 2; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        for (; line < token->origin.number; line++)
            add_text(compilation, &glsl, "\n");
        add_text(compilation, &glsl, token->follows_space || !*token->text ? " " : "");
        add_code(compilation, &glsl, token->text, token->text[0] && token->text[1]);
    }
    // After code that is cut short, ours would only confuse the error.
    const bool is_whole = rewrite->open_brackets == 0 &&
                          (tokens->count == 0 || !*tokens->items[tokens->count - 1].text ||
                           strchr(";}", *tokens->items[tokens->count - 1].text));
    if (is_whole) {
        add_text(compilation, &glsl, "\n");
        add_code(compilation, &glsl, rewrite->after.items, true);
    }
    return glsl.items;
}
