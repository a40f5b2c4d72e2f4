#include "picture/svg/paint.h"

#include <string.h>

enum { MAX_TEMPLATES = 16 };

// A gradient, and those that it takes what it lacks from.
typedef struct Gradient {
    const Element *chain[MAX_TEMPLATES];
    int count;
} Gradient;

typedef struct Stops {
    const SvgStop *items;
    int count;
} Stops;

static Gradient gradient_from(SvgReader *reader, const Element *element) {
    Gradient gradient = {0};
    while (element) {
        if (gradient.count == MAX_TEMPLATES)
            svg_refuse(reader, element, "gradients name each other in a cycle, or over %d deep",
                       MAX_TEMPLATES);
        gradient.chain[gradient.count++] = element;
        const char *next = element_attribute(element, "href");
        element = next ? find_reference(reader, element, next) : NULL;
    }
    return gradient;
}

static SvgValue gradient_value(const Gradient *gradient, const char *name) {
    SvgValue value = {.name = name};
    for (int i = 0; i < gradient->count && !value.text; i++)
        value = (SvgValue){gradient->chain[i], name, element_attribute(gradient->chain[i], name)};
    return value;
}

static Stops read_stops(SvgReader *reader, const Element *gradient) {
    const Address key = address_of(gradient);
    Stops *stops = map_get(&reader->made, &key, sizeof key);
    if (stops)
        return *stops;
    size_t room = 0;
    for (const Element *child = gradient->children; child; child = child->next)
        room++;
    SvgStop *items = svg_check(reader, arena_alloc(&reader->svg->arena, room, sizeof *items));
    stops = svg_check(reader, arena_alloc(&reader->working, 1, sizeof *stops));
    stops->items = items;
    for (const Element *child = gradient->children; child; child = child->next) {
        if (strcmp(child->name, "stop") != 0)
            continue;
        const Instance stop = {&(Instance){.element = gradient}, .element = child};
        const SvgValue color = attribute_of(&stop, "stop-color");
        SvgStop *own = &items[stops->count++];
        own->offset = clamp(read_length(reader, attribute_of(&stop, "offset"), 1, 0),
                            own > items ? own[-1].offset : 0, 1);
        own->color = color.text ? read_svg_color(reader, color, &stop) : (Color){.a = 1};
        own->color.a *= read_opacity(reader, attribute_of(&stop, "stop-opacity"));
    }
    if (!map_put(&reader->made, &key, sizeof key, stops))
        svg_check(reader, NULL);
    return *stops;
}

static Vec2 gradient_point(SvgReader *reader, const Gradient *gradient, const char *x,
                           const char *y, Vec2 whole, Vec2 fallback) {
    const double across = read_length(reader, gradient_value(gradient, x), whole.x, fallback.x);
    return (Vec2){across, read_length(reader, gradient_value(gradient, y), whole.y, fallback.y)};
}

// From the paint's own coordinates to those that the gradient is written in.
static Affine lay_out(SvgReader *reader, const Gradient *gradient, Vec2 whole, SvgPaint *paint) {
    if (paint->kind == SVG_LINEAR) {
        const Vec2 from = gradient_point(reader, gradient, "x1", "y1", whole, (Vec2){0, 0}),
                   to = gradient_point(reader, gradient, "x2", "y2", whole, (Vec2){whole.x, 0}),
                   way = vec2_sub(to, from);
        return (Affine){{way.x, -way.y, way.y, way.x}, from};
    }
    const double diagonal = diagonal_of(whole),
                 radius =
                     read_length(reader, gradient_value(gradient, "r"), diagonal, diagonal / 2);
    const Vec2 centre = gradient_point(reader, gradient, "cx", "cy", whole, vec2_scale(whole, 0.5)),
               focus = gradient_point(reader, gradient, "fx", "fy", whole, centre);
    if (radius > 0) {
        paint->focus = vec2_scale(vec2_sub(focus, centre), 1 / radius);
        paint->focus_radius =
            read_length(reader, gradient_value(gradient, "fr"), diagonal, 0) / radius;
    }
    return (Affine){{radius, 0, 0, radius}, centre};
}

static SvgPaint read_gradient(SvgReader *reader, const Element *element, const Instance *shape,
                              Extent box) {
    const bool is_linear = strcmp(element->name, "linearGradient") == 0;
    if (!is_linear && strcmp(element->name, "radialGradient") != 0)
        svg_refuse(reader, element, "arclight does not paint with a <%.60s>", element->name);
    const Gradient gradient = gradient_from(reader, element);
    Stops stops = {0};
    for (int i = 0; i < gradient.count && stops.count == 0; i++)
        stops = read_stops(reader, gradient.chain[i]);
    const bool is_in_user_space = read_word(reader, gradient_value(&gradient, "gradientUnits"),
                                            WORDS("objectBoundingBox", "userSpaceOnUse"));
    SvgPaint paint = {is_linear ? SVG_LINEAR : SVG_RADIAL,
                      {.a = 1},
                      stops.items,
                      stops.count,
                      .spread =
                          (SvgSpread)read_word(reader, gradient_value(&gradient, "spreadMethod"),
                                               WORDS("pad", "reflect", "repeat"))};
    const Affine own =
        lay_out(reader, &gradient, is_in_user_space ? shape->viewport : (Vec2){1, 1}, &paint);
    const Affine units =
        affine_product(is_in_user_space ? NO_TRANSFORM : stretch_over(box),
                       read_transform(reader, gradient_value(&gradient, "gradientTransform")));
    if (stops.count == 0 || !isnormal(matrix_area(units.matrix)))
        return (SvgPaint){0};
    if (!isnormal(matrix_area(own.matrix)))
        return (SvgPaint){.color = stops.items[stops.count - 1].color};
    paint.to_gradient = affine_inverse(affine_product(units, own));
    return paint;
}

SvgPaint read_paint(SvgReader *reader, SvgValue value, const Instance *shape, Extent box) {
    value.text += strspn(value.text, SPACES);
    if (strncmp(value.text, "url(", strlen("url(")) == 0) {
        const Element *server = find_reference(reader, shape->element, value.text);
        if (server)
            return read_gradient(reader, server, shape, box);
        value.text += strcspn(value.text, ")"); // a colour may follow, to fall back on
        value.text += strspn(value.text, ")" SPACES);
    }
    if (!*value.text || strncmp(value.text, "none", strlen("none")) == 0)
        return (SvgPaint){0};
    return (SvgPaint){.color = read_svg_color(reader, value, shape)};
}
