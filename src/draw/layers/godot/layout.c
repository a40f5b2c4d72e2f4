#include "draw/layers/godot/layout.h"

#include "draw/layers/godot/nodes/container.h"
#include "draw/layers/godot/nodes/sprite.h"

// Wrapped text makes heights depend on widths, so Godot too goes round until nothing moves.
enum { MAX_PASSES = 8 };

static void start_on(Stage *stage, const SceneNode *node) {
    stage->node = node;
    stage->refusal = NULL;
}

static void measure(Stage *stage, SceneNode *node) {
    if (!node->is_laid_out)
        return;
    FOR_EACH_CHILD(child, node)
        measure(stage, child);
    Control *control = as_control(node);
    if (!control)
        return;
    start_on(stage, node);
    const GodotClass *measurer = NULL;
    FIND_WITH(measurer, node->object.type, minimum_size);
    const Vec2 own = stage_can_use(stage, &node->object, ON_SIZE) && measurer
                         ? measurer->minimum_size(stage, control)
                         : (Vec2){0, 0};
    control->doubt = stage->refusal;
    const Vec2 least =
        vec2_max(control->doubt ? (Vec2){stage->unknown_size, stage->unknown_size} : own,
                 control->custom_minimum_size);
    control->minimum =
        (Vec2){clamp(least.x, 0, LARGEST_GODOT_NUMBER), clamp(least.y, 0, LARGEST_GODOT_NUMBER)};
}

// Returns whether any size has changed since it was measured.
static bool arrange(Stage *stage, SceneNode *node, Vec2 viewport) {
    if (!node->is_laid_out)
        return false;
    start_on(stage, node);
    CanvasItem *item = as_item(node);
    Control *control = as_control(node);
    bool has_changed = false;
    if (control) {
        control->parent_size = parent_item(item) ? parent_item(item)->size : viewport;
        if (!is_contained(control) || !node->visible)
            control_place(control);
        has_changed =
            control->measured_at.x != item->size.x || control->measured_at.y != item->size.y;
        control->measured_at = item->size;
        const GodotClass *arranger = NULL;
        FIND_WITH(arranger, node->object.type, arrange);
        if (arranger)
            arranger->arrange(stage, control);
        control->doubt = control->doubt ? control->doubt : stage->refusal;
        control->is_unarranged = stage->refusal != NULL;
    } else if (node->first_child && is_a(&node->object, &SPRITE_CLASS)) {
        item->size = sprite_size(stage, (const Sprite *)node);
    }
    FOR_EACH_CHILD(child, node)
        has_changed |= arrange(stage, child,
                               is_a(&node->object, &VIEWPORT_CLASS) ? ((const Viewport *)node)->size
                                                                    : viewport);
    return has_changed;
}

void lay_out_stage(Stage *stage) {
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        stage->needs_another_pass = false;
        measure(stage, stage_root(stage));
        const bool has_changed = arrange(stage, stage_root(stage), stage->viewport);
        if (!stage->needs_another_pass || (pass > 0 && !has_changed))
            break;
    }
    stage->refusal = NULL;
}
