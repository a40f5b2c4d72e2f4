// A commented scene for one of Godot's, which lists its gauges, uniforms and animations.
#include "importers/template.h"
#include "base/escape.h"
#include "draw/layers/godot/animation.h"
#include "draw/layers/godot/loader/scene_asset.h"
#include "draw/layers/godot/nodes/range.h"
#include "draw/layers/godot/nodes/sprite.h"
#include "draw/layers/godot/resources/material.h"
#include "importers/godot/godot_scene.h"
#include "importers/shader/shader_scene.h"
#include "shader/numbers.h"

#define FOR_EACH_NODE(node, model)                                                                 \
    for (const SceneNode *(node) = (model)->root; (node);                                          \
         (node) = next_in_tree(node, (model)->root))

static bool is_gauge(const SceneNode *node) {
    return name_is_among(node->object.type->name, "ProgressBar TextureProgressBar");
}

// Each choice is a comment, so that the scene follows Godot's file until the user says otherwise.
static Line start_choice(const char *key) {
    Line line = {.code = {0}};
    buffer_add_text(&line.code, "// ");
    add_json_string(&line.code, key);
    buffer_add_text(&line.code, ": ");
    return line;
}

static Line start_property(const SceneNode *node, const char *start, const char *name) {
    Buffer key = {0};
    if (node->parent)
        add_node_path(node, &key);
    buffer_printf(&key, ":%s%s", start, name);
    Line line = start_choice(buffer_text(&key));
    line.code.failed |= key.failed;
    buffer_free(&key);
    return line;
}

static void add_gauge_choice(Buffer *out, const SceneNode *node) {
    Buffer path = {0};
    add_node_path(node, &path);
    Line line = start_choice("node");
    add_json_string(&line.code, buffer_text(&path));
    buffer_add_text(&line.code, ",");
    buffer_add_text(&line.comment, "only this gauge");
    line.code.failed |= path.failed;
    end_line(out, 4, &line);
    buffer_free(&path);
}

static void add_play_choice(Buffer *out, const char *library, const char *name, double seconds) {
    Buffer whole = {0};
    buffer_printf(&whole, "%s%s%s", library, *library ? "/" : "", name);
    Line line = start_choice("play");
    add_json_string(&line.code, buffer_text(&whole));
    buffer_add_text(&line.code, ",");
    add_real(&line.comment, (float)seconds);
    buffer_add_text(&line.comment, " s");
    line.code.failed |= whole.failed;
    end_line(out, 4, &line);
    buffer_free(&whole);
}

static void add_animations(Buffer *out, const SceneModel *model, const SceneNode *node) {
    Buffer list = {0};
    if (is_a(&node->object, &PLAYER_CLASS))
        list_animations(model, model_objects(model), (const AnimationPlayer *)node, &list);
    for (int i = 0; i < BUFFER_COUNT(&list, NamedAnimation); i++) {
        const NamedAnimation *named = &BUFFER_ITEMS(&list, NamedAnimation)[i];
        if (named->animation && is_a(named->animation, &ANIMATION_CLASS))
            add_play_choice(out, named->library, named->name,
                            ((const AnimationResource *)named->animation)->length);
    }
    out->failed |= list.failed;
    buffer_free(&list);
    if (!is_a(&node->object, &ANIMATED_SPRITE_CLASS))
        return;
    const Sprite *sprite = (const Sprite *)node;
    const Variant *all = sprite_animations(sprite);
    for (int i = 0; all && i < all->count; i++)
        add_play_choice(out, "", variant_text(dictionary_find(&all->items[i], "name")),
                        sprite_animation_length(sprite, &all->items[i]));
}

static void add_value_choice(Buffer *out, const SceneNode *node) {
    const Range *range = (const Range *)node;
    Line line = start_property(node, "", "value");
    add_real(&line.code, (float)range->value);
    buffer_add_text(&line.code, ",");
    buffer_printf(&line.comment, "%s, ", node->object.type->name);
    add_real(&line.comment, (float)range->min_value);
    buffer_add_text(&line.comment, " to ");
    add_real(&line.comment, (float)range->max_value);
    end_line(out, 6, &line);
}

static void add_uniform_choice(Buffer *out, const CanvasItem *item, const Shader *shader,
                               const Uniform *uniform) {
    const bool is_own = uniform->hints.is_per_instance;
    const double *given = NULL;
    const int count =
        variant_numbers(is_own ? object_extra(&item->node.object, INSTANCE_PARAMETER, uniform->name)
                               : object_extra(item->material, SHADER_PARAMETER, uniform->name),
                        &given);
    const int size = uniform->type->size;
    Line line = start_property(
        &item->node, is_own ? INSTANCE_PARAMETER : "material:" SHADER_PARAMETER, uniform->name);
    for (int i = 0; i < size; i++) {
        buffer_add_text(&line.code, i > 0 ? ", " : size > 1 ? "[" : "");
        add_real(&line.code,
                 (float)(i < count ? given[i]
                                   : number_from_bits(number_kind(uniform->type),
                                                      shader->defaults[uniform->first + i])));
    }
    buffer_add_text(&line.code, size > 1 ? "]," : ",");
    describe_uniform(&line.comment, GODOT4, uniform);
    end_line(out, 6, &line);
}

// A shader that does not compile is refused when its node is drawn, which it need not be.
static void add_uniforms(Buffer *out, const SceneModel *model, const SceneNode *node) {
    const CanvasItem *item = as_item(node);
    const Shader *shader = NULL;
    if (!item || !item->material || item->use_parent_material)
        return;
    if (!material_compile(model, item->material, &shader, &(arc_error){0})) {
        Line line = start_property(node, "", "material");
        buffer_add_text(&line.comment, "its shader cannot be drawn: `arclight validate` says why");
        end_line(out, 6, &line);
    }
    for (int i = 0; shader && i < shader->uniform_count; i++)
        if (can_set_uniform(&shader->uniforms[i]))
            add_uniform_choice(out, item, shader, &shader->uniforms[i]);
}

bool add_godot_template(arc_scene *scene, const arc_template_options *options, Buffer *out,
                        arc_error *error) {
    (void)options;
    const SceneModel *model = assets_get(scene->assets, &GODOT_SCENE_ASSET, scene->path, error);
    if (!model)
        return false;
    const Vec2 viewport = project_viewport(&model->project);
    buffer_printf(out, "{\n  \"width\": %.0f, \"height\": %.0f,\n", viewport.x, viewport.y);
    add_color_space(out, scene);
    buffer_add_text(out, "  \"layers\": [{\n");
    add_text_member(out, "id", scene->name, "for --set ID.fill=0.5");
    add_text_member(out, "type", "godot", "");
    add_text_member(out, "scene", scene->path, "from the folder of this scene");
    bool has_gauge = false;
    FOR_EACH_NODE(node, model) {
        has_gauge |= is_gauge(node);
        if (is_gauge(node) && node->parent)
            add_gauge_choice(out, node);
    }
    if (has_gauge)
        buffer_add_text(out, "    // \"fill\": {\"from\": 0, \"to\": 1, \"duration\": 1},\n");
    FOR_EACH_NODE(node, model) {
        add_animations(out, model, node);
    }
    buffer_add_text(out, "    \"properties\": {\n");
    FOR_EACH_NODE(node, model) {
        if (is_gauge(node))
            add_value_choice(out, node);
        add_uniforms(out, model, node);
    }
    buffer_add_text(out, "    }\n  }]\n}\n");
    return true;
}
