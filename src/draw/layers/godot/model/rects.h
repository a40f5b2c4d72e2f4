// Rectangles and sizes, by axis: 0 is across, and 1 is down.
#pragma once

#include "scene/values/field.h"

static inline double along(Vec2 v, int axis) {
    return axis == 0 ? v.x : v.y;
}
static inline Vec2 on_axis(int axis, double own, double other) {
    return axis == 0 ? (Vec2){own, other} : (Vec2){other, own};
}
static inline Vec2 vec2_max(Vec2 a, Vec2 b) {
    return (Vec2){max_double(a.x, b.x), max_double(a.y, b.y)};
}
static inline Vec2 vec2_times(Vec2 a, Vec2 b) {
    return (Vec2){a.x * b.x, a.y * b.y};
}
static inline Vec2 vec2_over(Vec2 a, Vec2 b) {
    return (Vec2){a.x / b.x, a.y / b.y};
}
static inline Vec2 vec2_floor(Vec2 v) {
    return (Vec2){floor(v.x), floor(v.y)};
}
// As Godot turns a size into whole pixels.
static inline Vec2 vec2_trunc(Vec2 v) {
    return (Vec2){trunc(v.x), trunc(v.y)};
}

static inline Rect rect_at(Vec2 corner, Vec2 size) {
    return (Rect){corner.x, corner.y, size.x, size.y};
}
static inline Rect rect_of(Vec2 size) {
    return (Rect){0, 0, size.x, size.y};
}
static inline Vec2 rect_corner(Rect rect) {
    return (Vec2){rect.x, rect.y};
}
static inline Vec2 rect_size(Rect rect) {
    return (Vec2){rect.width, rect.height};
}
// With another start and length along one axis.
static inline Rect rect_with(Rect rect, int axis, double start, double length) {
    return axis == 0 ? (Rect){start, rect.y, length, rect.height}
                     : (Rect){rect.x, start, rect.width, length};
}
// By `times` each of the left, top, right and bottom.
static inline Rect rect_grown(Rect rect, const double sides[4], double times) {
    return (Rect){rect.x - times * sides[0], rect.y - times * sides[1],
                  rect.width + times * (sides[0] + sides[2]),
                  rect.height + times * (sides[1] + sides[3])};
}
static inline Rect rect_overlap(Rect a, Rect b) {
    const Vec2 low = vec2_max(rect_corner(a), rect_corner(b));
    const Rect both = {low.x, low.y, min_double(a.x + a.width, b.x + b.width) - low.x,
                       min_double(a.y + a.height, b.y + b.height) - low.y};
    return both.width > 0 && both.height > 0 ? both : (Rect){0};
}

// Godot keeps most numbers as floats, which decides where one rounds.
static inline double as_float(double number) {
    return (double)(float)clamp(number, -1e30, 1e30);
}

static const Color WHITE = {1, 1, 1, 1};

static inline Color color_times(Color a, Color b) {
    return (Color){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}
