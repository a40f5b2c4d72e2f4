#include "draw/layers/sabers/spill.h"

#include "draw/kernel/edges.h"

// A tile may have this many translucent pixels on an edge: they are only the rim of a solid.
enum { FEW_PIXELS = 4 };

typedef struct SpillInspector {
    Edges edges;
    float opacity;
    bool fills_window;
    PixelWarning at_canvas;
} SpillInspector;

// A solid fills all of a pixel that the rect covers, and light does not.
static bool is_lit(const SpillInspector *inspector, float alpha, float cover) {
    return alpha * inspector->opacity >= FAINTEST_ALPHA && alpha < 0.99f * cover;
}

// The last row that is mostly inside. Rows of an upright rect lie well clear of these limits.
static bool is_lit_at_rect(const SpillInspector *inspector, const Inspection *seen, int x, int y) {
    const float depth = edges_depth(&inspector->edges, seen->job, x, y);
    return depth >= 0.3f && depth < 1.3f &&
           is_lit(inspector, tile_alpha(seen->own, x, y), fminf(depth + 0.5f, 1));
}

static bool meets_canvas(const SpillInspector *inspector, const Inspection *seen) {
    int count = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const Box box = edges_border(&inspector->edges, seen->job, side).pixels;
        if (!(blocks_in(box, 0, 0) & seen->own->varied))
            continue;
        for (int y = box.y0; y < box.y1; y++)
            for (int x = box.x0; x < box.x1; x++)
                count += is_see_through(seen->job.below, x, y) &&
                         is_lit(inspector, tile_alpha(seen->own, x, y), 1);
    }
    return count > FEW_PIXELS;
}

// Where the canvas ends too, the cut is the canvas's.
static bool meets_rect(const SpillInspector *inspector, const Inspection *seen) {
    int count = 0;
    FOR_EACH_BLOCK(block, edges_rect_blocks(&inspector->edges, seen->job) & seen->own->varied) {
        const Box box = edges_block_pixels(&inspector->edges, seen->job, block, 1);
        for (int y = box.y0; y < box.y1; y++)
            for (int x = box.x0; x < box.x1; x++)
                count += is_lit_at_rect(inspector, seen, x, y);
    }
    return count > FEW_PIXELS;
}

static PixelWarnings inspect(const void *state, const Inspection *seen) {
    const SpillInspector *inspector = state;
    const PixelWarnings at_canvas = pixel_warning_bit(inspector->at_canvas),
                        at_rect = pixel_warning_bit(LIGHT_CUT_BY_RECT);
    PixelWarnings found = 0;
    if (!(seen->known & at_canvas) && meets_canvas(inspector, seen))
        found |= at_canvas;
    if (!(seen->known & at_rect) && !inspector->fills_window && meets_rect(inspector, seen))
        found |= at_rect;
    return found;
}

bool add_spill_inspector(const Sabers *sabers, const SabersState *state,
                         const LayerContext *context, Shading *shading) {
    if (state->lamp_count + state->streak_count == 0)
        return true;
    SpillInspector *inspector = arena_alloc(context->arena, 1, sizeof *inspector);
    if (!inspector)
        return false;
    *inspector =
        (SpillInspector){edges_of(context), (float)sabers->layer.opacity, state->fills_window,
                         sabers->camera.fit ? FITTED_LIGHT_CUT_BY_CANVAS : LIGHT_CUT_BY_CANVAS};
    shading->inspector = (Inspector){inspect, inspector};
    return true;
}
