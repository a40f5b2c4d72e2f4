// The files of base/system.h, on POSIX.
#define _XOPEN_SOURCE 700 // NOLINT: POSIX 2008
#define _DEFAULT_SOURCE   // NOLINT: d_type
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

static FileStatus describe(const struct stat *status) {
    return (FileStatus){S_ISREG(status->st_mode)   ? FILE_REGULAR
                        : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                                   : FILE_SPECIAL,
                        {(uint64_t)status->st_dev, (uint64_t)status->st_ino},
                        (size_t)status->st_size,
                        (double)status->st_ctim.tv_sec + (double)status->st_ctim.tv_nsec / 1e9,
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

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

// Not alphasort, whose order depends on the locale.
static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static FileKind kind_of(const char *folder, const struct dirent *entry) {
    if (entry->d_type == DT_REG || entry->d_type == DT_DIR)
        return entry->d_type == DT_REG ? FILE_REGULAR : FILE_FOLDER;
    char path[PATH_SIZE + sizeof entry->d_name];
    snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
    return os_status(path).kind;
}

bool os_list(const char *folder, EntryVisitor *visit, void *context) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, by_bytes);
    for (int i = 0; i < count; i++) {
        visit(context, entries[i]->d_name, kind_of(folder, entries[i]));
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
    return count >= 0;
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

bool os_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool os_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool os_remove(const char *path) {
    return unlink(path) == 0;
}

bool os_wildcard_matches(const char *wildcard, const char *name) {
    return fnmatch(wildcard, name, 0) == 0;
}

bool os_wildcard_matches_another(const char *name) {
    glob_t matches;
    if (glob(name, 0, NULL, &matches) != 0)
        return false;
    const bool is_other = strcmp(matches.gl_pathv[0], name) != 0;
    globfree(&matches);
    return is_other;
}

static locale_t unicode;

static void load_unicode(void) {
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

// Gives the bytes of the character at `text`, which is not ASCII.
static size_t fold_character(const char *text, wchar_t *letter) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
    locale_t before = uselocale(unicode);
    const size_t length = mbrtowc(letter, text, strlen(text), &(mbstate_t){0});
    *letter = (wchar_t)towlower((wint_t)*letter);
    uselocale(before);
    return length <= strlen(text) ? length : 1;
}

void os_fold_case(const char *name, Buffer *folded) {
    wchar_t letters[PATH_SIZE];
    size_t count = 0;
    for (; *name && count < PATH_SIZE; count++) {
        letters[count] = *name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : (uint8_t)*name;
        name += (uint8_t)*name < 0x80 ? 1 : fold_character(name, &letters[count]);
    }
    buffer_add(folded, letters, count * sizeof *letters);
}
