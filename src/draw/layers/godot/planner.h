// What the steps of making a Plan share. They jump to the stage's `escape` on any failure.
#pragma once

#include "draw/layers/godot/pose.h"

typedef struct Planner {
    Stage stage;
    const GodotLayer *layer;
    Expansion *expansion;
    Plan *plan;
    arc_error *error;
    bool has_failed; // with that error; else a jump is for lack of memory
    Arena scratch;
    RendererCache cache;
    Buffer tracks, sprites, list, polygons, skips;
    const Refusal **refusals; // by the id of a node
} Planner;

static inline _Noreturn void planner_fail(Planner *planner) {
    planner->has_failed = true;
    longjmp(planner->stage.escape, 1);
}

static inline SceneNode *planned_node(const Planner *planner, int id) {
    return (SceneNode *)planner->stage.objects[id];
}

// Moves the stage's refusal, if any, to the node. It counts if the node turns out to matter.
static inline void blame_node(Planner *planner, const SceneNode *node) {
    const Refusal **own = &planner->refusals[node->object.id];
    *own = *own ? *own : planner->stage.refusal;
    planner->stage.refusal = NULL;
}

// Notes what setting it can do.
void note_target(Planner *planner, const Target *target);
// Finds the animations that play, and their tracks.
void find_animations(Planner *planner);
// Once it is known what is drawn: keeps those that matter, and works out how long they are.
void keep_animations(Planner *planner);
