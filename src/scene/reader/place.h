// A node, the way to it, and what the names in its expressions mean there.
#pragma once

#include "scene/document/document.h"

typedef struct Place {
    const struct Place *parent; // NULL for the root of a file
    const Node *node;
    const struct Scope *scope;
    const struct Copy *copy;  // of the innermost repeated layer around it in its file, or NULL
    const struct Place *user; // what named it, if that is why it is read
    int columns;              // from the start of its text to what an error should blame
} Place;

// The scene itself, or one use of a component. Each has params and ids of its own.
typedef struct Scope {
    Document *document;
    const Place *user; // the component's layer, or NULL
    Place root;
    int serial; // tells it from every other scope and copy
} Scope;

enum { UNKNOWN_COPY = -1 }; // for a layer that is named from outside its repeat

typedef struct Copy {
    const struct Copy *outer;
    const Node *layer;
    int index, count;
    int serial;
} Copy;

Place place_item(const Place *holder, int index);
// Its node is NULL if the member is missing.
Place place_member(const Place *object, const char *key);
// Where this is the same, a node has the same value.
int place_serial(const Place *place);

enum PathStyle {
    BY_POSITION = 0, // layers.2.color
    BY_ID = 1,       // from the nearest id: fill.color
    WITH_USERS = 2,  // through components: hp/fill.color
    WITH_COPIES = 4, // hearts[3].color
};

enum { LONGEST_PLACE_PATH = 4096 }; // longer ones are cut

void place_path(const Place *place, unsigned style, char *path, size_t size);
// Puts the place, and those who led to it, into an error that is otherwise filled in.
void place_error(const Place *place, bool blame_key, arc_error *error);
