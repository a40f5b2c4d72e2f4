#include "draw/render/update.h"

#include "base/progress.h"
#include "draw/render/effects.h"
#include "draw/render/layer_damage.h"

#include <stdio.h>
#include <string.h>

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
    LayersBelow below = {tree->below, &siblings->stack, 0, siblings->tiles, siblings->progress};
    Space above = *space;
    above.backdrop = space->backdrop == BACKDROP_NONE ? BACKDROP_SEE_THROUGH : space->backdrop;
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

// Brings a node's values and its context to the tree's moment.
static Change update_values(FrameTree *tree, int index, const Space *space, bool is_stale) {
    FrameNode *node = &tree->nodes[index];
    const Animated *fields = &tree->clip->layers[index].fields;
    const bool may_rest = node->revision > 0 && !is_stale && !node->content.uses_time &&
                          space_equal(space, &node->space);
    const LayerType *type = type_of(&tree->clip->layers[index]);
    const Change own =
        type->is_stale && type->is_stale(fields->values, space) ? NARROW_CHANGE : NO_CHANGE;
    if (may_rest && own == NO_CHANGE && !fields->moves &&
        (node->revision == tree->revision || fields->track_count == 0))
        return NO_CHANGE;
    node->revision = tree->revision;
    Layer *values = node->spare;
    animated_at(fields, tree->moment, values);
    Change change = may_rest ? layer_change(fields, node->values, values) : WIDE_CHANGE;
    change = change == NO_CHANGE ? own : change;
    if (change == NO_CHANGE)
        return change;
    node->spare = node->values;
    node->values = values;
    node->space = *space;
    node->context = (LayerContext){
        .canvas = tree->canvas,
        .zoom = {tree->canvas.x1 / tree->settings->width, tree->canvas.y1 / tree->settings->height},
        .backdrop = space->backdrop,
        .is_linear = tree->clip->is_linear,
        .screen = node->screen ? &node->screen->texture : NULL,
        .parts = space->parts,
        .fault = &tree->fault,
        .pixel_warnings = node->blended.pixel_warnings,
        .renderer_cache = &tree->renderer_cache,
        .layer_cache = &node->layer_cache,
        .cpu = tree->cpu,
        .moment = tree->moment,
        .timeline = &tree->timeline,
        .layer = fields,
        .arena = &node->arena};
    node->is_visible = layer_place(values, space, &node->context) && values->opacity > 0;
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

// Whether the layers or the passes that it holds blend with those below it, as its siblings do.
static bool can_pass_through(const FrameNode *node) {
    return !node->effects && node->values->opacity == 1 && node->values->blend == BLEND_NORMAL;
}

// Makes a stack of the content, if that has several passes. False when out of memory.
static bool stack_passes(FrameNode *node) {
    int count = 0;
    for (const Shading *pass = &node->content; pass; pass = pass->next_pass)
        count++;
    node->passes = NULL;
    if (count == 1)
        return true;
    BlendedLayer *layers = arena_alloc(&node->arena, (size_t)count, sizeof *layers);
    const BlendedLayer **list = arena_alloc(&node->arena, (size_t)count, sizeof *list);
    Shading *covers = arena_alloc(&node->arena, (size_t)count, sizeof *covers);
    Stack *stack = arena_alloc(&node->arena, 1, sizeof *stack);
    if (!layers || !list || !covers || !stack)
        return false;
    *stack = (Stack){list, .passes_through = can_pass_through(node)};
    for (const Shading *pass = &node->content; pass; pass = pass->next_pass) {
        *covers = cover_shading(pass);
        *layers = (BlendedLayer){*pass,
                                 pass->blend,
                                 pass->equation,
                                 1,
                                 node->blended.pixel_warnings,
                                 .cover = pass->cover_state ? covers++ : NULL};
        list[stack->count++] = layers++;
        stack->bounds = box_union(stack->bounds, pass->bounds);
    }
    const bool uses_time = node->content.uses_time;
    node->content = stack_shading(node->passes = stack);
    node->content.uses_time = uses_time;
    return true;
}

// `window` is where its pixels are needed.
static bool update_content(FrameTree *tree, int index, Change change, Box window, Damage *damage,
                           arc_error *error) {
    FrameNode *node = &tree->nodes[index];
    const LayerType *type = type_of(&tree->clip->layers[index]);
    node->context.window = window;
    if (node->children) {
        Space inner = layer_inner_space(node->values, &node->space, &node->context);
        if (type->part_maker) {
            if (change != NO_CHANGE &&
                !(node->parts = type->part_maker->update(node->values, &node->context)))
                return fail_preparing(tree, index, error);
            inner.parts = node->parts;
        }
        node->children->stack.passes_through = type->part_maker && can_pass_through(node);
        inner.backdrop =
            node->children->stack.passes_through ? node->space.backdrop : inner.backdrop;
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
    if (!type->prepare(node->values, &node->context, &node->content) || !stack_passes(node))
        return fail_preparing(tree, index, error);
    node->has_changed |= damage_add_content(damage, node, &before, change) && tree->updates > 1;
    return true;
}

static bool update_mask(FrameTree *tree, FrameNode *node, EffectInput input, arc_error *error) {
    Space space = node->space;
    space.window = input.window;
    space.backdrop = BACKDROP_NONE;
    if (!update_siblings(tree, &node->effects->mask, &space, input.damage, error))
        return false;
    apply_mask(node);
    return true;
}

// Each effect says what it needs of the one before, so they begin from the last.
static bool update_with_effects(FrameTree *tree, int index, Change change, Damage *damage,
                                arc_error *error) {
    FrameNode *node = &tree->nodes[index];
    BlurStep shadow, rim, blur;
    const EffectInput rimmed =
        begin_shadow(tree, node, (EffectInput){node->space.window, damage}, &shadow);
    const EffectInput masked = begin_rim(tree, node, rimmed, &rim);
    const EffectInput content = begin_blur(tree, node, masked, &blur);
    if (!update_content(tree, index, change, content.window, content.damage, error))
        return false;
    const Layer *layer = node->values;
    // A group's layers may rest while its effects change.
    if (change == WIDE_CHANGE && (layer->has_tint || layer->has_palette || layer->has_rim))
        damage_add(content.damage, node->content.bounds);
    if (!apply_blur(tree, node, &blur, error))
        return blame_layer(tree, index, error);
    if (layer->has_mask && !update_mask(tree, node, masked, error))
        return false;
    apply_palette(node, 0);
    if (!apply_rim(tree, node, &rim, error) || !apply_shadow(tree, node, &shadow, error))
        return blame_layer(tree, index, error);
    apply_palette(node, 1);
    return true;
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
        updated = update_with_effects(tree, index, change, damage, error);
    } else {
        updated = update_content(tree, index, change, space->window, damage, error);
        show_content(node);
    }
    const Stack *inner = node->children ? &node->children->stack : node->passes;
    node->blended.inner = inner && inner->passes_through ? inner : NULL;
    node->blended.equation = node->content.equation;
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
        .to_output = {tree->canvas.x1 / settings->width, 0, 0, tree->canvas.y1 / settings->height},
        .window = tree->canvas,
        .antialias = settings->antialias,
        .backdrop = settings->background.a == 1  ? BACKDROP_OPAQUE
                    : settings->background.a > 0 ? BACKDROP_SEE_THROUGH
                                                 : BACKDROP_NONE};
    const PremulColor background = clip_shows(clip, BACKGROUND_NODE)
                                       ? premul_of(settings->background, clip->is_linear)
                                       : (PremulColor){0};
    if (!premul_equal(background, tree->top.stack.background))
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
