#include "scene/values/timeline.h"

static const Field FIELDS[] = {
    {FIELD(Animation, fps, NUMBER, "Frames a second."), .initial = {30}, RANGE(0.01, 1000),
     .flags = FIXED},
    {FIELD(Animation, frames, INTEGER,
           "The number of frames. By default the clip lasts until all motion has ended."),
     RANGE(1, MAX_FRAMES), .flags = OPTIONAL | FIXED},
    {FIELD(Animation, duration, NUMBER, "The length in seconds."), NON_NEGATIVE,
     .flags = OPTIONAL | FIXED, .excludes = "frames"},
    {FIELD(Animation, loop, CHOICE,
           "A loop ends one frame after its last; ping-pong plays there and back."),
     CHOICES("false", "true", "pingpong")},
};
const FieldTable ANIMATION_TABLE = {TABLE("animation", Animation, FIELDS, "The frames of a clip.")};

double animation_frames(const Animation *animation, double last_motion) {
    if (is_given(animation->frames))
        return animation->frames;
    const double steps = is_given(animation->duration)
                             ? floor(animation->duration * animation->fps + 0.5)
                             : ceil(last_motion * animation->fps - 1e-6);
    return max_double(steps + (animation->loop != LOOP_FORWARD), 1);
}

Timeline timeline_make(const Animation *animation, int one_way) {
    const int frames = animation->loop == LOOP_PINGPONG ? max_int(2 * one_way - 2, 1) : one_way;
    return (Timeline){animation->fps, (Loop)animation->loop, one_way, frames, NULL, 1};
}

Moment timeline_moment(const Timeline *timeline, int frame) {
    const double played = (double)frame / timeline->subframes,
                 step = played <= timeline->one_way - 1 ? played : timeline->frames - played;
    const int steps = timeline->one_way - (timeline->loop != LOOP_FORWARD);
    return (Moment){step / timeline->fps, steps / timeline->fps, played / timeline->fps,
                    timeline->fps, timeline->source_caches};
}
