#include "draw/layers/godot/pose.h"

#include "base/escape.h"
#include "draw/layers/godot/layout.h"
#include "draw/layers/godot/nodes/range.h"
#include "draw/layers/godot/nodes/sprite.h"
#include "draw/layers/godot/resources/material.h"
#include "draw/layers/godot/resources/painter.h"
#include "scene/values/template.h"

#include <stdio.h>

static void set_properties(Stage *stage, const GodotLayer *layer, const Plan *plan) {
    const FieldTable *table = layer->properties.table;
    for (int i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        const void *member = LIST_ITEMS(&layer->properties.values, char) + field->offset;
        Variant value = {VARIANT_NUMBERS, field_components(field), .numbers = member};
        if (field->kind == FIELD_TEMPLATE) {
            buffer_truncate(&stage->spare, 0);
            template_fill(member, PAD_WITH_SPACES, &stage->spare);
            value = (Variant){
                VARIANT_TEXT,
                .text = stage_check(
                    stage, stage->spare.failed
                               ? NULL
                               : arena_string(stage->scratch, buffer_text(&stage->spare)))};
        }
        target_set(stage, &plan->targets[i], &value);
    }
}

static void show_top(const Stage *stage, const Plan *plan) {
    for (SceneNode *node = (SceneNode *)stage->objects[plan->top]; plan->forces_top && node;
         node = node->parent)
        node->visible = true;
}

// `fill` sees the limits that the properties set, and yields to a value among them.
void pose_stage(Stage *stage, const GodotLayer *layer, const Plan *plan) {
    stage->viewport = rect_size(layer->layer.rect);
    show_top(stage, plan);
    if (plan->needs_rects)
        lay_out_stage(stage);
    for (int i = 0; i < plan->sprite_count; i++)
        sprite_seek((Sprite *)stage->objects[plan->sprites[i].id], plan->sprites[i].animation,
                    stage->time);
    for (int i = 0; i < plan->track_count; i++)
        track_apply(stage, &plan->tracks[i], stage->time);
    show_top(stage, plan);
    set_properties(stage, layer, plan);
    if (is_given(layer->fill)) {
        const SceneNode *top = (const SceneNode *)stage->objects[plan->top];
        for (const SceneNode *node = top; node; node = next_in_tree(node, top))
            if (node->is_drawn && is_a(&node->object, &RANGE_CLASS))
                range_set_ratio((Range *)node, layer->fill);
        set_properties(stage, layer, plan);
    }
    lay_out_stage(stage);
}

Slot slot_of(const Stage *stage, DrawEntry entry) {
    const CanvasItem *item = (const CanvasItem *)stage->objects[entry.item];
    return (Slot){entry.part == GROUP_PART, entry.mask_count, entry.count,
                  entry.part == GROUP_PART ? NULL : material_shader(item->now.material)};
}

Mesh draw_entry(Stage *stage, DrawEntry entry, Buffer *polygons) {
    const CanvasItem *item = (const CanvasItem *)stage->objects[entry.item];
    const Control *control = as_control(&item->node);
    stage->node = &item->node;
    stage->refusal = control ? control->doubt : NULL;
    Mesh mesh = {.style = {item->now.transform, item->now.canvas, .clip = item->now.clip}};
    buffer_truncate(polygons, 0);
    if (stage->refusal || !stage_can_use(stage, &item->node.object, ON_PIXELS) ||
        !material_apply(stage, item, &mesh))
        return mesh;
    const GodotClass *drawer = NULL;
    FIND_WITH(drawer, item->node.object.type, draw);
    if (drawer)
        drawer->draw(&(Painter){stage, item, color_times(item->now.modulate, item->self_modulate),
                                mesh.style.shader, polygons},
                     entry.part);
    mesh.polygons = BUFFER_ITEMS(polygons, Polygon);
    mesh.count = BUFFER_COUNT(polygons, Polygon);
    return mesh;
}

void add_skip(Buffer *skips, const SceneNode *node) {
    Buffer path = {0};
    add_node_path(node, &path);
    buffer_add_text(skips, skips->size > 0 ? ", " : "");
    add_json_string(skips, buffer_text(&path));
    buffer_free(&path);
}

bool fail_refused(const Plan *plan, const SceneNode *node, const Refusal *refusal,
                  const char *skips, arc_error *error) {
    fail(error, ARC_BAD_INPUT, refusal->path, "%s", refusal->cause);
    error->line = refusal->line;
    Buffer text = {0}, flag = {0};
    add_node_path(node, &text);
    snprintf(error->field, sizeof error->field, "%s",
             node->parent ? buffer_text(&text) : node->name);
    // A shader's error ends with a line of its source.
    const char *remedy = refusal->remedy ? refusal->remedy : "",
               *source = remedy + strcspn(remedy, "\n");
    buffer_truncate(&text, 0);
    buffer_printf(&text, "%.*s%s", (int)(source - remedy), remedy, *remedy ? "; or " : "");
    buffer_printf(&flag, plan->is_unwritten ? "skip=[%s]" : "\"skip\": [%s]", skips);
    if (!*skips)
        buffer_add_text(&text, *remedy ? "draw another `node`"
                                       : "change it in Godot, or draw another `node`");
    else
        buffer_add_text(&text,
                        plan->is_unwritten ? "go on without it, with" : "go on without it, with ");
    if (*skips && plan->is_unwritten)
        add_shell_flag(&text, "--set", buffer_text(&flag));
    else if (*skips)
        buffer_add_text(&text, buffer_text(&flag));
    hint(error, "%s%s", buffer_text(&text), source);
    buffer_free(&text);
    buffer_free(&flag);
    return false;
}
