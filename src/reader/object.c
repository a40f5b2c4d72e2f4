#include "reader/reader.h"

#include "base/path.h"
#include "base/suggest.h"
#include "scene/ids.h"
#include "values/toggles.h"

#include <stdalign.h>
#include <stdio.h>
#include <string.h>

static void read_object(Reader *reader, const Table *table, const Place *place, size_t offset);

// Returns an offset, because the block moves as it grows.
static size_t grow_block(Reader *reader, size_t size) {
    const size_t offset = reader->values.size;
    size = (size + alignof(double) - 1) / alignof(double) * alignof(double);
    void *room = buffer_extend(&reader->values, size);
    if (!room)
        reject_memory(reader);
    memset(room, 0, size);
    return offset;
}

static void put(Reader *reader, size_t offset, const void *bytes, size_t size) {
    memcpy(reader->values.data + offset, bytes, size);
}

static void check_ids_differ(Reader *reader, const Place *list) {
    Trie *seen = NULL;
    for (int i = 0; i < list->node->count; i++) {
        const Place item = {list, &list->node->items[i]};
        const char *id = node_id(item.node);
        if (!id)
            continue;
        void **mark = reader_check(reader, trie_slot(&reader->indexes, &seen, id, strlen(id)));
        if (*mark)
            reject(reader, &(Place){&item, node_member(item.node, "id")}, "give each its own",
                   "the id \"%.100s\" is repeated", id);
        *mark = mark;
    }
}

static bool is_motion_field(const char *name) {
    return table_find(&TWEEN_TABLE, name) || table_find(&KEYS_TABLE, name) ||
           table_find(&FOLLOW_TABLE, name);
}

// An override that nests objects, where it should join their keys with dots.
static bool is_nested_override(const Node *node) {
    return node->origin != FROM_SCENE && node->type == NODE_OBJECT && node->count > 0 &&
           !node->is_implied;
}

static void hint_dotted_form(Reader *reader, const Place *place) {
    char path[sizeof reader->error->field];
    place_path(place, false, path, sizeof path);
    const Node *node = place->node;
    do {
        node = node->items;
        snprintf(path + strlen(path), sizeof path - strlen(path), ".%s", node->key);
    } while (node->type == NODE_OBJECT && node->count > 0 && !is_motion_field(node->items->key));
    if (place->node->origin == FROM_VARIANT)
        hint(reader->error, "an override is not nested, but has a path with dots: {\"%s\": …}",
             path);
    else
        hint(reader->error, "an override is not nested, but has a path with dots: %s=…", path);
}

static void read_list(Reader *reader, const Field *field, const Place *place, size_t offset) {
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
    if (field->flags & APART)
        return;
    const size_t items = grow_block(reader, (size_t)count * field->table->size);
    put(reader, offset, &(List){(int)(items - offset), count}, sizeof(List));
    for (int i = 0; i < count; i++)
        read_object(reader, field->table, &(Place){place, &place->node->items[i]},
                    items + (size_t)i * field->table->size);
}

static const double *read_ascending(Reader *reader, const Field *field, const Place *place) {
    expect_type(reader, place, NODE_ARRAY, "[0, 1]");
    const int count = place->node->count;
    if (count > MAX_KEYS)
        reject(reader, place, "use fewer", "%d %s are over the limit of %d", count, field->name,
               MAX_KEYS);
    double *numbers = reader_alloc(reader, (size_t)count, sizeof *numbers);
    for (int i = 0; i < count; i++) {
        const Place item = {place, &place->node->items[i]};
        numbers[i] = read_number(reader, &item, field->min, field->max);
        if (i > 0 && numbers[i] < numbers[i - 1])
            reject(reader, &item, "put them in ascending order", "%.10g comes after %.10g",
                   numbers[i], numbers[i - 1]);
    }
    return numbers;
}

// Numbers that are APART are Toggles. They stay out of the block, which every frame copies.
static void read_numbers(Reader *reader, const Field *field, const Place *place, size_t offset) {
    const double *numbers = read_ascending(reader, field, place);
    const int count = place->node->count;
    if (field->flags & APART) {
        Toggles toggles;
        if (!toggles_make(reader->arena, numbers, count, &toggles))
            reject_memory(reader);
        put(reader, offset, &toggles, sizeof toggles);
        return;
    }
    const size_t items = grow_block(reader, (size_t)count * sizeof *numbers);
    put(reader, offset, &(List){(int)(items - offset), count}, sizeof(List));
    put(reader, items, numbers, (size_t)count * sizeof *numbers);
}

static const void *read_asset(Reader *reader, const Field *field, const Place *place) {
    expect_type(reader, place, NODE_STRING, "\"icon.png\"");
    const char *name = place->node->text;
    if (!*name)
        reject(reader, place, "write the name of a PNG file, such as \"icon.png\"",
               "the picture's name is empty");
    // On its own, "-" would mean standard input.
    const char *folder = !*reader->folder && strcmp(name, "-") == 0 ? "./" : reader->folder;
    arc_error cause;
    Path path;
    const void *asset = NULL;
    if (path_format(&path, &cause, "%s%s", *name == '/' ? "" : folder, name))
        asset = assets_get(reader->assets, field->asset, path.text, &cause);
    if (asset)
        return asset;
    if (cause.status == ARC_NO_MEMORY)
        reject_memory(reader);
    const char *remedy = is_file(path.text) ? cause.hint : "paths are relative to the scene file";
    reject(reader, place, strchr(name, '\\') ? "write / between folders" : remedy, "%.300s: %s",
           cause.file, cause.message);
}

// An override cannot change one part of a vector or list that the scene leaves out.
static void check_whole_given(Reader *reader, const Field *field, const Place *place) {
    if (!place->node->is_implied)
        return;
    const bool is_list = field->kind == FIELD_LIST || field->kind == FIELD_NUMBERS;
    const char *part = place->node->items->key, *form = is_list ? "[ … ]" : vector_form(field);
    if (!form || (field_is_animatable(field) && is_motion_field(part)))
        return;
    char path[sizeof reader->error->field];
    place_path(place, true, path, sizeof path);
    fail(reader->error, ARC_BAD_INPUT, NULL,
         "the scene does not set \"%s\", so there is no part \"%.100s\" to change", field->name,
         part);
    hint(reader->error, "set the whole of %s, as %s", path, form);
    reject_error(reader, place, false);
}

static void read_field(Reader *reader, const Field *field, const Place *place, size_t offset) {
    check_whole_given(reader, field, place);
    if (field_is_numeric(field)) {
        double value[MAX_COMPONENTS];
        if (place->node->type == NODE_OBJECT && field_is_animatable(field))
            read_motion(reader, field, place, offset, value);
        else
            read_literal(reader, field, place, field_is_animatable(field) ? offset : NOT_IN_BLOCK,
                         value);
        put(reader, offset, value, (size_t)field_components(field) * sizeof *value);
    } else if (field->kind == FIELD_CHOICE) {
        put(reader, offset, &(int){read_choice(reader, field->choices, place)}, sizeof(int));
    } else if (field->kind == FIELD_TEXT && !(field->flags & APART)) {
        expect_type(reader, place, NODE_STRING, "\"name\"");
        put(reader, offset, &(const char *){reader_string(reader, place->node->text)},
            sizeof(char *));
    } else if (field->kind == FIELD_ASSET) {
        put(reader, offset, &(const void *){read_asset(reader, field, place)}, sizeof(void *));
    } else if (field->kind == FIELD_NUMBERS) {
        read_numbers(reader, field, place, offset);
    } else if (field->kind == FIELD_OBJECT) {
        read_object(reader, field->table, place, offset);
    } else if (field->kind == FIELD_LIST) {
        read_list(reader, field, place, offset);
    }
}

static void put_default(Reader *reader, const Field *field, size_t offset) {
    if (field_is_numeric(field)) {
        put(reader, offset, field->initial, (size_t)field_components(field) * sizeof(double));
        if (field->flags & OPTIONAL)
            put(reader, offset, &(double){(double)NAN}, sizeof(double));
    } else if (field->kind == FIELD_CHOICE) {
        put(reader, offset, &(int){field->flags & OPTIONAL ? -1 : (int)field->initial[0]},
            sizeof(int));
    } else if (field->kind == FIELD_OBJECT) {
        for (int i = 0; i < field->table->count; i++)
            put_default(reader, &field->table->fields[i], offset + field->table->fields[i].offset);
    }
}

// The highest value of a number that has been read.
static double highest_value(const Reader *reader, size_t offset) {
    double highest = 0;
    memcpy(&highest, reader->values.data + offset, sizeof highest);
    for (int i = 0; i < BUFFER_COUNT(&reader->tracks, Track); i++) {
        const Track *track = &BUFFER_ITEMS(&reader->tracks, Track)[i];
        for (int k = 0; track->offset == offset && k < track->key_count; k++)
            highest = most(highest, track->keys[k].value[0]);
    }
    return highest;
}

// Of several fields with one rival, the first takes its place and the others only add to that one.
static const Field *stand_in(const Table *table, const Field *field) {
    for (int i = 0; field->rival; i++) {
        const Field *first = table_field(table, i);
        if (first->rival && strcmp(first->rival, field->rival) == 0)
            return first;
    }
    return field;
}

// `member` gives way to `rival`, which an override gave, only if something takes its place.
static void check_replaced(Reader *reader, const Table *table, const Place *object,
                           const Node *member, const Node *rival) {
    const char *needed = stand_in(table, table_find(table, rival->key))->name;
    const Node *given = node_member(object->node, needed);
    if (given && given->origin > member->origin &&
        !(given->type == NODE_ARRAY && given->count == 0))
        return;
    char remedy[100] = "keep one of them";
    if (given != rival)
        snprintf(remedy, sizeof remedy, "keep one of them, or override \"%s\" as well", needed);
    reject(reader, &(Place){object, rival}, remedy, "\"%s\" and \"%s\" cannot both be given",
           member->key, rival->key);
}

// The member that gives a field. Of two rivals, an override beats the scene's own.
static const Node *given_member(Reader *reader, const Table *table, const Field *field,
                                const Place *object) {
    const Node *member = node_member(object->node, field->name);
    for (int i = 0; member && table_field(table, i); i++) {
        const Field *rival = table_field(table, i);
        const bool are_rivals = (field->rival && strcmp(field->rival, rival->name) == 0) ||
                                (rival->rival && strcmp(rival->rival, field->name) == 0);
        const Node *other = are_rivals ? node_member(object->node, rival->name) : NULL;
        if (other && other->origin == member->origin && other < member)
            reject(reader, &(Place){object, member}, "keep one of them",
                   "\"%s\" and \"%s\" cannot both be given", other->key, field->name);
        if (other && other->origin > member->origin) {
            check_replaced(reader, table, object, member, other);
            return NULL;
        }
    }
    return member;
}

// A partner that has given way to a rival takes the member with it, unless that came later.
static bool lacks_partner(Reader *reader, const Table *table, const Field *field,
                          const Place *member) {
    const Node *partner = node_member(member->parent->node, field->partner);
    return !partner ||
           (member->node->origin > partner->origin &&
            !given_member(reader, table, table_find(table, field->partner), member->parent));
}

static _Noreturn void reject_missing(Reader *reader, const Place *object, const char *name,
                                     const char *help) {
    char remedy[300];
    snprintf(remedy, sizeof remedy, "add it (%s)", help);
    reject(reader, object, remedy, "\"%s\" is missing", name);
}

static const Table *read_kind(Reader *reader, const Table *table, const Place *place,
                              size_t offset) {
    const char *names[16] = {0};
    for (int i = 0; table->kind(i); i++)
        names[i] = table->kind(i)->name;
    const Place type = {place, node_member(place->node, "type")};
    if (!type.node) {
        Suggestion all = {.word = ""};
        for (int i = 0; names[i]; i++)
            suggestion_offer(&all, names[i]);
        reject_missing(reader, place, "type", all.known);
    }
    const int index = read_choice(reader, names, &type);
    if (offset != NOT_IN_BLOCK)
        put(reader, offset, &index, sizeof index);
    return table->kind(index);
}

// The table, this one or one inside it, that has a field of that name.
static const Table *find_owner(const Table *table, const char *name) {
    if (!table || table_find(table, name))
        return table;
    const Table *owner = NULL;
    for (int i = 0; !owner && table->kind && table->kind(i); i++)
        owner = find_owner(table->kind(i), name);
    for (int i = 0; !owner && table_field(table, i); i++)
        owner = find_owner(table_field(table, i)->table, name);
    return owner;
}

static bool is_id(Reader *reader, const char *word) {
    Route route;
    if (!ids_prepare(reader->document))
        reject_memory(reader);
    return *word && ids_find(reader->document, word, &route).length == strlen(word);
}

static void check_keys_known(Reader *reader, const Table *table, bool has_type,
                             const Place *place) {
    for (int i = 0; i < place->node->count; i++) {
        const Node *member = &place->node->items[i];
        if (table_find(table, member->key) || (has_type && strcmp(member->key, "type") == 0))
            continue;
        Suggestion suggestion = {.word = member->key};
        for (int k = 0; table_field(table, k); k++)
            suggestion_offer(&suggestion, table_field(table, k)->name);
        fail(reader->error, ARC_BAD_INPUT, NULL, "unknown field \"%.100s\" in this %s", member->key,
             table->name);
        const Table *inside = find_owner(table, member->key),
                    *owner = inside ? inside : find_owner(reader->top, member->key);
        if (!place->parent && is_nested_override(member) &&
            (is_id(reader, member->key) || !(owner || suggestion.best)))
            hint_dotted_form(reader, &(Place){place, member});
        else if (owner && !suggestion.best)
            hint(reader->error, "it is a field of the %s%s", owner->name,
                 member->origin == FROM_SCENE ? "" : "; an override reaches a layer as ID.FIELD");
        else
            hint(reader->error, "%s", suggestion_text(&suggestion));
        reject_error(reader, &(Place){place, member}, true);
    }
}

static void read_object(Reader *reader, const Table *table, const Place *place, size_t offset) {
    if (table->has_shorthand && place->node->type != NODE_OBJECT) {
        put_default(reader, &(Field){.kind = FIELD_OBJECT, .table = table}, offset);
        read_field(reader, &table->fields[0], place, offset + table->fields[0].offset);
        return;
    }
    expect_type(reader, place, NODE_OBJECT, "{ … }");
    const bool has_type = table->kind != NULL;
    table = has_type ? read_kind(reader, table, place, offset) : table;
    check_keys_known(reader, table, has_type, place);
    for (int i = 0; table_field(table, i); i++) {
        Field field = *table_field(table, i);
        const Place member = {place, given_member(reader, table, &field, place)};
        if (field.ceiling && table_find(table, field.ceiling))
            field.max = field.initial[0] =
                highest_value(reader, offset + table_find(table, field.ceiling)->offset);
        if (member.node && field.partner && lacks_partner(reader, table, &field, &member))
            reject_missing(reader, place, field.partner, table_find(table, field.partner)->help);
        if (member.node)
            read_field(reader, &field, &member, offset + field.offset);
        else if (field.flags & REQUIRED)
            reject_missing(reader, place, field.name, field.help);
        else
            put_default(reader, &field, offset + field.offset);
    }
}

void read_plain(Reader *reader, const Table *table, const Place *place, void *values) {
    const size_t offset = grow_block(reader, table->size);
    read_object(reader, table, place, offset);
    memcpy(values, reader->values.data + offset, table->size);
    buffer_truncate(&reader->values, offset);
}

Animated read_animated(Reader *reader, const Table *table, const Place *place) {
    expect_type(reader, place, NODE_OBJECT, "{ … }");
    buffer_truncate(&reader->values, 0);
    buffer_truncate(&reader->tracks, 0);
    grow_block(reader, (table->kind ? read_kind(reader, table, place, NOT_IN_BLOCK) : table)->size);
    read_object(reader, table, place, 0);
    const void *values = reader_check(reader, arena_keep(reader->arena, &reader->values));
    const Track *tracks = reader_check(reader, arena_keep(reader->arena, &reader->tracks));
    return (Animated){values, reader->values.size, tracks, BUFFER_COUNT(&reader->tracks, Track)};
}

void reader_free(Reader *reader) {
    arena_free(&reader->scratch);
    arena_free(&reader->indexes);
    buffer_free(&reader->values);
    buffer_free(&reader->tracks);
}
