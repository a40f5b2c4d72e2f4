// Preloaded by test_faults.py to make one call go wrong. It needs glibc.
//   FAIL_ALLOCATION=N  the N'th allocation fails, and "fault injected" is printed
//   FAIL_WRITE=N       the N'th write to a file puts half its bytes; then the disk is full, or
//                      the process gets WRITE_SIGNAL if that is set
//   DENY_CREATE=1      no file can be created, even by root
//   DENY_EXECUTE=N     from the N'th time on, memory cannot be made executable
//   LOG_EXECUTE=1      each such request prints "executable", or "writable and executable"
#define _GNU_SOURCE // NOLINT
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static long setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

// Other libraries start before a preloaded one. GLib, which HarfBuzz brings, aborts without memory.
static bool has_started;
__attribute__((constructor)) static void start(void) {
    has_started = true;
}

static bool allocation_fails(void) {
    static atomic_long count;
    if (!has_started || ++count != setting("FAIL_ALLOCATION"))
        return false;
    syscall(SYS_write, STDERR_FILENO, "fault injected\n", 15);
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size) {
    return allocation_fails() ? NULL : __libc_malloc(size);
}
void *calloc(size_t count, size_t size) {
    return allocation_fails() ? NULL : __libc_calloc(count, size);
}
void *realloc(void *memory, size_t size) {
    return allocation_fails() ? NULL : __libc_realloc(memory, size);
}
void *aligned_alloc(size_t alignment, size_t size) {
    return allocation_fails() ? NULL : __libc_memalign(alignment, size);
}

ssize_t write(int file, const void *bytes, size_t size) {
    static atomic_long count;
    const long fatal = setting("FAIL_WRITE"), number = file > STDERR_FILENO ? ++count : 0;
    if (fatal > 0 && number > fatal && !setting("WRITE_SIGNAL")) {
        errno = ENOSPC;
        return -1;
    }
    const bool is_fatal = fatal > 0 && number == fatal;
    const ssize_t written = syscall(SYS_write, file, bytes, is_fatal ? size / 2 : size);
    if (is_fatal && setting("WRITE_SIGNAL"))
        kill(getpid(), (int)setting("WRITE_SIGNAL"));
    return written;
}

int open(const char *path, int flags, ...) {
    if ((flags & O_CREAT) && setting("DENY_CREATE")) {
        errno = EACCES;
        return -1;
    }
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags, 0666);
}

static bool protection_fails(int protection) {
    static atomic_long count;
    if (!(protection & PROT_EXEC))
        return false;
    const char *line = protection & PROT_WRITE ? "writable and executable\n" : "executable\n";
    if (setting("LOG_EXECUTE"))
        syscall(SYS_write, STDERR_FILENO, line, strlen(line));
    errno = EACCES;
    return setting("DENY_EXECUTE") > 0 && ++count >= setting("DENY_EXECUTE");
}

int mprotect(void *memory, size_t size, int protection) {
    return protection_fails(protection) ? -1 : (int)syscall(SYS_mprotect, memory, size, protection);
}

void *mmap(void *memory, size_t size, int protection, int flags, int file, off_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (void *)(protection_fails(protection)
                        ? -1
                        : syscall(SYS_mmap, memory, size, protection, flags, file, offset));
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
