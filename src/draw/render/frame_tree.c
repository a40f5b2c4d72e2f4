#include "draw/render/frame_tree.h"

#include "base/aligned.h"

enum { NO_UPDATE = -1 };

static bool start_siblings(FrameTree *tree, Siblings nodes, SiblingStack *siblings) {
    const LayerNode *layers = tree->clip->layers;
    int count = 0;
    for (int i = nodes.first; i < nodes.end; i = layers[i].end)
        count++;
    const BlendedLayer **blended = arena_alloc(&tree->arena, (size_t)count, sizeof *blended);
    *siblings = (SiblingStack){nodes, .stack = {blended, .count = count}};
    for (int i = nodes.first; blended && i < nodes.end; i = layers[i].end)
        *blended++ = &tree->nodes[i].blended;
    return blended != NULL;
}

static bool may_have_effects(const LayerNode *layer) {
    const Layer *values = layer->fields.values;
    for (int i = 0; i < layer->fields.track_count; i++)
        if (layer->fields.tracks[i].offset == offsetof(Layer, blur))
            return true;
    return values->blur > 0 || layer_has_shadow(values) || values->has_mask || values->has_tint ||
           values->has_palette || values->has_rim;
}

static bool start_effects(FrameTree *tree, int index) {
    const LayerNode *layer = &tree->clip->layers[index];
    Effects *effects = tree->nodes[index].effects = arena_alloc(&tree->arena, 1, sizeof *effects);
    if (!effects ||
        !start_siblings(tree, (Siblings){index + 1, layer->first_child}, &effects->mask))
        return false;
    effects->shadow.is_shadow = effects->cover_blur.is_shadow = effects->rim_alpha.is_shadow = true;
    effects->cover_blur.color = effects->rim_alpha.color = (PremulColor){.a = 1};
    for (int i = 0; i < COUNT_OF(effects->layers); i++)
        effects->layer_list[i] = &effects->layers[i];
    effects->shadowed = (Stack){effects->layer_list, .count = COUNT_OF(effects->layers)};
    return !((const Layer *)layer->fields.values)->has_palette ||
           (effects->quantisings = arena_alloc(&tree->arena, 2, sizeof *effects->quantisings));
}

static bool start_node(FrameTree *tree, int index) {
    const LayerNode *layer = &tree->clip->layers[index];
    FrameNode *node = &tree->nodes[index];
    node->values = arena_alloc(&tree->arena, 1, layer->fields.size);
    node->spare = arena_alloc(&tree->arena, 1, layer->fields.size);
    node->blended.pixel_warnings = &tree->pixel_warnings[index];
    node->layer_cache = (LayerCache){.forever = &tree->arena, .spare_bytes = &tree->spare_bytes};
    if (!type_of(layer)->prepare) {
        node->children = arena_alloc(&tree->arena, 1, sizeof *node->children);
        if (!node->children ||
            !start_siblings(tree, (Siblings){layer->first_child, layer->end}, node->children))
            return false;
    }
    const ScreenNeed need =
        type_of(layer)->screen_need ? type_of(layer)->screen_need(layer->fields.values) : NO_SCREEN;
    if (need != NO_SCREEN &&
        !(node->screen = screen_create(tree->canvas, need, tree->clip->is_linear, &tree->arena)))
        return false;
    return node->values && node->spare && (!may_have_effects(layer) || start_effects(tree, index));
}

// Only a mask's alpha counts, so it is blurred as a black shadow is: in one plane, not four. But a
// shader in it may read the colours of the layers below, and a palette picks its alpha by them.
static void drop_colors(FrameTree *tree, Siblings mask) {
    for (int i = mask.first; i < mask.end; i++)
        if (tree->nodes[i].screen ||
            (tree->nodes[i].effects && tree->nodes[i].effects->quantisings))
            return;
    for (int i = mask.first; i < mask.end; i++) {
        Effects *effects = tree->nodes[i].effects;
        if (effects) {
            effects->blur.is_shadow = true;
            effects->blur.color = (PremulColor){.a = 1};
        }
    }
}

// Each screen holds all layers below it, so drawing many from the start would take their square.
static bool keep_tiles_for_screens(FrameTree *tree, SiblingStack *siblings) {
    enum { MANY_SCREENS = 4 }; // which together take as much memory as the tiles
    int screens = 0;
    for (int i = siblings->nodes.first; i < siblings->nodes.end; i++)
        screens += tree->nodes[i].screen != NULL;
    if (screens < MANY_SCREENS || siblings->stack.count < 2 || tree->cpu.exhaustive)
        return true;
    const Box tiles = tiles_of(tree->canvas);
    const size_t count = (size_t)tiles.x1 * (size_t)tiles.y1;
    return (siblings->progress = arena_alloc(&tree->arena, count, sizeof *siblings->progress)) &&
           (siblings->tiles = aligned_new(count, sizeof *siblings->tiles));
}

static void forget_siblings(SiblingStack *siblings) {
    arena_free(&siblings->arena);
    aligned_free(siblings->tiles);
    siblings->tiles = NULL;
}

void effects_forget_blurs(Effects *effects, int update) {
    Blur *const blurs[] = {&effects->blur, &effects->cover_blur, &effects->rim_alpha,
                           &effects->shadow};
    for (int i = 0; i < COUNT_OF(blurs); i++)
        if (blurs[i]->update != update)
            blur_forget(blurs[i]);
}

static void forget_clip(FrameTree *tree) {
    for (int i = 0; tree->nodes && i < tree->node_count; i++) {
        FrameNode *node = &tree->nodes[i];
        arena_free(&node->arena);
        arena_free(&node->layer_cache.arena);
        arena_free(&node->arena_before);
        if (node->children)
            forget_siblings(node->children);
        if (node->effects) {
            forget_siblings(&node->effects->mask);
            effects_forget_blurs(node->effects, NO_UPDATE);
        }
    }
    forget_siblings(&tree->top);
    renderer_cache_clear(&tree->renderer_cache);
    tree->nodes = NULL;
}

bool frame_tree_start(FrameTree *tree, const arc_clip *clip, CpuOptions cpu, arc_error *error) {
    forget_clip(tree);
    arena_reset(&tree->arena);
    *tree = (FrameTree){clip,
                        clip_canvas(clip),
                        cpu,
                        tree->arena,
                        .revision = 1,
                        .node_count = clip->layer_count,
                        .spare_bytes = MAX_LAYER_CACHE_BYTES};
    const size_t count = (size_t)clip->layer_count;
    tree->settings = arena_alloc(&tree->arena, 1, clip->top.size);
    tree->nodes = arena_alloc(&tree->arena, count, sizeof *tree->nodes);
    tree->pixel_warnings = arena_alloc(&tree->arena, count, sizeof *tree->pixel_warnings);
    bool has_memory = tree->settings && tree->nodes && tree->pixel_warnings &&
                      clip_timeline(clip, &tree->arena, &tree->timeline) &&
                      start_siblings(tree, (Siblings){0, clip->layer_count}, &tree->top);
    for (int i = 0; has_memory && i < clip->layer_count; i++)
        has_memory = start_node(tree, i);
    for (int i = 0; has_memory && !cpu.exhaustive && i < clip->layer_count; i++)
        if (tree->nodes[i].effects)
            drop_colors(tree, tree->nodes[i].effects->mask.nodes);
    for (int i = 0; has_memory && i < clip->layer_count; i++)
        has_memory =
            !tree->nodes[i].children || keep_tiles_for_screens(tree, tree->nodes[i].children);
    return (has_memory && keep_tiles_for_screens(tree, &tree->top)) || fail_memory(error);
}

void frame_tree_pin(FrameTree *tree, const Source *param, const Vector *value) {
    SourceCache *source_caches = tree->timeline.source_caches;
    source_caches[param->index] =
        value ? (SourceCache){*value, .is_pinned = true} : (SourceCache){0};
    tree->has_new_pins = true;
}

void frame_tree_free(FrameTree *tree) {
    forget_clip(tree);
    arena_free(&tree->arena);
}
