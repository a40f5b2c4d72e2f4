#include "scene/reader/value.h"

#include "scene/reader/formula.h"
#include "scene/reader/literal.h"
#include "scene/reader/motion.h"

#include <stdalign.h>
#include <string.h>

size_t grow_block(Reader *reader, size_t size) {
    const size_t offset = reader->values.size;
    size = (size + alignof(double) - 1) / alignof(double) * alignof(double);
    memset(reader_check(reader, buffer_extend(&reader->values, size)), 0, size);
    return offset;
}

void put_bytes(Reader *reader, size_t offset, const void *bytes, size_t size) {
    memcpy(reader->values.data + offset, bytes, size);
}

static void name_track(Reader *reader, const Place *place, Track *track) {
    enum { LONGEST_NAME = 512 };
    char path[LONGEST_PLACE_PATH];
    place_path(place, BY_ID | WITH_USERS | WITH_COPIES, path, LONGEST_NAME);
    track->name = reader_string(reader, path);
    place_path(place, WITH_USERS | WITH_COPIES, path, sizeof path);
    track->position = reader_string(reader, path);
}

static void add_track(Reader *reader, const Place *place, Track track) {
    track.moves = track.key_count > 1 || dependence_of(track.keys, track.key_count).moves;
    if (track.moves && (track.field.flags & LISTS_BREAKS) && !track.lag.breaks)
        find_breaks(reader, &track);
    if (place && (track.moves || place->node->type == NODE_OBJECT))
        name_track(reader, place, &track);
    buffer_add(&reader->tracks, &track, sizeof track);
    if (reader->tracks.failed)
        reject_memory(reader);
}

void put_unnamed(Reader *reader, const Field *field, Key key, size_t offset) {
    put_bytes(reader, offset, key.value, (size_t)field_components(field) * sizeof(double));
    if (key.formulas)
        add_track(reader, NULL,
                  (Track){.field = *field,
                          .offset = offset,
                          .key_count = 1,
                          .keys = memcpy(reader_alloc(reader, 1, sizeof key), &key, sizeof key)});
}

void read_value(Reader *reader, const Field *field, const Place *place, size_t offset) {
    const size_t size = (size_t)field_components(field) * sizeof(double);
    Track track = {.field = *field, .offset = offset};
    Key key = {0};
    if (!field_is_animatable(field)) {
        read_fixed(reader, field, place, key.value);
    } else if (place->node->type == NODE_OBJECT) {
        read_motion(reader, place, &track);
        key = track.keys[0];
    } else {
        key = read_plain_parts(reader, field, place);
        track.key_count = key.formulas != NULL;
        if (key.formulas)
            track.keys = memcpy(reader_alloc(reader, 1, sizeof key), &key, sizeof key);
    }
    if (field->kind == FIELD_INTEGER)
        key.value[0] = floor(key.value[0] + 0.5);
    put_bytes(reader, offset, key.value, size);
    for (int i = 0; i < track.key_count; i++)
        key.is_color |= track.keys[i].is_color;
    if (field->flags & TAKES_COLOR)
        put_bytes(reader, offset + size, &(double){key.is_color}, sizeof(double));
    if (track.key_count > 0)
        add_track(reader, place, track);
    const bool has_parts = field_is_animatable(field) && place->node->type == NODE_ARRAY;
    for (int i = 0; has_parts && i < place->node->count; i++) {
        if (place->node->items[i].type == NODE_NUMBER)
            continue;
        Field part;
        const int component = animated_part(field, place->node, i, &part);
        const Place item = place_item(place, i);
        if (component >= 0)
            read_value(reader, &part, &item, offset + (size_t)component * sizeof(double));
    }
}

Animated take_block(Reader *reader, size_t offset, int track_count) {
    Animated animated = {.size = reader->values.size - offset,
                         .track_count = BUFFER_COUNT(&reader->tracks, Track) - track_count};
    animated.values =
        memcpy(reader_alloc(reader, animated.size, 1), reader->values.data + offset, animated.size);
    Track *tracks = reader_alloc(reader, (size_t)animated.track_count, sizeof *tracks);
    for (int i = 0; i < animated.track_count; i++) {
        tracks[i] = BUFFER_ITEMS(&reader->tracks, Track)[track_count + i];
        tracks[i].offset -= offset;
        animated.moves |= tracks[i].moves;
    }
    animated.tracks = tracks;
    buffer_truncate(&reader->values, offset);
    buffer_truncate(&reader->tracks, (size_t)track_count * sizeof *tracks);
    return animated;
}

Animated read_alone(Reader *reader, const Field *field, const Place *place) {
    const int track_count = BUFFER_COUNT(&reader->tracks, Track);
    const size_t offset = grow_block(reader, MAX_COMPONENTS * sizeof(double));
    read_value(reader, field, place, offset);
    return take_block(reader, offset, track_count);
}
