#include "jobs/atlas/parts/parts.h"

#include "jobs/atlas/packing/collect.h"
#include "jobs/atlas/packing/pack.h"
#include "jobs/atlas/parts/split.h"

#include <stdlib.h>

// The queue of parts, while it grows.
typedef struct PartQueue {
    Atlas *atlas;
    Buffer clips, parts, cells; // QueuedClip, Part and Cell
} PartQueue;

// A part passes for a clip of its own, with the sprite's clock and values unless it is still. Its
// anchor is the same point as the sprite's.
static const arc_clip *clip_of_part(Atlas *atlas, const arc_clip *whole, int index, Box box,
                                    bool is_still) {
    arc_clip *clip = arena_alloc(&atlas->arena, 1, sizeof *clip);
    Settings *settings = arena_alloc(&atlas->arena, 1, whole->top.size);
    Buffer text = {0};
    buffer_printf(&text, "%s_part%d", whole->name, index);
    const char *name = text.failed ? NULL : arena_string(&atlas->arena, text.data);
    buffer_free(&text);
    if (!clip || !settings || !name)
        return NULL;
    memcpy(settings, whole->top.values, whole->top.size);
    settings->anchor = (Vec2){(settings->anchor.x * whole->width - box.x0) / box_width(box),
                              (settings->anchor.y * whole->height - box.y0) / box_height(box)};
    *clip = *whole;
    clip->name = name;
    clip->width = box_width(box);
    clip->height = box_height(box);
    clip->top.values = settings;
    if (is_still) {
        clip->timeline.frames = clip->timeline.one_way = 1;
        clip->layer_count = clip->param_count = clip->top.track_count = 0;
    }
    return clip;
}

static void add_clip(PartQueue *queue, QueuedClip queued, Part part) {
    queued.first_item = BUFFER_COUNT(&queue->cells, Cell);
    buffer_add(&queue->clips, &queued, sizeof queued);
    buffer_add(&queue->parts, &part, sizeof part);
}

// These return false when out of memory.
static bool add_cells(PartQueue *queue, const FrameList *list, int count, Box box) {
    Atlas *atlas = queue->atlas;
    const Picture nothing = {1, 1, &(uint32_t){0}, 1};
    const TrimmedFrame *master = box_is_empty(list->master.box) ? NULL : &list->master;
    const int shared = master ? atlas_keep_sprite(atlas, &master->picture, master->hash) : -1;
    for (const TrimmedFrame *trimmed = list->frames; trimmed < list->frames + count; trimmed++) {
        Cell cell = {shared, .trim = at_least_a_pixel(box_moved(trimmed->box, -box.x0, -box.y0))};
        if (box_is_empty(trimmed->box)) {
            cell.sprite = atlas_keep_sprite(atlas, &nothing, picture_hash(&nothing));
        } else if (master) {
            cell.inset_x = trimmed->box.x0 - master->box.x0;
            cell.inset_y = trimmed->box.y0 - master->box.y0;
        } else {
            cell.sprite = atlas_keep_sprite(atlas, &trimmed->picture, trimmed->hash);
        }
        if (cell.sprite < 0)
            return false;
        buffer_add(&queue->cells, &cell, sizeof cell);
    }
    return true;
}

static bool add_parts(PartQueue *queue, const QueuedClip *whole, const FrameList *lists,
                      int count) {
    for (int i = 0; i < count; i++) {
        QueuedClip queued = *whole;
        // A lone part keeps the sprite's name and canvas.
        Box box = {0, 0, whole->clip->width, whole->clip->height};
        if (count > 1) {
            const bool is_still = frame_list_is_still(&lists[i]);
            box = frame_list_box(&lists[i]);
            queued = is_still ? (QueuedClip){.step = 1, .count = 1, .fps = whole->fps} : queued;
            queued.clip = clip_of_part(queue->atlas, whole->clip, i, box, is_still);
        }
        add_clip(queue, queued, (Part){whole, i, count, box.x0, box.y0});
        if (!queued.clip || !add_cells(queue, &lists[i], queued.count, box))
            return false;
    }
    return true;
}

static bool add_sprite(PartQueue *queue, const QueuedClip *whole, arc_error *error) {
    const Atlas *atlas = queue->atlas;
    ClipSplit *split = calloc(1, sizeof *split);
    if (!split)
        return fail_memory(error);
    bool is_added = split_clip(atlas, whole, split, error);
    const int count = BUFFER_COUNT(&split->parts, FrameList);
    if (is_added && count > 0) {
        is_added = add_parts(queue, whole, BUFFER_ITEMS(&split->parts, FrameList), count) ||
                   fail_memory(error);
    } else if (is_added) {
        add_clip(queue, *whole, (Part){whole, .count = 1});
        buffer_add(&queue->cells, &atlas->cells[whole->first_item],
                   (size_t)whole->count * sizeof(Cell));
    }
    split_free(split);
    free(split);
    return is_added;
}

static bool line_up_parts(Atlas *atlas, arc_error *error) {
    PartQueue queue = {.atlas = atlas};
    bool is_done = true;
    for (int i = 0; is_done && i < atlas->wholes.clip_count; i++)
        is_done = add_sprite(&queue, &atlas->wholes.clips[i], error);
    if (is_done) {
        atlas->queue = (FrameQueue){.clips = arena_keep(&atlas->arena, &queue.clips),
                                    .clip_count = BUFFER_COUNT(&queue.clips, QueuedClip),
                                    .total = BUFFER_COUNT(&queue.cells, Cell)};
        atlas->parts = arena_keep(&atlas->arena, &queue.parts);
        atlas->cells = arena_keep(&atlas->arena, &queue.cells);
        is_done = (atlas->queue.clips && atlas->parts && atlas->cells) || fail_memory(error);
    }
    buffer_free(&queue.clips);
    buffer_free(&queue.parts);
    buffer_free(&queue.cells);
    return is_done;
}

bool atlas_split(Atlas *atlas, arc_error *error) {
    const double whole_bytes = atlas_bytes(atlas);
    Cell *const whole_cells = atlas->cells;
    if (!line_up_parts(atlas, error) || !atlas_pack(atlas, error))
        return false;
    if (atlas_bytes(atlas) <= whole_bytes)
        return true;
    // Clips that shared whole frames may not share their parts, and a page's size is luck too.
    atlas->queue = atlas->wholes;
    atlas->cells = whole_cells;
    for (int i = 0; i < atlas->queue.clip_count; i++)
        atlas->parts[i] = (Part){&atlas->wholes.clips[i], .count = 1};
    return atlas_pack(atlas, error);
}

// What differs from the frame before, as a box in each cell of a grid about as fine as cuts get.
static double area_of_change(const TrimmedFrame *before, const TrimmedFrame *trimmed, int margin) {
    enum { CELLS_A_SIDE = 3 };
    const Box all = box_union(before->box, trimmed->box);
    const int width = ceil_div(box_width(all), CELLS_A_SIDE),
              height = ceil_div(box_height(all), CELLS_A_SIDE);
    double area = 0;
    for (int y = all.y0; y < all.y1; y += height) {
        for (int x = all.x0; x < all.x1; x += width) {
            const Box cell = {x, y, x + width, y + height};
            const TrimmedFrame was = trimmed_frame_within(before, cell),
                               is = trimmed_frame_within(trimmed, cell);
            area += slot_area(box_overlap(trimmed_frames_changed_box(&was, &is), is.box), margin);
        }
    }
    return area;
}

double atlas_guess_share_of_parts(const Atlas *atlas) {
    const int margin = atlas_margin(atlas);
    double whole = 0, parted = 0;
    for (int item = 0; item < atlas->queue.total; item++) {
        if (!atlas->cells[item].is_first)
            continue;
        const QueuedClip *queued = queue_clip_of(&atlas->queue, item);
        const TrimmedFrame trimmed = trimmed_frame_of_item(atlas, item);
        double area = slot_area(trimmed.box, margin);
        whole += area;
        if (item > queued->first_item && !queued->clip->files) {
            const TrimmedFrame before = trimmed_frame_of_item(atlas, item - 1);
            area = min_double(area, area_of_change(&before, &trimmed, margin));
        }
        parted += area;
    }
    return whole > 0 ? parted / whole : 1;
}
