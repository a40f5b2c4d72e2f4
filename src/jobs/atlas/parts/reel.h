// The frames of a sprite, or of a part of one, as views of pixels that lie elsewhere.
#pragma once

#include "jobs/atlas/atlas.h"

// One trimmed frame. A zeroed one shows nothing.
typedef struct Shot {
    Picture picture;
    Box box;       // where it lies on the sprite's canvas
    uint64_t hash; // of its pixels
} Shot;

typedef struct Reel {
    Shot *shots;
    int count;
    Shot master; // unless it is empty, every shot is a crop of it, and has no hash
} Reel;

// These two return false when out of memory.
bool reel_create(int count, Arena *arena, Reel *reel);
// The frames that an atlas has collected for one of its clips.
bool reel_of_clip(const Atlas *atlas, const QueuedClip *queued, Arena *arena, Reel *reel);
// The box of all its shots.
Box reel_box(const Reel *reel);
bool reel_is_still(const Reel *reel);
// The pixels that its distinct pictures take on a page, with `margin` more each way. Negative when
// out of memory.
double reel_area(const Reel *reel, int margin);

Shot shot_of_item(const Atlas *atlas, int item);
// What a shot shows within a box, trimmed and without a hash.
Shot shot_within(const Shot *shot, Box box);
// The box of all pixels that differ.
Box shots_changed_box(const Shot *a, const Shot *b);

// Of a box on a page.
static inline double slot_area(Box box, int margin) {
    return box_is_empty(box) ? 0 : (double)(box_width(box) + margin) * (box_height(box) + margin);
}
