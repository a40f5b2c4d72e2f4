// Shades a tile of sabers: the largest smooth squares as patches, and the rest pixel by pixel.
#include "base/progress.h"
#include "draw/layers/sabers/kernel/analysis.h"
#include "draw/layers/sabers/kernel/card.h"
#include "draw/layers/sabers/kernel/core_line.h"
#include "draw/layers/sabers/kernel/patch.h"
#include "draw/layers/sabers/kernel/samples.h"

// The narrower the light in a block, the more samples its pixels need: 65, 17 or 5 below these
// widths, in pixels. Anything wider is close to a plane across a pixel, whose centre is its mean.
#define WIDTH_FOR_65_SAMPLES 0.3f
#define WIDTH_FOR_17_SAMPLES 1.2f
#define WIDTH_FOR_5_SAMPLES 6.0f
// Fog narrower than this changes within a pixel, so the samples cannot share it.
#define SHARP_FOG_WIDTH 0.7f
// Fog narrower than this could peak unseen between the nodes of a block's patch, the middle two of
// which are 0.38 blocks apart.
#define PATCH_FOG_WIDTH (0.4f * BLOCK)

// The edge of a solid has no width, and gets 17 samples.
static int sample_root(const TileAnalysis *analysis, int block) {
    const float finest = analysis->finest[block];
    if (finest < WIDTH_FOR_65_SAMPLES)
        return 8;
    if (finest < WIDTH_FOR_17_SAMPLES || analysis->surface[block] == MIXED_SURFACES)
        return 4;
    return finest < WIDTH_FOR_5_SAMPLES ? 2 : 0;
}

// A thin shadow could lie unseen between the nodes of a patch.
static bool may_have_shadows(const SabersState *state, float surface) {
    return surface != 0 && state->shadows > 0;
}

// All work on one tile.
typedef struct Work {
    const SabersState *state;
    TileJob job;
    TileAnalysis analysis;
    Tile *tile;
} Work;

static Culling scope_in(const Work *work, uint32_t blocks) {
    return culling_of(work->state, work->job, &work->analysis, blocks);
}

// Removes as many blocks from a set as make a packet of squares, and returns them.
static uint32_t take_batch(uint32_t *blocks) {
    const uint32_t before = *blocks;
    for (int i = 0; i < PACKET_SQUARES; i++)
        *blocks &= *blocks - 1;
    return before & ~*blocks;
}

// Pixel by pixel. A patch, if there is one, has all light but that of the chosen streaks.
NOINLINE void shade_block(const Work *work, int block, const Culling *culling,
                          const Bicubic *patch) {
    const SabersState *state = work->state;
    if (progress_is_cancelled())
        return;
    Pixels pixels;
    trace_centres(state, culling, work->job, block, &pixels);
    if (patch) {
        spread_patch(patch, pixels.soft);
        if (may_have_shadows(state, work->analysis.surface[block]))
            add_reflected_light(state, pixels.rays, PACKET, pixels.soft);
    } else {
        lamp_light(state, pixels.rays, PACKET, pixels.soft);
    }
    add_colors(state, culling, pixels.rays, pixels.soft, PACKET, pixels.sums);
    const int root = state->place.antialias ? sample_root(&work->analysis, block) : 0;
    if (work->analysis.finest_lamp[block] < SHARP_FOG_WIDTH)
        add_samples_of_sharp_fog(state, culling, root, &pixels);
    else
        add_samples_of_shared_fog(state, culling, root, &pixels);
    for (int i = 0; i < PACKET; i++) {
        vcolor color = color_scale(pixels.sums[i], V(1.0f / (float)(root * root + 1)));
        for (int k = 0; k < state->line_count; k++)
            color = with_core_line(&state->lines[k], pixels.centres[i], &pixels.rays[i], color);
        store_pixels(work->tile, block, i * LANES, color);
    }
}

// With only those streaks that are sharp in the block, if they are few.
static Culling sharp_scope(const Work *work, int block) {
    Culling culling = scope_in(work, 1U << block);
    if (work->analysis.sharp_count[block] <= FEW_STREAKS) {
        culling.chosen_streaks = work->analysis.sharp[block];
        culling.streak_count = work->analysis.sharp_count[block];
    }
    return culling;
}

// Beside a blade only its own halo and core are sharp, so all other light can still be a patch.
// Returns the blocks, of a packet, for which that works.
static uint32_t shade_over_patches(const Work *work, uint32_t blocks) {
    const SabersState *state = work->state;
    const Culling culling = scope_in(work, blocks);
    Nodes nodes;
    sample_nodes(state, &culling, work->job, blocks, BLOCK, &nodes);
    Sharp all[PACKET];
    bool has_all = false;
    uint32_t shaded = 0;
    int first = 0;
    FOR_EACH_BLOCK(block, blocks) {
        const Ray *rays = nodes.rays + first;
        vcolor *light = nodes.soft + first;
        if (!may_have_shadows(state, work->analysis.surface[block]))
            add_reflected_light(state, rays, PATCH_VECTORS, light);
        const Culling sharp = sharp_scope(work, block);
        if (sharp.streak_count < state->streak_count) { // the other streaks go into the patch
            if (!has_all)
                sharp_light(state, &culling, nodes.rays, nodes.count, all);
            has_all = true;
            Sharp own[PATCH_VECTORS];
            sharp_light(state, &sharp, rays, PATCH_VECTORS, own);
            for (int i = 0; i < PATCH_VECTORS; i++)
                light[i] = brightened(
                    light[i], madd(sharp_total(all[first + i]), sharp_total(own[i]), V(-1.0f)));
        }
        Bicubic patch;
        if (fit_patch(state, light, first_lane(light->a), PATCH_OF_LIGHT, &patch)) {
            shade_block(work, block, &sharp, &patch);
            shaded |= 1U << block;
        }
        first += PATCH_VECTORS;
    }
    return shaded;
}

static uint32_t blocks_of_smooth_fog(const Work *work, uint32_t blocks) {
    FOR_EACH_BLOCK(block, blocks)
        if (!(work->analysis.finest_lamp[block] > PATCH_FOG_WIDTH) ||
            work->analysis.surface[block] == MIXED_SURFACES)
            blocks &= ~(1U << block);
    return work->state->depth.levels.pixels ? 0 : blocks;
}

static bool may_be_smooth(const Work *work, Square square) {
    const TileAnalysis *analysis = &work->analysis;
    const float surface = analysis->surface[square.corner];
    FOR_EACH_BLOCK(block, square_blocks(square))
        if (analysis->room[block] < (float)square.side || analysis->surface[block] != surface)
            return false;
    return surface != MIXED_SURFACES && !may_have_shadows(work->state, surface) &&
           !(square_blocks(square) & analysis->dark);
}

// The corners of the squares of one size that hold any of the blocks, and may be smooth.
static uint32_t candidate_squares(const Work *work, uint32_t blocks, int side) {
    uint32_t corners = 0;
    for (int y = 0; y < TILE; y += side) {
        for (int x = 0; x < TILE; x += side) {
            const Square square = {block_at(x, y), side};
            if (square_blocks(square) & blocks && may_be_smooth(work, square))
                corners |= 1U << square.corner;
        }
    }
    return corners;
}

// Paints those of a packet of squares that are smooth, and returns their blocks.
static uint32_t paint_patches(const Work *work, uint32_t corners, int side) {
    const SabersState *state = work->state;
    Culling culling = scope_in(work, 0);
    FOR_EACH_BLOCK(corner, corners)
        culling.blocks |= square_blocks((Square){corner, side});
    Nodes nodes;
    sample_nodes(state, &culling, work->job, corners, side, &nodes);
    add_reflected_light(state, nodes.rays, nodes.count, nodes.soft);
    vcolor colors[PACKET];
    FOR_EACH_VECTOR(i, nodes.count)
        colors[i] = (vcolor){0};
    add_colors(state, &culling, nodes.rays, nodes.soft, nodes.count, colors);
    uint32_t painted = 0;
    int first = 0;
    FOR_EACH_BLOCK(corner, corners) {
        Bicubic patch;
        if (fit_patch(state, colors + first, first_lane(nodes.soft[first].a), PATCH_OF_COLOR,
                      &patch)) {
            paint_patch(state, &patch, (Square){corner, side}, work->tile);
            painted |= square_blocks((Square){corner, side});
        }
        first += PATCH_VECTORS;
    }
    return painted;
}

// Tries the cheapest ways first.
static void shade_blocks(const Work *work, uint32_t left) {
    if (!work->job.exhaustive) {
        for (int side = TILE; side >= BLOCK && left; side /= 2)
            for (uint32_t corners = candidate_squares(work, left, side); corners;)
                left &= ~paint_patches(work, take_batch(&corners), side);
        for (uint32_t blocks = blocks_of_smooth_fog(work, left); blocks;)
            left &= ~shade_over_patches(work, take_batch(&blocks));
    }
    FOR_EACH_BLOCK(block, left) {
        const Culling culling = scope_in(work, 1U << block);
        shade_block(work, block, &culling, NULL);
    }
}

// The R2 low-discrepancy sequence: 2³² over the plastic number, and over its square.
#define R2_STEP_X 0xc13fa9a9U
#define R2_STEP_Y 0x91e10da5U
// Just under half a level either way, so that a colour exactly on a level still rounds to it.
#define DITHER_SPAN (0.99f / 255)

// The noise is fixed to the canvas. It is never more than alpha, so a clear pixel stays clear.
INLINE vcolor dithered(vcolor color, TileJob job, int block, int i) {
    const vpoint at = grid_point(i, 3);
    const vu phase = (v_truncate(at.x) + (uint32_t)(job.x + block_x(block))) * R2_STEP_X +
                     (v_truncate(at.y) + (uint32_t)(job.y + block_y(block))) * R2_STEP_Y;
    const vf noise =
        (v_from_words(phase >> 8) * 0x1p-24f - 0.5f) * v_min(color.a * 2.0f, DITHER_SPAN);
    const vf alpha = v_select(v_lt(color.a, 1.0f), v_min(color.a + noise, 1.0f), color.a);
    return (vcolor){v_saturate(color.r + noise), v_saturate(color.g + noise),
                    v_saturate(color.b + noise), alpha};
}

void KERNEL(shade_sabers)(const void *sabers, TileJob job, Tile *tile) {
    const SabersState *state = sabers;
    Work work; // too large to clear for each tile
    work.state = state;
    work.job = job;
    work.tile = tile;
    analyse_tile(state, job, &work.analysis);
    memset(tile->flat, 0, sizeof tile->flat);
    const Card *const cards_end = state->cards + state->card_count;
    uint32_t drawn = job.exhaustive ? ALL_BLOCKS : ~work.analysis.dark;
    for (const Card *card = state->cards; card < cards_end; card++)
        drawn |= card_blocks(state, card, job);
    tile->varied = job.wanted & drawn;
    shade_blocks(&work, tile->varied);
    for (const Card *card = state->cards; card < cards_end; card++)
        FOR_EACH_BLOCK(block, job.wanted & card_blocks(state, card, job))
            lay_card(state, card, job, &work.analysis, block, tile);
    FOR_EACH_BLOCK(block, state->dithers ? tile->varied : 0)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i, dithered(load_pixels(tile, block, i), job, block, i));
    FOR_EACH_BLOCK(block, state->is_linear ? tile->varied : 0)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i, as_light(load_pixels(tile, block, i)));
    FOR_EACH_BLOCK(block, state->fills_window ? 0 : tile->varied) {
        for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
            const vf cover =
                rect_cover(&state->place, pixel_centres(&state->place, job, block, i), NULL);
            store_pixels(tile, block, i, color_scale(load_pixels(tile, block, i), cover));
        }
    }
}
