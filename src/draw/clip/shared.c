#include "draw/clip/shared.h"

static Extent *extent_of(const LayerNode *layer) {
    const LayerType *type = type_of(layer);
    return type->shared_extent ? type->shared_extent((Layer *)layer->fields.values) : NULL;
}

static void widen(Extent *extent, const Extent *other) {
    if (!other || extent_is_empty(*other))
        return;
    extent_add(extent, other->low);
    extent_add(extent, other->high);
}

static Extent *kept_extent(const SharedExtents *shared, const LayerNode *layer) {
    return map_get(&shared->by_layer, layer->name, strlen(layer->name));
}

// Returns false when out of memory.
static bool keep_extents(const arc_clip *clip, SharedExtents *shared) {
    for (const LayerNode *layer = clip->layers; layer < clip->layers + clip->layer_count; layer++) {
        if (!extent_of(layer))
            continue;
        Extent *kept = kept_extent(shared, layer);
        if (!kept) {
            kept = arena_alloc(&shared->arena, 1, sizeof *kept);
            if (!kept || !map_put(&shared->by_layer, layer->name, strlen(layer->name), kept))
                return false;
            *kept = NO_EXTENT;
        }
        widen(kept, extent_of(layer));
    }
    return true;
}

static bool measure_variants(const arc_scene *scene, arc_error *error) {
    if (scene->assets->is_frozen) // other threads are reading the scene
        return fail(error, ARC_BAD_INPUT, scene->path, "its variants are not surveyed yet");
    arc_scene alone = *scene;
    alone.shared = NULL;
    bool is_whole = true;
    for (int variant = 0; is_whole && variant < scene->variant_count; variant++) {
        arc_clip *clip = NULL;
        is_whole = clip_create(&alone, variant, 1, &clip, error) &&
                   (keep_extents(clip, scene->shared) || fail_memory(error));
        arc_clip_free(clip);
    }
    scene->shared->is_known = is_whole;
    return is_whole;
}

bool share_extents(arc_clip *clip, arc_error *error) {
    const SharedExtents *shared = clip->scene->shared;
    for (const LayerNode *layer = clip->layers; layer < clip->layers + clip->layer_count; layer++) {
        if (!extent_of(layer))
            continue;
        if (!shared->is_known && !measure_variants(clip->scene, error))
            return false;
        widen(extent_of(layer), kept_extent(shared, layer));
    }
    return true;
}
