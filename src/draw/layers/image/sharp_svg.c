#include "draw/layers/image/sharp_svg.h"

#include "picture/svg/svg.h"

static const Texture *draw(const Svg *svg, const Mapping *mapping, Arena *arena, Fault *fault) {
    const int width = box_width(mapping->window), height = box_height(mapping->window);
    Texture *texture = arena_alloc(arena, 1, sizeof *texture);
    uint32_t *texels = arena_alloc(arena, (size_t)width * (size_t)height, sizeof *texels);
    if (!texture || !texels)
        return NULL;
    *texture = (Texture){{{width, height, texels, (size_t)width}}, .level_count = 1};
    arc_error error;
    if (svg_draw(svg, mapping, texture->levels, &error))
        return texture;
    fault_raise(fault, &error);
    return NULL;
}

const Texture *svg_in_output(const Svg *svg, LayerContext *context) {
    const Box box = at_least_a_pixel(rect_bounds(context, 0));
    const Vec2 half = context->half;
    const Mapping mapping = {
        matrix_product(context->to_output,
                       (Matrix){2 * half.x / svg->size.x, 0, 0, 2 * half.y / svg->size.y}),
        vec2_sub(context->origin, matrix_apply(context->to_output, half)), box, context->antialias};
    context->half = (Vec2){box_width(box) / 2.0, box_height(box) / 2.0};
    context->origin = vec2_add((Vec2){box.x0, box.y0}, context->half);
    context->to_local = context->to_output = NO_TRANSFORM.matrix;
    context->pixel = 1;
    return draw(svg, &mapping, context->arena, context->fault);
}

const Texture *svg_finer(const Texture *texture, LayerContext *context, double *fineness) {
    const Picture *plain = texture->levels;
    const double finest =
                     floor(sqrt(MAX_MADE_TEXTURE_PIXELS / ((double)plain->width * plain->height))),
                 times = min_double(ceil(matrix_zoom(context->to_output) - 1e-6), finest);
    if (times <= 1)
        return texture;
    *fineness = times;
    context->half = vec2_scale(context->half, times);
    context->to_output = matrix_product(context->to_output, (Matrix){1 / times, 0, 0, 1 / times});
    context->to_local = matrix_inverse(context->to_output);
    context->pixel *= times;
    const Svg *svg = texture->svg;
    const Address key[] = {address_of(svg), (Address)times};
    RendererCache *cache = context->renderer_cache;
    const Texture *finer = map_get(&cache->map, key, sizeof key);
    if (finer)
        return finer;
    const Box box = {0, 0, plain->width * (int)times, plain->height * (int)times};
    const Mapping mapping = {
        {box.x1 / svg->size.x, 0, 0, box.y1 / svg->size.y}, .window = box, .antialias = true};
    finer = draw(svg, &mapping, &cache->arena, context->fault);
    return finer && map_put(&cache->map, key, sizeof key, finer) ? finer : NULL;
}

void use_texels_as_units(Box part, LayerContext *context) {
    const Vec2 half = {box_width(part) / 2.0, box_height(part) / 2.0};
    context->to_output = matrix_product(
        context->to_output, (Matrix){context->half.x / half.x, 0, 0, context->half.y / half.y});
    context->to_local = matrix_inverse(context->to_output);
    context->pixel = 1 / sqrt(fabs(matrix_area(context->to_output)));
    context->half = half;
}
