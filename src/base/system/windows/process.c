// The process of base/system/system.h, on Windows.
#include "base/system/windows/win32.h"

#include <bcrypt.h>
#include <shellapi.h>
#include <stdlib.h>
#include <string.h>

SystemKind os_kind(void) {
    return SYSTEM_WINDOWS;
}

static char *narrow_copy(const wchar_t *wide) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

// Those that main gets have lost every letter that the system's code page lacks.
char **os_arguments(int *count, char **arguments) {
    (void)arguments;
    static char **words;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    words = wide ? calloc((size_t)*count + 1, sizeof *words) : NULL;
    bool has_memory = words != NULL;
    for (int i = 0; has_memory && i < *count; i++)
        has_memory = (words[i] = narrow_copy(wide[i])) != NULL;
    LocalFree(wide);
    return has_memory ? words : NULL;
}

long os_process_id(void) {
    return (long)GetCurrentProcessId();
}

double os_date(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    return date_of(now);
}

double os_steady_time(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

void os_sleep(double seconds) {
    Sleep((DWORD)(seconds * 1000));
}

// Large pages need a privilege that users do not have.
void os_prefer_huge_pages(void *memory, size_t size) {
    (void)memory;
    (void)size;
}

void os_keep_freed_memory(void) {}

void os_error_text(int number, char *text, size_t size) {
    strerror_s(text, size, number);
}

bool os_random(void *bytes, size_t size) {
    return BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

// The address is ASCII.
bool os_open_in_browser(const char *address) {
    SHELLEXECUTEINFOA request = {.cbSize = sizeof request,
                                 .fMask = SEE_MASK_FLAG_NO_UI | SEE_MASK_NOASYNC,
                                 .lpFile = address,
                                 .nShow = SW_SHOWNORMAL};
    return ShellExecuteExA(&request) || failed();
}

const void *os_make_code(const void *bytes, size_t size) {
    void *code = VirtualAlloc(NULL, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    if (!code)
        return NULL;
    memcpy(code, bytes, size);
    DWORD before = 0;
    if (VirtualProtect(code, size, PAGE_EXECUTE_READ, &before) &&
        FlushInstructionCache(GetCurrentProcess(), code, size))
        return code;
    os_free_code(code, size);
    return NULL;
}

void os_free_code(const void *code, size_t size) {
    (void)size;
    VirtualFree((void *)code, 0, MEM_RELEASE);
}
