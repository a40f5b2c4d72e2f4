#include "base/files/path.h"

#include "base/letter_case.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void path_mend_slashes(char *path) {
    for (char *next = strchr(path, '\\'); next && os_kind() == SYSTEM_WINDOWS;
         next = strchr(next, '\\'))
        *next = '/';
}

static bool starts_with_drive(const char *path) {
    return lower_case(*path) >= 'a' && lower_case(*path) <= 'z' && path[1] == ':' && path[2] == '/';
}

size_t path_root_length(const char *path) {
    const bool is_on_network = path[0] == '/' && path[1] == '/';
    if (!(starts_with_drive(path) || is_on_network) || os_kind() != SYSTEM_WINDOWS)
        return *path == '/';
    if (!is_on_network)
        return strlen("C:/");
    size_t length = strlen("//");
    for (int names = 0; names < 2; names++) { // of the server and the share
        length += strcspn(path + length, "/");
        length += path[length] == '/';
    }
    return length;
}

bool path_format(Path *path, arc_error *error, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const int length = vsnprintf(path->text, sizeof path->text, format, args);
    va_end(args);
    path_mend_slashes(path->text);
    if (length >= 0 && length < PATH_SIZE)
        return true;
    fail(error, ARC_BAD_INPUT, NULL, "the path \"%.60s...\" is over the limit of %d bytes",
         path->text, PATH_SIZE - 1);
    return hint(error, "shorten it");
}

bool path_join(Path *path, const char *folder, const char *name, arc_error *error) {
    return path_format(path, error, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

bool path_from(Path *path, const char *folder, const char *name, arc_error *error) {
    return path_format(path, error, "%s", name) &&
           (path_root_length(path->text) > 0 || path_format(path, error, "%s%s", folder, name));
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

bool path_go_up(Path *place) {
    const size_t root = path_root_length(place->text),
                 name = (size_t)(path_name(place->text) - place->text);
    if (strlen(place->text) <= root)
        return false;
    place->text[name > root ? name - 1 : root] = '\0';
    return true;
}

// `root` may lack its last slash. A lone slash is the root of the drive that `place` is on.
static void go_to_root(Path *place, const char *root, size_t length) {
    if (length == 1 && *place->text) {
        place->text[path_root_length(place->text)] = '\0';
        return;
    }
    snprintf(place->text, PATH_SIZE, "%.*s/", (int)length - (root[length - 1] == '/'), root);
    if (*root >= 'a' && *root <= 'z')
        *place->text = (char)(*root - 'a' + 'A');
}

// Moves `place` along `steps`.
static bool follow(Path *place, const char *steps, int *links_left, arc_error *error) {
    size_t length = path_root_length(steps);
    Path next, target;
    if (length > 0)
        go_to_root(place, steps, length);
    // A drive's letter may stand for a folder or a share.
    if (length > 0 && os_kind() == SYSTEM_WINDOWS && os_read_link(place->text, &target))
        *place = target;
    for (steps += length; *(steps += strspn(steps, "/")); steps += length) {
        length = strcspn(steps, "/");
        if (length <= 2 && strspn(steps, ".") == length) {
            if (length == 2)
                path_go_up(place);
            continue;
        }
        if (!path_format(&next, error, "%s%s%.*s", place->text, *path_name(place->text) ? "/" : "",
                         (int)length, steps))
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
    const bool is_on_windows = os_kind() == SYSTEM_WINDOWS;
    *resolved->text = '\0';
    if (path_root_length(path) > (is_on_windows ? strlen("/") : 0))
        return follow(resolved, path, &links_left, error);
    if (!os_working_folder(resolved))
        return fail_read(error, ".");
    // Windows gives that folder as the user spelt it.
    const Path folder = *resolved;
    return (!is_on_windows || follow(resolved, folder.text, &links_left, error)) &&
           follow(resolved, path, &links_left, error);
}

bool path_holds(const char *folder, const char *path) {
    const size_t length = strlen(folder);
    return strncmp(folder, path, length) == 0 &&
           (!*path_name(folder) || path[length] == '/' || path[length] == '\0');
}

bool path_relative(Path *relative, const char *folder, const char *path, arc_error *error) {
    Path shared;
    Buffer ups = {0};
    snprintf(shared.text, sizeof shared.text, "%s", folder);
    while (!path_holds(shared.text, path) && path_go_up(&shared))
        buffer_add_text(&ups, "../");
    bool made = !ups.failed || fail_memory(error);
    if (path_holds(shared.text, path)) {
        const char *rest = path + strlen(shared.text);
        made =
            made && path_format(relative, error, "%s%s", buffer_text(&ups), rest + (*rest == '/'));
    } else {
        made = made && path_format(relative, error, "%s", path);
    }
    buffer_free(&ups);
    return made;
}

bool path_from_here(Path *way, const char *path, arc_error *error) {
    Path here, there;
    return path_resolve(&here, ".", error) && path_resolve(&there, path, error) &&
           path_relative(way, here.text, there.text, error);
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

void read_start(const char *path, void *bytes, size_t size) {
    const int file = is_file(path) ? os_open_to_read(path) : -1;
    if (file < 0)
        return;
    os_read(file, bytes, size);
    os_close(file);
}
