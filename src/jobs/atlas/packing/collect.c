#include "jobs/atlas/packing/collect.h"

#include "jobs/atlas/loose/frame_file.h"
#include "jobs/atlas/packing/pack.h"
#include "jobs/queue/draw_queue.h"
#include "picture/color/premultiply.h"
#include "picture/read.h"

// A frame between its two steps.
typedef struct Pending {
    Picture loaded, trimmed;
    uint64_t hash;
    arc_error warning; // of a loose picture
} Pending;

typedef struct Collector {
    Atlas *atlas;
    Pending *pending;         // one a worker
    const QueuedClip *warned; // the frames of a clip are mostly saved alike, so once is enough
} Collector;

static bool load_rendered(const Atlas *atlas, const Frame *frame, Picture *picture,
                          arc_error *error) {
    const arc_clip *clip = frame->queued->clip;
    Path path;
    if (!frame_path(atlas->options.from, frame_name(clip, frame->number).text, &path, error))
        return false;
    if (os_status(path.text).kind == FILE_SPECIAL) {
        fail(error, ARC_BAD_INPUT, path.text, "this frame is a pipe or a device, not a file");
        return hint(error, "move it away, and render the frame again");
    }
    if (!picture_read(path.text, (int64_t)MAX_SIDE * MAX_SIDE, picture, NULL, NULL, error))
        return error->status == ARC_BAD_INPUT && !is_file(path.text) &&
               hint(error, "run every shard of `render` into this folder first");
    if (picture->width != clip->width || picture->height != clip->height) {
        fail(error, ARC_BAD_INPUT, path.text, "this frame is %dx%d, but its scene is %dx%d",
             picture->width, picture->height, clip->width, clip->height);
        return hint(error, "give `render` and `atlas` the same --scale and --set");
    }
    return true;
}

static bool load_frame(const Atlas *atlas, const Frame *frame, Pending *pending, arc_error *error) {
    const arc_clip *clip = frame->queued->clip;
    picture_free(&pending->loaded);
    if (clip->files ? !frame_file_read(&atlas->batch, clip, frame->number, &pending->loaded,
                                       &pending->warning, error)
                    : !load_rendered(atlas, frame, &pending->loaded, error))
        return false;
    if (atlas->options.premultiply)
        picture_premultiply_in(&pending->loaded, clip->is_linear);
    return true;
}

static bool trim_frame(void *context, const Frame *frame, arc_error *error) {
    const Collector *collector = context;
    const arc_atlas_options *options = &collector->atlas->options;
    Pending *pending = &collector->pending[frame->worker];
    const bool is_loaded = options->from || frame->queued->clip->files;
    *pending->warning.message = '\0';
    if (is_loaded && !load_frame(collector->atlas, frame, pending, error))
        return false;
    const Picture *whole = is_loaded ? &pending->loaded : &frame->picture;
    const Box trim = options->keep_size || atlas_nine_patch(collector->atlas, frame->item)
                         ? picture_box(whole)
                         : at_least_a_pixel(picture_visible_box(whole));
    if (!atlas_check_fits(collector->atlas, frame->item, trim, error))
        return false;
    collector->atlas->cells[frame->item].trim = trim;
    pending->trimmed = picture_view(whole, trim);
    pending->hash = picture_hash(&pending->trimmed);
    return true;
}

static bool is_alike(const Sprite *sprite, const Picture *picture, int apron, uint64_t hash) {
    const Picture own = sprite_with_apron(sprite);
    return sprite->hash == hash && sprite->apron == apron && picture_equal(&own, picture);
}

int atlas_keep_sprite(Atlas *atlas, const Picture *picture, int apron, uint64_t hash) {
    const Sprite *sprites = BUFFER_ITEMS(&atlas->sprites, Sprite);
    int *bucket = &atlas->buckets[hash % (uint64_t)atlas->bucket_count];
    for (int i = atlas->options.grid ? -1 : *bucket - 1; i >= 0; i = sprites[i].next_alike)
        if (is_alike(&sprites[i], picture, apron, hash))
            return i;
    const Picture copy = {picture->width, picture->height,
                          arena_alloc(&atlas->arena, 1, picture_bytes(picture)),
                          (size_t)picture->width};
    if (!copy.pixels)
        return -1;
    picture_copy(&copy, picture);
    const Sprite sprite = {picture_view(&copy, box_grown(picture_box(&copy), -apron, -apron)),
                           apron, hash, *bucket - 1, .slot = -1};
    buffer_add(&atlas->sprites, &sprite, sizeof sprite);
    if (atlas->sprites.failed)
        return -1;
    *bucket = BUFFER_COUNT(&atlas->sprites, Sprite);
    return *bucket - 1;
}

static bool keep_frame(void *context, const Frame *frame, arc_error *error) {
    Collector *collector = context;
    Pending *pending = &collector->pending[frame->worker];
    if (*pending->warning.message && collector->warned != frame->queued) {
        batch_warn(&collector->atlas->batch, &pending->warning);
        collector->warned = frame->queued;
    }
    Cell *cell = &collector->atlas->cells[frame->item];
    cell->sprite = atlas_keep_sprite(collector->atlas, &pending->trimmed, 0, pending->hash);
    return cell->sprite >= 0 || fail_memory(error);
}

bool atlas_collect(Atlas *atlas, arc_error *error) {
    const size_t frames = (size_t)atlas->queue.total;
    Collector collector = {
        atlas,
        .pending = arena_alloc(&atlas->arena, (size_t)atlas->batch.threads, sizeof(Pending))};
    atlas->cells = arena_alloc(&atlas->arena, frames, sizeof *atlas->cells);
    atlas->buckets = arena_alloc(&atlas->arena, frames, sizeof *atlas->buckets);
    atlas->bucket_count = atlas->queue.total;
    if (!collector.pending || !atlas->buckets || !atlas->cells)
        return fail_memory(error);
    const DrawOptions options = {trim_frame,
                                 keep_frame,
                                 &collector,
                                 .premultiply = atlas->options.premultiply,
                                 .is_quiet = atlas->is_quiet,
                                 .skips_drawing = atlas->options.from != NULL};
    const bool collected = draw_queue(&atlas->batch, &atlas->queue, options, error);
    for (int i = 0; i < atlas->batch.threads; i++)
        picture_free(&collector.pending[i].loaded);
    return collected;
}
