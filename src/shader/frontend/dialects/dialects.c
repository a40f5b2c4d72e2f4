#include "shader/frontend/dialects/dialects.h"

#include "base/letter_case.h"
#include "shader/frontend/text/project.h"
#include "shader/types.h"

// Godot 3.0 writes 3, its later releases 4, and Godot 4 writes 5.
enum { FIRST_CONFIG_OF_GODOT4 = 5 };

static bool has(Dialect dialect, const Token *name) {
    const BuiltIn *known = find_built_in(&LANGUAGES[dialect], name->text);
    return known && known->role != BUILT_IN_MISSING;
}

// A keyword speaks for the only Godot that has it. So does a built-in name, unless the shader
// declares that itself: Godot 4 lets none declare PI, and has no SCREEN_TEXTURE of its own.
static Dialect dialect_by_words(Compilation *compilation, TokenRun tokens) {
    Trie *declared = NULL;
    bool is_old = false;
    for (const Token *token = tokens.first + 1; token < tokens.end; token++) {
        const bool is_hint = token_is_among(token - 1, ": ,");
        if (token_is(token, "#") || token_is(token, "group_uniforms") ||
            (is_hint && token_is_among(token, "source_color hint_screen_texture")))
            return GODOT4;
        is_old |= is_hint && token_is_among(token, LANGUAGES[GODOT3].keywords) &&
                  !token_is_among(token, LANGUAGES[GODOT4].keywords);
        if (*token->text < 'A' || *token->text > 'Z')
            continue;
        if (type_named(token[-1].text)) {
            *slot_for_name(compilation, &declared, token->text) = compilation;
            is_old |= token_is_among(token, "PI TAU");
        }
        is_old |= has(GODOT3, token) && !has(GODOT4, token) && !find_by_name(declared, token->text);
    }
    return is_old ? GODOT3 : DIALECT_BY_FILE;
}

Dialect choose_dialect(Compilation *compilation, TokenRun written) {
    const char *extension = path_extension(compilation->listing.path);
    if (equal_in_any_case(extension, ".shadergraph"))
        refuse_line(compilation, 0, "write the shader by hand",
                    "arclight does not draw Shader Graph");
    if (equal_in_any_case(extension, ".compute"))
        refuse_line(compilation, 0, "write a pixel shader",
                    "arclight does not draw compute shaders");
    const bool has_old_name = equal_in_any_case(extension, ".shader");
    if (compilation->options.material ||
        (written.first < written.end && equal_in_any_case(written.first->text, "Shader") &&
         *written.first[1].text == '"'))
        return UNITY;
    if (equal_in_any_case(extension, ".hlsl") || equal_in_any_case(extension, ".fx"))
        return HLSL;
    if (!has_old_name && !equal_in_any_case(extension, ".gdshader") &&
        !find_token(written, "shader_type"))
        return PLAIN_GLSL;
    const Dialect own = has_old_name ? GODOT3 : dialect_by_words(compilation, written);
    const double version =
        variant_number(project_setting(find_project(compilation), "", "config_version"), 0);
    if (version <= 0)
        return own == GODOT3 ? GODOT3 : GODOT4;
    const Dialect by_project = version < FIRST_CONFIG_OF_GODOT4 ? GODOT3 : GODOT4;
    if (own != DIALECT_BY_FILE && own != by_project)
        listing_fail(&compilation->listing, 0, ARC_OK,
                     work_format(compilation,
                                 "this looks like %s's, but is read as its project's %s would",
                                 LANGUAGES[own].name, LANGUAGES[by_project].name),
                     "set the layer's \"dialect\" to say which is meant", compilation->warning);
    return by_project;
}
