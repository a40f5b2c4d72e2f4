// Line2D: a strip of triangles with an upper and a lower edge, with joints and caps.
#include "base/exact.h"
#include "draw/layers/godot/resources/ramps.h"
#include "draw/layers/godot/resources/texture.h"

enum { SHARP_JOINTS, BEVELLED_JOINTS, ROUND_JOINTS, JOINT_MODES };
enum { NO_CAP, BOX_CAP, ROUND_CAP, CAP_MODES };
enum { UNTEXTURED, TEXTURE_TILED, TEXTURE_STRETCHED, TEXTURE_MODES };
enum { UPPER, LOWER };

typedef struct LineNode {
    CanvasItem item;
    Variant points;
    Object *width_curve, *gradient, *texture;
    Color default_color;
    double width, sharp_limit;
    int closed, texture_mode, joint_mode, begin_cap_mode, end_cap_mode, round_precision;
} LineNode;

typedef struct Strip {
    Painter *painter;
    const LineNode *line;
    SampledTexture texture;
    ColorRamp colors;
    BakedCurve widths;
    double length, u_per_pixel;
    double distance; // so far
    Corner ends[2];
} Strip;

// Half of the width, at a share of the length.
static double half_width(const Strip *strip, double share) {
    return strip->line->width / 2 *
           (strip->line->width_curve ? baked_curve_at(&strip->widths, share) : 1);
}

static Color color_at(const Strip *strip, double share) {
    return strip->line->gradient ? color_ramp_at(&strip->colors, share)
                                 : strip->line->default_color;
}

static Vec2 heading(Vec2 from, Vec2 to) {
    const Vec2 way = vec2_sub(to, from);
    return way.x == 0 && way.y == 0 ? way : vec2_unit(way);
}

static Vec2 upwards(Vec2 forwards) {
    return (Vec2){forwards.y, -forwards.x};
}

static void start_at(Strip *strip, const Vec2 places[2], Color color) {
    for (int side = UPPER; side <= LOWER; side++)
        strip->ends[side] =
            (Corner){places[side],
                     {strip->distance * strip->u_per_pixel, strip->u_per_pixel > 0 ? side : 0},
                     color};
}

static void go_on_to(Strip *strip, const Vec2 places[2], Color color) {
    const Corner upper = strip->ends[UPPER], lower = strip->ends[LOWER];
    start_at(strip, places, color);
    paint_triangle(strip->painter, upper, strip->ends[LOWER], lower, strip->texture);
    paint_triangle(strip->painter, upper, strip->ends[UPPER], strip->ends[LOWER], strip->texture);
}

// Moves one end alone.
static bool swing_to(Strip *strip, int side, Vec2 place) {
    const Corner before = strip->ends[side];
    strip->ends[side].at = place;
    return paint_triangle(strip->painter, before, strip->ends[side], strip->ends[!side],
                          strip->texture);
}

static void swing_round(Strip *strip, int side, Vec2 centre, Vec2 to) {
    const Vec2 arm = vec2_sub(strip->ends[side].at, centre), last = vec2_sub(to, centre);
    const double turns = exact_atan2(vec2_cross(arm, last), vec2_dot(arm, last)),
                 step = 0.5 / max_int(strip->line->round_precision, 1);
    for (int i = 1;
         i * step < fabs(turns) &&
         swing_to(
             strip, side,
             vec2_add(centre, matrix_apply(matrix_turn(turns < 0 ? -i * step : i * step), arm)));)
        i++;
    swing_to(strip, side, vec2_add(centre, matrix_apply(matrix_turn(turns), arm)));
}

// Half a disc from the upper edge, against the clock if `turns` is below 0. `u_reach` is its radius
// in u.
static void add_round_cap(const Strip *strip, Corner centre, Vec2 arm, double turns,
                          double u_reach) {
    const int steps = max_int(strip->line->round_precision, 1);
    const bool is_textured = strip->u_per_pixel > 0;
    Corner before = centre;
    for (int i = 0; i <= steps; i++) {
        const Matrix turn = matrix_turn(turns * i / steps);
        const Vec2 round =
            vec2_times(matrix_apply(turn, (Vec2){0, -1}), (Vec2){u_reach, is_textured ? 0.5 : 0});
        const Corner rim = {vec2_add(centre.at, matrix_apply(turn, arm)),
                            vec2_add(centre.uv, round), centre.color};
        if (i > 0 && !paint_triangle(strip->painter, centre, before, rim, strip->texture))
            return;
        before = rim;
    }
}

// Where two edges cross, if they do within their lengths.
static bool find_crossing(Vec2 from, Vec2 to, Vec2 other_from, Vec2 other_to, Vec2 *crossing) {
    const double nothing = 1e-5;
    const Vec2 way = vec2_sub(to, from);
    const double length = vec2_dot(way, way);
    if (length <= 0)
        return false;
    const double first = vec2_cross(way, vec2_sub(other_from, from)) / length,
                 second = vec2_cross(way, vec2_sub(other_to, from)) / length;
    if ((first < -nothing && second < -nothing) || (first > nothing && second > nothing) ||
        fabs(first - second) < nothing)
        return false;
    const double share =
        vec2_dot(vec2_sub(vec2_mix(other_from, other_to, first / (first - second)), from), way) /
        length;
    *crossing = vec2_madd(from, way, share);
    return share >= 0 && share <= 1;
}

// Where the strip comes into a corner, and where it leaves.
typedef struct Joint {
    Vec2 in[2], out[2];
    int outer; // side
    bool is_sharp, edges_cross;
} Joint;

static Joint joint_at(const Strip *strip, Vec2 before, Vec2 at, Vec2 after, double half) {
    const Vec2 up_in = upwards(heading(before, at)), up_out = upwards(heading(at, after));
    Joint joint = {.outer = vec2_dot(up_in, heading(at, after)) > 0 ? LOWER : UPPER};
    const Vec2 in = vec2_scale(up_in, joint.outer == LOWER ? half : -half),
               out = vec2_scale(up_out, joint.outer == LOWER ? half : -half);
    Vec2 inner = {0, 0};
    joint.edges_cross = find_crossing(vec2_add(before, in), vec2_add(at, in), vec2_add(at, out),
                                      vec2_add(after, out), &inner);
    const Vec2 mitre = vec2_sub(at, inner);
    joint.is_sharp = joint.edges_cross && strip->line->joint_mode == SHARP_JOINTS &&
                     !(vec2_length(mitre) > fabs(half) * strip->line->sharp_limit);
    joint.in[!joint.outer] = joint.edges_cross ? inner : vec2_add(at, in);
    joint.out[!joint.outer] = joint.edges_cross ? inner : vec2_add(at, out);
    joint.in[joint.outer] = joint.is_sharp ? vec2_add(at, mitre) : vec2_sub(at, in);
    joint.out[joint.outer] = joint.is_sharp ? vec2_add(at, mitre) : vec2_sub(at, out);
    return joint;
}

static void pass_joint(Strip *strip, const Joint *joint, Vec2 at, Color color) {
    if (joint->is_sharp)
        return;
    if (strip->line->joint_mode == ROUND_JOINTS)
        swing_round(strip, joint->outer, at, joint->out[joint->outer]);
    else
        swing_to(strip, joint->outer, joint->out[joint->outer]);
    if (!joint->edges_cross)
        start_at(strip, joint->out, color);
}

static void add_cap(Strip *strip, Vec2 at, Vec2 forwards, bool is_last) {
    const int mode = is_last ? strip->line->end_cap_mode : strip->line->begin_cap_mode;
    const double half = half_width(strip, is_last),
                 beyond = mode == BOX_CAP ? (is_last ? half : -half) : 0;
    const Vec2 arm = vec2_scale(upwards(forwards), half), end = vec2_madd(at, forwards, beyond),
               places[] = {vec2_add(end, arm), vec2_sub(end, arm)};
    const Color color = color_at(strip, is_last ? HUGE_VAL : -HUGE_VAL);
    const bool is_stretched = strip->line->texture_mode == TEXTURE_STRETCHED;
    if (is_last) {
        strip->distance += beyond;
        go_on_to(strip, places, color);
    } else { // Godot starts a stretched texture twice as far in
        strip->distance = mode == ROUND_CAP ? (is_stretched ? 2 * half : half) : 0;
        start_at(strip, places, color);
    }
    const double u = strip->ends[UPPER].uv.x;
    if (mode == ROUND_CAP)
        add_round_cap(strip, (Corner){at, {u, strip->ends[LOWER].uv.y / 2}, color}, arm,
                      is_last ? 0.5 : -0.5, is_last ? half * strip->u_per_pixel : u);
    if (!is_last)
        strip->distance = mode == NO_CAP ? 0 : half;
}

static Strip strip_for(Painter *painter, const LineNode *line, const Vec2 *points, int count,
                       bool is_closed) {
    Stage *stage = painter->stage;
    Strip strip = {painter, line, texture_sampled(painter, line->texture),
                   color_ramp_of(stage, line->gradient),
                   .widths = baked_curve_of(stage, line->width_curve)};
    for (int i = !is_closed; i < count; i++)
        strip.length += vec2_length(vec2_sub(points[i], points[(i + count - 1) % count]));
    if (!is_closed)
        strip.length += (line->begin_cap_mode != NO_CAP) * half_width(&strip, 0) +
                        (line->end_cap_mode != NO_CAP) * half_width(&strip, 1);
    const Vec2 texels = vec2_max(texture_size(stage, line->texture), (Vec2){1, 1});
    strip.u_per_pixel = line->texture_mode == TEXTURE_TILED ? texels.y / (texels.x * line->width)
                        : line->texture_mode == TEXTURE_STRETCHED ? 1 / strip.length
                                                                  : 0;
    return strip;
}

static void draw(Painter *painter, int part) {
    (void)part;
    const LineNode *line = (const LineNode *)painter->item;
    const double *numbers = NULL;
    const int count = variant_numbers(&line->points, &numbers) / 2;
    const Vec2 *points = (const Vec2 *)(const void *)numbers;
    if (count < 2 || line->width <= 0)
        return;
    const bool is_closed = line->closed && count > 2;
    Strip strip = strip_for(painter, line, points, count, is_closed);
    if (strip.length < 1e-5)
        return;
    if (!is_closed)
        add_cap(&strip, points[0], heading(points[0], points[1]), false);
    for (int i = !is_closed; i < (is_closed ? count + 1 : count - 1) && !painter->stage->refusal;
         i++) {
        const Vec2 before = points[(i + count - 1) % count], at = points[i % count];
        strip.distance += i > 0 ? vec2_length(vec2_sub(at, before)) : 0;
        const double share = strip.distance / strip.length;
        const Joint joint =
            joint_at(&strip, before, at, points[(i + 1) % count], half_width(&strip, share));
        (i == 0 ? start_at : go_on_to)(&strip, joint.in, color_at(&strip, share));
        if (i < count)
            pass_joint(&strip, &joint, at, color_at(&strip, share));
    }
    if (is_closed)
        return;
    strip.distance += vec2_length(vec2_sub(points[count - 1], points[count - 2]));
    add_cap(&strip, points[count - 1], heading(points[count - 2], points[count - 1]), true);
}

static const Property LINE_PROPERTIES[] = {
    {PROPERTY(LineNode, points, VARIANT)},
    {PROPERTY(LineNode, closed, BOOL)},
    {PROPERTY(LineNode, width, NUMBER), .initial = {10}},
    {PROPERTY(LineNode, width_curve, RESOURCE), .of = &CURVE_CLASS},
    {PROPERTY(LineNode, default_color, COLOR), WHITE_AT_FIRST},
    {PROPERTY(LineNode, gradient, RESOURCE), .of = &GRADIENT_CLASS},
    {PROPERTY(LineNode, texture, RESOURCE), .of = &TEXTURE_CLASS},
    {PROPERTY(LineNode, texture_mode, INTEGER), .choices = TEXTURE_MODES},
    {PROPERTY(LineNode, joint_mode, INTEGER), .choices = JOINT_MODES},
    {PROPERTY(LineNode, begin_cap_mode, INTEGER), .choices = CAP_MODES},
    {PROPERTY(LineNode, end_cap_mode, INTEGER), .choices = CAP_MODES},
    {PROPERTY(LineNode, sharp_limit, NUMBER), .initial = {2}},
    {PROPERTY(LineNode, round_precision, INTEGER), .initial = {8}},
};
// Godot 4 ignores `antialiased` too.
const GodotClass LINE_CLASS = {CLASS("Line2D", NODE_2D_CLASS, LineNode),
                               PROPERTIES(LINE_PROPERTIES), .ignored = "antialiased", .draw = draw,
                               1};
