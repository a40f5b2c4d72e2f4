#include "scene/document/node.h"

#include <stdio.h>
#include <string.h>

const Node *node_member(const Node *object, const char *key) {
    for (int i = 0; object->type == NODE_OBJECT && i < object->count; i++)
        if (*object->items[i].key == *key && strcmp(object->items[i].key, key) == 0)
            return &object->items[i];
    return NULL;
}

bool node_has_key(const Node *node, const char *key) {
    return node->key && strcmp(node->key, key) == 0;
}

const char *node_id(const Node *node) {
    const Node *id = node_member(node, "id");
    return id && id->type == NODE_STRING && *id->text ? id->text : NULL;
}

const char *node_kind(const Node *node) {
    static const char *const kinds[] = {"null", "true or false", "a number",
                                        "text", "a list",        "an object"};
    return node->type == NODE_BOOL ? node->text : kinds[node->type];
}

bool node_blame(const Node *node, bool key, arc_error *error) {
    const Position position = key && node->key ? node->key_at : node->at;
    snprintf(error->file, sizeof error->file, "%s", node->source);
    error->line = position.line;
    error->column = position.column;
    return false;
}

void node_add_user(const Node *user, const char *how, arc_error *error) {
    char place[32] = "";
    if (user->at.line == 0 && strcmp(user->source, error->file) == 0)
        return; // an importer's node, which stands for that very file
    if (user->at.line > 0)
        snprintf(place, sizeof place, ":%d:%d", user->at.line, user->at.column);
    // Of a long chain, the nearest users are kept.
    const size_t used = strlen(error->message), room = sizeof error->message - used;
    if ((size_t)snprintf(error->message + used, room, " (%s %s%s)", how, user->source, place) >=
        room)
        error->message[used] = '\0';
}

// The first half of a surrogate pair is \ud800 to \udbff.
static int escape_length(const char *escape) {
    enum { SHORT = sizeof "\\n" - 1, UNICODE = sizeof "\\u00e9" - 1 };
    if (escape[1] != 'u')
        return SHORT;
    return strchr("dD", escape[2]) && strchr("89abAB", escape[3]) ? 2 * UNICODE : UNICODE;
}

int node_columns(const Node *node, int characters) {
    int columns = characters;
    for (const char *next = node->spelling; next && *next && characters > 0; characters--) {
        const int length = *next == '\\' ? escape_length(next) : 1;
        columns += length - 1;
        for (next += length; ((uint8_t)*next & 0xc0) == 0x80;) // the rest of a character
            next++;
    }
    return columns;
}
