#include "draw/render/renderer.h"

#include "base/parallel.h"
#include "draw/render/update.h"

bool renderer_start(Renderer *renderer, const arc_clip *clip, Picture picture, bool is_clear,
                    arc_error *error) {
    Arena *arena = &renderer->arena;
    arena_reset(arena);
    renderer->picture = renderer->canvas = picture;
    const Box canvas = clip_canvas(clip);
    if (!box_equal(canvas, picture_box(&picture)))
        renderer->canvas = (Picture){
            canvas.x1, canvas.y1,
            arena_alloc(arena, (size_t)canvas.x1 * (size_t)canvas.y1, sizeof *picture.pixels),
            (size_t)canvas.x1};
    const size_t tiles = (size_t)tiles_of(canvas).x1 * (size_t)tiles_of(canvas).y1;
    renderer->stored_tiles = arena_alloc(arena, tiles, sizeof *renderer->stored_tiles);
    renderer->damage =
        (Damage){.tiles = arena_alloc(arena, tiles, sizeof(uint16_t)), .canvas = canvas};
    if (!renderer->canvas.pixels || !renderer->stored_tiles || !renderer->damage.tiles)
        return fail_memory(error);
    for (size_t i = 0; !is_clear && i < tiles; i++)
        renderer->stored_tiles[i].unknown = ALL_BLOCKS;
    damage_add(&renderer->damage, canvas);
    return frame_tree_start(&renderer->tree, clip, renderer->cpu, error);
}

void renderer_free(Renderer *renderer) {
    frame_tree_free(&renderer->tree);
    arena_free(&renderer->arena);
}

static bool draw_row(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    (void)error;
    const Renderer *renderer = context;
    const CpuOptions cpu = renderer->cpu;
    const Box canvas = renderer->tree.canvas, tiles = tiles_of(renderer->changed);
    // Threads keep far apart, so that they do not wait for the same page of memory to be cleared.
    const int rows = box_height(tiles), lanes = max_int(min_int(cpu.threads, rows), 1),
              lane = index % lanes,
              row = tiles.y0 + lane * (rows / lanes) + min_int(lane, rows % lanes) + index / lanes;
    StoreTile *const store = tile_storer(cpu.isa, renderer->tree.clip->is_linear);
    const Shading layers = stack_shading(&renderer->tree.top.stack);
    for (int column = tiles.x0; column < tiles.x1; column++) {
        const int place = row * tiles_of(canvas).x1 + column, x = column * TILE, y = row * TILE;
        if (!renderer->damage.tiles[place])
            continue;
        const uint32_t wanted = blocks_in(renderer->tree.whole_tiles, x, y)
                                    ? blocks_in(canvas, x, y)
                                    : renderer->damage.tiles[place];
        const TileJob job = {x, y, wanted, cpu.exhaustive, &(Backdrop){0}};
        Tile tile;
        layers.kernels[cpu.isa](layers.state, job, &tile);
        store(&tile, job, &renderer->canvas, &renderer->stored_tiles[place]);
        renderer->damage.tiles[place] = 0;
    }
    return true;
}

bool renderer_draw(Renderer *renderer, int frame, arc_error *error) {
    if (!frame_tree_update(&renderer->tree, frame, &renderer->damage, error))
        return false;
    renderer->changed = renderer->damage.box;
    renderer->damage.box = (Box){0};
    const Box tiles = tiles_of(renderer->changed);
    const int threads =
        min_int(renderer->cpu.threads, box_height(tiles) * box_width(tiles) / TILES_PER_THREAD);
    if (!parallel_for(threads, box_height(tiles), draw_row, NULL, renderer, error))
        return false;
    if (renderer->canvas.pixels != renderer->picture.pixels) {
        renderer->changed =
            box_scaled(renderer->changed, renderer->tree.canvas, picture_box(&renderer->picture));
        picture_copy_nearest(&renderer->picture, &renderer->canvas, renderer->changed);
    }
    return fault_check(&renderer->tree.fault, error);
}
