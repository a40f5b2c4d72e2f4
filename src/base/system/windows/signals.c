// The signals of base/system/system.h, on Windows: Ctrl-C, Ctrl-Break and closing the console.
#include "base/system/windows/win32.h"

#include <stdatomic.h>

static atomic_bool is_deferring, is_pending;
static CleanUp *_Atomic last_clean_up;

// A closed pipe is a failed write already.
void os_survive_failed_writes(void) {}

// Windows calls this on a thread of its own.
static BOOL WINAPI on_stop(DWORD event) {
    (void)event;
    if (atomic_exchange(&is_pending, true))
        Sleep(INFINITE); // the first one's thread ends the process
    if (is_deferring) {
        Sleep(STOP_GRACE_MILLISECONDS);
        while (!last_clean_up())
            Sleep(STOP_RETRY_MILLISECONDS);
    }
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

void os_defer_stops(CleanUp *clean_up) {
    static bool is_handled;
    last_clean_up = clean_up;
    is_deferring = true;
    is_handled = is_handled || SetConsoleCtrlHandler(on_stop, TRUE);
}

bool os_stop_is_pending(void) {
    return is_pending;
}

void os_allow_stops(void) {
    is_deferring = false;
    if (is_pending)
        ExitProcess(STATUS_CONTROL_C_EXIT);
}
