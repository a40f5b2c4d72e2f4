#include "draw/render/frame_tree.h"

#include "base/progress.h"

#include <stdio.h>
#include <string.h>

void frame_tree_pin(FrameTree *tree, const Source *param, const Vector *value) {
    SourceCache *source_caches = tree->timeline.source_caches;
    source_caches[param->index] =
        value ? (SourceCache){*value, .is_pinned = true} : (SourceCache){0};
    tree->has_new_pins = true;
}

static void forget_values(FrameTree *tree) {
    for (int i = 0; i < tree->clip->source_count; i++)
        tree->timeline.source_caches[i].is_known = false;
    tree->revision = tree->revision % INT32_MAX + 1;
    tree->has_new_pins = false;
}

static bool update_node(FrameTree *tree, int index, const Space *space, Damage *damage,
                        arc_error *error);

static bool update_siblings(FrameTree *tree, SiblingStack *siblings, const Space *space,
                            Damage *damage, arc_error *error) {
    Below below = {tree->below, &siblings->stack, 0, siblings->tiles, siblings->progress};
    Space above = *space;
    above.ground = space->ground == GROUND_NONE ? GROUND_SEE_THROUGH : space->ground;
    bool has_moved = false;
    for (int i = siblings->nodes.first; i < siblings->nodes.end;
         i = tree->clip->layers[i].end, below.count++) {
        if (!clip_shows(tree->clip, i))
            continue;
        const Box before = tree->nodes[i].blended.shading.bounds;
        tree->below = &below;
        const bool updated = update_node(tree, i, below.count == 0 ? space : &above, damage, error);
        tree->below = below.outer;
        if (!updated)
            return false;
        has_moved |= !box_equal(before, tree->nodes[i].blended.shading.bounds);
    }
    return !has_moved || stack_arrange(&siblings->stack, &siblings->arena) || fail_memory(error);
}

// Brings a node's values and its stage to the tree's moment.
static Change update_values(FrameTree *tree, int index, const Space *space, bool is_stale) {
    FrameNode *node = &tree->nodes[index];
    const Animated *fields = &tree->clip->layers[index].fields;
    const bool may_rest = node->revision > 0 && !is_stale && !node->content.uses_time &&
                          space_equal(space, &node->space);
    if (may_rest && !fields->moves &&
        (node->revision == tree->revision || fields->track_count == 0))
        return NO_CHANGE;
    node->revision = tree->revision;
    Layer *values = node->spare;
    animated_at(fields, tree->moment, values);
    const Change change = may_rest ? layer_change(fields, node->values, values) : WIDE_CHANGE;
    if (change == NO_CHANGE)
        return change;
    node->spare = node->values;
    node->values = values;
    node->space = *space;
    node->stage = (Stage){.canvas = {0, 0, tree->clip->width, tree->clip->height},
                          .zoom = {tree->clip->width / tree->settings->width,
                                   tree->clip->height / tree->settings->height},
                          .ground = space->ground,
                          .screen = node->screen ? &node->screen->texture : NULL,
                          .fault = &tree->fault,
                          .pixel_warnings = node->blended.pixel_warnings,
                          .renderer_cache = &tree->renderer_cache,
                          .layer_cache = &node->layer_cache,
                          .cpu = tree->cpu,
                          .moment = tree->moment,
                          .timeline = &tree->timeline,
                          .layer = fields,
                          .arena = &node->arena};
    node->is_visible = layer_place(values, space, &node->stage) && values->opacity > 0;
    return change;
}

static bool blame_layer(const FrameTree *tree, int index, arc_error *error) {
    if (error->status == ARC_BAD_INPUT && !*error->file) {
        snprintf(error->file, sizeof error->file, "%s", tree->clip->scene->path);
        clip_blame_layer(tree->clip, index, error);
        const size_t used = strlen(error->message);
        if (tree->timeline.frames > 1)
            snprintf(error->message + used, sizeof error->message - used, ", in frame %d",
                     tree->frame);
    }
    return false;
}

static bool fail_preparing(const FrameTree *tree, int index, arc_error *error) {
    if (!progress_check(error))
        return false;
    return fault_check(&tree->fault, error) ? fail_memory(error) : blame_layer(tree, index, error);
}

static bool can_compare(const Shading *before, const Shading *after) {
    return before->comparers && before->comparers == after->comparers &&
           box_equal(whole_blocks(before->bounds), whole_blocks(after->bounds));
}

static void damage_differences(const Shading *before, const Shading *after, Isa isa,
                               Damage *damage) {
    const Box tiles = tiles_of(after->bounds);
    for (int y = tiles.y0 * TILE; y < tiles.y1 * TILE; y += TILE) {
        for (int x = tiles.x0 * TILE; x < tiles.x1 * TILE; x += TILE) {
            const TileJob job = {x, y, .wanted = blocks_in(after->bounds, x, y)};
            damage_add_blocks(damage, x, y,
                              after->comparers[isa](before->state, after->state, job));
        }
    }
}

// `window` is where its pixels are needed.
static bool update_content(FrameTree *tree, int index, Change change, Box window, Damage *damage,
                           arc_error *error) {
    FrameNode *node = &tree->nodes[index];
    const LayerType *type = type_of(&tree->clip->layers[index]);
    node->stage.window = window;
    if (node->children) {
        const Space inner = layer_inner_space(node->values, &node->space, &node->stage);
        const bool updated = update_siblings(tree, node->children, &inner, damage, error);
        node->content = stack_shading(&node->children->stack);
        return updated;
    }
    if (change == NO_CHANGE)
        return true;
    if (progress_is_cancelled())
        return progress_check(error);
    const Shading before = node->content;
    if (before.comparers) {
        const Arena spare = node->arena_before;
        node->arena_before = node->arena;
        node->arena = spare;
    }
    arena_reset(&node->arena);
    node->content = (Shading){0};
    if (!type->prepare(node->values, &node->stage, &node->content))
        return fail_preparing(tree, index, error);
    if (change == NARROW_CHANGE && can_compare(&before, &node->content)) {
        damage_differences(&before, &node->content, tree->cpu.isa, damage);
        return true;
    }
    Box changed = box_union(before.bounds, node->content.bounds);
    if (change == NARROW_CHANGE && type->narrow_change && !box_is_empty(changed))
        changed =
            box_overlap(changed, type->narrow_change(node->spare, node->values, &node->stage));
    damage_add(damage, changed);
    return true;
}

// An effect's lengths lie in the space around the layer, so a shadow does not turn with it.
static void shape_blur(FrameNode *node, double sigma, Vec2 offset, Blur *blur) {
    const double farthest = MAX_SIDE + 2 * MAX_BEYOND_CANVAS; // no source could reach the canvas
    const Matrix m = node->space.to_output;
    const Vec2 wanted = {sigma * length2(m.xx, m.xy), sigma * length2(m.yx, m.yy)};
    if (max_double(wanted.x, wanted.y) > MAX_BLUR)
        *node->blended.pixel_warnings |= pixel_warning_bit(BLUR_OVER_LIMIT);
    offset = matrix_apply(m, offset);
    if (!node->space.antialias)
        offset = (Vec2){floor(offset.x + 0.5), floor(offset.y + 0.5)};
    blur_set_shape(
        blur,
        (BlurShape){{min_double(wanted.x, MAX_BLUR), min_double(wanted.y, MAX_BLUR)},
                    {clamp(offset.x, -farthest, farthest), clamp(offset.y, -farthest, farthest)}});
}

// In whole tiles, so that no kernel's choice for a tile depends on where a window ends.
static Box within_sight(const FrameNode *node, Box window) {
    const Box tiles = tiles_of(
        box_overlap(window, box_grown(node->stage.canvas, MAX_BEYOND_CANVAS, MAX_BEYOND_CANVAS)));
    return (Box){tiles.x0 * TILE, tiles.y0 * TILE, tiles.x1 * TILE, tiles.y1 * TILE};
}

static Shading cover_of(const Shading *content) {
    return content->cover_state
               ? (Shading){content->kernels, content->cover_state, .bounds = content->bounds}
               : (Shading){0};
}

// Turns `shading` into its blur, and `damage` into that of the blur. `unkept` is the plan's count
// before the source was updated.
static bool apply_blur(FrameTree *tree, int index, Blur *blur, Box window, int unkept,
                       Shading *shading, Box *damage, arc_error *error) {
    const FrameNode *node = &tree->nodes[index];
    blur->update = tree->updates;
    blur_lay_out(blur, shading, window, damage);
    *shading = blur_shading(blur, &node->stage, (float)node->values->opacity);
    return blur_plan_add(&tree->blurs, blur, tree->blurs.unkept > unkept, error) ||
           blame_layer(tree, index, error);
}

static bool update_blurred(FrameTree *tree, int index, Change change, Box window, Damage *damage,
                           arc_error *error) {
    FrameNode *node = &tree->nodes[index];
    Blur *blur = &node->effects->blur;
    if (node->values->blur == 0) {
        const bool updated = update_content(tree, index, change, window, damage, error);
        if (!box_is_empty(blur->bounds)) // it was blurred until now
            damage_add(damage, box_union(blur->bounds, node->content.bounds));
        blur_forget(blur);
        blur->bounds = (Box){0};
        node->blended.shading = node->content;
        node->cover = cover_of(&node->content);
        return updated;
    }
    shape_blur(node, node->values->blur, (Vec2){0, 0}, blur);
    Damage inner = {.outer = damage};
    if (box_is_empty(blur->cells))
        damage_add(damage, node->content.bounds);
    const int unkept = tree->blurs.unkept;
    if (!update_content(tree, index, change, within_sight(node, blur_margin(blur, window)), &inner,
                        error))
        return false;
    node->blended.shading = node->content;
    node->cover = cover_of(&node->content);
    Box cover_damage = inner.box;
    if (!apply_blur(tree, index, blur, window, unkept, &node->blended.shading, &inner.box, error))
        return false;
    damage_add(damage, inner.box);
    if (!node->content.cover_state)
        return true;
    blur_set_shape(&node->effects->cover_blur, blur->shape);
    return apply_blur(tree, index, &node->effects->cover_blur, window, tree->blurs.unkept,
                      &node->cover, &cover_damage, error);
}

static bool update_masked(FrameTree *tree, int index, Change change, Box window, Damage *damage,
                          arc_error *error) {
    FrameNode *node = &tree->nodes[index];
    Effects *effects = node->effects;
    if (!update_blurred(tree, index, change, window, damage, error))
        return false;
    if (!node->values->has_mask)
        return true;
    Space space = node->space;
    space.window = window;
    space.ground = GROUND_NONE;
    if (!update_siblings(tree, &effects->mask, &space, damage, error))
        return false;
    effects->masking = (Masking){node->blended.shading, stack_shading(&effects->mask.stack),
                                 node->values->invert_mask};
    node->blended.shading = masking_shading(&effects->masking);
    if (node->content.cover_state) {
        effects->cover_masking = effects->masking;
        effects->cover_masking.layer = node->cover;
        node->cover = masking_shading(&effects->cover_masking);
    }
    return true;
}

static bool update_shadowed(FrameTree *tree, int index, Change change, Damage *damage,
                            arc_error *error) {
    FrameNode *node = &tree->nodes[index];
    Effects *effects = node->effects;
    const Box window = node->space.window;
    if (!layer_has_shadow(node->values))
        return update_masked(tree, index, change, window, damage, error);
    const Shadow *shadow = &node->values->shadow;
    shape_blur(node, shadow->blur, shadow->offset, &effects->shadow);
    effects->shadow.color = paint_of(shadow->color);
    // Two pixels more show whether the layer itself runs off the canvas, since bounds have one
    // spare.
    const Box needed = within_sight(
        node, box_union(box_grown(window, 2, 2), blur_margin(&effects->shadow, window)));
    Damage inner = {.outer = damage};
    const int unkept = tree->blurs.unkept;
    if (!update_masked(tree, index, change, needed, &inner, error))
        return false;
    damage_add(damage, box_overlap(inner.box, window));
    Shading cast = node->blended.shading;
    if (!apply_blur(tree, index, &effects->shadow, window, unkept, &cast, &inner.box, error))
        return false;
    damage_add(damage, inner.box);
    effects->layers[0] =
        (BlendedLayer){cast, BLEND_NORMAL, 1, .pixel_warnings = node->blended.pixel_warnings};
    effects->layers[1] = (BlendedLayer){node->blended.shading, BLEND_NORMAL, 1,
                                        .pixel_warnings = node->blended.pixel_warnings};
    stack_arrange(&effects->shadowed, NULL);
    node->blended.shading = stack_shading(&effects->shadowed);
    node->blended.shading.bounds = box_overlap(node->blended.shading.bounds, window);
    return true;
}

// Nodes are updated from the bottom up, so the damage so far holds every change below this one.
static Box stale_screen(const FrameTree *tree, const Screen *screen, const Damage *damage) {
    return screen->update == tree->updates - 1 ? damage_so_far(damage)
                                               : picture_box(screen->texture.levels);
}

// Adding and subtracting clamp all of a tile, and an inspector may count pixels all over one.
static bool needs_whole_tiles(const FrameNode *node) {
    return node->blended.blend == BLEND_ADD || node->blended.blend == BLEND_SUBTRACT ||
           node->blended.blend == BLEND_GODOT_SUB || node->content.inspector.inspect;
}

static bool update_node(FrameTree *tree, int index, const Space *space, Damage *damage,
                        arc_error *error) {
    FrameNode *node = &tree->nodes[index];
    const Box stale = node->screen ? stale_screen(tree, node->screen, damage) : (Box){0};
    const Change change = update_values(tree, index, space, !box_is_empty(stale));
    if (node->screen && node->is_visible) {
        node->screen->update = tree->updates;
        if (!box_is_empty(stale) &&
            !(blur_plan_run(&tree->blurs, error) &&
              screen_update(node->screen, tree->below, stale, tree->cpu, error)))
            return false;
    }
    if (change == NO_CHANGE && !node->children && !node->effects)
        return true;
    const Box before = node->blended.shading.bounds;
    bool updated = true;
    if (!node->is_visible) {
        node->blended.shading = (Shading){0};
    } else if (node->effects) {
        updated = update_shadowed(tree, index, change, damage, error);
    } else {
        updated = update_content(tree, index, change, space->window, damage, error);
        node->blended.shading = node->content;
        node->cover = cover_of(&node->content);
    }
    node->blended.cover = node->content.cover_state ? &node->cover : NULL;
    node->blended.blend =
        node->values->blend == BLEND_NORMAL ? node->content.blend : (Blend)node->values->blend;
    node->blended.opacity = (float)node->values->opacity;
    if (needs_whole_tiles(node))
        tree->whole_tiles = box_union(tree->whole_tiles, node->blended.shading.bounds);
    if (change == WIDE_CHANGE)
        damage_add(damage, box_union(before, node->blended.shading.bounds));
    return updated;
}

// It may hold this much beyond twice what one frame needs.
static void limit_renderer_cache(FrameTree *tree) {
    enum { SPARE_BYTES = 16 << 20 };
    if (tree->renderer_cache_need == 0)
        tree->renderer_cache_need = renderer_cache_size(&tree->renderer_cache);
    if (renderer_cache_size(&tree->renderer_cache) <= 2 * tree->renderer_cache_need + SPARE_BYTES)
        return;
    renderer_cache_clear(&tree->renderer_cache);
    tree->renderer_cache_need = 0;
    for (int i = 0; i < tree->node_count; i++)
        tree->nodes[i].revision = 0;
}

bool frame_tree_update(FrameTree *tree, int frame, Damage *damage, arc_error *error) {
    const arc_clip *clip = tree->clip;
    if (tree->has_new_pins)
        forget_values(tree);
    limit_renderer_cache(tree);
    tree->updates = tree->updates % INT32_MAX + 1;
    tree->frame = frame;
    tree->moment = timeline_moment(&tree->timeline, frame);
    animated_at(&clip->top, tree->moment, tree->settings);
    const Settings *settings = tree->settings;
    const Space space = {
        .to_output = {clip->width / settings->width, 0, 0, clip->height / settings->height},
        .window = {0, 0, clip->width, clip->height},
        .antialias = settings->antialias,
        .ground = settings->background.a == 1  ? GROUND_OPAQUE
                  : settings->background.a > 0 ? GROUND_SEE_THROUGH
                                               : GROUND_NONE};
    const Paint background =
        clip_shows(clip, BACKGROUND_NODE) ? paint_of(settings->background) : (Paint){0};
    if (!paint_equal(background, tree->top.stack.background))
        damage_add(damage, space.window);
    tree->top.stack.background = background;
    tree->blurs = blur_plan_for(space.window);
    if (!update_siblings(tree, &tree->top, &space, damage, error))
        return false;
    for (int i = 0; i < tree->node_count; i++) // hidden ones would keep memory beyond the plan's
        if (tree->nodes[i].effects)
            effects_forget_blurs(tree->nodes[i].effects, tree->updates);
    return blur_plan_run(&tree->blurs, error);
}
