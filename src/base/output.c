#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool make_parent_folders(const char *path) {
    Path folder;
    snprintf(folder.text, sizeof folder.text, "%s", path);
    for (char *slash = strchr(folder.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(folder.text, 0777) != 0 && errno != EEXIST)
            return false;
        *slash = '/';
    }
    return true;
}

// The name is hidden and has no picture's extension, so engines ignore one that a kill leaves.
static bool open_temporary(Output *output, arc_error *error) {
    const char *path = output->path.text;
    const int folder_length = (int)(path_name(path) - path);
    bool made_folders = false;
    for (unsigned attempt = 0;; attempt++) {
        if (!path_format(&output->temporary, error, "%.*s.arclight-%ld-%lx-%u.tmp", folder_length,
                         path, (long)getpid(), (unsigned long)(uintptr_t)output, attempt))
            return false;
        output->file = open(output->temporary.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        struct stat old;
        if (output->file >= 0 && stat(path, &old) == 0)
            fchmod(output->file, old.st_mode & 0777); // some file systems have no modes
        if (output->file >= 0)
            return true;
        if (errno == ENOENT && !made_folders && make_parent_folders(path))
            made_folders = true;
        else if (errno != EEXIST)
            return fail_write(error, path);
    }
}

bool is_standard_output(const char *path) {
    struct stat named, ours;
    return strcmp(path, "-") == 0 ||
           (strncmp(path, "/dev/", 5) == 0 && lstat(path, &named) == 0 && !S_ISREG(named.st_mode) &&
            stat(path, &named) == 0 && fstat(STDOUT_FILENO, &ours) == 0 &&
            named.st_dev == ours.st_dev && named.st_ino == ours.st_ino);
}

bool output_open(Output *output, const char *path, arc_error *error) {
    output->is_standard = is_standard_output(path);
    output->temporary.text[0] = '\0';
    if (!path_format(&output->path, error, "%s", output->is_standard ? "standard output" : path))
        return false;
    struct stat status;
    if (output->is_standard) {
        output->file = STDOUT_FILENO;
    } else if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode) && stat(path, &status) == 0) {
        if (S_ISREG(status.st_mode)) { // a link: replace the file, and keep the link
            if (!realpath(path, output->path.text))
                return fail_write(error, path);
            return output->is_open = open_temporary(output, error);
        }
        output->file = open(path, O_WRONLY | O_CLOEXEC);
        if (output->file < 0)
            return fail_write(error, path);
    } else if (!open_temporary(output, error)) {
        return false;
    }
    return output->is_open = true;
}

bool output_write(Output *output, const void *bytes, size_t size, arc_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(output->file, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return fail_write(error, output->path.text);
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

// Whether the file at `path` holds the `size` bytes that `expected` gives.
static bool holds(const char *path, size_t size, FILE *expected) {
    FILE *file = fopen(path, "rb");
    bool same = file && expected;
    for (size_t done = 0; same && done < size;) {
        char a[1 << 14], b[1 << 14];
        const size_t count = fread(a, 1, sizeof a, file);
        same = count > 0 && fread(b, 1, count, expected) == count && memcmp(a, b, count) == 0;
        done += count;
    }
    if (file)
        fclose(file);
    if (expected)
        fclose(expected);
    return same;
}

static bool has_size(const char *path, size_t size) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size == size;
}

static bool close_and_name(Output *output, arc_error *error) {
    output->is_open = false;
    const bool named =
        (output->is_standard || close(output->file) == 0) &&
        (!*output->temporary.text || rename(output->temporary.text, output->path.text) == 0);
    if (!named) {
        fail_write(error, output->path.text);
        unlink(output->temporary.text);
    }
    return named;
}

bool output_commit(Output *output, bool *changed, arc_error *error) {
    const char *path = output->path.text, *temporary = output->temporary.text;
    const size_t size = *temporary ? (size_t)lseek(output->file, 0, SEEK_CUR) : 0;
    const bool same =
        *temporary && has_size(path, size) && holds(path, size, fopen(temporary, "rb"));
    if (changed)
        *changed = !same;
    if (same)
        output_abandon(output);
    return same || close_and_name(output, error);
}

void output_abandon(Output *output) {
    if (output->is_open && !output->is_standard) {
        close(output->file);
        unlink(output->temporary.text);
    }
    output->is_open = false;
}

bool write_file(const char *path, const Buffer *content, bool *changed, arc_error *error) {
    if (content->failed)
        return fail_memory(error);
    const bool same = !is_standard_output(path) && has_size(path, content->size) &&
                      holds(path, content->size, fmemopen(content->data, content->size, "rb"));
    if (changed)
        *changed = !same;
    Output output;
    output.is_open = false;
    const bool written = same || (output_open(&output, path, error) &&
                                  output_write(&output, content->data, content->size, error) &&
                                  close_and_name(&output, error));
    output_abandon(&output);
    return written;
}
