// The threads of base/system/system.h, on Windows, where zeros are a ready lock or condition.
#include "base/system/windows/win32.h"

#include <process.h>

_Static_assert(sizeof(SRWLOCK) <= sizeof(SystemObject) &&
                   sizeof(CONDITION_VARIABLE) <= sizeof(SystemObject),
               "SystemObject needs more room on this system");

void os_lock(Lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)&lock->object);
}

bool os_try_lock(Lock *lock) {
    return TryAcquireSRWLockExclusive((SRWLOCK *)&lock->object);
}

void os_unlock(Lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)&lock->object);
}

void os_wait(Condition *condition, Lock *lock) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&condition->object, (SRWLOCK *)&lock->object,
                              INFINITE, 0);
}

void os_wake_all(Condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)&condition->object);
}

static unsigned __stdcall run_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool os_start_thread(Thread *thread) {
    thread->object.room[0] = _beginthreadex(NULL, THREAD_STACK_SIZE, run_thread, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->object.room[0] != 0;
}

void os_join_thread(Thread *thread) {
    HANDLE handle = (HANDLE)thread->object.room[0]; // NOLINT(performance-no-int-to-ptr)
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

void os_yield(void) {
    SwitchToThread();
}

int os_cpu_count(void) {
    DWORD_PTR allowed = 0, all = 0;
    // A process may be held to some of them. Otherwise there can be more than a mask's 64.
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed != all)
        return max_int(__builtin_popcountll(allowed), 1);
    return max_int((int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}
