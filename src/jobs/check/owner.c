#include "jobs/check/owner.h"

#include "importers/importer.h"
#include "jobs/batch/folder_content.h"

#include <string.h>

// For a scene that is no longer where its label says.
static bool find_by_name(SceneIndex *scene_index, const Label *label, Owner *owner,
                         arc_error *error) {
    Namesake *file = NULL;
    if (!scene_index_namesakes(scene_index, label->scene, &file, error))
        return false;
    for (*owner = (Owner){.is = GONE}; file && owner->is != UNCERTAIN; file = file->next) {
        // orb.gdshader often lies beside orb.json, and neither is where the other has moved to.
        const Importer *importer = importer_or_json(file->path);
        if (importer != importer_or_json(label->source.text))
            continue;
        Content content = CONTENT_SCENE;
        if (file->state == UNREAD) {
            if (importer == &JSON_IMPORTER && !content_of_file(file->path, &content, error))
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

bool owner_find(SceneIndex *scene_index, const Label *label, const arc_scene *likely, Owner *owner,
                arc_error *error) {
    if (!scene_index_start(scene_index))
        return fail_memory(error);
    if (is_file(label->source.text)) {
        const bool is_likely = likely && strcmp(path_name(likely->name), label->scene) == 0 &&
                               is_same_file(likely->path, label->source.text);
        const arc_scene *scene =
            is_likely ? likely : scene_index_find(scene_index, label->source.text);
        *owner = (Owner){scene ? IN_BATCH : ELSEWHERE, scene, label->source.text, false};
        return true;
    }
    if (!find_by_name(scene_index, label, owner, error))
        return false;
    owner->has_moved = true;
    return true;
}
