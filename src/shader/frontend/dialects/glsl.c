#include "shader/frontend/dialects/glsl.h"

#include "shader/frontend/check/constructors.h"
#include "shader/frontend/check/values.h"

#define GIVEN(type, name, value_)                                                                  \
    { OF_GLSL, type, name, ANYWHERE, .value = (value_) }
#define UNIFORM(type, name)                                                                        \
    { OF_GLSL, type, name, ANYWHERE, .role = BUILT_IN_UNIFORM }
#define SIZE_OF(channel) "vec3(textureSize(iChannel" #channel ", 0), 1)"

const BuiltIn GLSL_BUILT_INS[] = {
    {OF_GLSL, "vec2", "rect_uv", .role = BUILT_IN_VARYING},
    {OF_GLSL, "vec2", "rect_pixel", .role = BUILT_IN_VARYING},
    GIVEN("vec4", "gl_FragCoord", "vec4(rect_pixel, 0.5, 1)"),
    {OF_GLSL, "vec4", "gl_FragColor", ANYWHERE, .writers = ANYWHERE},
    {OF_GLSL, "vec4[1]", "gl_FragData", ANYWHERE, .writers = ANYWHERE},
    GIVEN("float", "iTime", "time"),
    GIVEN("float", "iGlobalTime", "time"),
    GIVEN("float", "u_time", "time"),
    GIVEN("float", "iTimeDelta", "1.0 / fps"),
    GIVEN("float", "iFrameRate", "fps"),
    GIVEN("int", "iFrame", "int(frame)"),
    GIVEN("vec3", "iResolution", "vec3(resolution, 1)"),
    GIVEN("vec2", "u_resolution", "resolution"),
    GIVEN("float", "iSampleRate", "44100.0"),
    GIVEN("float[4]", "iChannelTime", "{time, time, time, time}"),
    GIVEN("vec3[4]", "iChannelResolution",
          "{" SIZE_OF(0) ", " SIZE_OF(1) ", " SIZE_OF(2) ", " SIZE_OF(3) "}"),
    GIVEN("vec4", "iDate", "vec4(2000, 0, 1, time)"),
    UNIFORM("vec4", "iMouse"),
    UNIFORM("vec2", "u_mouse"),
    UNIFORM("int", "u_frame"),
    UNIFORM("float", "u_delta"),
    UNIFORM("sampler2D", "iChannel0"),
    UNIFORM("sampler2D", "iChannel1"),
    UNIFORM("sampler2D", "iChannel2"),
    UNIFORM("sampler2D", "iChannel3"),
    {0},
};

Hints glsl_hints_by_name(const char *name) {
    // Shadertoy's channels, and what glslViewer and GLSL Sandbox draw in passes of their own.
    static const char *const starts[] = {
        "iChannel", "u_scene", "u_pyramid", "u_convolutionPyramid", "u_flood", "u_lightShadowMap"};
    bool needs_picture = strstr(name, "buffer") || strstr(name, "Buffer");
    for (int i = 0; i < COUNT_OF(starts); i++)
        needs_picture |= strncmp(name, starts[i], strlen(starts[i])) == 0;
    return (Hints){.takes_image = strcmp(name, "iChannel0") == 0, .needs_picture = needs_picture};
}

// A read-only global that starts as one of the built-in variables, in its own type.
static Variable *stand_in(Parser *parser, const Token *name, const ShaderType *type,
                          const char *built_in) {
    Parser own = own_parser(parser, built_in, name);
    const Expr *value = parse_value(&own);
    value = check_constructor(&own.checker, name, type, (Exprs){&value, 1, 1});
    Variable *variable = new_variable(&parser->checker, name, type);
    variable->initial = value;
    variable->is_input = true;
    return variable;
}

// A shader may declare what a player gives it, such as the time, and then gets that.
static Variable *parse_uniform(Parser *parser, const Token *name, const ShaderType *type) {
    Checker *checker = &parser->checker;
    const BuiltIn *known = find_built_in(checker->language, name->text);
    const Expr *value = take(parser, "=") ? parse_initializer(parser, name, type) : NULL;
    if (known && known->value && !value && is_numeric(type))
        return stand_in(parser, name, type, name->text);
    if (value && value->kind != EXPR_CONSTANT)
        REFUSE(checker, value->token, "write out the numbers", "a uniform's default is a constant");
    const bool is_known =
        known && known->role == BUILT_IN_UNIFORM && type == type_named(known->type);
    // The built-in values that depend on it must see the same one.
    Variable *uniform =
        is_known
            ? built_in_variable(parser, name)
            : new_uniform(checker, name, value ? value->type : implied_size(parser, name, type));
    uniform->initial = value;
    uniform->hints = glsl_hints_by_name(name->text);
    return uniform;
}

// Without a vertex shader, all that can come in is the place within the rect.
static Variable *add_input(Parser *parser, const Token *name, const ShaderType *type) {
    if (type != numeric_type(TYPE_FLOAT, 2))
        REFUSE(&parser->checker, name,
               "make it a uniform; a vec2 gets the place in the rect, from 0 to 1",
               "nothing gives the input \"%.100s\" a value", name->text);
    return stand_in(parser, name, type, "rect_uv");
}

static Variable *add_output(Parser *parser, const Token *name, const ShaderType *type,
                            Variable **output) {
    if (*output)
        REFUSE(&parser->checker, name, "keep the one with the colour",
               "arclight draws one `out`, and this is a second");
    if (type != numeric_type(TYPE_FLOAT, 3) && type != numeric_type(TYPE_FLOAT, 4))
        REFUSE(&parser->checker, name, "make it a vec4 or a vec3", "the `out` is not a colour");
    return *output = new_variable(&parser->checker, name, type);
}

static void parse_declaration(Parser *parser, Variable **output) {
    Checker *checker = &parser->checker;
    if (take(parser, ";") || skip_default_qualifiers(parser))
        return;
    const Token *first = parser->next;
    const Qualifiers qualifiers = parse_qualifiers(parser, "uniform in out varying");
    const Token *storage = qualifiers.storage;
    if (storage && token_is(parser->next + 1, "{") && !is_next(parser, "struct"))
        REFUSE(checker, storage, "declare its members on their own",
               "arclight does not read %s blocks", storage->text);
    if (storage && qualifiers.constant)
        REFUSE(checker, qualifiers.constant, "remove it", "this cannot be const");
    const Symbol *known = find_symbol(checker, parser->next->text);
    if (parser->next != first && known && known->variable && token_is(parser->next + 1, ";")) {
        parser->next += 2; // such as `precise color;`
        return;
    }
    if (storage && take(parser, ";")) // such as `layout(early_fragment_tests) in;`
        return;
    const ShaderType *type = parse_type(parser, qualifiers);
    if (!storage || is_next(parser, ";")) {
        parse_function_or_variables(parser, qualifiers, type);
        return;
    }
    do {
        const Token *name = expect_name(parser);
        const ShaderType *own = parse_sizes(parser, type);
        Variable *variable = token_is(storage, "uniform") ? parse_uniform(parser, name, own)
                             : token_is(storage, "out")   ? add_output(parser, name, own, output)
                                                          : add_input(parser, name, own);
        declare(checker, name, false)->variable = variable;
    } while (take(parser, ","));
    expect(parser, ";");
}

// One with uniforms of its own was written for something else. Shadertoy's are iMouse and the like.
static bool has_only_shadertoy_uniforms(const Unit *unit) {
    for (int i = 0; i < unit->uniforms.count; i++) {
        const char *name = unit->uniforms.items[i]->name->text;
        if (name[0] != 'i' || name[1] < 'A' || name[1] > 'Z')
            return false;
    }
    return true;
}

static void add_stages(Parser *parser, Variable *output) {
    static const char code[] = {
#include "src/shader/frontend/dialects/glsl_stages.glsl.bytes"
    };
    static const Token output_name = {.text = "output"};
    Unit *unit = parser->checker.unit;
    const Function *main = function_named(parser, "main"),
                   *entry = main ? main : function_named(parser, "mainImage");
    if (!entry)
        refuse_line(parser->checker.compilation, 0, "add one, or set the layer's \"dialect\"",
                    "the shader has neither main() nor mainImage()");
    unit->is_shadertoy = !main && has_only_shadertoy_uniforms(unit);
    Parser own = own_parser(parser, code, entry->name);
    share_function(&own, parser, "mainImage", "");
    share_function(&own, parser, "main", "void main() { mainImage(gl_FragColor, rect_pixel); }");
    if (main && !output)
        output = find_by_name(unit->built_ins, "gl_FragData");
    if (!main || !output)
        output = built_in_variable(&own, own_parser(parser, "gl_FragColor", entry->name).next);
    declare(&own.checker, &output_name, false)->variable = output;
    parse_stages(&own);
}

// A shader that declares their sizes itself need not name the channels.
static void add_channels(Parser *parser) {
    const Token *sizes = find_token(parser->all, "iChannelResolution");
    if (!sizes)
        return;
    Parser own = own_parser(parser, "iChannel0 iChannel1 iChannel2 iChannel3", sizes);
    for (const Token *name = own.next; *name->text; name++)
        if (!find_symbol(&parser->checker, name->text))
            built_in_variable(&own, name);
}

void parse_glsl(Parser *parser) {
    const Token *godots = find_token(parser->all, "shader_type");
    if (godots && token_is_word(godots + 1))
        REFUSE(&parser->checker, godots, "set the layer's \"dialect\" to godot3 or godot4",
               "this is one of Godot's shaders, not plain GLSL");
    Variable *output = NULL;
    while (*parser->next->text)
        parse_declaration(parser, &output);
    add_channels(parser);
    add_stages(parser, output);
}
