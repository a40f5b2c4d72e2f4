// AnimationPlayer, and the value and Bézier tracks of its animations.
#pragma once

#include "draw/layers/godot/target.h"

typedef struct AnimationPlayer {
    SceneNode node;
    const char *autoplay, *current_animation, *root_node;
    double speed_scale;
    int active;
} AnimationPlayer;

typedef enum LoopMode { PLAYS_ONCE, PLAYS_AGAIN, PLAYS_BACK, LOOP_MODES } LoopMode;

// Its tracks are extras.
typedef struct AnimationResource {
    Object object;
    double length;
    int loop_mode;
} AnimationResource;

extern const GodotClass PLAYER_CLASS, ANIMATION_CLASS;

typedef struct NamedAnimation {
    const char *library, *name; // the first is "" for the usual one
    const Object *animation;    // which may be unknown
} NamedAnimation;

// Adds a NamedAnimation for each of a player's. `objects` are the model's, or a copy.
void list_animations(const SceneModel *model, Object *const *objects, const AnimationPlayer *player,
                     Buffer *list);
bool has_name(const NamedAnimation *animation, const char *name);

typedef struct AnimationTrack {
    Target target;
    const AnimationResource *animation;
    double speed;
    bool is_bezier, is_discrete, wraps;
    int interpolation, count;
    const double *times, *transitions, *points; // the last of a Bézier track
    const Variant *values;
} AnimationTrack;

// One track's properties. Its `type` is NULL past the last.
typedef struct TrackEntries {
    const char *type, *path;
    const Variant *keys;
    double interpolation, wraps, is_enabled;
    int line;
} TrackEntries;

// `next` is an index into the properties of the animation's section, and starts at 0.
TrackEntries next_track(const Object *animation, int *next);
// Gives a track its keys. False if they are not as Godot writes them.
bool track_read_keys(AnimationTrack *track, const TrackEntries *entries);
void track_apply(Stage *stage, const AnimationTrack *track, double time);
