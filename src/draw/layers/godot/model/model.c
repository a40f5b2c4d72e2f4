#include "draw/layers/godot/model/model.h"

#include <string.h>

int model_resource(const SceneModel *model, const Variant *reference) {
    const Object *object = reference->type == VARIANT_RESOURCE
                               ? map_get(&model->resources, &reference->resource, sizeof(Section *))
                               : NULL;
    return object ? object->id : -1;
}

// A longer name counts by its start.
typedef struct ChildKey {
    int holder;
    char name[1024];
} ChildKey;

static size_t make_key(ChildKey *key, int holder, const char *name, size_t length) {
    length = length < sizeof key->name ? length : sizeof key->name;
    key->holder = holder;
    memcpy(key->name, name, length);
    return offsetof(ChildKey, name) + length;
}

bool model_name_child(SceneModel *model, int holder, const char *name, const SceneNode *child) {
    ChildKey key;
    const size_t size = make_key(&key, holder, name, strlen(name));
    return map_get(&model->children, &key, size) || map_put(&model->children, &key, size, child);
}

static const SceneNode *child_named(const SceneModel *model, int holder, const char *name,
                                    size_t length) {
    ChildKey key;
    return map_get(&model->children, &key, make_key(&key, holder, name, length));
}

const SceneNode *model_find(const SceneModel *model, const SceneNode *from, const char *path,
                            size_t length, const SceneNode **reached) {
    const SceneNode *node = (const SceneNode *)model_objects(model)[from->object.id];
    for (const char *end = path + length; node && path < end; path++) {
        const char *slash = memchr(path, '/', (size_t)(end - path));
        const size_t step = (size_t)((slash ? slash : end) - path);
        const SceneNode *last = node;
        if (step == 2 && memcmp(path, "..", 2) == 0)
            node = node->parent;
        else if (step != 1 || *path != '.')
            node = child_named(model, node->object.id, path, step);
        if (!node && *path == '%')
            node = child_named(model, last->owner, path, step);
        if (reached)
            *reached = last;
        path += step;
        if (path == end)
            break;
    }
    return node;
}

void add_node_path(const SceneNode *node, Buffer *path) {
    if (node->parent && node->parent->parent) {
        add_node_path(node->parent, path);
        buffer_add_text(path, "/");
    }
    buffer_add_text(path, node->parent ? node->name : ".");
}
