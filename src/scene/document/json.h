// JSON as people write it: with comments, trailing commas, a BOM or CRLF.
#pragma once

#include "scene/document/node.h"

// `source` names the text in errors, and must outlive the nodes.
bool json_parse(Arena *arena, const char *text, size_t size, const char *source, Origin origin,
                Node *root, arc_error *error);
