#include "jobs/atlas/parts/parts.h"

#include "jobs/atlas/packing/collect.h"
#include "jobs/atlas/packing/pack.h"
#include "jobs/atlas/parts/cells.h"
#include "jobs/atlas/parts/split.h"

#include <stdlib.h>

// The queue of parts, while it grows.
typedef struct PartQueue {
    Atlas *atlas;
    Buffer clips, parts, cells; // QueuedClip, Part and Cell
    Buffer maps;                // PendingMap
} PartQueue;

// The maps come after all parts, on pages of their own.
typedef struct PendingMap {
    int part;
    const arc_clip *clip;
    Cell cell;
} PendingMap;

// A part passes for a clip of its own, with the sprite's clock and values unless it is still. Its
// anchor is the same point as the sprite's.
static const arc_clip *clip_of_part(Atlas *atlas, const arc_clip *whole, int index,
                                    const char *suffix, Box box, bool is_still) {
    arc_clip *clip = arena_alloc(&atlas->arena, 1, sizeof *clip);
    Settings *settings = arena_alloc(&atlas->arena, 1, whole->top.size);
    Buffer text = {0};
    buffer_printf(&text, "%s_part%d%s", whole->name, index, suffix);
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

static void add_clip(PartQueue *queue, QueuedClip queued) {
    queued.first_item = BUFFER_COUNT(&queue->cells, Cell);
    buffer_add(&queue->clips, &queued, sizeof queued);
}

static QueuedClip still_clip(const arc_clip *clip, double fps) {
    return (QueuedClip){clip, .step = 1, .count = 1, .fps = fps};
}

static Cell cell_of(Atlas *atlas, const Picture *picture) {
    return (Cell){atlas_keep_sprite(atlas, picture, 0, picture_hash(picture)),
                  .trim = picture_box(picture)};
}

// These return false when out of memory.
static bool add_wipe(PartQueue *queue, Part part, const Wipe *wipe) {
    Atlas *atlas = queue->atlas;
    const QueuedClip *whole = part.whole;
    int *ends = arena_alloc(&atlas->arena, 2, sizeof *ends);
    const QueuedClip queued = {clip_of_part(atlas, whole->clip, part.index, "", wipe->box, false),
                               ends, .step = 1, .count = 2, .fps = whole->fps / (whole->count - 1)};
    const Cell cells[] = {cell_of(atlas, &wipe->empty), cell_of(atlas, &wipe->full)};
    const PendingMap map = {
        BUFFER_COUNT(&queue->parts, Part),
        clip_of_part(atlas, whole->clip, part.index, "_map", picture_box(&wipe->map), true),
        cell_of(atlas, &wipe->map)};
    if (!ends || !queued.clip || !map.clip || cells[0].sprite < 0 || cells[1].sprite < 0 ||
        map.cell.sprite < 0)
        return false;
    ends[0] = queued_frame(whole, 0);
    ends[1] = queued_frame(whole, whole->count - 1);
    add_clip(queue, queued);
    buffer_add(&queue->cells, cells, sizeof cells);
    buffer_add(&queue->maps, &map, sizeof map);
    return true;
}

static bool add_frames(PartQueue *queue, Part part, PartFrames frames, Box canvas) {
    const bool is_still = frame_list_is_still(frames.list);
    QueuedClip queued = is_still ? still_clip(NULL, part.whole->fps) : *part.whole;
    queued.clip = clip_of_part(queue->atlas, part.whole->clip, part.index, "", canvas, is_still);
    add_clip(queue, queued);
    return queued.clip && part_add_cells(queue->atlas, frames, queued.count, canvas, &queue->cells);
}

static bool add_parts(PartQueue *queue, const QueuedClip *whole, const ClipSplit *split) {
    const ChosenPart *chosen = BUFFER_ITEMS(&split->parts, ChosenPart);
    const int count = BUFFER_COUNT(&split->parts, ChosenPart);
    if (count == 0 || (count == 1 && !chosen->wipe)) { // it keeps the sprite's name and canvas
        add_clip(queue, *whole);
        buffer_add(&queue->cells, &queue->atlas->cells[whole->first_item],
                   (size_t)whole->count * sizeof(Cell));
        buffer_add(&queue->parts,
                   &(Part){whole, .count = 1, .misfit = count ? misfit_text(chosen->misfit) : ""},
                   sizeof(Part));
        return true;
    }
    for (int i = 0; i < count; i++) {
        const PartFrames frames = {&chosen[i].frames, split->box};
        const Box canvas = chosen[i].wipe ? chosen[i].wipe->box
                                          : at_least_a_pixel(part_canvas(queue->atlas, frames));
        const Part part = {whole,
                           i,
                           count,
                           canvas.x0,
                           canvas.y0,
                           .layers = chosen[i].layers,
                           .misfit = misfit_text(chosen[i].misfit)};
        if (!(chosen[i].wipe ? add_wipe(queue, part, chosen[i].wipe)
                             : add_frames(queue, part, frames, canvas)))
            return false;
        buffer_add(&queue->parts, &part, sizeof part);
    }
    return true;
}

static bool add_sprite(PartQueue *queue, const QueuedClip *whole, arc_error *error) {
    ClipSplit *split = calloc(1, sizeof *split);
    if (!split)
        return fail_memory(error);
    const bool is_added = split_clip(queue->atlas, whole, split, error) &&
                          (add_parts(queue, whole, split) || fail_memory(error));
    split_free(split);
    free(split);
    return is_added;
}

static bool add_maps(PartQueue *queue) {
    for (int i = 0; !queue->parts.failed && i < BUFFER_COUNT(&queue->maps, PendingMap); i++) {
        const PendingMap *map = &BUFFER_ITEMS(&queue->maps, PendingMap)[i];
        Part *part = &BUFFER_ITEMS(&queue->parts, Part)[map->part];
        part->map = BUFFER_COUNT(&queue->clips, QueuedClip);
        add_clip(queue, still_clip(map->clip, part->whole->fps));
        buffer_add(&queue->cells, &map->cell, sizeof map->cell);
    }
    queue->atlas->map_count = BUFFER_COUNT(&queue->maps, PendingMap);
    return !queue->maps.failed;
}

static bool line_up_parts(Atlas *atlas, arc_error *error) {
    PartQueue queue = {.atlas = atlas};
    bool is_done = true;
    for (int i = 0; is_done && i < atlas->wholes.clip_count; i++)
        is_done = add_sprite(&queue, &atlas->wholes.clips[i], error);
    is_done = is_done && (add_maps(&queue) || fail_memory(error));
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
    buffer_free(&queue.maps);
    return is_done;
}

bool atlas_split(Atlas *atlas, arc_error *error) {
    const double whole_bytes = atlas_bytes(atlas);
    Cell *const whole_cells = atlas->cells;
    if (!line_up_parts(atlas, error) || !atlas_pack(atlas, error))
        return false;
    if (atlas_bytes(atlas) <= whole_bytes || atlas->map_count > 0)
        return true;
    // Clips that shared whole frames may not share their parts, and a page's size is luck too.
    atlas->queue = atlas->wholes;
    atlas->cells = whole_cells;
    for (int i = 0; i < atlas->queue.clip_count; i++)
        atlas->parts[i] = (Part){&atlas->wholes.clips[i], .count = 1, .misfit = ""};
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
