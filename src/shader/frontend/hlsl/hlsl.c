// A pixel shader on its own, as a sprite batch runs it.
#include "shader/frontend/hlsl/hlsl.h"

// Only arclight's own code names them.
const BuiltIn HLSL_BUILT_INS[] = {
    {OF_HLSL, "vec2", "rect_uv", .role = BUILT_IN_VARYING},
    {OF_HLSL, "vec4", "TEXCOORD0", .value = "vec4(rect_uv, 0, 1)"},
    {OF_HLSL, "vec4", "COLOR0", .value = "color"},
    {OF_HLSL, "vec4", "pixel_position", .value = "vec4(pixel, 0.5, 1)"},
    {OF_HLSL, "vec4", "target", .value = "vec4(0, 0, 0, 1)"},
    {0},
};

static const char STAGES[] = "vec2 vertex_stage() {"
                             "    rect_uv = pixel;"
                             "    return to_scene * vec3(pixel * size, 1) * zoom; }"
                             "vec4 fragment_stage() { fragment(); return target; }";

static const Token *only_pixel_shader(const Parser *parser) {
    const Token *found = NULL;
    for (const Symbol *symbol = parser->checker.newest; symbol; symbol = symbol->earlier) {
        if (!symbol->function || !gives_target(symbol->function))
            continue;
        if (found)
            REFUSE(&parser->checker, found, "name one with the layer's \"entry\"",
                   "%.100s() and %.100s() could both be the pixel shader", symbol->name->text,
                   found->text);
        found = symbol->name;
    }
    if (!found)
        refuse_line(parser->checker.compilation, 0,
                    "add `: SV_Target` to one, or name it with the layer's \"entry\"",
                    "the shader has no technique, no main(), and no function that gives a target");
    return found;
}

static EntryPoint choose_entry(const Parser *parser, EntryPoint of_technique) {
    const char *wanted = parser->checker.compilation->options.entry;
    if (of_technique.name && (!wanted || token_is(of_technique.name, wanted)))
        return of_technique;
    const Function *named = function_named(parser, wanted ? wanted : "main");
    if (wanted && !named)
        refuse_line(parser->checker.compilation, 0, "check the layer's \"entry\"",
                    "the shader has no function \"%.100s\"", wanted);
    return (EntryPoint){.name = named ? named->name : only_pixel_shader(parser)};
}

void parse_hlsl(Parser *parser) {
    Effect effect = {0};
    parse_effect(parser, &effect);
    Variable *image = effect.texture_0 ? effect.texture_0 : effect.first_texture;
    if (image)
        image->hints.takes_image = true;
    const EntryPoint entry = choose_entry(parser, effect.entry);
    Parser own = own_parser(parser, STAGES, entry.name);
    share_pixel_entry(&own, parser, entry, NULL);
    parse_stages(&own);
}
