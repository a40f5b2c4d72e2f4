// Playing a picture file frame by frame.
#pragma once

#include "picture/read.h"

// Close the player whether this succeeds or not. A zeroed one may be closed too.
bool player_open(Player *player, const char *path, arc_error *error);
// Its two steps. Between them, `file` holds the file's bytes and `head` is read.
bool player_load(Player *player, const char *path, arc_error *error);
bool player_start(Player *player, arc_error *error);
// Puts the next frame on the canvas, if there is one.
bool player_advance(Player *player, arc_error *error);
void player_close(Player *player);
