// The frames of a batch at one scale, on their way to pages and metadata.
#pragma once

#include "base/path.h"
#include "image/picture.h"
#include "queue/frame_queue.h"

// Pixels that one or more frames show.
typedef struct Sprite {
    Picture picture;
    uint64_t hash;
    int next_alike; // in its hash bucket, or -1
    int slot;       // the packer's scratch
} Sprite;

// One frame.
typedef struct Cell {
    int sprite;
    Box trim; // the part of the canvas that the sprite shows; at least one pixel
    int page, x, y;
    bool is_first; // of those on its page with this sprite
} Cell;

// Each page holds a run of frames, with a copy of every sprite that they show.
typedef struct Page {
    int width, height;
    int first, end;
} Page;

typedef struct Atlas {
    arc_batch batch;           // the caller's, but with clips of its own
    arc_atlas_options options; // with no -1 left
    double scale;
    Path stem;
    FrameQueue queue;
    Arena arena;
    Cell *cells; // one for each item of the queue
    Buffer sprites, pages;
} Atlas;

static inline Sprite *atlas_sprite(const Atlas *atlas, int item) {
    return &BUFFER_ITEMS(&atlas->sprites, Sprite)[atlas->cells[item].sprite];
}
static inline const Page *atlas_page(const Atlas *atlas, int index) {
    return &BUFFER_ITEMS(&atlas->pages, Page)[index];
}
static inline int atlas_page_count(const Atlas *atlas) {
    return BUFFER_COUNT(&atlas->pages, Page);
}

// STEM.EXTENSION for page 0, then STEM-1.EXTENSION and so on.
Path atlas_file(const Atlas *atlas, int page, const char *extension);
