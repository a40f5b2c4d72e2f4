// A track's key is its name, which starts at the nearest id. Ids need only differ within one list,
// so tracks that would share a name are keyed by position, as layers.1.blades.0.length.
#include "jobs/atlas/metadata/values.h"

#include "base/escape.h"
#include "base/trie.h"
#include "jobs/queue/cues.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct KeyedTrack {
    const Track *track;
    const char *key;
} KeyedTrack;

typedef struct KeyNames {
    Trie *seen, *shared;
} KeyNames;

// These return false when out of memory.
static bool note_name(Arena *arena, KeyNames *names, const char *name) {
    const size_t length = strlen(name);
    void **slot = trie_slot(
        arena, trie_find(names->seen, name, length) ? &names->shared : &names->seen, name, length);
    if (slot)
        *slot = names;
    return slot != NULL;
}

static bool list_tracks(ValueKeys *keys, KeyNames *names, const Animated *object) {
    for (int i = 0; i < object->track_count; i++) {
        const Track *track = &object->tracks[i];
        if (!track->name)
            continue;
        buffer_add(&keys->tracks, &(KeyedTrack){track, track->name}, sizeof(KeyedTrack));
        if (!note_name(&keys->arena, names, track->name))
            return false;
    }
    return !keys->tracks.failed;
}

static bool name_params(ValueKeys *keys, KeyNames *names, const arc_clip *clip) {
    keys->params = arena_alloc(&keys->arena, (size_t)clip->param_count, sizeof *keys->params);
    for (int i = 0; keys->params && i < clip->param_count; i++) {
        const size_t size = sizeof "params." + strlen(clip->params[i].name);
        char *key = arena_alloc(&keys->arena, size, 1);
        if (!key)
            return false;
        snprintf(key, size, "params.%s", clip->params[i].name);
        keys->params[i] = key;
        if (!note_name(&keys->arena, names, key))
            return false;
    }
    return keys->params != NULL;
}

// An id can also look like a position, or be so long that the name was cut within a character.
static bool is_ambiguous(const KeyNames *names, const char *name) {
    const size_t prefix = strlen("layers.");
    return trie_find(names->shared, name, strlen(name)) ||
           (strncmp(name, "layers.", prefix) == 0 && isdigit((uint8_t)name[prefix])) ||
           !is_utf8(name);
}

static bool make_keys(const arc_clip *clip, ValueKeys *keys) {
    value_keys_free(keys);
    KeyNames names = {0};
    bool made = clip_timeline(clip, &keys->arena, &keys->timeline) &&
                name_params(keys, &names, clip) && list_tracks(keys, &names, &clip->top);
    for (int i = 0; made && i < clip->layer_count; i++)
        made = list_tracks(keys, &names, &clip->layers[i].fields);
    for (int i = 0; made && i < BUFFER_COUNT(&keys->tracks, KeyedTrack); i++) {
        KeyedTrack *listed = &BUFFER_ITEMS(&keys->tracks, KeyedTrack)[i];
        if (is_ambiguous(&names, listed->key))
            listed->key = listed->track->position;
    }
    keys->clip = made ? clip : NULL;
    return made;
}

void add_values_json(const arc_clip *clip, int frame, ValueKeys *keys, JsonWriter *json,
                     const char *key) {
    if (keys->clip != clip && !make_keys(clip, keys)) {
        json->out->failed = true;
        return;
    }
    const Moment moment = timeline_moment(&keys->timeline, frame);
    JsonWriter values = json_object(json, key, ONE_LINE);
    for (int i = 0; i < clip->param_count; i++) {
        const Source *source = clip->params[i].source;
        if (source) {
            const Vector value = source_at(source, moment);
            json_numbers(&values, keys->params[i], value.parts, source->width);
        } else {
            json_string(&values, keys->params[i], clip->params[i].text);
        }
    }
    for (int i = 0; i < BUFFER_COUNT(&keys->tracks, KeyedTrack); i++) {
        const KeyedTrack listed = BUFFER_ITEMS(&keys->tracks, KeyedTrack)[i];
        double value[MAX_COMPONENTS], written[VECTOR_SIZE];
        track_at(listed.track, moment, value);
        const int count = value_as_written(listed.track->field.kind, value, written);
        json_numbers(&values, listed.key, written, count);
    }
    json_close(&values);
}

bool clip_has_items(const arc_clip *clip, const ItemType *type) {
    for (int i = 0; type && i < clip->layer_count; i++)
        if (type_of(&clip->layers[i])->items == type)
            return true;
    return false;
}

void add_items_json(const arc_clip *clip, int frame, const ItemType *type, MarkerForm form,
                    ValueKeys *keys, JsonWriter *json, const char *key) {
    // A part has the layers of its sprite, and so its keys serve for that.
    if (json->out->failed ||
        !((keys->clip && keys->clip->layers == clip->layers) || make_keys(clip, keys)) ||
        !find_markers(clip, &keys->timeline, frame, &keys->markers)) {
        json->out->failed = true;
        return;
    }
    const Buffer *all = &keys->markers.markers;
    JsonWriter list = key ? (JsonWriter){0} : json_array(json, NULL, ONE_LINE);
    for (int i = 0; i < BUFFER_COUNT(all, Markers); i++) {
        const Markers *markers = &BUFFER_ITEMS(all, Markers)[i];
        const LayerNode *layer = &clip->layers[markers->node];
        if (type_of(layer)->items != type)
            continue;
        if (!list.out)
            list = json_array(json, key, ONE_LINE);
        JsonWriter item = json_object(&list, NULL, ONE_LINE);
        add_item_json(&item, type->noun, markers->item);
        add_layer_json(&item, layer);
        for (int k = 0; k < marker_count(type); k++)
            if (is_given(markers->points[k].x))
                form.add_point(&item, type->marker_names[k],
                               vec2_sub(markers->points[k], form.corner));
        json_close(&item);
    }
    if (list.out)
        json_close(&list);
}

void value_keys_free(ValueKeys *keys) {
    arena_free(&keys->arena);
    buffer_free(&keys->tracks);
    marker_finder_free(&keys->markers);
}
