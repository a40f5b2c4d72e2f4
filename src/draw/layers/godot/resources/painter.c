#include "draw/layers/godot/resources/painter.h"

// Godot decodes a rect's colour after it has modulated that, and a polygon's before.
static Color corner_color(const Painter *painter, Color color, bool is_rect) {
    const bool is_linear = painter->stage->is_linear;
    return is_rect ? color_in_space(color_times(color, painter->modulate), is_linear)
                   : color_times(color_in_space(color, is_linear),
                                 color_in_space(painter->modulate, is_linear));
}

static bool paint(Painter *painter, Polygon polygon, bool is_rect) {
    const int limit = painter->shader ? MAX_SHADED_POLYGONS : MAX_GODOT_POLYGONS;
    if (BUFFER_COUNT(painter->polygons, Polygon) == limit)
        return stage_refuse(painter->stage, painted_object(painter),
                            "its triangles are over the limit of %d", limit);
    for (int i = 0; i < polygon.count; i++)
        polygon.corners[i].color = corner_color(painter, polygon.corners[i].color, is_rect);
    polygon.texture.is_decoded = painter->stage->is_linear;
    buffer_add(painter->polygons, &polygon, sizeof polygon);
    return stage_check(painter->stage, painter->polygons->failed ? NULL : painter) != NULL;
}

bool paint_triangle(Painter *painter, Corner a, Corner b, Corner c, SampledTexture texture) {
    const bool is_moved = painter->shader && painter->shader->has_vertex;
    if (!is_moved && vec2_cross(vec2_sub(b.at, a.at), vec2_sub(c.at, a.at)) == 0)
        return true;
    const Vec2 size = texture.texture
                          ? (Vec2){texture.texture->levels->width, texture.texture->levels->height}
                          : (Vec2){1, 1};
    return paint(painter, (Polygon){{a, b, c}, 3, .texture = texture, .region = rect_of(size)},
                 false);
}

static bool is_convex(const Corner corners[4]) {
    int left = 0, right = 0;
    for (int i = 0; i < 4; i++) {
        const Vec2 at = corners[i].at;
        const double turn = vec2_cross(vec2_sub(corners[(i + 1) % 4].at, at),
                                       vec2_sub(corners[(i + 3) % 4].at, at));
        left += turn < 0;
        right += turn > 0;
    }
    return left == 4 || right == 4;
}

// One polygon is half the work, and has no diagonal that would move whenever it grows.
void paint_quad(Painter *painter, const Corner corners[4], bool is_even) {
    const Corner a = corners[0], b = corners[1], c = corners[2], d = corners[3];
    if (is_even && !painter->shader && is_convex(corners)) {
        paint(painter, (Polygon){{a, b, c, d}, .count = 4}, false);
        return;
    }
    paint_triangle(painter, a, b, c, NO_TEXTURE);
    paint_triangle(painter, a, c, d, NO_TEXTURE);
}

// In Godot's order of corners.
static Polygon quad_of(Rect to, Rect uv, Color color) {
    Polygon quad = {.count = 4, .region = uv};
    for (int i = 0; i < 4; i++) {
        const Vec2 share = {i >= 2, i == 1 || i == 2};
        quad.corners[i] =
            (Corner){vec2_add(rect_corner(to), vec2_times(rect_size(to), share)),
                     vec2_add(rect_corner(uv), vec2_times(rect_size(uv), share)), color};
    }
    return quad;
}

void paint_rect(Painter *painter, Rect rect, Color color) {
    paint(painter, quad_of(rect, (Rect){0, 0, 1, 1}, color), true);
}

static Rect in_uv(SampledTexture texture, Rect texels) {
    if (!texture.texture)
        return (Rect){0, 0, 1, 1};
    const Vec2 size = {texture.texture->levels->width, texture.texture->levels->height};
    return rect_at(vec2_over(rect_corner(texels), size), vec2_over(rect_size(texels), size));
}

void paint_textured(Painter *painter, SampledTexture texture, TexturedRect rect) {
    for (int axis = 0; axis < 2; axis++) {
        const double to = along(rect_size(rect.to), axis), from = along(rect_size(rect.from), axis),
                     start = along(rect_corner(rect.to), axis);
        const bool is_flipped = (to < 0) != (from < 0);
        rect.to = rect_with(rect.to, axis, start + (is_flipped ? fabs(to) : 0),
                            is_flipped ? -fabs(to) : fabs(to));
        rect.from = rect_with(rect.from, axis, along(rect_corner(rect.from), axis), fabs(from));
    }
    Polygon quad = quad_of(rect.to, in_uv(texture, rect.from), rect.color);
    quad.texture = texture;
    quad.is_clamped = rect.is_clamped;
    quad.region.width *= rect.to.width < 0 ? -1 : 1;
    quad.region.height *= rect.to.height < 0 ? -1 : 1;
    paint(painter, quad, true);
}

// One of the three along an axis, from the corners of the rect and of its texels.
typedef struct Patch {
    double start, length, first_texel, texels;
    double period; // of its texels, or 0
} Patch;

// In too little room the first margin stays whole, and the last is cut.
static void cut_axis(const NinePatchStyle *style, int axis, double length, double texels,
                     Patch *patches) {
    const double before = style->margins[axis], after = style->margins[axis + 2],
                 from = min_double(before, length), to = max_double(length - after, from),
                 middle = texels - before - after;
    const AxisStretch mode = middle > 0 ? (AxisStretch)style->stretch[axis] : AXIS_STRETCH;
    const double shown = mode == AXIS_STRETCH ? middle
                         : mode == AXIS_TILE
                             ? to - from
                             : middle * max_double(floor((to - from) / middle + 0.5), 1);
    patches[0] = (Patch){0, from, 0, from, 0};
    patches[1] = (Patch){from, to - from, before, shown, mode == AXIS_STRETCH ? 0 : middle};
    patches[2] = (Patch){to, length - to, texels - (length - to), length - to, 0};
}

void paint_nine_patch(Painter *painter, SampledTexture texture, TexturedRect rect,
                      const NinePatchStyle *style) {
    if (painter->shader && painter->shader->traits.tells_corners_apart)
        stage_refuse(painter->stage, painted_object(painter),
                     "arclight does not draw a nine-patch whose vertex() uses VERTEX or UV");
    if (texture.texture && rect.from.width == 0 && rect.from.height == 0)
        rect.from = (Rect){0, 0, texture.texture->levels->width, texture.texture->levels->height};
    Patch columns[3], rows[3];
    cut_axis(style, 0, fabs(rect.to.width), rect.from.width, columns);
    cut_axis(style, 1, fabs(rect.to.height), rect.from.height, rows);
    for (int i = 0; i < 3 * 3; i++) {
        const Patch x = columns[i % 3], y = rows[i / 3];
        if (x.length <= 0 || y.length <= 0 || (i == 3 * 3 / 2 && !style->draw_center))
            continue;
        const Vec2 first = {rect.from.x + x.first_texel, rect.from.y + y.first_texel};
        Polygon quad =
            quad_of((Rect){rect.to.x + x.start, rect.to.y + y.start, x.length, y.length},
                    in_uv(texture, rect_at(first, (Vec2){x.texels, y.texels})), rect.color);
        quad.texture = texture;
        quad.region = in_uv(texture, rect.from);
        if (x.period > 0 || y.period > 0)
            quad.tile = in_uv(texture, rect_at(first, (Vec2){x.period, y.period}));
        paint(painter, quad, true);
    }
}
