// libGDX's TextureAtlas. Its loader keeps lines that it does not know as whole numbers, so
// duration (ms), loop and origin (pixels from the bottom left) reach AtlasRegion.findValue.
#include "atlas/metadata.h"

#include <string.h>

static void add_region(const Atlas *atlas, int item, Buffer *out) {
    const QueuedClip *queued = queue_clip_of(&atlas->queue, item);
    const arc_clip *clip = queued->clip;
    const Cell *cell = &atlas->cells[item];
    const Part *part = atlas_part(atlas, queued);
    const arc_clip *whole = part ? part->whole->clip : clip;
    const int left = part ? part->x : 0, bottom = part ? whole->height - clip->height - part->y : 0;
    const int index = item - queued->first_item;
    const Vec2 anchor = clip_anchor(whole, queued_frame(queued, index));
    buffer_printf(out,
                  "%s\nbounds:%d,%d,%d,%d\noffsets:%d,%d,%d,%d\nindex:%d\nduration:%d\nloop:%"
                  "d\norigin:%d,%d\n",
                  clip->name, cell->x, cell->y, box_width(cell->trim), box_height(cell->trim),
                  cell->trim.x0, clip->height - cell->trim.y1, clip->width, clip->height,
                  clip->timeline.frames > 1 ? queued_frame(queued, index) : -1,
                  frame_ticks(index, queued->fps, 1000), queued_loops(queued),
                  (int)floor(anchor.x * whole->width + 0.5) - left,
                  (int)floor((1 - anchor.y) * whole->height + 0.5) - bottom);
    if (part)
        buffer_printf(out, "part:%d,%d\nposition:%d,%d\n", part->index, part->count, left, bottom);
}

static void write(const Atlas *atlas, int first, Buffer *out) {
    for (int index = first; index < atlas_page_count(atlas); index++) {
        const Page *page = atlas_page(atlas, index);
        buffer_printf(
            out, "%s%s\nsize:%d,%d\nformat:RGBA8888\nfilter:Linear,Linear\nrepeat:none\npma:%s\n",
            index ? "\n" : "", path_name(atlas_file(atlas, index, "png").text), page->width,
            page->height, atlas->options.premultiply ? "true" : "false");
        for (int item = page->first; item < page->end; item++)
            add_region(atlas, item, out);
    }
}

static const char *fault_in(const char *name) {
    return strchr(name, ':')                               ? "has a colon"
           : *name == ' ' || name[strlen(name) - 1] == ' ' ? "starts or ends with a space"
                                                           : NULL;
}

const Metadata LIBGDX_METADATA = {"libgdx",          "atlas",
                                  .write = write,    .name_fault = fault_in,
                                  .mark = "\nloop:", .add_page_name = buffer_add_text};
