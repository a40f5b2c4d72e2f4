// All that arclight asks of the operating system. A function that fails sets errno.
#pragma once

#include "base/buffer.h"

#include <pthread.h>

// ---- Files ----

enum { PATH_SIZE = 4096 };
enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

typedef struct Path {
    char text[PATH_SIZE];
} Path;

// Pipes, devices and sockets are special.
typedef enum FileKind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

// Links and relative paths give a file many names, but it has one identity.
typedef struct FileId {
    uint64_t device, number;
} FileId;

typedef struct FileStatus {
    FileKind kind;
    FileId id;
    size_t size;
    double changed; // when, on the clock of os_date
    bool is_link;   // the rest then describes what it points to
} FileStatus;

FileStatus os_status(const char *path);
FileStatus os_open_status(int file);
bool os_read_link(const char *path, Path *target);
bool os_working_folder(Path *folder);

typedef void EntryVisitor(void *context, const char *name, FileKind kind);
// Visits a folder's entries in the order of their bytes. Hidden ones are left out.
bool os_list(const char *folder, EntryVisitor *visit, void *context);

// These give a file, or -1.
int os_open_to_read(const char *path);
int os_open_to_write(const char *path);
// It must not exist yet. It gets the permissions of the file at `like`, if there is one.
int os_create(const char *path, const char *like);
// Reads until `size` bytes have come or the file ends. Gives their number, or -1.
int64_t os_read(int file, void *bytes, size_t size);
bool os_write(int file, const void *bytes, size_t size);
bool os_close(int file);

// Only base/output.c calls these, since it knows which files are ours.
bool os_make_folder(const char *path);
bool os_rename(const char *from, const char *to);
bool os_remove(const char *path);

// Adds a name as file systems that ignore case compare it. The result is not text.
void os_fold_case(const char *name, Buffer *folded);

// ---- Threads ----

typedef pthread_mutex_t Lock;
#define LOCK_INIT PTHREAD_MUTEX_INITIALIZER

void os_lock(Lock *lock);
void os_unlock(Lock *lock);

// ---- The process ----

long os_process_id(void);
// Seconds since 1970.
double os_date(void);
