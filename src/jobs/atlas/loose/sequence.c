#include "jobs/atlas/loose/sequence.h"

#include "picture/encoders/owner_mark.h"

#include <stdlib.h>

// More would not fit the number, and are no frame's.
enum { MAX_DIGITS = 18 };

static size_t without_trailing(const char *text, size_t length, const char *characters) {
    while (length > 0 && strchr(characters, text[length - 1]))
        length--;
    return length;
}

// Cuts the number off walk_1, walk-01, walk.0001, walk1 or "walk (1)".
static int64_t cut_number(char *name) {
    const size_t length = strlen(name), end = length - (length > 0 && name[length - 1] == ')');
    const size_t start = without_trailing(name, end, "0123456789");
    if (start == end || end - start > MAX_DIGITS)
        return -1;
    const int64_t number = strtoll(name + start, NULL, 10);
    name[without_trailing(name, start, " _-.(#/")] = '\0';
    return number;
}

static bool check_steps(const char *name, const char *path, arc_error *error) {
    Path steps;
    if (!path_format(&steps, error, "%s/", name))
        return false;
    for (char *step = steps.text, *end = NULL; (end = strchr(step, '/')); step = end + 1) {
        *end = '\0';
        if (name_fault(step)) {
            fail(error, ARC_BAD_INPUT, path, "the name \"%.200s\" %s", step, name_fault(step));
            return hint(error, "rename it, since a frame is named after it");
        }
    }
    return true;
}

static bool has_frame_beside(const char *path, const char *nine, int number) {
    Path other;
    return path_format(&other, &(arc_error){0}, "%.*s.%d%s", (int)(nine - path), path, number,
                       path_extension(path)) &&
           is_file(other.text);
}

const char *picture_extension(const char *path) {
    enum { LENGTH = sizeof ".9" - 1, NINE = 9 };
    const char *extension = path_extension(path);
    if (extension - path_name(path) <= LENGTH || strncmp(extension - LENGTH, ".9", LENGTH) != 0)
        return extension;
    const char *nine = extension - LENGTH;
    return has_frame_beside(path, nine, NINE - 1) || has_frame_beside(path, nine, NINE + 1)
               ? extension
               : nine;
}

// A file that has only a number, as Blender writes them, takes its folder's name too.
static bool name_frame(const char *path, const char *below, Path *name, arc_error *error) {
    const int length = (int)(picture_extension(path) - below);
    Path stem, folder = {""};
    if (!path_format(&stem, error, "%.*s", length, below))
        return false;
    if (cut_number(stem.text) >= 0 && !*stem.text &&
        !path_resolve(&folder, path_folder(path).text, error))
        return false;
    const char *prefix = path_name(folder.text);
    return path_format(name, error, "%s%s%.*s", prefix, *prefix ? "/" : "", length, below) &&
           check_steps(name->text, path, error);
}

bool numbered_parse(const char *path, const char *below, Arena *arena, NumberedFile *numbered,
                    arc_error *error) {
    Path name;
    if (!name_frame(path, below, &name, error))
        return false;
    *numbered = (NumberedFile){.file = {path, .name = arena_string(arena, name.text)}};
    numbered->file.is_nine_patch = picture_extension(path) != path_extension(path);
    numbered->file.number = numbered->file.is_nine_patch ? -1 : cut_number(name.text);
    numbered->clip = *name.text ? arena_string(arena, name.text) : numbered->file.name;
    return (numbered->file.name && numbered->clip) || fail_memory(error);
}

static int by_clip(const NumberedFile *a, const NumberedFile *b) {
    const int order = strcmp(a->clip, b->clip);
    return order ? order : strcmp(path_folder(a->file.path).text, path_folder(b->file.path).text);
}

static int in_playing_order(const void *first, const void *second) {
    const NumberedFile *a = first, *b = second;
    const int order = by_clip(a, b);
    return order                              ? order
           : a->file.number != b->file.number ? (a->file.number > b->file.number ? 1 : -1)
                                              : strcmp(a->file.path, b->file.path);
}

int numbered_sort(NumberedFile *files, int count) {
    int kept = 0;
    if (count > 0)
        qsort(files, (size_t)count, sizeof *files, in_playing_order);
    for (int i = 0; i < count; i++)
        if (kept == 0 || in_playing_order(&files[kept - 1], &files[i]) != 0)
            files[kept++] = files[i];
    return kept;
}

int numbered_run(const NumberedFile *files, int count) {
    int length = 1;
    while (length < count && by_clip(files, &files[length]) == 0)
        length++;
    return length;
}

// Each frame's mark says how long its clip was.
int numbered_current(const arc_batch *batch, const NumberedFile *files, int count) {
    const OwnerMark first = count > 1 ? owner_mark_read(files->file.path) : (OwnerMark){0};
    if (first.job != BY_RENDER || files->file.number < 0 || files->file.number >= first.number)
        return count;
    int current = count;
    for (; files[current - 1].file.number >= first.number; current--) {
        const OwnerMark mark = owner_mark_read(files[current - 1].file.path);
        if (mark.job != BY_RENDER || mark.number <= first.number)
            break;
    }
    FileTally stale = {0}, perhaps_stale = {0};
    for (int i = 0; i < count; i++)
        if (files[i].file.number >= first.number)
            file_tally_add(i < current ? &perhaps_stale : &stale, files[i].file.path);
    batch_warn_of_files(batch, &perhaps_stale, "packed",
                        "it lies past the end of the clip that `render` wrote",
                        "delete it if it is left from a longer one");
    batch_warn_of_files(batch, &stale, "skipped", "`render` wrote it when its clip was longer",
                        "delete it, or render the whole clip again");
    return current;
}

bool numbered_make_a_clip(const arc_batch *batch, const NumberedFile *files, int count) {
    const NumberedFile *namesake = NULL, *other_size = NULL, *after_gap = NULL;
    int64_t min_step = INT64_MAX;
    for (const NumberedFile *file = files + 1; file < files + count; file++)
        if (file->file.number - file[-1].file.number < min_step)
            min_step = file->file.number - file[-1].file.number;
    for (const NumberedFile *file = files + count - 1; file > files; file--) {
        if (file[-1].file.number < 0 || file[-1].file.number == file->file.number)
            namesake = file;
        if (file->file.width != files->file.width || file->file.height != files->file.height)
            other_size = file;
        if (file->file.number - file[-1].file.number > min_step)
            after_gap = file;
    }
    // As icon_16 and icon_32 are.
    if (count == 1 || (other_size && min_step > 1))
        return false;
    arc_error warning;
    if (namesake) {
        fail(&warning, ARC_OK, namesake->file.path,
             "the pictures named %.200s are stills, since %.200s has %s number", namesake->clip,
             path_name(namesake[-1].file.path), namesake[-1].file.number < 0 ? "no" : "the same");
        hint(&warning, "for a clip, give each frame a number of its own");
        batch_warn(batch, &warning);
        return false;
    }
    if (other_size) {
        fail(&warning, ARC_OK, other_size->file.path,
             "the frames of %.200s differ in size, so each is centred on a canvas that holds all",
             files->clip);
        hint(&warning, "save them at one size, or rename them if they are no clip");
        batch_warn(batch, &warning);
    }
    if (after_gap) {
        fail(&warning, ARC_OK, after_gap->file.path,
             "a frame of %.200s may be missing: this one follows %.200s", files->clip,
             path_name(after_gap[-1].file.path));
        hint(&warning, "add it, or number them evenly");
        batch_warn(batch, &warning);
    }
    return true;
}
