#include "godot/project.h"

#include "base/files/walk.h"
#include "base/letter_case.h"

#include <stdlib.h>
#include <string.h>

static const char IN_PROJECT[] = "res://", BY_UID[] = "uid://";
static const char IMPORTED[] = "res://.godot/imported/";

static bool is_project(const char *folder) {
    Path marker;
    return path_format(&marker, &(arc_error){0}, "%s" PROJECT_FILE, folder) && is_file(marker.text);
}

bool project_folder_of(const char *path, Path *folder) {
    return find_folder_above(path, is_project, folder);
}

bool project_open(Assets *assets, const char *path, GodotProject *project, arc_error *error) {
    project->assets = assets;
    project->settings = NULL;
    if (!project_folder_of(path, &project->folder))
        return true;
    Path file;
    return path_format(&file, error, "%s" PROJECT_FILE, project->folder.text) &&
           (project->settings = assets_get(assets, &GODOT_FILE_ASSET, file.text, error));
}

// ---- Uids ----

// Godot writes a uid, and where it keeps the import, in a file's first lines.
typedef struct FileStart {
    char text[1024];
} FileStart;

static FileStart start_of(const char *path) {
    FileStart start = {""};
    read_start(path, start.text, sizeof start.text - 1);
    return start;
}

static bool holds_own_uid(const char *path) {
    return equal_in_any_case(path_extension(path), ".tscn") ||
           equal_in_any_case(path_extension(path), ".tres");
}

// The first name with that start, or "". A scene has its own uid in its first line, if at all.
static FileStart name_in(const char *path, const char *start) {
    FileStart file = start_of(path), name = {""};
    if (holds_own_uid(path))
        file.text[strcspn(file.text, "]")] = '\0';
    const char *found = strstr(file.text, start);
    if (found)
        memcpy(name.text, found, strcspn(found, "\"\r\n"));
    return name;
}

static bool has_uid(const char *path, const char *uid) {
    static const char *const companions[] = {".import", ".uid"};
    if (holds_own_uid(path))
        return strcmp(name_in(path, BY_UID).text, uid) == 0;
    Path companion;
    for (int i = 0; i < COUNT_OF(companions); i++)
        if (path_format(&companion, &(arc_error){0}, "%s%s", path, companions[i]) &&
            is_file(companion.text))
            return strcmp(name_in(companion.text, BY_UID).text, uid) == 0;
    return is_file(path);
}

// From each uid, and each import under .godot, to the file's path within the project.
typedef struct UidIndex {
    Map paths;
    Arena arena;
} UidIndex;

static bool index_name(UidIndex *index, const char *name, const char *file, size_t length) {
    if (!*name || map_get(&index->paths, name, strlen(name)))
        return true;
    char *path = arena_alloc(&index->arena, length + 1, 1);
    return path && map_put(&index->paths, name, strlen(name), memcpy(path, file, length));
}

static WalkStep index_entry(void *context, WalkEntry found, arc_error *error) {
    Path marker;
    if (found.kind == FILE_FOLDER)
        return path_join(&marker, found.path, ".gdignore", error) && !is_file(marker.text)
                   ? WALK_INTO
                   : WALK_ON;
    const char *extension = path_extension(found.path);
    const bool is_import = strcmp(extension, ".import") == 0,
               is_companion = is_import || strcmp(extension, ".uid") == 0;
    if (!is_companion && !holds_own_uid(found.path))
        return WALK_ON;
    const size_t length = strlen(found.below) - (is_companion ? strlen(extension) : 0);
    if (index_name(context, name_in(found.path, BY_UID).text, found.below, length) &&
        (!is_import ||
         index_name(context, name_in(found.path, IMPORTED).text, found.below, length)))
        return WALK_ON;
    fail_memory(error);
    return WALK_FAILED;
}

static void free_index(void *content) {
    UidIndex *index = content;
    map_free(&index->paths);
    arena_free(&index->arena);
    free(index);
}

// Where a folder cannot be listed, as in a browser, names alone lead to the files.
static void *load_index(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    const Path folder = path_folder(path);
    UidIndex *index = calloc(1, sizeof *index);
    if (!index)
        fail_memory(error);
    else if (walk_folder(*folder.text ? folder.text : ".", index_entry, index, error) ||
             (error->status != ARC_NO_MEMORY && error->status != ARC_CANCELLED))
        return index;
    else
        free_index(index);
    return NULL;
}

// Leaves `path` alone if no file has the name.
static bool look_up(const GodotProject *project, const char *name, Path *path, arc_error *error) {
    static const AssetType type = {"project", PROJECT_FILE, load_index, .free = free_index};
    const UidIndex *index =
        assets_get(project->assets, &type, project->settings->first->path, error);
    const char *found = index ? map_get(&index->paths, name, strlen(name)) : NULL;
    Path moved;
    if (found && path_format(&moved, error, "%s%s", project->folder.text, found) &&
        is_file(moved.text))
        *path = moved;
    return index != NULL;
}

bool project_locate(const GodotProject *project, ResourceName name, Path *path, arc_error *error) {
    const bool is_indexed = opens_with(name.name, BY_UID) || opens_with(name.name, IMPORTED),
               is_in_project = opens_with(name.name, IN_PROJECT);
    if ((is_indexed || is_in_project) && !project->settings) {
        fail(error, ARC_BAD_INPUT, name.name,
             "there is no " PROJECT_FILE " in or above the folder");
        return hint(error, "keep the file in its project");
    }
    *path->text = '\0';
    if (is_indexed) {
        if (!look_up(project, name.name, path, error))
            return false;
        if (*path->text)
            return true;
        fail(error, ARC_BAD_INPUT, name.name, "no file of the project has this name or uid");
        return hint(error, "commit each file's .import or .uid with it, or name it by res://");
    }
    const char *rest = name.name + (is_in_project ? strlen(IN_PROJECT) : 0);
    const Path folder = is_in_project ? project->folder : path_folder(name.from);
    // On its own, "-" would mean standard input.
    const char *start = !*folder.text && strcmp(rest, "-") == 0 ? "./" : folder.text;
    return path_from(path, start, rest + (is_in_project ? strspn(rest, "/") : 0), error) &&
           (!project->settings || !opens_with(name.uid, BY_UID) || has_uid(path->text, name.uid) ||
            look_up(project, name.uid, path, error));
}

// ---- Imports ----

bool import_settings_read(Assets *assets, const char *path, const char *usual_importer,
                          ImportSettings *settings, arc_error *error) {
    Path companion;
    GodotProject project;
    const GodotFile *file = NULL;
    if (!path_format(&companion, error, "%s.import", path) ||
        (is_file(companion.text) &&
         !(file = assets_get(assets, &GODOT_FILE_ASSET, companion.text, error))) ||
        !project_open(assets, path, &project, error))
        return false;
    const char *importer =
        variant_text(entries_find(godot_file_section(file, "remap")->properties, "importer"));
    *settings = (ImportSettings){*importer ? importer : usual_importer,
                                 godot_file_section(file, "params")->properties,
                                 project_setting(&project, "importer_defaults", usual_importer)};
    return true;
}

const Variant *import_setting(const ImportSettings *settings, const char *key) {
    return settings->own.count > 0 ? entries_find(settings->own, key)
                                   : dictionary_find(settings->defaults, key);
}
