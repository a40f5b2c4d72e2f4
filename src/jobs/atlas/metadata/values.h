// The values of a clip's params and animated fields at one frame, and its items, as JSON.
#pragma once

#include "base/json_writer.h"
#include "draw/compile/markers.h"

// For the clip that was last written. A zeroed one is ready to use.
typedef struct ValueKeys {
    const arc_clip *clip;
    Arena arena;
    Timeline timeline;
    const char **params; // the key of each
    Buffer tracks;       // a KeyedTrack for each that is listed
    MarkerFinder markers;
} ValueKeys;

// How a point is written, and from where it counts.
typedef struct MarkerForm {
    void (*add_point)(JsonWriter *json, const char *key, Vec2 at);
    Vec2 corner;
} MarkerForm;

// An object whose keys are paths for --set. No two are equal.
void add_values_json(const arc_clip *clip, int frame, ValueKeys *keys, JsonWriter *json,
                     const char *key);
// `type` may be NULL.
bool clip_has_items(const arc_clip *clip, const ItemType *type);
// A list of those of one type, with their markers. As a member, one that is empty is left out.
void add_items_json(const arc_clip *clip, int frame, const ItemType *type, MarkerForm form,
                    ValueKeys *keys, JsonWriter *json, const char *key);
void value_keys_free(ValueKeys *keys);
