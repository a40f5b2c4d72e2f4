// What WebAssembly asks of JavaScript. src/programs/npm/bridge.js has these functions, and also
// those of base/system/system.h that need nothing done here. Each thread asks its own host.
#pragma once

#include "base/system/system.h"

// Doubles, since JavaScript writes those most easily. The identity comes in halves of 32 bits.
typedef struct HostStatus {
    double kind, is_link, size, changed, device[2], number[2];
} HostStatus;

// Of the open file if `path` is NULL. It leaves `status` alone if there is no such file.
void host_status(const char *path, int file, HostStatus *status);
// Each entry is a digit for its kind, a name and a NUL; an empty one ends them. Free the result.
char *host_list(const char *folder);
// These two may do only a part, and give how much, or -1.
int host_read(int file, void *bytes, size_t size);
int host_write(int file, const void *bytes, size_t size);

// The host calls this with the time since Ctrl-C, until it says that the process may end.
bool os_note_stop(double milliseconds);
