// The frames of a batch at one scale, on their way to pages and metadata.
#pragma once

#include "base/files/path.h"
#include "jobs/queue/frame_queue.h"
#include "picture/picture.h"

// Pixels that one or more frames show.
typedef struct Sprite {
    Picture picture;
    int apron;      // so many pixels around the picture are its true neighbours, in place of an
                    // extrusion
    uint64_t hash;  // with those
    int next_alike; // in its hash bucket, or -1
    int slot;       // the packer's scratch
} Sprite;

// One frame.
typedef struct Cell {
    int sprite;
    Box trim;             // the part of the canvas that the sprite shows; at least one pixel
    int inset_x, inset_y; // where that starts in the sprite, if the frame is only a crop of it
    int page, x, y;
    bool is_first; // of those on its page with this sprite
} Cell;

// Each page holds a run of frames, with a copy of every sprite that they show.
typedef struct Page {
    int width, height;
    int first, end;
    bool holds_maps; // and nothing else, so its pixels are numbers
} Page;

// What a clip of the queue is to its sprite, with --parts.
typedef struct Part {
    const QueuedClip *whole;
    int index, count; // among the sprite's parts, bottom first
    int x, y;         // of its canvas, on the sprite's
    int map; // of a wipe, whose two frames are empty and full: the clip that is its map; else 0
    const char *layers, *misfit; // for people: what it shows or NULL, and why it is no wipe
} Part;

typedef struct Atlas {
    arc_batch batch;           // the caller's, but with clips of its own
    arc_atlas_options options; // with no -1 left
    double scale;
    Path stem;
    FrameQueue wholes; // the batch's clips
    FrameQueue queue;  // what is packed: those, or their parts. It owns no memory.
    int map_count;     // the last clips of the queue, each of one frame
    Part *parts;       // one for each other clip of the queue; NULL without --parts
    Arena arena;
    Cell *cells; // one for each item of the queue
    Buffer sprites, pages;
    int *buckets; // of sprites, by hash: 1 + the index of the first, or 0
    int bucket_count;
    bool is_quiet; // drawing gives no warnings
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

// What a sprite's slot has beyond its width, and beyond its height.
static inline int atlas_margin(const Atlas *atlas) {
    return 2 * atlas->options.extrude + atlas->options.padding;
}
static inline int atlas_first_map(const Atlas *atlas) {
    return atlas->queue.clip_count - atlas->map_count;
}
// NULL unless the clip is one of several parts, or a wipe.
static inline const Part *atlas_part(const Atlas *atlas, const QueuedClip *queued) {
    const ptrdiff_t index = queued - atlas->queue.clips;
    const Part *part = atlas->parts && index < atlas_first_map(atlas) ? &atlas->parts[index] : NULL;
    return part && (part->count > 1 || part->map) ? part : NULL;
}
static inline Picture sprite_with_apron(const Sprite *sprite) {
    const Picture *own = &sprite->picture;
    return (Picture){own->width + 2 * sprite->apron, own->height + 2 * sprite->apron,
                     own->pixels - (size_t)sprite->apron * (own->stride + 1), own->stride};
}

static inline Vec2 atlas_anchor(const Atlas *atlas, int item) {
    const QueuedClip *queued = queue_clip_of(&atlas->queue, item);
    return clip_anchor(queued->clip, queued_frame(queued, item - queued->first_item));
}

// NULL unless the frame is one.
static inline const NinePatch *atlas_nine_patch(const Atlas *atlas, int item) {
    const FrameFile *file = queue_clip_of(&atlas->queue, item)->clip->files; // it is a still
    return file && file->is_nine_patch ? &file->patch : NULL;
}

// Whether engines are to show all its frames with square pixels.
bool page_is_pixel_art(const Atlas *atlas, const Page *page);
// The texture memory of its pages, as RGBA8 without mipmaps.
double atlas_bytes(const Atlas *atlas);
// It leaves the atlas zeroed.
void atlas_free(Atlas *atlas);
// As in ui@2x.png.
void add_scale_suffix(Buffer *name, double scale);
// STEM.EXTENSION for page 0, then STEM-1.EXTENSION and so on.
Path atlas_file(const Atlas *atlas, int page, const char *extension);
