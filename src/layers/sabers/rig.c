#include "layers/sabers/rig.h"

#include <stdlib.h>

static bool has_endpoints(const Blade *blade) {
    return is_given(blade->p0.metres.x);
}

static bool is_lit_after(const Blade *blade, int presses) {
    return (blade->on < 0 ? blade->toggles.count == 0 : blade->on) != (presses % 2);
}

static double lit_length(const Blade *blade, double time) {
    return toggles_travel(&blade->toggles, is_lit_after(blade, 0), blade->length, blade->speed,
                          time);
}

Pose blade_pose(const Blade *blade, const View *view, double time) {
    const Vec3 up = {0, 1, 0};
    if (has_endpoints(blade)) {
        const Vec3 base = view_locate(view, blade->p0), tip = view_locate(view, blade->p1);
        return (Pose){base, tip, vec_unit(vec_sub(tip, base), up)};
    }
    const Vec3 base = view_locate(view, blade->position),
               direction = quat_rotate(rotation_quat(blade->rotation), up);
    return (Pose){base, vec_step(base, direction, lit_length(blade, time)), direction};
}

double sabers_last_motion(const Layer *final, double last_key, bool loops) {
    const Sabers *sabers = (const Sabers *) final;
    double last = last_key > 0 && !loops ? last_key + sabers->trail : last_key;
    for (int i = 0; i < sabers->blades.count; i++) {
        const Blade *blade = &LIST_ITEMS(&sabers->blades, Blade)[i];
        const int presses = blade->toggles.count;
        const double time = presses ? blade->toggles.times[presses - 1] : 0,
                     length = lit_length(blade, time);
        last = most(last, time + (is_lit_after(blade, presses) ? blade->length - length : length) /
                                     blade->speed);
    }
    return last;
}

// What is remembered of a blade from frame to frame.
typedef struct Listener {
    Quat rotation;
    double last_swing;
    int presses;
} Listener;

static void listen(const Sabers *sabers, int index, const Timeline *timeline, int frame,
                   Listener *heard, Buffer *cues) {
    const double least_turn = 0.01, least_pause = 0.6; // the article's
    const Blade *blade = &LIST_ITEMS(&sabers->blades, Blade)[index];
    const double *toggles = blade->toggles.times;
    const Moment moment = timeline_moment(timeline, frame);
    const double time = moment.time, played = moment.played;
    for (; heard->presses < blade->toggles.count && toggles[heard->presses] <= time + SAME_TIME;
         heard->presses++) {
        const Cue cue = {frame,
                         toggles[heard->presses],
                         index,
                         blade->id,
                         is_lit_after(blade, heard->presses + 1) ? "on" : "off",
                         -1};
        buffer_add(cues, &cue, sizeof cue);
    }
    const Quat rotation = rotation_quat(blade->rotation);
    const double alike = quat_dot(rotation, heard->rotation);
    if (frame == 0) {
        heard->last_swing = -least_pause;
    } else if (1 - alike * alike > least_turn && lit_length(blade, time) > 0 &&
               played - heard->last_swing + SAME_TIME >= least_pause) {
        const Cue cue = {frame,     played,  index,
                         blade->id, "swing", (int)(sabers_random(sabers, index, frame) % 3)};
        buffer_add(cues, &cue, sizeof cue);
        heard->last_swing = played;
    }
    heard->rotation = rotation;
}

bool sabers_add_cues(const Animated *layer, const Timeline *timeline, Buffer *cues) {
    const int blades = ((const Sabers *)layer->values)->blades.count;
    Sabers *sabers = malloc(layer->size);
    Listener *heard = calloc((size_t)blades + 1, sizeof *heard);
    const bool has_memory = sabers && heard;
    for (int frame = 0; has_memory && frame < timeline->frames; frame++) {
        animated_at(layer, timeline_moment(timeline, frame), sabers);
        for (int i = 0; i < blades; i++)
            listen(sabers, i, timeline, frame, &heard[i], cues);
    }
    free(sabers);
    free(heard);
    return has_memory && !cues->failed;
}
