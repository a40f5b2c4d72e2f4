// One layout that both Phaser and PixiJS load. Each page has a file, as PixiJS wants; the first
// also lists all pages, however few, in `textures`, for Phaser's multi-atlas loader.
#include "jobs/atlas/metadata/metadata.h"
#include "jobs/atlas/metadata/values.h"
#include "jobs/queue/cues.h"

#include <cJSON.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static FrameName frame_key(const Atlas *atlas, int item) {
    if (!atlas->options.numbered)
        return item_name(&atlas->queue, item);
    FrameName name;
    snprintf(name.text, sizeof name.text, "%d", item);
    return name;
}

static void add_size(JsonWriter *json, const char *key, int width, int height) {
    JsonWriter size = json_object(json, key, ONE_LINE);
    json_integer(&size, "w", width);
    json_integer(&size, "h", height);
    json_close(&size);
}

static void add_rectangle(JsonWriter *json, const char *key, int x, int y, int width, int height) {
    JsonWriter rectangle = json_object(json, key, ONE_LINE);
    json_integer(&rectangle, "x", x);
    json_integer(&rectangle, "y", y);
    json_integer(&rectangle, "w", width);
    json_integer(&rectangle, "h", height);
    json_close(&rectangle);
}

static void add_point(JsonWriter *json, const char *key, Vec2 at) {
    JsonWriter point = json_object(json, key, ONE_LINE);
    json_number(&point, "x", at.x);
    json_number(&point, "y", at.y);
    json_close(&point);
}

// A part has those of its whole sprite, from its own corner. `keys` are those of its clip.
static void add_markers(const Atlas *atlas, const QueuedClip *queued, int index, ValueKeys *keys,
                        JsonWriter *frame) {
    const Part *part = atlas_part(atlas, queued);
    const MarkerForm form = {add_point, part ? (Vec2){part->x, part->y} : (Vec2){0}};
    for (int i = 0; queued->clip->layer_count > 0 && layer_type(i); i++)
        if (clip_has_items(queued->clip, layer_type(i)->items))
            add_items_json(part ? part->whole->clip : queued->clip, queued_frame(queued, index),
                           layer_type(i)->items, form, keys, frame, layer_type(i)->items->plural);
}

// Phaser takes the middle, and PixiJS the borders around it.
static void add_split(const arc_clip *clip, Insets split, JsonWriter *frame) {
    add_rectangle(frame, "scale9Borders", split.left, split.top,
                  clip->width - split.left - split.right, clip->height - split.top - split.bottom);
    JsonWriter borders = json_object(frame, "borders", ONE_LINE);
    json_integer(&borders, "left", split.left);
    json_integer(&borders, "top", split.top);
    json_integer(&borders, "right", split.right);
    json_integer(&borders, "bottom", split.bottom);
    json_close(&borders);
}

static void add_frame_members(const Atlas *atlas, int item, ValueKeys *keys, JsonWriter *frame) {
    const QueuedClip *queued = queue_clip_of(&atlas->queue, item);
    const arc_clip *clip = queued->clip;
    const Cell *cell = &atlas->cells[item];
    const int index = item - queued->first_item, w = box_width(cell->trim),
              h = box_height(cell->trim);
    add_rectangle(frame, "frame", cell->x, cell->y, w, h);
    json_boolean(frame, "rotated", false);
    json_boolean(frame, "trimmed", w < clip->width || h < clip->height);
    add_rectangle(frame, "spriteSourceSize", cell->trim.x0, cell->trim.y0, w, h);
    add_size(frame, "sourceSize", clip->width, clip->height);
    add_point(frame, "anchor", atlas_anchor(atlas, item));
    add_point(frame, "pivot", atlas_anchor(atlas, item)); // as Paper2D calls it
    json_integer(frame, "duration", frame_ticks(index, queued->fps, 1000));
    json_number(frame, "time", queued_frame(queued, index) / clip->timeline.fps);
    add_values_json(clip, queued_frame(queued, index), keys, frame, "values");
    add_markers(atlas, queued, index, keys, frame);
    if (clip->files && atlas->options.numbered)
        json_string(frame, "name", item_name(&atlas->queue, item).text);
    if (atlas_nine_patch(atlas, item))
        add_split(clip, atlas_nine_patch(atlas, item)->split, frame);
}

static void add_frames(const Atlas *atlas, const Page *page, ValueKeys *keys, JsonWriter *json) {
    JsonWriter frames = json_object(json, "frames", LINE_EACH);
    for (int item = page->first; item < page->end; item++) {
        JsonWriter frame = json_object(&frames, frame_key(atlas, item).text, ONE_LINE);
        add_frame_members(atlas, item, keys, &frame);
        json_close(&frame);
    }
    json_close(&frames);
}

static void add_picture_members(const Atlas *atlas, int index, JsonWriter *json) {
    json_string(json, "image", path_name(atlas_file(atlas, index, "png").text));
    json_string(json, "format", "RGBA8888");
    add_size(json, "size", atlas_page(atlas, index)->width, atlas_page(atlas, index)->height);
    Buffer scale = {0};
    add_number(&scale, atlas->scale);
    json_take_string(json, "scale", &scale);
    if (page_is_pixel_art(atlas, atlas_page(atlas, index)))
        json_string(json, "scaleMode", "nearest");
}

static void add_frame_keys(const Atlas *atlas, const QueuedClip *queued, const char *key,
                           JsonWriter *json) {
    JsonWriter names = json_array(json, key, ONE_LINE);
    for (int i = 0; i < queued->count; i++)
        json_string(&names, NULL, frame_key(atlas, queued->first_item + i).text);
    json_close(&names);
}

// Phaser's multi-atlas loader drops the file, but keeps a texture's other members as customData.
static void add_clips(const Atlas *atlas, JsonWriter *texture) {
    JsonWriter clips = json_array(texture, "clips", LINE_EACH);
    for (int i = 0; i < atlas->queue.clip_count; i++) {
        const QueuedClip *queued = &atlas->queue.clips[i];
        JsonWriter clip = json_object(&clips, NULL, ONE_LINE);
        json_string(&clip, "name", queued->clip->name);
        json_number(&clip, "fps", queued->fps);
        json_boolean(&clip, "loop", queued_loops(queued));
        add_frame_keys(atlas, queued, "frames", &clip);
        json_close(&clip);
    }
    json_close(&clips);
}

static void add_sprite(const Atlas *atlas, int first_part, JsonWriter *sprites) {
    const Part *parts = &atlas->parts[first_part];
    const arc_clip *clip = parts->whole->clip;
    JsonWriter sprite = json_object(sprites, NULL, ONE_LINE);
    json_string(&sprite, "name", clip->name);
    add_size(&sprite, "size", clip->width, clip->height);
    add_point(&sprite, "anchor", clip_settings(clip)->anchor);
    JsonWriter list = json_array(&sprite, "parts", ONE_LINE);
    for (int i = 0; i < parts->count; i++) {
        JsonWriter part = json_object(&list, NULL, ONE_LINE);
        json_string(&part, "clip", atlas->queue.clips[first_part + i].clip->name);
        json_integer(&part, "x", parts[i].x);
        json_integer(&part, "y", parts[i].y);
        if (parts[i].map)
            json_string(&part, "map",
                        frame_key(atlas, atlas->queue.clips[parts[i].map].first_item).text);
        json_close(&part);
    }
    json_close(&list);
    json_close(&sprite);
}

static void add_sprites(const Atlas *atlas, JsonWriter *texture) {
    JsonWriter sprites = json_array(texture, "sprites", LINE_EACH);
    for (int i = 0; i < atlas_first_map(atlas); i += atlas->parts[i].count)
        add_sprite(atlas, i, &sprites);
    json_close(&sprites);
}

static void add_textures(const Atlas *atlas, ValueKeys *keys, JsonWriter *json) {
    JsonWriter textures = json_array(json, "textures", LINE_EACH);
    for (int index = 0; index < atlas_page_count(atlas); index++) {
        const Page *page = atlas_page(atlas, index);
        JsonWriter texture = json_object(&textures, NULL, ONE_LINE);
        add_picture_members(atlas, index, &texture);
        JsonWriter frames = json_array(&texture, "frames", LINE_EACH);
        for (int item = page->first; item < page->end; item++) {
            JsonWriter frame = json_object(&frames, NULL, ONE_LINE);
            json_string(&frame, "filename", frame_key(atlas, item).text);
            add_frame_members(atlas, item, keys, &frame);
            json_close(&frame);
        }
        json_close(&frames);
        if (index == 0)
            add_clips(atlas, &texture);
        if (index == 0 && atlas->parts)
            add_sprites(atlas, &texture);
        json_close(&texture);
    }
    json_close(&textures);
}

// An animation is listed, whole, on the page where it starts.
static void add_animations(const Atlas *atlas, const Page *page, JsonWriter *json) {
    JsonWriter animations = json_object(json, "animations", LINE_EACH);
    for (const QueuedClip *queued = queue_clip_of(&atlas->queue, page->first);
         queued <= queue_clip_of(&atlas->queue, page->end - 1); queued++) {
        if (queued->first_item >= page->first)
            add_frame_keys(atlas, queued, queued->clip->name, &animations);
    }
    json_close(&animations);
}

static void add_tags(const Atlas *atlas, const Page *page, JsonWriter *meta) {
    const int base = atlas->options.numbered ? 0 : page->first;
    JsonWriter tags = json_array(meta, "frameTags", LINE_EACH);
    for (const QueuedClip *queued = queue_clip_of(&atlas->queue, page->first);
         queued <= queue_clip_of(&atlas->queue, page->end - 1); queued++) {
        JsonWriter tag = json_object(&tags, NULL, ONE_LINE);
        json_string(&tag, "name", queued->clip->name);
        json_integer(&tag, "from", max_int(queued->first_item, page->first) - base);
        json_integer(&tag, "to", min_int(queued->first_item + queued->count, page->end) - 1 - base);
        json_string(&tag, "direction", "forward");
        json_boolean(&tag, "loop", queued_loops(queued));
        json_number(&tag, "fps", queued->fps);
        json_close(&tag);
    }
    json_close(&tags);
}

static void add_meta(const Atlas *atlas, int index, JsonWriter *json) {
    JsonWriter meta = json_object(json, "meta", ONE_LINE);
    json_string(&meta, "app", "arclight");
    json_string(&meta, "version", "1");
    add_picture_members(atlas, index, &meta);
    if (index == 0 && atlas_page_count(atlas) > 1) {
        JsonWriter others = json_array(&meta, "related_multi_packs", ONE_LINE);
        for (int other = 1; other < atlas_page_count(atlas); other++)
            json_string(&others, NULL, path_name(atlas_file(atlas, other, "json").text));
        json_close(&others);
    }
    json_boolean(&meta, "premultipliedAlpha",
                 atlas->options.premultiply && !atlas_page(atlas, index)->holds_maps);
    add_tags(atlas, atlas_page(atlas, index), &meta);
    json_close(&meta);
}

static void write(const Atlas *atlas, int index, Buffer *out) {
    ValueKeys keys = {0};
    JsonWriter json = json_document(out, LINE_EACH);
    add_frames(atlas, atlas_page(atlas, index), &keys, &json);
    add_animations(atlas, atlas_page(atlas, index), &json);
    if (index == 0) {
        add_cues_json(atlas->wholes.clips, atlas->wholes.clip_count, &json, "cues");
        add_textures(atlas, &keys, &json);
    }
    add_meta(atlas, index, &json);
    json_close(&json);
    value_keys_free(&keys);
}

static void read_page_name(const cJSON *picture, EarlierFile *file) {
    const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(picture, "image"));
    const cJSON *size = cJSON_GetObjectItem(picture, "size"),
                *width = cJSON_GetObjectItem(size, "w"), *height = cJSON_GetObjectItem(size, "h");
    if (name)
        earlier_add_page(file, name, strlen(name),
                         width && height ? (PageSize){width->valueint, height->valueint}
                                         : (PageSize){0});
}

static void read(const char *text, EarlierFile *file) {
    errno = 0;
    cJSON *root = cJSON_Parse(text);
    const cJSON *meta = cJSON_GetObjectItem(root, "meta"), *texture = NULL;
    const char *app = cJSON_GetStringValue(cJSON_GetObjectItem(meta, "app"));
    file->is_out_of_memory |= !root && errno == ENOMEM;
    file->is_ours = app && strcmp(app, "arclight") == 0;
    file->is_first = cJSON_HasObjectItem(root, "cues");
    if (file->is_ours) {
        read_page_name(meta, file);
        cJSON_ArrayForEach(texture, cJSON_GetObjectItem(root, "textures"))
            read_page_name(texture, file);
    }
    cJSON_Delete(root);
}

const MetadataFormat JSON_METADATA = {"json",         "json",       .by_page = true,
                                      .write = write, .read = read, .has_wipes = true};
