#include "base/walk.h"

#include <string.h>

typedef struct Walk {
    Visitor *visit;
    void *context;
    arc_error *error;
    Path path;  // of the entry at hand
    size_t top; // the length of the first folder's part in it
    Step last;
} Walk;

// A folder that is being listed.
typedef struct Level {
    Walk *walk;
    const struct Level *parent;
    FileId id;
    size_t length; // of its path, with a slash
} Level;

static void enter(Walk *walk, const Level *parent);

static void visit_entry(void *context, const char *name, FileKind kind) {
    const Level *level = context;
    Walk *walk = level->walk;
    if (walk->last >= WALK_DONE)
        return;
    walk->path.text[level->length] = '\0';
    const Path folder = walk->path;
    walk->last =
        path_join(&walk->path, folder.text, name, walk->error)
            ? walk->visit(walk->context,
                          (Found){walk->path.text, walk->path.text + walk->top, kind}, walk->error)
            : WALK_FAILED;
    if (walk->last == WALK_INTO && kind == FILE_FOLDER)
        enter(walk, level);
}

static void enter(Walk *walk, const Level *parent) {
    const Path folder = walk->path;
    Level level = {walk, parent, os_status(folder.text).id, 0};
    for (const Level *above = parent; above; above = above->parent)
        if (memcmp(&above->id, &level.id, sizeof level.id) == 0)
            return;
    const bool fits = path_join(&walk->path, folder.text, "", walk->error);
    level.length = strlen(walk->path.text);
    walk->top = parent ? walk->top : level.length;
    if (!fits ||
        !(os_list(folder.text, visit_entry, &level) || fail_read(walk->error, folder.text)))
        walk->last = WALK_FAILED;
}

bool walk_folder(const char *folder, Visitor *visit, void *context, arc_error *error) {
    Walk walk = {visit, context, error, .last = WALK_ON};
    if (!path_format(&walk.path, error, "%s", folder))
        return false;
    enter(&walk, NULL);
    return walk.last != WALK_FAILED;
}
