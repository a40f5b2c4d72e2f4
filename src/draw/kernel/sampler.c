#include "draw/kernel/sampler.h"

#include "draw/kernel/mipmaps.h"

enum { MAX_TAPS = 16 };

SamplerAxis sampler_axis(const LayerContext *context, Vec2 axis, double density, int filter,
                         int max_taps) {
    const Slope slope = local_slope(context, axis.x * density, axis.y * density);
    const double footprint = hypot2d((double)slope.x, (double)slope.y);
    const double spread = context->antialias && footprint > 1.001 ? footprint - 1 : 0;
    double sharpness = 1;
    if (filter == FILTER_NEAREST) // a little sharper than a pixel, so that rounding blends nothing
        sharpness = context->antialias ? max_double(1.002 / footprint, 1) : 1e9;
    return (SamplerAxis){slope, .taps = (int)min_double(ceil(spread - 0.001) + 1, max_taps),
                         .spread = (float)spread, .sharpness = (float)sharpness};
}

// `texels` is the image's size at this level, which need not be whole.
static SamplerAxis make_axis(const LayerContext *context, Vec2 axis, double texels, int stored,
                             int filter) {
    const double density = texels / (2 * (axis.x * context->half.x + axis.y * context->half.y));
    SamplerAxis whole = sampler_axis(context, axis, density, filter, MAX_TAPS);
    whole.at_origin = (float)(texels / 2 - 0.5);
    whole.last = (float)(stored - 1);
    return whole;
}

static Box aligned_box(const Sampler *sampler, const LayerContext *context) {
    const Slope x = sampler->x.slope, y = sampler->y.slope;
    const double left = context->origin.x - (double)sampler->x.at_origin - 0.5,
                 top = context->origin.y - (double)sampler->y.at_origin - 0.5;
    if (x.x != 1 || x.y != 0 || y.x != 0 || y.y != 1 || left != floor(left) || top != floor(top) ||
        max_double(fabs(left), fabs(top)) > MAX_COORDINATE)
        return (Box){0};
    return (Box){(int)left, (int)top, (int)left + sampler->level.width,
                 (int)top + sampler->level.height};
}

const Texture *with_levels_of_light(const Texture *texture, bool is_art,
                                    const LayerContext *context) {
    RendererCache *cache = context->renderer_cache;
    const Address key = address_of(texture);
    Texture *own = map_get(&cache->map, &key, sizeof key);
    if (own)
        return own;
    if ((own = arena_alloc(&cache->arena, 1, sizeof *own))) {
        *own = *texture;
        if (mipmaps_remake_of_light(own, is_art, &cache->arena) &&
            map_put(&cache->map, &key, sizeof key, own))
            return own;
    }
    arc_error error;
    fail_memory(&error);
    fault_raise(context->fault, &error);
    return texture;
}

Sampler sampler_make(const Texture *texture, int filter, const LayerContext *context) {
    Vec2 texels = {texture->levels[0].width, texture->levels[0].height};
    for (int index = 0;; index++) {
        if (index == 1 && context->is_linear)
            texture = with_levels_of_light(texture, true, context);
        const Picture level = texture->levels[index];
        Sampler sampler = {level, decode_table_for(context),
                           .x = make_axis(context, (Vec2){1, 0}, texels.x, level.width, filter),
                           .y = make_axis(context, (Vec2){0, 1}, texels.y, level.height, filter)};
        // Smaller levels are a little soft, so one is taken only while it is finer than the pixels.
        if (min_int(sampler.x.taps, sampler.y.taps) <= 4 || index + 1 == texture->level_count) {
            sampler.aligned = aligned_box(&sampler, context);
            return sampler;
        }
        texels = (Vec2){texels.x / 2, texels.y / 2};
    }
}
