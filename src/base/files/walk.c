#include "base/files/walk.h"

#include "base/arena.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct FolderEntry {
    const char *name;
    FileKind kind;
} FolderEntry;

typedef struct Entries {
    Buffer list;
    Arena names;
} Entries;

static void add_entry(void *context, const char *name, FileKind kind) {
    Entries *entries = context;
    if (*name == '.')
        return;
    const FolderEntry entry = {arena_string(&entries->names, name), kind};
    entries->list.failed |= !entry.name;
    buffer_add(&entries->list, &entry, sizeof entry);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

bool list_folder(const char *folder, EntryVisitor *visit, void *context) {
    Entries entries = {0};
    const bool is_whole = os_list(folder, add_entry, &entries) && !entries.list.failed;
    const int fault = entries.list.failed ? ENOMEM : errno,
              count = is_whole ? BUFFER_COUNT(&entries.list, FolderEntry) : 0;
    FolderEntry *sorted = BUFFER_ITEMS(&entries.list, FolderEntry);
    if (count > 0)
        qsort(sorted, (size_t)count, sizeof *sorted, by_name);
    for (int i = 0; i < count; i++)
        visit(context, sorted[i].name, sorted[i].kind);
    buffer_free(&entries.list);
    arena_free(&entries.names);
    errno = fault;
    return is_whole;
}

typedef struct Walk {
    Visitor *visit;
    void *context;
    arc_error *error;
    Path path;  // of the current entry
    size_t top; // the length of the first folder's part in it
    WalkStep last;
} Walk;

// A folder that is being listed.
typedef struct OpenFolder {
    Walk *walk;
    const struct OpenFolder *parent;
    FileId id;
    size_t length; // of its path, with a slash
} OpenFolder;

static void enter(Walk *walk, const OpenFolder *parent);

static void visit_entry(void *context, const char *name, FileKind kind) {
    const OpenFolder *level = context;
    Walk *walk = level->walk;
    if (walk->last >= WALK_DONE)
        return;
    walk->path.text[level->length] = '\0';
    const Path folder = walk->path;
    walk->last = path_join(&walk->path, folder.text, name, walk->error)
                     ? walk->visit(walk->context,
                                   (WalkEntry){walk->path.text, walk->path.text + walk->top, kind},
                                   walk->error)
                     : WALK_FAILED;
    if (walk->last == WALK_INTO && kind == FILE_FOLDER)
        enter(walk, level);
}

static void enter(Walk *walk, const OpenFolder *parent) {
    const Path folder = walk->path;
    OpenFolder level = {walk, parent, os_status(folder.text).id, 0};
    for (const OpenFolder *above = parent; above; above = above->parent)
        if (memcmp(&above->id, &level.id, sizeof level.id) == 0)
            return;
    const bool fits = path_join(&walk->path, folder.text, "", walk->error);
    level.length = strlen(walk->path.text);
    walk->top = parent ? walk->top : level.length;
    if (!fits ||
        !(list_folder(folder.text, visit_entry, &level) || fail_read(walk->error, folder.text)))
        walk->last = WALK_FAILED;
}

bool walk_folder(const char *folder, Visitor *visit, void *context, arc_error *error) {
    Walk walk = {visit, context, error, .last = WALK_ON};
    if (!path_format(&walk.path, error, "%s", folder))
        return false;
    enter(&walk, NULL);
    return walk.last != WALK_FAILED;
}

// "ui/../" becomes "", so that messages and depfiles name files plainly. A link keeps it long.
static void shorten(Path *folder) {
    for (size_t length = strlen(folder->text); length > strlen("../");
         length = strlen(folder->text)) {
        Path shorter = *folder;
        char *up = strstr(shorter.text + strspn(shorter.text, "./"), "/../");
        if (!up)
            return;
        *up = '\0';
        char *step = (char *)path_name(shorter.text);
        memmove(step, up + strlen("/../"), strlen(up + strlen("/../")) + 1);
        if (!is_same_file(*shorter.text ? shorter.text : ".", folder->text))
            return;
        *folder = shorter;
    }
}

bool find_folder_above(const char *path, bool (*is_wanted)(const char *folder), Path *folder) {
    arc_error ignored;
    Path resolved;
    for (*folder = path_folder(path); !is_wanted(folder->text);) {
        const Path inner = *folder;
        if (!path_resolve(&resolved, *inner.text ? inner.text : ".", &ignored) ||
            !*path_name(resolved.text) || !path_format(folder, &ignored, "%s../", inner.text))
            return false;
    }
    shorten(folder);
    return true;
}
