#include "shader/frontend/dialects/godot.h"

#include "base/suggest.h"
#include "shader/frontend/dialects/godot_uniforms.h"

enum { IN_STAGES = IN_VERTEX | IN_FRAGMENT | IN_LIGHT, PER_PIXEL = IN_FRAGMENT | IN_LIGHT };

#define AS_MAT4(affine)                                                                            \
    "mat4(" affine "[0], 0, 0, " affine "[1], 0, 0, 0, 0, 1, 0, " affine "[2], 0, 1)"
#define SCALING(scale, shift) AS_MAT4("mat3x2((" scale ").x, 0, 0, (" scale ").y, " shift ")")
#define READ(dialects, type, name, places, value_)                                                 \
    { dialects, type, name, places, .value = (value_) }
#define WRITTEN(dialects, type, name, places, value_)                                              \
    { dialects, type, name, places, places, .value = (value_) }
#define SAMPLER(dialects, name, places, texture)                                                   \
    { dialects, "sampler2D", name, places, .role = BUILT_IN_SAMPLER, texture }
#define CONSTANT(name, value_)                                                                     \
    { OF_GODOT4, "float", name, ANYWHERE, .value = (value_), .role = BUILT_IN_CONSTANT }

const BuiltIn GODOT_BUILT_INS[] = {
    {OF_GODOT, "vec2", "UV", IN_STAGES, IN_VERTEX, .role = BUILT_IN_VARYING},
    {OF_GODOT, "vec4", "COLOR", IN_STAGES, IN_VERTEX | IN_FRAGMENT, .role = BUILT_IN_VARYING},
    WRITTEN(OF_GODOT3, "vec2", "VERTEX", IN_VERTEX, NULL),
    WRITTEN(OF_GODOT4, "vec2", "VERTEX", IN_VERTEX | IN_FRAGMENT, NULL),
    READ(OF_GODOT, "float", "TIME", IN_FUNCTIONS, "time"),
    CONSTANT("PI", "3.141592653589793"),
    CONSTANT("TAU", "6.283185307179586"),
    CONSTANT("E", "2.718281828459045"),
    SAMPLER(OF_GODOT, "TEXTURE", PER_PIXEL, DEFAULT_IMAGE),
    SAMPLER(OF_GODOT, "NORMAL_TEXTURE", IN_FRAGMENT, DEFAULT_FLAT_NORMAL),
    SAMPLER(OF_GODOT3, "SCREEN_TEXTURE", IN_FRAGMENT, DEFAULT_SCREEN),
    {OF_GODOT4, "", "SCREEN_TEXTURE",
     .value =
         "declare `uniform sampler2D SCREEN_TEXTURE : hint_screen_texture, filter_linear_mipmap;`",
     .role = BUILT_IN_MISSING},
    SAMPLER(OF_GODOT4, "SPECULAR_SHININESS_TEXTURE", IN_FRAGMENT, DEFAULT_WHITE),
    READ(OF_GODOT, "vec2", "TEXTURE_PIXEL_SIZE", IN_STAGES, "1.0 / vec2(textureSize(TEXTURE, 0))"),
    READ(OF_GODOT3, "vec4", "FRAGCOORD", PER_PIXEL, "vec4(pixel.x, canvas.y - pixel.y, 0.5, 1)"),
    READ(OF_GODOT4, "vec4", "FRAGCOORD", PER_PIXEL, "vec4(pixel, 0, 1)"),
    READ(OF_GODOT3, "vec2", "SCREEN_UV", PER_PIXEL, "vec2(pixel.x, canvas.y - pixel.y) / canvas"),
    READ(OF_GODOT4, "vec2", "SCREEN_UV", PER_PIXEL, "pixel / canvas"),
    READ(OF_GODOT, "vec2", "SCREEN_PIXEL_SIZE", IN_FRAGMENT, "1.0 / canvas"),
    READ(OF_GODOT4, "vec4", "REGION_RECT", IN_FRAGMENT, "is_mesh ? region : vec4(0, 0, 1, 1)"),
    READ(OF_GODOT, "vec2", "POINT_COORD", PER_PIXEL, NULL),
    WRITTEN(OF_GODOT, "float", "POINT_SIZE", IN_VERTEX, "1.0"),
    READ(OF_GODOT, "bool", "AT_LIGHT_PASS", IN_VERTEX | IN_FRAGMENT, NULL),
    {OF_GODOT, "vec3", "NORMAL", PER_PIXEL, IN_FRAGMENT, .value = "vec3(0, 0, 1)"},
    WRITTEN(OF_GODOT3, "vec3", "NORMALMAP", IN_FRAGMENT, "vec3(0, 0, 1)"),
    WRITTEN(OF_GODOT4, "vec3", "NORMAL_MAP", IN_FRAGMENT, "vec3(0, 0, 1)"),
    WRITTEN(OF_GODOT3, "float", "NORMALMAP_DEPTH", IN_FRAGMENT, "1.0"),
    WRITTEN(OF_GODOT4, "float", "NORMAL_MAP_DEPTH", IN_FRAGMENT, "1.0"),
    READ(OF_GODOT4, "vec4", "SPECULAR_SHININESS", PER_PIXEL, "vec4(1)"),
    WRITTEN(OF_GODOT4, "vec2", "SHADOW_VERTEX", IN_FRAGMENT, "pixel"),
    {OF_GODOT4, "vec3", "LIGHT_VERTEX", PER_PIXEL, IN_FRAGMENT, .value = "vec3(pixel, 0)"},
    {OF_GODOT3, "vec4", "MODULATE", IN_STAGES, IN_VERTEX, .value = "vec4(1)"},

    READ(OF_GODOT, "vec4", "INSTANCE_CUSTOM", IN_VERTEX, NULL),
    READ(OF_GODOT, "int", "INSTANCE_ID", IN_VERTEX, NULL),
    READ(OF_GODOT, "int", "VERTEX_ID", IN_VERTEX, "int(pixel.x > 0.0 ? 3.0 - pixel.y : pixel.y)"),
    READ(OF_GODOT4, "vec4", "CUSTOM0", IN_VERTEX, NULL),
    READ(OF_GODOT4, "vec4", "CUSTOM1", IN_VERTEX, NULL),
    READ(OF_GODOT3, "mat4", "WORLD_MATRIX", IN_VERTEX, AS_MAT4("to_scene")),
    READ(OF_GODOT3, "mat4", "EXTRA_MATRIX", IN_VERTEX, "mat4(1)"),
    READ(OF_GODOT3, "mat4", "PROJECTION_MATRIX", IN_VERTEX,
         SCALING("2.0 * zoom / canvas * vec2(1, -1)", "-1, 1")),
    READ(OF_GODOT4, "mat4", "MODEL_MATRIX", IN_VERTEX, AS_MAT4("to_scene")),
    READ(OF_GODOT4, "mat4", "CANVAS_MATRIX", IN_VERTEX,
         "is_mesh ? " AS_MAT4("to_output") " : " SCALING("zoom", "0, 0")),
    READ(OF_GODOT4, "mat4", "SCREEN_MATRIX", IN_VERTEX, SCALING("2.0 / canvas", "-1, -1")),

    WRITTEN(OF_GODOT, "vec4", "LIGHT", IN_LIGHT, NULL),
    WRITTEN(OF_GODOT3, "vec4", "LIGHT_COLOR", IN_LIGHT, NULL),
    WRITTEN(OF_GODOT3, "vec2", "LIGHT_VEC", IN_LIGHT, NULL),
    WRITTEN(OF_GODOT3, "float", "LIGHT_HEIGHT", IN_LIGHT, NULL),
    READ(OF_GODOT3, "vec2", "LIGHT_UV", IN_LIGHT, NULL),
    WRITTEN(OF_GODOT3, "vec2", "SHADOW_VEC", IN_LIGHT, NULL),
    WRITTEN(OF_GODOT3, "vec4", "SHADOW_COLOR", IN_LIGHT, NULL),
    READ(OF_GODOT4, "vec4", "LIGHT_COLOR", IN_LIGHT, NULL),
    READ(OF_GODOT4, "vec3", "LIGHT_POSITION", IN_LIGHT, NULL),
    READ(OF_GODOT4, "vec3", "LIGHT_DIRECTION", IN_LIGHT, NULL),
    READ(OF_GODOT4, "float", "LIGHT_ENERGY", IN_LIGHT, NULL),
    READ(OF_GODOT4, "bool", "LIGHT_IS_DIRECTIONAL", IN_LIGHT, NULL),
    WRITTEN(OF_GODOT4, "vec4", "SHADOW_MODULATE", IN_LIGHT, NULL),
    {0},
};

// ---- Modes ----

enum { SKIP_TRANSFORM = MODE_DISABLED + 1, UNSHADED, WORLD_COORDINATES, MODE_COUNT };

// Where each was given, or NULL.
typedef struct Modes {
    const Token *given[MODE_COUNT], *blend;
} Modes;

static int choose_word(Parser *parser, const char *what, const char *const *known, int count) {
    const Token *word = expect_name(parser);
    Suggestion suggestion = {.word = word->text};
    for (int i = 0; i < count; i++) {
        if (token_is(word, known[i]))
            return i;
        suggestion_offer(&suggestion, known[i]);
    }
    REFUSE(&parser->checker, word, suggestion_text(&suggestion),
           "arclight does not draw the %s \"%.100s\"", what, word->text);
}

static void parse_render_modes(Parser *parser, Modes *modes) {
    static const char *const names[] = {[MODE_MIX] = "blend_mix",
                                        [MODE_ADD] = "blend_add",
                                        [MODE_SUB] = "blend_sub",
                                        [MODE_MUL] = "blend_mul",
                                        [MODE_PREMUL_ALPHA] = "blend_premul_alpha",
                                        [MODE_DISABLED] = "blend_disabled",
                                        [SKIP_TRANSFORM] = "skip_vertex_transform",
                                        [UNSHADED] = "unshaded",
                                        [WORLD_COORDINATES] = "world_vertex_coords"};
    Checker *checker = &parser->checker;
    const bool is_newer = checker->language->has_newer_modes;
    do {
        const Token *word = parser->next;
        const int mode = choose_word(parser, "render mode", names, COUNT_OF(names) - !is_newer);
        const bool blends = mode <= MODE_DISABLED;
        const Token *earlier = blends && is_newer ? modes->blend : modes->given[mode];
        if (earlier)
            REFUSE(checker, word, "keep one", "the render mode %s follows %s", word->text,
                   earlier->text);
        modes->given[mode] = word;
        modes->blend = blends ? word : modes->blend;
        checker->unit->mode = blends ? (RenderMode)mode : checker->unit->mode;
    } while (take(parser, ","));
    expect(parser, ";");
}

// ---- Declarations ----

static void parse_shader_type(Parser *parser) {
    const Token *keyword = find_token(parser->all, "shader_type");
    if (!keyword)
        refuse_line(
            parser->checker.compilation, 0,
            "start it with `shader_type canvas_item;`, or set the layer's \"dialect\" to glsl",
            "the shader has no shader_type");
    if (!take(parser, "shader_type"))
        REFUSE(&parser->checker, keyword, "move it to the top", "the shader_type must come first");
    choose_word(parser, "shader type", (const char *[]){"canvas_item"}, 1);
    expect(parser, ";");
}

// `is_open` is whether there is a group for an empty one to end.
static void parse_group(Parser *parser, bool *is_open) {
    const bool has_name = !*is_open || !is_next(parser, ";");
    if (has_name && expect_name(parser) && take(parser, "."))
        expect_name(parser);
    *is_open = has_name;
    expect(parser, ";");
}

static void parse_varying(Parser *parser, Qualifiers qualifiers, const ShaderType *type) {
    Checker *checker = &parser->checker;
    const Token *name = expect_name(parser);
    type = parse_sizes(parser, type);
    const TypeKind kind = number_kind(type);
    if (!is_numeric(array_element(type)) || (kind == TYPE_BOOL && qualifiers.interpolation))
        REFUSE(checker, name, "make it a float, a vector or a matrix", "%s cannot be %s varying",
               type_text(checker, type), kind == TYPE_BOOL ? "an interpolated" : "a");
    if (kind != TYPE_FLOAT)
        REQUIRE(checker, has_integer_varyings, name, "a varying of ints or bools",
                "make it a float");
    Variable *varying = declare(checker, name, false)->variable = new_variable(checker, name, type);
    varying->is_varying = true;
    varying->is_flat = qualifiers.interpolation && token_is(qualifiers.interpolation, "flat");
    expect(parser, ";");
}

static void parse_declaration(Parser *parser) {
    const Token *scope = take_keyword(parser, "global instance");
    if (scope && !is_next(parser, "uniform"))
        expect(parser, "uniform");
    const Qualifiers qualifiers = parse_qualifiers(parser, "uniform varying");
    const Token *storage = qualifiers.storage, *misplaced = storage ? qualifiers.constant : NULL;
    if (!misplaced && !(storage && token_is(storage, "varying")))
        misplaced = qualifiers.interpolation;
    if (misplaced)
        REFUSE(&parser->checker, misplaced, "remove it", "this cannot be %s", misplaced->text);
    if (!storage && is_next(parser, ";"))
        REQUIRE(&parser->checker, has_loose_declarations, parser->next, "a ; on its own here",
                "remove it");
    const ShaderType *type = parse_type(parser, qualifiers);
    if (!storage)
        parse_function_or_variables(parser, qualifiers, type);
    else if (token_is(storage, "varying"))
        parse_varying(parser, qualifiers, type);
    else
        parse_godot_uniform(parser, scope, type);
}

static void check_varyings(const Checker *checker) {
    for (int i = 0; i < checker->unit->globals.count; i++) {
        const Variable *varying = checker->unit->globals.items[i];
        if (varying->is_varying && is_integer(number_kind(varying->type)) && !varying->is_flat &&
            varying->owner != STAGE_FRAGMENT)
            REFUSE(checker, varying->name, "write `varying flat`",
                   "a varying of integers cannot be interpolated");
    }
}

// ---- Stages ----

// Whether the body of a function names one of the words.
static bool body_names(const Function *function, const char *words) {
    int depth = 0;
    for (const Token *word = function->name;
         depth > 0 || !token_is(word - 1, "}") || word == function->name; word++) {
        depth += token_is(word, "{") - token_is(word, "}");
        if (token_is_among(word, words))
            return true;
    }
    return false;
}

static void find_traits(TokenRun tokens, const Function *vertex, ShaderTraits *traits) {
    traits->tells_corners_apart = vertex && body_names(vertex, "VERTEX VERTEX_ID UV");
    traits->reads_screen_place =
        find_token(tokens, "SCREEN_UV FRAGCOORD SCREEN_PIXEL_SIZE hint_screen_texture");
    traits->reads_normals =
        find_token(tokens, "NORMAL NORMAL_TEXTURE SPECULAR_SHININESS SPECULAR_SHININESS_TEXTURE");
    for (const Token *word = tokens.first; word < tokens.end; word++) {
        if (token_is(word, "TEXTURE") && token_is(word + 1, ",") && token_is(word + 2, "UV") &&
            token_is(word + 3, ")"))
            word += 2;
        else
            traits->reads_texel_place |=
                token_is_among(word, "UV TEXTURE TEXTURE_PIXEL_SIZE REGION_RECT");
    }
}

static void add_stages(Parser *parser, const Modes *modes) {
    static const char code[] = {
#include "src/shader/frontend/dialects/godot_stages.glsl.bytes"
    };
    Checker *checker = &parser->checker;
    Unit *unit = checker->unit;
    const Function *vertex = function_named(parser, "vertex"),
                   *light = function_named(parser, "light");
    if (light)
        listing_fail(&checker->compilation->listing, light->name->line, ARC_OK,
                     "light() is ignored, since a scene has no lights",
                     "move what should show into fragment()", checker->compilation->warning);
    unit->has_vertex = vertex;
    unit->traits.is_unshaded = modes->given[UNSHADED];
    if (unit->is_for_meshes)
        find_traits(parser->all, vertex, &unit->traits);
    Parser own = own_parser(parser, code, &(Token){.text = ""});
    share_function(&own, parser, "vertex", "void vertex() {}");
    share_function(&own, parser, "fragment", "void fragment() {}");
    own_flag(&own, "is_mesh", unit->is_for_meshes);
    own_flag(&own, "skips_transform", modes->given[SKIP_TRANSFORM]);
    own_flag(&own, "has_world_coordinates", modes->given[WORLD_COORDINATES]);
    own_flag(&own, "starts_with_texture",
             checker->language->starts_with_texture || !find_token(parser->all, "COLOR"));
    parse_stages(&own);
    // On a rect it is the same at all corners, unless vertex() changes it.
    built_in_variable(&own, &(Token){.text = "COLOR"})->is_flat = !vertex && !unit->is_for_meshes;
}

void parse_godot(Parser *parser) {
    Modes modes = {{0}, NULL};
    bool is_in_group = false;
    parse_shader_type(parser);
    while (*parser->next->text) {
        if (take(parser, "render_mode")) {
            parse_render_modes(parser, &modes);
        } else if (take_keyword(parser, "group_uniforms")) {
            parse_group(parser, &is_in_group);
        } else if (is_next(parser, "struct")) {
            parse_struct(parser);
            expect(parser, ";");
        } else {
            parse_declaration(parser);
        }
    }
    check_varyings(&parser->checker);
    add_stages(parser, &modes);
}
