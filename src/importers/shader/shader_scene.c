#include "importers/shader/shader_scene.h"

#include "base/letter_case.h"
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

// The fields of the layer that decide how the shader is compiled, and so which uniforms it has.
static bool is_compiler_field(const char *path) {
    return !strcmp(path, "dialect") || !strcmp(path, "common") || !strcmp(path, "entry") ||
           !strcmp(path, "keywords");
}

// What the last override gives that field of the layer or of the scene; or NULL.
static const Node *chosen_value(const arc_scene *scene, const char *field) {
    const Node *value = NULL;
    for (const Override *override = scene->overrides; override; override = override->next) {
        const FullPath path = field_path(scene, &SHADER_LAYER.table, override->value.key);
        value = path.start && strcmp(path.rest, field) == 0 ? &override->value : value;
    }
    return value;
}

static const char *chosen_text(const arc_scene *scene, const char *field) {
    const Node *value = chosen_value(scene, field);
    return value && value->type == NODE_STRING ? value->text : NULL;
}

// A value that is not valid fails later, where the layer is read.
static const AssetType *chosen_type(const arc_scene *scene, Dialect dialect,
                                    const SourceFile *common) {
    const Node *list = chosen_value(scene, "keywords");
    const char *space = chosen_text(scene, "color_space");
    Buffer keywords = {0};
    for (int i = 0; list && i < (list->type == NODE_ARRAY ? list->count : 1); i++) {
        const Node *word = list->type == NODE_ARRAY ? &list->items[i] : list;
        buffer_printf(&keywords, "%s ", word->type == NODE_STRING ? word->text : "");
    }
    const ShaderOptions options = {
        dialect, .is_linear = space ? equal_in_any_case(space, "linear") : scene->is_linear,
        .common = common, .entry = chosen_text(scene, "entry"),
        .keywords = list ? buffer_text(&keywords) : NULL};
    const AssetType *type = keywords.failed ? NULL : shader_asset_type(scene->assets, &options);
    buffer_free(&keywords);
    return type;
}

const ShaderAsset *bare_shader_get(const arc_scene *scene, const char *dialect,
                                   const char *common_path, arc_error *error) {
    int index = DIALECT_BY_FILE;
    if (dialect &&
        !choose_name(dialect, "dialect", dialect_names(), DIALECT_BY_FILE, &index, error))
        return NULL;
    const SourceFile *common =
        common_path ? assets_get(scene->assets, &SOURCE_FILE_ASSET, common_path, error) : NULL;
    if (common_path && !common)
        return NULL;
    const AssetType *type = chosen_type(scene, (Dialect)index, common);
    return type || fail_memory(error) ? assets_get(scene->assets, type, scene->path, error) : NULL;
}

static FullPath full_path(const arc_scene *scene, const FieldTable *uniforms, const char *path) {
    static const char UNIFORMS[] = LAYER_PATH "uniforms.";
    const char *in_layer = path_below(path, scene->name);
    // dissolve.gdshader may well have a uniform "dissolve".
    if (in_layer && path_below(in_layer, "uniforms"))
        return (FullPath){LAYER_PATH, in_layer};
    if (opens_with_field(path, uniforms) && !is_compiler_field(path))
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
    if (sets_field(full, "keywords") && !override_make_list(override))
        return fail_memory(error);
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
    (void)path;
    const ShaderAsset *asset =
        bare_shader_get(scene, chosen_text(scene, "dialect"), chosen_text(scene, "common"), error);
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
    "shader",
    (const char *const[]){".gdshader", ".shader", ".frag", ".glsl", ".hlsl", ".fx", ".mat", NULL},
    import_shader, .add_template = add_shader_template};

// The compiler refuses these by name.
const Importer UNDRAWN_SHADER_IMPORTER = {
    "shader", (const char *const[]){".shadergraph", ".compute", NULL}, .import = import_shader};
