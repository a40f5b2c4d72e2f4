// A SpriteFrames resource. Godot quotes text as JSON does.
#include "atlas/metadata.h"

// The words in which Godot 3 and 4 differ.
typedef struct Dialect {
    int format;
    const char *texture, *quote, *name_mark;
    const char *frame_opens, *frame_closes;
    const char *anchors_open, *frame_anchors_open, *sprites_open, *metadata_close;
} Dialect;

static void add_textures(const Atlas *atlas, const Dialect *godot, Buffer *out) {
    const char *q = godot->quote;
    for (int page = 0; page < atlas_page_count(atlas); page++) {
        buffer_printf(out, "\n[ext_resource type=\"%s\" path=", godot->texture);
        add_json_string(out, path_name(atlas_file(atlas, page, "png").text));
        buffer_printf(out, " id=%s%d%s]\n", q, page + 1, q);
    }
    for (int item = 0; item < atlas->queue.total; item++) {
        const arc_clip *clip = queue_clip_of(&atlas->queue, item)->clip;
        const Cell *cell = &atlas->cells[item];
        const int w = box_width(cell->trim), h = box_height(cell->trim);
        buffer_printf(
            out,
            "\n[sub_resource type=\"AtlasTexture\" id=%s%d%s]\natlas = ExtResource(%s%d%s)\n"
            "region = Rect2(%d, %d, %d, %d)\nmargin = Rect2(%d, %d, %d, %d)\n",
            q, item + 1, q, q, cell->page + 1, q, cell->x, cell->y, w, h, cell->trim.x0,
            cell->trim.y0, clip->width - w, clip->height - h);
    }
}

static void add_vector(Vec2 vector, Buffer *out) {
    buffer_add_text(out, "Vector2(");
    add_numbers(out, (double[]){vector.x, vector.y}, 2, ", ");
    buffer_add_text(out, ")");
}

static void add_anchor(const arc_clip *clip, Buffer *out) {
    add_json_string(out, clip->name);
    buffer_add_text(out, ": ");
    add_vector(clip_settings(clip)->anchor, out);
}

// Of the clips whose anchor moves, if there are any.
static void add_frame_anchors(const Atlas *atlas, const Dialect *godot, Buffer *out) {
    int listed = 0;
    for (int i = 0; i < atlas->queue.clip_count; i++) {
        const QueuedClip *queued = &atlas->queue.clips[i];
        if (!queued->clip->anchors)
            continue;
        buffer_printf(out, "%s%s\n", listed ? "," : "\n", listed ? "" : godot->frame_anchors_open);
        add_json_string(out, queued->clip->name);
        for (int k = 0; k < queued->count; k++) {
            buffer_add_text(out, k > 0 ? ", " : ": [");
            add_vector(atlas_anchor(atlas, queued->first_item + k), out);
        }
        buffer_add_text(out, "]");
        listed++;
    }
}

static void add_sprites(const Atlas *atlas, Buffer *out) {
    for (int i = 0; i < atlas->queue.clip_count; i++) {
        const Part *part = &atlas->parts[i];
        const arc_clip *whole = part->whole->clip;
        if (part->index == 0) {
            buffer_add_text(out, i > 0 ? ",\n" : "\n");
            add_json_string(out, whole->name);
            buffer_printf(out, ": {\"size\": Vector2(%d, %d), \"parts\": [", whole->width,
                          whole->height);
        }
        buffer_add_text(out, "{\"clip\": ");
        add_json_string(out, atlas->queue.clips[i].clip->name);
        buffer_printf(out, ", \"offset\": Vector2(%d, %d)}%s", part->x, part->y,
                      part->index + 1 < part->count ? ", " : "]}");
    }
}

static void add_metadata(const Atlas *atlas, const Dialect *godot, Buffer *out) {
    buffer_add_text(out, godot->anchors_open);
    for (int i = 0; i < atlas->queue.clip_count; i++) {
        const Part *part = atlas_part(atlas, &atlas->queue.clips[i]);
        buffer_add_text(out, i > 0 ? ",\n" : "\n");
        if (part && part->index == 0) {
            add_anchor(part->whole->clip, out);
            buffer_add_text(out, ",\n");
        }
        add_anchor(atlas->queue.clips[i].clip, out);
    }
    add_frame_anchors(atlas, godot, out);
    if (atlas->parts) {
        buffer_printf(out, "\n%s", godot->sprites_open);
        add_sprites(atlas, out);
    }
    buffer_printf(out, "\n%s\n", godot->metadata_close);
}

static void write(const Atlas *atlas, const Dialect *godot, Buffer *out) {
    const QueuedClip *clips = atlas->queue.clips, *end = clips + atlas->queue.clip_count;
    buffer_printf(out, "[gd_resource type=\"SpriteFrames\" load_steps=%d format=%d]\n",
                  atlas_page_count(atlas) + atlas->queue.total + 1, godot->format);
    add_textures(atlas, godot, out);
    buffer_add_text(out, "\n[resource]\nanimations = [");
    for (const QueuedClip *queued = clips; queued < end; queued++) {
        buffer_add_text(out, queued > clips ? ", {\n\"frames\": [" : "{\n\"frames\": [");
        for (int i = 0; i < queued->count; i++)
            buffer_printf(out, "%s%sSubResource(%s%d%s)%s", i ? ", " : "", godot->frame_opens,
                          godot->quote, queued->first_item + i + 1, godot->quote,
                          godot->frame_closes);
        buffer_printf(out, "],\n\"loop\": %s,\n\"name\": %s",
                      queued_loops(queued) ? "true" : "false", godot->name_mark);
        add_json_string(out, queued->clip->name);
        buffer_add_text(out, ",\n\"speed\": ");
        add_number(out, queued->fps);
        buffer_add_text(out, queued->fps == floor(queued->fps) ? ".0\n}" : "\n}");
    }
    buffer_add_text(out, "]\n");
    add_metadata(atlas, godot, out);
}

static void write_godot3(const Atlas *atlas, int page, Buffer *out) {
    (void)page;
    write(atlas,
          &(Dialect){2, "Texture", "", "", "", "", "__meta__ = {\"anchors\": {",
                     "}, \"frame_anchors\": {", "}, \"sprites\": {", "}}"},
          out);
}

static void write_godot4(const Atlas *atlas, int page, Buffer *out) {
    (void)page;
    write(atlas,
          &(Dialect){3, "Texture2D", "\"", "&", "{\"duration\": 1.0, \"texture\": ", "}",
                     "metadata/anchors = {", "}\nmetadata/frame_anchors = {",
                     "}\nmetadata/sprites = {", "}"},
          out);
}

const Metadata GODOT3_METADATA = {"godot3", "tres", .write = write_godot3,
                                  .mark = "__meta__ = {\"anchors\": {",
                                  .add_page_name = add_json_string};
const Metadata GODOT4_METADATA = {"godot4", "tres", .write = write_godot4,
                                  .mark = "metadata/anchors = {", .add_page_name = add_json_string};
