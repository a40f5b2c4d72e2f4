// A property by its path, such as "Bar:material:shader_parameter/level" or "Icon:position:x".
#pragma once

#include "draw/layers/godot/model/stage.h"
#include "shader/compile.h"

typedef struct Target {
    int node, object;         // ids: where the path leads, and what has the property
    const Property *property; // NULL for an extra
    const char *extra;
    int first, count; // of the numbers that it sets, or 0 for the whole value
} Target;

typedef enum Lookup {
    TARGET_FOUND,
    TARGET_IDLE,
    NO_SUCH_NODE,
    NO_SUCH_PROPERTY,
    TARGET_FAILED
} Lookup;

// `objects` are the model's, or a copy. An idle one changes no pixel. Unless it is found, there is
// an error without a place. An extra's name lies in `arena`.
Lookup target_find(const SceneModel *model, Object *const *objects, const SceneNode *from,
                   const char *path, Arena *arena, Target *target, arc_error *error);
bool can_set_uniform(const Uniform *uniform);
// Gives a field of `properties` its kind, by its name.
bool target_field(const SceneModel *model, Field *field, arc_error *error);
// The model's node at a path from the root, or NULL and an error with a suggestion.
const SceneNode *find_node(const SceneModel *model, const char *path, size_t length,
                           arc_error *error);
// A value that is not drawn becomes a refusal of the object, for this frame.
void target_set(Stage *stage, const Target *target, const Variant *value);
