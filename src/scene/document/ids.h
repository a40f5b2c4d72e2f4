// Finds the objects of a document by their "id". The index only ever grows: a search checks what it
// finds against the nodes, so an id that an override has replaced does no harm.
#pragma once

#include "base/suggest.h"
#include "scene/document/document.h"

// Makes the index, unless it exists. Both return false when out of memory.
bool ids_prepare(Document *document);
// Adds the ids of the node at `route`, and of all that it holds.
bool ids_add(Document *document, Route *route);

// An id that a path opens with. It may have dots of its own, so the longest that fits wins.
typedef struct Match {
    size_t length; // of the id; 0 if none fits
    bool is_ambiguous;
} Match;

// Among the items of the list at `route`, which gains a step.
Match ids_find_item(const Document *document, const char *path, Route *route);
// Anywhere. The ids nearest the root come first.
Match ids_find(const Document *document, const char *path, Route *route);
void ids_offer(const Node *node, Suggestion *suggestion);
