// Names alone cannot say whose a golden is: hp_bar.png may be the scene hp_bar, or a variant that
// hp once had. So --update writes the scene's name into each golden. One without that is blamed
// only if it is plainly a frame of a current clip, and any golden is spared if a scene file that
// is not being checked has a better claim to its name.
#include "base/path.h"
#include "golden/finding.h"
#include "image/png_read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Search {
    const arc_batch *batch;
    const arc_clip **clips; // by name
} Search;

// A golden's name, with and without its frame number.
typedef struct Name {
    char whole[256], base[256];
    int frame; // -1 if it has none
} Name;

static Name split_name(const char *file) {
    Name name = {.frame = -1};
    snprintf(name.whole, sizeof name.whole, "%.*s", (int)(path_extension(file) - file), file);
    memcpy(name.base, name.whole, sizeof name.base);
    char *last = strrchr(name.base, '_');
    const size_t digits = last ? strspn(last + 1, "0123456789") : 0;
    if (digits >= 4 && digits < 10 && !last[1 + digits] && (digits == 4 || last[1] != '0')) {
        name.frame = (int)strtol(last + 1, NULL, 10);
        *last = '\0';
    }
    return name;
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(const arc_clip *const *)a)->name, (*(const arc_clip *const *)b)->name);
}

static const arc_clip *find_clip(const Search *search, const char *name) {
    const arc_clip *key = &(arc_clip){.name = name};
    const arc_clip **found = bsearch(&key, search->clips, (size_t)batch_clip_count(search->batch),
                                     sizeof(const arc_clip *), by_name);
    return found ? *found : NULL;
}

static const arc_scene *find_scene(const Search *search, const char *name) {
    for (int i = 0; i < batch_clip_count(search->batch); i++)
        if (strcmp(batch_clip(search->batch, i)->scene->name, name) == 0)
            return batch_clip(search->batch, i)->scene;
    return NULL;
}

static bool is_current(const Search *search, const Name *name) {
    const arc_clip *still = find_clip(search, name->whole), *clip = find_clip(search, name->base);
    return (still && still->timeline.frames == 1) ||
           (clip && clip->timeline.frames > 1 && name->frame >= 0 &&
            name->frame < clip->timeline.frames);
}

static const arc_scene *find_owner(const Search *search, const Name *name, const char *written) {
    const size_t length = strlen(written);
    if (length > 0 && strncmp(name->whole, written, length) == 0 &&
        (name->whole[length] == '_' || !name->whole[length]))
        return find_scene(search, written);
    const arc_clip *clip = find_clip(search, name->base);
    return clip ? clip->scene : find_scene(search, name->base);
}

static bool is_of_unchecked_variant(const Search *search, const arc_scene *scene,
                                    const Name *name) {
    const char *const forms[] = {name->whole, name->base};
    const size_t skip = strlen(scene->name) + 1;
    for (int i = 0; i < scene->variant_count; i++)
        for (int k = 0; k < COUNT_OF(forms); k++)
            if (strlen(forms[k]) > skip && strcmp(forms[k] + skip, scene->variant_names[i]) == 0 &&
                !find_clip(search, forms[k]))
                return true;
    return false;
}

static bool is_of_unchecked_scene(const Search *search, const arc_scene *scene, Name name) {
    for (char *end = name.whole + strlen(name.whole); end > name.whole + strlen(scene->name);
         end--) {
        if (*end != '_' && *end != '\0')
            continue;
        *end = '\0';
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s%s", scene->folder, name.whole,
                 path_extension(scene->path));
        if (is_file(path) && !find_scene(search, name.whole))
            return true;
    }
    return false;
}

static bool is_input(const arc_batch *batch, const char *path) {
    for (int i = 0; arc_batch_input(batch, i); i++)
        if (is_same_file(path, arc_batch_input(batch, i)))
            return true;
    return false;
}

static bool judge(const Search *search, const char *folder, const char *file, Arena *arena,
                  Buffer *findings, arc_error *error) {
    const Name name = split_name(file);
    if (strcmp(path_extension(file), ".png") != 0 || is_current(search, &name))
        return true;
    Path path;
    char written[MAX_NAME_BYTES + 1];
    if (!path_join(&path, folder, file, error) || !png_read_scene_name(path.text, written, error))
        return false;
    const arc_scene *scene = find_owner(search, &name, written);
    if (!scene || !is_file(path.text) || is_of_unchecked_variant(search, scene, &name) ||
        is_of_unchecked_scene(search, scene, name) || is_input(search->batch, path.text))
        return true;
    const Finding finding = {STALE, MAX_BATCH_FRAMES + BUFFER_COUNT(findings, Finding), scene,
                             .name = arena_string(arena, name.whole),
                             .message =
                                 "this golden is stale: the scene has no such frame or variant"};
    buffer_add(findings, &finding, sizeof finding);
    return (finding.name && !findings->failed) || fail_memory(error);
}

bool find_stale(const arc_batch *batch, const char *folder, Arena *arena, Buffer *findings,
                arc_error *error) {
    if (!is_folder(folder))
        return true;
    const Search search = {batch, arena_alloc(arena, 1, batch->clips.size)};
    if (!search.clips)
        return fail_memory(error);
    memcpy(search.clips, buffer_text(&batch->clips), batch->clips.size);
    qsort(search.clips, (size_t)batch_clip_count(batch), sizeof(const arc_clip *), by_name);
    Buffer files = {0};
    bool searched = list_folder(folder, &files, error);
    for (const char *file = NULL; searched && (file = next_string(&files, file));)
        searched = judge(&search, folder, file, arena, findings, error);
    buffer_free(&files);
    return searched;
}
