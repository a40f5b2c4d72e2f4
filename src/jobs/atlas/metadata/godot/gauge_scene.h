// A sprite as a scene of Godot 4's, whose root is a Range. Its parts are stacked in a viewport,
// pixel for pixel, and only that picture is scaled or faded: so no seam can show.
#pragma once

#include "jobs/atlas/atlas.h"

enum { GODOT_BLEND_MIX = 0, GODOT_BLEND_PREMULTIPLIED = 4 };

// `first_clip` is that of its first part, in the atlas's queue.
static inline const QueuedClip *gauge_sprite(const Atlas *atlas, int first_clip) {
    return atlas->parts ? atlas->parts[first_clip].whole : &atlas->queue.clips[first_clip];
}

void gauge_scene_write(const Atlas *atlas, int first_clip, const char *file_name, Buffer *out);
// The line by which arclight knows a file that it wrote under that name.
void godot_add_mark(const char *file_name, Buffer *out);
