#include "importers/shader/shader_scene.h"

#include "base/suggest.h"
#include "draw/compile/settings.h"
#include "draw/layers/shader/shader_layer.h"
#include "scene/document/path_walk.h"

#include <string.h>

static const char *const *dialect_names(void) {
    return table_find(&SHADER_LAYER.table, "dialect")->choices;
}

const char *dialect_name(Dialect dialect) {
    return dialect_names()[dialect];
}

const ShaderAsset *bare_shader_get(Assets *assets, const char *path, const char *dialect,
                                   arc_error *error) {
    int index = DIALECT_BY_FILE;
    if (dialect &&
        !choose_name(dialect, "dialect", dialect_names(), DIALECT_BY_FILE, &index, error))
        return NULL;
    return assets_get(assets, shader_asset_type((Dialect)index), path, error);
}

// What follows `head` and a dot, or NULL if the path does not open with those.
static const char *after(const char *path, const char *head) {
    const size_t length = strlen(head);
    return strncmp(path, head, length) == 0 && path[length] == '.' ? path + length + 1 : NULL;
}

static bool opens_with_field(const char *path, const FieldTable *table) {
    return table_find(table, first_word(path).text) != NULL;
}

static bool sets_layer_field(const arc_scene *scene, const char *path, const char *field) {
    const char *const forms[] = {path, after(path, scene->name), after(path, "layers.0")};
    for (int i = 0; i < COUNT_OF(forms); i++)
        if (forms[i] && strcmp(forms[i], field) == 0)
            return true;
    return false;
}

// NULL if no override names one.
static const char *chosen_dialect(const arc_scene *scene) {
    const char *dialect = NULL;
    for (const Override *override = scene->overrides; override; override = override->next)
        if (sets_layer_field(scene, override->value.key, "dialect"))
            dialect = override->value.type == NODE_STRING ? override->value.text : NULL;
    return dialect;
}

// A path as the scene needs it, in two parts.
typedef struct FullPath {
    const char *start, *rest; // `start` is NULL if it means nothing
} FullPath;

static FullPath full_path(const arc_scene *scene, const FieldTable *uniforms, const char *path) {
    static const char LAYER[] = "layers.0.", UNIFORMS[] = "layers.0.uniforms.";
    const FieldTable *layer = &SHADER_LAYER.table;
    const char *in_layer = after(path, scene->name), *in_scene = after(path, "scene");
    // dissolve.gdshader may well have a uniform "dissolve".
    if (in_layer && after(in_layer, "uniforms"))
        return (FullPath){LAYER, in_layer};
    if (opens_with_field(path, uniforms) && strcmp(path, "dialect") != 0)
        return (FullPath){UNIFORMS, path};
    if (in_scene && opens_with_field(in_scene, &SCENE_TABLE))
        return (FullPath){"", in_scene};
    if (in_layer && opens_with_field(in_layer, layer))
        return (FullPath){LAYER, in_layer};
    if (opens_with_field(path, &SCENE_TABLE))
        return (FullPath){"", path};
    if (opens_with_field(path, layer))
        return (FullPath){LAYER, path};
    if (opens_with_field(path, &ANIMATION_TABLE))
        return (FullPath){"animation.", path};
    return (FullPath){in_layer ? UNIFORMS : NULL, in_layer};
}

static void offer_fields(Suggestion *suggestion, const FieldTable *table) {
    for (int i = 0; table_field(table, i); i++)
        suggestion_offer(suggestion, table_field(table, i)->name);
}

static bool fail_unknown(const FieldTable *uniforms, const Node *value, arc_error *error) {
    const Word word = first_word(value->key);
    Suggestion own = {.word = word.text}, others = own;
    offer_fields(&own, uniforms);
    offer_fields(&others, &SHADER_LAYER.table);
    offer_fields(&others, &SCENE_TABLE);
    offer_fields(&others, &ANIMATION_TABLE);
    fail(error, ARC_BAD_INPUT, NULL, "\"%.100s\" is no uniform of the shader, and no field",
         word.text);
    if (own.best || others.best)
        hint(error, "%s", suggestion_text(own.best ? &own : &others));
    else
        hint(error, "%s; fields are width, height, frames, image, background and so on",
             uniforms->count > 0 ? suggestion_text(&own) : "the shader has no uniforms");
    return node_blame(value, true, error);
}

static bool redirect(const arc_scene *scene, const FieldTable *uniforms, Override *override,
                     arc_error *warning, arc_error *error) {
    Node *value = &override->value;
    const FullPath full = full_path(scene, uniforms, value->key);
    Path path;
    if (!full.start)
        return fail_unknown(uniforms, value, error);
    if (!path_format(&path, error, "%s%s", full.start, full.rest))
        return false;
    if (strcmp(path.text, "layers.0.shader") == 0) {
        fail(error, ARC_BAD_INPUT, value->source, "the shader cannot be replaced by another");
        return hint(error, "name that file instead");
    }
    if (table_find(uniforms, value->key) && table_find(&SCENE_TABLE, value->key)) {
        fail(warning, ARC_OK, value->source, "this sets the uniform, and not the scene's %s",
             value->key);
        hint(warning, "write uniforms.%s or scene.%s", value->key, value->key);
    }
    value->key = arena_string(&override->arena, path.text);
    return value->key || fail_memory(error);
}

// The nodes of the scene, each list of members in a row.
typedef struct SceneNodes {
    Node top[4], animation[1], layers[1], layer[4];
} SceneNodes;

static bool make_root(arc_scene *scene, const Shader *shader, arc_error *error) {
    const char *file = scene->path;
    SceneNodes *nodes = arena_alloc(&scene->arena, 1, sizeof *nodes);
    if (!nodes)
        return fail_memory(error);
    const int layer_members = COUNT_OF(nodes->layer) - !needs_opaque(shader);
    *nodes = (SceneNodes){
        .top = {node_number(file, "width", BARE_SHADER_SIDE),
                node_number(file, "height", BARE_SHADER_SIDE),
                node_object(file, "animation", nodes->animation, COUNT_OF(nodes->animation)),
                node_list(file, "layers", nodes->layers, COUNT_OF(nodes->layers))},
        .animation = {node_boolean(file, "loop", shader->uses_time)},
        .layers = {node_object(file, NULL, nodes->layer, layer_members)},
        .layer = {node_string(file, "id", scene->name), node_string(file, "type", "shader"),
                  node_string(file, "shader", path_name(file)), node_boolean(file, "opaque", true)},
    };
    scene->root = node_object(file, NULL, nodes->top, COUNT_OF(nodes->top));
    return true;
}

// It points each override at the uniform or the field that it means.
static bool import_shader(arc_scene *scene, const char *path, arc_error *warning,
                          arc_error *error) {
    const ShaderAsset *asset = bare_shader_get(scene->assets, path, chosen_dialect(scene), error);
    if (!asset)
        return false;
    for (Override *override = scene->overrides; override; override = override->next)
        if (!redirect(scene, &asset->table, override, warning, error))
            return false;
    scene->is_unwritten = true;
    scene->default_duration = BARE_SHADER_SECONDS;
    scene->moves = asset->shader.uses_time;
    return make_root(scene, &asset->shader, error);
}

const Importer SHADER_IMPORTER = {
    "shader", (const char *const[]){".gdshader", ".shader", ".frag", ".glsl", NULL}, import_shader};
