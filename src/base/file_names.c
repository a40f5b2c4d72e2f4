#include "base/file_names.h"

#include "base/letter_case.h"

#include <stdio.h>

bool names_ignore_case(void) {
    return os_kind() != SYSTEM_UNIX;
}

void *map_get_name(const Map *map, const char *name) {
    if (!names_ignore_case())
        return map_get(map, name, strlen(name));
    const Path folded = os_fold_case(name);
    return map_get(map, folded.text, strlen(folded.text));
}

bool map_put_name(Map *map, const char *name, const void *value) {
    if (!names_ignore_case())
        return map_put(map, name, strlen(name), value);
    const Path folded = os_fold_case(name);
    return map_put(map, folded.text, strlen(folded.text), value);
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
