#include "jobs/atlas/metadata/godot/gauge_scene.h"

#include "base/escape.h"

static const unsigned char SCRIPT[] = {
#include "src/jobs/atlas/metadata/godot/shipped/gauge.gd.bytes"
};
static const unsigned char SHOW_SHADER[] = {
#include "src/jobs/atlas/metadata/godot/shipped/show.gdshader.bytes"
};
static const unsigned char WIPE_SHADER[] = {
#include "src/jobs/atlas/metadata/godot/shipped/wipe.gdshader.bytes"
};

enum {
    FILTER_NEAREST_IN_GODOT = 1,
    FILTER_LINEAR_IN_GODOT = 2,
    UPDATE_ONCE = 1,
    MOUSE_PASSES = 1,
    SMALLEST_VIEWPORT = 2
};

typedef struct Gauge {
    const Atlas *atlas;
    const arc_clip *whole;
    int first_clip, count; // of its parts
    Buffer *out;
} Gauge;

// The name is as in a URL, which Godot has no reason to quote in another way.
void godot_add_mark(const char *file_name, Buffer *out) {
    buffer_add_text(out, "metadata/generator = \"arclight ");
    add_url_text(out, file_name);
    buffer_add_text(out, "\"\n");
}

static Part part_of(const Gauge *gauge, int index) {
    return gauge->atlas->parts ? gauge->atlas->parts[gauge->first_clip + index] : (Part){0};
}

static const Cell *cell_of(const Gauge *gauge, int clip, int frame) {
    return &gauge->atlas->cells[gauge->atlas->queue.clips[clip].first_item + frame];
}

static void add_external(const Gauge *gauge, const char *type, const Path *path, const char *id,
                         int index) {
    buffer_printf(gauge->out, "[ext_resource type=\"%s\" path=", type);
    add_json_string(gauge->out, path_name(path->text));
    buffer_printf(gauge->out, " id=\"%s%d\"]\n", id, index);
}

static void add_code(const Gauge *gauge, const char *type, const char *id, const char *property,
                     const unsigned char *code) {
    buffer_printf(gauge->out, "\n[sub_resource type=\"%s\" id=\"%s\"]\n%s = \"", type, id,
                  property);
    for (const char *next = (const char *)code; *next; next++)
        buffer_printf(gauge->out, "%s%c", strchr("\"\\", *next) ? "\\" : "", *next);
    buffer_add_text(gauge->out, "\"\n");
}

static void add_wipe_material(const Gauge *gauge, int index) {
    const Cell *empty = cell_of(gauge, gauge->first_clip + index, 0),
               *full = cell_of(gauge, gauge->first_clip + index, 1),
               *map = cell_of(gauge, part_of(gauge, index).map, 0);
    buffer_printf(
        gauge->out,
        "\n[sub_resource type=\"ShaderMaterial\" id=\"wipe%d\"]\nresource_local_to_scene = true\n"
        "shader = SubResource(\"wipe\")\nshader_parameter/value = 1.0\n"
        "shader_parameter/size = Vector2(%d, %d)\nshader_parameter/empty_at = Vector2(%d, %d)\n"
        "shader_parameter/full_at = Vector2(%d, %d)\nshader_parameter/map_at = Vector2(%d, %d)\n"
        "shader_parameter/maps = ExtResource(\"maps%d\")\nshader_parameter/is_premultiplied = %s\n",
        index, box_width(empty->trim), box_height(empty->trim), empty->x, empty->y, full->x,
        full->y, map->x, map->y, index, gauge->atlas->options.premultiply ? "true" : "false");
}

static void add_resources(const Gauge *gauge) {
    const Atlas *atlas = gauge->atlas;
    int wipes = 0;
    for (int i = 0; i < gauge->count; i++) {
        if (!part_of(gauge, i).map)
            continue;
        const Path page = atlas_file(atlas, cell_of(gauge, gauge->first_clip + i, 0)->page, "png"),
                   maps = atlas_file(atlas, cell_of(gauge, part_of(gauge, i).map, 0)->page, "png");
        add_external(gauge, "Texture2D", &page, "page", i);
        add_external(gauge, "Texture2D", &maps, "maps", i);
        wipes++;
    }
    const Path frames = atlas_file(atlas, 0, "tres");
    if (wipes < gauge->count)
        add_external(gauge, "SpriteFrames", &frames, "frames", 0);
    add_code(gauge, "GDScript", "gauge", "script/source", SCRIPT);
    add_code(gauge, "Shader", "show", "code", SHOW_SHADER);
    buffer_printf(
        gauge->out,
        "\n[sub_resource type=\"ShaderMaterial\" id=\"shown\"]\nshader = SubResource(\"show\")\n"
        "\n[sub_resource type=\"CanvasItemMaterial\" id=\"blend\"]\nblend_mode = %d\n",
        atlas->options.premultiply ? GODOT_BLEND_PREMULTIPLIED : GODOT_BLEND_MIX);
    if (wipes > 0)
        add_code(gauge, "Shader", "wipe", "code", WIPE_SHADER);
    for (int i = 0; i < gauge->count; i++)
        if (part_of(gauge, i).map)
            add_wipe_material(gauge, i);
}

static void add_root(const Gauge *gauge, const char *file_name) {
    const arc_clip *whole = gauge->whole;
    const double size[] = {whole->width / gauge->atlas->scale, whole->height / gauge->atlas->scale};
    Buffer *out = gauge->out, name = {0};
    for (const char *next = whole->name; *next; next++) // a node's name cannot hold these
        buffer_add(&name, strchr(".:@/\"%", *next) ? "_" : next, 1);
    buffer_add_text(out, "\n[node name=");
    add_json_string(out, buffer_text(&name));
    out->failed |= name.failed;
    buffer_free(&name);
    buffer_printf(out,
                  " type=\"Range\"]\ntexture_filter = %d\nmaterial = "
                  "SubResource(\"shown\")\ncustom_minimum_size = Vector2(",
                  clip_is_pixel_art(whole) ? FILTER_NEAREST_IN_GODOT : FILTER_LINEAR_IN_GODOT);
    add_numbers(out, size, 2, ", ");
    buffer_add_text(out, ")\noffset_right = ");
    add_numbers(out, size, 2, "\noffset_bottom = ");
    buffer_printf(
        out, "\nmouse_filter = %d\nstep = 0.0\nvalue = 100.0\nscript = SubResource(\"gauge\")\n",
        MOUSE_PASSES);
    buffer_printf(out, "metadata/pixels = Vector2(%d, %d)\n", whole->width, whole->height);
    godot_add_mark(file_name, out);
    buffer_printf(out,
                  "\n[node name=\"Parts\" type=\"SubViewport\" parent=\".\"]\ndisable_3d = "
                  "true\ntransparent_bg = true\n"
                  "canvas_item_default_texture_filter = 0\ngui_disable_input = true\nsize = "
                  "Vector2i(%d, %d)\nrender_target_update_mode = %d\n",
                  max_int(whole->width, SMALLEST_VIEWPORT),
                  max_int(whole->height, SMALLEST_VIEWPORT), UPDATE_ONCE);
}

static void add_part(const Gauge *gauge, int index) {
    const Part part = part_of(gauge, index);
    const QueuedClip *queued = &gauge->atlas->queue.clips[gauge->first_clip + index];
    const Cell *cell = cell_of(gauge, gauge->first_clip + index, 0);
    Buffer *out = gauge->out;
    buffer_printf(out,
                  "\n[node name=\"Part%d\" type=\"%s\" parent=\"Parts\"]\nposition = Vector2(%d, "
                  "%d)\ncentered = false\n",
                  index, part.map ? "Sprite2D" : "AnimatedSprite2D", part.x, part.y);
    if (part.map) {
        buffer_printf(out,
                      "material = SubResource(\"wipe%d\")\ntexture = "
                      "ExtResource(\"page%d\")\nregion_enabled = true\n"
                      "region_rect = Rect2(%d, %d, %d, %d)\n",
                      index, index, cell->x, cell->y, box_width(cell->trim),
                      box_height(cell->trim));
        return;
    }
    buffer_add_text(out, "material = SubResource(\"blend\")\nsprite_frames = "
                         "ExtResource(\"frames0\")\nanimation = &");
    add_json_string(out, queued->clip->name);
    buffer_printf(out, "\nframe = %d\n", queued->count - 1);
}

void gauge_scene_write(const Atlas *atlas, int first_clip, const char *file_name, Buffer *out) {
    const Gauge gauge = {atlas, gauge_sprite(atlas, first_clip)->clip, first_clip,
                         atlas->parts ? atlas->parts[first_clip].count : 1, out};
    buffer_add_text(out, "[gd_scene format=3]\n\n");
    add_resources(&gauge);
    add_root(&gauge, file_name);
    for (int i = 0; i < gauge.count; i++)
        add_part(&gauge, i);
}
