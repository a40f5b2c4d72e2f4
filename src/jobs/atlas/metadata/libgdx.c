// libGDX's TextureAtlas. Its loader keeps lines that it does not know as whole numbers, so
// duration (ms), loop and origin (pixels from the bottom left) reach AtlasRegion.findValue.
#include "jobs/atlas/metadata/metadata.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A value of each page, which the loader passes over.
#define MARK "generator:arclight"

enum { NO_INDEX = -1 };

static void add_insets(const char *name, Insets insets, Buffer *out) {
    buffer_printf(out, "%s:%d,%d,%d,%d\n", name, insets.left, insets.right, insets.top,
                  insets.bottom);
}

static void add_region(const Atlas *atlas, int item, const char *name, int number, Buffer *out) {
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
                  name, cell->x, cell->y, box_width(cell->trim), box_height(cell->trim),
                  cell->trim.x0, clip->height - cell->trim.y1, clip->width, clip->height, number,
                  frame_ticks(index, queued->fps, 1000), queued_loops(queued),
                  (int)floor(anchor.x * whole->width + 0.5) - left,
                  (int)floor((1 - anchor.y) * whole->height + 0.5) - bottom);
    if (part)
        buffer_printf(out, "part:%d,%d\nposition:%d,%d\n", part->index, part->count, left, bottom);
    const NinePatch *patch = atlas_nine_patch(atlas, item);
    if (patch)
        add_insets("split", patch->split, out);
    if (patch && patch->has_pad)
        add_insets("pad", patch->pad, out);
}

// A loose picture keeps its number, as with libGDX's own packer, if that clip's all fit an index.
static int index_of(const arc_clip *clip, int frame) {
    const int frames = clip->timeline.frames;
    if (frames == 1)
        return NO_INDEX;
    return clip->files && clip->files[frames - 1].number <= INT32_MAX
               ? (int)clip->files[frame].number
               : frame;
}

// libGDX's users look up walk_01.png as "walk" and 1, but any other picture by its name.
static bool needs_own_name(const arc_clip *clip, int frame) {
    if (!clip->files || clip->timeline.frames == 1)
        return false;
    const char *number = line_after(clip->files[frame].name, clip->name);
    return !number || *number != '_' || number[1 + strspn(number + 1, "0123456789")] != '\0' ||
           index_of(clip, frame) != clip->files[frame].number;
}

static void add_regions(const Atlas *atlas, int item, Buffer *out) {
    const QueuedClip *queued = queue_clip_of(&atlas->queue, item);
    const arc_clip *clip = queued->clip;
    const int frame = queued_frame(queued, item - queued->first_item);
    add_region(atlas, item, clip->name, index_of(clip, frame), out);
    if (needs_own_name(clip, frame))
        add_region(atlas, item, clip->files[frame].name, NO_INDEX, out);
}

static void write(const Atlas *atlas, int first, Buffer *out) {
    for (int index = first; index < atlas_page_count(atlas); index++) {
        const Page *page = atlas_page(atlas, index);
        buffer_printf(
            out, "%s%s\nsize:%d,%d\nformat:RGBA8888\nfilter:%s\nrepeat:none\npma:%s\n" MARK "\n",
            index ? "\n" : "", path_name(atlas_file(atlas, index, "png").text), page->width,
            page->height, page_is_pixel_art(atlas, page) ? "Nearest,Nearest" : "Linear,Linear",
            atlas->options.premultiply ? "true" : "false");
        for (int item = page->first; item < page->end; item++)
            add_regions(atlas, item, out);
    }
}

// Releases 1.0 and 1.1 wrote no mark, but exactly these values under each name.
static bool is_unmarked_file(const char *text) {
    static const char *const forms[] = {"size format filter repeat pma ",
                                        "bounds offsets index duration loop origin ",
                                        "bounds offsets index duration loop origin part position "};
    int regions = 0;
    for (const char *line = text; *line; line += *line == '\n') {
        char keys[64] = "";
        for (line = next_line(line); line[strcspn(line, ":\n")] == ':'; line = next_line(line))
            snprintf(keys + strlen(keys), sizeof keys - strlen(keys), "%.*s ",
                     (int)strcspn(line, ":"), line);
        int form = 0;
        while (form < COUNT_OF(forms) && strcmp(keys, forms[form]) != 0)
            form++;
        if (form == COUNT_OF(forms))
            return false;
        regions += form > 0;
    }
    return regions > 0;
}

static PageSize read_size(const char *line) {
    const char *numbers = line_after(line, "size:");
    char *comma = NULL;
    const int width = numbers ? (int)strtol(numbers, &comma, 10) : 0;
    return width > 0 && *comma == ',' ? (PageSize){width, (int)strtol(comma + 1, NULL, 10)}
                                      : (PageSize){0};
}

// A page's name opens the file, or follows an empty line.
static void read(const char *text, EarlierFile *file) {
    file->is_first = true;
    file->is_ours = has_line(text, MARK) || is_unmarked_file(text);
    for (const char *name = text; file->is_ours && name; name = strstr(name, "\n\n")) {
        name += strspn(name, "\n");
        earlier_add_page(file, name, strcspn(name, "\n"), read_size(next_line(name)));
    }
}

static const char *fault_in(const char *name) {
    return strchr(name, ':')                               ? "has a colon"
           : *name == ' ' || name[strlen(name) - 1] == ' ' ? "starts or ends with a space"
                                                           : NULL;
}

const MetadataFormat LIBGDX_METADATA = {"libgdx", "atlas", .write = write, .name_fault = fault_in,
                                        .read = read};
