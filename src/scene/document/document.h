// The nodes of a scene, once a variant and the overrides have been applied.
#pragma once

#include "base/files/assets.h"
#include "base/limit.h"
#include "base/trie.h"
#include "scene/document/node.h"

typedef struct Document {
    Arena *arena; // for the nodes that differ from the file's, and for the indexes
    Assets *assets;
    Node root;
    Trie *params; // the members of the root's "params", by name
    Trie *ids;    // ids.c makes it when it is first needed
    int deepest_id;
    bool is_unwritten; // no file holds it, so the paths of overrides start at the working folder
} Document;

// Overrides can nest more deeply than a file may.
enum { MAX_STEPS = 4 * MAX_NESTING };

// The way from the root to a node: the index of each member or item entered.
typedef struct Route {
    int depth;
    int steps[MAX_STEPS];
} Route;

// The node after `depth` steps, or NULL if an override has removed it.
const Node *document_node(const Document *document, const int *steps, int depth);
// Adds the first `depth` steps as a path, with a dot after each.
void document_path(const Document *document, const int *steps, int depth, Buffer *path);
// NULL if there is none of that name.
const Node *document_param(const Document *document, const char *name);
// As node_member, but quick among thousands of params too.
const Node *document_member(const Document *document, const Node *object, const char *key);
