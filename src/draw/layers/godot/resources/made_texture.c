#include "draw/layers/godot/resources/made_texture.h"

#include "draw/kernel/mipmaps.h"

const GodotClass TEXTURE_CLASS = {CLASS("", RESOURCE_CLASS, Object)};
const GodotClass MADE_TEXTURE_CLASS = {CLASS("", TEXTURE_CLASS, MadeTexture)};

static const Texture *make(const Recipe *recipe, Arena *arena) {
    const int width = recipe->resource->width, height = recipe->resource->height;
    const size_t count = (size_t)width * (size_t)height;
    Texture *texture = arena_alloc(arena, 1, sizeof *texture);
    uint32_t *texels = arena_alloc(arena, count, sizeof *texels),
             *floats = recipe->has_floats ? arena_alloc(arena, count, 4 * sizeof *floats) : NULL;
    if (!texture || !texels || (recipe->has_floats && !floats))
        return NULL;
    *texture = (Texture){{{width, height, texels, (size_t)width}}, 1, .float_texels = floats};
    for (size_t i = 0; floats && i < count; i++)
        texels[i] = 4 * (uint32_t)i;
    if (!recipe->fill(recipe, texture->levels, floats) ||
        (recipe->has_levels && !mipmaps_add(texture, arena)))
        return NULL;
    mipmaps_halve(texture);
    return texture;
}

static const Texture *make_in(Map *map, Arena *arena, const Buffer *key, const Recipe *recipe) {
    const Texture *texture = make(recipe, arena);
    return texture && map_put(map, key->data, key->size, texture) ? texture : NULL;
}

// Those of a clip's first frame are shared with all renderers and scenes, up to a limit.
const Texture *texture_from(Stage *stage, const Recipe *recipe) {
    const MadeTexture *resource = recipe->resource;
    if (min_int(resource->width, resource->height) < 1 ||
        max_int(resource->width, resource->height) > MAX_SIDE ||
        resource->width * resource->height > MAX_MADE_TEXTURE_PIXELS) {
        stage_refuse(
            stage, &resource->object, "a %.100s of %d×%d is empty, or over the limit of %d pixels",
            resource->object.type_name, resource->width, resource->height, MAX_MADE_TEXTURE_PIXELS);
        return NULL;
    }
    const Address head[] = {address_of(resource->object.type), (Address)resource->width,
                            (Address)resource->height, recipe->has_floats, recipe->has_levels};
    Buffer *key = &stage->cache->key;
    buffer_truncate(key, 0);
    buffer_add(key, head, sizeof head);
    buffer_add(key, recipe->settings, recipe->settings_size);
    buffer_add(key, recipe->table, recipe->table_size);
    stage_check(stage, key->failed ? NULL : key);
    GeneratedAssets *shared = &stage->model->project.assets->made;
    os_lock(&shared->lock);
    const Texture *texture = map_get(&shared->by_key, key->data, key->size);
    const bool is_shared = stage->kept && shared->arena.total < MAX_SHARED_NOISE_BYTES;
    if (!texture && is_shared)
        texture = make_in(&shared->by_key, &shared->arena, key, recipe);
    os_unlock(&shared->lock);
    if (!texture && !is_shared && !(texture = map_get(&stage->cache->map, key->data, key->size)))
        texture = make_in(&stage->cache->map, &stage->cache->arena, key, recipe);
    return stage_check(stage, texture);
}
