// All that arclight asks of the operating system. Each system has a folder here that answers it,
// and all else is plain C11. A function that fails sets errno. Names are UTF-8, with / in paths.
#pragma once

#include "base/buffer.h"

// They have different rules for names. WebAssembly learns this only when it runs.
typedef enum SystemKind { SYSTEM_UNIX, SYSTEM_MACOS, SYSTEM_WINDOWS } SystemKind;
SystemKind os_kind(void);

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
    uint64_t size;
    double changed; // when, on the clock of os_date
    bool is_link;   // the rest then describes what it points to
} FileStatus;

FileStatus os_status(const char *path);
FileStatus os_open_status(int file);
// On Windows, any name but a file's true one counts as a link: a short name, or another letter
// case.
bool os_read_link(const char *path, Path *target);
bool os_working_folder(Path *folder);

typedef void EntryVisitor(void *context, const char *name, FileKind kind);
// In any order, and perhaps with "." and "..". Use list_folder of base/files/walk.h.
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
// Whether a terminal takes ANSI colours. It may have to switch them on.
bool os_shows_color(int file);

// Only base/files/output.c and its temp_files.c call these, since they know which files are ours.
bool os_make_folder(const char *path);
// It replaces `to`. On Windows it fails with EBUSY while another program has either file open.
bool os_rename(const char *from, const char *to);
bool os_remove(const char *path);
// Whether replacing or removing the file would fail in that way.
bool os_is_busy(const char *path);

// With *, ? and [a-z], as in a shell.
bool os_wildcard_matches(const char *wildcard, const char *name);
// A name as file systems that ignore case compare it.
Path os_fold_case(const char *name);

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

// As Linux gives the main thread. Other systems give threads as little as 128 KiB unasked.
enum { THREAD_STACK_SIZE = 8 << 20 };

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

// The arguments of main as UTF-8, for the life of the process. NULL when out of memory.
char **os_arguments(int *count, char **arguments);
long os_process_id(void);
// Seconds since 1970.
double os_date(void);
// Seconds on a clock that is never set.
double os_steady_time(void);
void os_sleep(double seconds);
// A copy of the bytes that can be run, and is never writable meanwhile. NULL if the system refuses.
const void *os_make_code(const void *bytes, size_t size);
void os_free_code(const void *code, size_t size);
// Only a hint, for memory that is not yet touched.
void os_prefer_huge_pages(void *memory, size_t size);
// Only a hint, for a program that frees pictures and at once needs as many again.
void os_keep_freed_memory(void);
// What a value of errno means. Unlike strerror, any thread may call it.
void os_error_text(int number, char *text, size_t size);

// ---- For the program alone ----

// Bytes that nobody can guess; 256 at most. Not in WebAssembly, like the next.
bool os_random(void *bytes, size_t size);
// Starts the user's browser, and does not wait for it.
bool os_open_in_browser(const char *address);

// ---- Signals. These are a program's business: the library never calls them. ----

// A closed pipe and a file size limit become failed writes, and no longer end the process.
void os_survive_failed_writes(void);
// How long a job has to end by itself after Ctrl-C, and the pause between two tries to tidy up.
enum { STOP_GRACE_MILLISECONDS = 200, STOP_RETRY_MILLISECONDS = 10 };
// Returns false if it is to be called again. It must be fit for a signal's handler.
typedef bool CleanUp(void);
// From now on Ctrl-C and its like are only noted. If the process is still there after the grace,
// it tidies up and ends, wherever its threads are.
void os_defer_stops(CleanUp *clean_up);
bool os_stop_is_pending(void);
// Ends the deferral, and with it the process if a stop is pending.
void os_allow_stops(void);
