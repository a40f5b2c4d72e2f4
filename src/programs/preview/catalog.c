#include "programs/preview/catalog.h"

#include "base/files/walk.h"
#include "base/hash.h"
#include "base/json_writer.h"
#include "base/letter_case.h"
#include "importers/importer.h"
#include "jobs/batch/folder_content.h"

#include <string.h>

enum { NO_NUMBER = -1 };

typedef struct File {
    const char *path;
    int number;     // of its watched scene
    uint64_t stamp; // of the state in which it was last looked into
    bool is_scene;  // or meant as one
} File;

// A file of the list.
typedef struct CatalogEntry {
    const char *path;
    int number;
    uint32_t identity; // outlasts a renaming, so that the page can follow one
} CatalogEntry;

typedef struct Search {
    Catalog *catalog;
    Buffer *entries;
    Buffer imported; // the paths of a folder's, which are listed after its scenes
} Search;

static File *file_at(Catalog *catalog, const char *path) {
    File *file = map_get(&catalog->files, path, strlen(path));
    if (file || !(file = arena_alloc(&catalog->arena, 1, sizeof *file)))
        return file;
    *file = (File){arena_string(&catalog->arena, path), .number = NO_NUMBER};
    return file->path && map_put(&catalog->files, path, strlen(path), file) ? file : NULL;
}

static bool give_number(Catalog *catalog, File *file) {
    WatchedScene *watched = arena_alloc(&catalog->arena, 1, sizeof *watched);
    if (!watched)
        return false;
    *watched = (WatchedScene){file->path, .overrides = catalog->overrides};
    buffer_add(&catalog->watched, &watched, sizeof(WatchedScene *));
    if (!catalog->watched.failed)
        file->number = BUFFER_COUNT(&catalog->watched, WatchedScene *) - 1;
    return !catalog->watched.failed;
}

// A broken scene is listed too, since mending it is what the preview is for.
static bool look_into(File *file, Input input, arc_error *error) {
    Content content = CONTENT_OURS;
    if (input.stamp == file->stamp)
        return true;
    if (!content_of_file(file->path, &content, error))
        return false;
    file->stamp = input.stamp;
    file->is_scene =
        content == CONTENT_SCENE || content == CONTENT_BROKEN || content == CONTENT_OTHER;
    return true;
}

static bool add_file(const Search *search, const char *path, bool is_surely_scene,
                     arc_error *error) {
    Catalog *catalog = search->catalog;
    const Input input = input_now(path);
    os_lock(&catalog->lock);
    File *file = file_at(catalog, path);
    bool has_memory = file && (is_surely_scene || look_into(file, input, error));
    if (has_memory && (is_surely_scene || file->is_scene)) {
        has_memory = file->number != NO_NUMBER || give_number(catalog, file);
        const FileStatus status = input.status;
        const CatalogEntry entry = {
            file->path, file->number,
            (uint32_t)hash_bytes(status.size, &status.id, sizeof status.id)};
        buffer_add(search->entries, &entry, sizeof entry);
    }
    os_unlock(&catalog->lock);
    return (has_memory && !search->entries->failed) || fail_memory(error);
}

static WalkStep visit_entry(void *context, WalkEntry found, arc_error *error) {
    Search *search = context;
    if (found.kind == FILE_FOLDER)
        return search->catalog->is_recursive && may_hold_scenes(found.path) ? WALK_INTO : WALK_ON;
    if (found.kind == FILE_REGULAR && (importer_of(found.path) == &SHADER_IMPORTER ||
                                       equal_in_any_case(path_extension(found.path), ".tscn")))
        buffer_add(&search->imported, found.path, strlen(found.path) + 1);
    if (found.kind != FILE_REGULAR || !is_scene_name(found.path))
        return WALK_ON;
    return add_file(search, found.path, false, error) ? WALK_ON : WALK_FAILED;
}

static bool add_path(Catalog *catalog, const char *path, Buffer *entries, arc_error *error) {
    Search search = {catalog, .entries = entries};
    if (strcmp(path, "-") != 0 && is_file(path))
        return add_file(&search, path, true, error);
    bool is_added = !is_folder(path) || walk_folder(path, visit_entry, &search, error);
    is_added = is_added && (!search.imported.failed || fail_memory(error));
    for (const char *file = NULL; is_added && (file = next_string(&search.imported, file));)
        is_added = add_file(&search, file, true, error);
    buffer_free(&search.imported);
    return is_added;
}

static bool fail_empty(const Catalog *catalog, const char *path, arc_error *error) {
    if (!is_folder(path)) {
        fail(error, ARC_BAD_INPUT, path, "there is no such file or folder to watch");
        return hint(error, "name a scene, a shader, or a folder of them");
    }
    fail(error, ARC_BAD_INPUT, path, "this folder has no scene and no shader");
    return hint(error, "start one with `arclight init ring`%s",
                catalog->is_recursive ? "" : ", or add --recursive");
}

bool catalog_start(Catalog *catalog, arc_error *error) {
    bool is_started = true;
    for (const char *const *path = catalog->paths; is_started && *path; path++) {
        Buffer entries = {0};
        is_started = add_path(catalog, *path, &entries, error) &&
                     (entries.size > 0 || fail_empty(catalog, *path, error));
        buffer_free(&entries);
    }
    return is_started;
}

void add_catalog_json(Catalog *catalog, Buffer *out) {
    Buffer entries = {0};
    JsonWriter json = json_document(out, ONE_LINE),
               warnings = json_array(&json, "warnings", ONE_LINE);
    for (const char *const *path = catalog->paths; *path; path++) {
        arc_error error;
        char text[sizeof error];
        if (!add_path(catalog, *path, &entries, &error))
            json_string(&warnings, NULL, arc_error_format(&error, text, sizeof text));
    }
    json_close(&warnings);
    JsonWriter scenes = json_array(&json, "scenes", LINE_EACH);
    for (int i = 0; i < BUFFER_COUNT(&entries, CatalogEntry); i++) {
        const CatalogEntry entry = BUFFER_ITEMS(&entries, CatalogEntry)[i];
        JsonWriter item = json_object(&scenes, NULL, ONE_LINE);
        json_string(&item, "path", entry.path);
        json_integer(&item, "number", entry.number);
        json_integer(&item, "identity", entry.identity);
        json_close(&item);
    }
    json_close(&scenes);
    json_close(&json);
    buffer_free(&entries);
}

WatchedScene *catalog_watched_scene(Catalog *catalog, int number) {
    os_lock(&catalog->lock);
    const bool is_known = number >= 0 && number < BUFFER_COUNT(&catalog->watched, WatchedScene *);
    WatchedScene *watched =
        is_known ? BUFFER_ITEMS(&catalog->watched, WatchedScene *)[number] : NULL;
    os_unlock(&catalog->lock);
    return watched;
}

void catalog_free(Catalog *catalog) {
    for (int i = 0; i < BUFFER_COUNT(&catalog->watched, WatchedScene *); i++)
        watched_scene_free(BUFFER_ITEMS(&catalog->watched, WatchedScene *)[i]);
    buffer_free(&catalog->watched);
    map_free(&catalog->files);
    arena_free(&catalog->arena);
}
