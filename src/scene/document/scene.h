// A scene as it was written, with its variants and overrides. draw/compile/compile.h compiles it.
#pragma once

#include "base/files/assets.h"
#include "base/map.h"
#include "scene/document/document.h"

enum { SCENE_VERSION = 1 };

typedef struct Override {
    struct Override *next;
    Arena arena;
    Node value; // its key is the path
    _Atomic bool is_used;
    bool is_importers; // it names no field: the importer has acted on it
} Override;

// What draw/compile/shared_extents.c has learnt of all variants. An override voids it.
typedef struct SharedExtents {
    bool is_known;
    Map by_layer;
    Arena arena;
} SharedExtents;

struct arc_scene {
    Arena arena;
    const char *path;   // for messages
    const char *name;   // for outputs; it may start with folders
    const char *folder; // "" or ending in a slash
    Node root;
    const Node *lists; // of variants; every combination of one from each list is a variant
    int list_count;
    const char **variant_names;
    int variant_count;
    Override *overrides;
    bool skips_unknown_params; // in its overrides, since other scenes may have them
    // These three are for a scene that was made up by an importer.
    bool is_unwritten;       // see Document
    bool moves;              // even if none of its values does
    double default_duration; // of a clip that moves but has no length; 0 if it must have one
    bool is_linear;          // unless it names a colour space itself
    Assets own_assets;
    Assets *assets; // those, or a batch's
    SharedExtents own_shared;
    SharedExtents *shared; // those; NULL in a copy whose clips are only measured, and never drawn
};

// A component, or a file of params.
extern const AssetType SCENE_ASSET;

// A scene that has only its name so far. Free it whether this succeeds or not.
bool scene_create(const char *path, arc_scene **scene, arc_error *error);
// Gives it the root and the variants that a JSON file has. "-" is standard input.
bool scene_read_json(arc_scene *scene, const char *path, arc_error *error);
// Each of `overrides`, a list that ends with NULL and may be NULL, is "PATH=VALUE".
bool scene_set_all(arc_scene *scene, const char *const *overrides, arc_error *error);
// A scene for further overrides, which `scene` must outlive. Free it whether this succeeds or not.
bool scene_fork(const arc_scene *scene, arc_scene **fork, arc_error *error);
// The index of a variant. Fails with a suggestion, but without a place.
bool scene_find_variant(const arc_scene *scene, const char *name, int *index, arc_error *error);
// The overrides that a variant takes from one of the scene's lists; NULL if that is empty.
const Node *variant_part(const arc_scene *scene, int variant, int list);
// Puts the folders of a relative path before the scene's name.
bool scene_name_folders(arc_scene *scene, const char *path, arc_error *error);
// Why `name` cannot be part of a file's name, or NULL if it can.
const char *name_fault(const char *name);
