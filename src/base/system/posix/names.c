// Matching the names of base/system/system.h, on POSIX and in WebAssembly.
#define _XOPEN_SOURCE 700 // NOLINT: POSIX 2008
#include "base/letter_case.h"
#include "base/system/system.h"

#include <fnmatch.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <wchar.h>
#include <wctype.h>

#ifdef __APPLE__
#include <xlocale.h>
#define UNICODE_LOCALE "UTF-8"
#else
#define UNICODE_LOCALE "C.UTF-8"
#endif

bool os_wildcard_matches(const char *wildcard, const char *name) {
    return fnmatch(wildcard, name, 0) == 0;
}

static locale_t unicode;

static void load_unicode(void) {
    unicode = newlocale(LC_CTYPE_MASK, UNICODE_LOCALE, (locale_t)0);
}

// Moves both texts past one character, which is not ASCII. A byte that is not UTF-8 stays as it is.
static void fold_character(const char **name, char **folded) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
    locale_t before = uselocale(unicode);
    wchar_t letter = 0;
    const size_t length = mbrtowc(&letter, *name, strlen(*name), &(mbstate_t){0});
    if (length <= strlen(*name)) {
        *folded += wcrtomb(*folded, (wchar_t)towlower((wint_t)letter), &(mbstate_t){0});
        *name += length;
    } else {
        *(*folded)++ = *(*name)++;
    }
    uselocale(before);
}

Path os_fold_case(const char *name) {
    Path folded;
    char *next = folded.text;
    while (*name && next < folded.text + PATH_SIZE - MB_LEN_MAX) {
        if ((uint8_t)*name < 0x80)
            *next++ = (char)lower_case(*name++);
        else
            fold_character(&name, &next);
    }
    *next = '\0';
    return folded;
}
