#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_format(Path *path, arc_error *error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(path->text, sizeof path->text, format, args);
    va_end(args);
    if (length >= 0 && length < PATH_SIZE)
        return true;
    fail(error, ARC_BAD_INPUT, NULL, "the path \"%.60s...\" is over the limit of %d bytes",
         path->text, PATH_SIZE - 1);
    return hint(error, "shorten it");
}

bool path_join(Path *path, const char *folder, const char *name, arc_error *error) {
    return path_format(path, error, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name && dot[1] ? dot : name + strlen(name);
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

// Not alphasort, whose order depends on the locale.
static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool list_folder(const char *folder, Buffer *names, arc_error *error) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, by_bytes);
    if (count < 0)
        return fail_read(error, folder);
    for (int i = 0; i < count; i++) {
        buffer_add(names, entries[i]->d_name, strlen(entries[i]->d_name) + 1);
        free(entries[i]);
    }
    free(entries);
    return !names->failed || fail_memory(error);
}

const char *next_string(const Buffer *strings, const char *previous) {
    const size_t offset = previous ? (size_t)(previous - strings->data) + strlen(previous) + 1 : 0;
    return offset < strings->size ? strings->data + offset : NULL;
}

static bool read_all(int file, size_t limit, Buffer *content) {
    enum { STEP = 1 << 16 };
    while (content->size <= limit) {
        const size_t start = content->size;
        char *room = buffer_extend(content, STEP);
        if (!room) {
            errno = ENOMEM;
            return false;
        }
        const ssize_t count = read(file, room, STEP);
        buffer_truncate(content, start + (count > 0 ? (size_t)count : 0));
        if (count == 0 || (count < 0 && errno != EINTR))
            return count == 0;
    }
    return true;
}

bool read_file(const char *path, size_t limit, Buffer *content, arc_error *error) {
    const bool standard = strcmp(path, "-") == 0;
    const int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    const bool succeeded = (file >= 0 && read_all(file, limit, content)) || fail_read(error, path);
    if (file >= 0 && !standard)
        close(file);
    return succeeded;
}
