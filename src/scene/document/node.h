// A value of a scene, shaped as in JSON, that knows where it was written.
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef enum NodeType {
    NODE_NULL,
    NODE_BOOL,
    NODE_NUMBER,
    NODE_STRING,
    NODE_ARRAY,
    NODE_OBJECT
} NodeType;

// Later origins override earlier ones.
typedef enum Origin { FROM_SCENE, FROM_VARIANT, FROM_OVERRIDE } Origin;

typedef struct Position {
    int line, column; // from 1; 0 when unknown
} Position;

typedef struct Node {
    NodeType type;
    Origin origin;
    const char *source; // a file's name, or the override that gave the value
    const char *key;    // in an object
    Position key_at, at;
    double number;
    const char *text;     // a string, "true" or "false", or an override's number as it was typed
    const char *spelling; // of a string with escapes, as it stands after its quote; else NULL
    const struct Node *items;
    int count;
    const struct Node *included_at; // of a param from another file: the name in "include"
    // The rest is set by overrides.
    bool is_implied;        // an object that was made only because a path led through it
    Origin first_origin;    // of the first value that its place had
    struct Node *own_items; // `items`, once they are a copy that may be changed
} Node;

// Nodes that an importer makes up. An error in one names the file `source` as a whole, unless the
// node is then given a position. `key` is NULL in a list.
static inline Node node_string(const char *source, const char *key, const char *text) {
    return (Node){NODE_STRING, .source = source, .key = key, .text = text};
}
static inline Node node_number(const char *source, const char *key, double number) {
    return (Node){NODE_NUMBER, .source = source, .key = key, .number = number, .text = ""};
}
static inline Node node_boolean(const char *source, const char *key, bool value) {
    return (Node){NODE_BOOL, .source = source, .key = key, .text = value ? "true" : "false"};
}
static inline Node node_list(const char *source, const char *key, const Node *items, int count) {
    return (Node){NODE_ARRAY, .source = source, .key = key, .items = items, .count = count};
}
static inline Node node_object(const char *source, const char *key, const Node *members,
                               int count) {
    return (Node){NODE_OBJECT, .source = source, .key = key, .items = members, .count = count};
}

// NULL if `object` is not an object or lacks the key.
const Node *node_member(const Node *object, const char *key);
bool node_has_key(const Node *node, const char *key);
// The node's "id", or NULL.
const char *node_id(const Node *node);
// "a number", "a list" and so on.
const char *node_kind(const Node *node);
// How many columns the first characters of its text take in its file.
int node_columns(const Node *node, int characters);
// Puts the place of a node, or of its key, into an error. Returns false.
bool node_blame(const Node *node, bool key, arc_error *error);
// Adds to an error's message who led to it, as in "(used by hud.json:3:5)".
void node_add_user(const Node *user, const char *how, arc_error *error);
