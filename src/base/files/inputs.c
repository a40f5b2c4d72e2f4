#include "base/files/inputs.h"

#include "base/files/walk.h"
#include "base/hash.h"

#include <stdio.h>

// Seconds by which the clock of file times can lag. A file that is younger may be written again
// without its time changing.
static const double CLOCK_TICK = 0.02;

bool picture_name_matches(const char *pattern, const char *name) {
    Path stem;
    snprintf(stem.text, sizeof stem.text, "%.*s", (int)(path_extension(name) - name), name);
    return strcmp(pattern, name) == 0 || strcmp(pattern, stem.text) == 0 ||
           os_wildcard_matches(pattern, name) || os_wildcard_matches(pattern, stem.text);
}

static void stamp_entry(void *context, const char *name, FileKind kind) {
    Input *folder = context;
    if (kind == FILE_FOLDER || folder->is_read(name))
        folder->stamp = hash_bytes(folder->stamp, name, strlen(name));
}

static Input stamped(const char *path, FileStatus status, NameFilter *is_read) {
    Input input = {path, status, status.kind, is_read};
    if (status.kind == FILE_FOLDER && is_read)
        list_folder(path, stamp_entry, &input);
    else if (status.kind == FILE_REGULAR)
        input.stamp = hash_bytes(splitmix64(status.id.number) + status.size, &status.changed,
                                 sizeof status.changed);
    return input;
}

bool inputs_protect(Inputs *inputs, FileStatus file, arc_error *error) {
    return file.kind != FILE_REGULAR ||
           map_put(&inputs->identities, &file.id, sizeof file.id, inputs) || fail_memory(error);
}

Input input_now(const char *path) {
    const FileStatus status =
        strcmp(path, "-") == 0 ? os_open_status(STANDARD_INPUT) : os_status(path);
    const double age = os_date() - status.changed;
    const bool is_unsettled = status.kind == FILE_REGULAR && age >= 0 && age < CLOCK_TICK;
    Input input = stamped(path, status, NULL);
    input.stamp += is_unsettled;
    return input;
}

Input input_of_folder(const char *folder, NameFilter *is_read) {
    return stamped(folder, os_status(folder), is_read);
}

bool inputs_add(Inputs *inputs, Input input, arc_error *error) {
    const size_t length = strlen(input.path);
    if (strcmp(input.path, "-") != 0 && !map_get(&inputs->paths, input.path, length)) {
        input.path = arena_string(&inputs->arena, input.path);
        if (!input.path || !map_put(&inputs->paths, input.path, length, inputs))
            return fail_memory(error);
        buffer_add(&inputs->list, &input, sizeof input);
    }
    return inputs->list.failed ? fail_memory(error) : inputs_protect(inputs, input.status, error);
}

bool inputs_hold(const Inputs *inputs, FileStatus file) {
    return file.kind == FILE_REGULAR && map_get(&inputs->identities, &file.id, sizeof file.id);
}

bool inputs_are_current(const Inputs *inputs) {
    for (int i = 0; i < BUFFER_COUNT(&inputs->list, Input); i++) {
        const Input *input = &BUFFER_ITEMS(&inputs->list, Input)[i];
        if (stamped(input->path, os_status(input->path), input->is_read).stamp != input->stamp)
            return false;
    }
    return true;
}

const char *inputs_path(const Inputs *inputs, int index) {
    return index >= 0 && index < BUFFER_COUNT(&inputs->list, Input)
               ? BUFFER_ITEMS(&inputs->list, Input)[index].path
               : NULL;
}

void inputs_free(Inputs *inputs) {
    arena_free(&inputs->arena);
    buffer_free(&inputs->list);
    map_free(&inputs->paths);
    map_free(&inputs->identities);
}
