#include "render/renderer.h"

#include "base/parallel.h"

#include <string.h>

// Starting a thread costs as much as shading this many tiles.
enum { TILES_PER_THREAD = 32 };

static const Compositor *const COMPOSITORS[] = KERNEL_TABLE(compositor);

static int tile_columns(const Renderer *renderer) {
    return ceil_div(renderer->picture.width, TILE);
}

static void forget_clip(Renderer *renderer) {
    for (int i = 0; renderer->layers && i < renderer->clip->layer_count; i++)
        arena_free(&renderer->layers[i].arena);
    renderer->layers = NULL;
    renderer->is_drawn = false;
}

bool renderer_start(Renderer *renderer, const arc_clip *clip, Picture picture, bool is_clear,
                    arc_error *error) {
    Arena *arena = &renderer->arena;
    forget_clip(renderer);
    arena_reset(arena);
    renderer->clip = clip;
    renderer->picture = picture;
    const size_t tiles = (size_t)tile_columns(renderer) * (size_t)ceil_div(picture.height, TILE);
    renderer->memos = arena_alloc(arena, tiles, sizeof *renderer->memos);
    renderer->dirty = arena_alloc(arena, tiles, sizeof *renderer->dirty);
    renderer->settings = arena_alloc(arena, 1, clip->top.size);
    renderer->layers = arena_alloc(arena, (size_t)clip->layer_count, sizeof *renderer->layers);
    renderer->remarks = arena_alloc(arena, (size_t)clip->layer_count, sizeof *renderer->remarks);
    if (!renderer->remarks || !renderer->memos || !renderer->dirty || !renderer->settings ||
        !renderer->layers)
        return fail_memory(error);
    for (size_t i = 0; !is_clear && i < tiles; i++)
        renderer->memos[i].unknown = ALL_BLOCKS;
    for (int i = 0; i < clip->layer_count; i++) {
        LayerState *layer = &renderer->layers[i];
        layer->values = arena_alloc(arena, 1, clip->layers[i].size);
        layer->spare = arena_alloc(arena, 1, clip->layers[i].size);
        if (!layer->values || !layer->spare)
            return fail_memory(error);
    }
    return true;
}

void renderer_free(Renderer *renderer) {
    forget_clip(renderer);
    arena_free(&renderer->arena);
}

static void mark_dirty(Renderer *renderer, Box box) {
    if (box_is_empty(box))
        return;
    // Kernels shade whole blocks.
    const Box blocks = {box.x0 / BLOCK * BLOCK, box.y0 / BLOCK * BLOCK,
                        ceil_div(box.x1, BLOCK) * BLOCK, ceil_div(box.y1, BLOCK) * BLOCK};
    renderer->changed =
        box_union(renderer->changed, box_overlap(blocks, picture_box(&renderer->picture)));
    const int left = box.x0 / TILE, right = ceil_div(box.x1, TILE);
    for (int row = box.y0 / TILE; row < ceil_div(box.y1, TILE); row++)
        memset(&renderer->dirty[row * tile_columns(renderer) + left], true, (size_t)(right - left));
}

static bool update_layer(Renderer *renderer, int index, Moment moment) {
    LayerState *layer = &renderer->layers[index];
    const Animated *source = &renderer->clip->layers[index];
    const bool may_rest = renderer->is_drawn && !layer->shading.uses_time;
    if (may_rest && source->track_count == 0)
        return true;
    Layer *before = layer->values, *after = layer->spare;
    Stage stage;
    const bool is_visible =
        clip_stage(renderer->clip, index, moment, after, &stage) && after->opacity > 0;
    const Change change = may_rest ? layer_change(source, before, after) : WIDE_CHANGE;
    if (change == NO_CHANGE)
        return true;
    const Box old_bounds = layer->shading.bounds;
    arena_reset(stage.arena = &layer->arena);
    *layer = (LayerState){layer->arena, .values = after, .spare = before};
    const LayerType *type = type_of(source);
    if (is_visible && !type->prepare(after, &stage, &layer->shading))
        return false;
    Box damage = box_union(old_bounds, layer->shading.bounds);
    if (change == NARROW_CHANGE && type->narrow_change && !box_is_empty(damage))
        damage = box_overlap(damage, type->narrow_change(before, after, &stage));
    mark_dirty(renderer, damage);
    return true;
}

static void fill_tile(Tile *tile, Paint paint) {
    const float channels[] = {paint.r, paint.g, paint.b, paint.a};
    for (int c = 0; c < 4; c++)
        for (int block = 0; block < TILE_BLOCKS; block++)
            tile->flat[c][block] = channels[c];
    tile->varied = 0;
}

static void inspect_tile(Renderer *renderer, int layer, TileJob job, const Tile *own,
                         const Tile *canvas) {
    static const Tile nothing;
    const Inspector inspector = renderer->layers[layer].shading.inspector;
    const Inspection seen = {job, renderer->isa, own, own == canvas ? &nothing : canvas,
                             renderer->remarks[layer]};
    const Remarks found = inspector.inspect(inspector.state, &seen);
    if (found)
        renderer->remarks[layer] |= found;
}

static void draw_tile(Renderer *renderer, const uint16_t *layers, int layer_count, TileJob job,
                      TileMemo *memo) {
    const Compositor *compositor = COMPOSITORS[renderer->isa];
    Tile canvas, above;
    bool is_empty = true;
    for (int i = 0; i < layer_count; i++) {
        const LayerState *layer = &renderer->layers[layers[i]];
        const Shading *shading = &layer->shading;
        const TileJob part = {job.x, job.y, blocks_in(shading->bounds, job.x, job.y),
                              job.exhaustive};
        if (!part.wanted)
            continue;
        // On nothing, every blend mode gives the layer itself.
        Tile *target = is_empty && renderer->background.a == 0 && layer->values->opacity == 1
                           ? &canvas
                           : &above;
        shading->kernels[renderer->isa](shading->state, part, target);
        if (target == &above && is_empty)
            fill_tile(&canvas, renderer->background);
        if (shading->inspector.inspect)
            inspect_tile(renderer, layers[i], part, target, &canvas);
        if (target == &above)
            compositor->blend(&canvas, &above, (Blend)layer->values->blend,
                              (float)layer->values->opacity);
        is_empty = false;
    }
    if (is_empty)
        fill_tile(&canvas, renderer->background);
    compositor->store(&canvas, job, &renderer->picture, memo);
}

static bool draw_row(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    (void)error;
    Renderer *renderer = context;
    // Threads keep far apart, so that they do not wait for the same page of memory to be cleared.
    const int first = renderer->changed.y0 / TILE,
              rows = ceil_div(renderer->changed.y1, TILE) - first,
              lanes = min_int(renderer->threads, rows);
    const int lane = index % lanes,
              row = first + lane * (rows / lanes) + min_int(lane, rows % lanes) + index / lanes;
    const int columns = tile_columns(renderer), y = row * TILE;
    uint16_t layers[MAX_LAYERS];
    int layer_count = 0;
    for (int i = 0; i < renderer->clip->layer_count; i++) {
        const Box bounds = renderer->layers[i].shading.bounds;
        if (bounds.y0 < y + TILE && bounds.y1 > y)
            layers[layer_count++] = (uint16_t)i;
    }
    for (int column = 0; column < columns; column++) {
        const int tile = row * columns + column, x = column * TILE;
        if (renderer->dirty[tile]) {
            const TileJob job = {x, y, blocks_in(picture_box(&renderer->picture), x, y),
                                 renderer->exhaustive};
            draw_tile(renderer, layers, layer_count, job, &renderer->memos[tile]);
            renderer->dirty[tile] = false;
        }
    }
    return true;
}

bool renderer_draw(Renderer *renderer, int frame, arc_error *error) {
    const arc_clip *clip = renderer->clip;
    const Moment moment = timeline_moment(&clip->timeline, frame);
    renderer->changed = (Box){0};
    animated_at(&clip->top, moment, renderer->settings);
    const Paint background = paint_of(renderer->settings->background);
    if (!renderer->is_drawn || !paint_equal(background, renderer->background))
        mark_dirty(renderer, picture_box(&renderer->picture));
    renderer->background = background;
    for (int i = 0; i < clip->layer_count; i++) {
        if (!update_layer(renderer, i, moment)) {
            renderer->is_drawn = false;
            return fail_memory(error);
        }
    }
    renderer->is_drawn = true;
    const Box changed = renderer->changed;
    const int rows = ceil_div(changed.y1, TILE) - changed.y0 / TILE;
    const int threads =
        min_int(renderer->threads, rows * ceil_div(box_width(changed), TILE) / TILES_PER_THREAD);
    return parallel_for(threads, rows, draw_row, NULL, renderer, error);
}

arc_status arc_clip_render(const arc_clip *clip, int frame, uint8_t *pixels, size_t stride,
                           const arc_draw_options *given, arc_error *error) {
    arc_draw_options options = ARC_DRAW_OPTIONS_INIT;
    adopt_options(&options, sizeof options, given);
    if (frame < 0 || frame >= clip->timeline.frames) {
        fail(error, ARC_BAD_INPUT, clip->scene->path, "there is no frame %d", frame);
        return status_of(hint(error, "the last is %d", clip->timeline.frames - 1), error);
    }
    if (!pixels || stride < (size_t)clip->width * 4 || stride % 4 != 0 ||
        (uintptr_t)pixels % 4 != 0) {
        fail(error, ARC_BAD_INPUT, NULL, "the pixels or their stride do not fit");
        return status_of(
            hint(error, "both must be multiples of 4, and the stride at least %d", clip->width * 4),
            error);
    }
    const Picture picture = {clip->width, clip->height, (uint32_t *)(void *)pixels, stride / 4};
    Renderer renderer = {.threads = thread_count(options.threads)};
    const bool drawn = isa_choose(options.isa, &renderer.isa, error) &&
                       renderer_start(&renderer, clip, picture, false, error) &&
                       renderer_draw(&renderer, frame, error);
    renderer_free(&renderer);
    if (drawn && options.premultiply)
        picture_premultiply(&picture);
    return status_of(drawn, error);
}
