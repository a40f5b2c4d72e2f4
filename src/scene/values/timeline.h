// Which frames a clip has, and at what times.
#pragma once

#include "scene/values/track.h"

typedef enum Loop { LOOP_NONE, LOOP_FORWARD, LOOP_PINGPONG } Loop;

typedef struct Animation {
    double fps, frames, duration;
    int loop;
} Animation;

extern const FieldTable ANIMATION_TABLE;

typedef struct Timeline {
    double fps;
    Loop loop;
    int one_way; // frames, without ping-pong's way back
    int frames;
    SourceCache *source_caches; // each user of a clip has its own; see clip_timeline
    int subframes; // 1, or more in a copy of a clip that is drawn between its frames too
} Timeline;

// Frames one way, which may be over the limit. `last_motion` decides if the scene does not.
double animation_frames(const Animation *animation, double last_motion);
Timeline timeline_make(const Animation *animation, int one_way);
// `frame` counts subframes.
Moment timeline_moment(const Timeline *timeline, int frame);
