#include "jobs/atlas/atlas.h"

#include "base/escape.h"

#include <stdio.h>

void add_scale_suffix(Buffer *name, double scale) {
    buffer_add_text(name, "@");
    add_number(name, scale);
    buffer_add_text(name, "x");
}

Path atlas_file(const Atlas *atlas, int page, const char *extension) {
    Path path;
    char number[16] = "";
    if (page > 0)
        snprintf(number, sizeof number, "-%d", page);
    snprintf(path.text, sizeof path.text, "%.*s%s.%.16s", PATH_SIZE - 40, atlas->stem.text, number,
             extension);
    return path;
}

bool page_is_pixel_art(const Atlas *atlas, const Page *page) {
    for (const QueuedClip *queued = queue_clip_of(&atlas->queue, page->first);
         queued <= queue_clip_of(&atlas->queue, page->end - 1); queued++)
        if (!clip_is_pixel_art(queued->clip))
            return false;
    return true;
}

double atlas_bytes(const Atlas *atlas) {
    double bytes = 0;
    for (int i = 0; i < atlas_page_count(atlas); i++)
        bytes += 4.0 * atlas_page(atlas, i)->width * atlas_page(atlas, i)->height;
    return bytes;
}

void atlas_free(Atlas *atlas) {
    batch_free_clips(&atlas->batch);
    queue_free(&atlas->wholes);
    arena_free(&atlas->arena);
    buffer_free(&atlas->sprites);
    buffer_free(&atlas->pages);
    *atlas = (Atlas){0};
}
