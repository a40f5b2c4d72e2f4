// The signals of base/system.h, on Windows: Ctrl-C, Ctrl-Break and closing the console.
#include "base/windows/win32.h"

#include <stdatomic.h>

static atomic_bool is_deferring, is_pending;

// A closed pipe is a failed write already.
void os_survive_failed_writes(void) {}

static double seconds_worked(void) {
    FILETIME started, ended, in_system, in_program;
    GetProcessTimes(GetCurrentProcess(), &started, &ended, &in_system, &in_program);
    return seconds_of(in_system) + seconds_of(in_program);
}

// Windows calls this on a thread of its own. A job that waits for a stalled pipe never sees that it
// should stop, and shows it by using no CPU. A second Ctrl-C does not wait.
static BOOL WINAPI on_stop(DWORD event) {
    (void)event;
    const bool is_first = !atomic_exchange(&is_pending, true);
    for (double worked = -1; is_first && is_deferring && seconds_worked() > worked; os_sleep(1))
        worked = seconds_worked();
    ExitProcess(STATUS_CONTROL_C_EXIT);
}

void os_defer_stops(void) {
    static bool is_handled;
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
