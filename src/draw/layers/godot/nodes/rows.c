// The containers that set their children side by side, in whole pixels.
#include "draw/layers/godot/nodes/container.h"

typedef struct Row {
    Control control;
    int vertical;  // so it is the axis that the children follow each other on
    int alignment; // in halves of the spare room
    int separation, separations[2];
    int columns, collapsed, dragger_visibility, autohide;
    Variant split_offsets;
} Row;

static double least(const Control *child, int axis) {
    return trunc(along(child->minimum, axis));
}

static void stand_upright(Object *object) {
    ((Row *)object)->vertical = true;
}

// One class, and the two that have their axis in their names.
#define WITH_BOTH_AXES(NAME, name, ...)                                                            \
    const GodotClass NAME = {CLASS(name, CONTAINER_CLASS, Row), __VA_ARGS__};                      \
    const GodotClass H_##NAME = {CLASS("H" name, NAME, Row)};                                      \
    const GodotClass V_##NAME = {CLASS("V" name, NAME, Row), .start = stand_upright}

static Vec2 size_in_line(Stage *stage, const Row *row, double separation) {
    const Children children = children_of(stage, &row->control);
    double length = 0, breadth = 0;
    for (int i = 0; i < children.count; i++) {
        length += least(children.items[i], row->vertical) + (i > 0 ? separation : 0);
        breadth = max_double(breadth, least(children.items[i], !row->vertical));
    }
    return on_axis(row->vertical, length, breadth);
}

// ---- BoxContainer ----

static Vec2 box_size(Stage *stage, const Control *control) {
    return size_in_line(stage, (const Row *)control, ((const Row *)control)->separation);
}

typedef struct Share {
    double length;
    bool stretches;
} Share;

// The children that expand share `room` by their ratios, but for those that need more. Fractions of
// a pixel are carried on.
static void share_out(Children children, int axis, double room, Share *shares) {
    for (bool is_settled = false; !is_settled;) {
        double ratios = 0, carried = 0;
        for (int i = 0; i < children.count; i++)
            ratios = as_float(ratios + (shares[i].stretches
                                            ? as_float(children.items[i]->size_flags_stretch_ratio)
                                            : 0));
        const double whole = room;
        is_settled = true;
        for (int i = 0; ratios > 0 && i < children.count; i++) {
            const Control *child = children.items[i];
            if (!shares[i].stretches)
                continue;
            const double exact =
                as_float(as_float(whole * as_float(child->size_flags_stretch_ratio)) / ratios);
            carried = as_float(carried + exact - trunc(exact));
            shares[i] = (Share){trunc(exact) + floor(carried), true};
            carried -= floor(carried);
            if (exact < least(child, axis)) {
                shares[i] = (Share){least(child, axis), false};
                room -= shares[i].length;
                is_settled = false;
            }
        }
    }
}

static void arrange_box(Stage *stage, Control *control) {
    const Row *row = (const Row *)control;
    const int axis = row->vertical;
    const Vec2 size = vec2_trunc(control->item.size);
    const Children children = children_of(stage, control);
    const double spare = max_double(along(size, axis) - along(box_size(stage, control), axis), 0);
    Share *shares = stage_alloc(stage, (size_t)children.count, sizeof *shares);
    double room = spare;
    bool any_stretches = false;
    for (int i = 0; i < children.count; i++) {
        shares[i] = (Share){least(children.items[i], axis), expands(children.items[i], axis)};
        room += shares[i].stretches ? shares[i].length : 0;
        any_stretches |= shares[i].stretches && children.items[i]->size_flags_stretch_ratio > 0;
    }
    share_out(children, axis, room, shares);
    double start = any_stretches ? 0 : trunc(spare * row->alignment / 2);
    for (int i = 0; i < children.count; i++) {
        const double length = shares[i].stretches && i + 1 == children.count
                                  ? along(size, axis) - start
                                  : shares[i].length;
        fit_child(children.items[i], rect_with(rect_of(size), axis, start, length));
        start += length + row->separation;
    }
}

static const Property BOX_PROPERTIES[] = {{PROPERTY(Row, vertical, BOOL)},
                                          {PROPERTY(Row, alignment, INTEGER)},
                                          {THEMED_CONSTANT(Row, separation)}};
WITH_BOTH_AXES(BOX_CONTAINER_CLASS, "BoxContainer", PROPERTIES(BOX_PROPERTIES),
               .minimum_size = box_size, .arrange = arrange_box);

// ---- GridContainer ----

// Its columns, or its rows.
typedef struct Tracks {
    Share *items;
    int count;
} Tracks;

static int columns_of(const Row *grid) {
    return max_int(grid->columns, 1);
}

static Tracks tracks_of(Stage *stage, const Row *grid, Children children, int axis) {
    const int columns = columns_of(grid), count = axis == 0 ? min_int(columns, children.count)
                                                            : ceil_div(children.count, columns);
    const Tracks tracks = {stage_alloc(stage, (size_t)count, sizeof(Share)), count};
    for (int i = 0; i < children.count; i++) {
        Share *track = &tracks.items[axis == 0 ? i % columns : i / columns];
        *track = (Share){max_double(track->length, least(children.items[i], axis)),
                         track->stretches || expands(children.items[i], axis)};
    }
    return tracks;
}

static Vec2 grid_size(Stage *stage, const Control *control) {
    const Row *grid = (const Row *)control;
    const Children children = children_of(stage, control);
    double lengths[2] = {0};
    for (int axis = 0; axis < 2; axis++) {
        const Tracks tracks = tracks_of(stage, grid, children, axis);
        for (int i = 0; i < tracks.count; i++)
            lengths[axis] += tracks.items[i].length + (i > 0 ? grid->separations[axis] : 0);
    }
    return (Vec2){lengths[0], lengths[1]};
}

// Those that expand get equal lengths, as do `empty` more, and the first get the pixels left over.
static void stretch_tracks(Tracks tracks, int empty, double room) {
    int sharers = empty;
    for (int i = 0; i < tracks.count; i++) {
        sharers += tracks.items[i].stretches;
        room -= tracks.items[i].stretches ? 0 : tracks.items[i].length;
    }
    for (int before = 0; sharers > 0 && sharers != before;) {
        const double each = room / (before = sharers);
        for (Share *track = tracks.items; track < tracks.items + tracks.count; track++) {
            if (track->stretches && track->length > each) {
                track->stretches = false;
                room -= track->length;
                sharers--;
            }
        }
    }
    const double each = sharers > 0 ? trunc(room / sharers) : 0;
    double left_over = trunc(room - sharers * each);
    for (Share *track = tracks.items; track < tracks.items + tracks.count; track++)
        if (track->stretches)
            track->length = each + (left_over-- > 0);
}

static void arrange_grid(Stage *stage, Control *control) {
    const Row *grid = (const Row *)control;
    const Children children = children_of(stage, control);
    Tracks tracks[2];
    for (int axis = 0; axis < 2; axis++) {
        tracks[axis] = tracks_of(stage, grid, children, axis);
        stretch_tracks(tracks[axis], axis == 0 ? columns_of(grid) - tracks[0].count : 0,
                       along(control->item.size, axis) -
                           (double)grid->separations[axis] * max_int(tracks[axis].count - 1, 0));
    }
    Vec2 corner = {0, 0};
    for (int i = 0; i < children.count; i++) {
        const int column = i % columns_of(grid);
        const Vec2 size = {tracks[0].items[column].length,
                           tracks[1].items[i / columns_of(grid)].length};
        fit_child(children.items[i], rect_at(corner, size));
        corner = column + 1 < columns_of(grid)
                     ? (Vec2){corner.x + size.x + grid->separations[0], corner.y}
                     : (Vec2){0, corner.y + size.y + grid->separations[1]};
    }
}

#define SEPARATIONS                                                                                \
    {NAMED(THEMED "constants/h_separation", Row, separations[0], INTEGER)}, {                      \
        NAMED(THEMED "constants/v_separation", Row, separations[1], INTEGER)                       \
    }

static const Property GRID_PROPERTIES[] = {{PROPERTY(Row, columns, INTEGER), .initial = {1}},
                                           SEPARATIONS};
const GodotClass GRID_CONTAINER_CLASS = {CLASS("GridContainer", CONTAINER_CLASS, Row),
                                         PROPERTIES(GRID_PROPERTIES), .minimum_size = grid_size,
                                         .arrange = arrange_grid};

// ---- FlowContainer ----

typedef struct FlowLine {
    int end;
    double spare, breadth, ratios;
} FlowLine;

static FlowLine flow_line(const Row *row, Children children, int first) {
    const int axis = row->vertical;
    FlowLine line = {first,
                     .spare = trunc(along(row->control.item.size, axis)) + row->separations[axis]};
    for (; line.end < children.count; line.end++) {
        const Control *child = children.items[line.end];
        const double needed = least(child, axis) + row->separations[axis];
        if (needed > line.spare && line.end > first)
            break;
        line.spare -= needed;
        line.breadth = max_double(line.breadth, least(child, !axis));
        line.ratios += expands(child, axis) ? child->size_flags_stretch_ratio : 0;
    }
    return line;
}

static Vec2 flow_size(Stage *stage, const Control *control) {
    const Row *row = (const Row *)control;
    const Children children = children_of(stage, control);
    double breadth = 0;
    for (int first = 0; first < children.count;) {
        const FlowLine line = flow_line(row, children, first);
        breadth += line.breadth + (first > 0 ? row->separations[!row->vertical] : 0);
        first = line.end;
    }
    stage->needs_another_pass = true;
    return on_axis(row->vertical, trunc(along(largest_minimum(stage, control), row->vertical)),
                   breadth);
}

static void arrange_flow(Stage *stage, Control *control) {
    const Row *row = (const Row *)control;
    const int axis = row->vertical;
    const Children children = children_of(stage, control);
    double across = 0;
    for (int i = 0; i < children.count;) {
        const FlowLine line = flow_line(row, children, i);
        for (double start = line.ratios == 0 ? trunc(line.spare * row->alignment / 2) : 0;
             i < line.end; i++) {
            Control *child = children.items[i];
            const double length =
                least(child, axis) +
                (expands(child, axis) && line.ratios != 0
                     ? trunc(line.spare * child->size_flags_stretch_ratio / line.ratios)
                     : 0);
            fit_child(child,
                      rect_at(on_axis(axis, start, across), on_axis(axis, length, line.breadth)));
            start += length + row->separations[axis];
        }
        across += line.breadth + row->separations[!axis];
    }
}

static const Property FLOW_PROPERTIES[] = {{PROPERTY(Row, vertical, BOOL)},
                                           {PROPERTY(Row, alignment, INTEGER)},
                                           SEPARATIONS,
                                           {UNDRAWN("last_wrap_alignment", ON_CHILDREN)},
                                           {UNDRAWN("reverse_fill", ON_CHILDREN)}};
WITH_BOTH_AXES(FLOW_CONTAINER_CLASS, "FlowContainer", PROPERTIES(FLOW_PROPERTIES),
               .minimum_size = flow_size, .arrange = arrange_flow);

// ---- SplitContainer ----

enum { DRAGGER_SHOWS, DRAGGER_HIDDEN, DRAGGER_COLLAPSED };

static double split_gap(const Row *row) {
    enum { GRABBER_WIDTH = 8 };
    return row->dragger_visibility == DRAGGER_COLLAPSED ? 0
                                                        : max_int(row->separation, GRABBER_WIDTH);
}

static Vec2 split_size(Stage *stage, const Control *control) {
    return size_in_line(stage, (const Row *)control, split_gap((const Row *)control));
}

static void arrange_split(Stage *stage, Control *control) {
    const Row *row = (const Row *)control;
    const int axis = row->vertical;
    const Children children = children_of(stage, control);
    const Rect whole = rect_of(control->item.size);
    if (children.count > 2 ||
        (children.count == 2 && !row->autohide && row->dragger_visibility == DRAGGER_SHOWS))
        stage_refuse(
            stage, &control->item.node.object,
            "arclight does not draw a SplitContainer's grabber, or more than two children in one");
    if (children.count == 1)
        fit_child(children.items[0], whole);
    if (children.count != 2)
        return;
    Control *first = children.items[0], *second = children.items[1];
    const double length = trunc(along(control->item.size, axis)), gap = split_gap(row),
                 *offsets = NULL,
                 ratios = first->size_flags_stretch_ratio + second->size_flags_stretch_ratio;
    const double usual = !expands(first, axis) ? 0
                         : expands(second, axis) && ratios > 0
                             ? trunc(length * first->size_flags_stretch_ratio / ratios - gap / 2)
                             : length - gap;
    const double split = clamp(
        usual +
            (variant_numbers(&row->split_offsets, &offsets) > 0 && !row->collapsed ? *offsets : 0),
        least(first, axis), length - gap - least(second, axis));
    fit_child(first, rect_with(whole, axis, 0, split));
    fit_child(second,
              rect_with(whole, axis, split + gap, along(control->item.size, axis) - split - gap));
}

static const Property SPLIT_PROPERTIES[] = {
    {PROPERTY(Row, vertical, BOOL)},
    {PROPERTY(Row, split_offsets, VARIANT)},
    {NAMED("split_offset", Row, split_offsets, VARIANT)}, // before Godot 4.6
    {PROPERTY(Row, collapsed, BOOL)},
    {PROPERTY(Row, dragger_visibility, INTEGER)},
    {THEMED_CONSTANT(Row, separation)},
    {THEMED_CONSTANT(Row, autohide)},
    {UNDRAWN("touch_dragger_enabled", ON_CHILDREN)},
    {UNDRAWN(THEMED "styles/split_bar_background", ON_PIXELS)},
};
WITH_BOTH_AXES(SPLIT_CONTAINER_CLASS, "SplitContainer", PROPERTIES(SPLIT_PROPERTIES),
               .ignored = "drag_* dragging_enabled", .minimum_size = split_size,
               .arrange = arrange_split);
