#include "jobs/check/owner.h"

#include "base/files/walk.h"
#include "base/hash.h"
#include "jobs/batch/folder_content.h"

#include <string.h>

enum { MAX_FOLDERS = 10000 }; // that are searched for a scene that has moved

// The files of one name that may be scenes.
typedef struct Namesake {
    struct Namesake *next;
    const char *path;
    const arc_scene *scene; // if it is in the batch
    enum { UNREAD, IS_SCENE, IS_NOT } state;
} Namesake;

static bool add_namesake(Owners *owners, const char *path, const arc_scene *scene) {
    const char *name = path_name(path);
    const size_t length = (size_t)(path_extension(name) - name);
    Namesake *namesake = arena_alloc(&owners->arena, 1, sizeof *namesake);
    if (!namesake)
        return false;
    *namesake = (Namesake){map_get(&owners->by_name, name, length),
                           arena_string(&owners->arena, path), scene, scene ? IS_SCENE : UNREAD};
    return namesake->path && map_put(&owners->by_name, name, length, namesake);
}

// Links give one file several names, and under each it is a scene of its own.
typedef struct Identity {
    FileId file;
    uint64_t name;
} Identity;

static Identity identity_of(const char *path) {
    return (Identity){os_status(path).id, hash_bytes(0, path_name(path), strlen(path_name(path)))};
}

static bool index_batch(Owners *owners) {
    for (int i = 0; !owners->is_indexed && i < batch_scene_count(owners->batch); i++) {
        const arc_scene *scene = batch_scene(owners->batch, i);
        const Identity id = identity_of(scene->path);
        if (!map_put(&owners->by_identity, &id, sizeof id, scene) ||
            !add_namesake(owners, scene->path, scene))
            return false;
    }
    return owners->is_indexed = true;
}

static const arc_scene *scene_in_batch(const Owners *owners, const char *path) {
    const Identity id = identity_of(path);
    return map_get(&owners->by_identity, &id, sizeof id);
}

static Step visit_neighbour(void *context, Found found, arc_error *error) {
    Owners *owners = context;
    if (found.kind == FILE_FOLDER && may_hold_scenes(found.path))
        return ++owners->folders_entered > MAX_FOLDERS ? WALK_DONE : WALK_INTO;
    if (found.kind != FILE_REGULAR || !(is_scene_name(found.path) || is_shader_name(found.path)) ||
        scene_in_batch(owners, found.path) || add_namesake(owners, found.path, NULL))
        return WALK_ON;
    fail_memory(error);
    return WALK_FAILED;
}

// The nearest folder that holds the goldens and all scenes, or the working folder if that does.
static bool find_project(const Owners *owners, Path *project, arc_error *error) {
    Path folder;
    if (!path_resolve(project, owners->golden, error))
        return false;
    for (int i = 0; i < batch_scene_count(owners->batch); i++) {
        if (!path_resolve(&folder, batch_scene(owners->batch, i)->folder, error))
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

static bool search_project(Owners *owners, arc_error *error) {
    Path project;
    if (owners->has_searched)
        return true;
    owners->has_searched = true;
    return (find_project(owners, &project, error) &&
            walk_folder(project.text, visit_neighbour, owners, error)) ||
           error->status != ARC_NO_MEMORY;
}

// For a scene that is no longer where its label says.
static bool find_by_name(Owners *owners, const Label *label, Owner *owner, arc_error *error) {
    if (!search_project(owners, error))
        return false;
    const char *name = label->scene;
    *owner = (Owner){.is = GONE};
    for (Namesake *file = map_get(&owners->by_name, name, strlen(name));
         file && owner->is != UNCERTAIN; file = file->next) {
        // orb.gdshader often lies beside orb.json, and neither is where the other has moved to.
        const bool is_shader = is_shader_name(file->path);
        if (is_shader != is_shader_name(label->source.text))
            continue;
        Content content = CONTENT_SCENE;
        if (file->state == UNREAD) {
            if (!is_shader && !content_of_file(file->path, &content, error))
                return false;
            file->state = content == CONTENT_SCENE || content == CONTENT_BROKEN ? IS_SCENE : IS_NOT;
        }
        if (file->state == IS_SCENE)
            *owner = owner->is == GONE ? (Owner){file->scene ? IN_BATCH : ELSEWHERE, file->scene,
                                                 file->path, false}
                                       : (Owner){.is = UNCERTAIN};
    }
    return true;
}

bool owner_find(Owners *owners, const Label *label, const arc_scene *likely, Owner *owner,
                arc_error *error) {
    if (!index_batch(owners))
        return fail_memory(error);
    if (is_file(label->source.text)) {
        const bool is_likely = likely && strcmp(path_name(likely->name), label->scene) == 0 &&
                               is_same_file(likely->path, label->source.text);
        const arc_scene *scene = is_likely ? likely : scene_in_batch(owners, label->source.text);
        *owner = (Owner){scene ? IN_BATCH : ELSEWHERE, scene, label->source.text, false};
        return true;
    }
    if (!find_by_name(owners, label, owner, error))
        return false;
    owner->has_moved = true;
    return true;
}

void owners_free(Owners *owners) {
    arena_free(&owners->arena);
    map_free(&owners->by_identity);
    map_free(&owners->by_name);
}
