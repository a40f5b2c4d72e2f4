#include "base/inputs.h"

#include "base/hash.h"
#include "base/letter_case.h"

// Seconds by which the clock of file times can lag. A file that is younger may be written again
// without its time changing.
static const double CLOCK_TICK = 0.02;

bool is_scene_name(const char *name) {
    return equal_in_any_case(path_extension(name), ".json") ||
           equal_in_any_case(path_extension(name), ".jsonc");
}

bool is_shader_name(const char *name) {
    static const char *const extensions[] = {".gdshader", ".shader", ".frag", ".glsl"};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (equal_in_any_case(path_extension(name), extensions[i]))
            return true;
    return false;
}

static void stamp_entry(void *stamp, const char *name, FileKind kind) {
    if (kind == FILE_FOLDER || is_scene_name(name))
        *(uint64_t *)stamp = hash_bytes(*(uint64_t *)stamp, name, strlen(name));
}

static uint64_t stamp_of(const char *path, FileStatus status) {
    uint64_t stamp = status.kind;
    if (status.kind == FILE_FOLDER)
        os_list(path, stamp_entry, &stamp);
    else if (status.kind == FILE_REGULAR)
        stamp = hash_bytes(scramble(status.id.number) + status.size, &status.changed,
                           sizeof status.changed);
    return stamp;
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
    return (Input){path, status, stamp_of(path, status) + is_unsettled};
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
        if (stamp_of(input->path, os_status(input->path)) != input->stamp)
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
