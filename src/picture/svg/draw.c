// Draws the tree of svg.h, a band of rows at a time.
#include "base/progress.h"
#include "picture/svg/svg.h"

#include <stdlib.h>

enum { BAND_PIXELS = 1 << 18, MEGAPIXEL = 1 << 20 };
// What a vertex costs, in painted pixels.
enum { VERTEX_WORK = 32 };

// Premultiplied.
typedef struct Pixel {
    float channels[4];
} Pixel;

typedef struct Surface {
    Box box;
    Pixel *pixels;
} Surface;

typedef struct Drawing {
    const Svg *svg;
    bool antialias;
    double work_left;
    arc_error *error;
} Drawing;

static bool spend(Drawing *drawing, double work) {
    if ((drawing->work_left -= work) >= 0)
        return progress_check(drawing->error);
    fail(drawing->error, ARC_BAD_INPUT, drawing->svg->path,
         "this SVG paints its picture over the limit of %d times", MAX_SVG_OVERDRAW);
    return hint(drawing->error, "simplify it, or export it as a PNG");
}

static double area_of(Box box) {
    return (double)box_width(box) * box_height(box);
}

static bool surface_create(Drawing *drawing, Box box, Surface *surface) {
    *surface = (Surface){box, calloc((size_t)area_of(box), sizeof(Pixel))};
    if (!surface->pixels)
        fail_memory(drawing->error);
    return surface->pixels != NULL;
}

static Pixel *pixel_at(const Surface *surface, int x, int y) {
    return surface->pixels + (size_t)(y - surface->box.y0) * (size_t)box_width(surface->box) +
           (x - surface->box.x0);
}

static void lay_over(Pixel *bottom, Pixel top, float share) {
    const float kept = 1 - top.channels[3] * share;
    for (int c = 0; c < 4; c++)
        bottom->channels[c] = top.channels[c] * share + bottom->channels[c] * kept;
}

static Pixel premultiplied_pixel(Color color) {
    return (Pixel){{(float)(color.r * color.a), (float)(color.g * color.a),
                    (float)(color.b * color.a), (float)color.a}};
}

// Which of the circles between the focal one and the unit circle a point lies on. NaN for none.
static double radial_place(const SvgPaint *paint, Vec2 point) {
    const Vec2 arm = vec2_sub(point, paint->focus), way = vec2_scale(paint->focus, -1);
    const double first = paint->focus_radius, growth = 1 - first;
    const double a = vec2_dot(way, way) - growth * growth, b = vec2_dot(arm, way) + first * growth,
                 c = vec2_dot(arm, arm) - first * first;
    if (b * b < a * c || (a == 0 && b == 0))
        return (double)NAN;
    const double root = sqrt(b * b - a * c),
                 place = a == 0 ? c / (2 * b) : max_double((b + root) / a, (b - root) / a);
    return first + place * growth >= 0 ? place : (double)NAN;
}

static Pixel gradient_pixel(const SvgPaint *paint, Vec2 point) {
    double place = paint->kind == SVG_LINEAR ? point.x : radial_place(paint, point);
    if (!isfinite(place))
        return (Pixel){0};
    if (paint->spread == SPREAD_REPEAT)
        place -= floor(place);
    else if (paint->spread == SPREAD_REFLECT)
        place = fabs(place - 2 * floor(place / 2 + 0.5));
    int passed = 0;
    for (int end = paint->stop_count; passed < end;) {
        const int middle = (passed + end) / 2;
        if (paint->stops[middle].offset <= place)
            passed = middle + 1;
        else
            end = middle;
    }
    const SvgStop from = paint->stops[max_int(passed - 1, 0)],
                  to = paint->stops[min_int(passed, paint->stop_count - 1)];
    const double t =
        to.offset > from.offset ? (place - from.offset) / (to.offset - from.offset) : 0;
    const Color a = from.color, b = to.color;
    return premultiplied_pixel((Color){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t,
                                       a.b + (b.b - a.b) * t,
                                       (a.a + (b.a - a.a) * t) * paint->color.a});
}

static void paint_coverage(const SvgPaint *paint, Affine to_output, const Coverage *coverage,
                           const Surface *surface) {
    const Affine to_gradient = affine_product(paint->to_gradient, affine_inverse(to_output));
    const Pixel plain = premultiplied_pixel(paint->color);
    const Box blocks = whole_blocks(coverage->bounds);
    for (int top = blocks.y0; top < blocks.y1; top += BLOCK) {
        for (int left = blocks.x0; left < blocks.x1; left += BLOCK) {
            const CoverBlock *block = coverage_block(coverage, left, top);
            const Box part = box_overlap((Box){left, top, left + BLOCK, top + BLOCK}, surface->box);
            for (int y = part.y0; block && y < part.y1; y++)
                for (int x = part.x0; x < part.x1; x++)
                    lay_over(pixel_at(surface, x, y),
                             paint->kind == SVG_COLOR
                                 ? plain
                                 : gradient_pixel(
                                       paint, affine_apply(to_gradient, (Vec2){x + 0.5, y + 0.5})),
                             (float)block->pixels[y - top][x - left] / WHOLLY);
        }
    }
}

static bool check_lines(Drawing *drawing, const Polylines *lines) {
    if (polylines_are_too_many(lines)) {
        fail(drawing->error, ARC_BAD_INPUT, drawing->svg->path,
             "a figure takes over the limit of %d straight pieces", MAX_VERTICES);
        return hint(drawing->error, "give it longer dashes, or a simpler path");
    }
    return (!polylines_have_failed(lines) || fail_memory(drawing->error)) &&
           spend(drawing, (double)VERTEX_WORK * BUFFER_COUNT(&lines->vertices, Vertex));
}

static bool draw_figure(Drawing *drawing, const SvgFigure *figure, Affine to_output,
                        const Surface *surface) {
    const Flatness flatness = flatness_under(to_output.matrix, figure->stroke.width);
    const bool is_stroke = figure->stroke.width > 0;
    Polylines lines = {0}, dashes = {0}, stroke = {0};
    polylines_add_outline(&lines, figure->outline, (Vec2){0, 0}, flatness);
    bool is_drawn = check_lines(drawing, &lines);
    if (is_drawn && is_stroke)
        dash_polylines(&lines, figure->dashes, HUGE_VAL, &dashes);
    if ((is_drawn = is_drawn && check_lines(drawing, &dashes)))
        stroke_polylines(&dashes, figure->stroke, flatness, &stroke);
    const Mapping mapping = {to_output.matrix, to_output.shift, surface->box,
                             drawing->antialias && figure->antialias};
    Arena arena = {0};
    Coverage coverage = {0};
    is_drawn = is_drawn && check_lines(drawing, &stroke) &&
               (rasterize((Figure){is_stroke ? &stroke : &lines, .rule = figure->rule}, &mapping,
                          &arena, &coverage) ||
                fail_memory(drawing->error)) &&
               spend(drawing, area_of(coverage.bounds));
    if (is_drawn)
        paint_coverage(&figure->paint, to_output, &coverage, surface);
    polylines_free(&lines);
    polylines_free(&dashes);
    polylines_free(&stroke);
    arena_free(&arena);
    return is_drawn;
}

static bool draw_node(Drawing *drawing, const SvgNode *node, Affine outer, const Surface *surface);

static bool draw_content(Drawing *drawing, const SvgNode *node, Affine to_output,
                         const Surface *surface) {
    bool is_drawn = !node->figure || draw_figure(drawing, node->figure, to_output, surface);
    for (const SvgNode *child = node->children; is_drawn && child; child = child->next)
        is_drawn = draw_node(drawing, child, to_output, surface);
    return is_drawn;
}

static float mask_share(const SvgNode *node, const Pixel *mask) {
    const float *c = mask->channels;
    return node->masks_by_luminance ? 0.2125f * c[0] + 0.7154f * c[1] + 0.0721f * c[2] : c[3];
}

static bool draw_isolated(Drawing *drawing, const SvgNode *node, Affine to_output, Box box,
                          const Surface *surface) {
    Surface own = {0}, mask = {0};
    const bool is_drawn = spend(drawing, area_of(box)) && surface_create(drawing, box, &own) &&
                          draw_content(drawing, node, to_output, &own) &&
                          (!node->mask || (surface_create(drawing, box, &mask) &&
                                           draw_node(drawing, node->mask, to_output, &mask)));
    for (int y = box.y0; is_drawn && y < box.y1; y++)
        for (int x = box.x0; x < box.x1; x++)
            lay_over(pixel_at(surface, x, y), *pixel_at(&own, x, y),
                     (float)node->opacity *
                         (node->mask ? mask_share(node, pixel_at(&mask, x, y)) : 1));
    free(own.pixels);
    free(mask.pixels);
    return is_drawn;
}

// These limits keep the rasteriser's numbers finite.
static bool is_drawable(Affine to_output) {
    const double largest = 1e12;
    return matrix_zoom(to_output.matrix) < largest && vec2_length(to_output.shift) < largest &&
           fabs(matrix_area(to_output.matrix)) > 1 / (largest * largest);
}

static bool draw_node(Drawing *drawing, const SvgNode *node, Affine outer, const Surface *surface) {
    const Affine to_output = affine_product(outer, node->transform);
    if (!is_drawable(to_output) || node->opacity == 0)
        return true;
    const Box box = pixels_within(surface->box, affine_extent(to_output, node->bounds));
    if (box_is_empty(box))
        return true;
    return node->mask || node->opacity < 1 ? draw_isolated(drawing, node, to_output, box, surface)
                                           : draw_content(drawing, node, to_output, surface);
}

static uint32_t straight_levels(Pixel pixel) {
    const float alpha = pixel.channels[3];
    uint32_t levels = (uint32_t)(clamp((double)alpha, 0, 1) * 255 + 0.5) << 24;
    for (int c = 0; levels >> 24 && c < 3; c++)
        levels |= (uint32_t)(clamp((double)(pixel.channels[c] / alpha), 0, 1) * 255 + 0.5) << 8 * c;
    return levels;
}

bool svg_draw(const Svg *svg, const Mapping *mapping, const Picture *picture, arc_error *error) {
    const Box window = mapping->window;
    const int rows = max_int(BAND_PIXELS / box_width(window), TILE);
    Drawing drawing = {svg, mapping->antialias,
                       MAX_SVG_OVERDRAW * max_double(area_of(window), MEGAPIXEL), error};
    bool is_drawn = true;
    for (int top = window.y0; is_drawn && top < window.y1; top += rows) {
        Surface band;
        is_drawn = surface_create(&drawing,
                                  box_overlap(window, (Box){window.x0, top, window.x1, top + rows}),
                                  &band) &&
                   (!svg->root || draw_node(&drawing, svg->root,
                                            (Affine){mapping->to_output, mapping->origin}, &band));
        for (int y = top; is_drawn && y < band.box.y1; y++)
            for (int x = window.x0; x < window.x1; x++)
                picture_row(picture, y - window.y0)[x - window.x0] =
                    straight_levels(*pixel_at(&band, x, y));
        free(band.pixels);
    }
    return is_drawn;
}

bool svg_rasterize(const Svg *svg, Vec2 size, Picture *picture, arc_error *error) {
    *picture = (Picture){0};
    size = (Vec2){max_double(floor(size.x + 0.5), 1), max_double(floor(size.y + 0.5), 1)};
    if (!(size.x * size.y <= MAX_IMAGE_PIXELS)) {
        fail(error, ARC_BAD_INPUT, svg->path,
             "at %.0f×%.0f, this SVG is over the limit of %d pixels", size.x, size.y,
             MAX_IMAGE_PIXELS);
        return hint(error, "give its <svg> a smaller width and height");
    }
    const Mapping mapping = {{size.x / svg->size.x, 0, 0, size.y / svg->size.y},
                             .window = {0, 0, (int)size.x, (int)size.y},
                             .antialias = true};
    const Svg whole = {.path = svg->path, .size = svg->size, .root = svg->unclipped};
    if (picture_create(picture, (int)size.x, (int)size.y, error) &&
        svg_draw(&whole, &mapping, picture, error))
        return true;
    picture_free(picture);
    return false;
}
