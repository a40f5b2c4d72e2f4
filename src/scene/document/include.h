// The params of a document, and the files that "include" takes more of them from.
#pragma once

#include "base/files/assets.h"
#include "scene/document/document.h"

// Reads the file that a node names. Its path starts from the file that wrote the node, and from
// the document's for --set. NULL on failure, with a message but without a place.
const void *document_asset(const Document *document, const AssetType *type, const Node *name,
                           arc_error *error);
// Gives the root a "params" that has the included ones too, and indexes them.
bool document_gather_params(Document *document, arc_error *error);
// Whether a file of params alone may have this member.
bool suits_params_file(const char *key);
// Whether a file has "params" or "include", and nothing that only a scene has.
bool holds_params_alone(const Node *root);
// Fails with a suggestion, but without a place.
bool fail_unknown_param(const Document *document, const char *name, arc_error *error);
