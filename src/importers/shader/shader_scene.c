#include "importers/shader/shader_scene.h"

#include "draw/compile/settings.h"
#include "draw/layers/shader/shader_layer.h"
#include "importers/short_paths.h"

#include <string.h>

static const char *const *dialect_names(void) {
    return table_find(&SHADER_LAYER.table, "dialect")->choices;
}

const char *dialect_name(Dialect dialect) {
    return dialect_names()[dialect];
}

// NULL if no override gives that field of the layer a text.
static const char *chosen_text(const arc_scene *scene, const char *field) {
    const char *text = NULL;
    for (const Override *override = scene->overrides; override; override = override->next)
        if (sets_field(field_path(scene, &SHADER_LAYER.table, override->value.key), field))
            text = override->value.type == NODE_STRING ? override->value.text : NULL;
    return text;
}

const ShaderAsset *bare_shader_get(Assets *assets, const char *path, const char *dialect,
                                   const char *common_path, arc_error *error) {
    int index = DIALECT_BY_FILE;
    if (dialect &&
        !choose_name(dialect, "dialect", dialect_names(), DIALECT_BY_FILE, &index, error))
        return NULL;
    const CommonFile *common =
        common_path ? assets_get(assets, &COMMON_FILE_ASSET, common_path, error) : NULL;
    if (common_path && !common)
        return NULL;
    return assets_get(assets, shader_asset_type((Dialect)index, common), path, error);
}

static FullPath full_path(const arc_scene *scene, const FieldTable *uniforms, const char *path) {
    static const char UNIFORMS[] = LAYER_PATH "uniforms.";
    const char *in_layer = path_below(path, scene->name);
    // dissolve.gdshader may well have a uniform "dissolve".
    if (in_layer && path_below(in_layer, "uniforms"))
        return (FullPath){LAYER_PATH, in_layer};
    if (opens_with_field(path, uniforms) && strcmp(path, "dialect") != 0 &&
        strcmp(path, "common") != 0)
        return (FullPath){UNIFORMS, path};
    const FullPath field = field_path(scene, &SHADER_LAYER.table, path);
    return field.start ? field : (FullPath){in_layer ? UNIFORMS : NULL, in_layer};
}

static bool fail_unknown(const FieldTable *uniforms, const Node *value, arc_error *error) {
    const Word word = first_word(value->key);
    Suggestion own = {.word = word.text}, others = own;
    offer_fields(&own, uniforms);
    offer_scene_fields(&others, &SHADER_LAYER.table);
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
    if (!full.start)
        return strcmp(value->key, FILL_FRAMES) == 0 ? fail_fill(scene, error)
                                                    : fail_unknown(uniforms, value, error);
    if (sets_field(full, "shader")) {
        fail(error, ARC_BAD_INPUT, value->source, "the shader cannot be replaced by another");
        return hint(error, "name that file instead");
    }
    if (table_find(uniforms, value->key))
        warn_if_ambiguous(value, warning);
    return override_move(override, full, error);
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
    const ShaderAsset *asset = bare_shader_get(scene->assets, path, chosen_text(scene, "dialect"),
                                               chosen_text(scene, "common"), error);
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
    "shader", (const char *const[]){".gdshader", ".shader", ".frag", ".glsl", NULL}, import_shader,
    .add_template = add_shader_template};
