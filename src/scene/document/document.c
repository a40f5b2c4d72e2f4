#include "scene/document/document.h"

#include <string.h>

const Node *document_node(const Document *document, const int *steps, int depth) {
    const Node *node = &document->root;
    for (int i = 0; node && i < depth; i++)
        node = steps[i] < node->count ? &node->items[steps[i]] : NULL;
    return node;
}

void document_path(const Document *document, const int *steps, int depth, Buffer *path) {
    for (int i = 0; i < depth; i++) {
        const char *key = document_node(document, steps, i + 1)->key;
        if (key)
            buffer_printf(path, "%s.", key);
        else
            buffer_printf(path, "%d.", steps[i]);
    }
}

const Node *document_param(const Document *document, const char *name) {
    return trie_find(document->params, name, strlen(name));
}

const Node *document_member(const Document *document, const Node *object, const char *key) {
    return document->params && object == node_member(&document->root, "params")
               ? document_param(document, key)
               : node_member(object, key);
}
