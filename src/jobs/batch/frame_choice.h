// A choice of frames: "5", "0:29", "10:", "0:600:50", or several with commas between.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct FrameChoice {
    Buffer ranges; // none chooses every frame
    int highest;   // that was written out
} FrameChoice;

// NULL chooses every frame.
bool frame_choice_parse(const char *text, FrameChoice *choice, arc_error *error);
bool frame_choice_has(const FrameChoice *choice, int frame);
