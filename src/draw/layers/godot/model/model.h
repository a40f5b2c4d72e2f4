// A scene of Godot's as its files have it: every node, and the resources that they hold. Pictures,
// fonts and shaders are read later, and only if they are needed.
#pragma once

#include "draw/layers/godot/model/object.h"
#include "godot/project.h"

typedef struct SceneNode {
    Object object;
    const char *name;
    struct SceneNode *parent, *first_child, *next;
    struct SceneNode *last_child; // these two only while the scene is read
    int child_count;
    int owner; // the id of the root of the scene that has it
    int unique_name_in_owner, visible;
    // What a clip does with it, at some moment:
    bool is_drawn;
    bool is_laid_out;    // it is drawn, or decides where something is
    bool leads_to_drawn; // it is the layer's `node`, or above that
    bool may_appear;     // something sets `visible`
} SceneNode;

typedef struct SceneModel {
    Arena arena;
    GodotProject project;
    const char *path;
    Buffer objects; // Object *
    const SceneNode *root;
    Map resources; // by the Section that names one, or the Entry of a setting
    Map children;  // by a node's id and a name
    GodotFile default_theme;
    const Object *built_in_font, *default_font; // the second is the project's
} SceneModel;

static inline Object *const *model_objects(const SceneModel *model) {
    return BUFFER_ITEMS(&model->objects, Object *);
}

// The id of what a value refers to, or -1.
int model_resource(const SceneModel *model, const Variant *reference);

// Whether it could be kept.
bool model_name_child(SceneModel *model, int holder, const char *name, const SceneNode *child);
// The node at the first `length` bytes of a NodePath, or NULL. `reached` gets the last one found.
const SceneNode *model_find(const SceneModel *model, const SceneNode *from, const char *path,
                            size_t length, const SceneNode **reached);
// Its path from the root, which itself is ".".
void add_node_path(const SceneNode *node, Buffer *path);

#define FOR_EACH_CHILD(child, node)                                                                \
    for (SceneNode * (child) = (node)->first_child; (child); (child) = (child)->next)

// The node after it in the order of the tree, within `top`. NULL past the last.
static inline SceneNode *next_in_tree(const SceneNode *node, const SceneNode *top) {
    if (node->first_child)
        return node->first_child;
    while (node != top && !node->next)
        node = node->parent;
    return node == top ? NULL : node->next;
}
