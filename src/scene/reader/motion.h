// Tweens, keyframes, tables and followers.
#pragma once

#include "scene/reader/reader.h"

extern const FieldTable TWEEN_TABLE, KEYS_TABLE, CSV_TABLE, FOLLOW_TABLE;

// Fills in the keys and the lag of a track that has its field.
void read_motion(Reader *reader, const Place *place, Track *track);
// What a follower follows. It is no follower itself.
const Place *find_leader(Reader *reader, const Place *follower);
// Lists, in a track's lag, the times of its keys and of all that they depend on.
void find_breaks(Reader *reader, Track *track);

enum { NO_TABLE = -1 };
// As csv_width, or NO_TABLE for any other value.
int table_width(Reader *reader, const Place *place);
// Once the clip's length is known, with any moment of it.
void sum_up_histories(Reader *reader, Moment moment);
