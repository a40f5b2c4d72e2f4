#include "jobs/atlas/parts/reel.h"

#include "base/map.h"

bool reel_create(int count, Arena *arena, Reel *reel) {
    *reel = (Reel){arena_alloc(arena, (size_t)count, sizeof(Shot)), .count = count};
    return reel->shots != NULL;
}

Shot shot_of_item(const Atlas *atlas, int item) {
    const Sprite *sprite = atlas_sprite(atlas, item);
    const Picture *picture = &sprite->picture;
    const bool is_empty = picture->width == 1 && picture->height == 1 && !*picture->pixels;
    return is_empty ? (Shot){0} : (Shot){*picture, atlas->cells[item].trim, sprite->hash};
}

bool reel_of_clip(const Atlas *atlas, const QueuedClip *queued, Arena *arena, Reel *reel) {
    if (!reel_create(queued->count, arena, reel))
        return false;
    for (int i = 0; i < queued->count; i++)
        reel->shots[i] = shot_of_item(atlas, queued->first_item + i);
    return true;
}

Box reel_box(const Reel *reel) {
    Box box = {0};
    for (int i = 0; i < reel->count; i++)
        box = box_union(box, reel->shots[i].box);
    return box;
}

bool reel_is_still(const Reel *reel) {
    for (int i = 1; i < reel->count; i++)
        if (!box_equal(reel->shots[i].box, reel->shots->box) ||
            !picture_equal(&reel->shots[i].picture, &reel->shots->picture))
            return false;
    return true;
}

double reel_area(const Reel *reel, int margin) {
    if (!box_is_empty(reel->master.box))
        return slot_area(reel->master.box, margin);
    Map seen = {0};
    double area = 0;
    for (const Shot *shot = reel->shots; area >= 0 && shot < reel->shots + reel->count; shot++) {
        if (!map_get(&seen, &shot->hash, sizeof shot->hash))
            area = map_put(&seen, &shot->hash, sizeof shot->hash, shot)
                       ? area + slot_area(shot->box, margin)
                       : -1;
    }
    map_free(&seen);
    return area;
}

// `box` is on the canvas, and within the shot's.
static Picture view_of(const Shot *shot, Box box) {
    return picture_part(&shot->picture, box_moved(box, -shot->box.x0, -shot->box.y0));
}

Shot shot_within(const Shot *shot, Box box) {
    box = box_overlap(box, shot->box);
    if (box_is_empty(box))
        return (Shot){0};
    const Picture view = view_of(shot, box);
    box = box_moved(picture_visible_box(&view), box.x0, box.y0);
    return box_is_empty(box) ? (Shot){0} : (Shot){view_of(shot, box), .box = box};
}

// The box of what a shot shows outside a part of it.
static Box box_outside(const Shot *shot, Box inner) {
    const Box all = shot->box;
    const Box sides[] = {{all.x0, all.y0, all.x1, inner.y0},
                         {all.x0, inner.y1, all.x1, all.y1},
                         {all.x0, inner.y0, inner.x0, inner.y1},
                         {inner.x1, inner.y0, all.x1, inner.y1}};
    Box box = {0};
    for (int i = 0; i < COUNT_OF(sides); i++)
        box = box_union(box, shot_within(shot, sides[i]).box);
    return box;
}

Box shots_changed_box(const Shot *a, const Shot *b) {
    const Box both = box_overlap(a->box, b->box);
    if (box_is_empty(both))
        return box_union(a->box, b->box);
    if (a->picture.pixels == b->picture.pixels && box_equal(a->box, b->box))
        return (Box){0};
    const Picture first = view_of(a, both), second = view_of(b, both);
    return box_union(box_moved(picture_changed_box(&first, &second), both.x0, both.y0),
                     box_union(box_outside(a, both), box_outside(b, both)));
}
