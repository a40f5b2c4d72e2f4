// The sound cues of clips, as JSON.
#pragma once

#include "base/json_writer.h"
#include "jobs/queue/frame_queue.h"

// How a cue says whose it is: an item by its id or else its index, and then "layer" and "path".
void add_item_json(JsonWriter *json, const char *key, ItemName item);
void add_layer_json(JsonWriter *json, const LayerNode *layer);

// A list of the cues for all frames of so many clips, in order of time within each.
void add_cues_json(const QueuedClip *clips, int count, JsonWriter *json, const char *key);
bool write_cues(const arc_batch *batch, const char *path, arc_error *error);
