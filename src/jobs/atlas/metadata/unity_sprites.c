#include "jobs/atlas/metadata/unity_sprites.h"

#include "base/escape.h"
#include "base/map.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SPRITE_CLASS = 213, CUSTOM_ALIGNMENT = 9, LONGEST_PLAIN_KEY = 1024 };

// Users' scenes refer to these numbers, so this must never change. hash_bytes may.
static uint64_t stable_hash(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++)
        hash = splitmix64(hash ^ (uint8_t)*name);
    return hash;
}

// Positive, and odd: Unity counts its own ids in twos from 21300000, and 0 is none.
static int64_t internal_id(const char *name) {
    return (int64_t)(stable_hash(name) >> 1 | 1);
}

void unity_add_guid(const char *name, Buffer *out) {
    const uint64_t hash = stable_hash(name);
    buffer_printf(out, "%016" PRIx64 "%016" PRIx64, hash, splitmix64(hash));
}

void unity_add_names_by_id(const Atlas *atlas, int page, Buffer *out) {
    for (int item = atlas_page(atlas, page)->first; item < atlas_page(atlas, page)->end; item++) {
        const FrameName name = item_name(&atlas->queue, item);
        buffer_printf(out, "\n  - first:\n      %d: %" PRId64 "\n    second: ", SPRITE_CLASS,
                      internal_id(name.text));
        add_yaml_string(out, name.text);
    }
}

void unity_add_ids_by_name(const Atlas *atlas, int page, Buffer *out) {
    Buffer key = {0};
    for (int item = atlas_page(atlas, page)->first; item < atlas_page(atlas, page)->end; item++) {
        const FrameName name = item_name(&atlas->queue, item);
        buffer_truncate(&key, 0);
        add_yaml_string(&key, name.text);
        buffer_printf(out, key.size < LONGEST_PLAIN_KEY ? "\n      %s" : "\n      ? %s\n      ",
                      buffer_text(&key));
        buffer_printf(out, ": %" PRId64, internal_id(name.text));
    }
    out->failed |= key.failed;
    buffer_free(&key);
}

void unity_read_borders(const Yaml *sprites, EarlierFile *file) {
    static const char *const sides[] = {"border.x", "border.y", "border.z", "border.w"};
    for (const Yaml *sprite = sprites->first; sprite; sprite = sprite->next) {
        const int64_t id = strtoll(yaml_find(sprite, "internalID")->text, NULL, 10);
        double *border = arena_alloc(&file->arena, COUNT_OF(sides), sizeof *border);
        for (int i = 0; border && i < COUNT_OF(sides); i++)
            border[i] = yaml_number(yaml_find(sprite, sides[i]), 0);
        file->is_out_of_memory |= !border || !map_put(&file->borders, &id, sizeof id, border);
    }
}

// A nine-patch's own, or else the one that the user gave the sprite.
static void add_border(const NinePatch *patch, const double *earlier, Buffer *out) {
    const Insets split = patch ? patch->split : (Insets){0};
    const double own[] = {split.left, split.bottom, split.right, split.top};
    for (int i = 0; i < COUNT_OF(own); i++) {
        buffer_printf(out, "%s%c: ", i == 0 ? "{" : ", ", "xyzw"[i]);
        add_number(out, earlier && !patch ? earlier[i] : own[i]);
    }
    buffer_add_text(out, "}");
}

// Unity has no trimmed borders, but a pivot may lie outside its rectangle. Its y goes up.
static void add_sprite(const Atlas *atlas, int item, const Map *borders, Buffer *out) {
    const arc_clip *clip = queue_clip_of(&atlas->queue, item)->clip;
    const Cell *cell = &atlas->cells[item];
    const FrameName name = item_name(&atlas->queue, item);
    const int64_t id = internal_id(name.text);
    const int w = box_width(cell->trim), h = box_height(cell->trim);
    const Vec2 anchor = atlas_anchor(atlas, item);
    buffer_add_text(out, "\n    - serializedVersion: 2\n      name: ");
    add_yaml_string(out, name.text);
    buffer_printf(out,
                  "\n      rect:\n        serializedVersion: 2\n        x: %d\n        y: %d\n"
                  "        width: %d\n        height: %d\n      alignment: %d\n      pivot: {x: ",
                  cell->x, atlas_page(atlas, cell->page)->height - cell->y - h, w, h,
                  CUSTOM_ALIGNMENT);
    add_numbers(out,
                (double[]){(anchor.x * clip->width - cell->trim.x0) / w,
                           (cell->trim.y1 - anchor.y * clip->height) / h},
                2, ", y: ");
    buffer_add_text(out, "}\n      border: ");
    add_border(atlas_nine_patch(atlas, item), map_get(borders, &id, sizeof id), out);
    buffer_add_text(out, "\n      outline: []\n      physicsShape: []\n"
                         "      tessellationDetail: 0\n      bones: []\n      spriteID: ");
    unity_add_guid(name.text, out);
    buffer_printf(out,
                  "\n      internalID: %" PRId64
                  "\n      vertices: []\n      indices: \n      edges: []\n      weights: []",
                  id);
}

void unity_add_sprites(const Atlas *atlas, int page, const Map *borders, Buffer *out) {
    for (int item = atlas_page(atlas, page)->first; item < atlas_page(atlas, page)->end; item++)
        add_sprite(atlas, item, borders, out);
}
