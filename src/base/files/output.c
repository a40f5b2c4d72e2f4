#include "base/files/output.h"

#include "base/files/file_names.h"
#include "base/files/temp_files.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

// A link on the way may point to a folder that is not there yet.
static bool make_parent_folders(const char *path) {
    Path resolved;
    if (!path_resolve(&resolved, path, &(arc_error){0}))
        return false;
    Path folder = path_folder(resolved.text);
    for (char *slash = strchr(folder.text + path_root_length(folder.text), '/'); slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!is_folder(folder.text) && !os_make_folder(folder.text) && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}

// The name is hidden and has no picture's extension, so engines ignore one that a kill leaves.
static bool open_temporary(Output *output, arc_error *error) {
    static atomic_ulong serial;
    const char *path = output->path.text;
    for (bool made_folders = false;;) {
        if (!path_format(&output->temporary, error, "%.*s.arclight-%ld-%lu.tmp",
                         (int)(path_name(path) - path), path, os_process_id(), serial++))
            return false;
        output->file = temp_create(output->temporary.text, path);
        if (output->file >= 0)
            return true;
        if (errno == ENOMEM)
            return fail_memory(error);
        if (errno == ENOENT && !made_folders && path_name(path) > path && make_parent_folders(path))
            made_folders = true;
        else if (errno != EEXIST)
            return fail_write(error, path);
    }
}

bool is_standard_output(const char *path) {
    if (strncmp(path, "/dev/", 5) != 0)
        return strcmp(path, "-") == 0;
    const FileStatus named = os_status(path), ours = os_open_status(STANDARD_OUTPUT);
    return (named.is_link || named.kind == FILE_SPECIAL) && named.kind != FILE_ABSENT &&
           memcmp(&named.id, &ours.id, sizeof ours.id) == 0;
}

// Finds the file that writing to `path` reaches, and refuses an input.
static bool locate(Output *output, const Inputs *inputs, const char *path, FileStatus *status,
                   arc_error *error) {
    output->is_open = false;
    output->is_standard = is_standard_output(path);
    output->temporary.text[0] = '\0';
    if (!check_output_name(path, error))
        return false;
    *status = output->is_standard ? os_open_status(STANDARD_OUTPUT) : os_status(path);
    if (!path_format(&output->path, error, "%s", output->is_standard ? "standard output" : path))
        return false;
    // new/../icon.png is absent only until new/ has been created.
    if (!output->is_standard && status->kind <= FILE_REGULAR &&
        (status->is_link || (status->kind == FILE_ABSENT && strstr(path, "/../")))) {
        if (!path_resolve(&output->path, path, error))
            return false;
        *status = os_status(output->path.text);
    }
    return !inputs_hold(inputs, *status) || fail_overwrite(error, path);
}

static bool open_located(Output *output, FileStatus status, arc_error *error) {
    if (!output->is_standard && status.kind <= FILE_REGULAR)
        return output->is_open = open_temporary(output, error);
    output->file = output->is_standard ? STANDARD_OUTPUT : os_open_to_write(output->path.text);
    return output->is_open = output->file >= 0 || fail_write(error, output->path.text);
}

bool output_open(Output *output, const Inputs *inputs, const char *path, arc_error *error) {
    FileStatus status;
    return locate(output, inputs, path, &status, error) && open_located(output, status, error);
}

bool output_write(Output *output, const void *bytes, size_t size, arc_error *error) {
    return os_write(output->file, bytes, size) || fail_write(error, output->path.text);
}

// Whether the file at `path` starts with `size` bytes: those given, or else those of `other`.
static bool starts_with(const char *path, uint64_t size, const char *bytes, int other) {
    enum { PIECE = 1 << 14 };
    const int file = os_open_to_read(path);
    bool same = file >= 0;
    for (uint64_t done = 0; same && done < size; done += PIECE) {
        char found[PIECE], expected[PIECE];
        const size_t count = size - done < PIECE ? (size_t)(size - done) : PIECE;
        same = os_read(file, found, count) == (int64_t)count &&
               (bytes || os_read(other, expected, count) == (int64_t)count) &&
               memcmp(found, bytes ? bytes + done : expected, count) == 0;
    }
    if (file >= 0)
        os_close(file);
    return same;
}

static bool is_unchanged(const Output *output) {
    const FileStatus old = os_status(output->path.text);
    if (old.kind != FILE_REGULAR || old.size != os_open_status(output->file).size)
        return false;
    const int fresh = os_open_to_read(output->temporary.text);
    const bool same = fresh >= 0 && starts_with(output->path.text, old.size, NULL, fresh);
    if (fresh >= 0)
        os_close(fresh);
    return same;
}

static bool discard(const Output *output) {
    if (*output->temporary.text)
        temp_remove(output->temporary.text);
    return false;
}

static bool close_output(Output *output, arc_error *error) {
    output->is_open = false;
    return output->is_standard || os_close(output->file) || fail_write(error, output->path.text) ||
           discard(output);
}

// On Windows a virus scanner or an engine's importer often holds a new file for a moment.
static bool is_worth_waiting(int *waits) {
    enum { MAX_WAITS = 40 };
    const double seconds_each = 0.05;
    if (errno != EBUSY || ++*waits > MAX_WAITS)
        return false;
    os_sleep(seconds_each);
    return true;
}

static bool rename_with_retries(const char *from, const char *to, arc_error *error) {
    for (int waits = 0; !temp_rename(from, to);)
        if (!is_worth_waiting(&waits))
            return fail_write(error, to);
    return true;
}

static bool wait_until_free(const char *path, arc_error *error) {
    for (int waits = 0; os_is_busy(path);) {
        errno = EBUSY;
        if (!is_worth_waiting(&waits))
            return fail_write(error, path);
    }
    return true;
}

static bool give_name(const Output *output, arc_error *error) {
    return !*output->temporary.text ||
           rename_with_retries(output->temporary.text, output->path.text, error) || discard(output);
}

bool output_commit(Output *output, bool *changed, arc_error *error) {
    const bool same = *output->temporary.text && is_unchanged(output);
    if (changed)
        *changed = !same;
    if (same)
        output_abandon(output);
    return same || (close_output(output, error) && give_name(output, error));
}

void output_abandon(Output *output) {
    if (output->is_open && !output->is_standard) {
        os_close(output->file);
        discard(output);
    }
    output->is_open = false;
}

// Leaves the output closed, and waiting for its name if it has a temporary one.
static bool write_hidden(Output *output, const Inputs *inputs, const char *path,
                         const Buffer *content, bool *changed, arc_error *error) {
    FileStatus old;
    if (!locate(output, inputs, path, &old, error) || (content->failed && !fail_memory(error)))
        return false;
    const bool same = !output->is_standard && old.kind == FILE_REGULAR &&
                      old.size == content->size &&
                      starts_with(output->path.text, old.size, buffer_text(content), -1);
    if (changed)
        *changed = !same;
    const bool written = same || (open_located(output, old, error) &&
                                  output_write(output, content->data, content->size, error) &&
                                  close_output(output, error));
    output_abandon(output);
    return written;
}

bool write_file(const Inputs *inputs, const char *path, const Buffer *content, bool *changed,
                arc_error *error) {
    Output output;
    return write_hidden(&output, inputs, path, content, changed, error) &&
           give_name(&output, error);
}

// Adds one path or two, as a whole.
static bool remember(FileTransaction *changes, Buffer *list, const char *first,
                     const char *second) {
    const size_t first_size = strlen(first) + 1, second_size = second ? strlen(second) + 1 : 0;
    os_lock(&changes->lock);
    char *room = buffer_extend(list, first_size + second_size);
    if (room)
        memcpy(room, first, first_size);
    if (room && second)
        memcpy(room + first_size, second, second_size);
    os_unlock(&changes->lock);
    return room != NULL;
}

bool changes_write(FileTransaction *changes, const char *path, const Buffer *content,
                   arc_error *error) {
    os_lock(&changes->lock);
    const bool is_taken = map_get_name(&changes->written, path) != NULL;
    const bool noted = map_put_name(&changes->written, path, changes);
    os_unlock(&changes->lock);
    if (is_taken) {
        fail(error, ARC_BAD_INPUT, path, "two outputs have this name");
        return hint(error, "give one of them another");
    }
    Output output;
    return (noted || fail_memory(error)) &&
           write_hidden(&output, changes->inputs, path, content, NULL, error) &&
           (!*output.temporary.text ||
            remember(changes, &changes->renames, output.temporary.text, output.path.text) ||
            fail_memory(error) || discard(&output));
}

bool changes_remove(FileTransaction *changes, const char *path, arc_error *error) {
    const FileStatus status = os_status(path);
    return status.kind != FILE_REGULAR || inputs_hold(changes->inputs, status) ||
           remember(changes, &changes->removals, path, NULL) || fail_memory(error);
}

static bool wait_for_all(const Buffer *paths, arc_error *error) {
    for (const char *path = NULL; (path = next_string(paths, path));)
        if (!wait_until_free(path, error))
            return false;
    return true;
}

static bool rename_and_remove(FileTransaction *changes, arc_error *error) {
    const Buffer *renames = &changes->renames;
    for (const char *hidden = NULL, *path = NULL; (hidden = next_string(renames, path));)
        if (!rename_with_retries(hidden, path = next_string(renames, hidden), error))
            return false;
    buffer_free(&changes->renames);
    for (const char *path = NULL; (path = next_string(&changes->removals, path));)
        if (!map_get_name(&changes->written, path) && !os_remove(path) && errno != ENOENT)
            return fail_write(error, path);
    buffer_free(&changes->removals);
    return true;
}

bool changes_commit(FileTransaction *changes, arc_error *error) {
    if (!wait_for_all(&changes->renames, error) || !wait_for_all(&changes->removals, error))
        return false;
    temp_begin_step();
    const bool is_committed = rename_and_remove(changes, error);
    temp_end_step();
    return is_committed;
}

void changes_free(FileTransaction *changes) {
    const Buffer *renames = &changes->renames;
    for (const char *hidden = NULL, *path = NULL; (hidden = next_string(renames, path));) {
        temp_remove(hidden);
        path = next_string(renames, hidden);
    }
    buffer_free(&changes->renames);
    buffer_free(&changes->removals);
    map_free(&changes->written);
}
