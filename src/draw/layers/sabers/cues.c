#include "draw/layers/sabers/cues.h"

#include "draw/layers/sabers/ignition.h"
#include "draw/layers/sabers/touch.h"

#include <stdlib.h>

enum { SOUNDS = 3 }; // of a swing or a clash, for the game to choose from

// What is remembered of a blade from frame to frame.
typedef struct Heard {
    Quat rotation;
    Vec3 arm; // of length 1, or 0 while its endpoints are one point
    double last_swing;
    int presses;
} Heard;

typedef struct Listener {
    Heard *blades;
    Buffer *cues;
} Listener;

static Cue make_cue(const Rig *rig, int frame, double time, int blade, const char *kind) {
    return (Cue){frame,
                 time,
                 blade,
                 blade_at(rig->sabers, blade)->id,
                 kind,
                 .sound = -1,
                 .other_blade = -1,
                 .solid = -1};
}

static void hear_presses(const Rig *rig, int frame, int index, Listener *listener) {
    const Blade *blade = blade_at(rig->sabers, index);
    const double *times = blade->toggles.times;
    int *presses = &listener->blades[index].presses;
    if (blade->parent && times == blade_at(rig->sabers, blade->parent_index)->toggles.times)
        return;
    for (;
         *presses < blade->toggles.count && times[*presses] <= rig->stage->moment.time + SAME_TIME;
         ++*presses) {
        const Cue cue = make_cue(rig, frame, times[*presses], index,
                                 is_lit_after(blade, *presses + 1) ? "on" : "off");
        buffer_add(listener->cues, &cue, sizeof cue);
    }
}

// The squared sine of half the angle by which it has turned since the last frame.
static double turn_since(const Rig *rig, int index, Heard *heard) {
    const Blade *blade = blade_at(rig->sabers, index);
    const Heard before = *heard;
    if (has_endpoints(blade)) {
        const bool has_length = vec_length(endpoints_arm(blade, &rig->view)) > 0 || blade->arc;
        heard->arm = has_length ? rig->poses[index].direction : (Vec3){0};
        return (1 - vec_dot(heard->arm, before.arm)) / 2 * vec_length(heard->arm) *
               vec_length(before.arm);
    }
    heard->rotation = rotation_quat(blade->rotation);
    const double alike = quat_dot(heard->rotation, before.rotation);
    return 1 - alike * alike;
}

static void hear_swing(const Rig *rig, int frame, int index, Listener *listener) {
    const double least_turn = 0.01, least_pause = 0.6; // the article's
    const double played = rig->stage->moment.played;
    Heard *heard = &listener->blades[index];
    const double turn = turn_since(rig, index, heard);
    if (frame == 0) {
        heard->last_swing = -least_pause;
    } else if (turn > least_turn && pose_is_lit(&rig->poses[index]) &&
               played - heard->last_swing + SAME_TIME >= least_pause) {
        Cue cue = make_cue(rig, frame, played, index, "swing");
        cue.sound = (int)(sabers_random(rig->sabers, index, frame) % SOUNDS);
        buffer_add(listener->cues, &cue, sizeof cue);
        heard->last_swing = played;
    }
}

static void add_clash(const Touches *touches, int frame, int age, int pair, Buffer *cues) {
    const Rig *rig = touches->rig;
    const int other = pair % touches->others, blades = rig->sabers->blades.count;
    Cue cue = make_cue(rig, frame, most(rig->stage->moment.played - age * touches->slot_seconds, 0),
                       pair / touches->others, "clash");
    cue.sound = (int)(sabers_random(rig->sabers, CLASH_STREAM, frame + pair) % SOUNDS);
    if (other < blades) {
        cue.other_blade = other;
        cue.other_id = blade_at(rig->sabers, other)->id;
    } else {
        cue.solid = other - blades;
    }
    buffer_add(cues, &cue, sizeof cue);
}

// What already touches when a clip starts clashes then, unless the clip comes round to that.
static bool hear_clashes(const Rig *rig, int frame, Buffer *cues) {
    const bool is_start = frame == 0 && rig->stage->timeline->loop == LOOP_NONE;
    Touches touches;
    if (!touches_start(rig, &touches))
        return false;
    for (int age = 0; age < (is_start ? 1 : touches.slots_per_frame); age++) {
        touches_go_back(&touches, age);
        for (int pair = 0; pair < touches.pairs; pair++)
            if (is_start ? touches.now[pair].strength > 0 : touch_begins(&touches, pair))
                add_clash(&touches, frame, age, pair, cues);
    }
    return true;
}

static bool listen_to_frame(const Rig *rig, int frame, void *context) {
    Listener *listener = context;
    for (int i = 0; i < rig->sabers->blades.count; i++) {
        hear_presses(rig, frame, i, listener);
        hear_swing(rig, frame, i, listener);
    }
    return !has_clashes(rig->sabers) || hear_clashes(rig, frame, listener->cues);
}

bool sabers_add_cues(const Animated *layer, const Timeline *timeline, Buffer *cues) {
    const int blades = ((const Sabers *)layer->values)->blades.count;
    Listener listener = {calloc((size_t)blades + 1, sizeof(Heard)), cues};
    const bool has_memory =
        listener.blades && visit_rigs(layer, timeline, listen_to_frame, &listener);
    free(listener.blades);
    return has_memory && !cues->failed;
}
