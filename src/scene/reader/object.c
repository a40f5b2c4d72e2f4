#include "scene/reader/object.h"

#include "scene/document/include.h"
#include "scene/reader/formula.h"
#include "scene/reader/literal.h"
#include "scene/reader/members.h"
#include "scene/reader/scope.h"
#include "scene/reader/template.h"
#include "scene/reader/value.h"
#include "scene/values/toggles.h"

#include <stdio.h>
#include <string.h>

static void read_object(Reader *reader, const FieldTable *table, const Place *place, size_t offset);

// Adds room for the items of the list at `offset`, and returns where that lies.
static size_t put_list(Reader *reader, size_t offset, int count, size_t item_size) {
    const size_t items = grow_block(reader, (size_t)count * item_size);
    put_bytes(reader, offset, &(List){(int)(items - offset), count}, sizeof(List));
    return items;
}

static void read_list(Reader *reader, const Field *field, const Place *place, size_t offset) {
    check_list(reader, field, place);
    if (field->flags & NO_MEMBER)
        return;
    const size_t items = put_list(reader, offset, place->node->count, field->table->size);
    for (int i = 0; i < place->node->count; i++) {
        const Place item = place_item(place, i);
        read_object(reader, field->table, &item, items + (size_t)i * field->table->size);
    }
}

static const double *read_ascending(Reader *reader, const Field *field, const Place *place) {
    expect_type(reader, place, NODE_ARRAY, "[0, 1]");
    const int count = place->node->count;
    if (count > MAX_KEYS)
        reject(reader, place, "use fewer", "%d %s are over the limit of %d", count, field->name,
               MAX_KEYS);
    double *numbers = reader_alloc(reader, (size_t)count, sizeof *numbers);
    for (int i = 0; i < count; i++) {
        const Place item = place_item(place, i);
        numbers[i] = read_number(reader, &item, field->min, field->max);
        if (i > 0 && numbers[i] < numbers[i - 1])
            reject(reader, &item, "put them in ascending order", "%.10g comes after %.10g",
                   numbers[i], numbers[i - 1]);
    }
    return numbers;
}

// Numbers that are NO_MEMBER are Toggles. They stay out of the block, which every frame copies.
static void read_numbers(Reader *reader, const Field *field, const Place *place, size_t offset) {
    const double *numbers = read_ascending(reader, field, place);
    const int count = place->node->count;
    if (field->flags & NO_MEMBER) {
        Toggles toggles;
        if (!toggles_make(reader->arena, numbers, count, &toggles))
            reject_memory(reader);
        put_bytes(reader, offset, &toggles, sizeof toggles);
        return;
    }
    const size_t items = put_list(reader, offset, count, sizeof *numbers);
    put_bytes(reader, items, numbers, (size_t)count * sizeof *numbers);
}

static const void *read_asset(Reader *reader, const Field *field, const Place *place) {
    place = resolve_text(reader, place);
    char example[64];
    snprintf(example, sizeof example, "\"%s\"", field->asset->example);
    expect_type(reader, place, NODE_STRING, example);
    Document *document = place->scope->document;
    const void *asset = document_asset(document, field->asset, place->node, reader->error);
    if (asset)
        return asset;
    // A file's name may start with = too.
    if (reader->error->status == ARC_BAD_INPUT && is_expression(place->node) &&
        is_identifier(place->node->text + 1))
        fail_unknown_param(document, place->node->text + 1, reader->error);
    reject_within(reader, place);
}

static const FieldTable *table_of_keys(Reader *reader, const Field *record, const Place *place,
                                       size_t object) {
    if (place->node)
        expect_type(reader, place, NODE_OBJECT, "{\"name\": 1}");
    const int count = place->node ? place->node->count : 0;
    if (count > record->max)
        reject(reader, place, "use fewer", "%d %s are over the limit of %.0f", count, record->name,
               record->max);
    FieldTable *table = reader_alloc(reader, 1, sizeof *table);
    Field *fields = reader_alloc(reader, (size_t)count, sizeof *fields);
    *table = (FieldTable){record->name, "", .fields = fields, .count = count};
    for (int i = 0; i < count; i++) {
        const Place member = place_item(place, i);
        fields[i] =
            (Field){reader_string(reader, member.node->key), .offset = table->size, .help = ""};
        if (!record->make_field(reader->values.data + object, &fields[i], reader->error)) {
            if (reader->error->line > 0)
                reject_within(reader, &member);
            reject_error(reader, &member, true);
        }
        table->size += MAX_COMPONENTS * sizeof(double);
    }
    return table;
}

// `object` is where the block has the record's owner.
static const FieldTable *record_table(Reader *reader, const Field *field, const Place *place,
                                      size_t object) {
    if (field->make_field)
        return table_of_keys(reader, field, place, object);
    return reader_check(
        reader, (FieldTable *)field->make_table(reader->values.data + object, reader->arena));
}

// One that the scene leaves out has all its defaults.
static void read_record(Reader *reader, const Field *field, Place place, size_t object) {
    const FieldTable *table = record_table(reader, field, &place, object);
    const size_t offset = object + field->offset;
    const Node empty = {NODE_OBJECT, .source = place.parent->node->source, .key = field->name,
                        .at = place.parent->node->at};
    place.node = place.node ? place.node : &empty;
    put_bytes(reader, offset, &table, sizeof table);
    read_object(reader, table, &place,
                put_list(reader, offset + offsetof(Record, values), 1, table->size));
}

static void read_field(Reader *reader, const Field *field, const Place *place, size_t offset) {
    check_whole_given(reader, field, place);
    if (field->kind == FIELD_NUMBERS) {
        read_numbers(reader, field, place, offset);
    } else if (field->kind == FIELD_LIST && field->asset && place->node->type == NODE_STRING) {
        put_bytes(reader, offset, &(ListOrFile){.file = read_asset(reader, field, place)},
                  sizeof(ListOrFile));
    } else if (field->kind == FIELD_LIST) {
        read_list(reader, field, place, offset);
    } else if (field->flags & NO_MEMBER) {
        return;
    } else if ((field->flags & TAKES_MARKER) && is_plain_text(place->node)) {
        put_bytes(reader, offset, field->initial, (size_t)field_components(field) * sizeof(double));
    } else if (field_is_numeric(field)) {
        read_value(reader, field, place, offset);
    } else if (field->kind == FIELD_CHOICE) {
        put_bytes(reader, offset, &(int){read_choice(reader, field->choices, place)}, sizeof(int));
    } else if (field->kind == FIELD_TEXT) {
        expect_type(reader, place, NODE_STRING, "\"name\"");
        put_bytes(reader, offset, &(const char *){reader_string(reader, place->node->text)},
                  sizeof(char *));
    } else if (field->kind == FIELD_TEMPLATE) {
        read_template(reader, field, place, offset);
    } else if (field->kind == FIELD_ASSET) {
        put_bytes(reader, offset, &(const void *){read_asset(reader, field, place)},
                  sizeof(void *));
    } else if (field->kind == FIELD_OBJECT) {
        read_object(reader, field->table, place, offset);
    }
}

// The block starts as zeros, which is the default of the other kinds.
static void put_default(Reader *reader, const Field *field, size_t offset) {
    if (field->flags & NO_MEMBER)
        return;
    void *member = reader->values.data + offset;
    if (field_is_numeric(field)) {
        for (int i = field_components(field) - 1; i >= 0; i--)
            ((double *)member)[i] = field->initial[i];
    } else if (field->kind == FIELD_OBJECT) {
        for (int i = 0; i < field->table->count; i++)
            put_default(reader, &field->table->fields[i], offset + field->table->fields[i].offset);
    } else {
        if (field->kind == FIELD_CHOICE)
            *(int *)member = field->flags & OPTIONAL ? -1 : (int)field->initial[0];
        return;
    }
    if (field->flags & OPTIONAL)
        *(double *)member = (double)NAN;
}

// What an expression will give is not known, so it counts as the most that it may.
static double highest_value(Reader *reader, const Field *field, const Place *place) {
    if (!place->node)
        return field->initial[0];
    const Animated value = read_alone(reader, field, place);
    double highest = *(const double *)value.values;
    for (int i = 0; value.track_count > 0 && i < value.tracks->key_count; i++)
        highest = max_double(
            highest, value.tracks->keys[i].formulas ? field->max : value.tracks->keys[i].value[0]);
    return highest;
}

Field field_under_ceiling(Reader *reader, const FieldTable *table, Field field,
                          const Place *object) {
    const Field *ceiling = field.ceiling ? table_find(table, field.ceiling) : NULL;
    if (ceiling) {
        const Place member = find_member(reader, table, ceiling, object);
        field.max = field.initial[0] = highest_value(reader, ceiling, &member);
    }
    return field;
}

// `offset` is the object's, here and below.
static const AssetType *asset_type_of(Reader *reader, const Field *field, const Place *object,
                                      size_t offset) {
    if (!field->choose_asset)
        return field->asset;
    return reader_check(reader, (AssetType *)field->choose_asset(reader->values.data + offset,
                                                                 object->scope->document->assets,
                                                                 reader->is_linear));
}

static void read_member(Reader *reader, const FieldTable *table, const Field *field,
                        const Place *object, size_t offset) {
    const Place member = find_member(reader, table, field, object);
    if (field->kind == FIELD_RECORD)
        read_record(reader, field, member, offset);
    else if (member.node)
        read_field(reader, field, &member, offset + field->offset);
    else
        put_default(reader, field, offset + field->offset);
}

// Most fields are left out, and a set of the keys' first letters shows that without a search.
static uint64_t initial_of(const char *name) {
    return (uint64_t)1 << (uint8_t)*name % 64;
}

static uint64_t initials_of(const Node *object) {
    uint64_t initials = 0;
    for (int i = 0; i < object->count; i++)
        initials |= initial_of(object->items[i].key);
    return initials;
}

static void read_object(Reader *reader, const FieldTable *table, const Place *place,
                        size_t offset) {
    if (table->is_bare || (table->has_shorthand && place->node->type != NODE_OBJECT)) {
        put_default(reader, &(Field){.kind = FIELD_OBJECT, .table = table}, offset);
        read_field(reader, &table->fields[0], place, offset + table->fields[0].offset);
        return;
    }
    const bool has_type = table->kind != NULL;
    int kind = 0;
    table = read_kind(reader, table, place, &kind);
    if (has_type)
        put_bytes(reader, offset, &kind, sizeof kind);
    check_keys_known(reader, table, has_type, place);
    const uint64_t initials = initials_of(place->node);
    for (const FieldTable *owner = table; owner; owner = owner->base) {
        for (int i = 0; i < owner->count; i++) {
            const Field *field = &owner->fields[i];
            if (field->ceiling || field->choose_asset) {
                Field own = field_under_ceiling(reader, table, *field, place);
                own.asset = asset_type_of(reader, field, place, offset);
                read_member(reader, table, &own, place, offset);
            } else if (initials & initial_of(field->name) || field->flags & REQUIRED ||
                       field->kind == FIELD_RECORD) {
                read_member(reader, table, field, place, offset);
            } else {
                put_default(reader, field, offset + field->offset);
            }
        }
    }
}

Animated read_animated(Reader *reader, const FieldTable *table, const Place *place) {
    const int track_count = BUFFER_COUNT(&reader->tracks, Track);
    const size_t offset = grow_block(reader, read_kind(reader, table, place, &(int){0})->size);
    read_object(reader, table, place, offset);
    return take_block(reader, offset, track_count);
}

const FieldTable *table_within(Reader *reader, const FieldTable *table, const Field *field,
                               const Place *object) {
    if (field->kind != FIELD_RECORD)
        return field->table;
    // No number is read for it, since that might be what leads here.
    const size_t offset = grow_block(reader, table->size);
    for (int i = 0; table_field(table, i) != field; i++) {
        Field earlier = *table_field(table, i);
        earlier.asset = asset_type_of(reader, &earlier, object, offset);
        const Place member = find_member(reader, table, &earlier, object);
        if (member.node && !field_is_numeric(&earlier))
            read_field(reader, &earlier, &member, offset + earlier.offset);
        else
            put_default(reader, &earlier, offset + earlier.offset);
    }
    const Place member = place_member(object, field->name);
    const FieldTable *made = record_table(reader, field, &member, offset);
    buffer_truncate(&reader->values, offset);
    return made;
}
