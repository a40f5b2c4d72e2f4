#include "base/path.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

Path path_folder(const char *path) {
    Path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s", (int)(path_name(path) - path), path);
    return folder;
}

// Moves `place`, in which the root is "", along `steps`.
static bool follow(Path *place, const char *steps, int *links_left, arc_error *error) {
    if (*steps == '/')
        *place->text = '\0';
    for (size_t length = 0; *(steps += strspn(steps, "/")); steps += length) {
        length = strcspn(steps, "/");
        Path next, target;
        if (length <= 2 && strspn(steps, ".") == length) {
            if (length == 2 && *place->text)
                *strrchr(place->text, '/') = '\0';
            continue;
        }
        if (!path_format(&next, error, "%s/%.*s", place->text, (int)length, steps))
            return false;
        if (!os_read_link(next.text, &target)) {
            *place = next;
        } else if (--*links_left < 0) {
            errno = ELOOP;
            return fail_write(error, next.text);
        } else if (!follow(place, target.text, links_left, error)) {
            return false;
        }
    }
    return true;
}

bool path_resolve(Path *resolved, const char *path, arc_error *error) {
    int links_left = 32; // more can only be a circle
    *resolved->text = '\0';
    if (*path != '/' && !os_working_folder(resolved))
        return fail_read(error, ".");
    if (strcmp(resolved->text, "/") == 0)
        *resolved->text = '\0';
    return follow(resolved, path, &links_left, error) &&
           (*resolved->text || path_format(resolved, error, "/"));
}

bool path_holds(const char *folder, const char *path) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(folder, path, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool path_relative(Path *relative, const char *folder, const char *path, arc_error *error) {
    Path shared;
    Buffer ups = {0};
    snprintf(shared.text, sizeof shared.text, "%s", folder);
    for (; !path_holds(shared.text, path); *strrchr(shared.text, '/') = '\0')
        buffer_add_text(&ups, "../");
    const char *rest = path + strlen(shared.text);
    const bool made =
        ups.failed ? fail_memory(error)
                   : path_format(relative, error, "%s%s", buffer_text(&ups), rest + (*rest == '/'));
    buffer_free(&ups);
    return made;
}

bool is_folder(const char *path) {
    return os_status(path).kind == FILE_FOLDER;
}

bool is_file(const char *path) {
    return os_status(path).kind == FILE_REGULAR;
}

bool is_same_file(const char *a, const char *b) {
    const FileStatus first = os_status(a), second = os_status(b);
    return first.kind != FILE_ABSENT && second.kind != FILE_ABSENT &&
           first.id.device == second.id.device && first.id.number == second.id.number;
}

const char *next_string(const Buffer *strings, const char *previous) {
    const size_t offset = previous ? (size_t)(previous - strings->data) + strlen(previous) + 1 : 0;
    return offset < strings->size ? strings->data + offset : NULL;
}

static bool read_all(int file, size_t limit, Buffer *content) {
    enum { STEP = 1 << 16 };
    for (int64_t count = STEP; count == STEP && content->size <= limit;) {
        const size_t start = content->size;
        char *room = buffer_extend(content, STEP);
        if (!room) {
            errno = ENOMEM;
            return false;
        }
        count = os_read(file, room, STEP);
        buffer_truncate(content, start + (count > 0 ? (size_t)count : 0));
        if (count < 0)
            return false;
    }
    return true;
}

bool read_file(const char *path, size_t limit, Buffer *content, arc_error *error) {
    const bool standard = strcmp(path, "-") == 0;
    const int file = standard ? STANDARD_INPUT : os_open_to_read(path);
    const bool succeeded = (file >= 0 && read_all(file, limit, content)) || fail_read(error, path);
    if (file >= 0 && !standard)
        os_close(file);
    return succeeded;
}
