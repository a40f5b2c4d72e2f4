#include "jobs/atlas/parts/cells.h"

#include "jobs/atlas/packing/collect.h"
#include "jobs/atlas/packing/pack.h"

// A filter spreads a picture by half a pixel, so within the sprite it keeps a clear one around it.
static Box shown_box(const Atlas *atlas, PartFrames part, int frame) {
    const int spread = atlas->options.extrude > 0 &&
                       atlas_page_holds(atlas, box_width(part.whole), box_height(part.whole));
    const Box own = part.list->frames[frame].box;
    return box_overlap(box_union(own, box_overlap(box_grown(own, spread, spread), part.whole)),
                       frame_list_territory(part.list, frame));
}

Box part_canvas(const Atlas *atlas, PartFrames part) {
    Box box = {0};
    for (int i = 0; i < part.list->count; i++)
        box = box_union(box, shown_box(atlas, part, i));
    return box;
}

// Past the sprite's own edge the outermost pixels go on, as those of a whole frame do. -1 when out
// of memory.
static int keep_with_apron(Atlas *atlas, const TrimmedFrame *source, Box box, Box whole,
                           Buffer *scratch) {
    const int apron = atlas->options.extrude;
    const Box outer = box_grown(box, apron, apron), edges = box_union(whole, box);
    Picture picture = {box_width(outer), box_height(outer), .stride = (size_t)box_width(outer)};
    buffer_truncate(scratch, 0);
    if (!(picture.pixels = buffer_extend(scratch, picture_bytes(&picture))))
        return -1;
    for (int y = outer.y0; y < outer.y1; y++)
        for (int x = outer.x0; x < outer.x1; x++)
            picture_row(&picture, y - outer.y0)[x - outer.x0] =
                trimmed_frame_pixel(source, min_int(max_int(x, edges.x0), edges.x1 - 1),
                                    min_int(max_int(y, edges.y0), edges.y1 - 1));
    return atlas_keep_sprite(atlas, &picture, apron, picture_hash(&picture));
}

bool part_add_cells(Atlas *atlas, PartFrames part, int count, Box canvas, Buffer *cells) {
    const Picture nothing = {1, 1, &(uint32_t){0}, 1};
    const TrimmedFrame *master = box_is_empty(part.list->master.box) ? NULL : &part.list->master;
    Buffer scratch = {0};
    const int shared = master ? keep_with_apron(atlas, master, canvas, part.whole, &scratch) : 0;
    Cell cell = {.sprite = shared};
    for (int i = 0; cell.sprite >= 0 && i < count; i++) {
        const Box box = atlas->options.keep_size ? canvas : shown_box(atlas, part, i);
        cell = (Cell){shared, .trim = at_least_a_pixel(box_moved(box, -canvas.x0, -canvas.y0))};
        if (box_is_empty(box)) {
            cell.sprite = atlas_keep_sprite(atlas, &nothing, 0, picture_hash(&nothing));
        } else if (master) {
            cell.inset_x = cell.trim.x0;
            cell.inset_y = cell.trim.y0;
        } else {
            cell.sprite = keep_with_apron(atlas, &part.list->frames[i], box, part.whole, &scratch);
        }
        buffer_add(cells, &cell, sizeof cell);
    }
    buffer_free(&scratch);
    return cell.sprite >= 0;
}
