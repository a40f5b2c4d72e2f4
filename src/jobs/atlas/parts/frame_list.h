// The frames of a sprite, or of a part of one, as views of pixels that lie elsewhere.
#pragma once

#include "jobs/atlas/atlas.h"

// One trimmed frame. A zeroed one shows nothing.
typedef struct TrimmedFrame {
    Picture picture;
    Box box;       // where it lies on the sprite's canvas
    uint64_t hash; // of its pixels
} TrimmedFrame;

typedef struct FrameList {
    TrimmedFrame *frames;
    int count;
    TrimmedFrame master; // unless it is empty, every frame is a crop of it, and has no hash
    // Of a piece, for each frame: the part of the canvas that it is to show. Its pixels reach an
    // apron further. NULL if it is not cut.
    Box *territories;
} FrameList;

// These two return false when out of memory.
bool frame_list_create(int count, Arena *arena, FrameList *list);
// The frames that an atlas has collected for one of its clips.
bool frame_list_of_clip(const Atlas *atlas, const QueuedClip *queued, Arena *arena,
                        FrameList *list);
// The box of all its frames.
Box frame_list_box(const FrameList *list);
bool frame_list_is_still(const FrameList *list);
Box frame_list_territory(const FrameList *list, int frame);
// The pixels that its distinct pictures take on a page, with `margin` more each way. With
// `keeps_size` each is as large as all together. Negative when out of memory.
double frame_list_area(const FrameList *list, int margin, bool keeps_size);

TrimmedFrame trimmed_frame_of_item(const Atlas *atlas, int item);
// What a frame shows within a box, trimmed and without a hash.
TrimmedFrame trimmed_frame_within(const TrimmedFrame *trimmed, Box box);
// The same, with its hash.
TrimmedFrame hashed_frame_within(const TrimmedFrame *trimmed, Box box);
// The box of all pixels that differ.
Box trimmed_frames_changed_box(const TrimmedFrame *a, const TrimmedFrame *b);

static inline uint32_t trimmed_frame_pixel(const TrimmedFrame *trimmed, int x, int y) {
    const Box box = trimmed->box;
    return x < box.x0 || x >= box.x1 || y < box.y0 || y >= box.y1
               ? 0
               : picture_row(&trimmed->picture, y - box.y0)[x - box.x0];
}

// Of a box on a page.
static inline double slot_area(Box box, int margin) {
    return box_is_empty(box) ? 0 : (double)(box_width(box) + margin) * (box_height(box) + margin);
}
