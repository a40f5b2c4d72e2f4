// Playing a PNG frame by frame, as a browser shows it. A still has one frame.
#pragma once

#include "base/buffer.h"
#include "image/picture.h"

// In seconds.
typedef struct Delay {
    uint32_t numerator, denominator;
} Delay;

// What an fcTL chunk says.
typedef struct FrameControl {
    Box box;
    Delay delay;
    uint8_t disposal, blending;
} FrameControl;

// A zeroed Player may be closed.
typedef struct Player {
    const char *path;
    bool is_animated;
    bool hides_default; // the picture that programs without APNG show is none of the frames
    int frames;
    uint32_t plays; // 0 is for ever

    int shown; // how many frames so far
    Picture canvas;
    FrameControl control;

    Buffer file;
    size_t position; // of the next frame's chunks
    Buffer palette;  // the chunks that every frame needs
    Picture covered; // what the frame hides, if that is to come back
} Player;

// `warning` is as for png_read_rgba. Close the player whether this succeeds or not.
bool player_open(Player *player, const char *path, int64_t max_pixels, arc_error *warning,
                 arc_error *error);
// Its two steps. Between them, `file` holds the file's bytes.
bool player_load(Player *player, const char *path, int64_t max_pixels, arc_error *error);
bool player_start(Player *player, int64_t max_pixels, arc_error *warning, arc_error *error);
// Puts the next frame on the canvas, if there is one.
bool player_advance(Player *player, arc_error *error);
void player_close(Player *player);
