#include "jobs/atlas/parts/frame_list.h"

#include "base/map.h"

bool frame_list_create(int count, Arena *arena, FrameList *list) {
    *list = (FrameList){arena_alloc(arena, (size_t)count, sizeof(TrimmedFrame)), .count = count};
    return list->frames != NULL;
}

TrimmedFrame trimmed_frame_of_item(const Atlas *atlas, int item) {
    const Sprite *sprite = atlas_sprite(atlas, item);
    const Picture *picture = &sprite->picture;
    const bool is_empty = picture->width == 1 && picture->height == 1 && !*picture->pixels;
    return is_empty ? (TrimmedFrame){0}
                    : (TrimmedFrame){*picture, atlas->cells[item].trim, sprite->hash};
}

bool frame_list_of_clip(const Atlas *atlas, const QueuedClip *queued, Arena *arena,
                        FrameList *list) {
    if (!frame_list_create(queued->count, arena, list))
        return false;
    for (int i = 0; i < queued->count; i++) {
        const TrimmedFrame own = trimmed_frame_of_item(atlas, queued->first_item + i);
        list->frames[i] = atlas->options.keep_size ? hashed_frame_within(&own, own.box) : own;
    }
    return true;
}

Box frame_list_box(const FrameList *list) {
    Box box = {0};
    for (int i = 0; i < list->count; i++)
        box = box_union(box, list->frames[i].box);
    return box;
}

Box frame_list_territory(const FrameList *list, int frame) {
    return list->territories ? list->territories[frame] : (Box){0, 0, MAX_SIDE, MAX_SIDE};
}

bool frame_list_is_still(const FrameList *list) {
    for (int i = 1; i < list->count; i++)
        if (!box_equal(list->frames[i].box, list->frames->box) ||
            !box_equal(frame_list_territory(list, i), frame_list_territory(list, 0)) ||
            !picture_equal(&list->frames[i].picture, &list->frames->picture))
            return false;
    return true;
}

double frame_list_area(const FrameList *list, int margin, bool keeps_size) {
    const Box territory = frame_list_territory(list, 0),
              all = box_overlap(frame_list_box(list), box_grown(territory, 1, 1));
    if (!box_is_empty(list->master.box))
        return slot_area(list->master.box, margin);
    Map seen = {0};
    double area = 0;
    for (int i = 0; area >= 0 && i < list->count; i++) {
        const TrimmedFrame *trimmed = &list->frames[i];
        const int64_t key[] = {(int64_t)(trimmed->hash >> 1), keeps_size * trimmed->box.x0,
                               keeps_size * trimmed->box.y0};
        const Box own =
            keeps_size ? all
                       : box_overlap(trimmed->box, box_grown(frame_list_territory(list, i), 1, 1));
        if (!map_get(&seen, key, sizeof key))
            area = map_put(&seen, key, sizeof key, trimmed) ? area + slot_area(own, margin) : -1;
    }
    map_free(&seen);
    return area;
}

// `box` is on the canvas, and within the frame's.
static Picture view_of(const TrimmedFrame *trimmed, Box box) {
    return picture_view(&trimmed->picture, box_moved(box, -trimmed->box.x0, -trimmed->box.y0));
}

TrimmedFrame trimmed_frame_within(const TrimmedFrame *trimmed, Box box) {
    box = box_overlap(box, trimmed->box);
    if (box_is_empty(box))
        return (TrimmedFrame){0};
    const Picture view = view_of(trimmed, box);
    box = box_moved(picture_visible_box(&view), box.x0, box.y0);
    return box_is_empty(box) ? (TrimmedFrame){0}
                             : (TrimmedFrame){view_of(trimmed, box), .box = box};
}

TrimmedFrame hashed_frame_within(const TrimmedFrame *trimmed, Box box) {
    TrimmedFrame part = trimmed_frame_within(trimmed, box);
    part.hash = box_equal(part.box, trimmed->box) ? trimmed->hash : picture_hash(&part.picture);
    return part;
}

// The box of what a frame shows outside a part of it.
static Box box_outside(const TrimmedFrame *trimmed, Box inner) {
    const Box all = trimmed->box;
    const Box sides[] = {{all.x0, all.y0, all.x1, inner.y0},
                         {all.x0, inner.y1, all.x1, all.y1},
                         {all.x0, inner.y0, inner.x0, inner.y1},
                         {inner.x1, inner.y0, all.x1, inner.y1}};
    Box box = {0};
    for (int i = 0; i < COUNT_OF(sides); i++)
        box = box_union(box, trimmed_frame_within(trimmed, sides[i]).box);
    return box;
}

Box trimmed_frames_changed_box(const TrimmedFrame *a, const TrimmedFrame *b) {
    const Box both = box_overlap(a->box, b->box);
    if (box_is_empty(both))
        return box_union(a->box, b->box);
    if (a->picture.pixels == b->picture.pixels && box_equal(a->box, b->box))
        return (Box){0};
    const Picture first = view_of(a, both), second = view_of(b, both);
    return box_union(box_moved(picture_changed_box(&first, &second), both.x0, both.y0),
                     box_union(box_outside(a, both), box_outside(b, both)));
}
