// The values of a clip's params and animated fields at one frame, as JSON.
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

// The member "values". Its keys are paths for --set, and no two are equal.
void add_values_json(const arc_clip *clip, int frame, ValueKeys *keys, JsonWriter *json);
void value_keys_free(ValueKeys *keys);
