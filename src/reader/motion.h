// Tweens, keyframes and followers.
#pragma once

#include "reader/reader.h"

extern const Table TWEEN_TABLE, KEYS_TABLE, FOLLOW_TABLE;

// Fills in the keys and the lag of a track that has its field.
void read_motion(Reader *reader, const Place *place, Track *track);
// What a follower follows. It is no follower itself.
const Place *find_leader(Reader *reader, const Place *follower);
