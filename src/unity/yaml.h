// Unity's text files: materials, settings, and the .meta beside each asset.
#pragma once

#include "base/arena.h"
#include "base/files/assets.h"

typedef struct Yaml {
    const char *key;  // in its mapping, or ""
    const char *text; // of a scalar, or ""
    int line;
    const struct Yaml *first, *next; // of its members or items; its sibling
} Yaml;

// Its items are the documents. With `last_key`, it stops after that one's value, so `text` may be
// cut short. NULL on failure.
const Yaml *yaml_parse(const char *path, const char *text, const char *last_key, Arena *arena,
                       arc_error *error);
// Its content is a Yaml.
extern const AssetType YAML_ASSET;
// The same for a project's settings, up to its colour space. The rest may have empty keys, which
// LibYAML refuses.
extern const AssetType SETTINGS_ASSET;

// `path` has keys with a dot between them. What is not there has no key, no text and no members.
const Yaml *yaml_find(const Yaml *mapping, const char *path);
// In the first document that has it.
const Yaml *yaml_find_in_file(const Yaml *file, const char *path);
double yaml_number(const Yaml *scalar, double otherwise);
