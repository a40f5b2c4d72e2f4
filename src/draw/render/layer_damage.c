#include "draw/render/layer_damage.h"

static bool can_compare(const Shading *before, const Shading *after) {
    return before->comparers && before->comparers == after->comparers &&
           (after->compares_any_bounds ||
            box_equal(whole_blocks(before->bounds), whole_blocks(after->bounds)));
}

static bool damage_differences(const Shading *before, const Shading *after, Isa isa,
                               Damage *damage) {
    const Box both = box_union(before->bounds, after->bounds), tiles = tiles_of(both);
    uint32_t any = 0;
    for (int y = tiles.y0 * TILE; y < tiles.y1 * TILE; y += TILE) {
        for (int x = tiles.x0 * TILE; x < tiles.x1 * TILE; x += TILE) {
            const TileJob job = {x, y, .wanted = blocks_in(both, x, y)};
            const uint32_t blocks = after->comparers[isa](before->state, after->state, job);
            damage_add_blocks(damage, x, y, blocks);
            any |= blocks;
        }
    }
    return any != 0;
}

bool damage_add_content(Damage *damage, const FrameNode *node, const Shading *before,
                        Change change) {
    if (change == NARROW_CHANGE && !damage->may_be_coarse && can_compare(before, &node->content))
        return damage_differences(before, &node->content, node->context.cpu.isa, damage);
    const LayerType *type = layer_type(node->values->type);
    Box changed = box_union(before->bounds, node->content.bounds);
    if (change == NARROW_CHANGE && type->narrow_change && !box_is_empty(changed))
        changed =
            box_overlap(changed, type->narrow_change(node->spare, node->values, &node->context));
    damage_add(damage, changed);
    return !box_is_empty(changed);
}

// Nodes are updated from the bottom up, so the damage so far holds every change below this one.
Box stale_screen(const FrameTree *tree, const Screen *screen, const Damage *damage) {
    return screen->update == tree->updates - 1 ? damage_so_far(damage)
                                               : picture_box(screen->texture.levels);
}

// Adding and subtracting clamp all of a tile, and an inspector may count pixels all over one.
bool needs_whole_tiles(const FrameNode *node) {
    return node->blended.blend == BLEND_ADD || node->blended.blend == BLEND_SUBTRACT ||
           node->blended.blend == BLEND_GODOT_SUB || node->content.inspector.inspect;
}
