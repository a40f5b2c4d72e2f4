// Makes the variables that a shader need not declare.
#include "shader/frontend/parse/parser.h"

// What only arclight's own code sees: some of the host's numbers each.
static const struct {
    const char *type, *name;
    int first;
} HOST_VARIABLES[] = {
    {"float", "time", HOST_TIME},
    {"float", "frame", HOST_FRAME},
    {"float", "fps", HOST_FPS},
    {"vec2", "size", HOST_SIZE},
    {"vec2", "resolution", HOST_RESOLUTION},
    {"vec2", "canvas", HOST_CANVAS},
    {"vec2", "zoom", HOST_ZOOM},
    {"vec4", "color", HOST_COLOR},
    {"mat3x2", "to_scene", HOST_MODEL},
    {"float", "mesh", HOST_MESH},
    {"mat4", "left_corners", POLYGON_CORNERS},
    {"mat4", "right_corners", POLYGON_CORNERS + 2 * CORNER_VALUES},
    {"mat3x2", "to_output", POLYGON_CANVAS},
    {"vec4", "tint", POLYGON_TINT},
    {"vec4", "region", POLYGON_REGION},
    {"vec4", "tile", POLYGON_TILE},
    {"vec4", "limits", POLYGON_LIMITS},
};

static Variable *host_variable(Parser *parser, const Token *name) {
    Variable *variable = work_alloc(parser->checker.compilation, 1, sizeof *variable);
    *variable = (Variable){name, numeric_type(TYPE_FLOAT, 2), .storage = STORAGE_PIXEL};
    if (token_is(name, "pixel"))
        return variable;
    for (int i = 0; i < COUNT_OF(HOST_VARIABLES); i++) {
        if (token_is(name, HOST_VARIABLES[i].name)) {
            *variable = (Variable){name, type_named(HOST_VARIABLES[i].type), STORAGE_HOST,
                                   .slot = HOST_VARIABLES[i].first};
            return variable;
        }
    }
    return NULL;
}

// Its value is parsed first, so that the variables which that names get theirs before it.
static Variable *make_variable(const Parser *user, const Token *name, const BuiltIn *known) {
    const Language *language = user->checker.unit->language;
    Parser own = own_parser(user, known->type, name);
    const ShaderType *type = parse_type(&own, (Qualifiers){0});
    if (known->role == BUILT_IN_UNIFORM || known->role == BUILT_IN_SAMPLER) {
        Variable *uniform = new_uniform(&own.checker, name, type);
        uniform->hints = known->role == BUILT_IN_UNIFORM
                             ? language->hints_by_name(name->text)
                             : (Hints){.default_texture = known->default_texture,
                                       .takes_image = known->default_texture == DEFAULT_IMAGE,
                                       .has_mipmaps = known->default_texture == DEFAULT_SCREEN};
        uniform->binding = name->text;
        return uniform;
    }
    own = own_parser(user, known->value ? known->value : "", name);
    own_flag(&own, "is_mesh", user->checker.unit->is_for_meshes);
    const Expr *initial = known->value ? parse_initializer(&own, name, type) : NULL;
    Variable *variable = new_variable(&own.checker, name, type);
    variable->initial = initial;
    variable->is_const = known->role == BUILT_IN_CONSTANT;
    variable->is_varying = known->role == BUILT_IN_VARYING;
    return variable;
}

Variable *built_in_variable(Parser *parser, const Token *name) {
    Checker *checker = &parser->checker;
    const BuiltIn *known = find_built_in(checker->unit->language, name->text);
    if (!known)
        return checker->is_own ? host_variable(parser, name) : NULL;
    if (!checker->is_own && !(known->readers & current_place(checker)))
        return NULL;
    Variable *variable = find_by_name(checker->unit->built_ins, name->text);
    if (!variable) {
        variable = make_variable(parser, name, known);
        variable->built_in = known;
        *slot_for_name(checker->compilation, &checker->unit->built_ins, name->text) = variable;
    }
    return variable;
}
