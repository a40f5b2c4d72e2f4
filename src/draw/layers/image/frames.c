#include "draw/layers/image/frames.h"

#include "base/files/walk.h"
#include "base/limit.h"
#include "draw/kernel/picture_asset.h"
#include "picture/read.h"

#include <stdlib.h>

#define DIGITS "0123456789"

typedef struct NumberedName {
    int64_t number;
    const char *name;
} NumberedName;

typedef struct NameSearch {
    const char *pattern, *after; // its name, and what follows the number in that
    size_t before;               // the length of what comes before the number
    Arena arena;
    Buffer found; // NumberedName
} NameSearch;

static bool find_placeholder(NameSearch *search) {
    for (const char *at = search->pattern; *at; at++) {
        const char *end = at + 1 + strspn(at + 1, DIGITS);
        search->before = (size_t)(at - search->pattern);
        search->after = opens_with(at, "{frame}")   ? at + strlen("{frame}")
                        : *at == '%' && *end == 'd' ? end + 1
                                                    : NULL;
        if (search->after)
            return true;
    }
    return false;
}

static void try_name(void *context, const char *name, FileKind kind) {
    enum { MAX_DIGITS = 18 }; // that a number holds
    NameSearch *search = context;
    if (kind == FILE_FOLDER || strncmp(name, search->pattern, search->before) != 0)
        return;
    const char *number = name + search->before;
    const size_t digits = strspn(number, DIGITS);
    if (digits == 0 || digits > MAX_DIGITS || strcmp(number + digits, search->after) != 0)
        return;
    const NumberedName found = {strtoll(number, NULL, 10), arena_string(&search->arena, name)};
    buffer_add(&search->found, &found, sizeof found);
    search->found.failed |= !found.name;
}

static int by_number(const void *a, const void *b) {
    const NumberedName *first = a, *second = b;
    return first->number == second->number  ? strcmp(first->name, second->name)
           : first->number < second->number ? -1
                                            : 1;
}

static bool check_numbers(const char *path, const NumberedName *names, int count,
                          arc_error *warning, arc_error *error) {
    for (int i = 1; i < count; i++) {
        const int64_t step = names[i].number - names[i - 1].number;
        if (step == 0) {
            fail(error, ARC_BAD_INPUT, path, "%.200s and %.200s have one number", names[i - 1].name,
                 names[i].name);
            return hint(error, "move one of them away");
        }
        if (step != names[1].number - names[0].number)
            add_warning(warning, path,
                        "a number is missing among these files, so the later ones come early",
                        "add it, or number them in a row");
    }
    return true;
}

static bool list_names(Assets *assets, const char *path, NameSearch *search, arc_error *warning,
                       arc_error *error) {
    const Path own = path_folder(path);
    const char *folder = *own.text ? own.text : ".";
    if (assets->inputs && is_folder(folder) &&
        !inputs_add(assets->inputs, input_of_folder(folder, is_readable_picture_name), error))
        return false;
    if (!list_folder(folder, try_name, search))
        return fail_read(error, folder);
    if (search->found.failed)
        return fail_memory(error);
    const int count = BUFFER_COUNT(&search->found, NumberedName);
    if (count == 0) {
        fail(error, ARC_BAD_INPUT, path, "no file has this name, with a number in its place");
        return hint(error, "check the folder, and the letters around the number");
    }
    if (count > MAX_NUMBERED_FILES) {
        fail(error, ARC_BAD_INPUT, path, "%d files are over the limit of %d", count,
             MAX_NUMBERED_FILES);
        return hint(error, "split them over several scenes");
    }
    qsort(search->found.data, (size_t)count, sizeof(NumberedName), by_number);
    return check_numbers(path, BUFFER_ITEMS(&search->found, NumberedName), count, warning, error);
}

static ImageFrames *new_frames(int count, arc_error *error) {
    ImageFrames *frames = malloc(sizeof *frames + (size_t)count * sizeof *frames->items);
    if (frames)
        frames->count = count;
    else
        fail_memory(error);
    return frames;
}

static ImageFrames *one_frame(const Texture *texture, arc_error *error) {
    ImageFrames *frames = texture ? new_frames(1, error) : NULL;
    if (frames)
        frames->items[0] = texture;
    return frames;
}

static ImageFrames *load_names(Assets *assets, const char *pattern, const Buffer *names,
                               arc_error *error) {
    ImageFrames *frames = new_frames(BUFFER_COUNT(names, NumberedName), error);
    for (int i = 0; frames && i < frames->count; i++) {
        Path path;
        if (!path_format(&path, error, "%s%s", path_folder(pattern).text,
                         BUFFER_ITEMS(names, NumberedName)[i].name) ||
            !(frames->items[i] = assets_get(assets, &ART_TEXTURE, path.text, error))) {
            free(frames);
            return NULL;
        }
    }
    return frames;
}

static void *load(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    NameSearch search = {.pattern = path_name(path)};
    if (!find_placeholder(&search) || is_file(path))
        return one_frame(assets_get(assets, &ART_TEXTURE, path, error), error);
    ImageFrames *frames = list_names(assets, path, &search, warning, error)
                              ? load_names(assets, path, &search.found, error)
                              : NULL;
    arena_free(&search.arena);
    buffer_free(&search.found);
    return frames;
}

const AssetType IMAGE_FRAMES = {"picture", "icon.png", load, free, .takes_patterns = true};

bool image_frames_provide(Assets *assets, const char *path, const Texture *texture,
                          arc_error *error) {
    return assets_provide(assets, &IMAGE_FRAMES, path, one_frame(texture, error), error);
}
