#include "scene/reader/members.h"

#include "scene/document/ids.h"
#include "scene/reader/literal.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void check_ids_differ(Reader *reader, const Place *list) {
    Trie *seen = NULL;
    for (int i = 0; i < list->node->count; i++) {
        const Place item = place_item(list, i), name = place_member(&item, "id");
        const char *id = node_id(item.node);
        if (!id)
            continue;
        void **mark = reader_slot(reader, &seen, id, strlen(id));
        if (*mark)
            reject(reader, &name, "give each its own", "the id \"%.100s\" is repeated", id);
        *mark = mark;
    }
}

// An override that nests objects, where it should join their keys with dots.
static bool is_nested_override(const Node *node) {
    return node->origin != FROM_SCENE && node->type == NODE_OBJECT && node->count > 0 &&
           !node->is_implied;
}

static void hint_dotted_form(Reader *reader, const Place *place) {
    char path[sizeof reader->error->field];
    place_path(place, BY_POSITION, path, sizeof path);
    const Node *node = place->node;
    do {
        node = node->items;
        snprintf(path + strlen(path), sizeof path - strlen(path), ".%s", node->key);
    } while (node->type == NODE_OBJECT && node->count > 0 && !is_motion(node));
    if (place->node->origin == FROM_VARIANT)
        hint(reader->error, "an override is not nested, but has a path with dots: {\"%s\": …}",
             path);
    else
        hint(reader->error, "an override is not nested, but has a path with dots: %s=…", path);
}

void check_whole_given(Reader *reader, const Field *field, const Place *place) {
    if (!place->node->is_implied)
        return;
    const bool is_list = field->kind == FIELD_LIST || field->kind == FIELD_NUMBERS;
    const char *part = place->node->items->key, *form = is_list ? "[ … ]" : vector_form(field);
    if (!form || (field_is_animatable(field) && !isdigit((uint8_t)*part) && !names_parts(part)))
        return;
    char path[sizeof reader->error->field];
    place_path(place, BY_ID, path, sizeof path);
    fail(reader->error, ARC_BAD_INPUT, NULL,
         "the scene does not set \"%s\", so there is no part \"%.100s\" to change", field->name,
         part);
    hint(reader->error, "set the whole of %s, as %s", path, form);
    reject_error(reader, place, false);
}

void check_list(Reader *reader, const Field *field, const Place *place) {
    check_whole_given(reader, field, place);
    if (is_nested_override(place->node) && table_find(field->table, "id") &&
        place->node->items->type == NODE_OBJECT) {
        fail(reader->error, ARC_BAD_INPUT, NULL, "expected a list, not an object");
        hint_dotted_form(reader, place);
        reject_error(reader, place, false);
    }
    expect_type(reader, place, NODE_ARRAY, "[ … ]");
    const int count = place->node->count;
    if (count < field->min)
        reject(reader, place, "add an item", "this list is empty");
    if (count > field->max)
        reject(reader, place, "use fewer", "%d %s are over the limit of %.0f", count, field->name,
               field->max);
    if (table_find(field->table, "id"))
        check_ids_differ(reader, place);
}

// If several fields exclude the same one, the first stands in for it. The others go with the first.
static const Field *stand_in(const FieldTable *table, const Field *field) {
    for (int i = 0; field->excludes; i++) {
        const Field *first = table_field(table, i);
        if (first->excludes && strcmp(first->excludes, field->excludes) == 0)
            return first;
    }
    return field;
}

// `member` gives way to `excluded`, which an override gave, only if something takes its place.
static void check_replaced(Reader *reader, const FieldTable *table, const Place *object,
                           const Node *member, const Node *excluded) {
    const char *needed = stand_in(table, table_find(table, excluded->key))->name;
    const Node *given = node_member(object->node, needed);
    if (given && given->origin > member->origin &&
        !(given->type == NODE_ARRAY && given->count == 0))
        return;
    char remedy[100] = "keep one of them";
    if (given != excluded)
        snprintf(remedy, sizeof remedy, "keep one of them, or override \"%s\" as well", needed);
    const Place place = place_member(object, excluded->key);
    reject(reader, &place, remedy, "\"%s\" and \"%s\" cannot both be given", member->key,
           excluded->key);
}

// Whether the member that gives a field yields to one that it excludes: an override beats the
// scene's own.
static bool is_excluded(Reader *reader, const FieldTable *table, const Field *field,
                        const Place *object, const Node *member) {
    for (const FieldTable *owner = table; owner; owner = owner->base) {
        for (int i = 0; i < owner->count; i++) {
            const Field *excluded = &owner->fields[i];
            const bool are_exclusive =
                (field->excludes && strcmp(field->excludes, excluded->name) == 0) ||
                (excluded->excludes && strcmp(excluded->excludes, field->name) == 0);
            const Node *other = are_exclusive ? node_member(object->node, excluded->name) : NULL;
            if (other && other->origin == member->origin && other < member) {
                const Place place = place_member(object, field->name);
                reject(reader, &place, "keep one of them", "\"%s\" and \"%s\" cannot both be given",
                       other->key, field->name);
            }
            if (other && other->origin > member->origin) {
                check_replaced(reader, table, object, member, other);
                return true;
            }
        }
    }
    return false;
}

// Whether an override has brought in `replaced_by`: anew, or in place of a field that excludes it.
static bool is_replaced(const FieldTable *table, const Field *field, const Place *object,
                        const Node *member) {
    const Node *replaced_by =
        field->replaced_by ? node_member(object->node, field->replaced_by) : NULL;
    if (!replaced_by || replaced_by->origin <= member->origin)
        return false;
    for (int i = 0; i < table->count; i++) {
        const Field *other = &table->fields[i];
        if (other->excludes && strcmp(other->excludes, field->replaced_by) == 0 &&
            node_member(object->node, other->name))
            return true;
    }
    return replaced_by->first_origin > member->origin;
}

// A required field that has been excluded takes the member with it, unless that came later.
static bool lacks_required(Reader *reader, const FieldTable *table, const Field *field,
                           const Place *member) {
    const Node *requires = node_member(member->parent->node, field->requires);
    return !requires || (member->node->origin > requires->origin &&
                         is_excluded(reader, table, table_find(table, field->requires),
                                     member->parent, requires));
}

static _Noreturn void reject_missing(Reader *reader, const Place *object, const char *name,
                                     const char *help) {
    char remedy[300];
    snprintf(remedy, sizeof remedy, "add it (%s)", help);
    reject(reader, object, remedy, "\"%s\" is missing", name);
}

Place find_member(Reader *reader, const FieldTable *table, const Field *field,
                  const Place *object) {
    Place member = place_member(object, field->name);
    if (member.node && !(field->flags & REQUIRED) &&
        (is_excluded(reader, table, field, object, member.node) ||
         is_replaced(table, field, object, member.node)))
        member.node = NULL;
    if (member.node && field->requires && lacks_required(reader, table, field, &member))
        reject_missing(reader, object, field->requires, table_find(table, field->requires)->help);
    if (!member.node && (field->flags & REQUIRED))
        reject_missing(reader, object, field->name, field->help);
    return member;
}

const FieldTable *read_kind(Reader *reader, const FieldTable *table, const Place *place,
                            int *index) {
    if (place->node->type != NODE_OBJECT) {
        char example[100] = "{ … }";
        if (table->kind || table->count > 0)
            snprintf(example, sizeof example, "{\"%.60s\": … }",
                     table->kind ? "type" : table->fields->name);
        expect_type(reader, place, NODE_OBJECT, example);
    }
    if (!table->kind)
        return table;
    const char *names[16] = {0};
    for (int i = 0; table->kind(i); i++)
        names[i] = table->kind(i)->name;
    const Place type = place_member(place, "type");
    if (!type.node) {
        Suggestion all = {.word = ""};
        for (int i = 0; names[i]; i++)
            suggestion_offer(&all, names[i]);
        reject_missing(reader, place, "type", all.known);
    }
    *index = read_choice(reader, names, &type);
    return table->kind(*index);
}

// Layers hold layers, so the search does not enter `outer`, the nearest table with kinds, again.
static const FieldTable *search_owner(const FieldTable *table, const FieldTable *outer,
                                      const char *name) {
    if (!table || table == outer)
        return NULL;
    const FieldTable *owner = table_find(table, name) ? table : NULL;
    outer = table->kind ? table : outer;
    for (int i = 0; !owner && table->kind && table->kind(i); i++)
        owner = search_owner(table->kind(i), outer, name);
    for (int i = 0; !owner && table_field(table, i); i++)
        owner = search_owner(table_field(table, i)->table, outer, name);
    return owner;
}

const FieldTable *find_owner(const FieldTable *table, const char *name) {
    return search_owner(table, NULL, name);
}

static bool is_id(Reader *reader, Document *document, const char *word) {
    Route route;
    if (!ids_prepare(document))
        reject_memory(reader);
    return *word && ids_find(document, word, &route).length == strlen(word);
}

void check_keys_known(Reader *reader, const FieldTable *table, bool has_type, const Place *place) {
    for (int i = 0; i < place->node->count; i++) {
        const Node *member = &place->node->items[i];
        if (table_find(table, member->key) || (has_type && strcmp(member->key, "type") == 0))
            continue;
        const Place unknown = place_item(place, i);
        Suggestion suggestion = {.word = member->key};
        for (int k = 0; table_field(table, k); k++)
            suggestion_offer(&suggestion, table_field(table, k)->name);
        fail(reader->error, ARC_BAD_INPUT, NULL, "unknown field \"%.100s\" in this %s", member->key,
             table->name);
        const FieldTable *inside = find_owner(table, member->key),
                         *owner = inside ? inside : find_owner(reader->top, member->key);
        if (!place->parent && is_nested_override(member) &&
            (is_id(reader, place->scope->document, member->key) || !(owner || suggestion.best)))
            hint_dotted_form(reader, &unknown);
        else if (!place->parent && document_param(place->scope->document, member->key))
            hint(reader->error, "that param is reached as params.%.100s", member->key);
        else if (place->parent && table_find(table, "params") && !suggestion.best)
            hint(reader->error,
                 "a component is changed only through its \"params\" and \"variant\"");
        else if (owner && !suggestion.best)
            hint(reader->error, "it is a field of the %s%s", owner->name,
                 member->origin == FROM_SCENE ? "" : "; an override reaches a layer as ID.FIELD");
        else
            hint(reader->error, "%s", suggestion_text(&suggestion));
        reject_error(reader, &unknown, true);
    }
}
