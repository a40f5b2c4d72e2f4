// Turns the elements into the tree of svg.h.
#include "base/progress.h"
#include "picture/svg/paint.h"
#include "picture/svg/shapes.h"
#include "picture/svg/styles.h"

#include <string.h>

static SvgNode *read_element(SvgReader *reader, const Instance *parent, const Element *element);

static bool is_among(const char *name, const char *const *words) {
    while (*words && strcmp(*words, name) != 0)
        words++;
    return *words != NULL;
}

static SvgNode *new_node(SvgReader *reader) {
    SvgNode *node = svg_check(reader, arena_alloc(&reader->svg->arena, 1, sizeof *node));
    *node = (SvgNode){.transform = NO_TRANSFORM, 1, .geometry = NO_EXTENT, NO_EXTENT};
    return node;
}

// `before` is the last child so far, or NULL. Returns the new one.
static SvgNode *adopt(SvgNode *group, SvgNode *before, SvgNode *child) {
    *(before ? &before->next : &group->children) = child;
    group->geometry =
        extent_union(group->geometry, affine_extent(child->transform, child->geometry));
    group->bounds = extent_union(group->bounds, affine_extent(child->transform, child->bounds));
    return child;
}

static SvgNode *wrapped(SvgReader *reader, SvgNode *child) {
    SvgNode *group = new_node(reader);
    adopt(group, NULL, child);
    return group;
}

static SvgNode *figure_node(SvgReader *reader, SvgFigure figure, Extent geometry) {
    SvgNode *node = new_node(reader);
    SvgFigure *kept = svg_check(reader, arena_alloc(&reader->svg->arena, 1, sizeof *kept));
    *kept = figure;
    const double spike = figure.stroke.join == JOIN_MITER ? figure.stroke.miter_limit : 0,
                 reach = figure.stroke.width * max_double(spike / 2, 1);
    node->figure = kept;
    node->geometry = geometry;
    node->bounds = (Extent){vec2_sub(figure.outline->extent.low, (Vec2){reach, reach}),
                            vec2_add(figure.outline->extent.high, (Vec2){reach, reach})};
    return node;
}

static SvgNode *clipped_to(SvgReader *reader, SvgNode *node, Rect rect) {
    const SvgFigure white = {rectangle_outline(reader, rect), .paint.color = {1, 1, 1, 1},
                             .antialias = true};
    SvgNode *group = wrapped(reader, node);
    group->mask = figure_node(reader, white, NO_EXTENT);
    return group;
}

static Instance enter(SvgReader *reader, const Instance *parent, const Element *element) {
    if (parent->depth == MAX_SVG_NESTING)
        svg_refuse(reader, element,
                   "elements name each other in a cycle, or nest past the limit of %d",
                   MAX_SVG_NESTING);
    if (++reader->work > MAX_SVG_ELEMENTS)
        svg_refuse(reader, element, "with each use, the elements are over the limit of %d",
                   MAX_SVG_ELEMENTS);
    if (!progress_check(reader->error))
        longjmp(reader->escape, 1);
    return (Instance){parent->element ? parent : NULL, element, parent->viewport, parent->depth + 1,
                      parent->is_in_clip};
}

// A <switch> draws only the first that it can, but ThorVG takes it for a group.
static SvgNode *read_children(SvgReader *reader, const Instance *instance) {
    SvgNode *group = new_node(reader), *last = NULL;
    const bool chooses = strcmp(instance->element->name, "switch") == 0 && !reader->svg->is_godots;
    for (const Element *child = instance->element->children; child && !(chooses && last);
         child = child->next) {
        SvgNode *node = read_element(reader, instance, child);
        last = node ? adopt(group, last, node) : last;
    }
    return group;
}

// ---- Shapes ----

static void read_stroke(SvgReader *reader, const Instance *shape, SvgFigure *figure) {
    const double diagonal = diagonal_of(shape->viewport);
    StrokeStyle *stroke = &figure->stroke;
    stroke->width = read_length(reader, style_of(shape, "stroke-width", NULL), diagonal, 1);
    stroke->join = (Join)read_word(reader, style_of(shape, "stroke-linejoin", NULL),
                                   WORDS("miter", "round", "bevel"));
    stroke->cap = (LineCap)read_word(reader, style_of(shape, "stroke-linecap", NULL),
                                     WORDS("butt", "round", "square"));
    stroke->miter_limit =
        max_double(read_length(reader, style_of(shape, "stroke-miterlimit", NULL), 1, 4), 1);
    read_word(reader, attribute_of(shape, "vector-effect"), WORDS("none"));
    const SvgValue dashes = style_of(shape, "stroke-dasharray", "none");
    if (strcmp(dashes.text, "none") == 0)
        return;
    read_word(reader, attribute_of(shape, "pathLength"), WORDS(""));
    figure->dashes.lengths = read_lengths(reader, dashes, diagonal, &figure->dashes.count);
    figure->dashes.offset =
        read_length(reader, style_of(shape, "stroke-dashoffset", NULL), diagonal, 0);
    for (int i = 0; i < figure->dashes.count; i++)
        if (figure->dashes.lengths[i] < 0)
            svg_refuse_value(reader, shape->element, dashes.name, dashes.text);
}

static SvgNode *read_shape(SvgReader *reader, const Instance *shape, const Outline *outline) {
    SvgNode *group = new_node(reader), *last = NULL;
    const Extent box = group->geometry = outline_geometry(reader, outline);
    if (extent_is_empty(box) ||
        strcmp(inherited_value(shape, "visibility", "visible"), "visible") != 0)
        return group;
    const bool is_clip = shape->is_in_clip;
    for (const char *const *name = WORDS("marker", "marker-start", "marker-mid", "marker-end");
         !is_clip && *name; name++)
        read_word(reader, style_of(shape, *name, NULL), WORDS("none"));
    SvgFigure fill = {outline, .paint.color = {1, 1, 1, 1},
                      .antialias = !is_among(inherited_value(shape, "shape-rendering", ""),
                                             WORDS("crispEdges", "optimizeSpeed"))},
              stroke = {outline, .antialias = fill.antialias};
    fill.rule =
        (FillRule)read_word(reader, style_of(shape, is_clip ? "clip-rule" : "fill-rule", NULL),
                            WORDS("nonzero", "evenodd"));
    if (!is_clip) {
        fill.paint = read_paint(reader, style_of(shape, "fill", "black"), shape, box);
        fill.paint.color.a *= read_opacity(reader, style_of(shape, "fill-opacity", NULL));
        stroke.paint = read_paint(reader, style_of(shape, "stroke", "none"), shape, box);
        stroke.paint.color.a *= read_opacity(reader, style_of(shape, "stroke-opacity", NULL));
    }
    if (stroke.paint.color.a > 0)
        read_stroke(reader, shape, &stroke);
    const char *order = inherited_value(shape, "paint-order", ""), *first = strstr(order, "stroke");
    const bool is_stroke_under = first && !(strstr(order, "fill") && strstr(order, "fill") < first);
    for (int i = 0; i < 2; i++) {
        const bool is_stroke = i != is_stroke_under;
        if (is_stroke ? stroke.stroke.width > 0 : fill.paint.color.a > 0)
            last = adopt(group, last, figure_node(reader, is_stroke ? stroke : fill, box));
    }
    return group;
}

// ---- Viewports ----

// Its width is 0 if there is none.
static Rect read_view_box(SvgReader *reader, const Instance *instance) {
    const SvgValue value = attribute_of(instance, "viewBox");
    int count = 0;
    const double *box = read_lengths(reader, value, 0, &count);
    if (count != 0 && (count != 4 || box[2] <= 0 || box[3] <= 0))
        svg_refuse_value(reader, value.element, value.name, value.text);
    return count ? (Rect){box[0], box[1], box[2], box[3]} : (Rect){0};
}

static double alignment(const char *ratio, const char *start, const char *end) {
    return strstr(ratio, start) ? 0 : strstr(ratio, end) ? 1 : 0.5;
}

// The children of an <svg> or a <symbol>, fitted to a rectangle.
static SvgNode *read_viewport(SvgReader *reader, Instance instance, Rect rect) {
    const Rect given = read_view_box(reader, &instance),
               view = given.width > 0 ? given : (Rect){0, 0, rect.width, rect.height};
    if (rect.width <= 0 || rect.height <= 0)
        return new_node(reader);
    const char *ratio = own_value(&instance, "preserveAspectRatio");
    ratio = ratio ? ratio : "";
    Vec2 zoom = {rect.width / view.width, rect.height / view.height};
    if (!strstr(ratio, "none"))
        zoom.x = zoom.y = (strstr(ratio, "slice") ? max_double : min_double)(zoom.x, zoom.y);
    instance.viewport = (Vec2){view.width, view.height};
    SvgNode *content = read_children(reader, &instance);
    const Vec2 spare = {rect.width - zoom.x * view.width, rect.height - zoom.y * view.height};
    content->transform =
        (Affine){{zoom.x, 0, 0, zoom.y},
                 {rect.x + alignment(ratio, "xMin", "xMax") * spare.x - zoom.x * view.x,
                  rect.y + alignment(ratio, "YMin", "YMax") * spare.y - zoom.y * view.y}};
    const char *overflow = own_value(&instance, "overflow");
    return !instance.parent || (overflow && is_among(overflow, WORDS("visible", "auto")))
               ? wrapped(reader, content)
               : clipped_to(reader, content, rect);
}

// 100% is `whole`, and what it lacks is taken from `fallback`.
static Rect read_rect(SvgReader *reader, const Instance *instance, Vec2 whole, Rect rect) {
    rect.x = read_length(reader, attribute_of(instance, "x"), whole.x, rect.x);
    rect.y = read_length(reader, attribute_of(instance, "y"), whole.y, rect.y);
    rect.width = read_length(reader, attribute_of(instance, "width"), whole.x, rect.width);
    rect.height = read_length(reader, attribute_of(instance, "height"), whole.y, rect.height);
    return rect;
}

static SvgNode *read_inner_viewport(SvgReader *reader, const Instance *instance) {
    const Vec2 whole = instance->viewport;
    Rect rect = read_rect(reader, instance, whole, (Rect){0, 0, whole.x, whole.y});
    if (strcmp(instance->parent->element->name, "use") == 0) {
        const Rect given = read_rect(reader, instance->parent, whole, rect);
        rect = (Rect){rect.x, rect.y, given.width, given.height};
    }
    return read_viewport(reader, *instance, rect);
}

static SvgNode *read_use(SvgReader *reader, const Instance *use) {
    const char *name = own_value(use, "href");
    const Element *used = name ? find_reference(reader, use->element, name) : NULL;
    SvgNode *node = used ? read_element(reader, use, used) : NULL;
    if (!node)
        return new_node(reader);
    const Rect place = read_rect(reader, use, use->viewport, (Rect){0});
    node->transform.shift = vec2_add(node->transform.shift, (Vec2){place.x, place.y});
    return wrapped(reader, node);
}

// ---- Clips and masks ----

static SvgNode *apply_mask(SvgReader *reader, const Instance *user, SvgNode *node, bool is_clip,
                           Extent box);

// Its children take their styles from where it stands, and not from its user.
static SvgNode *read_mask(SvgReader *reader, const Instance *user, const Element *element,
                          const Element *const *ancestors, int ancestor_count, Extent box) {
    if (ancestor_count > 0) {
        Instance outer = *user;
        outer.parent = user->element ? user : NULL;
        outer.element = ancestors[ancestor_count - 1];
        return read_mask(reader, &outer, element, ancestors, ancestor_count - 1, box);
    }
    const char *const *units = WORDS("userSpaceOnUse", "objectBoundingBox");
    Instance mask = enter(reader, user, element);
    const bool is_clip = mask.is_in_clip = strcmp(element->name, "clipPath") == 0;
    SvgNode *content = read_children(reader, &mask);
    if (read_word(reader, attribute_of(&mask, is_clip ? "clipPathUnits" : "maskContentUnits"),
                  units))
        content->transform = stretch_over(box);
    if (is_clip) {
        content->transform = affine_product(
            read_transform(reader, attribute_of(&mask, "transform")), content->transform);
        return apply_mask(reader, &mask, wrapped(reader, content), true, box);
    }
    const SvgValue region_units = attribute_of(&mask, "maskUnits");
    const bool is_by_box = !region_units.text || read_word(reader, region_units, units);
    const Vec2 whole = is_by_box ? (Vec2){1, 1} : mask.viewport;
    const double margin = 0.1; // of the whole, by default
    const Rect given = read_rect(reader, &mask, whole,
                                 (Rect){-margin * whole.x, -margin * whole.y,
                                        (1 + 2 * margin) * whole.x, (1 + 2 * margin) * whole.y});
    const Affine to_user = is_by_box ? stretch_over(box) : NO_TRANSFORM;
    const Vec2 corner = affine_apply(to_user, (Vec2){given.x, given.y}),
               size = matrix_apply(to_user.matrix, (Vec2){given.width, given.height});
    return clipped_to(reader, content, (Rect){corner.x, corner.y, size.x, size.y});
}

static SvgNode *apply_mask(SvgReader *reader, const Instance *user, SvgNode *node, bool is_clip,
                           Extent box) {
    const SvgValue value = attribute_of(user, is_clip ? "clip-path" : "mask");
    if (!value.text || strcmp(value.text, "none") == 0 || extent_is_empty(box))
        return node;
    if (strncmp(value.text, "url(", strlen("url(")) != 0)
        svg_refuse_value(reader, value.element, value.name, value.text);
    const Element *element = find_reference(reader, user->element, value.text);
    if (!element || strcmp(element->name, is_clip ? "clipPath" : "mask") != 0)
        return node;
    const Element *ancestors[MAX_SVG_NESTING];
    int count = 0;
    for (const Element *above = element->parent; above; above = above->parent)
        ancestors[count++] = above;
    SvgNode *group = wrapped(reader, node);
    group->mask = read_mask(reader, &(Instance){.viewport = user->viewport, user->depth}, element,
                            ancestors, count, box);
    group->masks_by_luminance =
        !is_clip && (reader->svg->is_godots ||
                     !read_word(reader, attribute_of(&(Instance){.element = element}, "mask-type"),
                                WORDS("luminance", "alpha")));
    return group;
}

// ---- Elements ----

static SvgNode *read_content(SvgReader *reader, const Instance *instance) {
    const Element *element = instance->element;
    const Outline *outline = shape_outline(reader, instance);
    if (outline) {
        read_children(reader, instance); // to refuse an animation
        return read_shape(reader, instance, outline);
    }
    if (!instance->parent)
        return read_viewport(reader, *instance,
                             (Rect){0, 0, reader->svg->size.x, reader->svg->size.y});
    if (is_among(element->name, WORDS("g", "a", "switch")))
        return read_children(reader, instance);
    if (is_among(element->name, WORDS("svg", "symbol")))
        return read_inner_viewport(reader, instance);
    if (strcmp(element->name, "use") != 0)
        svg_refuse(reader, element, "arclight does not draw SVG's <%.60s>", element->name);
    return read_use(reader, instance);
}

static bool draws_nothing(const Instance *parent, const Element *element) {
    const char *display = element_attribute(element, "display");
    if (strchr(element->name, ':') || (display && strcmp(display, "none") == 0))
        return true;
    // Illustrator keeps its own data in the first branch of a <switch>.
    if (element_attribute(element, "requiredExtensions"))
        return true;
    if (strcmp(element->name, "symbol") == 0)
        return !parent->element || strcmp(parent->element->name, "use") != 0;
    return is_among(element->name, WORDS("defs", "title", "desc", "metadata", "style", "script",
                                         "view", "clipPath", "mask", "filter", "marker", "pattern",
                                         "linearGradient", "radialGradient", "font", "font-face"));
}

// NULL if it draws nothing.
static SvgNode *read_element(SvgReader *reader, const Instance *parent, const Element *element) {
    if (draws_nothing(parent, element))
        return NULL;
    const Instance instance = enter(reader, parent, element);
    read_word(reader, attribute_of(&instance, "filter"), WORDS("none"));
    read_word(reader, attribute_of(&instance, "mix-blend-mode"), WORDS("normal"));
    read_word(reader, attribute_of(&instance, "systemLanguage"), WORDS(""));
    SvgNode *node = read_content(reader, &instance);
    const Extent box = node->geometry;
    node = apply_mask(reader, &instance, node, true, box);
    if (!instance.is_in_clip) {
        node = apply_mask(reader, &instance, node, false, box);
        node->opacity = read_opacity(reader, attribute_of(&instance, "opacity"));
    }
    const SvgValue transform = attribute_of(&instance, "transform");
    if (transform.text)
        read_word(reader, attribute_of(&instance, "transform-origin"), WORDS("0 0", "0px 0px"));
    node->transform = read_transform(reader, transform);
    return node;
}

// A percentage has nothing to refer to, so it counts as not given.
static Vec2 read_size(SvgReader *reader, const Element *root) {
    const Instance instance = {.element = root};
    const Rect view = read_view_box(reader, &instance);
    const Rect given = read_rect(reader, &instance, (Vec2){0, 0}, (Rect){0});
    Vec2 size = {given.width, given.height};
    if (view.width > 0 && size.x <= 0)
        size.x = size.y > 0 ? size.y * view.width / view.height : view.width;
    if (view.width > 0 && size.y <= 0)
        size.y = size.x * view.height / view.width;
    if (!(size.x > 0 && size.y > 0))
        svg_refuse(reader, root, "the <svg> has neither a viewBox, nor a width and a height");
    return size;
}

static void resolve(SvgReader *reader, Element *root) {
    if (strcmp(root->name, "svg") != 0)
        svg_refuse(reader, root, "this is no SVG: it starts with <%.60s>", root->name);
    for (const Element *element = root; element; element = element->following) {
        const char *id = element_attribute(element, "id");
        if (id && !map_get(&reader->ids, id, strlen(id)) &&
            !map_put(&reader->ids, id, strlen(id), element))
            svg_check(reader, NULL);
    }
    apply_styles(reader, root);
    reader->work = 0;
    const Vec2 size = reader->svg->size = read_size(reader, root);
    SvgNode *node = read_element(reader, &(Instance){.viewport = size}, root);
    const Extent bounds = affine_extent(node->transform, node->bounds);
    const bool overflows =
        bounds.low.x < 0 || bounds.low.y < 0 || bounds.high.x > size.x || bounds.high.y > size.y;
    reader->svg->unclipped = node;
    reader->svg->root = overflows ? clipped_to(reader, node, (Rect){0, 0, size.x, size.y}) : node;
}

static bool resolve_guarded(SvgReader *reader, Element *root) {
    if (setjmp(reader->escape))
        return false;
    resolve(reader, root);
    return true;
}

bool svg_parse(const char *path, const Buffer *bytes, Svg *svg, arc_error *error) {
    if (bytes->size > (size_t)MAX_SVG_MIB << 20) {
        fail(error, ARC_BAD_INPUT, path, "the SVG is over the limit of %d MiB", MAX_SVG_MIB);
        return hint(error, "simplify it, or export it as a PNG");
    }
    if (!(svg->path = arena_string(&svg->arena, path)))
        return fail_memory(error);
    SvgReader reader = {.error = error, svg};
    Element *root = xml_parse(path, bytes, &reader.working, error);
    const bool is_read = root && resolve_guarded(&reader, root);
    map_free(&reader.ids);
    map_free(&reader.rules);
    map_free(&reader.made);
    arena_free(&reader.working);
    return is_read;
}
