// A `godot` layer, what a clip has worked out for it, and its nodes at one moment.
#pragma once

#include "draw/layers/godot/animation.h"
#include "draw/layers/godot/draw_order.h"
#include "draw/layers/layer.h"
#include "draw/layers/mesh/mesh.h"

typedef struct PlayingSprite {
    int id;
    const Variant *animation;
} PlayingSprite;

// What cannot change from frame to frame about one of the layer's parts.
typedef struct Slot {
    bool is_group;
    int mask_count, count;
    const Shader *shader;
} Slot;

typedef struct Plan {
    Object *const *objects; // with their files, and without the skipped nodes
    int top;                // the id of the layer's `node`, or of the root
    bool forces_top;        // to be visible
    const Target *targets;  // of its properties
    const AnimationTrack *tracks;
    const PlayingSprite *sprites;
    const Slot *slots;
    int track_count, sprite_count, slot_count;
    bool moves;          // with time, whatever its fields do
    bool needs_rects;    // a position or a size is set, which depends on the layout so far
    bool needs_viewport; // a shader goes by its place on the screen
    bool is_unwritten;
} Plan;

typedef struct GodotLayer {
    Layer layer;
    const SceneModel *scene;
    const char *node, *play;
    List skip; // of paths
    double fill;
    Record properties;
    const Plan *plan; // not a field
} GodotLayer;

// Sets the properties of a stage that is as the plan has it, and lays it out.
void pose_stage(Stage *stage, const GodotLayer *layer, const Plan *plan);
Slot slot_of(const Stage *stage, DrawEntry entry);
// Its polygons lie in `polygons`. The stage gets any refusal.
Mesh draw_entry(Stage *stage, DrawEntry entry, Buffer *polygons);
// `skips` has the paths of the nodes that would have to go, as JSON's strings with commas between
// them.
bool fail_refused(const Plan *plan, const SceneNode *node, const Refusal *refusal,
                  const char *skips, arc_error *error);
void add_skip(Buffer *skips, const SceneNode *node);
