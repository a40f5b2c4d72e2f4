#include "scene/reader/names.h"

#include "base/exact.h"
#include "scene/document/ids.h"
#include "scene/document/include.h"
#include "scene/document/path_walk.h"
#include "scene/reader/formula.h"
#include "scene/reader/members.h"
#include "scene/reader/object.h"
#include "scene/reader/scope.h"
#include "scene/reader/source.h"
#include "scene/values/color.h"

#include <string.h>

// An object that a path has reached. Its node is empty if the scene leaves it out.
typedef struct ReachedObject {
    const Place *place;
    const FieldTable *table; // of it, or of its items
} ReachedObject;

static NameValue value_of_number(size_t length, double number) {
    return (NameValue){length, NULL, number, 1};
}

static NameValue value_of_source(Reader *reader, size_t length, Source *source) {
    reader->last_motion = max_double(reader->last_motion, source->last_motion);
    return (NameValue){length, source, 0, source->width};
}

static bool is_copy_word(const char *word) {
    return strcmp(word, "i") == 0 || strcmp(word, "n") == 0;
}

static NameValue value_of_copy(Reader *reader, const Place *user, const Copy *copy, size_t length,
                               const char *word) {
    if (copy->index == UNKNOWN_COPY)
        reject(reader, user, "name a repeated layer's values only from inside that layer",
               "\"%s\" differs from copy to copy, and none is meant here", word);
    return value_of_number(length, *word == 'i' ? copy->index : copy->count);
}

static NameValue value_of_time(Reader *reader, const Place *place, const char *name) {
    static Source time = {SOURCE_TIME, .value.moves = true, .width = 1},
                  frame = {SOURCE_FRAME, .value.moves = true, .width = 1};
    if (!*reader->timeless.message) {
        fail(&reader->timeless, ARC_OK, NULL, "\"%s\" stays 0, since the clip has no length", name);
        hint(&reader->timeless, "add \"animation\": {\"frames\": 30}");
        place_error(place, false, &reader->timeless);
    }
    return value_of_source(reader, strlen(name), *name == 't' ? &time : &frame);
}

static ReachedObject enter(Reader *reader, const Place *user, ReachedObject from, int index) {
    ReachedObject next = {place_seen_from(reader, user, from.place, index), from.table};
    if (next.place->node->key) {
        check_keys_known(reader, from.table, true, from.place);
        const Field *field = table_find(from.table, next.place->node->key);
        next.table = field ? table_within(reader, from.table, field, from.place) : NULL;
    }
    if (!next.table)
        reject(reader, user, "name a number, a vector or a colour", "this leads to no such field");
    if (next.table->kind && next.place->node->type != NODE_ARRAY)
        next.table = read_kind(reader, next.table, next.place, &(int){0});
    return next;
}

static const Field *known_field(Reader *reader, const Place *user, const FieldTable *table,
                                const char *word) {
    const Field *field = table_find(table, word);
    if (field && (field->table || field->kind == FIELD_RECORD ||
                  (field_is_numeric(field) && !(field->flags & NO_MEMBER))))
        return field;
    Suggestion suggestion = {.word = word};
    for (int i = 0; table_field(table, i); i++)
        if (field_is_numeric(table_field(table, i)) && !(table_field(table, i)->flags & NO_MEMBER))
            suggestion_offer(&suggestion, table_field(table, i)->name);
    if (!*word)
        reject(reader, user, suggestion_text(&suggestion), "this names a %s, not one of its fields",
               table->name);
    reject(reader, user, suggestion_text(&suggestion),
           "the %s has no number, vector or colour \"%.100s\"", table->name, word);
}

static Source *field_source(Reader *reader, const Place *user, ReachedObject object,
                            const Field *own) {
    const Field field = field_under_ceiling(reader, object.table, *own, object.place);
    const bool is_bare = object.table->has_shorthand && object.place->node->type != NODE_OBJECT;
    Place member = is_bare && own == object.table->fields
                       ? *object.place
                       : find_member(reader, object.table, own, object.place);
    member.user = user;
    if (member.node)
        return read_source(reader, &field, &member);
    if (field.flags & OPTIONAL)
        reject(reader, user, "set it there, or use a param for both", "the %s does not set \"%s\"",
               object.table->name, field.name);
    return constant_source(reader, field.kind, field.initial);
}

static NameValue value_of_field(Reader *reader, const Place *user, const char *name) {
    static const Node empty = {.type = NODE_OBJECT};
    PathWalk walk;
    if (!walk_start(&walk, user->scope->document, name, reader->error))
        reject_error(reader, user, false);
    ReachedObject at = {&user->scope->root, reader->top};
    for (int followed = 0;;) {
        while (followed < walk.route.depth)
            at = enter(reader, user, at, walk.route.steps[followed++]);
        if (at.table->is_bare && !at.place->node->key && field_is_numeric(at.table->fields))
            return value_of_source(reader, (size_t)(walk.rest - name) - (*walk.rest != '\0'),
                                   read_source(reader, at.table->fields, at.place));
        if (at.place->node->type == NODE_ARRAY) {
            if (!walk_into_item(&walk))
                reject_error(reader, user, false);
            continue;
        }
        const Word word = first_word(walk.rest);
        const size_t length = (size_t)(walk.rest - name) + strlen(word.text);
        if (is_copy_word(word.text) && at.place->copy && at.place->copy->layer == at.place->node)
            return value_of_copy(reader, user, at.place->copy, length, word.text);
        const Field *field = known_field(reader, user, at.table, word.text);
        if (field_is_numeric(field))
            return value_of_source(reader, length, field_source(reader, user, at, field));
        const Node *member = node_member(at.place->node, word.text);
        const FieldTable *inner = table_within(reader, at.table, field, at.place);
        if (!member && (field->kind == FIELD_LIST || inner->kind))
            reject(reader, user, "set it there", "the %s does not set \"%s\"", at.table->name,
                   word.text);
        if (member && !walk_enter(&walk, (int)(member - at.place->node->items)))
            reject_error(reader, user, false);
        if (!member) {
            at = (ReachedObject){
                reader_keep_place(reader, (Place){.node = &empty, .scope = user->scope}), inner};
            walk.rest = path_after(name, length);
        }
    }
}

static _Noreturn void reject_name(Reader *reader, const Place *place, const char *name) {
    static const char *const built_in[] = {"t", "frame", "pi", "width", "height"};
    const Node *params = node_member(place->scope->root.node, "params");
    Suggestion suggestion = {.word = name};
    for (int i = 0; params && i < params->count; i++)
        suggestion_offer(&suggestion, params->items[i].key);
    for (int i = 0; i < COUNT_OF(built_in); i++)
        suggestion_offer(&suggestion, built_in[i]);
    Color color;
    Route route;
    const char *remedy = suggestion_text(&suggestion);
    if (is_copy_word(name))
        remedy =
            "it is known only in a layer that has \"repeat\"; pass it to a component as a param";
    else if (ids_find(place->scope->document, name, &route).length)
        remedy = "that is an id: add one of its fields, as in ID.amount";
    else if (!suggestion.best && color_parse(name, &color))
        remedy = "declare it in \"params\", or write the colour as #rrggbb";
    else if (!suggestion.best && find_owner(reader->top, name))
        remedy = "to name a field, give its layer an \"id\" and write ID.FIELD";
    reject(reader, place, remedy, "unknown name \"%.100s\"", name);
}

// A layer and a param may share a name: hp.amount is the layer's, and hp.x the param's.
static const Place *opening_param(Reader *reader, const Place *place, const char *name,
                                  size_t *length) {
    const char *start = name;
    if (strcmp(first_word(name).text, "params") == 0 && strchr(name, '.'))
        start = path_after(name, strlen("params"));
    const Word word = first_word(start);
    const char *rest = path_after(start, strlen(word.text));
    Route route;
    const bool may_be_id = ids_find(place->scope->document, name, &route).length > 0;
    *length = (size_t)(start - name) + strlen(word.text);
    if (*rest && !names_parts(rest) && may_be_id)
        return NULL;
    const Place *param = find_param(reader, place, word.text);
    if (!param && start != name && !may_be_id) {
        fail_unknown_param(place->scope->document, word.text, reader->error);
        reject_error(reader, place, false);
    }
    return param;
}

NameValue look_up_name(Reader *reader, const Place *place, const char *name) {
    if (!ids_prepare(place->scope->document))
        reject_memory(reader);
    if (is_copy_word(name) && place->copy)
        return value_of_copy(reader, place, place->copy, 1, name);
    size_t length = 0;
    const Place *param = opening_param(reader, place, name, &length);
    if (param)
        return value_of_source(reader, length, read_source(reader, NULL, param));
    if (strcmp(name, "t") == 0 || strcmp(name, "frame") == 0)
        return value_of_time(reader, place, name);
    if (strcmp(name, "pi") == 0)
        return value_of_number(strlen(name), PI);
    if (choice_is_boolean(name))
        return value_of_number(strlen(name), *name == 't');
    if (!strchr(name, '.') && !table_find(reader->top, name))
        reject_name(reader, place, name);
    return value_of_field(reader, place, name);
}

Source *read_param(Reader *reader, const Place *param) {
    const Node *node = follow_aliases(reader, param)->node;
    Color color;
    const bool is_text = is_plain_text(node) && !color_parse(node->text, &color);
    return is_text ? NULL : read_source(reader, NULL, param);
}
