// An imported scene has one layer, whose id is its name. Its overrides name a field of the scene,
// the animation or that layer without the way there.
#pragma once

#include "base/suggest.h"
#include "scene/document/path_walk.h"
#include "scene/document/scene.h"
#include "scene/values/field.h"

#define LAYER_PATH "layers.0."

// A path as the scene needs it, in two parts.
typedef struct FullPath {
    const char *start, *rest; // `start` is NULL if it means nothing
} FullPath;

// What follows `head` and a dot, or NULL if the path does not open with those.
const char *path_below(const char *path, const char *head);
bool opens_with_field(const char *path, const FieldTable *table);
// "scene." or the layer's id before a field says whose it is.
FullPath field_path(const arc_scene *scene, const FieldTable *layer, const char *path);
// Whether it is that very field of the layer.
bool sets_field(FullPath path, const char *field);
bool override_move(Override *override, FullPath path, arc_error *error);

void offer_fields(Suggestion *suggestion, const FieldTable *table);
// All that field_path knows.
void offer_scene_fields(Suggestion *suggestion, const FieldTable *layer);
// For an override that is taken for a uniform.
void warn_if_ambiguous(const Node *value, arc_error *warning);
// Puts a text into a list, so that one item needs none of the quotes of JSON. False when out of
// memory.
bool override_make_list(Override *override);
