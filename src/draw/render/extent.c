#include "draw/render/extent.h"

#include "base/progress.h"
#include "draw/render/update.h"

// The index'th of first, last, second, second last...
static int from_both_ends(int index, int first, int end) {
    return index % 2 == 0 ? first + index / 2 : end - 1 - index / 2;
}

static Box add_shown_pixels(Box extent, const Tile *tile, TileJob job, int block, Box within,
                            float opacity) {
    const int left = job.x + block_x(block), top = job.y + block_y(block);
    const Box part = box_overlap(within, (Box){left, top, left + BLOCK, top + BLOCK});
    if (!(tile->varied >> block & 1))
        return tile->flat[ALPHA][block] * opacity >= FAINTEST_ALPHA ? box_union(extent, part)
                                                                    : extent;
    for (int y = part.y0; y < part.y1; y++)
        for (int x = part.x0; x < part.x1; x++)
            if (tile_alpha(tile, x - job.x, y - job.y) * opacity >= FAINTEST_ALPHA)
                extent = box_union(extent, (Box){x, y, x + 1, y + 1});
    return extent;
}

// Working inwards, most tiles lie inside the extent so far, and need no shading.
Box shading_extent(const Shading *shading, Isa isa, float opacity, Box within) {
    const Box area = box_overlap(shading->bounds, within);
    const Box tiles = tiles_of(area);
    Box extent = {0};
    for (int row = 0; row < box_height(tiles); row++) {
        for (int column = 0; column < box_width(tiles); column++) {
            const int x = TILE * from_both_ends(column, tiles.x0, tiles.x1),
                      y = TILE * from_both_ends(row, tiles.y0, tiles.y1);
            const Box part = box_overlap(area, (Box){x, y, x + TILE, y + TILE}),
                      known = box_overlap(part, extent);
            if (box_width(known) == box_width(part) && box_height(known) == box_height(part))
                continue;
            const TileJob job = {x, y, .wanted = blocks_in(part, x, y)};
            Tile tile;
            shading->kernels[isa](shading->state, job, &tile);
            FOR_EACH_BLOCK(block, job.wanted)
                extent = add_shown_pixels(extent, &tile, job, block, part, opacity);
        }
    }
    return extent;
}

typedef struct LayerSearch {
    const FrameTree *tree;
    bool *is_found; // by node
} LayerSearch;

static void search_siblings(const LayerSearch *search, const SiblingStack *siblings, float opacity,
                            Box box) {
    const FrameTree *tree = search->tree;
    for (int i = siblings->nodes.first; i < siblings->nodes.end; i = tree->clip->layers[i].end) {
        const FrameNode *node = &tree->nodes[i];
        const float own = opacity * node->blended.opacity;
        const Shading *acting =
            node->is_visible && node->blended.cover ? node->blended.cover : &node->blended.shading;
        const Box extent = shading_extent(acting, tree->cpu.isa, own, box);
        search->is_found[tree->clip->layers[i].original] |= !box_is_empty(extent);
        if (node->children && !box_is_empty(extent))
            search_siblings(search, node->children, own, extent);
        if (node->is_visible && node->values->has_mask)
            search_siblings(search, &node->effects->mask, 1,
                            shading_extent(&node->effects->masking.layer, tree->cpu.isa, own, box));
    }
}

bool find_layers_in(const arc_clip *clip, int frame, Isa isa, Box box, Buffer *layers,
                    arc_error *error) {
    FrameTree tree = {0};
    bool found = frame_tree_start(&tree, clip, (CpuOptions){isa, .threads = 1}, error) &&
                 frame_tree_update(&tree, frame, &(Damage){0}, error);
    const LayerSearch search = {&tree,
                                arena_alloc(&tree.arena, (size_t)clip->layer_count, sizeof(bool))};
    if (found && search.is_found) {
        search_siblings(&search, &tree.top, 1,
                        box_scaled(box, (Box){0, 0, clip->width, clip->height}, tree.canvas));
        for (int i = 0; i < clip->layer_count; i++)
            if (search.is_found[i])
                buffer_add(layers, &i, sizeof i);
    }
    found = found && progress_check(error) &&
            ((search.is_found && !layers->failed) || fail_memory(error));
    frame_tree_free(&tree);
    return found;
}

// Only what lies around the extent so far can add to it.
static Box widen_extent(Box extent, const BlendedLayer *layer, Isa isa, Box area) {
    const Box known = box_is_empty(extent) ? (Box){area.x0, area.y0, area.x0, area.y0} : extent;
    const Box around[] = {{area.x0, area.y0, area.x1, known.y0},
                          {area.x0, known.y1, area.x1, area.y1},
                          {area.x0, known.y0, known.x0, known.y1},
                          {known.x1, known.y0, area.x1, known.y1}};
    for (int i = 0; i < COUNT_OF(around); i++)
        extent = box_union(extent, shading_extent(&layer->shading, isa, layer->opacity,
                                                  box_overlap(around[i], area)));
    return extent;
}

bool clip_extent(const arc_clip *clip, Isa isa, Box *extent, arc_error *error) {
    FrameTree tree = {0};
    const Box canvas = clip_canvas(clip);
    bool is_measured = frame_tree_start(&tree, clip, (CpuOptions){isa, .threads = 1}, error);
    *extent = (Box){0};
    for (int frame = 0; is_measured && frame < clip->timeline.one_way; frame++) {
        Damage damage = {.may_be_coarse = true};
        is_measured = frame_tree_update(&tree, frame, &damage, error);
        for (int i = 0; is_measured && i < clip->layer_count; i = clip->layers[i].end)
            if (tree.nodes[i].is_visible)
                *extent = widen_extent(*extent, &tree.nodes[i].blended, isa,
                                       box_overlap(damage.box, canvas));
        is_measured = is_measured && progress_check(error);
    }
    *extent = box_scaled(*extent, canvas, (Box){0, 0, clip->width, clip->height});
    frame_tree_free(&tree);
    return is_measured;
}
