#include "draw/layers/godot/draw_order.h"

#include "draw/layers/godot/nodes/others.h"
#include "draw/layers/mesh/mesh.h"

#include <stdlib.h>

enum { FARTHEST_Z = 4096 };

typedef struct Canvas {
    Inherited2D start; // of the items that have no parent in it
    int layer, serial;
} Canvas;

typedef struct Orderer {
    Stage *stage;
    DrawOrder order;
    int canvas_count;
    const Canvas *canvas;    // of the item that is being listed
    const CanvasItem *group; // that it lies in, or NULL
} Orderer;

static bool starts_canvas(const SceneNode *node) {
    return is_a(&node->object, &CANVAS_LAYER_CLASS) || is_a(&node->object, &VIEWPORT_CLASS);
}

// Only an item or a layer hides its children.
static bool shows_children(const SceneNode *node, bool parent_shows) {
    return is_a(&node->object, &CANVAS_ITEM_CLASS)
               ? parent_shows && node->visible
               : !is_a(&node->object, &CANVAS_LAYER_CLASS) || node->visible;
}

// The last that shows counts.
static void find_tint(const SceneNode *node, bool shows, Color *tint) {
    if (shows && is_a(&node->object, &CANVAS_MODULATE_CLASS))
        *tint = ((const CanvasModulate *)node)->color;
    FOR_EACH_CHILD(child, node)
        if (!starts_canvas(child))
            find_tint(child, shows_children(child, shows), tint);
}

static Canvas canvas_of(Orderer *orderer, const SceneNode *node) {
    static const int filters[] = {NEAREST_TEXEL, BETWEEN_TEXELS, LINEAR_WITH_MIPMAPS,
                                  NEAREST_WITH_MIPMAPS};
    const GodotProject *project = &orderer->stage->model->project;
    const double filter = variant_number(
                     project_setting(project, "rendering",
                                     "textures/canvas_textures/default_texture_filter"),
                     1),
                 repeat = variant_number(
                     project_setting(project, "rendering",
                                     "textures/canvas_textures/default_texture_repeat"),
                     0);
    const CanvasLayer *layer =
        is_a(&node->object, &CANVAS_LAYER_CLASS) ? (const CanvasLayer *)node : NULL;
    Canvas canvas = {{NO_TRANSFORM, layer ? layer_transform(layer) : NO_TRANSFORM, WHITE, WHITE,
                      NO_CLIP, .filter = filters[(int)clamp(filter, 0, COUNT_OF(filters) - 1)],
                      (int)clamp(repeat, 0, REPEAT_MIRRORED) + 1, true},
                     layer ? layer->layer : 0,
                     starts_canvas(node) ? ++orderer->canvas_count : 0};
    find_tint(node, shows_children(node, true), &canvas.start.tint);
    return canvas;
}

// A GPU's scissor: upright, and in whole pixels.
static Extent clipped(const Inherited2D *now, Vec2 size) {
    const Extent own =
        affine_extent(affine_product(now->canvas, now->transform), (Extent){{0, 0}, size});
    const Vec2 low = vec2_max(own.low, now->clip.low), corner = {round(low.x), round(low.y)},
               room = {round(min_double(own.high.x, now->clip.high.x) - low.x),
                       round(min_double(own.high.y, now->clip.high.y) - low.y)};
    return (Extent){corner, vec2_add(corner, vec2_max(room, (Vec2){0, 0}))};
}

static void inherit(CanvasItem *item, const Canvas *canvas, bool parent_shows) {
    const double faintest = 0.007; // that Godot still draws
    const CanvasItem *parent = parent_item(item);
    const Control *control = as_control(&item->node);
    Inherited2D *now = &item->now;
    *now = parent ? parent->now : canvas->start;
    now->transform = affine_product(now->transform, item_transform(item));
    now->modulate = color_times(now->modulate, item->modulate);
    now->material = item->use_parent_material && parent ? now->material : item->material;
    now->z = min_int(max_int(item->z_index + (item->z_as_relative ? now->z : 0), -FARTHEST_Z),
                     FARTHEST_Z);
    now->filter = item->texture_filter == FILTER_OF_PARENT ? now->filter : item->texture_filter;
    now->repeat = item->texture_repeat == REPEAT_OF_PARENT ? now->repeat : item->texture_repeat;
    now->shows = now->shows && parent_shows && item->node.visible && item->visibility_layer &&
                 now->modulate.a >= faintest;
    if (control && item->node.is_drawn && (control->clip_contents || control->clips_itself))
        now->clip = clipped(now, item->size);
    FOR_EACH_CHILD(child, &item->node)
        if (as_item(child) && !as_item(child)->top_level)
            inherit(as_item(child), canvas, true);
}

static int part_count(const SceneNode *node) {
    const GodotClass *drawer = NULL;
    FIND_WITH(drawer, node->object.type, draw);
    return drawer && node->is_drawn ? drawer->part_count : 0;
}

static DrawEntry *add_entry(Orderer *orderer, const CanvasItem *item, int part) {
    DrawOrder *order = &orderer->order;
    const int z = orderer->group ? orderer->group->now.z : item->now.z;
    if (z != item->now.z && !orderer->stage->refusal) {
        orderer->stage->node = &item->node;
        stage_refuse(orderer->stage, &item->node.object,
                     "arclight does not draw a z_index within clip_children");
    }
    order->uses_main_canvas |= orderer->canvas->layer == 0;
    order->entries[order->count] =
        (DrawEntry){item->node.object.id,    part, .layer = orderer->canvas->layer,
                    orderer->canvas->serial, z,    order->count};
    return &order->entries[order->count++];
}

static void add_parts(Orderer *orderer, const CanvasItem *item) {
    for (int part = 0; part < part_count(&item->node); part++)
        add_entry(orderer, item, part);
}

static void list_item(Orderer *orderer, const CanvasItem *item);

static const CanvasItem *drawn_child(const SceneNode *child) {
    const CanvasItem *item = as_item(child);
    return item && !item->top_level && (child->is_drawn || child->leads_to_drawn) ? item : NULL;
}

static void list_children(Orderer *orderer, const CanvasItem *item, bool behind, bool in_front) {
    FOR_EACH_CHILD(child, &item->node)
        if (drawn_child(child) && (drawn_child(child)->show_behind_parent ? behind : in_front))
            list_item(orderer, drawn_child(child));
}

static void list_group(Orderer *orderer, const CanvasItem *item) {
    if ((orderer->group || item->now.material) && !orderer->stage->refusal) {
        orderer->stage->node = &item->node;
        stage_refuse(orderer->stage, &item->node.object,
                     "arclight does not draw clip_children with a material, or within another");
    }
    const CanvasItem *outer = orderer->group;
    DrawEntry *group = add_entry(orderer, item, GROUP_PART);
    orderer->group = outer ? outer : item;
    add_parts(orderer, item);
    group->mask_count = part_count(&item->node);
    if (item->clip_children == CLIP_AND_DRAW)
        add_parts(orderer, item);
    list_children(orderer, item, true, true);
    group->count = orderer->order.count - group->sequence - 1;
    orderer->group = outer;
}

typedef struct SortedItem {
    const CanvasItem *item;
    float y;
    int index;
} SortedItem;

// It counts them, and lists them if there is room.
static int gather_sorted(const CanvasItem *item, Affine to_top, SortedItem *items, int count) {
    if (items)
        items[count] = (SortedItem){item, (float)as_float(to_top.shift.y), count};
    count++;
    FOR_EACH_CHILD(child, &item->node)
        if (item->y_sort_enabled && drawn_child(child))
            count = gather_sorted(drawn_child(child),
                                  affine_product(to_top, item_transform(drawn_child(child))), items,
                                  count);
    return count;
}

static int highest_first(const void *a, const void *b) {
    const SortedItem *first = a, *second = b;
    return first->y != second->y ? (first->y < second->y ? -1 : 1) : first->index - second->index;
}

static void list_sorted(Orderer *orderer, const CanvasItem *top) {
    const int count = gather_sorted(top, NO_TRANSFORM, NULL, 0);
    SortedItem *items = stage_alloc(orderer->stage, (size_t)count, sizeof *items);
    gather_sorted(top, NO_TRANSFORM, items, 0);
    qsort(items, (size_t)count, sizeof *items, highest_first);
    for (int i = 0; i < count; i++)
        (items[i].item->y_sort_enabled ? add_parts : list_item)(orderer, items[i].item);
}

static void list_item(Orderer *orderer, const CanvasItem *item) {
    if (item->clip_children != CLIP_NOTHING && item->node.first_child &&
        part_count(&item->node) > 0 && !item->draws_nothing) {
        list_group(orderer, item);
    } else if (item->y_sort_enabled) {
        list_sorted(orderer, item);
    } else {
        list_children(orderer, item, true, false);
        add_parts(orderer, item);
        list_children(orderer, item, false, true);
    }
}

// An item without a parent item is drawn after all that belongs to those before it in the tree.
static void visit(Orderer *orderer, SceneNode *node, const Canvas *canvas, bool parent_shows) {
    Canvas own;
    if (!canvas || starts_canvas(node)) {
        own = canvas_of(orderer, node);
        canvas = &own;
    }
    CanvasItem *item = as_item(node);
    if (item && !parent_item(item)) {
        inherit(item, canvas, parent_shows);
        orderer->canvas = canvas;
        list_item(orderer, item);
        orderer->canvas = NULL;
    }
    FOR_EACH_CHILD(child, node)
        visit(orderer, child, canvas, shows_children(node, parent_shows));
}

static int lowest_first(const void *a, const void *b) {
    const DrawEntry *first = a, *second = b;
    return first->layer != second->layer     ? first->layer - second->layer
           : first->canvas != second->canvas ? first->canvas - second->canvas
           : first->z != second->z           ? first->z - second->z
                                             : first->sequence - second->sequence;
}

DrawOrder order_stage(Stage *stage) {
    SceneNode *root = stage_root(stage);
    size_t most = 0;
    const SceneNode *node = root;
    do
        most += 2 * (size_t)part_count(node) + node->is_drawn;
    while ((node = next_in_tree(node, root)));
    Orderer orderer = {stage, .order.entries = stage_alloc(stage, most, sizeof(DrawEntry))};
    visit(&orderer, root, NULL, true);
    qsort(orderer.order.entries, (size_t)orderer.order.count, sizeof(DrawEntry), lowest_first);
    return orderer.order;
}
