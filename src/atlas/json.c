// One layout that both Phaser and PixiJS load. With several pages, each has a file, as PixiJS
// wants; the first also lists all of them in `textures`, for Phaser's multi-atlas loader.
#include "atlas/metadata.h"
#include "batch/cues.h"

static void add_frame_name(const Atlas *atlas, int item, Buffer *out) {
    if (atlas->options.numbered)
        buffer_printf(out, "\"%d\"", item);
    else
        add_json_string(out, item_name(&atlas->plan, item).text);
}

static void add_track_value(const Track *track, Moment moment, Buffer *out) {
    double value[MAX_COMPONENTS];
    track_at(track, moment, value);
    int first = 0, count = field_components(&track->field);
    if (track->field.kind == FIELD_POINT) {
        first = value[5] == 1 ? 3 : 0;
        count = value[5] == 1 ? 2 : 3;
    } else if (track->field.kind == FIELD_ROTATION) {
        const Quat q =
            rotation_quat((Rotation){{value[0], value[1], value[2], value[3]}, value[4]});
        const double parts[] = {q.x, q.y, q.z, q.w};
        for (count = 0; count < COUNT_OF(parts); count++)
            value[count] = parts[count];
    }
    add_json_string(out, track->name);
    buffer_add_text(out, count > 1 ? ": [" : ": ");
    add_numbers(out, value + first, count, ", ");
    buffer_add_text(out, count > 1 ? "]" : "");
}

static void add_values(const arc_clip *clip, int frame, Buffer *out) {
    const char *comma = "";
    for (int layer = -1; layer < clip->layer_count; layer++) {
        const Animated *object = layer < 0 ? &clip->top : &clip->layers[layer];
        for (int i = 0; i < object->track_count; i++, comma = ", ") {
            buffer_add_text(out, comma);
            add_track_value(&object->tracks[i], timeline_moment(&clip->timeline, frame), out);
        }
    }
}

// The members of a frame, and its closing brace.
static void add_frame(const Atlas *atlas, int item, Buffer *out) {
    const Entry *entry = plan_entry(&atlas->plan, item);
    const arc_clip *clip = entry->clip;
    const Cell *cell = &atlas->cells[item];
    const int index = item - entry->first_item, w = box_width(cell->trim),
              h = box_height(cell->trim);
    const Vec2 anchor = clip_settings(clip)->anchor;
    buffer_printf(out,
                  "\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, \"rotated\": false, "
                  "\"trimmed\": %s, "
                  "\"spriteSourceSize\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
                  "\"sourceSize\": {\"w\": %d, \"h\": %d}, \"anchor\": {\"x\": ",
                  cell->x, cell->y, w, h, w < clip->width || h < clip->height ? "true" : "false",
                  cell->trim.x0, cell->trim.y0, w, h, clip->width, clip->height);
    add_numbers(out, (double[]){anchor.x, anchor.y}, 2, ", \"y\": ");
    buffer_printf(out, "}, \"duration\": %d, \"time\": ", frame_ticks(index, entry->fps, 1000));
    add_number(out, entry_frame(entry, index) / clip->timeline.fps);
    buffer_add_text(out, ", \"values\": {");
    add_values(clip, entry_frame(entry, index), out);
    buffer_add_text(out, "}}");
}

static void add_picture(const Atlas *atlas, int index, Buffer *out) {
    buffer_add_text(out, "\"image\": ");
    add_json_string(out, path_name(atlas_file(atlas, index, "png").text));
    buffer_printf(out,
                  ", \"format\": \"RGBA8888\", \"size\": {\"w\": %d, \"h\": %d}, \"scale\": \"",
                  atlas_page(atlas, index)->width, atlas_page(atlas, index)->height);
    add_number(out, atlas->scale);
    buffer_add_text(out, "\"");
}

static void add_textures(const Atlas *atlas, Buffer *out) {
    for (int index = 0; index < atlas_page_count(atlas); index++) {
        const Page *page = atlas_page(atlas, index);
        buffer_add_text(out, index ? "]},\n {" : "\"textures\": [\n {");
        add_picture(atlas, index, out);
        for (int item = page->first; item < page->end; item++) {
            buffer_add_text(out, item > page->first ? ",\n  {\"filename\": "
                                                    : ", \"frames\": [\n  {\"filename\": ");
            add_frame_name(atlas, item, out);
            buffer_add_text(out, ", ");
            add_frame(atlas, item, out);
        }
    }
    buffer_add_text(out, "]}],\n");
}

// An animation is listed, whole, on the page where it starts.
static void add_animations(const Atlas *atlas, const Page *page, Buffer *out) {
    const char *comma = "\n  ";
    for (const Entry *entry = plan_entry(&atlas->plan, page->first);
         entry <= plan_entry(&atlas->plan, page->end - 1); entry++) {
        if (entry->first_item < page->first)
            continue;
        buffer_add_text(out, comma);
        add_json_string(out, entry->clip->name);
        for (int i = 0; i < entry->count; i++) {
            buffer_add_text(out, i ? ", " : ": [");
            add_frame_name(atlas, entry->first_item + i, out);
        }
        buffer_add_text(out, "]");
        comma = ",\n  ";
    }
}

static void add_tags(const Atlas *atlas, const Page *page, Buffer *out) {
    const Entry *first = plan_entry(&atlas->plan, page->first);
    const int base = atlas->options.numbered ? 0 : page->first;
    for (const Entry *entry = first; entry <= plan_entry(&atlas->plan, page->end - 1); entry++) {
        buffer_add_text(out, entry > first ? ",\n  {\"name\": " : "\n  {\"name\": ");
        add_json_string(out, entry->clip->name);
        buffer_printf(
            out, ", \"from\": %d, \"to\": %d, \"direction\": \"forward\", \"loop\": %s, \"fps\": ",
            max_int(entry->first_item, page->first) - base,
            min_int(entry->first_item + entry->count, page->end) - 1 - base,
            entry_loops(entry) ? "true" : "false");
        add_number(out, entry->fps);
        buffer_add_text(out, "}");
    }
}

static void write(const Atlas *atlas, int index, Buffer *out) {
    const Page *page = atlas_page(atlas, index);
    const int others = index == 0 ? atlas_page_count(atlas) - 1 : 0;
    for (int item = page->first; item < page->end; item++) {
        buffer_add_text(out, item > page->first ? ",\n  " : "{\"frames\": {\n  ");
        add_frame_name(atlas, item, out);
        buffer_add_text(out, ": {");
        add_frame(atlas, item, out);
    }
    buffer_add_text(out, "},\n\"animations\": {");
    add_animations(atlas, page, out);
    buffer_add_text(out, "},\n");
    if (index == 0) {
        add_cues_json(atlas->plan.entries, atlas->plan.entry_count, out);
        buffer_add_text(out, ",\n");
    }
    if (others > 0)
        add_textures(atlas, out);
    buffer_add_text(out, "\"meta\": {\"app\": \"arclight\", \"version\": \"1\", ");
    add_picture(atlas, index, out);
    for (int other = 1; other <= others; other++) {
        buffer_add_text(out, other > 1 ? ", " : ", \"related_multi_packs\": [");
        add_json_string(out, path_name(atlas_file(atlas, other, "json").text));
    }
    buffer_printf(out, "%s, \"premultipliedAlpha\": %s, \"frameTags\": [", others ? "]" : "",
                  atlas->options.premultiply ? "true" : "false");
    add_tags(atlas, page, out);
    buffer_add_text(out, "]}}\n");
}

const Metadata JSON_METADATA = {"json", "json", .by_page = true, .write = write};
