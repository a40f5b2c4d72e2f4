// Playing a PNG frame by frame, as a browser shows it. A still has one frame.
#pragma once

#include "picture/png/read.h"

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
    PngHead head;
    PngColor color;
    arc_error warning; // if the picture may not look as its author saw it
    bool is_animated;
    bool hides_default; // the picture that programs without APNG show is none of the frames
    int frames;
    uint32_t plays; // 0 is for ever

    int shown; // how many frames so far
    Picture canvas;
    Picture deep; // the canvas again, as png_decode_deep gives it; empty for a file of 8 bits
    FrameControl control;

    Buffer file;
    size_t position;               // of the next frame's chunks
    Buffer palette;                // the chunks that every frame needs
    Picture covered, covered_deep; // what the frame hides, if that is to come back
} Player;

// Close the player whether this succeeds or not.
bool player_open(Player *player, const char *path, arc_error *error);
// Its two steps. Between them, `file` holds the file's bytes and `head` is read.
bool player_load(Player *player, const char *path, arc_error *error);
bool player_start(Player *player, arc_error *error);
// Puts the next frame on the canvas, if there is one.
bool player_advance(Player *player, arc_error *error);
void player_close(Player *player);
