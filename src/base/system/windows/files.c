// The files of base/system/system.h, on Windows. A file is its handle, which fits an int and is
// never one of the three standard numbers. So no bytes pass through the C library's text mode.
#include "base/hash.h"
#include "base/system/windows/win32.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

// Of one call, whose sizes have 32 bits.
enum { MAX_BYTES = 1 << 26 };

static HANDLE handle_of(int file) {
    static const DWORD standard[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    return file >= 0 && file <= STANDARD_ERROR ? GetStdHandle(standard[file]) : LongToHandle(file);
}

// Others may write, rename or delete the file meanwhile, as on other systems.
static int open_wide(const WidePath *path, DWORD access, DWORD creation, DWORD flags) {
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle = CreateFileW(path->text, access, sharing, NULL, creation, flags, NULL);
    return handle != INVALID_HANDLE_VALUE || failed() ? (int)HandleToLong(handle) : -1;
}

static int open_file(const char *path, DWORD access, DWORD creation) {
    WidePath wide;
    const int file = widen_path(path, &wide) ? open_wide(&wide, access, creation, 0) : -1;
    if (file < 0 && errno == EACCES && os_status(path).kind == FILE_FOLDER)
        errno = EISDIR;
    return file;
}

// A file or a folder, only to ask about it.
static int open_to_ask(const WidePath *path) {
    return open_wide(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

static bool true_path(int file, Path *path) {
    WidePath wide;
    const DWORD length = GetFinalPathNameByHandleW(handle_of(file), wide.text, PATH_SIZE, 0);
    return length > 0 && length < PATH_SIZE && narrow_path(wide.text, path);
}

static uint64_t number_of(int file, const BY_HANDLE_FILE_INFORMATION *facts) {
    const uint64_t number = (uint64_t)facts->nFileIndexHigh << 32 | facts->nFileIndexLow;
    Path path;
    // Some network and cloud drives give every file the same number.
    if ((number == 0 || number == UINT64_MAX) && true_path(file, &path))
        return hash_bytes(0, path.text, strlen(path.text));
    return number;
}

FileStatus os_open_status(int file) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle_of(file)) != FILE_TYPE_DISK)
        return (FileStatus){.kind = FILE_SPECIAL};
    if (!GetFileInformationByHandle(handle_of(file), &facts))
        return (FileStatus){0};
    return (FileStatus){facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER
                                                                          : FILE_REGULAR,
                        {facts.dwVolumeSerialNumber, number_of(file, &facts)},
                        (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                        date_of(facts.ftLastWriteTime),
                        false};
}

FileStatus os_status(const char *path) {
    WidePath wide;
    if (!widen_path(path, &wide))
        return (FileStatus){0};
    if (is_device(&wide)) // to open a pipe would be to connect to it
        return (FileStatus){.kind = FILE_SPECIAL};
    const DWORD attributes = GetFileAttributesW(wide.text);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return (FileStatus){0};
    const int file = open_to_ask(&wide);
    FileStatus status = {0};
    if (file >= 0) {
        status = os_open_status(file);
        os_close(file);
    }
    status.is_link = attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    return status;
}

bool os_read_link(const char *path, Path *target) {
    WidePath wide;
    const int file = widen_path(path, &wide) && !is_device(&wide) ? open_to_ask(&wide) : -1;
    if (file < 0)
        return false;
    const bool is_other = true_path(file, target) && strcmp(path, target->text) != 0;
    os_close(file);
    return is_other;
}

bool os_working_folder(Path *folder) {
    WidePath wide;
    return widen_path(".", &wide) && narrow_path(wide.text, folder);
}

static FileKind kind_of(const char *folder, const char *name, DWORD attributes) {
    if (!(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return attributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
    char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return os_status(path).kind;
}

bool os_list(const char *folder, EntryVisitor *visit, void *context) {
    WidePath wide;
    if (!widen_path(folder, &wide))
        return false;
    wcscat(wide.text, wide.text[wcslen(wide.text) - 1] == '\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide.text, &entry);
    if (search == INVALID_HANDLE_VALUE) // an empty drive has not even "."
        return GetLastError() == ERROR_FILE_NOT_FOUND || failed();
    Path name;
    while (narrow_text(entry.cFileName, &name)) {
        visit(context, name.text, kind_of(folder, name.text, entry.dwFileAttributes));
        if (!FindNextFileW(search, &entry))
            break;
    }
    const bool is_whole = GetLastError() == ERROR_NO_MORE_FILES || failed();
    FindClose(search);
    return is_whole;
}

int os_open_to_read(const char *path) {
    return open_file(path, GENERIC_READ, OPEN_EXISTING);
}

int os_open_to_write(const char *path) {
    return open_file(path, GENERIC_WRITE, OPEN_EXISTING);
}

// Here a file gets its permissions from its folder.
int os_create(const char *path, const char *like) {
    (void)like;
    return open_file(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW);
}

static DWORD piece_of(size_t size) {
    return size < MAX_BYTES ? (DWORD)size : MAX_BYTES;
}

int64_t os_read(int file, void *bytes, size_t size) {
    size_t done = 0;
    for (DWORD count = 1; done < size && count != 0; done += count) {
        // A pipe ends by breaking.
        if (!ReadFile(handle_of(file), (char *)bytes + done, piece_of(size - done), &count, NULL) &&
            GetLastError() != ERROR_BROKEN_PIPE && !failed())
            return -1;
    }
    return (int64_t)done;
}

// Bytes would be shown in the console's code page, which is seldom UTF-8.
static bool write_to_console(HANDLE console, const char *text, size_t size) {
    wchar_t *wide = calloc(size + 1, sizeof *wide);
    if (!wide)
        return false;
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, (int)size, wide, (int)size);
    const bool written = WriteConsoleW(console, wide, (DWORD)length, &(DWORD){0}, NULL) || failed();
    free(wide);
    return written;
}

bool os_write(int file, const void *bytes, size_t size) {
    if (file <= STANDARD_ERROR && os_is_terminal(file))
        return write_to_console(handle_of(file), bytes, piece_of(size));
    for (size_t done = 0; done < size;) {
        DWORD count = 0;
        if (!WriteFile(handle_of(file), (const char *)bytes + done, piece_of(size - done), &count,
                       NULL))
            return failed();
        done += count;
    }
    return true;
}

bool os_close(int file) {
    return CloseHandle(handle_of(file)) || failed();
}

bool os_is_terminal(int file) {
    return GetConsoleMode(handle_of(file), &(DWORD){0});
}

bool os_shows_color(int file) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(file), &mode) &&
           SetConsoleMode(handle_of(file), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool os_make_folder(const char *path) {
    WidePath wide;
    return widen_path(path, &wide) && (CreateDirectoryW(wide.text, NULL) || failed());
}

bool os_rename(const char *from, const char *to) {
    WidePath source, target;
    if (!widen_path(from, &source) || !widen_path(to, &target))
        return false;
    if (MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING))
        return true;
    failed();
    // A target that is open gives the same error as one that is read-only.
    if (errno == EACCES)
        errno = os_is_busy(to) ? EBUSY : EACCES;
    return false;
}

bool os_remove(const char *path) {
    WidePath wide;
    return widen_path(path, &wide) && (DeleteFileW(wide.text) || failed());
}

bool os_is_busy(const char *path) {
    WidePath wide;
    if (!widen_path(path, &wide))
        return false;
    HANDLE alone = CreateFileW(wide.text, DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (alone == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(alone);
    return false;
}
