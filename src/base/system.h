// All that arclight asks of the operating system. Only base/system_*.c know which system that is,
// and all else is plain C11. A function that fails sets errno.
#pragma once

#include "base/buffer.h"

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
bool os_is_terminal(int file);

// Only base/output.c calls these, since it knows which files are ours.
bool os_make_folder(const char *path);
bool os_rename(const char *from, const char *to);
bool os_remove(const char *path);

// With *, ? and [a-z], as in a shell.
bool os_wildcard_matches(const char *wildcard, const char *name);
// Whether a name, read as a wildcard, stands for a file of another name.
bool os_wildcard_matches_another(const char *name);
// Adds a name as file systems that ignore case compare it. The result is not text.
void os_fold_case(const char *name, Buffer *folded);

// ---- Threads ----

// Room for one of the system's own objects. The largest is the mutex of macOS.
typedef struct SystemObject {
    uint64_t room[8];
} SystemObject;

// A zeroed Lock or Condition is ready for use, so either may be static. Neither needs freeing.
typedef struct Lock {
    SystemObject object;
    _Atomic bool is_set_up;
} Lock;

typedef struct Condition {
    SystemObject object;
    bool is_set_up;
} Condition;

void os_lock(Lock *lock);
// False, without waiting, if another thread holds it.
bool os_try_lock(Lock *lock);
void os_unlock(Lock *lock);
// Both need the condition's lock held. Waiting lets go of it meanwhile, and may end for no reason.
void os_wait(Condition *condition, Lock *lock);
void os_wake_all(Condition *condition);

// Set the first two members. It must stay in place until it is joined.
typedef struct Thread {
    void (*run)(void *context);
    void *context;
    SystemObject object;
} Thread;

bool os_start_thread(Thread *thread);
void os_join_thread(Thread *thread);
// Lets another thread have the CPU.
void os_yield(void);
// The CPUs that this process may use; at least 1.
int os_cpu_count(void);

// ---- The process ----

long os_process_id(void);
// Seconds since 1970.
double os_date(void);
// Seconds on a clock that is never set.
double os_steady_time(void);
// Seconds that all threads together have spent working.
double os_cpu_time(void);
void os_sleep(double seconds);
// Only a hint, for memory that is not yet touched.
void os_prefer_huge_pages(void *memory, size_t size);
// Only a hint, for a program that frees pictures and at once needs as many again.
void os_keep_freed_memory(void);
typedef void AnyFunction(void);
// Loads a shared library for good. NULL if that fails, or if it has no such function.
AnyFunction *os_library_function(const char *library, const char *name);
// Bytes that nobody can guess; 256 at most.
bool os_random(void *bytes, size_t size);
// Starts the user's browser, and does not wait for it.
bool os_open_in_browser(const char *address);
// What a value of errno means. Unlike strerror, any thread may call it.
void os_error_text(int number, char *text, size_t size);

// ---- Signals. These are a program's business: the library never calls them. ----

// A closed pipe and a file size limit become failed writes, and no longer end the process.
void os_survive_failed_writes(void);
// From now on Ctrl-C and its like are only noted. A second one still ends the process, as does
// standing idle after the first.
void os_defer_stops(void);
bool os_stop_is_pending(void);
// Ends the deferral, and with it the process if a stop is pending.
void os_allow_stops(void);
