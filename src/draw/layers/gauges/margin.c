#include "draw/layers/gauges/margin.h"

#include "draw/kernel/edges.h"
#include "draw/layers/gauges/bands.h"

// The gauge is drawn uncut three times. What each adds to the one before is that part alone.
typedef enum Decoration { BARE, OUTLINED, GLOWING, DECORATION_COUNT } Decoration;

typedef struct MarginInspector {
    Edges edges;
    Shading decorated[DECORATION_COUNT];
    float opacity;
    bool is_clipped;
    PixelWarnings at_canvas[DECORATION_COUNT],
        at_rect[DECORATION_COUNT]; // 0 for a part that it lacks
} MarginInspector;

// The pixels of a tile that were cut off: a bit for each column of each row.
typedef struct Lost {
    uint32_t rows[TILE];
    TileJob job; // wants their blocks
} Lost;

static void lose(Lost *lost, int x, int y) {
    lost->rows[y] |= 1U << x;
    lost->job.wanted |= 1U << block_at(x, y);
}

static bool adds_alpha(const MarginInspector *inspector, const Lost *lost, const Tile *with,
                       const Tile *without) {
    for (int y = 0; y < TILE; y++) {
        for (uint32_t left = lost->rows[y]; left; left &= left - 1) {
            const int x = __builtin_ctz(left);
            if ((tile_alpha(with, x, y) - tile_alpha(without, x, y)) * inspector->opacity >
                VISIBLE_LOSS)
                return true;
        }
    }
    return false;
}

// Those of `pixel_warnings` whose part of the gauge lay in the lost pixels.
static PixelWarnings parts_in(const MarginInspector *inspector, const Lost *lost, Isa isa,
                              const PixelWarnings *pixel_warnings) {
    static const Tile nothing;
    if (!lost->job.wanted)
        return 0;
    Tile tiles[DECORATION_COUNT];
    PixelWarnings found = 0;
    for (int decoration = GLOWING; decoration >= BARE; decoration--) {
        inspector->decorated[decoration].kernels[isa](inspector->decorated[decoration].state,
                                                      lost->job, &tiles[decoration]);
        if (decoration < GLOWING &&
            adds_alpha(inspector, lost, &tiles[decoration + 1], &tiles[decoration]))
            found |= pixel_warnings[decoration + 1];
        if (!adds_alpha(inspector, lost, &tiles[decoration], &nothing))
            break;
    }
    return found;
}

static Lost beyond_canvas(const MarginInspector *inspector, const Inspection *seen, int side) {
    const CanvasBorder border = edges_border(&inspector->edges, seen->job, side);
    Lost lost = {.job = {.x = seen->job.x + border.out_x, .y = seen->job.y + border.out_y}};
    for (int y = border.pixels.y0; y < border.pixels.y1; y++)
        for (int x = border.pixels.x0; x < border.pixels.x1; x++)
            if (seen->job.wanted >> block_at(x, y) & 1 && is_see_through(seen->job.below, x, y) &&
                (!inspector->is_clipped || edges_depth(&inspector->edges, seen->job, x, y) >= 0))
                lose(&lost, x, y);
    return lost;
}

static Lost beyond_rect(const MarginInspector *inspector, TileJob job) {
    Lost lost = {.job = {.x = job.x, .y = job.y}};
    FOR_EACH_BLOCK(block, edges_rect_blocks(&inspector->edges, job)) {
        const Box box = edges_block_pixels(&inspector->edges, job, block, 0);
        for (int y = box.y0; y < box.y1; y++)
            for (int x = box.x0; x < box.x1; x++)
                if (floorf(edges_depth(&inspector->edges, job, x, y)) == -1)
                    lose(&lost, x, y);
    }
    return lost;
}

static bool has_new_warning(const PixelWarnings *pixel_warnings, PixelWarnings known) {
    return ((pixel_warnings[OUTLINED] | pixel_warnings[GLOWING]) & ~known) != 0;
}

static PixelWarnings inspect(const void *state, const Inspection *seen) {
    const MarginInspector *inspector = state;
    PixelWarnings found = 0;
    for (int side = 0; side < SIDE_COUNT && has_new_warning(inspector->at_canvas, seen->known);
         side++) {
        const Lost lost = beyond_canvas(inspector, seen, side);
        found |= parts_in(inspector, &lost, seen->isa, inspector->at_canvas);
    }
    if (inspector->is_clipped && has_new_warning(inspector->at_rect, seen->known)) {
        const Lost lost = beyond_rect(inspector, seen->job);
        found |= parts_in(inspector, &lost, seen->isa, inspector->at_rect);
    }
    return found;
}

// A gradient lies behind its gauge in the block of values, so only the whole block can be copied.
static bool decorate(const Gauge *gauge, GaugeShape shape, const LayerContext *context,
                     Shading *decorated) {
    Gauge *copy = arena_alloc(context->arena, 1, context->layer->size);
    if (!copy)
        return false;
    memcpy(copy, gauge, context->layer->size);
    shape.is_clipped = false;
    for (int decoration = BARE; decoration < DECORATION_COUNT; decoration++) {
        copy->outline = decoration >= OUTLINED ? gauge->outline : 0;
        copy->glow = decoration >= GLOWING ? gauge->glow : 0;
        if (!gauge_prepare(copy, &shape, context, &decorated[decoration]))
            return false;
    }
    return true;
}

bool gauge_set_bounds(const Gauge *gauge, const GaugeShape *shape, Vec2 reach,
                      const LayerContext *context, Shading *shading) {
    shading->bounds = local_box(context, (Vec2){-reach.x, -reach.y}, reach);
    if (gauge_margin(gauge) == 0 || (!shape->is_clipped && canvas_holds(context, reach)))
        return true;
    MarginInspector *inspector = arena_alloc(context->arena, 1, sizeof *inspector);
    if (!inspector)
        return false;
    *inspector = (MarginInspector){edges_of(context), .opacity = (float)gauge->layer.opacity,
                                   .is_clipped = shape->is_clipped};
    if (gauge->outline > 0) {
        inspector->at_canvas[OUTLINED] = pixel_warning_bit(OUTLINE_CUT_BY_CANVAS);
        inspector->at_rect[OUTLINED] = pixel_warning_bit(OUTLINE_CUT_BY_RECT);
    }
    if (gauge->glow > 0) {
        inspector->at_canvas[GLOWING] = pixel_warning_bit(GLOW_CUT_BY_CANVAS);
        inspector->at_rect[GLOWING] = pixel_warning_bit(GLOW_CUT_BY_RECT);
    }
    shading->inspector = (Inspector){inspect, inspector};
    return decorate(gauge, *shape, context, inspector->decorated);
}
