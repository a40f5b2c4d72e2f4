// The sound cues of clips, as JSON.
#pragma once

#include "base/json_writer.h"
#include "queue/frame_queue.h"

// The member "cues" for all frames of so many clips, in order of time within each.
void add_cues_json(const QueuedClip *clips, int count, JsonWriter *json);
bool write_cues(const arc_batch *batch, const char *path, arc_error *error);
