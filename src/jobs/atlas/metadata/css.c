// A class for each clip, which plays it, and one for each frame. An element has the size of the
// whole canvas; its padding puts back what was trimmed. A sprite in parts is an empty box, in which
// each part has its place.
#include "jobs/atlas/metadata/metadata.h"

#include <string.h>

#define CHARSET "@charset \"UTF-8\";"
#define MARK "/* Written by arclight, which replaces this file when it packs again. */"
#define PAGE_OPENS " background-image: url(\""

// Only these go unescaped, so a name is safe both as an identifier and in quotes.
static void add_name(Buffer *out, const char *name) {
    for (const char *next = name; *next; next++) {
        const uint8_t c = (uint8_t)*next;
        const bool may_start = c >= 0x80 || c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z');
        if (may_start || (next > name && (c == '-' || (c >= '0' && c <= '9'))))
            buffer_add(out, next, 1);
        else
            buffer_printf(out, "\\%06x ", c);
    }
}

static void add_lengths(const Atlas *atlas, const char *property, const int *pixels, int count,
                        Buffer *out) {
    buffer_printf(out, " %s:", property);
    for (int i = 0; i < count; i++) {
        buffer_add_text(out, " ");
        add_number(out, pixels[i] / atlas->scale);
        buffer_add_text(out, "px");
    }
    buffer_add_text(out, ";");
}

static void add_origin(Vec2 anchor, Buffer *out) {
    buffer_add_text(out, " transform-origin: ");
    add_numbers(out, (double[]){100 * anchor.x, 100 * anchor.y}, 2, "% ");
    buffer_add_text(out, "%;");
}

static void add_frame(const Atlas *atlas, const arc_clip *clip, int item, Buffer *out) {
    const Cell *cell = &atlas->cells[item];
    const Page *page = atlas_page(atlas, cell->page);
    buffer_add_text(out, PAGE_OPENS);
    add_url_text(out, path_name(atlas_file(atlas, cell->page, "png").text));
    buffer_add_text(out, "\");");
    add_lengths(atlas, "background-size", (int[]){page->width, page->height}, 2, out);
    add_lengths(atlas, "background-position", (int[]){-cell->x, -cell->y}, 2, out);
    add_lengths(atlas, "padding",
                (int[]){cell->trim.y0, clip->width - cell->trim.x1, clip->height - cell->trim.y1,
                        cell->trim.x0},
                4, out);
    if (clip->anchors)
        add_origin(atlas_anchor(atlas, item), out);
    if (atlas_nine_patch(atlas, item)) {
        const Insets split = atlas_nine_patch(atlas, item)->split;
        add_lengths(atlas, "--split", (int[]){split.top, split.right, split.bottom, split.left}, 4,
                    out);
    }
}

// These two leave the rule open. A class cannot hold a space, so an attribute serves as well.
static void add_box(const Atlas *atlas, const arc_clip *clip, const char *name, Buffer *out) {
    buffer_add_text(out, ".");
    add_name(out, name);
    buffer_add_text(out, ", [data-sprite=\"");
    add_name(out, name);
    buffer_add_text(out, "\"] { display: inline-block; box-sizing: border-box; background: "
                         "no-repeat content-box;");
    add_origin(clip_settings(clip)->anchor, out);
    buffer_add_text(out, clip_is_pixel_art(clip) ? " image-rendering: pixelated;" : "");
    add_lengths(atlas, "width", &clip->width, 1, out);
    add_lengths(atlas, "height", &clip->height, 1, out);
}

static void add_rule(const Atlas *atlas, const QueuedClip *queued, const char *name, int item,
                     Buffer *out) {
    const Part *part = atlas_part(atlas, queued);
    add_box(atlas, queued->clip, name, out);
    if (part) {
        buffer_add_text(out, " position: absolute;");
        add_lengths(atlas, "left", &part->x, 1, out);
        add_lengths(atlas, "top", &part->y, 1, out);
    }
    add_frame(atlas, queued->clip, item, out);
}

static void add_animation(const Atlas *atlas, const QueuedClip *queued, Buffer *out) {
    add_rule(atlas, queued, queued->clip->name, queued->first_item, out);
    buffer_add_text(out, " animation: arclight-");
    add_name(out, queued->clip->name);
    buffer_add_text(out, " ");
    add_number(out, queued->count / queued->fps);
    buffer_printf(out, "s step-end %s; }\n@keyframes arclight-",
                  queued_loops(queued) ? "infinite" : "forwards");
    add_name(out, queued->clip->name);
    buffer_add_text(out, " {\n");
    for (int i = 0; i < queued->count; i++) {
        buffer_add_text(out, "  ");
        add_number(out, 100.0 * i / queued->count);
        buffer_add_text(out, i + 1 < queued->count ? "% {" : "%, 100% {");
        add_frame(atlas, queued->clip, queued->first_item + i, out);
        buffer_add_text(out, " }\n");
    }
    buffer_add_text(out, "}\n");
}

static void write(const Atlas *atlas, int page, Buffer *out) {
    (void)page;
    buffer_add_text(out, CHARSET "\n" MARK "\n");
    for (const QueuedClip *queued = atlas->queue.clips;
         queued < atlas->queue.clips + atlas->queue.clip_count; queued++) {
        const Part *part = atlas_part(atlas, queued);
        if (part && part->index == 0) {
            add_box(atlas, part->whole->clip, part->whole->clip->name, out);
            buffer_printf(out, " position: relative; --parts: %d; }\n", part->count);
        }
        if (queued->clip->timeline.frames > 1)
            add_animation(atlas, queued, out);
        for (int item = queued->first_item; item < queued->first_item + queued->count; item++) {
            add_rule(atlas, queued, item_name(&atlas->queue, item).text, item, out);
            buffer_add_text(out, " }\n");
        }
    }
}

static const char *const UNMARKED_LINES[] = {
    CHARSET,
    ".*, \\[data-sprite=\"*\"] { display: inline-block; box-sizing: border-box; background: "
    "no-repeat content-box; transform-origin: *; }",
    "@keyframes arclight-* {",
    "  *% {" PAGE_OPENS "*; }",
    "}",
    NULL};

static void read(const char *text, EarlierFile *file) {
    const char *second = line_after(text, CHARSET "\n");
    file->is_first = true;
    file->is_ours =
        has_line(text, MARK) || (second && *second && has_only_lines_like(text, UNMARKED_LINES));
    for (const char *url = text; file->is_ours && (url = strstr(url, PAGE_OPENS));) {
        url += strlen(PAGE_OPENS);
        earlier_add_page_url(file, url, strcspn(url, "\""), (PageSize){0});
    }
}

const MetadataFormat CSS_METADATA = {"css", "css", .write = write, .read = read};
