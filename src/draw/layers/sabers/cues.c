#include "draw/layers/sabers/cues.h"

#include "draw/layers/sabers/contact.h"
#include "draw/layers/sabers/ignition.h"

#include <stdlib.h>

enum { SOUNDS = 3 }; // of a swing or a clash, for the game to choose from

// What is remembered of a blade from frame to frame.
typedef struct BladeHistory {
    Quat rotation;
    Vec3 arm; // of length 1, or 0 while its endpoints are one point
    double last_swing;
    int presses;
} BladeHistory;

typedef struct CueFinder {
    BladeHistory *blades;
    Buffer *cues;
} CueFinder;

static Cue make_cue(const Rig *rig, int frame, double time, int blade, const char *kind) {
    return (Cue){frame, time, blade_name(rig->sabers, blade), .kind = kind};
}

static CueDetail sound_of(uint64_t random) {
    return (CueDetail){"sound", {.index = (int)(random % SOUNDS)}};
}

static void find_presses(const Rig *rig, int frame, int index, CueFinder *finder) {
    const Blade *blade = blade_at(rig->sabers, index);
    const double *times = blade->toggles.times;
    int *presses = &finder->blades[index].presses;
    if (blade->parent && times == blade_at(rig->sabers, blade->parent_index)->toggles.times)
        return;
    for (; *presses < blade->toggles.count &&
           times[*presses] <= rig->context->moment.time + SAME_TIME;
         ++*presses) {
        const Cue cue = make_cue(rig, frame, times[*presses], index,
                                 is_lit_after(blade, *presses + 1) ? "on" : "off");
        buffer_add(finder->cues, &cue, sizeof cue);
    }
}

// The squared sine of half the angle by which it has turned since the last frame.
static double turn_since(const Rig *rig, int index, BladeHistory *history) {
    const Blade *blade = blade_at(rig->sabers, index);
    const BladeHistory before = *history;
    if (has_endpoints(blade)) {
        const bool has_length = vec_length(endpoints_arm(blade, &rig->view)) > 0 || blade->arc;
        history->arm = has_length ? rig->poses[index].direction : (Vec3){0};
        return (1 - vec_dot(history->arm, before.arm)) / 2 * vec_length(history->arm) *
               vec_length(before.arm);
    }
    history->rotation = rotation_quat(blade->rotation);
    const double alike = quat_dot(history->rotation, before.rotation);
    return 1 - alike * alike;
}

static void find_swing(const Rig *rig, int frame, int index, CueFinder *finder) {
    const double min_turn = 0.01, min_pause = 0.6; // the article's
    const double played = rig->context->moment.played;
    BladeHistory *history = &finder->blades[index];
    const double turn = turn_since(rig, index, history);
    if (frame == 0) {
        history->last_swing = -min_pause;
    } else if (turn > min_turn && pose_is_lit(&rig->poses[index]) &&
               played - history->last_swing + SAME_TIME >= min_pause) {
        Cue cue = make_cue(rig, frame, played, index, "swing");
        cue.details[0] = sound_of(sabers_random(rig->sabers, index, frame));
        buffer_add(finder->cues, &cue, sizeof cue);
        history->last_swing = played;
    }
}

static void add_clash(const Contacts *contacts, int frame, int age, int pair, Buffer *cues) {
    const Rig *rig = contacts->rig;
    const int other = pair % contacts->others, blades = rig->sabers->blades.count;
    Cue cue = make_cue(rig, frame,
                       max_double(rig->context->moment.played - age * contacts->slot_seconds, 0),
                       pair / contacts->others, "clash");
    cue.details[0] = other < blades ? (CueDetail){"with", blade_name(rig->sabers, other)}
                                    : (CueDetail){"solid", {.index = other - blades}};
    cue.details[1] = sound_of(sabers_random(rig->sabers, CLASH_STREAM, frame + pair));
    buffer_add(cues, &cue, sizeof cue);
}

// What already touches when a clip starts clashes then, unless the clip comes round to that.
static bool find_clashes(const Rig *rig, int frame, Buffer *cues) {
    const bool is_start = frame == 0 && rig->context->timeline->loop == LOOP_NONE;
    Contacts contacts;
    if (!contacts_start(rig, &contacts))
        return false;
    for (int age = 0; age < (is_start ? 1 : contacts.slots_per_frame); age++) {
        contacts_go_back(&contacts, age);
        for (int pair = 0; pair < contacts.pairs; pair++)
            if (is_start ? contacts.now[pair].strength > 0 : contact_begins(&contacts, pair))
                add_clash(&contacts, frame, age, pair, cues);
    }
    return true;
}

static bool find_frame_cues(const Rig *rig, int frame, void *context) {
    CueFinder *finder = context;
    for (int i = 0; i < rig->sabers->blades.count; i++) {
        find_presses(rig, frame, i, finder);
        find_swing(rig, frame, i, finder);
    }
    return !has_clashes(rig->sabers) || find_clashes(rig, frame, finder->cues);
}

bool sabers_add_cues(const Animated *layer, const Timeline *timeline, Buffer *cues) {
    const int blades = ((const Sabers *)layer->values)->blades.count;
    CueFinder finder = {calloc((size_t)blades + 1, sizeof(BladeHistory)), cues};
    const bool has_memory = finder.blades && visit_rigs(layer, timeline, find_frame_cues, &finder);
    free(finder.blades);
    return has_memory && !cues->failed;
}
