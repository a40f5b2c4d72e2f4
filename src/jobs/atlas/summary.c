#include "jobs/atlas/summary.h"

#include "base/escape.h"
#include "jobs/atlas/parts/parts.h"

// The guess leaves out what parts cost, so it must be well under a half.
static const double SHARE_WORTH_TELLING = 0.4;

// In tenths, and with a point whatever the locale.
static void add_bytes(Buffer *out, double bytes) {
    const bool is_large = bytes >= 1e6;
    add_number(out, ceil(bytes / (is_large ? 1e5 : 1e2)) / 10);
    buffer_add_text(out, is_large ? " MB" : " kB");
}

static int count_distinct(const Atlas *atlas) {
    int count = 0;
    for (int item = 0; item < atlas->queue.total; item++)
        atlas_sprite(atlas, item)->slot = -1;
    for (int item = 0; item < atlas->queue.total; item++)
        if (atlas_sprite(atlas, item)->slot < 0)
            atlas_sprite(atlas, item)->slot = count++;
    return count;
}

static void add_gain(const Atlas *atlas, double whole_bytes, Buffer *out) {
    const int sprites = atlas->wholes.clip_count, parts = atlas_first_map(atlas);
    buffer_printf(out, "  %d sprite%s in %d part%s: %d%% of the ", sprites, plural(sprites), parts,
                  plural(parts), (int)ceil(100 * atlas_bytes(atlas) / whole_bytes));
    add_bytes(out, whole_bytes);
    buffer_add_text(out, " that whole frames take\n");
}

static const char *kind_of_part(const Atlas *atlas, int index) {
    return atlas->parts[index].map               ? "smooth"
           : atlas->queue.clips[index].count > 1 ? "frames"
                                                 : "still";
}

// A line for each part that moves, or for all pieces of one.
static void add_choices(const Atlas *atlas, Buffer *out) {
    for (int first = 0, end = 1; first < atlas_first_map(atlas); first = end++) {
        const Part *part = &atlas->parts[first];
        const char *kind = kind_of_part(atlas, first);
        while (!part->map && end < first + part->count - part->index &&
               atlas->parts[end].layers == part->layers && kind_of_part(atlas, end) == kind)
            end++;
        if (atlas->queue.clips[first].count == 1 && part->count == 1)
            continue;
        buffer_printf(out, "  %s", atlas->queue.clips[first].clip->name);
        if (end > first + 1)
            buffer_printf(out, " to %d", atlas->parts[end - 1].index);
        if (part->layers)
            buffer_printf(out, " (%s)", part->layers);
        const bool has_reason = *part->misfit && atlas->queue.clips[first].count > 1;
        buffer_printf(out, ": %s%s%s\n", kind, has_reason ? ", since " : "",
                      has_reason ? part->misfit : "");
    }
}

void atlas_summarise(const Atlas *atlas, double whole_bytes, Buffer *out) {
    const arc_atlas_options *options = &atlas->options;
    double used = 0;
    for (int item = 0; item < atlas->queue.total; item++)
        if (atlas->cells[item].is_first)
            used += (double)picture_bytes(&atlas_sprite(atlas, item)->picture);
    const int pages = atlas_page_count(atlas);
    buffer_printf(out, "%s: %d page%s (", atlas->stem.text, pages, plural(pages));
    for (int i = 0; i < pages && i <= 4; i++)
        buffer_printf(out, i == 4 ? ", ..." : "%s%dx%d", i ? ", " : "", atlas_page(atlas, i)->width,
                      atlas_page(atlas, i)->height);
    buffer_printf(out, "), %d frame%s (%d distinct), %d%% occupancy, ", atlas->queue.total,
                  plural(atlas->queue.total), count_distinct(atlas),
                  (int)(100 * used / max_double(atlas_bytes(atlas), 1) + 0.5));
    add_bytes(out, atlas_bytes(atlas));
    buffer_add_text(out, " of texture memory\n");
    bool is_linear = false;
    for (int i = 0; i < atlas->wholes.clip_count; i++)
        is_linear |= atlas->wholes.clips[i].clip->is_linear;
    buffer_add_text(out, is_linear ? "  drawn for blending in linear light\n" : "");
    if (options->smooth)
        add_choices(atlas, out);
    if (options->parts)
        add_gain(atlas, whole_bytes, out);
    else if (!options->keep_size && atlas_guess_share_of_parts(atlas) < SHARE_WORTH_TELLING)
        buffer_printf(out, "  much of it repeats: --parts%s should halve that, or better\n",
                      options->from ? ", in place of --from," : "");
}
