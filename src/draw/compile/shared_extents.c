#include "draw/compile/shared_extents.h"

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

bool shared_extents_add(SharedExtents *shared, const arc_clip *clip) {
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

bool clip_shares_extents(const arc_clip *clip) {
    for (const LayerNode *layer = clip->layers; layer < clip->layers + clip->layer_count; layer++)
        if (extent_of(layer))
            return true;
    return false;
}

void shared_extents_apply(const SharedExtents *shared, arc_clip *clip) {
    for (const LayerNode *layer = clip->layers; layer < clip->layers + clip->layer_count; layer++)
        if (extent_of(layer))
            widen(extent_of(layer), kept_extent(shared, layer));
}
