#include "draw/layers/shader/shader_asset.h"

#include "base/letter_case.h"
#include "draw/kernel/picture_asset.h"
#include "godot/project.h"
#include "shader/compile.h"
#include "shader/frontend/unity/includes.h"
#include "unity/project.h"

#include <stdlib.h>

static void free_shader(void *content) {
    shader_free(&((ShaderAsset *)content)->shader);
    free(content);
}

static ShaderAsset *compile_shader(const SourceFile *file, const ShaderOptions *options,
                                   Assets *assets, arc_error *warning, arc_error *error) {
    if (!file)
        return NULL;
    ShaderAsset *asset = malloc(sizeof *asset);
    if (!asset) {
        fail_memory(error);
        return NULL;
    }
    *asset = (ShaderAsset){.assets = assets,
                           .material = options->material ? *options->material : (Material){0}};
    if (shader_compile(file, options, assets, &asset->shader, warning, error) &&
        (make_uniforms_table(asset) || fail_memory(error))) {
        asset->is_in_project = asset->shader.conventions.has_imported_pictures &&
                               project_folder_of(file->path, &(Path){0});
        return asset;
    }
    free_shader(asset);
    return NULL;
}

ShaderAsset *mesh_shader_from(const SourceFile *code, Assets *assets, arc_error *warning,
                              arc_error *error) {
    return compile_shader(code, &(ShaderOptions){GODOT4, .is_for_meshes = true}, assets, warning,
                          error);
}

static void *load_for_meshes(Assets *assets, const char *path, arc_error *warning,
                             arc_error *error) {
    return mesh_shader_from(assets_get(assets, &SOURCE_FILE_ASSET, path, error), assets, warning,
                            error);
}

const AssetType MESH_SHADER_ASSET = {"shader", "orb.gdshader", load_for_meshes, free_shader,
                                     .holds_paths = true};

// ---- Materials ----

static bool blame_reference(const Material *material, Reference reference, const char *cause,
                            const char *remedy, arc_error *error) {
    fail(error, ARC_BAD_INPUT, material->path, "%s (guid %.40s, fileID %.0f)", cause,
         reference.guid, reference.id);
    error->line = reference.line;
    return hint(error, "%s", remedy);
}

static const SourceFile *shader_of_material(Assets *assets, const Material *material,
                                            arc_error *error) {
    const Reference reference = material_shader_reference(material);
    Path path;
    if (reference.is_built_in && unity_built_in_shader(reference.id))
        return unity_built_in_shader(reference.id);
    if (reference.is_built_in)
        blame_reference(material, reference,
                        "of Unity's built-in shaders, arclight has only Sprites/Default and "
                        "UI/Default, and not this one",
                        "give the material a shader whose source is in the project", error);
    else if (!unity_find_guid(assets, material->path, reference.guid, &path, error))
        return NULL;
    else if (*path.text)
        return assets_get(assets, &SOURCE_FILE_ASSET, path.text, error);
    else
        blame_reference(material, reference,
                        "no .meta in the project has the guid of this material's shader",
                        "check the .meta files out too; a package's shader must be in Packages or "
                        "Library/PackageCache",
                        error);
    return NULL;
}

static ShaderAsset *compile_material(Assets *assets, const char *path, ShaderOptions options,
                                     arc_error *warning, arc_error *error) {
    Material material;
    if (!material_open(assets, path, &material, error))
        return NULL;
    Buffer keywords = {0};
    material_add_keywords(&material, &keywords);
    options.material = &material;
    options.keywords = options.keywords ? options.keywords : buffer_text(&keywords);
    ShaderAsset *asset = !keywords.failed || fail_memory(error)
                             ? compile_shader(shader_of_material(assets, &material, error),
                                              &options, assets, warning, error)
                             : NULL;
    buffer_free(&keywords);
    if (asset && !(asset->material.path = arena_string(&asset->shader.arena, path))) {
        free_shader(asset);
        fail_memory(error);
        return NULL;
    }
    return asset;
}

// Unity also imports formats such as PSD and TGA, and keeps textures in other assets.
static bool explain_unread(const char *name, const char *path, arc_error *error) {
    if (error->status != ARC_BAD_INPUT)
        return false;
    const arc_error cause = *error;
    fail(error, ARC_BAD_INPUT, NULL, "the material's texture %.60s is %.200s: %.200s", name, path,
         cause.message);
    return hint(error, "keep it as a PNG or a JPEG, or give the uniform %.100s another picture",
                name);
}

bool take_material_texture(const ShaderAsset *asset, const char *name, SamplerValue *value,
                           arc_error *error) {
    const Material *material = &asset->material;
    const Reference reference =
        material->path ? material_texture(material, name, (double[4]){0}) : (Reference){.guid = ""};
    Path path = {""};
    if (!*reference.guid)
        return true;
    if (!reference.is_built_in &&
        !unity_find_guid(asset->assets, material->path, reference.guid, &path, error))
        return false;
    if (*path.text)
        return (value->image =
                    (Texture *)assets_get(asset->assets, &SAMPLER_TEXTURE, path.text, error)) ||
               explain_unread(name, path.text, error);
    blame_reference(material, reference,
                    reference.is_built_in
                        ? "arclight does not have this built-in texture of Unity's"
                        : "no .meta in the project has the guid of this texture",
                    "", error);
    return hint(error, "restore the picture and its .meta, or give the uniform %.100s a picture",
                name);
}

// ---- A type for each set of options ----

typedef struct ShaderAssetType {
    AssetType type;
    ShaderOptions options;
} ShaderAssetType;

static void *load_shader(const AssetType *type, Assets *assets, const char *path,
                         arc_error *warning, arc_error *error) {
    const ShaderOptions *options = &((const ShaderAssetType *)type)->options;
    if (equal_in_any_case(path_extension(path), ".mat"))
        return compile_material(assets, path, *options, warning, error);
    return compile_shader(assets_get(assets, &SOURCE_FILE_ASSET, path, error), options, assets,
                          warning, error);
}

static const AssetType *new_type(const ShaderOptions *options, const Buffer *key,
                                 GeneratedAssets *made) {
    ShaderAssetType *own = arena_alloc(&made->arena, 1, sizeof *own);
    if (!own)
        return NULL;
    *own = (ShaderAssetType){{"shader", "orb.gdshader", .free = free_shader, .holds_paths = true,
                              .load_as = load_shader},
                             *options};
    const bool is_kept =
        (!options->entry || (own->options.entry = arena_string(&made->arena, options->entry))) &&
        (!options->keywords ||
         (own->options.keywords = arena_string(&made->arena, options->keywords))) &&
        map_put(&made->by_key, key->data, key->size, own);
    return is_kept ? &own->type : NULL;
}

const AssetType *shader_asset_type(Assets *assets, const ShaderOptions *options) {
    Buffer key = {0};
    buffer_printf(&key, "shader %d %d %p", options->dialect, options->is_linear,
                  (const void *)options->common);
    if (options->entry)
        buffer_printf(&key, "%centry %s", '\0', options->entry);
    if (options->keywords)
        buffer_printf(&key, "%ckeywords %s", '\0', options->keywords);
    GeneratedAssets *made = &assets->made;
    os_lock(&made->lock);
    const AssetType *type = key.failed ? NULL : map_get(&made->by_key, key.data, key.size);
    type = type || key.failed ? type : new_type(options, &key, made);
    os_unlock(&made->lock);
    buffer_free(&key);
    return type;
}
