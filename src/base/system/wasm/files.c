// The files of base/system/system.h, in WebAssembly.
#include "base/system/wasm/host.h"

#include <stdlib.h>
#include <string.h>

static uint64_t joined(const double *halves) {
    return (uint64_t)halves[0] << 32 | (uint64_t)halves[1];
}

static FileStatus status_of(const char *path, int file) {
    HostStatus status = {0};
    host_status(path, file, &status);
    return (FileStatus){(FileKind)status.kind,
                        {joined(status.device), joined(status.number)},
                        (uint64_t)status.size,
                        status.changed,
                        status.is_link != 0};
}

FileStatus os_status(const char *path) {
    return status_of(path, -1);
}

FileStatus os_open_status(int file) {
    return status_of(NULL, file);
}

bool os_list(const char *folder, EntryVisitor *visit, void *context) {
    char *entries = host_list(folder);
    if (!entries)
        return false;
    for (const char *entry = entries; *entry; entry += strlen(entry) + 1)
        visit(context, entry + 1, (FileKind)(*entry - '0'));
    free(entries);
    return true;
}

int64_t os_read(int file, void *bytes, size_t size) {
    size_t done = 0;
    for (int count = 1; done < size && count != 0; done += (size_t)count)
        if ((count = host_read(file, (char *)bytes + done, size - done)) < 0)
            return -1;
    return (int64_t)done;
}

bool os_write(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const int count = host_write(file, (const char *)bytes + done, size - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}
