#include "atlas/collect.h"

#include "atlas/pack.h"
#include "base/hash.h"
#include "png/read.h"
#include "queue/draw_queue.h"

// A frame between its two steps.
typedef struct Pending {
    Picture loaded, trimmed;
    uint64_t hash;
} Pending;

typedef struct Collector {
    Atlas *atlas;
    Pending *pending; // one a worker
    int *buckets;     // as many as frames: 1 + the index of a sprite, or 0
} Collector;

static bool load_frame(const Atlas *atlas, const Frame *frame, Picture *picture, arc_error *error) {
    const arc_clip *clip = frame->queued->clip;
    Path path;
    picture_free(picture);
    if (!frame_path(atlas->options.from, frame_name(clip, frame->number).text, &path, error))
        return false;
    if (os_status(path.text).kind == FILE_SPECIAL) {
        fail(error, ARC_BAD_INPUT, path.text, "this frame is a pipe or a device, not a file");
        return hint(error, "move it away, and render the frame again");
    }
    if (!png_read_rgba(path.text, (int64_t)MAX_SIDE * MAX_SIDE, picture, NULL, error))
        return error->status == ARC_BAD_INPUT && !is_file(path.text) &&
               hint(error, "run every shard of `render` into this folder first");
    if (picture->width != clip->width || picture->height != clip->height) {
        fail(error, ARC_BAD_INPUT, path.text, "this frame is %dx%d, but its scene is %dx%d",
             picture->width, picture->height, clip->width, clip->height);
        return hint(error, "give `render` and `atlas` the same --scale and --set");
    }
    if (atlas->options.premultiply)
        picture_premultiply(picture);
    return true;
}

static bool trim_frame(void *context, const Frame *frame, arc_error *error) {
    const Collector *collector = context;
    const arc_atlas_options *options = &collector->atlas->options;
    Pending *pending = &collector->pending[frame->worker];
    if (options->from && !load_frame(collector->atlas, frame, &pending->loaded, error))
        return false;
    const Picture *whole = options->from ? &pending->loaded : &frame->picture;
    const Box trim =
        options->keep_size ? picture_box(whole) : at_least_a_pixel(picture_visible_box(whole));
    if (!atlas_check_fits(collector->atlas, frame->item, trim, error))
        return false;
    collector->atlas->cells[frame->item].trim = trim;
    pending->trimmed = picture_part(whole, trim);
    pending->hash = 0;
    for (int y = 0; y < pending->trimmed.height; y++)
        pending->hash = hash_bytes(pending->hash, picture_row(&pending->trimmed, y),
                                   (size_t)pending->trimmed.width * 4);
    return true;
}

static bool keep_frame(void *context, const Frame *frame, arc_error *error) {
    const Collector *collector = context;
    Atlas *atlas = collector->atlas;
    const Pending *pending = &collector->pending[frame->worker];
    const Sprite *sprites = BUFFER_ITEMS(&atlas->sprites, Sprite);
    int *bucket = &collector->buckets[pending->hash % (uint64_t)atlas->queue.total];
    int index = atlas->options.grid ? -1 : *bucket - 1;
    while (index >= 0 && !(sprites[index].hash == pending->hash &&
                           picture_equal(&sprites[index].picture, &pending->trimmed)))
        index = sprites[index].next_alike;
    if (index < 0) {
        Sprite sprite = {pending->trimmed, pending->hash, *bucket - 1, .slot = -1};
        sprite.picture.stride = (size_t)sprite.picture.width;
        sprite.picture.pixels = arena_alloc(&atlas->arena, 1, picture_bytes(&sprite.picture));
        index = BUFFER_COUNT(&atlas->sprites, Sprite);
        buffer_add(&atlas->sprites, &sprite, sizeof sprite);
        if (!sprite.picture.pixels || atlas->sprites.failed)
            return fail_memory(error);
        picture_copy(&sprite.picture, &pending->trimmed);
        *bucket = index + 1;
    }
    atlas->cells[frame->item].sprite = index;
    return true;
}

bool atlas_collect(Atlas *atlas, arc_error *error) {
    const size_t frames = (size_t)atlas->queue.total;
    Collector collector = {
        atlas, arena_alloc(&atlas->arena, (size_t)atlas->batch.threads, sizeof(Pending)),
        arena_alloc(&atlas->arena, frames, sizeof(int))};
    atlas->cells = arena_alloc(&atlas->arena, frames, sizeof *atlas->cells);
    if (!collector.pending || !collector.buckets || !atlas->cells)
        return fail_memory(error);
    const DrawOptions options = {trim_frame, keep_frame, &collector,
                                 .premultiply = atlas->options.premultiply,
                                 .skips_drawing = atlas->options.from != NULL};
    const bool collected = draw_queue(&atlas->batch, &atlas->queue, options, error);
    for (int i = 0; i < atlas->batch.threads; i++)
        picture_free(&collector.pending[i].loaded);
    return collected;
}
