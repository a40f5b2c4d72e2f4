// What --set and variants do to a document.
#pragma once

#include "scene/document/path_walk.h"

// Puts `value` at the path that is its key, adding members that are missing. Only copies are
// changed, so other holders of the nodes do not see it.
bool override_apply(Document *document, const Node *value, arc_error *error);
