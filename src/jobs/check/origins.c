#include "jobs/check/origins.h"

#include "base/files/walk.h"
#include "jobs/check/label.h"

#include <string.h>

// The folder in which `picture` has the path `name`. Through a link it may have none, and then
// stands for itself.
static bool find_origin(const char *picture, const char *name, Path *origin, arc_error *error) {
    if (!path_resolve(origin, picture, error))
        return false;
    const size_t length = strlen(origin->text), tail = strlen(name);
    if (length > tail && strcmp(origin->text + length - tail, name) == 0)
        origin->text[length - tail] = '\0';
    return true;
}

static bool add_origin(Origins *origins, const char *picture, const char *name, arc_error *error) {
    Path origin;
    return find_origin(picture, name, &origin, error) &&
           (map_put(&origins->folders, origin.text, strlen(origin.text), origins) ||
            fail_memory(error));
}

// A golden whose picture is here shows under which path this folder was once known.
static WalkStep visit_golden(void *context, WalkEntry found, arc_error *error) {
    Origins *origins = context;
    Path picture;
    Label label = {0};
    if (found.kind != FILE_REGULAR)
        return WALK_INTO;
    return path_join(&picture, origins->pictures, found.below, error) &&
                   (!is_file(picture.text) || label_read(found.path, &label, error)) &&
                   (!label.is_picture || add_origin(origins, label.source.text, found.below, error))
               ? WALK_ON
               : WALK_FAILED;
}

bool kind_of_vanished(Origins *origins, const char *name, LeftoverKind *kind, arc_error *error) {
    Path golden, picture, origin;
    Label label;
    if (!path_join(&golden, origins->goldens, name, error) ||
        !label_read(golden.text, &label, error))
        return false;
    if (!label.is_picture || is_file(label.source.text)) {
        *kind = label.is_picture ? OF_ANOTHER_SUITE : VANISHED_BY_ITS_NAME;
        return true;
    }
    if ((origins->folders.count == 0 &&
         !walk_folder(origins->goldens, visit_golden, origins, error)) ||
        !path_join(&picture, origins->pictures, name, error) ||
        !add_origin(origins, picture.text, name, error) ||
        !find_origin(label.source.text, name, &origin, error))
        return false;
    *kind =
        map_get(&origins->folders, origin.text, strlen(origin.text)) ? VANISHED : OF_A_LOST_SUITE;
    return true;
}
