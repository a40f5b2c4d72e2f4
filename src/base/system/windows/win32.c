#include "base/system/windows/win32.h"

#include <errno.h>
#include <wchar.h>

#define LONG_PREFIX L"\\\\?\\"
#define LONG_NETWORK_PREFIX L"\\\\?\\UNC"
#define DEVICE_PREFIX L"\\\\.\\"

static int errno_of(DWORD fault) {
    switch (fault) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_BAD_PATHNAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    default:
        return EIO;
    }
}

bool failed(void) {
    errno = errno_of(GetLastError());
    return false;
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

bool is_device(const WidePath *wide) {
    return starts_with(wide->text, DEVICE_PREFIX);
}

bool widen_path(const char *path, WidePath *wide) {
    WidePath given, full;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, given.text, PATH_SIZE))
        return failed();
    const DWORD length = GetFullPathNameW(given.text, PATH_SIZE, full.text, NULL);
    if (length == 0 || length >= PATH_SIZE) {
        errno = length == 0 ? ENOENT : ENAMETOOLONG;
        return false;
    }
    const bool is_ready = is_device(&full) || starts_with(full.text, LONG_PREFIX),
               is_on_network = !is_ready && starts_with(full.text, L"\\\\");
    wcscpy(wide->text, is_ready ? L"" : is_on_network ? LONG_NETWORK_PREFIX : LONG_PREFIX);
    wcscat(wide->text, full.text + is_on_network);
    return true;
}

bool narrow_text(const wchar_t *wide, Path *text) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text->text, PATH_SIZE, NULL, NULL) || failed();
}

bool narrow_path(const wchar_t *wide, Path *path) {
    const bool is_on_network = starts_with(wide, LONG_NETWORK_PREFIX L"\\");
    // The prefix's last letter makes room for the first of two slashes.
    wide += is_on_network                    ? wcslen(LONG_NETWORK_PREFIX) - 1
            : starts_with(wide, LONG_PREFIX) ? wcslen(LONG_PREFIX)
                                             : 0;
    if (!narrow_text(wide, path))
        return false;
    for (char *next = path->text; *next; next++)
        if (*next == '\\' || (is_on_network && next == path->text))
            *next = '/';
    return true;
}
