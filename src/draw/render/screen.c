#include "draw/render/screen.h"

#include "base/parallel.h"
#include "draw/kernel/mipmaps.h"

Screen *screen_create(Box canvas, ScreenNeed need, bool is_linear, Arena *arena) {
    Screen *screen = arena_alloc(arena, 1, sizeof *screen);
    if (!screen)
        return NULL;
    Picture *levels = screen->texture.levels;
    *levels =
        (Picture){canvas.x1, canvas.y1,
                  arena_alloc(arena, (size_t)canvas.x1 * (size_t)canvas.y1, 4), (size_t)canvas.x1};
    screen->texture.level_count = 1;
    screen->need = need;
    screen->is_linear = is_linear;
    screen->update = -1;
    screen->stored_tiles =
        arena_alloc(arena, (size_t)tiles_of(canvas).x1 * (size_t)tiles_of(canvas).y1,
                    sizeof *screen->stored_tiles);
    if (!levels->pixels || !screen->stored_tiles ||
        (need != SCREEN_ALONE && !mipmaps_add(&screen->texture, arena)))
        return NULL;
    screen->scratch = arena_alloc(arena, picture_bytes(&levels[1]), 1);
    return screen->scratch ? screen : NULL;
}

typedef struct ScreenUpdate {
    Screen *screen;
    Stack whole;
    Box tiles;
    CpuOptions cpu;
} ScreenUpdate;

static bool draw_row(void *context, int worker, int index, arc_error *error) {

    (void)worker;
    (void)error;
    const ScreenUpdate *redrawing = context;
    const Picture *picture = redrawing->screen->texture.levels;
    const Shading layers = stack_shading(&redrawing->whole);
    const int row = redrawing->tiles.y0 + index;
    for (int column = redrawing->tiles.x0; column < redrawing->tiles.x1; column++) {
        const TileJob job = {column * TILE, row * TILE,
                             blocks_in(picture_box(picture), column * TILE, row * TILE),
                             .exhaustive = redrawing->cpu.exhaustive};
        Tile tile;
        layers.kernels[redrawing->cpu.isa](layers.state, job, &tile);
        tile_storer(redrawing->cpu.isa, redrawing->screen->is_linear)(
            &tile, job, picture,
            &redrawing->screen->stored_tiles[row * tiles_of(picture_box(picture)).x1 + column]);
    }
    return true;
}

bool screen_update(Screen *screen, const LayersBelow *below, Box stale, CpuOptions cpu,
                   arc_error *error) {
    const Box canvas = picture_box(screen->texture.levels),
              tiles = tiles_of(box_overlap(stale, canvas));
    // What each group has so far lies on what is below that group, as if it were normal and opaque.
    GrowingStack parts[MAX_NESTING + 2];
    BlendedLayer layers[COUNT_OF(parts)];
    const BlendedLayer *list[COUNT_OF(parts)];
    int first = COUNT_OF(parts);
    for (; below; below = below->outer) {
        first--;
        parts[first] = (GrowingStack){
            {below->stack->layers, below->count, below->stack->background, .bounds = canvas},
            below->tiles,
            below->progress,
            screen->update};
        layers[first] = (BlendedLayer){
            below->tiles ? growing_stack_shading(&parts[first])
                         : stack_shading(&parts[first].stack),
            .opacity = 1, .inner = below->stack->passes_through ? &parts[first].stack : NULL};
        list[first] = &layers[first];
    }
    ScreenUpdate redrawing = {screen, {list + first, .count = COUNT_OF(parts) - first}, tiles, cpu};
    if (!parallel_for(min_int(cpu.threads, box_width(tiles) * box_height(tiles) / TILES_PER_THREAD),
                      box_height(tiles), draw_row, NULL, &redrawing, error))
        return false;
    if (screen->need == SCREEN_AS_GODOT4)
        return mipmaps_blur_evenly(&screen->texture, screen->is_linear) || fail_memory(error);
    mipmaps_blur(&screen->texture, screen->is_linear, screen->scratch);
    return true;
}
