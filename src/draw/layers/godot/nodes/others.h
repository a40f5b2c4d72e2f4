// Nodes that draw nothing themselves, but may change what others draw; and those that are refused.
#pragma once

#include "draw/layers/godot/model/nodes.h"
#include "draw/layers/godot/model/stage.h"

typedef struct CanvasModulate {
    CanvasItem item;
    Color color;
} CanvasModulate;

extern const GodotClass CANVAS_MODULATE_CLASS, LIGHT_CLASS, REMOTE_TRANSFORM_CLASS, NODE_3D_CLASS,
    UNKNOWN_NODE_CLASS;

// Refuses a node that is not drawn, if it would change those that are.
void refuse_influence(Stage *stage, const SceneNode *node, bool draws_on_main_canvas);
