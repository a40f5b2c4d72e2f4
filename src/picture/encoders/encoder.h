// What every output format provides, and what it is given.
#pragma once

#include "base/files/output.h"
#include "picture/encoders/owner_mark.h"
#include "picture/png/write.h"

// One frame on its way to a file.
typedef struct OutputFrame {
    Picture picture;
    Box changed;      // since the last frame that went to the same Encoder
    Box step;         // in an animation: what differs from its frame before
    int index, count; // in its file
    double fps;
    bool loops;
    OwnerMarkText mark;
} OutputFrame;

// One worker's scratch.
typedef struct Encoder {
    PngWriter png; // also holds the compression
    Buffer bytes;  // what `encode` leaves for `write`
    Box part;      // of the picture that they show
    Buffer cache;
} Encoder;

typedef enum FileContent {
    ONE_FRAME,  // a file for each frame
    ANY_FRAMES, // frames follow each other bare
    ONE_CLIP,   // an animation
} FileContent;

// `state` belongs to one file, starts as NULL, and goes to `release` in the end.
typedef struct Format {
    const char *name; // and extension
    FileContent holds;
    // Optional: sees all frames in order before any is encoded. It may fill in a warning.
    bool (*first_pass)(void **state, const OutputFrame *frame, arc_error *warning,
                       arc_error *error);
    // Optional: runs on any thread, in any order.
    bool (*encode)(const void *state, Encoder *encoder, const OutputFrame *frame, arc_error *error);
    // Runs in order. Without it, the encoder's bytes are written.
    bool (*write)(void **state, Encoder *encoder, const OutputFrame *frame, Output *output,
                  arc_error *error);
    void (*release)(void *state);
    // Optional: whether the format can hold a clip, asked once before any of it is drawn. The
    // frame's picture has a size but no pixels. It may fill in a warning.
    bool (*check)(const OutputFrame *clip, arc_error *warning, arc_error *error);
} Format;

void encoder_free(Encoder *encoder);

// For the `check` of a format that browsers play with every frame.
void warn_if_too_fast(const OutputFrame *clip, const char *format, arc_error *warning);
// False if a frame lasts longer than the format can say, which `problem` then explains.
bool frames_are_short_enough(const OutputFrame *clip, const char *format, double max_seconds,
                             arc_status status, arc_error *problem);
