// The commented scenes that `init` prints for the files of other programs.
#pragma once

#include "base/buffer.h"
#include "scene/document/scene.h"

enum { COMMENT_COLUMN = 42 };

// A line of the scene.
typedef struct Line {
    Buffer code, comment;
} Line;

// Adds it, and empties it.
void end_line(Buffer *out, int indent, Line *line);
// With no more digits than it takes to give the same float.
void add_real(Buffer *out, float real);
// A line of a layer.
void add_text_member(Buffer *out, const char *key, const char *text, const char *comment);
// A line of the top level, if the project of the file blends in linear light.
void add_color_space(Buffer *out, const arc_scene *scene);
