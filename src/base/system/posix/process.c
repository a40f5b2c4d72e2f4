// The process of base/system/system.h, on POSIX.
#define _XOPEN_SOURCE 700 // NOLINT: POSIX 2008
#define _DEFAULT_SOURCE   // NOLINT: madvise, where the system has it
#define _DARWIN_C_SOURCE  // NOLINT: the same on macOS
#include "base/system/system.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef __APPLE__
#define THIS_SYSTEM SYSTEM_MACOS
#define BROWSER_OPENER "open"
#else
#define THIS_SYSTEM SYSTEM_UNIX
#define BROWSER_OPENER "xdg-open"
#endif

SystemKind os_kind(void) {
    return THIS_SYSTEM;
}

char **os_arguments(int *count, char **arguments) { // NOLINT(readability-non-const-parameter)
    (void)count;
    return arguments;
}

long os_process_id(void) {
    return (long)getpid();
}

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double os_date(void) {
    return seconds_on(CLOCK_REALTIME);
}

double os_steady_time(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

void os_sleep(double seconds) {
    const time_t whole = (time_t)seconds;
    nanosleep(
        &(struct timespec){.tv_sec = whole, .tv_nsec = (long)((seconds - (double)whole) * 1e9)},
        NULL);
}

void os_prefer_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t huge = 2 << 20, skip = (huge - (uintptr_t)memory % huge) % huge;
    if (size >= skip + huge)
        madvise((char *)memory + skip, (size - skip) / huge * huge, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}

void os_error_text(int number, char *text, size_t size) {
    *text = '\0';
    strerror_r(number, text, size);
}

// Otherwise glibc hands each picture's pages back, and faulting them in again is a quarter of a
// check.
void os_keep_freed_memory(void) {
#ifdef __GLIBC__
    enum { LARGEST_KEPT = 32 << 20 }; // the most that it allows
    mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT);
    mallopt(M_TRIM_THRESHOLD, 4 * LARGEST_KEPT);
#endif
}

bool os_random(void *bytes, size_t size) {
    return getentropy(bytes, size) == 0;
}

bool os_open_in_browser(const char *address) {
    extern char **environ; // NOLINT(readability-redundant-declaration): not every libc declares it
    const char *chosen = getenv("BROWSER");
    char *const words[] = {(char *)(chosen && *chosen ? chosen : BROWSER_OPENER), (char *)address,
                           NULL};
    errno = posix_spawnp(&(pid_t){0}, words[0], NULL, NULL, words, environ);
    return errno == 0;
}

const void *os_make_code(const void *bytes, size_t size) {
    void *code = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (code == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        return NULL;
    memcpy(code, bytes, size);
    if (mprotect(code, size, PROT_READ | PROT_EXEC) == 0)
        return code;
    munmap(code, size);
    return NULL;
}

void os_free_code(const void *code, size_t size) {
    munmap((void *)code, size);
}
