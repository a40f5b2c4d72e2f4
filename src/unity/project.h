// A Unity project: its settings, its packages, and its assets by guid.
#pragma once

#include "base/files/path.h"
#include "unity/yaml.h"

// It has Assets and ProjectSettings.
bool is_unity_project(const char *folder);
// The nearest above a path. It ends in a slash, or is
// "".
bool unity_project_of(const char *path, Path *folder);
// Leaves `is_linear` alone if the path lies in no project.
bool unity_color_space(Assets *assets, const char *path, bool *is_linear, arc_error *error);
// These two leave `found` empty if there is no such file for one at `from`. A package's own files
// are found without a project too.
bool unity_find_guid(Assets *assets, const char *from, const char *guid, Path *found,
                     arc_error *error);
// Of a name such as Assets/a.cginc or Packages/com.name/a.cginc.
bool unity_find_path(const char *from, const char *name, Path *found, arc_error *error);

// How Unity imports a picture.
typedef struct TextureSettings {
    bool are_given;
    bool is_data; // and not sRGB
    bool is_nearest, repeats, has_mipmaps;
    bool wraps_oddly; // mirrored, or not alike both ways
} TextureSettings;

// From the .meta beside it, if there is one.
bool unity_texture_settings(Assets *assets, const char *picture, TextureSettings *settings,
                            arc_error *error);
