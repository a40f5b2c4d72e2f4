// What can be named in place of a scene. An importer gives the nodes of one, and all that follows
// knows nothing of where they came from. A new one is a folder here, and a row in importer.c.
#pragma once

#include "scene/document/scene.h"

// The override that stands for --fill.
#define FILL_FRAMES "fill_frames"

typedef struct Importer {
    const char *noun;              // for messages
    const char *const *extensions; // the list ends with NULL
    // Gives a scene its root. The scene has its name, its assets and its overrides, whose paths
    // this may change. It may fill in `warning`.
    bool (*import)(arc_scene *scene, const char *path, arc_error *warning, arc_error *error);
    // These two may be NULL. The first follows `import`, and any later overrides: it sizes the
    // canvas by what is drawn. The second adds the text of a scene that draws the file.
    bool (*fit_canvas)(arc_scene *scene, arc_error *warning, arc_error *error);
    bool (*add_template)(arc_scene *scene, const arc_template_options *options, Buffer *out,
                         arc_error *error);
} Importer;

extern const Importer JSON_IMPORTER, SHADER_IMPORTER, GODOT_IMPORTER, UNDRAWN_SHADER_IMPORTER;

// By the extension. NULL if none has it.
const Importer *importer_of(const char *path);

// The one that reads a file: JSON's, unless another has its extension.
const Importer *importer_or_json(const char *path);

// Only JSON files are looked for in folders.
static inline bool is_scene_name(const char *path) {
    return importer_of(path) == &JSON_IMPORTER;
}

// Whether the project of Unity's or Godot's that a path lies in blends in linear light. Outside
// any, it leaves `is_linear` alone.
bool project_color_space(Assets *assets, const char *path, bool *is_linear, arc_error *error);

// For a scene that has no use for --fill. Returns false.
bool fail_fill(const arc_scene *scene, arc_error *error);

// Adds to the remedy of an error which names are not taken for JSON. Returns false.
bool hint_at_extensions(arc_error *error);

// One of several scenes that share their assets and overrides. Free it whether this succeeds or
// not.
bool scene_import(const char *path, Assets *assets, const char *const *overrides, arc_scene **scene,
                  arc_error *warning, arc_error *error);
// After overrides were added to a scene that was imported.
bool scene_fit_canvas(arc_scene *scene, arc_error *warning, arc_error *error);
