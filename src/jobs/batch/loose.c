#include "jobs/batch/loose.h"

#include "base/files/walk.h"
#include "base/letter_case.h"
#include "jobs/batch/folder_content.h"
#include "picture/read.h"
#include "picture/webp/webp.h"

bool is_picture_name(const char *path) {
    static const char *const others[] = {
        ".apng", ".astc", ".avif", ".bmp", ".dds", ".dib", ".exr",  ".gif", ".hdr", ".heic",
        ".heif", ".ico",  ".jp2",  ".jxl", ".jxr", ".ktx", ".ktx2", ".pam", ".pbm", ".pcx",
        ".pfm",  ".pgm",  ".pnm",  ".ppm", ".qoi", ".tga", ".tif",  ".tiff"};
    for (int i = 0; i < COUNT_OF(others); i++)
        if (equal_in_any_case(path_extension(path), others[i]))
            return true;
    return is_readable_picture_name(path);
}

static bool add_file(LooseFiles *files, const char *path, const char *below, LooseKind kind,
                     arc_error *error) {
    const char *copy = arena_string(&files->arena, path);
    if (!copy)
        return fail_memory(error);
    buffer_add(&files->list, &(LooseFile){copy, copy + (below - path), kind}, sizeof(LooseFile));
    files->wanted += kind <= LOOSE_IN_FOLDER;
    return !files->list.failed || fail_memory(error);
}

bool loose_add_named(LooseFiles *files, const char *path, arc_error *error) {
    return add_file(files, path, path_name(path), LOOSE_NAMED, error);
}

typedef struct LooseSearch {
    LooseFiles *files;
    bool holds_scenes, is_recursive;
} LooseSearch;

static WalkStep visit_unread(void *files, WalkEntry found, arc_error *error) {
    if (found.kind == FILE_FOLDER)
        return may_hold_scenes(found.path) ? WALK_INTO : WALK_ON;
    return !is_readable_picture_name(found.path) ||
                   add_file(files, found.path, found.below, LOOSE_IN_SUBFOLDER, error)
               ? WALK_ON
               : WALK_FAILED;
}

static WalkStep visit_subfolder(const LooseSearch *search, const char *path, arc_error *error) {
    if (!may_hold_scenes(path) || (search->holds_scenes && !search->is_recursive))
        return WALK_ON;
    if (search->is_recursive)
        return WALK_INTO;
    // It was not asked for, so it need not be readable.
    return walk_folder(path, visit_unread, search->files, error) || error->status != ARC_NO_MEMORY
               ? WALK_ON
               : WALK_FAILED;
}

// Of a picture that is kept in several formats, the PNG is the one without loss.
static LooseKind kind_in_folder(const char *path) {
    const char *extension = path_extension(path);
    Path png;
    if (equal_in_any_case(extension, ".png"))
        return LOOSE_IN_FOLDER;
    if (path_format(&png, &(arc_error){0}, "%.*s.png", (int)(extension - path), path) &&
        is_file(png.text))
        return LOOSE_BESIDE_ITS_PNG;
    return is_animated_webp(path) ? LOOSE_ANIMATION : LOOSE_IN_FOLDER;
}

static WalkStep visit_entry(void *context, WalkEntry found, arc_error *error) {
    const LooseSearch *search = context;
    if (found.kind == FILE_FOLDER)
        return visit_subfolder(search, found.path, error);
    const bool is_readable = is_readable_picture_name(found.path) && found.kind != FILE_SPECIAL;
    if (!is_readable && (search->holds_scenes || !is_picture_name(found.path)))
        return WALK_ON;
    const LooseKind kind = !is_readable           ? LOOSE_UNREADABLE
                           : search->holds_scenes ? LOOSE_BESIDE_SCENES
                                                  : kind_in_folder(found.path);
    return add_file(search->files, found.path, found.below, kind, error) ? WALK_ON : WALK_FAILED;
}

bool loose_add_folder(LooseFiles *files, const char *folder, bool holds_scenes, bool is_recursive,
                      arc_error *error) {
    return walk_folder(folder, visit_entry, &(LooseSearch){files, holds_scenes, is_recursive},
                       error);
}

bool loose_take_overrides(LooseFiles *files, const char *const *overrides, bool has_scenes,
                          arc_error *error) {
    static const char *const paths[] = {"animation.fps", "animation.loop", "anchor", "scale_mode"};
    for (; overrides && *overrides; overrides++) {
        const char *text = *overrides;
        const size_t length = strcspn(text, "=");
        bool applies = false;
        for (int i = 0; text[length] && i < COUNT_OF(paths); i++)
            applies |= strlen(paths[i]) == length && strncmp(text, paths[i], length) == 0;
        if (applies) {
            buffer_printf(&files->overrides, "%.*s%c%s%c", (int)length, text, '\0',
                          text + length + 1, '\0');
        } else if (!has_scenes) {
            fail(error, ARC_BAD_INPUT, NULL, "pictures cannot take the override \"%.100s\"", text);
            return hint(error, "they have animation.fps=N, animation.loop=true and anchor=[X,Y]");
        }
    }
    return !files->overrides.failed || fail_memory(error);
}

void loose_free(LooseFiles *files) {
    arena_free(&files->arena);
    buffer_free(&files->list);
    buffer_free(&files->overrides);
}
