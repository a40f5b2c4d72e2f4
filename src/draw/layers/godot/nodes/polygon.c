// Polygon2D.
#include "base/exact.h"
#include "base/progress.h"
#include "draw/layers/godot/resources/texture.h"

#include <string.h>

typedef struct PolygonNode {
    CanvasItem item;
    Variant polygon, uv, vertex_colors, polygons;
    Color color;
    Vec2 offset, texture_offset, texture_scale;
    Object *texture;
    double texture_rotation, invert_border;
    int invert_enabled, internal_vertex_count;
} PolygonNode;

typedef struct Contour {
    const Corner **corners;
    int count;
} Contour;

static double turn_at(Vec2 a, Vec2 b, Vec2 c) {
    return vec2_cross(vec2_sub(b, a), vec2_sub(c, a));
}

static double area_of(Contour contour) {
    double area = 0;
    for (int i = 0; i < contour.count; i++)
        area += vec2_cross(contour.corners[i]->at, contour.corners[(i + 1) % contour.count]->at);
    return area;
}

// Whether the corner after `before` can be cut off. A lenient test takes a flat one too.
static bool is_ear(Contour contour, int before, bool is_lenient) {
    const double flat = 1e-5;
    const Vec2 a = contour.corners[before]->at,
               b = contour.corners[(before + 1) % contour.count]->at,
               c = contour.corners[(before + 2) % contour.count]->at;
    if (turn_at(a, b, c) < (is_lenient ? -flat : flat))
        return false;
    for (int i = 3; i < contour.count; i++) {
        const Vec2 p = contour.corners[(before + i) % contour.count]->at;
        const double least =
            min_double(turn_at(a, b, p), min_double(turn_at(b, c, p), turn_at(c, a, p)));
        if (is_lenient ? least > 0 : least >= 0)
            return false;
    }
    return true;
}

// Ears are cut in Godot's order, which decides how colours blend. It draws nothing of a polygon
// that crosses itself.
static void fill_contour(Painter *painter, Contour contour, SampledTexture texture) {
    const size_t size_before = painter->polygons->size;
    const bool is_reversed = area_of(contour) <= 0;
    for (int i = 0; is_reversed && i < contour.count / 2; i++) {
        const Corner *first = contour.corners[i];
        contour.corners[i] = contour.corners[contour.count - 1 - i];
        contour.corners[contour.count - 1 - i] = first;
    }
    bool is_lenient = false;
    for (int tip = contour.count - 1, misses = 0; contour.count > 2;) {
        if (misses++ == 2 * contour.count) {
            if (is_lenient || progress_is_cancelled()) {
                buffer_truncate(painter->polygons, size_before);
                return;
            }
            is_lenient = true;
            misses = 0;
        }
        const int before = tip < contour.count ? tip : 0;
        tip = (before + 1) % contour.count;
        if (!is_ear(contour, before, is_lenient))
            continue;
        paint_triangle(painter, *contour.corners[before], *contour.corners[tip],
                       *contour.corners[(tip + 1) % contour.count], texture);
        memmove(contour.corners + tip, contour.corners + tip + 1,
                (size_t)(--contour.count - tip) * sizeof(Corner *));
        misses = 0;
    }
}

enum { FRAME_POINTS = 7 };

// Leads the outline from its lowest point out to a frame, round that, and back. There must be room.
static void add_frame(Vec2 *points, int count, double border) {
    const double slit = 1e-5;
    Extent box = NO_EXTENT;
    int lowest = 0;
    double area = 0;
    for (int i = 0; i < count; i++) {
        extent_add(&box, points[i]);
        lowest = points[i].y > points[lowest].y ? i : lowest;
        area += vec2_cross(points[i], points[(i + 1) % count]);
    }
    const Vec2 low = {box.low.x - border, box.low.y - border},
               high = {box.high.x + border, box.high.y + border}, at = points[lowest];
    const Vec2 way[FRAME_POINTS + 1] = {at,
                                        {at.x, high.y},
                                        high,
                                        {high.x, low.y},
                                        low,
                                        {low.x, high.y},
                                        {at.x - slit, high.y},
                                        {at.x - slit, at.y}};
    memmove(points + lowest + FRAME_POINTS, points + lowest,
            (size_t)(count - lowest) * sizeof *points);
    for (int i = 0; i <= FRAME_POINTS; i++)
        points[lowest + i] = way[area < 0 ? FRAME_POINTS - i : i];
}

static const Corner *corners_of(const Painter *painter, const PolygonNode *own, const Vec2 *points,
                                int count) {
    const double *uv = NULL, *colors = NULL;
    const bool has_uv = variant_numbers(&own->uv, &uv) == 2 * count,
               has_colors = variant_numbers(&own->vertex_colors, &colors) == 4 * count;
    const Affine turned = {matrix_turn(own->texture_rotation / (2 * PI)), own->texture_offset};
    const Vec2 per_texel =
        own->texture ? vec2_over(own->texture_scale,
                                 vec2_max(texture_size(painter->stage, own->texture), (Vec2){1, 1}))
                     : (Vec2){0, 0};
    Corner *corners = stage_alloc(painter->stage, (size_t)count, sizeof *corners);
    for (int i = 0; i < count; i++)
        corners[i] = (Corner){
            points[i],
            vec2_times(affine_apply(turned, has_uv ? (Vec2){uv[2 * i], uv[2 * i + 1]} : points[i]),
                       per_texel),
            has_colors
                ? (Color){colors[4 * i], colors[4 * i + 1], colors[4 * i + 2], colors[4 * i + 3]}
                : own->color};
    return corners;
}

static void draw(Painter *painter, int part) {
    (void)part;
    const PolygonNode *own = (const PolygonNode *)painter->item;
    const bool has_pieces =
        !own->invert_enabled && own->polygons.type == VARIANT_ARRAY && own->polygons.count > 0;
    const double *numbers = NULL;
    int count = variant_numbers(&own->polygon, &numbers) / 2 -
                (has_pieces ? 0 : max_int(own->internal_vertex_count, 0));
    if (count > MAX_POLYGON_CORNERS)
        stage_refuse(painter->stage, painted_object(painter),
                     "its corners are over the limit of %d", MAX_POLYGON_CORNERS);
    if (count < 3 || count > MAX_POLYGON_CORNERS)
        return;
    Vec2 *points = stage_alloc(painter->stage, (size_t)count + FRAME_POINTS, sizeof *points);
    for (int i = 0; i < count; i++)
        points[i] = vec2_add((Vec2){numbers[2 * i], numbers[2 * i + 1]}, own->offset);
    if (own->invert_enabled) {
        add_frame(points, count, own->invert_border);
        count += FRAME_POINTS;
    }
    const Corner *corners = corners_of(painter, own, points, count);
    const SampledTexture texture = texture_sampled(painter, own->texture);
    Contour contour = {stage_alloc(painter->stage, (size_t)count, sizeof(Corner *)), 0};
    for (int piece = 0; piece < (has_pieces ? own->polygons.count : 1) && !painter->stage->refusal;
         piece++) {
        const double *indices = NULL;
        contour.count = has_pieces
                            ? min_int(variant_numbers(&own->polygons.items[piece], &indices), count)
                            : count;
        for (int i = 0; i < contour.count; i++)
            contour.corners[i] = &corners[indices ? (int)clamp(indices[i], 0, count - 1) : i];
        fill_contour(painter, contour, texture);
    }
}

static const Property POLYGON_PROPERTIES[] = {
    {PROPERTY(PolygonNode, polygon, VARIANT)},
    {PROPERTY(PolygonNode, uv, VARIANT)},
    {PROPERTY(PolygonNode, vertex_colors, VARIANT)},
    {PROPERTY(PolygonNode, polygons, VARIANT)},
    {PROPERTY(PolygonNode, color, COLOR), WHITE_AT_FIRST},
    {PROPERTY(PolygonNode, offset, VEC2)},
    {PROPERTY(PolygonNode, texture, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(PolygonNode, texture_offset, VEC2)},
    {PROPERTY(PolygonNode, texture_scale, VEC2), .initial = {1, 1}},
    {PROPERTY(PolygonNode, texture_rotation, NUMBER)},
    {PROPERTY(PolygonNode, invert_enabled, BOOL)},
    {PROPERTY(PolygonNode, invert_border, NUMBER), .initial = {100}},
    {PROPERTY(PolygonNode, internal_vertex_count, INTEGER)},
    {UNDRAWN("skeleton", ON_PIXELS)},
};
// Godot 4 ignores `antialiased` too.
const GodotClass POLYGON_CLASS = {CLASS("Polygon2D", NODE_2D_CLASS, PolygonNode),
                                  PROPERTIES(POLYGON_PROPERTIES), .ignored = "antialiased bones",
                                  .draw = draw, 1};
