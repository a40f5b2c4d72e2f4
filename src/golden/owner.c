#include "golden/owner.h"

#include "base/hash.h"
#include "base/walk.h"
#include "batch/folder_content.h"
#include "png/chunk.h"
#include "png/file.h"
#include "png/read.h"
#include "png/write.h"

#include <stdio.h>
#include <string.h>

// The keywords of the label's text chunks.
static const char SCENE_KEYWORD[] = "arclight scene", SOURCE_KEYWORD[] = "arclight source",
                  PICTURE_KEYWORD[] = "arclight picture";

// A search that would go further than this proves nothing.
enum { MOST_FOLDERS = 10000 };

bool label_read(const char *golden, Label *label, arc_error *error) {
    PngHead head;
    bool was_read = png_read_head(golden, &head, error);
    *label = (Label){head.width, head.height, .scene = ""};
    const char *name = path_name(golden);
    for (const char *key = NULL, *text = NULL;
         was_read && (key = next_string(&head.texts, text));) {
        text = next_string(&head.texts, key);
        const size_t length = strlen(text);
        if (strcmp(key, SCENE_KEYWORD) == 0 && strncmp(name, text, length) == 0 &&
            (name[length] == '_' || name + length == path_extension(name)))
            snprintf(label->scene, sizeof label->scene, "%s", text);
        // A copy under another name is the user's own.
        label->is_picture |=
            strcmp(key, PICTURE_KEYWORD) == 0 && strcmp(path_name(text), name) == 0;
        if ((strcmp(key, SOURCE_KEYWORD) == 0 || strcmp(key, PICTURE_KEYWORD) == 0) &&
            !path_from(&label->source, path_folder(golden).text, text, error))
            *label->source.text = '\0';
    }
    buffer_free(&head.texts);
    return was_read;
}

static void add_text_chunk(Buffer *file, const char *keyword, const char *text) {
    // After the keyword's NUL: not compressed, in no language, and with no translation.
    enum { ZEROS = 5 };
    char head[32] = {0};
    snprintf(head, sizeof head, "%s", keyword);
    png_add_chunk(file, "iTXt", head, strlen(keyword) + ZEROS, text, strlen(text));
}

// "" for a scene that is not a file.
static bool way_to(const char *golden, const char *source, Path *way, arc_error *error) {
    Path from, folder, to;
    *way->text = '\0';
    return !is_file(source) || (path_resolve(&from, path_folder(golden).text, error) &&
                                path_resolve(&folder, path_folder(source).text, error) &&
                                path_join(&to, folder.text, path_name(source), error) &&
                                path_relative(way, from.text, to.text, error));
}

bool golden_save(Changes *changes, const char *path, const Picture *picture, const arc_scene *scene,
                 int threads, arc_error *error) {
    Buffer plain = {0}, file = {0};
    Path source;
    bool saved = way_to(path, scene->path, &source, error) &&
                 png_make(picture, COMPRESSION_DEFAULT, threads, &plain, error);
    if (saved) {
        buffer_add(&file, plain.data, PNG_HEAD_SIZE);
        add_text_chunk(&file, SCENE_KEYWORD, path_name(scene->name));
        if (*source.text)
            add_text_chunk(&file, SOURCE_KEYWORD, source.text);
        buffer_add(&file, plain.data + PNG_HEAD_SIZE, plain.size - PNG_HEAD_SIZE);
        saved = changes_write(changes, path, &file, error);
    }
    buffer_free(&plain);
    buffer_free(&file);
    return saved;
}

static bool is_label(PngChunk chunk) {
    static const char start[] = "arclight ";
    return png_chunk_is(chunk, "iTXt") && chunk.size >= strlen(start) &&
           memcmp(chunk.data, start, strlen(start)) == 0;
}

bool golden_copy(Changes *changes, const char *path, const char *picture, arc_error *error) {
    Buffer plain = {0}, file = {0};
    Path source;
    bool saved = way_to(path, picture, &source, error) &&
                 png_file_load(picture, MAX_COMPARED_PIXELS, &plain, error);
    if (saved) {
        buffer_add(&file, PNG_SIGNATURE, PNG_SIGNATURE_SIZE);
        size_t at = PNG_SIGNATURE_SIZE;
        for (PngChunk chunk; png_next_chunk(&plain, &at, &chunk);) {
            if (!is_label(chunk))
                buffer_add(&file, chunk.data - PNG_CHUNK_HEAD_SIZE,
                           chunk.size + PNG_CHUNK_OVERHEAD);
            if (png_chunk_is(chunk, "IHDR"))
                add_text_chunk(&file, PICTURE_KEYWORD, source.text);
        }
        saved = changes_write(changes, path, &file, error);
    }
    buffer_free(&plain);
    buffer_free(&file);
    return saved;
}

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
        return ++owners->folders_entered > MOST_FOLDERS ? WALK_DONE : WALK_INTO;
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
    if (!find_project(owners, &project, error) ||
        !walk_folder(project.text, visit_neighbour, owners, error))
        return error->status != ARC_NO_MEMORY;
    owners->has_seen_all = owners->folders_entered <= MOST_FOLDERS;
    return true;
}

// A name alone is proof enough only if the whole project has no other scene of that name.
static bool find_by_name(Owners *owners, const Label *label, Owner *owner, arc_error *error) {
    if (!search_project(owners, error))
        return false;
    const char *name = label->scene;
    *owner = (Owner){.is = owners->has_seen_all || *label->source.text ? GONE : UNCERTAIN};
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
    owner->has_moved = *label->source.text;
    return true;
}

void owners_free(Owners *owners) {
    arena_free(&owners->arena);
    map_free(&owners->by_identity);
    map_free(&owners->by_name);
}
