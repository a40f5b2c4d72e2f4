// What the page may turn: a clip's params and its shaders' uniforms, as far as they are numbers.
#pragma once

#include "base/json_writer.h"
#include "clip/clip.h"

// Adds the member "controls", with their values at a frame.
void add_knobs_json(const arc_clip *clip, int frame, JsonWriter *json);
// Enters each one's path for --set. Returns false when out of memory.
bool list_knobs(const arc_clip *clip, Map *paths);
// Whether text is a number, a list of them or a colour in hex, and so can name no file.
bool is_knob_value(const char *text);
