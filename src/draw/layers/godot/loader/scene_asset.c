#include "draw/layers/godot/loader/scene_asset.h"

#include "base/letter_case.h"
#include "draw/layers/godot/loader/classes.h"
#include "draw/layers/godot/loader/theme.h"
#include "draw/layers/godot/nodes/others.h"
#include "draw/layers/godot/resources/style_box.h"

#include <stdlib.h>
#include <string.h>

// The scenes that are being read, the innermost first.
typedef struct OpenScene {
    const Section *heading;
    const struct OpenScene *outer;
} OpenScene;

static SceneNode *new_node(Loader *loader, const GodotClass *type, const Section *section,
                           const char *type_name) {
    if (++loader->node_count > MAX_GODOT_NODES)
        loader_refuse(loader, section, "save the gauge as a scene of its own",
                      "with those of its instances, the nodes are over the limit of %d",
                      MAX_GODOT_NODES);
    return (SceneNode *)loader_new(loader, type, section, type_name);
}

static void attach(Loader *loader, SceneNode *parent, SceneNode *node, double index) {
    SceneNode **link = &parent->first_child;
    if (index < 0 || index >= parent->child_count)
        link = parent->last_child ? &parent->last_child->next : link;
    else
        for (int i = 0; i < (int)index; i++, loader->work++)
            link = &(*link)->next;
    node->parent = parent;
    node->next = *link;
    *link = node;
    parent->last_child = node->next ? parent->last_child : node;
    parent->child_count++;
    loader_check(
        loader, model_name_child(loader->model, parent->object.id, node->name, node) ? node : NULL);
}

static SceneNode *read_scene(Loader *loader, const OpenScene *scene);

static bool is_model_in_3d(const char *path) {
    static const char *const extensions[] = {".glb", ".gltf", ".blend", ".fbx", ".obj", ".dae"};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (equal_in_any_case(path_extension(path), extensions[i]))
            return true;
    return false;
}

// A Path takes too much of the stack for a function that leads to itself.
static __attribute__((noinline)) const Section *open_instance(Loader *loader,
                                                              const Section *external) {
    Path path;
    const Section *heading =
        loader_locate(loader, external, &path) ? loader_open(loader, path.text) : NULL;
    if (!heading || strcmp(heading->tag, "gd_scene") == 0)
        return heading;
    fail(loader->error, ARC_BAD_INPUT, path.text, "this is a resource, and not a scene");
    hint(loader->error, "name a .tscn");
    return NULL;
}

static SceneNode *read_instance(Loader *loader, const OpenScene *outer, const Section *section,
                                const Section *external) {
    if (is_model_in_3d(attribute_text(external, "path")))
        return new_node(loader, &NODE_3D_CLASS, section, "Node3D");
    const OpenScene scene = {open_instance(loader, external), outer};
    for (; outer; outer = outer->outer)
        if (outer->heading == scene.heading)
            loader_refuse(loader, section, "remove the instance",
                          "this scene would hold itself, in a cycle");
    if (scene.heading)
        return read_scene(loader, &scene);
    SceneNode *node = new_node(loader, &UNKNOWN_NODE_CLASS, section, "scene");
    loader_note_error(loader, &node->object);
    return node;
}

// NULL for a section that only changes a node which is there already.
static SceneNode *make_node(Loader *loader, const OpenScene *scene, const Section *section) {
    const Variant *instance = entries_find(section->attributes, "instance");
    const char *type =
        *attribute_text(section, "instance_placeholder") ? "Node" : attribute_text(section, "type");
    if (instance->type == VARIANT_RESOURCE)
        return read_instance(loader, scene, section, instance->resource);
    return *type ? new_node(loader, node_class_named(type), section, type) : NULL;
}

// As in Godot, a change to a node that its own scene no longer has is dropped.
static void read_child(Loader *loader, const OpenScene *scene, SceneNode *root,
                       const Section *section) {
    const char *name = attribute_text(section, "name"), *path = attribute_text(section, "parent");
    const SceneNode *reached = root;
    SceneNode *parent = (SceneNode *)model_find(loader->model, root, path, strlen(path), &reached),
              *node = make_node(loader, scene, section);
    if (!node) {
        node = parent ? (SceneNode *)model_find(loader->model, parent, name, strlen(name), NULL)
                      : NULL;
        if (node)
            loader_set_all(loader, &node->object, section);
        return;
    }
    if (!parent && !is_a(&reached->object, &NODE_3D_CLASS) &&
        !is_a(&reached->object, &UNKNOWN_NODE_CLASS)) {
        fail(loader->error, ARC_BAD_INPUT, NULL, "its parent \"%.100s\" is not in the scene", path);
        hint(loader->error, "open the scene in Godot, and give it a parent");
        loader_note_error(loader, &node->object);
    }
    node->name = name;
    node->owner = root->object.id;
    loader_set_all(loader, &node->object, section);
    const Variant *index = entries_find(section->attributes, "index");
    attach(loader, parent ? parent : (SceneNode *)reached, node,
           *variant_text(index) ? (double)strtol(variant_text(index), NULL, 10)
                                : variant_number(index, -1));
}

static SceneNode *read_scene(Loader *loader, const OpenScene *scene) {
    loader_enter(loader, scene->heading);
    const int outer_instance = loader->instance;
    loader->instance = loader->node_count + 1;
    SceneNode *root = NULL;
    for (const Section *section = scene->heading; section;
         section = section->next, loader->work++) {
        if (strcmp(section->tag, "node") != 0)
            continue;
        if (!*attribute_text(section, "name") || !*attribute_text(section, "parent") != !root ||
            (!root && !(root = make_node(loader, scene, section))))
            loader_refuse(loader, section, "restore the file, or mend it so that Godot opens it",
                          "this node lacks a name, a type or a parent, or is a second root");
        if (*attribute_text(section, "parent")) {
            read_child(loader, scene, root, section);
            continue;
        }
        root->name = attribute_text(section, "name");
        root->owner = root->object.id;
        loader_set_all(loader, &root->object, section);
    }
    if (!root)
        loader_refuse(loader, scene->heading, "restore the file",
                      "this scene has no node, or is cut short");
    loader->instance = outer_instance;
    loader_leave(loader);
    return root;
}

// A StyleBox gets a Panel, and a material a ColorRect, that fill the viewport.
static SceneNode *show_resource(Loader *loader, const Section *heading) {
    Object *resource = load_main_resource(loader, heading);
    const bool is_style = is_a(resource, &STYLE_BOX_CLASS);
    if (!is_style && !is_a(resource, &MATERIAL_CLASS))
        loader_refuse(loader, heading, "name a .tscn that uses it",
                      "this is a %.100s, and not a whole StyleBox or material",
                      attribute_text(heading, "type"));
    const char *type = is_style ? "Panel" : "ColorRect";
    Control *control = (Control *)new_node(loader, node_class_named(type), heading, type);
    Object *object = &control->item.node.object;
    control->item.node.name = type;
    control->anchors[RIGHT] = control->anchors[BOTTOM] = 1;
    object_set(object, class_find(object->type, is_style ? THEMED "styles/panel" : "material"),
               &(Variant){VARIANT_RESOURCE, .count = 0}, resource);
    return &control->item.node;
}

static void finish_nodes(Loader *loader, const SceneNode *node) {
    loader_enter(loader, node->object.section);
    char *name =
        node->unique_name_in_owner
            ? loader_check(loader, arena_alloc(&loader->model->arena, strlen(node->name) + 2, 1))
            : NULL;
    if (name) {
        *name = '%';
        memcpy(name + 1, node->name, strlen(node->name) + 1);
        loader_check(loader,
                     model_name_child(loader->model, node->owner, name, node) ? name : NULL);
    }
    FOR_EACH_CHILD(child, node)
        finish_nodes(loader, child);
    loader_leave(loader);
}

static void load_global_textures(Loader *loader) {
    const Section *globals = godot_file_section(loader->model->project.settings, "shader_globals");
    for (int i = 0; i < globals->properties.count; i++) {
        const Entry *entry = &globals->properties.items[i];
        const char *name = variant_text(dictionary_find(&entry->value, "value"));
        if (*name)
            loader_check(loader, map_put(&loader->model->resources, &entry, sizeof(Entry *),
                                         load_named(loader, globals, name, "Texture2D"))
                                     ? entry
                                     : NULL);
    }
}

static bool read_model(Loader *loader, const char *path) {
    if (setjmp(loader->escape))
        return false;
    SceneModel *model = loader->model;
    const OpenScene scene = {loader_open(loader, path), NULL};
    if (!scene.heading)
        return false;
    model->path = loader_string(loader, path);
    model->root = strcmp(scene.heading->tag, "gd_scene") == 0
                      ? read_scene(loader, &scene)
                      : show_resource(loader, scene.heading);
    finish_nodes(loader, model->root);
    apply_themes(loader);
    load_global_textures(loader);
    return true;
}

static void free_model(void *content) {
    SceneModel *model = content;
    arena_free(&model->arena);
    arena_free(&model->default_theme.arena);
    buffer_free(&model->objects);
    map_free(&model->resources);
    map_free(&model->children);
    free(model);
}

static void warn_of_settings(const GodotProject *project, arc_error *warning) {
    static const struct {
        const char *section, *key;
        double usual;
    } settings[] = {{"rendering", "2d/snap/snap_2d_transforms_to_pixel", false},
                    {"rendering", "2d/snap/snap_2d_vertices_to_pixel", false},
                    {"rendering", "anti_aliasing/quality/msaa_2d", 0},

                    {"gui", "common/snap_controls_to_pixels", true}};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        if (variant_number(project_setting(project, settings[i].section, settings[i].key),
                           settings[i].usual) == settings[i].usual)
            continue;
        fail(warning, ARC_OK, project->settings->first->path, "%s/%s is not followed",
             settings[i].section, settings[i].key);
        hint(
            warning,
            "scenes are drawn as in a new SubViewport, so edges may differ from the game's window");
    }
}

// Once for each project, however many of its scenes are read.
static void *load_warning(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    GodotProject *project = malloc(sizeof *project);
    if (!project)
        fail_memory(error);
    else if (project_open(assets, path, project, error)) {
        warn_of_settings(project, warning);
        return project;
    }
    free(project);
    return NULL;
}

static void *load_model(Assets *assets, const char *path, arc_error *warning, arc_error *error) {
    static const AssetType settings = {"project", PROJECT_FILE, load_warning, .free = free};
    (void)warning;
    SceneModel *model = calloc(1, sizeof *model);
    if (!model) {
        fail_memory(error);
        return NULL;
    }
    Loader loader = {.error = error, model};
    const GodotProject *project = &model->project;
    const bool is_read = project_open(assets, path, &model->project, error) &&
                         read_model(&loader, path) &&
                         (!project->settings ||
                          assets_get(assets, &settings, project->settings->first->path, error));
    map_free(&loader.local);
    map_free(&loader.open);
    map_free(&loader.themes);
    if (!is_read)
        free_model(model);
    return is_read ? model : NULL;
}

static bool locate(Assets *assets, const char *folder, const char *name, Path *path,
                   arc_error *error) {
    if (!strstr(name, "://"))
        return path_from(path, folder, name, error);
    GodotProject project;
    return project_open(assets, folder, &project, error) &&
           project_locate(&project, (ResourceName){folder, name, ""}, path, error);
}

const AssetType GODOT_SCENE_ASSET = {"Godot scene", "ui/hud.tscn",       load_model,
                                     free_model,    .holds_paths = true, locate};
