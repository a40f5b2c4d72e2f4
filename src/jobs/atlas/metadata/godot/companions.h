// What lies beside a SpriteFrames for Godot 4: a scene for each sprite, each page's import
// settings, and a material.
#pragma once

#include "jobs/atlas/metadata/metadata.h"

extern const Companions GODOT4_COMPANIONS;

// The line of the SpriteFrames that lists the scenes, so that a later run knows which to remove.
void godot_add_scene_list(const Atlas *atlas, Buffer *out);
// Any other line is passed over.
void godot_read_scene_list(const char *line, EarlierFile *file);
