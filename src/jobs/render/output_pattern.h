// Where frames go: the value of -o, understood.
#pragma once

#include "draw/compile/clip.h"
#include "picture/encoders/format.h"

typedef struct Pattern {
    Path text;
    const Format *format;
    bool is_literal; // an existing folder, whatever its name holds
    bool is_folder;  // the usual file name follows it
    bool is_stream;  // standard output, a pipe or a device: it takes all frames in order
    bool lacks_extension;
    bool by_frame; // each frame has a file of its own
} Pattern;

// `output` and `format` may be NULL.
bool pattern_parse(const char *output, const char *format, Pattern *pattern, arc_error *error);
bool pattern_expand(const Pattern *pattern, const arc_clip *clip, int frame, Path *path,
                    arc_error *error);
