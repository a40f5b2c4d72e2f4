#include "draw/layers/godot/model/nodes.h"

#include "base/exact.h"

enum { GROW_TO_BEGIN, GROW_TO_END, GROW_BOTH_WAYS };
enum { BY_POSITION, BY_ANCHORS, BY_CONTAINER, BY_NO_PARENT };

// A Control's properties are looked up in a theme, so nothing else of it is read.
const GodotClass THEME_CLASS = {CLASS("Theme", RESOURCE_CLASS, Object), .ignored = "*"};
const GodotClass MATERIAL_CLASS = {CLASS("", RESOURCE_CLASS, Object),
                                   .ignored = "render_priority next_pass"};

static const Property NODE_PROPERTIES[] = {
    {PROPERTY(SceneNode, unique_name_in_owner, BOOL), .is_fixed = true},
    {PROPERTY(SceneNode, visible, BOOL), .initial = {true}},
};
const GodotClass NODE_CLASS = {"Node", .size = sizeof(SceneNode), PROPERTIES(NODE_PROPERTIES),
                               .ignored = "process_* physics_interpolation_mode auto_translate* "
                                          "editor_description metadata/* _import_path"};

static void follow_rotation(Object *object, const Property *property) {
    CanvasItem *item = (CanvasItem *)object;
    if (property->offset == offsetof(CanvasItem, rotation))
        item->rotation_degrees = item->rotation * 180 / PI;
    else
        item->rotation = item->rotation_degrees * PI / 180;
}

static const Property ITEM_PROPERTIES[] = {
    {PROPERTY(CanvasItem, modulate, COLOR), WHITE_AT_FIRST},
    {PROPERTY(CanvasItem, self_modulate, COLOR), WHITE_AT_FIRST},
    {PROPERTY(CanvasItem, material, RESOURCE), .of = &MATERIAL_CLASS},
    {PROPERTY(CanvasItem, use_parent_material, BOOL)},
    {PROPERTY(CanvasItem, show_behind_parent, BOOL)},
    {PROPERTY(CanvasItem, top_level, BOOL), .is_fixed = true},
    {PROPERTY(CanvasItem, clip_children, INTEGER), .choices = CLIP_AND_DRAW + 1},
    {PROPERTY(CanvasItem, visibility_layer, BOOL), .initial = {true}},
    {PROPERTY(CanvasItem, z_index, INTEGER)},
    {PROPERTY(CanvasItem, z_as_relative, BOOL), .initial = {true}},
    {PROPERTY(CanvasItem, y_sort_enabled, BOOL)},
    {PROPERTY(CanvasItem, texture_filter, INTEGER), .choices = TEXTURE_FILTERS},
    {PROPERTY(CanvasItem, texture_repeat, INTEGER), .choices = TEXTURE_REPEATS},
    {PROPERTY(CanvasItem, scale, VEC2), .initial = {1, 1}},
    {PROPERTY(CanvasItem, rotation, NUMBER), .changed = follow_rotation},
    {PROPERTY(CanvasItem, rotation_degrees, NUMBER), .changed = follow_rotation},
};
const GodotClass CANVAS_ITEM_CLASS = {CLASS("", NODE_CLASS, CanvasItem),
                                      PROPERTIES(ITEM_PROPERTIES), .ignored = "light_mask",
                                      .extras = "instance_shader_parameters/*"};

static const Property NODE_2D_PROPERTIES[] = {
    {PROPERTY(CanvasItem, position, VEC2)},    {PROPERTY(CanvasItem, skew, NUMBER)},
    {UNDRAWN("transform", ON_CHILDREN)},       {UNDRAWN("global_position", ON_CHILDREN)},
    {UNDRAWN("global_rotation", ON_CHILDREN)},
};
const GodotClass NODE_2D_CLASS = {CLASS("Node2D", CANVAS_ITEM_CLASS, CanvasItem),
                                  PROPERTIES(NODE_2D_PROPERTIES)};

// ---- Control ----

static double edge_of(const Control *control, int side) {
    return as_float(
        as_float(control->offsets[side]) +
        as_float(as_float(control->anchors[side]) * along(control->parent_size, side % 2)));
}

void control_place(Control *control) {
    static const double share_before[] = {[GROW_TO_BEGIN] = 1, [GROW_BOTH_WAYS] = 0.5};
    const Vec2 minimum = vec2_max(control->minimum, control->custom_minimum_size);
    Rect rect = {0};
    for (int axis = 0; axis < 2; axis++) {
        const double start = edge_of(control, axis),
                     length = as_float(edge_of(control, axis + 2) - start),
                     lack = max_double(along(minimum, axis) - length, 0);
        rect = rect_with(rect, axis, as_float(start - lack * share_before[control->grow[axis]]),
                         max_double(length, along(minimum, axis)));
    }
    control->item.position = rect_corner(rect);
    control->item.size = rect_size(rect);
}

void control_move(Control *control, Rect rect) {
    const double edges[] = {rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
    for (int side = 0; side < 4; side++)
        control->offsets[side] = edges[side] - as_float(as_float(control->anchors[side]) *
                                                        along(control->parent_size, side % 2));
    control_place(control);
}

static void follow_offsets(Object *object, const Property *property) {
    (void)property;
    control_place((Control *)object);
}

static void follow_rect(Object *object, const Property *property) {
    (void)property;
    Control *control = (Control *)object;
    control_move(control,
                 rect_at(control->item.position, vec2_max(control->item.size, control->minimum)));
}

// An anchor pushes the one opposite ahead of it.
static void follow_anchor(Object *object, const Property *property) {
    double *anchors = ((Control *)object)->anchors;
    const ptrdiff_t side = (double *)member_of(object, property) - anchors;
    if (anchors[side % 2] > anchors[side % 2 + 2])
        anchors[(side + 2) % 4] = anchors[side];
}

// Where each of Godot's presets holds a Control along an axis: at the start, in the middle, at the
// end, or at both ends.
static const char PRESETS[][2] = {
    {'s', 's'}, {'e', 's'}, {'s', 'e'}, {'e', 'e'}, {'s', 'm'}, {'m', 's'}, {'e', 'm'}, {'m', 'e'},
    {'m', 'm'}, {'s', 'b'}, {'b', 's'}, {'e', 'b'}, {'b', 'e'}, {'m', 'b'}, {'b', 'm'}, {'b', 'b'}};

static void apply_preset(Control *control, const char preset[2]) {
    const bool keeps_size = preset[0] != 'b' && preset[1] != 'b';
    for (int axis = 0; axis < 2; axis++) {
        const char hold = preset[axis];
        const double anchor = hold == 'e'   ? 1
                              : hold == 'm' ? 0.5
                                            : 0,
                     size = keeps_size ? along(control->item.size, axis) : 0;
        control->anchors[axis] = anchor;
        control->anchors[axis + 2] = hold == 'b' ? 1 : anchor;
        control->offsets[axis] = -anchor * size;
        control->offsets[axis + 2] = (1 - anchor) * size;
        control->grow[axis] = hold == 's'   ? GROW_TO_END
                              : hold == 'e' ? GROW_TO_BEGIN
                                            : GROW_BOTH_WAYS;
    }
    control_place(control);
}

static void follow_layout_mode(Object *object, const Property *property) {
    (void)property;
    if (((Control *)object)->layout_mode == BY_POSITION)
        apply_preset((Control *)object, PRESETS[0]);
}

static void follow_preset(Object *object, const Property *property) {
    (void)property;
    Control *control = (Control *)object;
    if ((control->layout_mode == BY_ANCHORS || control->layout_mode == BY_NO_PARENT) &&
        control->anchors_preset >= 0 && control->anchors_preset < COUNT_OF(PRESETS))
        apply_preset(control, PRESETS[control->anchors_preset]);
}

#define GROWS .initial = {GROW_TO_END}, .choices = GROW_BOTH_WAYS + 1, .impact = ON_CHILDREN
enum { RIGHT_TO_LEFT = 3 };

static const Property CONTROL_PROPERTIES[] = {
    SIDES("offset_", Control, offsets, NUMBER, .changed = follow_offsets),
    SIDES("anchor_", Control, anchors, NUMBER, .changed = follow_anchor),
    {PROPERTY(Control, layout_mode, INTEGER), .changed = follow_layout_mode},
    {PROPERTY(Control, anchors_preset, INTEGER), .changed = follow_preset},
    {NAMED("grow_horizontal", Control, grow[0], INTEGER), GROWS},
    {NAMED("grow_vertical", Control, grow[1], INTEGER), GROWS},
    {NAMED("size_flags_horizontal", Control, size_flags[0], INTEGER), .initial = {SIZE_FILL}},
    {NAMED("size_flags_vertical", Control, size_flags[1], INTEGER), .initial = {SIZE_FILL}},
    {PROPERTY(Control, size_flags_stretch_ratio, NUMBER), .initial = {1}},
    {PROPERTY(Control, custom_minimum_size, VEC2)},
    {PROPERTY(CanvasItem, position, VEC2), .changed = follow_rect},
    {PROPERTY(CanvasItem, size, VEC2), .changed = follow_rect},
    {PROPERTY(Control, pivot_offset, VEC2)},
    {PROPERTY(Control, pivot_offset_ratio, VEC2)},
    {PROPERTY(Control, clip_contents, BOOL)},
    {PROPERTY(Control, theme, RESOURCE), .of = &THEME_CLASS, .is_fixed = true},
    {PROPERTY(Control, theme_type_variation, TEXT), .is_fixed = true},
    {PROPERTY(Control, layout_direction, INTEGER), .choices = RIGHT_TO_LEFT, .impact = ON_CHILDREN},
    {UNDRAWN("global_position", ON_CHILDREN)},
};
const GodotClass CONTROL_CLASS = {
    CLASS("Control", CANVAS_ITEM_CLASS, Control), PROPERTIES(CONTROL_PROPERTIES),
    .ignored = THEMED "* mouse_* focus_* tooltip_* accessibility_* shortcut_context "
                      "localize_numeral_system"};

// ---- Transforms ----

static Matrix turned_and_scaled(double rotation, double skew, Vec2 scale) {
    const double least = 1e-5; // that Godot takes in place of a scale of 0
    const Matrix x = matrix_turn(rotation / (2 * PI)),
                 y = matrix_turn((rotation + skew) / (2 * PI));
    return matrix_product(
        (Matrix){x.xx, y.xy, x.yx, y.yy},
        (Matrix){scale.x == 0 ? least : scale.x, 0, 0, scale.y == 0 ? least : scale.y});
}

// A Control lies on a whole pixel, unless it is turned by other than eighths.
Affine item_transform(const CanvasItem *item) {
    const bool is_plain =
        item->rotation == 0 && item->skew == 0 && item->scale.x == 1 && item->scale.y == 1;
    Affine own = {is_plain ? NO_TRANSFORM.matrix
                           : turned_and_scaled(item->rotation, item->skew, item->scale),
                  item->position};
    const Control *control = as_control(&item->node);
    if (!control)
        return own;
    const Vec2 pivot =
        vec2_add(control->pivot_offset, vec2_times(control->pivot_offset_ratio, item->size));
    own.shift = vec2_add(own.shift, vec2_sub(pivot, matrix_apply(own.matrix, pivot)));
    if (is_plain || fabs(exact_sin(2 * as_float(item->rotation) / PI)) < 1e-5)
        own.shift = vec2_floor((Vec2){as_float(own.shift.x) + 0.5, as_float(own.shift.y) + 0.5});
    return own;
}

// ---- Other canvases ----

Affine layer_transform(const CanvasLayer *layer) {
    return (Affine){turned_and_scaled(layer->rotation, 0, layer->scale), layer->offset};
}

static void follow_transform(Object *object, const Property *property) {
    CanvasLayer *layer = (CanvasLayer *)object;
    const double *n = NULL;
    if (variant_numbers(member_of(object, property), &n) != 6)
        return;
    layer->rotation = 2 * PI * exact_atan2(n[1], n[0]);
    layer->scale =
        (Vec2){hypot2d(n[0], n[1]), hypot2d(n[2], n[3]) * (n[0] * n[3] < n[1] * n[2] ? -1 : 1)};
    layer->offset = (Vec2){n[4], n[5]};
}

// Without a camera, following the viewport changes nothing but by its scale.
static const Property LAYER_PROPERTIES[] = {
    {PROPERTY(CanvasLayer, layer, INTEGER), .initial = {1}},
    {PROPERTY(CanvasLayer, offset, VEC2)},
    {PROPERTY(CanvasLayer, rotation, NUMBER)},
    {PROPERTY(CanvasLayer, scale, VEC2), .initial = {1, 1}},
    {PROPERTY(CanvasLayer, transform, VARIANT), .changed = follow_transform},
    {UNDRAWN("follow_viewport_scale", ON_CHILDREN), .initial = {1}},
};
const GodotClass CANVAS_LAYER_CLASS = {CLASS("CanvasLayer", NODE_CLASS, CanvasLayer),
                                       PROPERTIES(LAYER_PROPERTIES),
                                       .ignored = "follow_viewport_enabled"};

static const Property VIEWPORT_PROPERTIES[] = {
    {PROPERTY(Viewport, size, VEC2), .initial = {512, 512}}};
const GodotClass VIEWPORT_CLASS = {CLASS("SubViewport", NODE_CLASS, Viewport),
                                   PROPERTIES(VIEWPORT_PROPERTIES), .ignored = "*"};
