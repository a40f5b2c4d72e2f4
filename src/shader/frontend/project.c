#include "shader/frontend/project.h"

#include "base/limit.h"
#include "godot/project.h"

#include <stdlib.h>
#include <string.h>

// Godot 3.0 writes 3, its later releases 4, and Godot 4 writes 5.
enum { FIRST_CONFIG_OF_GODOT4 = 5 };

// It stands before the first section, after comments and perhaps a byte order mark.
static Dialect dialect_in(const char *text) {
    static const char key[] = "config_version";
    const char *line = text + strspn(text, "\xef\xbb\xbf");
    for (; *(line += strspn(line, " \t\r\n")) && *line != '['; line += strcspn(line, "\r\n")) {
        if (strncmp(line, key, strlen(key)) != 0)
            continue;
        line += strlen(key);
        const long version = strtol(line + strspn(line, " \t="), NULL, 10);
        if (version > 0)
            return version < FIRST_CONFIG_OF_GODOT4 ? GODOT3 : GODOT4;
    }
    return DIALECT_BY_FILE;
}

static void *load_project(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    (void)assets;
    (void)warning;
    Buffer text = {0};
    const bool is_read = read_file(path, MAX_SHADER_BYTES, &text, error);
    Dialect *dialect = is_read ? malloc(sizeof *dialect) : NULL;
    if (dialect)
        *dialect = dialect_in(buffer_text(&text));
    else if (is_read)
        fail_memory(error);
    buffer_free(&text);
    return dialect;
}

const Dialect *find_project(Compilation *compilation, Path *folder) {
    static const AssetType type = {"project", PROJECT_FILE, load_project, .free = free};
    Path path;
    if (!project_folder_of(compilation->listing.path, folder))
        return NULL;
    arc_error cause;
    const Dialect *dialect = path_format(&path, &cause, "%s" PROJECT_FILE, folder->text)
                                 ? assets_get(compilation->assets, &type, path.text, &cause)
                                 : NULL;
    if (!dialect && cause.status == ARC_NO_MEMORY)
        refuse_memory(compilation);
    if (!dialect)
        refuse_line(compilation, 0, cause.hint, "%.300s: %s", cause.file, cause.message);
    return dialect;
}
