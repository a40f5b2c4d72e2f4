// Layers that hold other layers. They have no kernel: the renderer composites what they hold.
#pragma once

#include "draw/layers/layer.h"

typedef struct Group {
    Layer layer;
    Color color;
} Group;

// A group that is read from another file.
typedef struct Component {
    Group group;
    const arc_scene *scene;
    int fit;
    // Not fields: these come from its file.
    Vec2 size;
    bool antialias, is_opaque;
} Component;

extern const LayerType GROUP_LAYER, COMPONENT_LAYER, BACKGROUND_LAYER;
