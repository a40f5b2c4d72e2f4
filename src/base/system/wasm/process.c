// The process and the signals of base/system/system.h, in WebAssembly.
#define _DEFAULT_SOURCE // NOLINT: usleep
#include "base/system/wasm/host.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

char **os_arguments(int *count, char **arguments) { // NOLINT(readability-non-const-parameter)
    (void)count;
    return arguments;
}

void os_sleep(double seconds) {
    usleep((unsigned)(seconds * 1e6));
}

// Its memory is one block, which only grows.
void os_prefer_huge_pages(void *memory, size_t size) {
    (void)memory;
    (void)size;
}

void os_keep_freed_memory(void) {}

void os_error_text(int number, char *text, size_t size) {
    strerror_r(number, text, size);
}

// Node.js ignores those signals.
void os_survive_failed_writes(void) {}

static atomic_bool is_deferring, is_pending;
static CleanUp *_Atomic last_clean_up;

bool os_note_stop(double milliseconds) {
    is_pending = true;
    return !is_deferring || (milliseconds >= STOP_GRACE_MILLISECONDS && last_clean_up());
}

void os_defer_stops(CleanUp *clean_up) {
    last_clean_up = clean_up;
    is_deferring = true;
}

bool os_stop_is_pending(void) {
    return is_pending;
}

void os_allow_stops(void) {
    is_deferring = false;
    while (is_pending) // until the host ends the process
        os_sleep(0.1);
}

const void *os_make_code(const void *bytes, size_t size) {
    (void)bytes;
    (void)size;
    return NULL;
}

void os_free_code(const void *code, size_t size) {
    (void)code;
    (void)size;
}
