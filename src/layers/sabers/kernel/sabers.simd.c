// Shades a tile of sabers: the largest smooth squares as patches, and the rest pixel by pixel.
#include "layers/sabers/kernel/card.h"
#include "layers/sabers/kernel/patch.h"
#include "layers/sabers/kernel/survey.h"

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

// The mean of root² + 1 samples. Soft light hardly changes within a pixel, so unless `is_sharp`
// it is worked out once for the centre's surface and once for another that shows in the pixel.
INLINE vcolor shade_pixels(const SabersState *state, vpoint p, int root, bool is_sharp,
                           const vcolor *known_soft) {
    const Ray centre = trace(state, p);
    vcolor centre_soft;
    if (known_soft)
        centre_soft = *known_soft;
    else
        soft_light(state, &centre, &centre_soft);
    vcolor sum = screen_color(state, &centre, centre_soft), other_soft = centre_soft;
    vf other_surface = centre.surface;
    const int count = root * root + 1;
    for (int i = 1; i < count; i++) {
        const Slope shift = subsample(i, root);
        const Ray ray = trace(state, (vpoint){p.x + shift.x, p.y + shift.y});
        const vmask is_other = is_sharp ? v_not((vmask){0}) : v_differ(ray.surface, centre.surface);
        const vmask is_new = is_sharp ? is_other : is_other & v_differ(ray.surface, other_surface);
        if (v_any(is_new)) {
            vcolor soft;
            soft_light(state, &ray, &soft);
            other_soft = color_select(is_new, soft, other_soft);
            other_surface = v_select(is_new, ray.surface, other_surface);
        }
        sum = color_add(sum,
                        screen_color(state, &ray, color_select(is_other, other_soft, centre_soft)));
    }
    return color_scale(sum, V(1.0f / (float)count));
}

// The edge of a solid has no width, and gets 17 samples.
static int sample_root(const Survey *survey, int block) {
    const float finest = survey->finest[block];
    if (finest < WIDTH_FOR_65_SAMPLES)
        return 8;
    if (finest < WIDTH_FOR_17_SAMPLES || survey->surface[block] == MIXED_SURFACES)
        return 4;
    return finest < WIDTH_FOR_5_SAMPLES ? 2 : 0;
}

// A thin shadow could lie unseen between the nodes of a patch.
static bool may_have_shadows(const SabersState *state, float surface) {
    return surface != 0 && state->shadows > 0;
}

// Beside a blade only its own halo and core are sharp, so all other light can still be a patch.
static void shade_block(const SabersState *state, TileJob job, const Survey *survey, int block,
                        Tile *tile) {
    const int root = state->place.antialias ? sample_root(survey, block) : 0;
    const float finest_lamp = survey->finest_lamp[block];
    SabersState near = *state;
    Streak streaks[FEW_STREAKS];
    if (survey->sharp_count[block] <= FEW_STREAKS) {
        near.streaks = streaks;
        near.streak_count = survey->sharp_count[block];
        for (int i = 0; i < near.streak_count; i++)
            streaks[i] = state->streaks[survey->sharp[block][i]];
    }
    SabersState smooth = *state;
    smooth.omits_reflected = may_have_shadows(state, survey->surface[block]);
    Patch patch;
    const bool has_patch =
        !job.exhaustive && finest_lamp > PATCH_FOG_WIDTH &&
        survey->surface[block] != MIXED_SURFACES && !state->depth.levels.pixels &&
        fit_patch(&smooth, job, (Square){block_x(block), block_y(block), BLOCK}, &near, &patch);
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vpoint p = pixel_centres(&state->place, job, block, i);
        vcolor soft = has_patch ? patch_at(&patch, i) : (vcolor){0};
        if (has_patch && smooth.omits_reflected) {
            const Ray ray = trace(state, p);
            add_reflected_light(state, &ray, &soft);
        }
        store_pixels(tile, block, i,
                     shade_pixels(has_patch ? &near : state, p, root, finest_lamp < SHARP_FOG_WIDTH,
                                  has_patch ? &soft : NULL));
    }
}

static bool may_be_smooth(const SabersState *state, const Survey *survey, uint32_t blocks,
                          int side) {
    const float surface = survey->surface[__builtin_ctz(blocks)];
    FOR_EACH_BLOCK(block, blocks)
        if (survey->room[block] < (float)side || survey->surface[block] != surface)
            return false;
    return surface != MIXED_SURFACES && !may_have_shadows(state, surface) &&
           !(blocks & survey->dark);
}

static void shade_square(const SabersState *state, TileJob job, const Survey *survey, Square square,
                         Tile *tile) {
    const uint32_t blocks =
        blocks_in((Box){square.x, square.y, square.x + square.side, square.y + square.side}, 0, 0);
    if (!(blocks & tile->varied))
        return;
    Patch patch;
    if (!job.exhaustive && may_be_smooth(state, survey, blocks, square.side) &&
        fit_patch(state, job, square, NULL, &patch)) {
        paint_patch(state, &patch, square, tile);
    } else if (square.side == BLOCK) {
        shade_block(state, job, survey, __builtin_ctz(blocks), tile);
    } else {
        const int half = square.side / 2;
        for (int i = 0; i < 4; i++)
            shade_square(state, job, survey,
                         (Square){square.x + i % 2 * half, square.y + i / 2 * half, half}, tile);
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
    Survey survey;
    survey_tile(state, job, &survey);
    memset(tile->flat, 0, sizeof tile->flat);
    const Card *const cards_end = state->cards + state->card_count;
    uint32_t drawn = job.exhaustive ? ALL_BLOCKS : ~survey.dark;
    for (const Card *card = state->cards; card < cards_end; card++)
        drawn |= card_blocks(state, card, job);
    tile->varied = job.wanted & drawn;
    shade_square(state, job, &survey, (Square){0, 0, TILE}, tile);
    for (const Card *card = state->cards; card < cards_end; card++)
        FOR_EACH_BLOCK(block, job.wanted & card_blocks(state, card, job))
            lay_card(state, card, job, block, tile);
    FOR_EACH_BLOCK(block, state->dithers ? tile->varied : 0)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i, dithered(load_pixels(tile, block, i), job, block, i));
    FOR_EACH_BLOCK(block, state->fills_window ? 0 : tile->varied) {
        for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
            const vf cover =
                rect_cover(&state->place, pixel_centres(&state->place, job, block, i), NULL);
            store_pixels(tile, block, i, color_scale(load_pixels(tile, block, i), cover));
        }
    }
}
