// What the containers share.
#pragma once

#include "draw/layers/godot/model/nodes.h"
#include "draw/layers/godot/model/stage.h"

extern const GodotClass CONTAINER_CLASS;

typedef struct Children {
    Control **items;
    int count;
} Children;

// Whether its parent places it.
bool is_contained(const Control *control);
// Those that it places. They last for the frame.
Children children_of(Stage *stage, const Control *container);
Vec2 largest_minimum(Stage *stage, const Control *container);
// Places a child in a rect, as its size flags say, and undoes its rotation and its scale.
void fit_child(Control *child, Rect rect);

static inline bool expands(const Control *child, int axis) {
    return child->size_flags[axis] & SIZE_EXPAND;
}
