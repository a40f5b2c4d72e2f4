// Reading numeric fields into the reader's block of values, with their tracks.
#pragma once

#include "scene/reader/reader.h"

// Adds zeros. It returns an offset, because the block moves as it grows.
size_t grow_block(Reader *reader, size_t size);
void put_bytes(Reader *reader, size_t offset, const void *bytes, size_t size);

void read_value(Reader *reader, const Field *field, const Place *place, size_t offset);
// A value that no path names, and that an atlas does not list.
void put_unnamed(Reader *reader, const Field *field, Key key, size_t offset);
// Takes what was added since the block had `offset` bytes and `track_count` tracks out of it.
Animated take_block(Reader *reader, size_t offset, int track_count);
// A value in a block of its own.
Animated read_alone(Reader *reader, const Field *field, const Place *place);
