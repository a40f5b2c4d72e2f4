#include "scene/reader/place.h"

#include <stdio.h>
#include <string.h>

static Place place_within(const Place *holder, const Node *node) {
    return (Place){holder, node, holder->scope, holder->copy, .user = holder->user};
}

Place place_item(const Place *holder, int index) {
    return place_within(holder, &holder->node->items[index]);
}

Place place_member(const Place *object, const char *key) {
    return place_within(object, node_member(object->node, key));
}

int place_serial(const Place *place) {
    return place->copy ? place->copy->serial : place->scope->serial;
}

static bool shows_copy(const Place *place, unsigned style) {
    return (style & WITH_COPIES) && place->copy && place->copy->layer == place->node;
}

static void append(char *path, size_t size, const char *text) {
    size_t at = strlen(path);
    for (; *text && at + 1 < size; text++) // the parts are too short for strncat to pay
        path[at++] = *text;
    path[at] = '\0';
}

void place_path(const Place *place, unsigned style, char *path, size_t size) {
    *path = '\0';
    if (!place->parent) {
        if ((style & WITH_USERS) && place->scope->user) {
            place_path(place->scope->user, style, path, size);
            append(path, size, "/");
        }
        return;
    }
    const char *id = style & BY_ID ? node_id(place->node) : NULL;
    const Place *before = place->parent;
    while (id && before->parent && !shows_copy(before, style))
        before = before->parent;
    place_path(before, style, path, size);
    append(path, size, before->parent ? "." : "");
    char number[16];
    if (!id && !place->node->key)
        snprintf(number, sizeof number, "%d", (int)(place->node - before->node->items));
    append(path, size, id ? id : place->node->key ? place->node->key : number);
    if (shows_copy(place, style)) {
        snprintf(number, sizeof number, "[%d]", place->copy->index);
        append(path, size, number);
    }
}

void place_error(const Place *place, bool blame_key, arc_error *error) {
    place_path(place, BY_POSITION, error->field, sizeof error->field);
    node_blame(place->node, blame_key, error);
    if (error->line > 0 && place->columns > 0) // the first is the quote's
        error->column += 1 + node_columns(place->node, place->columns - 1);
    for (const Place *holder = place; holder; holder = holder->parent)
        for (const Node *name = holder->node->included_at; name; name = name->included_at)
            node_add_user(name, "included by", error);
    if (place->user)
        node_add_user(place->user->node, "used by", error);
    for (const Place *user = place->scope->user; user; user = user->scope->user)
        node_add_user(user->node, "used by", error);
}
