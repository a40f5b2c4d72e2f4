// What each item takes from those above it, and the order in which their parts are drawn.
#pragma once

#include "draw/layers/godot/model/nodes.h"
#include "draw/layers/godot/model/stage.h"

// An item that clips its children is a group of them, and its own parts are that one's mask.
enum { GROUP_PART = -1 };

typedef struct DrawEntry {
    int item; // its id
    int part;
    int mask_count, count; // of a group: the entries after it that are its mask, and all of its own
    int layer, canvas, z, sequence; // by which they are sorted
} DrawEntry;

typedef struct DrawOrder {
    DrawEntry *entries;
    int count;
    bool uses_main_canvas;
} DrawOrder;

// For a stage that is laid out. It has every node that is drawn at some moment, and lasts for the
// frame.
DrawOrder order_stage(Stage *stage);
