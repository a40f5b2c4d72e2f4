// Values that change with time.
#pragma once

#include "values/easing.h"
#include "values/field.h"

typedef struct Key {
    double time; // INFINITY stands for the clip's end
    double value[MAX_COMPONENTS];
    Ease ease;      // to the next key
    bool lacks_hue; // the colour `transparent`; its value is all zeros
} Key;

// How a follower trails its keys: it starts `delay` late and takes `duration` to catch up.
typedef struct Lag {
    double delay, duration;
    Ease ease;
} Lag;

typedef struct Track {
    const char *name; // as --set would write it
    Field field;      // with the range that holds for this track
    size_t offset;    // in the block of values
    const Key *keys;
    int key_count;
    Lag lag;
} Track;

// One object of a scene: a block that holds its struct and its lists' items, and the tracks that
// overwrite parts of the block. The tracks of a list come in a row, item by item.
typedef struct Animated {
    const void *values;
    size_t size;
    const Track *tracks;
    int track_count;
} Animated;

typedef struct Moment {
    double time, clip_end;
    double played; // differs from `time` on the way back of a ping-pong
} Moment;

// Times closer than this are the same, so that 0.1 + 0.2 has arrived at 0.3.
#define SAME_TIME 1e-9

void track_at(const Track *track, Moment moment, double value[MAX_COMPONENTS]);
// Writes the values of some tracks into their block.
void tracks_at(const Track *tracks, int count, Moment moment, void *values);
// Fills the `size` bytes of `values`.
void animated_at(const Animated *animated, Moment moment, void *values);
