#include "importers/godot/godot_scene.h"

#include "base/letter_case.h"
#include "draw/compile/compile.h"
#include "draw/layers/godot/godot_layer.h"
#include "draw/layers/godot/loader/scene_asset.h"
#include "draw/layers/godot/resources/material.h"
#include "draw/render/extent.h"
#include "importers/short_paths.h"

#include <string.h>

enum { GODOT_SCENE_SECONDS = 2 }; // if it moves, but nothing gives it a length

// The overrides that name no field. The first two give the viewport, and not the canvas.
typedef enum OwnOption { WIDTH, HEIGHT, CROP, FILL, OWN_OPTIONS } OwnOption;
static const char *const OPTION_NAMES[OWN_OPTIONS] = {"width", "height", "crop", FILL_FRAMES};

Vec2 project_viewport(const GodotProject *project) {
    static const Vec2 godots_default = {1152, 648};
    const Variant *width = project_setting(project, "display", "window/size/viewport_width"),
                  *height = project_setting(project, "display", "window/size/viewport_height");
    return (Vec2){variant_number(width, godots_default.x),
                  variant_number(height, godots_default.y)};
}

// ---- Overrides ----

static bool check_option(OwnOption option, const Node *value, arc_error *error) {
    const int least = option == FILL ? 2 : 1, most = option == FILL ? MAX_FRAMES : MAX_SIDE;
    if (option == CROP ? value->type == NODE_BOOL
                       : value->type == NODE_NUMBER && value->number == floor(value->number) &&
                             value->number >= least && value->number <= most)
        return true;
    fail(error, ARC_BAD_INPUT, value->source, "%s cannot have this value", OPTION_NAMES[option]);
    return option == CROP ? hint(error, "write true or false")
                          : hint(error, "write a whole number from %d to %d", least, most);
}

// NULL if it is not given. Of two ways to write it, the later counts.
static const Node *option_value(const arc_scene *scene, OwnOption option) {
    const Node *value = NULL;
    for (const Override *override = scene->overrides; override; override = override->next)
        if (override->is_importers && strcmp(override->value.key, OPTION_NAMES[option]) == 0)
            value = &override->value;
    return value;
}

static bool has_property(const SceneModel *model, const char *start, const char *path) {
    Path name;
    arc_error ignored;
    return path_format(&name, &ignored, "%s%s", start, first_word(path).text) &&
           target_field(model, &(Field){.name = name.text}, &ignored);
}

#define PROPERTIES_PATH LAYER_PATH "properties."
#define ROOT_UNIFORM ":material:" SHADER_PARAMETER

// As for a shader, the uniforms of a material's own file come before the fields.
static FullPath full_path(const arc_scene *scene, const SceneModel *model, const Node *value,
                          arc_error *warning) {
    const char *path = value->key, *uniform = path_below(path, "uniforms");
    if (strchr(first_word(path).text, ':'))
        return (FullPath){PROPERTIES_PATH, path};
    if (uniform)
        return (FullPath){PROPERTIES_PATH ROOT_UNIFORM, uniform};
    const FullPath field = field_path(scene, &GODOT_LAYER.table, path);
    if ((!field.start || equal_in_any_case(path_extension(scene->path), ".tres")) &&
        has_property(model, ROOT_UNIFORM, path)) {
        warn_if_ambiguous(value, warning);
        return (FullPath){PROPERTIES_PATH ROOT_UNIFORM, path};
    }
    if (strcmp(path, OPTION_NAMES[CROP]) == 0 || strcmp(path, OPTION_NAMES[FILL]) == 0)
        return (FullPath){"", path};
    return !field.start && has_property(model, ":", path) ? (FullPath){PROPERTIES_PATH ":", path}
                                                          : field;
}

static bool fail_unknown(const Node *value, arc_error *error) {
    const Word word = first_word(value->key);
    Suggestion suggestion = {.word = word.text};
    offer_scene_fields(&suggestion, &GODOT_LAYER.table);
    suggestion_offer(&suggestion, OPTION_NAMES[CROP]);
    fail(error, ARC_BAD_INPUT, NULL, "\"%.100s\" is no field, and no property of the root",
         word.text);
    hint(error, "%s",
         suggestion.best ? suggestion_text(&suggestion)
                         : "a node's property is such as Top/Bar:value, and `arclight init` lists "
                           "them; fields are node, fill, play, skip, crop and so on");
    return node_blame(value, true, error);
}

static bool redirect(const arc_scene *scene, const SceneModel *model, Override *override,
                     arc_error *warning, arc_error *error) {
    const Node *value = &override->value;
    const FullPath full = full_path(scene, model, value, warning);
    if (!full.start)
        return fail_unknown(value, error);
    if (sets_field(full, "scene") || sets_field(full, "rect")) {
        fail(error, ARC_BAD_INPUT, value->source, "this needs a JSON scene");
        return hint(error, "`arclight init` writes one; width and height set the viewport");
    }
    if (sets_field(full, "skip") && !override_make_list(override))
        return fail_memory(error);
    for (int option = 0; !*full.start && option < OWN_OPTIONS; option++) {
        if (strcmp(full.rest, OPTION_NAMES[option]) != 0)
            continue;
        if (!check_option((OwnOption)option, value, error))
            return false;
        override->is_importers = true;
    }
    return override_move(override, full, error);
}

static bool check_fill_is_alone(const arc_scene *scene, arc_error *error) {
    static const char *const excluded[] = {LAYER_PATH "fill", "animation.frames",
                                           "animation.duration"};
    if (!option_value(scene, FILL))
        return true;
    for (const Override *other = scene->overrides; other; other = other->next) {
        for (int i = 0; i < COUNT_OF(excluded); i++) {
            if (strcmp(other->value.key, excluded[i]) == 0) {
                fail(error, ARC_BAD_INPUT, other->value.source, "--fill sets this already");
                return hint(error, "leave out one of the two");
            }
        }
    }
    return true;
}

static bool import_godot(arc_scene *scene, const char *path, arc_error *warning, arc_error *error) {
    const SceneModel *model = assets_get(scene->assets, &GODOT_SCENE_ASSET, path, error);
    if (!model)
        return false;
    for (Override *override = scene->overrides; override; override = override->next)
        if (!redirect(scene, model, override, warning, error))
            return false;
    scene->is_unwritten = true;
    scene->default_duration = GODOT_SCENE_SECONDS;
    return check_fill_is_alone(scene, error);
}

// ---- The scene's nodes ----

// Each list of members in a row.
typedef struct SceneNodes {
    Node top[4], animation[2], layers[1], layer[5], rect[4], fill[2];
} SceneNodes;

// `canvas` is in the viewport's pixels.
static bool make_root(arc_scene *scene, Vec2 viewport, Box canvas, arc_error *error) {
    const char *file = scene->path;
    const Node *fill = option_value(scene, FILL);
    SceneNodes *nodes = arena_alloc(&scene->arena, 1, sizeof *nodes);
    if (!nodes)
        return fail_memory(error);
    *nodes = (SceneNodes){
        .top = {node_number(file, "width", box_width(canvas)),
                node_number(file, "height", box_height(canvas)),
                node_list(file, "layers", nodes->layers, COUNT_OF(nodes->layers)),
                node_object(file, "animation", nodes->animation, COUNT_OF(nodes->animation))},
        .animation = {node_number(file, "frames", fill ? fill->number : 1),
                      node_boolean(file, "loop", false)},
        .layers = {node_object(file, NULL, nodes->layer, COUNT_OF(nodes->layer) - !fill)},
        .layer = {node_string(file, "id", scene->name), node_string(file, "type", "godot"),
                  node_string(file, "scene", path_name(file)),
                  node_list(file, "rect", nodes->rect, COUNT_OF(nodes->rect)),
                  node_object(file, "fill", nodes->fill, COUNT_OF(nodes->fill))},
        .rect = {node_number(file, NULL, -canvas.x0), node_number(file, NULL, -canvas.y0),
                 node_number(file, NULL, viewport.x), node_number(file, NULL, viewport.y)},
        .fill = {node_number(file, "from", 0), node_number(file, "to", 1)},
    };
    scene->root = node_object(file, NULL, nodes->top, COUNT_OF(nodes->top) - !fill);
    return true;
}

// ---- Cropping ----

// A Node2D often lies around the origin, so the search reaches beyond the viewport on all sides.
static Box search_area(Vec2 viewport) {
    const int x = -(MAX_SIDE - (int)viewport.x) / 2, y = -(MAX_SIDE - (int)viewport.y) / 2;
    return (Box){x, y, x + MAX_SIDE, y + MAX_SIDE};
}

static bool goes_by_viewport(const arc_clip *clip) {
    return clip->layer_count > 0 && type_of(clip->layers) == &GODOT_LAYER &&
           ((const GodotLayer *)clip->layers->fields.values)->plan->needs_viewport;
}

// Leaves `canvas` as it is where there is nothing to crop to.
static bool crop(arc_scene *scene, Vec2 viewport, Box *canvas, arc_error *warning,
                 arc_error *error) {
    const Box area = search_area(viewport);
    arc_clip *clip = NULL;
    Box drawn = {0};
    Isa isa = 0;
    const bool is_measured = make_root(scene, viewport, area, error) &&
                             clip_create(scene, -1, 1, &clip, error) &&
                             isa_choose(NULL, &isa, error) &&
                             (goes_by_viewport(clip) || clip_extent(clip, isa, &drawn, error));
    if (is_measured && box_is_empty(drawn)) {
        fail(warning, ARC_OK, scene->path, "%s, so the picture is the whole viewport",
             goes_by_viewport(clip) ? "a shader goes by its place on the screen"
                                    : "nothing is drawn");
        hint(warning, "%s--set crop=false asks for that",
             goes_by_viewport(clip)
                 ? ""
                 : "--set node=PATH shows a hidden node, and --fill fills a gauge; ");
    } else if (is_measured) {
        *canvas = box_moved(drawn, area.x0, area.y0);
    }
    arc_clip_free(clip);
    return is_measured;
}

static bool fit_canvas(arc_scene *scene, arc_error *warning, arc_error *error) {
    const SceneModel *model = assets_get(scene->assets, &GODOT_SCENE_ASSET, scene->path, error);
    if (!model)
        return false;
    const Node *width = option_value(scene, WIDTH), *height = option_value(scene, HEIGHT),
               *crops = option_value(scene, CROP);
    const Vec2 usual = project_viewport(&model->project),
               viewport = {width ? width->number : usual.x, height ? height->number : usual.y};
    if (!(viewport.x >= 1 && viewport.y >= 1 && viewport.x <= MAX_SIDE && viewport.y <= MAX_SIDE)) {
        fail(error, ARC_BAD_INPUT, scene->path, "its project's viewport of %g×%g is outside 1–%d",
             viewport.x, viewport.y, MAX_SIDE);
        return hint(error, "give another with --set width=W --set height=H");
    }
    Box canvas = {0, 0, (int)viewport.x, (int)viewport.y};
    return ((crops && strcmp(crops->text, "false") == 0) ||
            crop(scene, viewport, &canvas, warning, error)) &&
           make_root(scene, viewport, canvas, error);
}

const Importer GODOT_IMPORTER = {"Godot scene",
                                 (const char *const[]){".tscn", ".tres", ".scn", ".res", NULL},
                                 import_godot, fit_canvas, add_godot_template};
