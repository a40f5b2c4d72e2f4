#include "base/files/file_names.h"

#include "base/files/walk.h"
#include "base/letter_case.h"

#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

bool names_ignore_case(void) {
    return os_kind() != SYSTEM_UNIX;
}

Path name_composed(const char *name) {
    Path composed;
    const char *next = name;
    while (*next && (uint8_t)*next < 0x80)
        next++;
    char *text = *next ? (char *)utf8proc_NFC((const uint8_t *)name) : NULL;
    snprintf(composed.text, sizeof composed.text, "%s", text ? text : name);
    free(text);
    return composed;
}

Path name_loosely(const char *name) {
    return os_fold_case(name_composed(name).text);
}

const char *names_differ_by(const char *a, const char *b) {
    return strcmp(os_fold_case(a).text, os_fold_case(b).text) == 0
               ? "letter case"
               : "the Unicode form of an accent (NFC or NFD)";
}

typedef struct SimilarNameSearch {
    const char *name;
    arc_error *error;
} SimilarNameSearch;

static void hint_if_similar(void *context, const char *name, FileKind kind) {
    const SimilarNameSearch *search = context;
    if (kind == FILE_REGULAR &&
        strcmp(name_loosely(name).text, name_loosely(search->name).text) == 0)
        hint(search->error, "\"%.200s\" is there, which differs only by %s: rename one to match",
             name, names_differ_by(name, search->name));
}

void hint_at_similar_name(const char *path, arc_error *error) {
    const Path folder = path_folder(path);
    if (error->status == ARC_BAD_INPUT && os_status(path).kind == FILE_ABSENT)
        list_folder(*folder.text ? folder.text : ".", hint_if_similar,
                    &(SimilarNameSearch){path_name(path), error});
}

static Path name_as_key(const char *name) {
    return os_kind() == SYSTEM_MACOS ? name_loosely(name) : os_fold_case(name);
}

void *map_get_name(const Map *map, const char *name) {
    if (!names_ignore_case())
        return map_get(map, name, strlen(name));
    const Path key = name_as_key(name);
    return map_get(map, key.text, strlen(key.text));
}

bool map_put_name(Map *map, const char *name, const void *value) {
    if (!names_ignore_case())
        return map_put(map, name, strlen(name), value);
    const Path key = name_as_key(name);
    return map_put(map, key.text, strlen(key.text), value);
}

bool names_are_one_file(const char *a, const char *b) {
    return strcmp(a, b) == 0 ||
           (names_ignore_case() && strcmp(name_as_key(a).text, name_as_key(b).text) == 0);
}

// With any extension, too.
static bool is_device_name(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    size_t length = strcspn(name, ".");
    while (length > 0 && name[length - 1] == ' ')
        length--;
    for (int i = 0; i < COUNT_OF(devices); i++)
        if (length == strlen(devices[i]) && starts_in_any_case(name, devices[i]))
            return true;
    return length == strlen("com1") && name[3] >= '1' && name[3] <= '9' &&
           (starts_in_any_case(name, "com") || starts_in_any_case(name, "lpt"));
}

// NULL if the name is fine.
static const char *fault_on_windows(const char *name) {
    if (!*name || strcmp(name, ".") == 0 || strcmp(name, "..") == 0)
        return NULL;
    for (const char *next = name; *next; next++)
        if ((uint8_t)*next < ' ' || strchr("<>:\"|?*", *next))
            return "has a control character, or one of < > : \" | ? *";
    if (strchr(". ", name[strlen(name) - 1]))
        return "ends in a dot or a space";
    return is_device_name(name) ? "is kept for a device" : NULL;
}

bool check_output_name(const char *path, arc_error *error) {
    // Users name these devices on purpose.
    if (os_kind() != SYSTEM_WINDOWS || equal_in_any_case(path, "nul") ||
        starts_in_any_case(path, "//./"))
        return true;
    for (const char *step = path + path_root_length(path); *step; step += *step == '/') {
        Path name;
        const size_t length = strcspn(step, "/");
        snprintf(name.text, sizeof name.text, "%.*s", (int)length, step);
        const char *fault = fault_on_windows(name.text);
        if (fault) {
            fail(error, ARC_BAD_INPUT, path, "Windows allows no file \"%.200s\": that name %s",
                 name.text, fault);
            return hint(error, "rename the scene, its variant or the output");
        }
        step += length;
    }
    return true;
}
