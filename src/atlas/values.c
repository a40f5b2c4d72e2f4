// A track's key is its name, which starts at the nearest id. Ids need only differ within one list,
// so tracks that would share a name are keyed by position, as layers.1.blades.0.length.
#include "atlas/values.h"

#include "base/escape.h"
#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { TOP_LEVEL = -1 };

static const Animated *object_at(const arc_clip *clip, int layer) {
    return layer == TOP_LEVEL ? &clip->top : &clip->layers[layer];
}

static bool lies_in(const char *byte, const char *start, size_t size) {
    return byte >= start && byte < start + size;
}

// The index of a track that animates one number of a vector. A Point keeps its pixels after its
// three metres, and takes those from the last column if it is written as a matrix.
static int written_index(const Field *vector, int component, const Track *track) {
    enum { METRES = 3, LAST_COLUMN = 12 };
    if (vector->kind != FIELD_POINT)
        return component;
    const char *last_step = strrchr(track->name, '.');
    const bool is_matrix = last_step && strtol(last_step + 1, NULL, 10) == LAST_COLUMN + component;
    return is_matrix ? LAST_COLUMN + component : component % METRES;
}

// Adds the steps from `object` to `number`, the first that `track` writes, if it lies within.
static bool add_steps(const Table *table, const char *object, const char *number,
                      const Track *track, Buffer *path) {
    const size_t start = path->size;
    for (int i = 0; table_field(table, i); i++, buffer_truncate(path, start)) {
        const Field *field = table_field(table, i);
        const char *member = object + field->offset;
        buffer_printf(path, ".%s", field->name);
        if (field_is_numeric(field) &&
            lies_in(number, member, (size_t)field_components(field) * sizeof(double))) {
            const int component = (int)((size_t)(number - member) / sizeof(double));
            if (field->kind != track->field.kind)
                buffer_printf(path, ".%d", written_index(field, component, track));
            return true;
        }
        if (field->kind == FIELD_OBJECT && add_steps(field->table, member, number, track, path))
            return true;
        if (field->kind != FIELD_LIST)
            continue;
        const List *list = (const List *)(const void *)member;
        const char *items = LIST_ITEMS(list, char);
        const size_t size = field->table->size;
        if (lies_in(number, items, (size_t)list->count * size)) {
            const size_t index = (size_t)(number - items) / size;
            buffer_printf(path, ".%zu", index);
            return add_steps(field->table, items + index * size, number, track, path);
        }
    }
    return false;
}

static void add_position(const arc_clip *clip, int layer, const Track *track, Buffer *path) {
    const char *values = clip->layers[layer].values;
    buffer_printf(path, "layers.%d", layer);
    add_steps(&type_of(&clip->layers[layer])->table, values, values + track->offset, track, path);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// An id can also look like a position, or be so long that the name was cut within a character.
static bool is_ambiguous(const char *name, const char *const *sorted, size_t count) {
    const char *const *found = bsearch(&name, sorted, count, sizeof *sorted, by_text);
    const size_t prefix = strlen("layers.");
    return (found > sorted && by_text(found, found - 1) == 0) ||
           (found + 1 < sorted + count && by_text(found, found + 1) == 0) ||
           (strncmp(name, "layers.", prefix) == 0 && isdigit((uint8_t)name[prefix])) ||
           !is_utf8(name);
}

static void make_keys(const arc_clip *clip, Buffer *keys) {
    Buffer names = {0};
    for (int layer = TOP_LEVEL; layer < clip->layer_count; layer++)
        for (int i = 0; i < object_at(clip, layer)->track_count; i++)
            buffer_add(&names, &object_at(clip, layer)->tracks[i].name, sizeof(const char *));
    const char **sorted = BUFFER_ITEMS(&names, const char *);
    const size_t count = (size_t)BUFFER_COUNT(&names, const char *);
    if (count > 0)
        qsort(sorted, count, sizeof *sorted, by_text);
    keys->failed |= names.failed;
    for (int layer = TOP_LEVEL; !keys->failed && layer < clip->layer_count; layer++) {
        for (int i = 0; i < object_at(clip, layer)->track_count; i++) {
            const Track *track = &object_at(clip, layer)->tracks[i];
            if (layer != TOP_LEVEL && is_ambiguous(track->name, sorted, count))
                add_position(clip, layer, track, keys);
            else
                buffer_add_text(keys, track->name);
            buffer_add(keys, "", 1);
        }
    }
    buffer_free(&names);
}

static void add_track_value(const Track *track, Moment moment, const char *key,
                            JsonWriter *values) {
    double value[MAX_COMPONENTS];
    track_at(track, moment, value);
    int first = 0, count = field_components(&track->field);
    if (track->field.kind == FIELD_POINT) {
        first = value[5] == 1 ? 3 : 0;
        count = value[5] == 1 ? 2 : 3;
    } else if (track->field.kind == FIELD_ROTATION) {
        const Quat q =
            rotation_quat((Rotation){{value[0], value[1], value[2], value[3]}, value[4]});
        const double parts[] = {q.x, q.y, q.z, q.w};
        for (count = 0; count < COUNT_OF(parts); count++)
            value[count] = parts[count];
    }
    json_numbers(values, key, value + first, count);
}

void add_values_json(const arc_clip *clip, int frame, ValueKeys *keys, JsonWriter *json) {
    if (keys->clip != clip) {
        buffer_truncate(&keys->strings, 0);
        make_keys(clip, &keys->strings);
        keys->clip = clip;
    }
    json->out->failed |= keys->strings.failed;
    const Moment moment = timeline_moment(&clip->timeline, frame);
    const char *key = NULL;
    JsonWriter values = json_object(json, "values", ONE_LINE);
    for (int layer = TOP_LEVEL; !keys->strings.failed && layer < clip->layer_count; layer++) {
        for (int i = 0; i < object_at(clip, layer)->track_count; i++) {
            key = next_string(&keys->strings, key);
            add_track_value(&object_at(clip, layer)->tracks[i], moment, key, &values);
        }
    }
    json_close(&values);
}

void value_keys_free(ValueKeys *keys) {
    buffer_free(&keys->strings);
}
