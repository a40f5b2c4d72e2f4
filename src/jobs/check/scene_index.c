#include "jobs/check/scene_index.h"

#include "base/files/walk.h"
#include "base/hash.h"
#include "importers/importer.h"
#include "jobs/batch/folder_content.h"

#include <string.h>

enum { MAX_FOLDERS = 10000 }; // that are searched for a scene that has moved

static bool add_namesake(SceneIndex *index, const char *path, const arc_scene *scene) {
    const char *name = path_name(path);
    const size_t length = (size_t)(path_extension(name) - name);
    Namesake *namesake = arena_alloc(&index->arena, 1, sizeof *namesake);
    if (!namesake)
        return false;
    *namesake = (Namesake){map_get(&index->by_name, name, length),
                           arena_string(&index->arena, path), scene, scene ? IS_SCENE : UNREAD};
    return namesake->path && map_put(&index->by_name, name, length, namesake);
}

// Links give one file several names, and under each it is a scene of its own.
typedef struct Identity {
    FileId file;
    uint64_t name;
} Identity;

static Identity identity_of(const char *path) {
    return (Identity){os_status(path).id, hash_bytes(0, path_name(path), strlen(path_name(path)))};
}

bool scene_index_start(SceneIndex *index) {
    for (int i = 0; !index->is_indexed && i < batch_scene_count(index->batch); i++) {
        const arc_scene *scene = batch_scene(index->batch, i);
        const Identity id = identity_of(scene->path);
        if (!map_put(&index->by_identity, &id, sizeof id, scene) ||
            !add_namesake(index, scene->path, scene))
            return false;
    }
    return index->is_indexed = true;
}

const arc_scene *scene_index_find(const SceneIndex *index, const char *path) {
    const Identity id = identity_of(path);
    return map_get(&index->by_identity, &id, sizeof id);
}

static WalkStep visit_neighbour(void *context, WalkEntry found, arc_error *error) {
    SceneIndex *index = context;
    if (found.kind == FILE_FOLDER && may_hold_scenes(found.path))
        return ++index->folders_entered > MAX_FOLDERS ? WALK_DONE : WALK_INTO;
    if (found.kind != FILE_REGULAR || !importer_of(found.path) ||
        scene_index_find(index, found.path) || add_namesake(index, found.path, NULL))
        return WALK_ON;
    fail_memory(error);
    return WALK_FAILED;
}

// The nearest folder that holds the goldens and all scenes, or the working folder if that does.
static bool find_project(const SceneIndex *index, Path *project, arc_error *error) {
    Path folder;
    if (!path_resolve(project, index->golden, error))
        return false;
    for (int i = 0; i < batch_scene_count(index->batch); i++) {
        if (!path_resolve(&folder, batch_scene(index->batch, i)->folder, error))
            return false;
        while (!path_holds(project->text, folder.text))
            if (!path_go_up(project)) // they are on different drives
                return fail(error, ARC_BAD_INPUT, NULL, "no folder holds goldens and scenes");
    }
    if (!path_resolve(&folder, ".", error))
        return false;
    if (*path_name(folder.text) && path_holds(folder.text, project->text))
        *project = folder;
    return true;
}

static bool search_project(SceneIndex *index, arc_error *error) {
    Path project;
    if (index->has_searched)
        return true;
    index->has_searched = true;
    return (find_project(index, &project, error) &&
            walk_folder(project.text, visit_neighbour, index, error)) ||
           error->status != ARC_NO_MEMORY;
}

bool scene_index_namesakes(SceneIndex *index, const char *name, Namesake **first,
                           arc_error *error) {
    if (!search_project(index, error))
        return false;
    *first = map_get(&index->by_name, name, strlen(name));
    return true;
}

void scene_index_free(SceneIndex *index) {
    arena_free(&index->arena);
    map_free(&index->by_identity);
    map_free(&index->by_name);
}
