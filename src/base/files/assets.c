#include "base/files/assets.h"

#include <stdlib.h>
#include <string.h>

typedef struct PathKey {
    const AssetType *type;
    Path path;
} PathKey;

typedef struct IdentityKey {
    Address type;
    FileId file, folder;
    double changed; // since a deleted file's number is given out again
} IdentityKey;

static const Asset *load(Assets *assets, const AssetType *type, const char *path,
                         arc_error *error) {
    Asset *asset = calloc(1, sizeof *asset);
    if (!asset) {
        fail_memory(error);
        return NULL;
    }
    arc_error warning = {0};
    void *content = type->load ? type->load(assets, path, &warning, error)
                               : type->load_as(type, assets, path, &warning, error);
    *asset = (Asset){assets->first, type, content, NULL};
    if (!asset->content) {
        free(asset);
        return NULL;
    }
    assets->first = asset;
    if (!*warning.message)
        return asset;
    asset->warning = malloc(sizeof warning);
    if (!asset->warning) {
        fail_memory(error);
        return NULL;
    }
    *asset->warning = warning;
    return asset;
}

static IdentityKey identity_of(const AssetType *type, Input input) {
    IdentityKey key = {address_of(type), input.status.id, .changed = input.status.changed};
    if (type->holds_paths) {
        const Path folder = path_folder(input.path);
        key.folder = os_status(*folder.text ? folder.text : ".").id;
    }
    return key;
}

const void *assets_find(const Assets *assets, const AssetType *type, const char *path) {
    PathKey name = {.type = type};
    const Asset *asset =
        path_format(&name.path, &(arc_error){0}, "%s", path)
            ? map_get(&assets->by_path, &name, offsetof(PathKey, path) + strlen(path))
            : NULL;
    return asset ? asset->content : NULL;
}

const void *assets_get(Assets *assets, const AssetType *type, const char *path, arc_error *error) {
    PathKey name;
    name.type = type;
    if (!path_format(&name.path, error, "%s", path))
        return NULL;
    const size_t name_size = offsetof(PathKey, path) + strlen(path);
    const Asset *asset = map_get(&assets->by_path, &name, name_size);
    if (asset)
        return asset->content;
    if (assets->is_frozen) {
        fail(error, ARC_BAD_INPUT, path, "it is not loaded yet");
        return NULL;
    }
    const Input input = input_now(path);
    const bool is_pattern = type->takes_patterns && input.status.kind == FILE_ABSENT;
    const IdentityKey identity = identity_of(type, input);
    asset = is_pattern ? NULL : map_get(&assets->by_identity, &identity, sizeof identity);
    asset = asset ? asset : load(assets, type, path, error);
    if (!asset || (assets->inputs && !is_pattern && !inputs_add(assets->inputs, input, error)))
        return NULL;
    if (map_put(&assets->by_path, &name, name_size, asset) &&
        map_put(&assets->by_identity, &identity, sizeof identity, asset))
        return asset->content;
    fail_memory(error);
    return NULL;
}

bool assets_provide(Assets *assets, const AssetType *type, const char *path, void *content,
                    arc_error *error) {
    if (!content)
        return false;
    Asset *asset = malloc(sizeof *asset);
    if (!asset) {
        type->free(content);
        return fail_memory(error);
    }
    *asset = (Asset){assets->first, type, content, NULL};
    assets->first = asset;
    PathKey name = {.type = type};
    return path_format(&name.path, error, "%s", path) &&
           (map_put(&assets->by_path, &name, offsetof(PathKey, path) + strlen(path), asset) ||
            fail_memory(error));
}

void assets_free(Assets *assets) {
    while (assets->first) {
        Asset *asset = assets->first;
        assets->first = asset->next;
        asset->type->free(asset->content);
        free(asset->warning);
        free(asset);
    }
    map_free(&assets->by_path);
    map_free(&assets->by_identity);
    map_free(&assets->made.by_key);
    arena_free(&assets->made.arena);
}
