// Where the blades are, now and at earlier moments.
#pragma once

#include "draw/layers/sabers/view.h"

typedef struct Pose {
    Vec3 pivot;           // before the blade's offset
    Vec3 base, tip;       // of what is lit
    Vec3 direction, side; // its own y and x: of length 1, even when the blade is off
} Pose;

// A sabers layer at its context's moment. The camera stays where it is now.
typedef struct Rig {
    const Sabers *sabers;
    const LayerContext *context; // only its time, its layer and its arena count
    View view;
    const Pose *poses;        // now
    const Track **tracks;     // a blade's own run up to the next blade's
    Sabers *earlier, *at_key; // scratch
} Rig;

// It takes memory from the context's arena, and returns false without.
bool rig_make(const Sabers *sabers, const LayerContext *context, Rig *rig);
Pose rig_pose_before(const Rig *rig, int blade, double seconds);
// Gives the pose of every blade at that time, and the layer's values, which last until the next
// look back.
const Sabers *rig_look_back(const Rig *rig, double seconds, Pose *poses);

// Calls `visit` with a rig for each frame, until that returns false. Its context has no place.
typedef bool RigVisitor(const Rig *rig, int frame, void *data);
bool visit_rigs(const Animated *layer, const Timeline *timeline, RigVisitor *visit, void *data);

static inline double pose_length(const Pose *pose) {
    return vec_length(vec_sub(pose->tip, pose->base));
}
static inline bool pose_is_lit(const Pose *pose) {
    return pose_length(pose) > 0;
}
// Of the end that moves farther.
static inline double pose_travel(const Pose *from, const Pose *to) {
    return max_double(vec_length(vec_sub(to->base, from->base)),
                      vec_length(vec_sub(to->tip, from->tip)));
}
// The layer's hook.
bool sabers_add_markers(const Layer *layer, const LayerContext *context, Buffer *markers);
