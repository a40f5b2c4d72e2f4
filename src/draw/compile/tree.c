#include "draw/compile/tree.h"

#include "draw/layers/group/group.h"
#include "scene/document/include.h"
#include "scene/document/resolve.h"
#include "scene/reader/literal.h"
#include "scene/reader/members.h"
#include "scene/reader/names.h"
#include "scene/reader/object.h"
#include "scene/reader/scope.h"

#include <stdio.h>
#include <string.h>

// What a layer takes from those around it.
typedef struct Inherited {
    const Animated *area; // the layer whose rect it fills by default
    int top, depth;
    double copies;   // of it, which the repeats around it make
    bool is_dropped; // it is only checked, since a repeat around it makes no copies
} Inherited;

static void read_layer(TreeReader *tree, const Place *place, Inherited inherited);
static void read_node(TreeReader *tree, const FieldTable *table, const Place *place,
                      Inherited inherited);

static int node_count(const TreeReader *tree) {
    return BUFFER_COUNT(&tree->nodes, LayerNode);
}

static LayerNode *node_at(const TreeReader *tree, int index) {
    return &BUFFER_ITEMS(&tree->nodes, LayerNode)[index];
}

static void *working_memory(Reader *reader, size_t size) {
    return reader_check(reader, arena_alloc(&reader->working, 1, size));
}

static bool moves_rect(const Track *track) {
    return track->offset >= offsetof(Layer, rect) &&
           track->offset < offsetof(Layer, rect) + sizeof(Rect);
}

static void inherit_rect(Reader *reader, const Animated *area, Animated *layer) {
    ((Layer *)layer->values)->rect = ((const Layer *)area->values)->rect;
    int count = 0;
    for (int i = 0; i < area->track_count; i++)
        count += moves_rect(&area->tracks[i]);
    if (count == 0)
        return;
    Track *tracks =
        reader_alloc(reader, (size_t)layer->track_count + (size_t)count, sizeof *tracks);
    layer->tracks = memcpy(tracks, layer->tracks, (size_t)layer->track_count * sizeof *tracks);
    for (int i = 0; i < area->track_count; i++) {
        if (moves_rect(&area->tracks[i])) {
            tracks[layer->track_count] = area->tracks[i];
            tracks[layer->track_count++].name = NULL;
            layer->moves |= area->tracks[i].moves;
        }
    }
}

static void name_node(TreeReader *tree, const Place *place, int index, int depth) {
    Reader *reader = tree->reader;
    LayerNode *node = node_at(tree, index);
    char path[LONGEST_PLACE_PATH];
    if (place->copy || depth > 0) {
        place_path(place, BY_ID | WITH_USERS | WITH_COPIES, path, sizeof path);
        node->path = reader_string(reader, path);
    }
    void **slot = NULL;
    if (place->copy || place->scope->user) {
        place_path(place, WITH_USERS, path, sizeof path);
        slot = reader_slot(reader, &tree->originals, path, strlen(path));
    }
    const LayerNode *first = slot ? *slot : NULL;
    if (first) {
        node->original = first->original;
        node->name = first->name;
        return;
    }
    place_path(place, BY_ID | WITH_USERS, path, sizeof path);
    node->original = index;
    node->name = reader_string(reader, path);
    if (slot)
        *slot = memcpy(working_memory(reader, sizeof *node), node, sizeof *node);
}

static void read_list(TreeReader *tree, const Place *owner, Inherited inherited) {
    const Place *list = reader_keep_place(tree->reader, place_member(owner, "layers"));
    for (int i = 0; i < list->node->count; i++) {
        inherited.top = inherited.depth == 0 ? i : inherited.top;
        const Place item = place_item(list, i);
        read_layer(tree, &item, inherited);
    }
}

// A component's background is a plain fill under its layers.
static void read_background(TreeReader *tree, const Place *root, Inherited inherited) {
    const Node *background = node_member(root->node, "background");
    if (!background)
        return;
    Node *color = working_memory(tree->reader, sizeof *color),
         *layer = working_memory(tree->reader, sizeof *layer);
    *color = *background;
    color->key = "color";
    *layer = node_object(background->source, "background", color, 1);
    layer->at = background->at;
    const Place place = {root, layer, .scope = root->scope};
    read_node(tree, &BACKGROUND_LAYER.table, reader_keep_place(tree->reader, place), inherited);
}

static void read_file_layers(TreeReader *tree, const Scope *scope, const Settings *settings,
                             Inherited inherited) {
    const Layer canvas = {.rect = {0, 0, settings->width, settings->height}};
    inherited.area = &(Animated){.values = &canvas};
    if (scope->user)
        read_background(tree, &scope->root, inherited);
    read_list(tree, &scope->root, inherited);
}

static Document *component_document(TreeReader *tree, const Place *layer, const arc_scene *scene) {
    Reader *reader = tree->reader;
    const Place variant = place_member(layer, "variant"), file = place_member(layer, "scene");
    if (holds_params_alone(&scene->root))
        reject(reader, &file, "name it in \"include\" instead", "this file holds only params");
    int index = -1;
    if (variant.node &&
        !scene_find_variant(scene, read_text(reader, &variant, "\"gold\"")->node->text, &index,
                            reader->error))
        reject_error(reader, &variant, false);
    const struct {
        Address scene;
        int64_t variant;
    } key = {address_of(scene), index};
    void **slot = reader_slot(reader, &tree->documents, &key, sizeof key);
    if (!*slot) {
        Document *document = *slot = working_memory(reader, sizeof *document);
        *document = (Document){&reader->working, .assets = layer->scope->document->assets};
        if (!scene_resolve(scene, index, document, reader->error))
            reject_within(reader, &file);
    }
    for (const Scope *outer = layer->scope; outer; outer = outer->user ? outer->user->scope : NULL)
        if (outer->document == *slot || strcmp(outer->root.node->source, scene->path) == 0)
            reject(reader, &file, "move what they share into a third file",
                   "this scene would hold itself, in a cycle");
    return *slot;
}

// Params that nothing names are read too, once, so that a fault in one does not lie hidden.
static void check_params(TreeReader *tree, const Scope *scope) {
    Reader *reader = tree->reader;
    const Place given = place_member(scope->user, "params");
    const void *const key[] = {scope->user->node, scope->document};
    void **is_checked = reader_slot(reader, &tree->checked, key, sizeof key);
    if (*is_checked)
        return;
    *is_checked = tree;
    if (given.node)
        expect_type(reader, &given, NODE_OBJECT, "{\"hp\": 0.5}");
    for (int i = 0; given.node && i < given.node->count; i++) {
        const Place member = place_item(&given, i);
        if (!document_param(scope->document, member.node->key)) {
            fail_unknown_param(scope->document, member.node->key, reader->error);
            reject_error(reader, &member, true);
        }
    }
    const Node *params = node_member(scope->root.node, "params");
    for (int i = 0; params && i < params->count; i++)
        read_param(reader, find_param(reader, &scope->root, params->items[i].key));
}

static void read_component(TreeReader *tree, const Place *layer, Component *component,
                           Inherited inherited) {
    Reader *reader = tree->reader;
    Scope *scope = working_memory(reader, sizeof *scope);
    Document *document = component_document(tree, layer, component->scene);
    *scope = (Scope){document, layer, {.node = &document->root, .scope = scope}, ++reader->serials};
    const Settings *settings = read_animated(reader, &SCENE_TABLE, &scope->root).values;
    const Place space = place_member(&scope->root, "color_space");
    if (space.node && (settings->color_space == SPACE_LINEAR) != reader->is_linear)
        reject(reader, &space, "give both the same, or leave it out here",
               "a component cannot have another colour space than the scene that holds it");
    check_params(tree, scope);
    component->size = (Vec2){settings->width, settings->height};
    component->antialias = settings->antialias;
    component->is_opaque = settings->background.a == 1;
    // It plays on the scene's clock, and makes a scene without a length last as long as it does.
    const Timeline own =
        timeline_make(&settings->animation,
                      (int)min_double(animation_frames(&settings->animation, 0), MAX_FRAMES));
    if (own.one_way > 1)
        reader->last_motion = max_double(reader->last_motion, timeline_moment(&own, 0).clip_end);
    read_file_layers(tree, scope, settings, inherited);
}

static const char *part_name(Reader *reader, const Place *place, const char *holder,
                             const char *own) {
    if (place->scope->document->is_unwritten)
        return own;
    const size_t size = strlen(holder) + sizeof "/" + strlen(own);
    char *name = reader_alloc(reader, size, 1);
    snprintf(name, size, "%s/%s", holder, own);
    return name;
}

static void add_part(TreeReader *tree, int holder, const LayerPart *part, bool is_like_last) {
    const int index = node_count(tree);
    const LayerOrigin origin = {BUFFER_ITEMS(&tree->origins, LayerOrigin)[holder].place, 0};
    const LayerNode *last = node_at(tree, index - 1);
    LayerNode node = {{part->values, .size = layer_type(part->values->type)->table.size},
                      index + 1 + part->mask_count,
                      index + 1 + part->count,
                      is_like_last ? last->original : index,
                      node_at(tree, holder)->top,
                      .kind = part->kind};
    node.name = node.path = is_like_last ? last->name
                                         : part_name(tree->reader, origin.place,
                                                     node_at(tree, holder)->name, part->name);
    buffer_add(&tree->nodes, &node, sizeof node);
    buffer_add(&tree->origins, &origin, sizeof origin);
    if (tree->nodes.failed || tree->origins.failed)
        reject_memory(tree->reader);
}

static void read_parts(TreeReader *tree, const Place *place, int holder) {
    Reader *reader = tree->reader;
    Expansion expansion = {reader->arena, tree->warnings, .is_linear = reader->is_linear,
                           .is_unwritten = place->scope->document->is_unwritten};
    const LayerNode *node = node_at(tree, holder);
    if (!type_of(node)->part_maker->expand((Layer *)node->fields.values, &expansion, reader->error))
        reject_within(reader, place);
    reader_check(reader, tree);
    tree->part_count += expansion.count;
    if (tree->part_count > MAX_PARTS)
        reject(reader, place, "draw fewer nodes or copies",
               "the parts of its nodes are over the limit of %d", MAX_PARTS);
    const Playback own = expansion.playback, before = tree->playback;
    tree->playback = own.length > before.length ? own : before;
    tree->playback.uses_time = own.uses_time || before.uses_time;
    reader->last_motion = max_double(reader->last_motion, own.length);
    for (int i = 0; i < expansion.count; i++)
        add_part(tree, holder, &expansion.parts[i],
                 i > 0 && expansion.parts[i].name == expansion.parts[i - 1].name);
}

static void note_effects(Layer *layer, const Node *node) {
    layer->has_mask = node_member(node, "mask") != NULL;
    layer->has_tint = node_member(node, "tint") ||
                      (layer_type(layer->type)->modulation && node_member(node, "color"));
    layer->has_palette = node_member(node, "palette") != NULL;
    layer->has_rim = node_member(node, "rim") != NULL;
}

static void read_node(TreeReader *tree, const FieldTable *table, const Place *place,
                      Inherited inherited) {
    Reader *reader = tree->reader;
    if (++tree->layers_read > MAX_LAYERS_IN_ALL)
        reject(reader, place, "use fewer layers, copies or components",
               "with their copies and components, the layers are over the limit of %d",
               MAX_LAYERS_IN_ALL);
    if (inherited.depth > MAX_NESTING)
        reject(reader, place, "nest less",
               "groups, masks and components nest more deeply than the limit of %d", MAX_NESTING);
    const double last_before = reader->last_motion;
    reader->last_motion = 0;
    Animated fields = read_animated(reader, table, place);
    if (table == &BACKGROUND_LAYER.table)
        ((Layer *)fields.values)->type = BACKGROUND_TYPE;
    const LayerOrigin origin = {place, reader->last_motion};
    reader->last_motion = max_double(reader->last_motion, last_before);
    if (!is_given(((const Layer *)fields.values)->rect.x))
        inherit_rect(reader, inherited.area, &fields);
    const int index = node_count(tree);
    buffer_add(&tree->nodes, &(LayerNode){fields, .top = inherited.top}, sizeof(LayerNode));
    buffer_add(&tree->origins, &origin, sizeof origin);
    if (tree->nodes.failed || tree->origins.failed)
        reject_memory(reader);
    if (!inherited.is_dropped)
        name_node(tree, place, index, inherited.depth);
    inherited.depth++;
    note_effects((Layer *)fields.values, place->node);
    const Place mask = place_member(place, "mask");
    if (mask.node)
        read_layer(tree, &mask, inherited);
    node_at(tree, index)->first_child = node_count(tree);
    inherited.area = &fields;
    if (type_of(node_at(tree, index)) == &GROUP_LAYER)
        read_list(tree, place, inherited);
    else if (type_of(node_at(tree, index)) == &COMPONENT_LAYER)
        read_component(tree, place, (Component *)fields.values, inherited);
    else if (type_of(node_at(tree, index))->part_maker && !inherited.is_dropped)
        read_parts(tree, place, index);
    node_at(tree, index)->end = node_count(tree);
}

static void read_layer(TreeReader *tree, const Place *place, Inherited inherited) {
    Reader *reader = tree->reader;
    const Place repeat = place_member(place, "repeat");
    if (!repeat.node) {
        read_node(tree, &LAYER_TABLE, reader_keep_place(reader, *place), inherited);
        return;
    }
    double count = 0;
    read_fixed(reader, table_find(&LAYER_TABLE, "repeat"), &repeat, &count);
    inherited.copies *= max_double(count, 1);
    if (inherited.copies > MAX_LAYERS_IN_ALL)
        reject(reader, &repeat, "use fewer copies",
               "the repeats multiply to %.0f layers, over the limit of %d", inherited.copies,
               MAX_LAYERS_IN_ALL);
    const int first = node_count(tree);
    inherited.is_dropped |= count == 0;
    for (int i = 0; i < max_double(count, 1); i++) {
        Copy *copy = working_memory(reader, sizeof *copy);
        *copy = (Copy){place->copy, place->node, i, (int)count, ++reader->serials};
        Place *own = reader_keep_place(reader, *place);
        own->copy = copy;
        read_node(tree, &LAYER_TABLE, own, inherited);
    }
    if (count == 0) {
        buffer_truncate(&tree->nodes, (size_t)first * sizeof(LayerNode));
        buffer_truncate(&tree->origins, (size_t)first * sizeof(LayerOrigin));
    }
}

void read_tree(TreeReader *tree, const Scope *scope, const Settings *settings) {
    read_file_layers(tree, scope, settings, (Inherited){.copies = 1});
}

void tree_reader_free(TreeReader *tree) {
    buffer_free(&tree->nodes);
    buffer_free(&tree->origins);
}
