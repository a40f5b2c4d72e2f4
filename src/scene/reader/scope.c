#include "scene/reader/scope.h"

#include <string.h>

const Place *find_param(Reader *reader, const Place *user, const char *name) {
    const Scope *scope = user->scope;
    const Node *node = document_param(scope->document, name);
    if (!node)
        return NULL;
    const Node *given = scope->user ? node_member(scope->user->node, "params") : NULL;
    given = given ? node_member(given, name) : NULL;
    Place *params =
        reader_keep_place(reader, place_member(given ? scope->user : &scope->root, "params"));
    params->user = user->parent ? user : NULL;
    return reader_keep_place(
        reader, place_item(params, (int)((given ? given : node) - params->node->items)));
}

const char *without_params_prefix(const char *name) {
    static const char prefix[] = "params.";
    return name + (strncmp(name, prefix, strlen(prefix)) ? 0 : strlen(prefix));
}

static const Place *aliased_param(Reader *reader, const Place *place) {
    if (place->node->type != NODE_STRING || *place->node->text != '=')
        return NULL;
    const char *name = place->node->text + 1;
    return find_param(reader, place, without_params_prefix(name + strspn(name, " ")));
}

static void mark_fixed(Reader *reader, const Place *param) {
    *reader_slot(reader, &reader->fixed_params, &param->node, sizeof param->node) = reader;
}

static const Place *follow(Reader *reader, const Place *start, bool fixes) {
    const Place *place = start;
    for (int hops = 0; hops <= MAX_CHAIN; hops++) {
        const Place *param = aliased_param(reader, place);
        if (!param)
            return place;
        if (fixes)
            mark_fixed(reader, param);
        place = param;
    }
    reject(reader, start, "give one of them a value of its own",
           "these params name each other in a cycle, or in a chain over the limit of %d",
           MAX_CHAIN);
}

const Place *follow_aliases(Reader *reader, const Place *place) {
    return follow(reader, place, false);
}

const Place *resolve_text(Reader *reader, const Place *place) {
    return follow(reader, place, true);
}

void fix_param(Reader *reader, const Place *param) {
    mark_fixed(reader, param);
    resolve_text(reader, param);
}

const Place *place_seen_from(Reader *reader, const Place *user, const Place *holder, int index) {
    Place *place = reader_keep_place(reader, place_item(holder, index));
    place->user = user;
    if (!node_member(place->node, "repeat") || !node_member(place->node, "type"))
        return place;
    const Copy *copy = user->copy;
    while (copy && copy->layer != place->node)
        copy = copy->outer;
    if (!copy) {
        Copy *unknown = reader_check(reader, arena_alloc(&reader->working, 1, sizeof *unknown));
        *unknown = (Copy){holder->copy, place->node, UNKNOWN_COPY, .serial = place_serial(holder)};
        copy = unknown;
    }
    place->copy = copy;
    return place;
}
