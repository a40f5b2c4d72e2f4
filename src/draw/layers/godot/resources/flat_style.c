// StyleBoxFlat: rounded outlines that are filled, or joined into rings whose colours blend. It is
// smoothed by rings that fade out.
#include "base/exact.h"
#include "draw/layers/godot/resources/style_box.h"

#include <float.h>

enum { FINEST_DETAIL = 20, MAX_POINTS = 4 * (FINEST_DETAIL + 1) };

typedef struct FlatStyle {
    StyleBox style; // whose own margins are the widths of its border
    Color bg_color, border_color, shadow_color;
    int radii[4]; // clockwise from the top left
    double expand_margins[4], anti_aliasing_size;
    Vec2 skew, shadow_offset;
    int draw_center, border_blend, corner_detail, shadow_size, anti_aliasing;
} FlatStyle;

// What the outlines of one box share.
typedef struct Shape {
    Painter *painter;
    Rect frame; // whose corners have the radii; those of a rect within it have less
    double radii[4];
    Vec2 skew;
    Rect textured;               // where UV runs from 0 to 1
    bool is_square;              // neither round nor slanted
    int detail;                  // the straight pieces of a corner
    Vec2 arc[FINEST_DETAIL + 1]; // a cosine and a sine for each of their ends
} Shape;

// The sides that meet in each corner, by axis.
static const int CORNER_SIDES[4][2] = {{LEFT, TOP}, {RIGHT, TOP}, {RIGHT, BOTTOM}, {LEFT, BOTTOM}};

// Where two corners along a side would overlap, they give way as the insets across that side are
// to each other. What one cannot give, its neighbours do.
static void shrink_corners(const double radii[4], const double insets[4], Vec2 size, int axis,
                           double shrunk[4]) {
    double left[4], lack[4];
    for (int i = 0; i < 4; i++) {
        const int side = CORNER_SIDES[i][axis], across = axis == 0 ? i ^ 1 : 3 - i;
        const double both = insets[axis] + insets[axis + 2],
                     excess = max_double(radii[i] + radii[across] - along(size, axis), 0);
        left[i] = radii[i] - (both > 0 ? excess * insets[side] / both : 0);
        lack[i] = max_double(-left[i], 0);
    }
    for (int i = 0; i < 4; i++) {
        const double owed = lack[(i + 1) % 4] + lack[(i + 3) % 4],
                     kept = max_double(left[i] - owed, 0);
        shrunk[i] = radii[i] * kept /
                    max_double(radii[i] - max_double(owed - kept, 0), (double)FLT_EPSILON);
    }
}

// Clockwise, from where the top left corner leaves the left side.
static void trace(const Shape *shape, Rect rect, Color color, Corner *points) {
    const Rect frame = shape->frame;
    const double insets[] = {rect.x - frame.x, rect.y - frame.y,
                             frame.x + frame.width - rect.x - rect.width,
                             frame.y + frame.height - rect.y - rect.height};
    double radii[4], across[4], down[4];
    for (int i = 0; i < 4; i++)
        radii[i] = max_double(
            shape->radii[i] - min_double(insets[CORNER_SIDES[i][0]], insets[CORNER_SIDES[i][1]]),
            0);
    shrink_corners(radii, insets, rect_size(rect), 0, across);
    shrink_corners(radii, insets, rect_size(rect), 1, down);
    const Vec2 middle = vec2_madd(rect_corner(frame), rect_size(frame), 0.5);
    for (int i = 0; i < 4; i++) {
        const Vec2 outwards = {CORNER_SIDES[i][0] == LEFT ? -1 : 1,
                               CORNER_SIDES[i][1] == TOP ? -1 : 1},
                   tip = {rect.x + (outwards.x > 0 ? rect.width : 0),
                          rect.y + (outwards.y > 0 ? rect.height : 0)},
                   reach = {across[i] * outwards.x, down[i] * outwards.y};
        for (int step = 0; step <= shape->detail; step++) {
            const Vec2 round = shape->arc[i % 2 == 0 ? step : shape->detail - step],
                       at = vec2_add(vec2_sub(tip, reach), vec2_times(reach, round)),
                       slanted = {at.x - shape->skew.x * (at.y - middle.y),
                                  at.y - shape->skew.y * (at.x - middle.x)};
            *points++ = (Corner){slanted,
                                 vec2_over(vec2_sub(slanted, rect_corner(shape->textured)),
                                           rect_size(shape->textured)),
                                 color};
        }
    }
}

// In upright strips, from left to right.
static void fill(const Shape *shape, Rect rect, Color color) {
    Corner points[MAX_POINTS];
    const int last = 4 * (shape->detail + 1) - 1;
    if (shape->is_square && !shape->painter->shader) {
        paint_rect(shape->painter, rect, color);
        return;
    }
    trace(shape, rect, color, points);
    for (int i = 0; i < last / 2; i++)
        paint_quad(shape->painter,
                   (Corner[]){points[i], points[i + 1], points[last - i - 1], points[last - i]},
                   true);
}

static void ring(const Shape *shape, Rect outer, Color outer_color, Rect inner, Color inner_color) {
    Corner outside[MAX_POINTS], inside[MAX_POINTS];
    const int count = 4 * (shape->detail + 1);
    trace(shape, outer, outer_color, outside);
    trace(shape, inner, inner_color, inside);
    for (int i = 0; i < count; i++) {
        const int next = (i + 1) % count;
        const Vec2 a = vec2_sub(inside[next].at, inside[i].at),
                   b = vec2_sub(outside[next].at, outside[i].at);
        const double rounding = 1e-9;
        const bool is_parallel = fabs(vec2_cross(a, b)) <= rounding * fabs(vec2_dot(a, b));
        paint_quad(shape->painter, (Corner[]){outside[i], outside[next], inside[next], inside[i]},
                   is_parallel);
    }
}

static Color clear(Color color) {
    color.a = 0;
    return color;
}

// By how much two lengths must shrink to fit in a third.
static double share_that_fits(double a, double b, double room) {
    return a + b > 0 ? min_double(room / (a + b), 1) : 1;
}

static void fit_borders_and_radii(const FlatStyle *flat, Vec2 size, double borders[4],
                                  double radii[4]) {
    const double *widths = flat->style.own_margins;
    size = vec2_max(size, (Vec2){0, 0});
    for (int side = 0; side < 4; side++)
        borders[side] = widths[side] * share_that_fits(widths[side], widths[(side + 2) % 4],
                                                       along(size, side % 2));
    for (int i = 0; i < 4; i++) {
        radii[i] = HUGE_VAL;
        for (int axis = 0; axis < 2; axis++) {
            const double room = along(size, axis), other = flat->radii[axis == 0 ? i ^ 1 : 3 - i];
            radii[i] = min_double(
                radii[i], min_double(flat->radii[i] * share_that_fits(flat->radii[i], other, room),
                                     room - borders[(CORNER_SIDES[i][axis] + 2) % 4]));
        }
    }
}

static void draw_shadow(Shape shape, const FlatStyle *flat, Rect rect) {
    const double size = flat->shadow_size;
    shape.frame = rect_at(vec2_add(rect_corner(rect), flat->shadow_offset), rect_size(rect));
    ring(&shape, rect_grown(shape.frame, (const double[]){1, 1, 1, 1}, size),
         clear(flat->shadow_color), shape.frame, flat->shadow_color);
    if (flat->draw_center)
        fill(&shape, shape.frame, flat->shadow_color);
}

// The sides with a border are smoothed by that, and the others by the fill.
typedef struct Smoothing {
    double of_border[4], of_fill[4];
} Smoothing;

static void draw_smoothly(const Shape *shape, const FlatStyle *flat, const Smoothing *smoothing,
                          Rect whole, Rect inside, bool has_border) {
    const bool blends = flat->border_blend && has_border;
    const Color border = flat->border_color,
                under = flat->draw_center ? flat->bg_color : clear(border);
    if (flat->draw_center && !blends) {
        const Rect solid = rect_grown(inside, smoothing->of_fill, -0.5);
        fill(shape, solid, flat->bg_color);
        ring(shape, rect_grown(inside, smoothing->of_fill, 0.5), clear(flat->bg_color), solid,
             flat->bg_color);
    }
    if (!has_border)
        return;
    const Rect outer = rect_grown(shape->frame, smoothing->of_border, 0.5),
               inner = rect_grown(inside, smoothing->of_border, 0.5);
    ring(shape, outer, border, blends ? inside : inner, blends ? under : border);
    if (!blends)
        ring(shape, inner, border, rect_grown(inside, smoothing->of_border, -0.5), under);
    ring(shape, rect_grown(whole, smoothing->of_border, 0.5), clear(border), outer, border);
}

static void draw_flat(Painter *painter, const StyleBox *style, Rect rect) {
    const double nothing = 1e-5;
    const FlatStyle *flat = (const FlatStyle *)style;
    const Rect whole = rect_grown(rect, flat->expand_margins, 1);
    if (fabs(whole.width) < nothing || fabs(whole.height) < nothing)
        return;
    bool has_border = false, is_round = false;
    for (int i = 0; i < 4; i++) {
        has_border |= style->own_margins[i] > 0;
        is_round |= flat->radii[i] > 0;
    }
    const bool is_square =
                   !is_round && fabs(flat->skew.x) < nothing && fabs(flat->skew.y) < nothing,
               is_smooth = flat->anti_aliasing && !is_square;
    const double fade =
        is_smooth ? clamp(flat->anti_aliasing_size, 0.01, 10) / painter->stage->zoom : 0;
    Smoothing smoothing = {{0}, {0}};
    for (int side = 0; side < 4; side++)
        (style->own_margins[side] > 0 ? smoothing.of_border : smoothing.of_fill)[side] = fade;
    Shape shape = {painter,
                   rect_grown(whole, smoothing.of_border, -1),
                   .skew = flat->skew,
                   rect_grown(whole, (const double[]){1, 1, 1, 1}, fade),
                   is_square,
                   .detail = is_round ? (int)clamp(flat->corner_detail, 1, FINEST_DETAIL) : 1};
    for (int step = 0; step <= shape.detail; step++)
        shape.arc[step] =
            (Vec2){exact_cos(step / (4.0 * shape.detail)), exact_sin(step / (4.0 * shape.detail))};
    double borders[4];
    fit_borders_and_radii(flat, rect_size(whole), borders, shape.radii);
    const Rect inside = rect_grown(whole, borders, -1);
    const bool blends = flat->border_blend && has_border;
    if (flat->shadow_size > 0)
        draw_shadow(shape, flat, whole);
    if (has_border && !is_smooth)
        ring(&shape, whole, flat->border_color, inside,
             !blends             ? flat->border_color
             : flat->draw_center ? flat->bg_color
                                 : clear(flat->border_color));
    if (flat->draw_center && (!is_smooth || blends))
        fill(&shape, inside, flat->bg_color);
    if (is_smooth)
        draw_smoothly(&shape, flat, &smoothing, whole, inside, has_border);
}

static void keep_whole(Object *object, const Property *property) {
    double *width = member_of(object, property);
    *width = trunc(*width);
}

static const Property FLAT_PROPERTIES[] = {
    {PROPERTY(FlatStyle, bg_color, COLOR), .initial = {0.6, 0.6, 0.6, 1}},
    {PROPERTY(FlatStyle, draw_center, BOOL), .initial = {true}},
    {PROPERTY(FlatStyle, skew, VEC2)},
    SIDES("border_width_", StyleBox, own_margins, NUMBER, .changed = keep_whole),
    {PROPERTY(FlatStyle, border_color, COLOR), .initial = {0.8, 0.8, 0.8, 1}},
    {PROPERTY(FlatStyle, border_blend, BOOL)},
    {NAMED("corner_radius_top_left", FlatStyle, radii[0], INTEGER)},
    {NAMED("corner_radius_top_right", FlatStyle, radii[1], INTEGER)},
    {NAMED("corner_radius_bottom_right", FlatStyle, radii[2], INTEGER)},
    {NAMED("corner_radius_bottom_left", FlatStyle, radii[3], INTEGER)},
    {PROPERTY(FlatStyle, corner_detail, INTEGER), .initial = {8}},
    SIDES("expand_margin_", FlatStyle, expand_margins, NUMBER, .initial = {0}),
    {PROPERTY(FlatStyle, shadow_color, COLOR), .initial = {0, 0, 0, 0.6}},
    {PROPERTY(FlatStyle, shadow_size, INTEGER)},
    {PROPERTY(FlatStyle, shadow_offset, VEC2)},
    {PROPERTY(FlatStyle, anti_aliasing, BOOL), .initial = {true}},
    {PROPERTY(FlatStyle, anti_aliasing_size, NUMBER), .initial = {1}},
};
const StyleBoxClass FLAT_STYLE_CLASS = {
    {CLASS("StyleBoxFlat", STYLE_BOX_CLASS, FlatStyle), PROPERTIES(FLAT_PROPERTIES)}, draw_flat};
