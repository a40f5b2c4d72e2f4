// The Godot project that a file lies in: its settings, and what its paths and uids mean.
#pragma once

#include "godot/text_file.h"

#include <string.h>

#define PROJECT_FILE "project.godot"

typedef struct GodotProject {
    Assets *assets;
    Path folder;               // "" or ending in a slash
    const GodotFile *settings; // NULL if there is no project
} GodotProject;

// The folder of the nearest project.godot, from that of the file upwards.
bool project_folder_of(const char *path, Path *folder);
// Fails only if there is one that cannot be read.
bool project_open(Assets *assets, const char *path, GodotProject *project, arc_error *error);

static inline const Variant *project_setting(const GodotProject *project, const char *section,
                                             const char *key) {
    return entries_find(godot_file_section(project->settings, section)->properties, key);
}

// The Compatibility renderer blends in sRGB even with hdr_2d.
static inline bool project_is_linear(const GodotProject *project) {
    return variant_number(project_setting(project, "rendering", "viewport/hdr_2d"), false) != 0 &&
           strcmp(variant_text(project_setting(project, "rendering", "renderer/rendering_method")),
                  "gl_compatibility") != 0;
}

// How one file names another.
typedef struct ResourceName {
    const char *from; // the file that does
    const char *name; // res://, uid://, or a path from there
    const char *uid;  // "" if it has none; as in Godot, it counts for more than the name
} ResourceName;

bool project_locate(const GodotProject *project, ResourceName name, Path *path, arc_error *error);

// How a picture or a font is imported: as its .import file says, or else as its project does.
typedef struct ImportSettings {
    const char *importer;
    Entries own;
    const Variant *defaults;
} ImportSettings;

bool import_settings_read(Assets *assets, const char *path, const char *usual_importer,
                          ImportSettings *settings, arc_error *error);
const Variant *import_setting(const ImportSettings *settings, const char *key);
