// Paths into a scene, as --set, variants and "follow" write them: "layers.0.size",
// "stamina.amount", "animation.frames".
#pragma once

#include "base/trie.h"
#include "scene/node.h"

// Puts `value` at the path that is its key, adding members that are missing. Only copies are
// changed, so other holders of the tree do not see it.
bool override_apply(Arena *arena, Node *root, const Node *value, arc_error *error);

// The value at `path`, which has the type NODE_NULL if the scene does not set it. `ids` starts
// as NULL, and keeps an index in `arena` from one call to the next.
bool override_find(Arena *arena, const Node *root, Trie **ids, const char *path, Node *found,
                   arc_error *error);
