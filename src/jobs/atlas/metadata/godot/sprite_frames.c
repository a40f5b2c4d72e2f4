// A SpriteFrames resource. Godot quotes text as JSON does.
#include "jobs/atlas/metadata/godot/companions.h"
#include "jobs/atlas/metadata/values.h"
#include "jobs/queue/cues.h"

#include <cJSON.h>
#include <string.h>

// The words in which Godot 3 and 4 differ. Godot keeps a resource's metadata when it saves it, but
// not its comments, so the mark is there.
typedef struct GodotSyntax {
    int format;
    const char *texture, *quote, *name_mark;
    const char *frame_opens, *frame_closes;
    const char *metadata_opens, *key_opens, *key_closes, *value_closes, *metadata_closes;
} GodotSyntax;

static const GodotSyntax GODOT3 = {2,    "Texture", "",    "",   "", "", "__meta__ = {\n",
                                   "\"", "\": ",    ",\n", "}\n"};
static const GodotSyntax GODOT4 = {
    3,           "Texture2D", "\"", "&", "{\"duration\": 1.0, \"texture\": ", "}", "",
    "metadata/", " = ",       "\n", ""};

static void add_textures(const Atlas *atlas, const GodotSyntax *godot, Buffer *out) {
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
        if (clip->files) {
            buffer_add_text(out, "resource_name = ");
            add_json_string(out, item_name(&atlas->queue, item).text);
            buffer_add_text(out, "\n");
        }
    }
}

static void add_float(double number, Buffer *out) {
    add_number(out, number);
    buffer_add_text(out, number == floor(number) ? ".0" : "");
}

static void add_vector(Vec2 vector, Buffer *out) {
    buffer_add_text(out, "Vector2(");
    add_numbers(out, (double[]){vector.x, vector.y}, 2, ", ");
    buffer_add_text(out, ")");
}

// A member of the metadata whose value is a dictionary. It is left out if it gets no entry.
typedef struct Dictionary {
    const GodotSyntax *godot;
    const char *name;
    Buffer *out;
    int entries;
} Dictionary;

static void add_key(Dictionary *dictionary, const char *key) {
    const GodotSyntax *godot = dictionary->godot;
    if (dictionary->entries++ == 0)
        buffer_printf(dictionary->out, "%s%s%s{", godot->key_opens, dictionary->name,
                      godot->key_closes);
    buffer_add_text(dictionary->out, dictionary->entries > 1 ? ",\n" : "\n");
    add_json_string(dictionary->out, key);
    buffer_add_text(dictionary->out, ": ");
}

static void close_dictionary(const Dictionary *dictionary) {
    if (dictionary->entries > 0)
        buffer_printf(dictionary->out, "\n}%s", dictionary->godot->value_closes);
}

static void add_anchor(const arc_clip *clip, Dictionary *anchors) {
    add_key(anchors, clip->name);
    add_vector(clip_settings(clip)->anchor, anchors->out);
}

// Each of these adds what one clip has to say.
static void add_anchors(const Atlas *atlas, const QueuedClip *queued, Dictionary *anchors) {
    const Part *part = atlas_part(atlas, queued);
    if (part && part->index == 0)
        add_anchor(part->whole->clip, anchors);
    add_anchor(queued->clip, anchors);
}

static void add_frame_anchors(const Atlas *atlas, const QueuedClip *queued, Dictionary *anchors) {
    if (!queued->clip->anchors)
        return;
    add_key(anchors, queued->clip->name);
    for (int i = 0; i < queued->count; i++) {
        buffer_add_text(anchors->out, i > 0 ? ", " : "[");
        add_vector(atlas_anchor(atlas, queued->first_item + i), anchors->out);
    }
    buffer_add_text(anchors->out, "]");
}

static void add_part(const Atlas *atlas, const QueuedClip *queued, Dictionary *sprites) {
    if (!atlas->parts || queued - atlas->queue.clips >= atlas_first_map(atlas))
        return;
    const Part *part = &atlas->parts[queued - atlas->queue.clips];
    const arc_clip *whole = part->whole->clip;
    Buffer *out = sprites->out;
    if (part->index == 0) {
        add_key(sprites, whole->name);
        buffer_printf(out, "{\"size\": Vector2(%d, %d), \"parts\": [", whole->width, whole->height);
    }
    buffer_add_text(out, "{\"clip\": ");
    add_json_string(out, queued->clip->name);
    if (part->map) {
        buffer_add_text(out, ", \"map\": ");
        add_json_string(out, atlas->queue.clips[part->map].clip->name);
    }
    buffer_printf(out, ", \"offset\": Vector2(%d, %d)}%s", part->x, part->y,
                  part->index + 1 < part->count ? ", " : "]}");
}

static void add_pictures(const Atlas *atlas, const QueuedClip *queued, Dictionary *pictures) {
    const char *quote = pictures->godot->quote;
    for (int item = queued->first_item;
         queued->clip->files && item < queued->first_item + queued->count; item++) {
        add_key(pictures, item_name(&atlas->queue, item).text);
        buffer_printf(pictures->out, "SubResource(%s%d%s)", quote, item + 1, quote);
    }
}

static void add_split(const Atlas *atlas, const QueuedClip *queued, Dictionary *splits) {
    const NinePatch *patch = atlas_nine_patch(atlas, queued->first_item);
    if (!patch)
        return;
    add_key(splits, queued->clip->name);
    buffer_printf(splits->out, "{\"left\": %d, \"top\": %d, \"right\": %d, \"bottom\": %d}",
                  patch->split.left, patch->split.top, patch->split.right, patch->split.bottom);
}

static void add_point(JsonWriter *json, const char *key, Vec2 at) {
    add_vector(at, json_member(json, key));
}

// For each sprite, a list with its values in each frame, or else its items of that type.
static void add_frame_lists(const Atlas *atlas, const GodotSyntax *godot, const ItemType *items,
                            Buffer *out) {
    Dictionary sprites = {godot, items ? items->plural : "values", out, 0};
    ValueKeys keys = {0};
    for (const QueuedClip *queued = atlas->wholes.clips;
         queued < atlas->wholes.clips + atlas->wholes.clip_count; queued++) {
        if (queued->clip->files || (items && !clip_has_items(queued->clip, items)))
            continue;
        add_key(&sprites, queued->clip->name);
        JsonWriter frames = json_array(&(JsonWriter){.out = out}, NULL, ONE_LINE);
        for (int i = 0; i < queued->count; i++) {
            if (items)
                add_items_json(queued->clip, queued_frame(queued, i), items,
                               (MarkerForm){.add_point = add_point}, &keys, &frames, NULL);
            else
                add_values_json(queued->clip, queued_frame(queued, i), &keys, &frames, NULL);
        }
        json_close(&frames);
    }
    value_keys_free(&keys);
    close_dictionary(&sprites);
}

// Godot reads JSON as values of its own.
static void add_game_data(const Atlas *atlas, const GodotSyntax *godot, Buffer *out) {
    add_frame_lists(atlas, godot, NULL, out);
    for (int i = 0; layer_type(i); i++)
        if (layer_type(i)->items)
            add_frame_lists(atlas, godot, layer_type(i)->items, out);
    buffer_printf(out, "%scues%s", godot->key_opens, godot->key_closes);
    add_cues_json(atlas->wholes.clips, atlas->wholes.clip_count, &(JsonWriter){.out = out}, NULL);
    buffer_printf(out, "%s%sscale%s", godot->value_closes, godot->key_opens, godot->key_closes);
    add_float(atlas->scale, out);
    buffer_add_text(out, godot->value_closes);
    if (godot == &GODOT4)
        godot_add_scene_list(atlas, out);
}

static void add_metadata(const Atlas *atlas, const GodotSyntax *godot, Buffer *out) {
    static const struct {
        const char *name;
        void (*add)(const Atlas *atlas, const QueuedClip *queued, Dictionary *dictionary);
    } members[] = {{"anchors", add_anchors},
                   {"frame_anchors", add_frame_anchors},
                   {"sprites", add_part},
                   {"pictures", add_pictures},
                   {"splits", add_split}};
    buffer_add_text(out, godot->metadata_opens);
    for (int i = 0; i < COUNT_OF(members); i++) {
        Dictionary dictionary = {godot, members[i].name, out, 0};
        for (int k = 0; k < atlas->queue.clip_count; k++)
            members[i].add(atlas, &atlas->queue.clips[k], &dictionary);
        close_dictionary(&dictionary);
    }
    add_game_data(atlas, godot, out);
    buffer_printf(out, "%sgenerator%s\"arclight\"\n%s", godot->key_opens, godot->key_closes,
                  godot->metadata_closes);
}

static void write(const Atlas *atlas, const GodotSyntax *godot, Buffer *out) {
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
        add_float(queued->fps, out);
        buffer_add_text(out, "\n}");
    }
    buffer_add_text(out, "]\n");
    add_metadata(atlas, godot, out);
}

static void write_godot3(const Atlas *atlas, int page, Buffer *out) {
    (void)page;
    write(atlas, &GODOT3, out);
}

static void write_godot4(const Atlas *atlas, int page, Buffer *out) {
    (void)page;
    write(atlas, &GODOT4, out);
}

// As arclight wrote them, and as Godot saves them again.
static const char *const UNMARKED_LINES[] = {
    "\\[gd_resource type=\"SpriteFrames\" *format=[23]*]",
    "\\[ext_resource *path=\"*.png\" *id=*]",
    "\\[sub_resource type=\"AtlasTexture\" id=*]",
    "flags = *",
    "atlas = ExtResource(*)",
    "region = Rect2(*)",
    "margin = Rect2(*)",
    "\\[resource]",
    "animations = \\[*",
    "__meta__ = {*",
    "metadata/anchors = {",
    "metadata/frame_anchors = {",
    "metadata/sprites = {",
    "\"*\": *",
    "}*",
    "",
    NULL,
};

static bool is_ours(const char *text) {
    if (has_line(text, "metadata/generator = \"arclight\"") ||
        has_line(text, "\"generator\": \"arclight\"") ||
        has_line(text, "\"generator\": \"arclight\","))
        return true;
    return (has_line(text, "__meta__ = {\"anchors\": {") || has_line(text, "\"anchors\": {") ||
            has_line(text, "metadata/anchors = {")) &&
           has_only_lines_like(text, UNMARKED_LINES) && line_after(text, "[gd_resource ");
}

// Either Godot's file, since both have one name. The editor saves a path from res:// on.
static void read(const char *text, EarlierFile *file) {
    static const char PATH[] = " path=";
    file->is_first = true;
    file->is_ours = is_ours(text);
    for (const char *line = text; file->is_ours && *line; line = next_line(line)) {
        const char *path = line_after(line, "[ext_resource ") ? strstr(line, PATH) : NULL;
        cJSON *json =
            path ? cJSON_ParseWithLength(path + strlen(PATH), strcspn(path + strlen(PATH), "\n"))
                 : NULL;
        const char *page = cJSON_GetStringValue(json);
        if (page)
            earlier_add_page(file, path_name(page), strlen(path_name(page)), (PageSize){0});
        cJSON_Delete(json);
        godot_read_scene_list(line, file);
    }
}

const MetadataFormat GODOT3_METADATA = {"godot3", "tres", .write = write_godot3, .read = read};
const MetadataFormat GODOT4_METADATA = {"godot4",
                                        "tres",
                                        .write = write_godot4,
                                        .read = read,
                                        .has_wipes = true,
                                        .companions = &GODOT4_COMPANIONS};
