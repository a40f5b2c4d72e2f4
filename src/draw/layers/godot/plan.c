#include "draw/layers/godot/plan.h"

#include "base/progress.h"
#include "draw/layers/godot/layout.h"
#include "draw/layers/godot/nodes/container.h"
#include "draw/layers/godot/nodes/others.h"
#include "draw/layers/godot/nodes/range.h"
#include "draw/layers/godot/planner.h"
#include "draw/layers/godot/scripts.h"

static SceneNode *node_named(Planner *planner, const char *path) {
    const SceneNode *node = find_node(planner->stage.model, path, strlen(path), planner->error);
    if (!node)
        planner_fail(planner);
    return planned_node(planner, node->object.id);
}

static void choose_nodes(Planner *planner) {
    const GodotLayer *layer = planner->layer;
    SceneNode *top = node_named(planner, layer->node ? layer->node : ".");
    planner->plan->top = top->object.id;
    planner->plan->forces_top = layer->node != NULL;
    for (SceneNode *node = top; node; node = node->parent)
        node->leads_to_drawn = true;
    for (int i = 0; i < layer->skip.count; i++) {
        const char *path = LIST_ITEMS(&layer->skip, char *)[i];
        const SceneNode *node = node_named(planner, path);
        if (node->leads_to_drawn) {
            fail(planner->error, ARC_BAD_INPUT, NULL,
                 "skipping \"%.200s\" would leave nothing to draw", path);
            hint(planner->error, "skip a node below it, or draw another `node`");
            planner_fail(planner);
        }
        SceneNode **link = &node->parent->first_child;
        while (*link && *link != node)
            link = &(*link)->next;
        *link = *link ? node->next : NULL;
    }
}

static void find_targets(Planner *planner) {
    Stage *stage = &planner->stage;
    const FieldTable *table = planner->layer->properties.table;
    Target *targets =
        stage_check(stage, arena_alloc(stage->kept, (size_t)table->count, sizeof *targets));
    for (int i = 0; i < table->count; i++) {
        if (target_find(stage->model, stage->objects, stage_root(stage), table->fields[i].name,
                        stage->kept, &targets[i], planner->error) != TARGET_FOUND)
            planner_fail(planner);
        note_target(planner, &targets[i]);
    }
    planner->plan->targets = targets;
}

// A hidden item hides only the items that are its own children.
static void mark_nodes(Planner *planner, SceneNode *node, bool is_within, bool is_hidden) {
    const bool is_top = node->object.id == planner->plan->top,
               is_layer = is_a(&node->object, &CANVAS_LAYER_CLASS),
               may_show = node->visible || node->may_appear ||
                          (node->leads_to_drawn && planner->plan->forces_top);
    is_within |= is_top;
    is_hidden = !may_show ||
                (is_hidden && !is_layer && (as_item(node) || is_a(&node->object, &NODE_3D_CLASS)));
    node->is_drawn = is_within && !is_hidden;
    const Control *control = as_control(node);
    node->is_laid_out =
        node->is_drawn || node->leads_to_drawn ||
        (control && !is_hidden && is_contained(control) && node->parent->is_laid_out);
    node->object.is_restless |= is_given(planner->layer->fill) && is_a(&node->object, &RANGE_CLASS);
    FOR_EACH_CHILD(child, node) {
        mark_nodes(planner, child, is_within && (is_top || !is_a(&node->object, &VIEWPORT_CLASS)),
                   is_hidden);
        node->is_laid_out |= child->is_drawn || (is_within && child->is_laid_out);
    }
}

// The material and the rest of a node that is not drawn are left unread, unless a size needs them.
static void load_nodes(Planner *planner) {
    Stage *stage = &planner->stage;
    for (SceneNode *root = stage_root(stage), *node = root; node; node = next_in_tree(node, root)) {
        CanvasItem *item = as_item(node);
        if (!item || !node->is_laid_out)
            continue;
        Object *material = item->material;
        item->material = node->is_drawn ? material : NULL;
        stage->node = node;
        stage_load(stage, &node->object);
        item->material = material;
        for (; node->is_drawn && item->use_parent_material && parent_item(item);
             item = parent_item(item))
            node->object.is_restless |= stage_load(stage, parent_item(item)->material);
    }
}

// An item clips its children to what it draws, but not if that is nothing.
static void find_empty_clips(Planner *planner, Object *const *kept) {
    Stage *stage = &planner->stage;
    for (SceneNode *root = stage_root(stage), *node = root; node; node = next_in_tree(node, root)) {
        CanvasItem *item = as_item(node);
        const GodotClass *drawer = NULL;
        FIND_WITH(drawer, node->object.type, draw);
        if (!item || !drawer || !node->is_drawn || item->clip_children == CLIP_NOTHING)
            continue;
        item->draws_nothing = true;
        for (int part = 0; part < drawer->part_count; part++)
            item->draws_nothing &=
                draw_entry(stage, (DrawEntry){node->object.id, .part = part}, &planner->polygons)
                    .count == 0;
        ((CanvasItem *)kept[node->object.id])->draws_nothing = item->draws_nothing;
    }
    stage->refusal = NULL;
}

static ScreenNeed screen_need_of(const Shader *shader) {
    ScreenNeed need = NO_SCREEN;
    for (int i = 0; shader && i < shader->uniform_count; i++) {
        const Uniform *uniform = &shader->uniforms[i];
        if (uniform->hints.default_texture == DEFAULT_SCREEN &&
            shader->uses[shader->defaults[uniform->first]].is_read)
            need = uniform->hints.has_mipmaps || need == SCREEN_AS_GODOT4 ? SCREEN_AS_GODOT4
                                                                          : SCREEN_ALONE;
    }
    return need;
}

static void try_parts(Planner *planner, DrawOrder order) {
    Stage *stage = &planner->stage;
    int screen_readers = 0;
    for (int i = 0; i < order.count; i++) {
        if (order.entries[i].part == GROUP_PART)
            continue;
        if (!progress_check(planner->error))
            planner_fail(planner);
        const Mesh mesh = draw_entry(stage, order.entries[i], &planner->polygons);
        if (mesh.count > 0 && screen_need_of(mesh.style.shader) != NO_SCREEN &&
            ++screen_readers > 1)
            stage_refuse(stage, &stage->node->object,
                         "arclight does not draw a second shader that reads the screen");
        blame_node(planner, stage->node);
    }
}

static void check_nodes(Planner *planner, DrawOrder order) {
    Stage *stage = &planner->stage;
    for (const SceneNode *root = stage_root(stage), *node = root; node;
         node = next_in_tree(node, root)) {
        const Control *control = as_control(node);
        if (node->is_drawn || node->leads_to_drawn) {
            stage->refusal = control && control->is_unarranged ? control->doubt : NULL;
            stage_can_use(stage, &node->object, node->is_drawn ? ON_PIXELS : ON_CHILDREN);
        }
        refuse_influence(stage, node, order.uses_main_canvas);
        blame_node(planner, node);
    }
}

// A size that is not known is no fault unless it moves what is drawn. So another one is tried.
static void check_doubts(Planner *planner, const char *start) {
    enum { OTHER_SIZE = 4 * MAX_SIDE };
    Stage *stage = &planner->stage;
    const SceneNode *root = stage_root(stage);
    bool has_doubt = false, differs = false;
    for (const SceneNode *node = root; node; node = next_in_tree(node, root))
        has_doubt |= as_control(node) && as_control(node)->doubt && !node->is_drawn;
    if (!has_doubt)
        return;
    const char *before = memcpy(stage_alloc(stage, stage->size, 1), stage->block, stage->size);
    memcpy(stage->block, start, stage->size);
    stage->unknown_size = OTHER_SIZE;
    pose_stage(stage, planner->layer, planner->plan);
    order_stage(stage);
    for (const SceneNode *node = root; node; node = next_in_tree(node, root)) {
        const CanvasItem *now = node->is_drawn ? as_item(node) : NULL;
        const CanvasItem *then =
            (const CanvasItem *)(const void *)(before + ((const char *)node - stage->block));
        differs |=
            now && (vec2_length(vec2_sub(now->size, then->size)) > 0 ||
                    vec2_length(vec2_sub(now->now.transform.shift, then->now.transform.shift)) > 0);
    }
    memcpy(stage->block, before, stage->size);
    for (const SceneNode *node = root; differs && node; node = next_in_tree(node, root)) {
        const Refusal *doubt = as_control(node) && !node->is_drawn ? as_control(node)->doubt : NULL;
        if (!doubt)
            continue;
        Refusal *refusal = memcpy(stage_alloc(stage, 1, sizeof *refusal), doubt, sizeof *refusal);
        refusal->cause = stage_text(stage, "its size moves what is drawn, but %s", doubt->cause);
        stage->refusal = refusal;
        blame_node(planner, node);
    }
    stage->refusal = NULL;
}

// One error names the first, and the `skip` that leaves out all.
static void report_refusals(Planner *planner) {
    const SceneNode *root = stage_root(&planner->stage), *first = NULL, *skipped = NULL;
    int count = 0;
    bool can_skip = true;
    for (int i = 0; i < planner->layer->skip.count; i++)
        add_skip(&planner->skips,
                 node_named(planner, LIST_ITEMS(&planner->layer->skip, char *)[i]));
    for (const SceneNode *node = root; node; node = next_in_tree(node, root)) {
        const SceneNode *above = node;
        while (above && above != skipped)
            above = above->parent;
        if (!planner->refusals[node->object.id] || above)
            continue;
        first = first && !node->leads_to_drawn ? first : node;
        can_skip &= !node->leads_to_drawn;
        add_skip(&planner->skips, skipped = node);
        count++;
    }
    if (!first)
        return;
    Refusal refusal = *planner->refusals[first->object.id];
    if (count > 1)
        refusal.cause = stage_text(&planner->stage, "%s (and %d more node%s cannot be drawn)",
                                   refusal.cause, count - 1, plural(count - 1));
    fail_refused(planner->plan, first, &refusal, can_skip ? buffer_text(&planner->skips) : "",
                 planner->error);
    planner_fail(planner);
}

static void make_parts(Planner *planner, DrawOrder order) {
    Stage *stage = &planner->stage;
    Plan *plan = planner->plan;
    const size_t count = (size_t)order.count;
    Slot *slots = stage_check(stage, arena_alloc(stage->kept, count, sizeof *slots));
    GodotPart *layers = stage_check(stage, arena_alloc(stage->kept, count, sizeof *layers));
    LayerPart *parts = stage_check(stage, arena_alloc(stage->kept, count, sizeof *parts));
    for (int i = 0; i < order.count; i++) {
        const SceneNode *node = planned_node(planner, order.entries[i].item);
        const Slot slot = slots[i] = slot_of(stage, order.entries[i]);
        layers[i] = (GodotPart){{slot.is_group ? PART_GROUP_TYPE : GODOT_PART_TYPE,
                                 .rect = {-0.5, -0.5, 1, 1}, .opacity = 1, .scale = {1, 1},
                                 .anchor = {0.5, 0.5}, .shadow.offset.x = (double)NAN,
                                 .has_mask = slot.is_group},
                                i,
                                screen_need_of(slot.shader)};
        buffer_truncate(&planner->list, 0);
        add_node_path(node, &planner->list);
        const bool is_like_last = i > 0 && order.entries[i].item == order.entries[i - 1].item;
        const char *name =
            is_like_last ? parts[i - 1].name
                         : arena_string(stage->kept,
                                        node->parent ? buffer_text(&planner->list) : node->name);
        parts[i] =
            (LayerPart){&layers[i].layer, stage_check(stage, planner->list.failed ? NULL : name),
                        node->object.type_name, slot.mask_count, slot.count};
        planner->expansion->playback.uses_time |= slot.shader && slot.shader->uses_time;
        plan->needs_viewport |= slot.shader && slot.shader->traits.reads_screen_place;
    }
    plan->slots = slots;
    plan->moves |= planner->expansion->playback.uses_time;
    planner->expansion->parts = parts;
    planner->expansion->count = plan->slot_count = order.count;
}

static void warn_of_color_space(const Planner *planner) {
    const SceneModel *model = planner->stage.model;
    if (planner->expansion->is_linear || planner->expansion->is_unwritten ||
        !project_is_linear(&model->project))
        return;
    arc_error warning;
    fail(&warning, ARC_OK, model->path, "its project has hdr_2d, but it is drawn in sRGB");
    hint(&warning, "give the scene \"color_space\": \"linear\"");
    buffer_add(planner->expansion->warnings, &warning, sizeof warning);
}

// The trial is on a copy, so that the plan's objects stay as the files have them.
static void make_plan(Planner *planner) {
    Stage *stage = &planner->stage;
    Plan *plan = planner->plan = stage_check(stage, arena_alloc(stage->kept, 1, sizeof *plan));
    plan->is_unwritten = planner->expansion->is_unwritten;
    stage_copy(stage, model_objects(stage->model), stage->kept);
    plan->objects = stage->objects;
    planner->refusals = stage_alloc(stage, (size_t)BUFFER_COUNT(&stage->model->objects, Object *),
                                    sizeof(Refusal *));
    choose_nodes(planner);
    find_targets(planner);
    find_animations(planner);
    mark_nodes(planner, stage_root(stage), false, false);
    for (int i = 0; i < planner->layer->properties.table->count; i++)
        note_target(planner, &plan->targets[i]);
    load_nodes(planner);
    keep_animations(planner);
    warn_of_color_space(planner);
    if (!warn_of_scripts(stage, planner->expansion->warnings, planner->error))
        planner_fail(planner);

    stage_copy(stage, plan->objects, stage->scratch);
    const char *start = memcpy(stage_alloc(stage, stage->size, 1), stage->block, stage->size);
    pose_stage(stage, planner->layer, plan);
    order_stage(stage);
    find_empty_clips(planner, plan->objects);
    const DrawOrder order = order_stage(stage);
    blame_node(planner, stage->node);
    check_nodes(planner, order);
    try_parts(planner, order);
    check_doubts(planner, start);
    report_refusals(planner);
    make_parts(planner, order);
}

static bool plan_guarded(Planner *planner) {
    if (setjmp(planner->stage.escape))
        return planner->has_failed || !progress_check(planner->error) ? false
                                                                      : fail_memory(planner->error);
    make_plan(planner);
    return true;
}

bool plan_layer(Layer *stored, Expansion *expansion, arc_error *error) {
    GodotLayer *layer = (GodotLayer *)stored;
    Planner planner = {{.model = layer->scene,
                        .scratch = &planner.scratch,
                        expansion->arena,
                        &planner.cache,
                        .zoom = 1},
                       layer,
                       expansion,
                       .error = error};
    planner.stage.node = layer->scene->root;
    const bool is_planned = plan_guarded(&planner);
    layer->plan = planner.plan;
    Buffer *const buffers[] = {&planner.stage.spare, &planner.tracks,   &planner.sprites,
                               &planner.list,        &planner.polygons, &planner.skips};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    renderer_cache_clear(&planner.cache);
    arena_free(&planner.scratch);
    return is_planned;
}
