// The files of base/system/system.h, on POSIX.
#define _XOPEN_SOURCE 700 // NOLINT: POSIX 2008
#define _DEFAULT_SOURCE   // NOLINT: d_type
#define _DARWIN_C_SOURCE  // NOLINT: the same on macOS
#include "base/system/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static FileStatus describe(const struct stat *status) {
#ifdef __APPLE__
    const struct timespec changed = status->st_ctimespec;
#else
    const struct timespec changed = status->st_ctim;
#endif
    return (FileStatus){S_ISREG(status->st_mode)   ? FILE_REGULAR
                        : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                                   : FILE_SPECIAL,
                        {(uint64_t)status->st_dev, (uint64_t)status->st_ino},
                        (uint64_t)status->st_size,
                        (double)changed.tv_sec + (double)changed.tv_nsec / 1e9,
                        false};
}

FileStatus os_status(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return (FileStatus){0};
    const bool is_link = S_ISLNK(status.st_mode);
    FileStatus result = !is_link || stat(path, &status) == 0 ? describe(&status) : (FileStatus){0};
    result.is_link = is_link;
    return result;
}

FileStatus os_open_status(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? describe(&status) : (FileStatus){0};
}

bool os_read_link(const char *path, Path *target) {
    const ssize_t length = readlink(path, target->text, sizeof target->text - 1);
    target->text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

bool os_working_folder(Path *folder) {
    return getcwd(folder->text, sizeof folder->text) != NULL;
}

static FileKind kind_of(const char *folder, const struct dirent *entry) {
    if (entry->d_type == DT_REG || entry->d_type == DT_DIR)
        return entry->d_type == DT_REG ? FILE_REGULAR : FILE_FOLDER;
    char path[PATH_SIZE + sizeof entry->d_name];
    snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
    return os_status(path).kind;
}

bool os_list(const char *folder, EntryVisitor *visit, void *context) {
    DIR *entries = opendir(folder);
    if (!entries)
        return false;
    for (const struct dirent *entry = NULL; errno = 0, (entry = readdir(entries));)
        visit(context, entry->d_name, kind_of(folder, entry));
    const int fault = errno;
    closedir(entries);
    errno = fault;
    return fault == 0;
}

int os_open_to_read(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC);
}

int os_open_to_write(const char *path) {
    return open(path, O_WRONLY | O_CLOEXEC);
}

int os_create(const char *path, const char *like) {
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    struct stat old;
    if (file >= 0 && stat(like, &old) == 0)
        fchmod(file, old.st_mode & 0777); // some file systems have no modes
    return file;
}

int64_t os_read(int file, void *bytes, size_t size) {
    size_t done = 0;
    for (ssize_t count = 1; done < size && count != 0; done += count > 0 ? (size_t)count : 0) {
        count = read(file, (char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return -1;
    }
    return (int64_t)done;
}

bool os_write(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(file, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool os_close(int file) {
    return close(file) == 0;
}

bool os_is_terminal(int file) {
    return isatty(file);
}

bool os_shows_color(int file) {
    return os_is_terminal(file);
}

bool os_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool os_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool os_remove(const char *path) {
    return unlink(path) == 0;
}

bool os_is_busy(const char *path) {
    (void)path;
    return false;
}
