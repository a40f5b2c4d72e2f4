#include "unity/project.h"

#include "base/files/walk.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

static bool has_folder(const char *folder, const char *name) {
    Path path;
    return path_join(&path, folder, name, &(arc_error){0}) && is_folder(path.text);
}

bool is_unity_project(const char *folder) {
    return has_folder(folder, "Assets") && has_folder(folder, "ProjectSettings");
}

static bool has_assets(const char *folder) {
    return has_folder(folder, "Assets");
}

static bool is_package(const char *folder) {
    Path path;
    return path_format(&path, &(arc_error){0}, "%spackage.json", folder) && is_file(path.text);
}

bool unity_project_of(const char *path, Path *folder) {
    return find_folder_above(path, is_unity_project, folder);
}

// A checkout may have only a part of a project.
static bool root_of(const char *path, Path *folder) {
    return unity_project_of(path, folder) || find_folder_above(path, is_package, folder) ||
           find_folder_above(path, has_assets, folder);
}

bool unity_color_space(Assets *assets, const char *path, bool *is_linear, arc_error *error) {
    Path folder, file;
    if (!unity_project_of(path, &folder))
        return true;
    if (!path_format(&file, error, "%sProjectSettings/ProjectSettings.asset", folder.text))
        return false;
    if (!is_file(file.text))
        return true;
    const Yaml *settings = assets_get(assets, &SETTINGS_ASSET, file.text, error);
    *is_linear =
        settings &&
        yaml_number(yaml_find_in_file(settings, "PlayerSettings.m_ActiveColorSpace"), 0) == 1;
    return settings != NULL;
}

// ---- Guids ----

typedef struct GuidIndex {
    Map paths; // by guid
    Arena arena;
} GuidIndex;

static void free_index(void *content) {
    map_free(&((GuidIndex *)content)->paths);
    arena_free(&((GuidIndex *)content)->arena);
    free(content);
}

// Unity writes the guid in a .meta's second line, and imports no folder that ends in ~. Of two
// files with one guid, the first by name counts.
static WalkStep index_entry(void *context, WalkEntry found, arc_error *error) {
    GuidIndex *index = context;
    const size_t length = strlen(found.path);
    if (found.kind == FILE_FOLDER)
        return found.path[length - 1] == '~' && index->paths.count > 0 ? WALK_ON : WALK_INTO;
    if (strcmp(path_extension(found.path), ".meta") != 0)
        return WALK_ON;
    char start[128] = "";
    read_start(found.path, start, sizeof start - 1);
    char *end = strrchr(start, '\n');
    if (end && strlen(start) == sizeof start - 1)
        *end = '\0';
    Arena scratch = {0};
    arc_error cause = {0};
    const Yaml *meta = yaml_parse(found.path, start, "guid", &scratch, &cause);
    const char *guid = meta ? yaml_find_in_file(meta, "guid")->text : "";
    bool is_kept = cause.status != ARC_NO_MEMORY;
    if (*guid && !map_get(&index->paths, guid, strlen(guid))) {
        char *asset = arena_string(&index->arena, found.path);
        if (asset)
            asset[length - strlen(".meta")] = '\0';
        is_kept = asset && map_put(&index->paths, guid, strlen(guid), asset);
    }
    arena_free(&scratch);
    return is_kept || fail_memory(error) ? WALK_ON : WALK_FAILED;
}

static const AssetType GUID_INDEX = {"folder", "Assets", .free = free_index};

// It is no input of a job, since that depends only on the files that it finds.
static const GuidIndex *index_of(Assets *assets, const char *folder, arc_error *error) {
    const GuidIndex *known = assets_find(assets, &GUID_INDEX, folder);
    if (known || assets->is_frozen)
        return known ? known : assets_get(assets, &GUID_INDEX, folder, error);
    GuidIndex *index = calloc(1, sizeof *index);
    if (!index) {
        fail_memory(error);
        return NULL;
    }
    return assets_provide(assets, &GUID_INDEX, folder, index, error) &&
                   walk_folder(folder, index_entry, index, error)
               ? index
               : NULL;
}

bool unity_find_guid(Assets *assets, const char *from, const char *guid, Path *found,
                     arc_error *error) {
    static const char *const folders[] = {"Assets", "Packages", "Library/PackageCache"};
    Path root, folder;
    *found->text = '\0';
    if (!root_of(from, &root))
        root = path_folder(from);
    const bool is_whole = has_assets(root.text);
    for (int i = 0; i < (is_whole ? COUNT_OF(folders) : 1) && !*found->text; i++) {
        if (!path_format(&folder, error, "%s%s", root.text, is_whole ? folders[i] : "."))
            return false;
        if (!is_folder(folder.text))
            continue;
        const GuidIndex *index = index_of(assets, folder.text, error);
        const char *path = index ? map_get(&index->paths, guid, strlen(guid)) : NULL;
        if (!index || (path && !path_format(found, error, "%s", path)))
            return false;
    }
    return true;
}

// ---- Packages ----

typedef struct PackageSearch {
    const char *name;
    size_t length;
    Path *folder;
} PackageSearch;

static bool is_package_named(const PackageSearch *search, const char *folder) {
    enum { LARGEST = 1 << 20 };
    Path path;
    Buffer text = {0};
    cJSON *manifest = path_join(&path, *folder ? folder : ".", "package.json", &(arc_error){0}) &&
                              is_file(path.text) &&
                              read_file(path.text, LARGEST, &text, &(arc_error){0})
                          ? cJSON_Parse(buffer_text(&text))
                          : NULL;
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(manifest, "name"));
    const bool is_it =
        name && strncmp(name, search->name, search->length) == 0 && !name[search->length];
    cJSON_Delete(manifest);
    buffer_free(&text);
    return is_it;
}

static WalkStep try_package(void *context, WalkEntry found, arc_error *error) {
    const PackageSearch *search = context;
    if (found.kind != FILE_FOLDER || !is_package_named(search, found.path))
        return WALK_ON;
    return path_format(search->folder, error, "%s/", found.path) ? WALK_DONE : WALK_FAILED;
}

bool unity_find_path(const char *from, const char *name, Path *found, arc_error *error) {
    static const char *const folders[] = {"Packages", "Library/PackageCache"};
    Path root, package = {""}, folder;
    *found->text = '\0';
    if (!root_of(from, &root))
        return true;
    if (!path_format(found, error, "%s%s", root.text, name))
        return false;
    if (!is_file(found->text) && opens_with(name, "Packages/")) {
        name += strlen("Packages/");
        PackageSearch search = {name, strcspn(name, "/"), &package};
        const bool is_own = find_folder_above(from, is_package, &package) &&
                            is_package_named(&search, package.text);
        for (int i = 0; i < COUNT_OF(folders) && !is_own && (i == 0 || !*package.text); i++) {
            *package.text = '\0';
            if (!path_format(&folder, error, "%s%s", root.text, folders[i]) ||
                (is_folder(folder.text) && !walk_folder(folder.text, try_package, &search, error)))
                return false;
        }
        if ((is_own || *package.text) && name[search.length] &&
            !path_format(found, error, "%s%s", package.text, name + search.length + 1))
            return false;
    }
    if (!is_file(found->text))
        *found->text = '\0';
    return true;
}

// ---- Pictures ----

bool unity_texture_settings(Assets *assets, const char *picture, TextureSettings *settings,
                            arc_error *error) {
    enum { REPEAT, CLAMP, POINT_FILTER = 0, NORMAL_MAP = 1, UNSET = -1 };
    Path path;
    *settings = (TextureSettings){0};
    if (!path_format(&path, error, "%s.meta", picture))
        return false;
    if (!is_file(path.text))
        return true;
    const Yaml *meta = assets_get(assets, &YAML_ASSET, path.text, error);
    if (!meta)
        return false;
    const Yaml *importer = yaml_find_in_file(meta, "TextureImporter"),
               *reading = yaml_find(importer, "textureSettings");
    const double both = yaml_number(yaml_find(reading, "wrapMode"), UNSET), // before Unity 2017
        across = max_double(yaml_number(yaml_find(reading, "wrapU"), both), REPEAT),
                 down = max_double(yaml_number(yaml_find(reading, "wrapV"), both), REPEAT);
    *settings =
        (TextureSettings){*importer->key != '\0',
                          yaml_number(yaml_find(importer, "mipmaps.sRGBTexture"), 1) == 0 ||
                              yaml_number(yaml_find(importer, "textureType"), 0) == NORMAL_MAP,
                          yaml_number(yaml_find(reading, "filterMode"), UNSET) == POINT_FILTER,
                          *reading->key && across == REPEAT,
                          yaml_number(yaml_find(importer, "mipmaps.enableMipMap"), 0) != 0,
                          across != down || across > CLAMP};
    return true;
}
