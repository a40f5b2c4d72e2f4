#include "picture/svg/shapes.h"

#include "picture/svg/values.h"
#include "vector/path_data.h"

#include <string.h>

static double across(SvgReader *reader, const Instance *instance, const char *name) {
    return read_length(reader, attribute_of(instance, name), instance->viewport.x, 0);
}

static double down(SvgReader *reader, const Instance *instance, const char *name) {
    return read_length(reader, attribute_of(instance, name), instance->viewport.y, 0);
}

// Where one is not given, it is the other.
static Vec2 radii_of(SvgReader *reader, const Instance *instance) {
    const double x = read_length(reader, attribute_of(instance, "rx"), instance->viewport.x, -1),
                 y = read_length(reader, attribute_of(instance, "ry"), instance->viewport.y, -1);
    return (Vec2){max_double(x < 0 ? y : x, 0), max_double(y < 0 ? x : y, 0)};
}

static const Outline *finish(SvgReader *reader, Pen *pen) {
    return svg_check(reader, pen_finish(pen, &reader->svg->arena));
}

static const Outline *rounded_outline(SvgReader *reader, Rect rect, Vec2 radii) {
    Pen pen = {0};
    if (rect.width <= 0 || rect.height <= 0)
        return finish(reader, &pen);
    const bool is_round = radii.x > 0 && radii.y > 0;
    const double x = is_round ? min_double(radii.x, rect.width / 2) : 0,
                 y = is_round ? min_double(radii.y, rect.height / 2) : 0;
    const double left = rect.x, top = rect.y, right = left + rect.width, bottom = top + rect.height;
    // The end of each side, and of the corner after it.
    const Vec2 ends[] = {{right - x, top},    {right, top + y},   {right, bottom - y},
                         {right - x, bottom}, {left + x, bottom}, {left, bottom - y},
                         {left, top + y},     {left + x, top}};
    pen_move(&pen, ends[COUNT_OF(ends) - 1]);
    for (int i = 0; i < COUNT_OF(ends); i += 2) {
        pen_line(&pen, ends[i]);
        pen_arc(&pen, (Arc){{x, y}, .is_clockwise = true}, ends[i + 1]);
    }
    pen_close(&pen);
    return finish(reader, &pen);
}

const Outline *rectangle_outline(SvgReader *reader, Rect rect) {
    return rounded_outline(reader, rect, (Vec2){0, 0});
}

// It starts at the right, which shows in dashes.
static const Outline *ellipse_outline(SvgReader *reader, const Instance *instance, Vec2 radii) {
    const Vec2 centre = {across(reader, instance, "cx"), down(reader, instance, "cy")};
    Pen pen = {0};
    if (radii.x > 0 && radii.y > 0) {
        pen_move(&pen, (Vec2){centre.x + radii.x, centre.y});
        for (int side = -1; side <= 1; side += 2)
            pen_arc(&pen, (Arc){radii, .is_clockwise = true},
                    (Vec2){centre.x + side * radii.x, centre.y});
        pen_close(&pen);
    }
    return finish(reader, &pen);
}

static const Outline *joined_outline(SvgReader *reader, const double *numbers, int count,
                                     bool is_closed) {
    Pen pen = {0};
    for (int i = 0; i + 1 < count; i += 2)
        (i == 0 ? pen_move : pen_line)(&pen, (Vec2){numbers[i], numbers[i + 1]});
    if (is_closed)
        pen_close(&pen);
    return finish(reader, &pen);
}

static const Outline *path_outline(SvgReader *reader, const Instance *instance) {
    const char *text = own_value(instance, "d");
    if (!text || !text[strspn(text, SPACES)] || strcmp(text, "none") == 0)
        return finish(reader, &(Pen){0});
    arc_error cause;
    const Outline *outline = parse_path_data(&text, &reader->svg->arena, &cause);
    if (!outline && cause.status != ARC_NO_MEMORY)
        svg_refuse(reader, instance->element, "in the data of this <path>, at \"%.20s\": %.300s",
                   text, cause.message);
    return svg_check(reader, outline);
}

static const Outline *make_outline(SvgReader *reader, const Instance *instance) {
    const char *name = instance->element->name;
    if (strcmp(name, "path") == 0)
        return path_outline(reader, instance);
    if (strcmp(name, "rect") == 0) {
        Rect rect = {.x = across(reader, instance, "x")};
        rect.y = down(reader, instance, "y");
        rect.width = across(reader, instance, "width");
        rect.height = down(reader, instance, "height");
        return rounded_outline(reader, rect, radii_of(reader, instance));
    }
    if (strcmp(name, "ellipse") == 0)
        return ellipse_outline(reader, instance, radii_of(reader, instance));
    if (strcmp(name, "circle") == 0) {
        const double radius =
            read_length(reader, attribute_of(instance, "r"), diagonal_of(instance->viewport), 0);
        return ellipse_outline(reader, instance, (Vec2){radius, radius});
    }
    if (strcmp(name, "line") == 0) {
        const double ends[] = {across(reader, instance, "x1"), down(reader, instance, "y1"),
                               across(reader, instance, "x2"), down(reader, instance, "y2")};
        return joined_outline(reader, ends, COUNT_OF(ends), false);
    }
    if (strcmp(name, "polyline") != 0 && strcmp(name, "polygon") != 0)
        return NULL;
    int count = 0;
    const double *numbers = read_lengths(reader, attribute_of(instance, "points"), 0, &count);
    return joined_outline(reader, numbers, count, strcmp(name, "polygon") == 0);
}

// The uses of an element share it.
const Outline *shape_outline(SvgReader *reader, const Instance *instance) {
    const struct {
        Address element;
        Vec2 viewport;
    } key = {address_of(instance->element), instance->viewport};
    const Outline *outline = map_get(&reader->made, &key, sizeof key);
    if (!outline && (outline = make_outline(reader, instance)) &&
        !map_put(&reader->made, &key, sizeof key, outline))
        svg_check(reader, NULL);
    return outline;
}

Extent outline_geometry(SvgReader *reader, const Outline *outline) {
    const double precision = 1e-4; // of its size
    const Address key = address_of(outline);
    Extent *extent = map_get(&reader->made, &key, sizeof key);
    if (extent || outline->count == 0)
        return extent ? *extent : NO_EXTENT;
    extent = svg_check(reader, arena_alloc(&reader->working, 1, sizeof *extent));
    const double size = vec2_length(vec2_sub(outline->extent.high, outline->extent.low));
    Polylines lines = {0};
    polylines_add_outline(&lines, outline, (Vec2){0, 0}, (Flatness){size * precision, HUGE_VAL});
    // Past the limit, drawing it fails anyway.
    const bool has_memory = !polylines_have_failed(&lines) || polylines_are_too_many(&lines);
    *extent = polylines_extent(&lines);
    polylines_free(&lines);
    if (!has_memory || !map_put(&reader->made, &key, sizeof key, extent))
        svg_check(reader, NULL);
    return *extent;
}
