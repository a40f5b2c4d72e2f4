// The things within a layer that a game deals with one by one. It attaches things to their markers,
// and plays sounds at their cues.
#pragma once

#include "draw/kernel/layer_context.h"

enum { MAX_MARKERS = 4, MAX_CUE_DETAILS = 2 };

// Outputs give the id if there is one, and else the index.
typedef struct ItemName {
    int index;
    const char *id;
} ItemName;

// The named points of one item.
typedef struct Markers {
    ItemName item;
    Vec2 points[MAX_MARKERS]; // in output pixels; NaN if out of view
    int node;                 // of the layer; the clip fills it in
} Markers;

// A further member of a cue: a number, or the name of another item.
typedef struct CueDetail {
    const char *key; // NULL if it is unused
    ItemName value;
} CueDetail;

// A moment at which a game should play a sound.
typedef struct Cue {
    int frame;
    double time;
    ItemName item;
    const char *kind;
    CueDetail details[MAX_CUE_DETAILS];
} Cue;

struct Layer;

typedef struct ItemType {
    const char *noun, *plural; // the keys of one, and of their list
    const char *in_view;       // for messages: where one must be to have markers
    const char *marker_names[MAX_MARKERS];
    // These add Markers and Cues, and return false when out of memory.
    bool (*add_markers)(const struct Layer *layer, const LayerContext *context, Buffer *markers);
    bool (*add_cues)(const Animated *layer, const Timeline *timeline, Buffer *cues);
} ItemType;

static inline int marker_count(const ItemType *type) {
    int count = 0;
    while (count < MAX_MARKERS && type->marker_names[count])
        count++;
    return count;
}
