#include "draw/layers/godot/godot_layer.h"

#include "draw/layers/godot/loader/scene_asset.h"
#include "draw/layers/godot/plan.h"
#include "draw/layers/mesh/prepare.h"

static bool make_property(const void *object, Field *field, arc_error *error) {
    return target_field(((const GodotLayer *)object)->scene, field, error);
}

static const Field PATH_FIELDS[] = {
    {.name = "path", .kind = FIELD_TEXT, .help = "From the scene's root."}};
static const FieldTable PATH_TABLE = {TABLE("node path", const char *, PATH_FIELDS, "A node."),
                                      .is_bare = true};

static const Field FIELDS[] = {
    {FIELD(GodotLayer, scene, ASSET,
           "A `.tscn`, or a `.tres` with a material or a StyleBox, which fills `rect`. It may "
           "start with `res://` or `uid://`."),
     .asset = &GODOT_SCENE_ASSET, .flags = REQUIRED},
    {FIELD(GodotLayer, node, TEXT,
           "Draws only this node and its children, where the whole scene lays them out, even if it "
           "is hidden.")},
    {FIELD(GodotLayer, skip, LIST, "Paths of nodes to leave out, with their children."),
     .table = &PATH_TABLE, .max = MAX_GODOT_PROPERTIES},
    {FIELD(GodotLayer, play, TEXT,
           "An animation of an AnimationPlayer or an AnimatedSprite2D. Without it, `autoplay` "
           "counts.")},
    {FIELD(GodotLayer, fill, NUMBER, "The `ratio` of every Range that is drawn, with its `step`."),
     UNIT, .flags = OPTIONAL | NARROW | ALWAYS_IN_PREVIEW},
    {FIELD(GodotLayer, properties, RECORD,
           "Values by `NodePath:property`, such as `Top/Bar:value`. They can be animated, and win "
           "over `fill`."),
     .make_field = make_property, .max = MAX_GODOT_PROPERTIES},
};

// What one renderer keeps of the layer.
typedef struct Performance {
    Stage stage;
    const Plan *plan;
    char *start, *before; // the stage's objects before any frame, and in the last
    DrawEntry *entries;   // by slot
    bool *is_stale;
} Performance;

static void *keep(Stage *stage, const LayerContext *context, size_t count, size_t size) {
    return stage_check(stage, arena_alloc(context->layer_cache->forever, count, size));
}

static void start(Performance *own, const LayerContext *context) {
    Stage *stage = &own->stage;
    const size_t slots = (size_t)own->plan->slot_count;
    stage_copy(stage, own->plan->objects, context->layer_cache->forever);
    own->start = memcpy(keep(stage, context, stage->size, 1), stage->block, stage->size);
    own->before = keep(stage, context, stage->size, 1);
    own->entries = keep(stage, context, slots, sizeof *own->entries);
    own->is_stale = keep(stage, context, slots, sizeof *own->is_stale);
}

static bool raise_refusal(const Performance *own, const LayerContext *context) {
    const SceneNode *node = own->stage.node;
    arc_error error;
    Buffer skip = {0};
    if (!node->leads_to_drawn)
        add_skip(&skip, node);
    fail_refused(own->plan, node, own->stage.refusal, buffer_text(&skip), &error);
    buffer_free(&skip);
    fault_raise(context->fault, &error);
    return false;
}

static bool fits_slot(const Stage *stage, DrawEntry entry, Slot slot) {
    const Slot now = slot_of(stage, entry);
    return now.is_group == slot.is_group && now.mask_count == slot.mask_count &&
           now.count == slot.count && now.shader == slot.shader;
}

// An item that nothing sets is as it was, unless its place or what it inherits has changed.
static bool has_changed(const Performance *own, DrawEntry entry, DrawEntry last) {
    const Object *object = own->stage.objects[entry.item];
    return object->is_restless || entry.item != last.item || entry.part != last.part ||
           memcmp(object, own->before + ((const char *)object - own->stage.block),
                  object->type->size) != 0;
}

static bool perform(Performance *own, const GodotLayer *layer, const LayerContext *context) {
    Stage *stage = &own->stage;
    if (setjmp(stage->escape))
        return false;
    if (!own->is_stale)
        start(own, context);
    arena_reset(stage->scratch);
    memcpy(own->before, stage->block, stage->size);
    memcpy(stage->block, own->start, stage->size);
    stage->zoom = 1 / context->pixel;
    stage->time = context->moment.time;
    stage->is_linear = context->is_linear;
    pose_stage(stage, layer, own->plan);
    const DrawOrder order = order_stage(stage);
    for (int i = 0; i < min_int(order.count, own->plan->slot_count) && !stage->refusal; i++) {
        stage->node = (const SceneNode *)stage->objects[order.entries[i].item];
        if (order.count != own->plan->slot_count ||
            !fits_slot(stage, order.entries[i], own->plan->slots[i]))
            stage_refuse(stage, &stage->node->object,
                         "arclight does not draw a change of shader or clip_children, or of the "
                         "order of nodes that have them");
        own->is_stale[i] |= has_changed(own, order.entries[i], own->entries[i]);
        own->entries[i] = order.entries[i];
    }
    return !stage->refusal || raise_refusal(own, context);
}

static void *update(const Layer *base, const LayerContext *context) {
    const GodotLayer *layer = (const GodotLayer *)base;
    LayerCache *cache = context->layer_cache;
    Performance *own = cache->state;
    if (!own && (own = cache->state = arena_alloc(cache->forever, 1, sizeof *own)))
        *own = (Performance){
            {.model = layer->scene, .scratch = &cache->arena, .cache = context->renderer_cache},
            .plan = layer->plan};
    if (!own)
        return NULL;
    const bool is_done = perform(own, layer, context);
    buffer_free(&own->stage.spare);
    return is_done ? own : NULL;
}

static void place_viewport(const Layer *layer, Space *inner) {
    inner->origin = space_apply(inner, rect_corner(layer->rect));
}

static bool moves_by_itself(const Layer *layer, const Space *space) {
    (void)space;
    return ((const GodotLayer *)layer)->plan->moves;
}

static const PartMaker PART_MAKER = {plan_layer, update};

const LayerType GODOT_LAYER = {
    .table = {TABLE("godot", GodotLayer, FIELDS,
                    "A scene of a Godot 4 game, from its own files. `rect` is its viewport, and "
                    "does not clip."),
              .base = &LAYER_TABLE},
    .place_layers = place_viewport,
    .part_maker = &PART_MAKER,
    .is_stale = moves_by_itself,
};

// ---- Its parts ----

static bool draw_part(Performance *own, DrawEntry entry, Buffer *polygons,
                      const LayerContext *context, Shading *shading) {
    Stage *stage = &own->stage;
    if (setjmp(stage->escape))
        return false;
    const bool shows = ((const CanvasItem *)stage->objects[entry.item])->now.shows;
    const Mesh mesh = shows ? draw_entry(stage, entry, polygons) : (Mesh){.style.clip = NO_CLIP};
    return shows && stage->refusal ? raise_refusal(own, context)
                                   : mesh_prepare(&mesh, context, shading);
}

static bool prepare_part(const Layer *layer, const LayerContext *context, Shading *shading) {
    Performance *own = context->parts;
    const int slot = ((const GodotPart *)layer)->slot;
    own->is_stale[slot] = false;
    Buffer polygons = {0};
    const bool is_prepared = draw_part(own, own->entries[slot], &polygons, context, shading);
    buffer_free(&polygons);
    buffer_free(&own->stage.spare);
    return is_prepared;
}

static bool part_is_stale(const Layer *layer, const Space *space) {
    return ((const Performance *)space->parts)->is_stale[((const GodotPart *)layer)->slot];
}

static ScreenNeed part_screen_need(const Layer *layer) {
    return ((const GodotPart *)layer)->screen_need;
}

const LayerType GODOT_PART_LAYER = {
    .table = {"node", "", .size = sizeof(GodotPart)},
    .prepare = prepare_part,
    .is_stale = part_is_stale,
    .screen_need = part_screen_need,
};
