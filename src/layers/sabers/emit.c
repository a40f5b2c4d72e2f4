#include "layers/sabers/emit.h"

#include "base/exact.h"
#include "layers/sabers/rig.h"
#include "values/color.h"

#include <string.h>

// Widths and radii of 0 would divide by it.
static const double THINNEST = 1e-5;

// Halos this much wider than their spacing add up without ripples.
static const double HALO_PER_SPACING = 1.3;

// A smear that needs more copies than this gets wider ones.
enum { MOST_STREAKS = 160, MOST_LAMPS = 16, MOST_STREAKS_IN_ALL = 2048, SCOUTING_STEPS = 24 };

typedef struct Emitter {
    const Sabers *sabers;
    const View *view;
    const Stage *stage;
    float pixel_angle;
    Sabers *earlier; // scratch, in which one blade at a time is put back in time
    Buffer lamps, streaks, details;
} Emitter;

// A blade, and what all its copies share.
typedef struct LitBlade {
    const Blade *blade;
    int index;
    const Track *tracks; // its own
    int track_count;
    Pose pose;  // now
    Vec3 color; // linear
    double flicker;
} LitBlade;

// Walks back through the last `seconds` in `count` steps, each of which makes a copy.
typedef struct Smear {
    double seconds;
    int count, step;
    Pose boundary; // where the step begins
} Smear;

// One copy of a blade. A smeared one stands for all poses within `spacing` metres.
typedef struct Copy {
    Pose pose;
    double weight, spacing;
    bool is_smeared;
    Vec2 moved; // sideways, over its share of the time
} Copy;

Vec3 linear_color(Color c) {
    return (Vec3){color_decode(c.r), color_decode(c.g), color_decode(c.b)};
}

static const Blade *blade_at(const Sabers *sabers, int index) {
    return &LIST_ITEMS(&sabers->blades, Blade)[index];
}

static Pose pose_before(const Emitter *emitter, const LitBlade *lit, double seconds) {
    if (seconds == 0)
        return lit->pose;
    const Moment moment = stage_earlier(emitter->stage, seconds);
    tracks_at(lit->tracks, lit->track_count, moment, emitter->earlier);
    return blade_pose(blade_at(emitter->earlier, lit->index), emitter->view, moment.time);
}

// Smooth noise about 1. In a loop it comes round in a whole number of steps.
static double flicker_gain(const Emitter *emitter, int index) {
    const Blade *blade = blade_at(emitter->sabers, index);
    const Moment moment = emitter->stage->moment;
    const bool loops = emitter->stage->timeline->loop == LOOP_FORWARD;
    const double period = most(floor(blade->flicker_rate * moment.clip_end + 0.5), 2);
    const double phase = moment.time * (loops ? period / moment.clip_end : blade->flicker_rate),
                 step = floor(phase), t = phase - step;
    double levels[2];
    for (int i = 0; i < 2; i++)
        levels[i] = (double)(sabers_random(emitter->sabers, index,
                                           (int64_t)(loops && step + i >= period ? 0 : step + i)) >>
                             11) /
                        0x1p52 -
                    1;
    return 1 + blade->flicker * (levels[0] + (levels[1] - levels[0]) * t * t * (3 - 2 * t));
}

static float inverse_square(double width) {
    return (float)(1 / (most(width, THINNEST) * most(width, THINNEST)));
}

// Also gives what multiplies all of its light, which is 0 if it has no length.
static Segment make_segment(const Emitter *emitter, const LitBlade *lit, Pose pose, double *gain) {
    const Blade *blade = lit->blade;
    const Vec3 from = vec_sub(pose.base, emitter->view->eye),
               to = vec_sub(pose.tip, emitter->view->eye);
    const double length = vec_length(vec_sub(to, from)), fade = least(length * length / 0.05, 1),
                 reach = blade_reach(emitter->sabers, blade);
    *gain = length < THINNEST ? 0
                              : emitter->sabers->exposure * blade->color.a * fade * fade *
                                    (3 - 2 * fade) * lit->flicker;
    return (Segment){to_floats(from),
                     to_floats(pose.direction),
                     (float)length,
                     (float)vec_dot(from, pose.direction),
                     emitter->pixel_angle *
                         (float)most(most(vec_length(from), vec_length(to)), THINNEST),
                     reach > 0 ? inverse_square(reach) : 0};
}

static void add_detail(Emitter *emitter, Detail detail) {
    detail.reach = detail.segment.inverse_reach2 > 0
                       ? 1 / (sqrtf(detail.segment.inverse_reach2) * detail.segment.pixel)
                       : UNLIMITED;
    buffer_add(&emitter->details, &detail, sizeof detail);
}

static void add_lamp(Emitter *emitter, const LitBlade *lit, Copy copy) {
    const Blade *blade = lit->blade;
    double gain = 0;
    const Segment segment = make_segment(emitter, lit, copy.pose, &gain);
    if (gain * blade->intensity <= 0)
        return;
    const Vec3 light = vec_scale(lit->color, gain * copy.weight * blade->intensity / PI);
    const double radius = most(blade->radius, 0.4 * copy.spacing);
    const Lamp lamp = {segment, 1 / inverse_square(radius),
                       to_floats(vec_scale(light, emitter->sabers->fog.density / 4)),
                       to_floats(light)};
    buffer_add(&emitter->lamps, &lamp, sizeof lamp);
    add_detail(emitter,
               (Detail){segment, .softness = (float)radius / segment.pixel, .is_lamp = true});
}

// A widened copy is dimmed to match, so the light across it stays the same. Its brightness runs
// from ends.x at the base to ends.y at the tip.
static void add_streak(Emitter *emitter, const LitBlade *lit, Copy copy, Vec2 ends,
                       double core_share) {
    const Blade *blade = lit->blade;
    double gain = 0;
    const Segment segment = make_segment(emitter, lit, copy.pose, &gain);
    gain *= copy.weight;
    if (gain * (blade->halo + blade->core) * (ends.x + ends.y) <= 0)
        return;
    const double least_width = most(copy.is_smeared ? 0.6 * (double)segment.pixel : 0, THINNEST);
    const double halo_width =
        most(most(blade->halo_width, least_width), HALO_PER_SPACING * copy.spacing);
    const double core_width = most(most(blade->core_width, least_width), 0.9 * copy.spacing);
    const Streak streak = {
        segment,
        to_floats(vec_scale(lit->color, gain * blade->halo * blade->halo_width / halo_width)),
        (float)(gain * core_share * blade->core * blade->core_width / core_width),
        inverse_square(halo_width),
        inverse_square(core_width),
        (float)ends.x,
        (float)(ends.y - ends.x) / segment.length};
    buffer_add(&emitter->streaks, &streak, sizeof streak);
    add_detail(emitter,
               (Detail){segment,
                        .softness = blade->halo > 0 ? (float)halo_width / segment.pixel : UNLIMITED,
                        .core_width = blade->core > 0 ? (float)core_width / segment.pixel : 0,
                        .is_smeared = copy.is_smeared});
}

// How far the base (x) and the tip (y) have moved across the blade. Motion along it smears nothing.
static Vec2 sideways(Pose from, Pose to) {
    return (Vec2){vec_length(vec_cross(vec_sub(to.base, from.base), to.direction)),
                  vec_length(vec_cross(vec_sub(to.tip, from.tip), to.direction))};
}

// How far the blade would go in `seconds` at the highest speed it has had in that time.
static double fastest_travel(const Emitter *emitter, const LitBlade *lit, double seconds) {
    double longest = 0;
    Pose later = lit->pose;
    for (int step = 1; seconds > 0 && step <= SCOUTING_STEPS; step++) {
        const Pose pose = pose_before(emitter, lit, seconds * step / SCOUTING_STEPS);
        longest = most(longest, most(vec_length(vec_sub(pose.base, later.base)),
                                     vec_length(vec_sub(pose.tip, later.tip))));
        later = pose;
    }
    return longest * SCOUTING_STEPS;
}

static int streak_count(const Emitter *emitter, const LitBlade *lit, double travel) {
    const Blade *blade = lit->blade;
    const double pixel =
        (double)emitter->pixel_angle * vec_length(vec_sub(lit->pose.base, emitter->view->eye));
    const double width =
        most(most(least(blade->core_width, blade->halo_width / HALO_PER_SPACING), 0.6 * pixel),
             THINNEST);
    return (int)least(ceil(travel / width),
                      min_int(MOST_STREAKS, MOST_STREAKS_IN_ALL / emitter->sabers->blades.count));
}

static Copy next_copy(const Emitter *emitter, const LitBlade *lit, Smear *smear) {
    const int step = smear->step++, count = smear->count;
    const Pose pose = pose_before(emitter, lit, smear->seconds * (step + 0.5) / count);
    const Vec2 later = sideways(smear->boundary, pose);
    smear->boundary = pose_before(emitter, lit, smear->seconds * (step + 1) / count);
    const Vec2 earlier = sideways(smear->boundary, pose);
    // A jump, as at a `hold` key, shows in one half of the step only, and is no motion.
    const Vec2 moved = {least(later.x + earlier.x, 4 * least(later.x, earlier.x)),
                        least(later.y + earlier.y, 4 * least(later.y, earlier.y))};
    return (Copy){pose, 1.0 / count, most(moved.x, moved.y), count > 4, moved};
}

// The blade's light is shared among the poses that it had while the shutter was open.
static void add_exposure(Emitter *emitter, const LitBlade *lit) {
    const double seconds = emitter->sabers->shutter / emitter->stage->timeline->fps,
                 travel = fastest_travel(emitter, lit, seconds);
    const int streaks = max_int(streak_count(emitter, lit, travel), 1);
    const int lamps = (int)clamp(ceil(travel / most(2 * lit->blade->radius, THINNEST)), 1,
                                 min_int(streaks, MOST_LAMPS));
    for (Smear smear = {seconds, streaks, 0, lit->pose}; smear.step < streaks;)
        add_streak(emitter, lit, next_copy(emitter, lit, &smear), (Vec2){1, 1}, 1);
    for (Smear smear = {seconds, lamps, 0, lit->pose}; smear.step < lamps;)
        add_lamp(emitter, lit, next_copy(emitter, lit, &smear));
}

// A sheet of light behind the blade. Each copy counts by the ground that it covers, so the sheet
// is as bright at any speed, and a blade at rest has none. It turns from white to its colour.
static void add_trail(Emitter *emitter, const LitBlade *lit) {
    const double seconds = emitter->sabers->trail, width = most(lit->blade->halo_width, THINNEST);
    const int count = streak_count(emitter, lit, fastest_travel(emitter, lit, seconds));
    for (Smear smear = {seconds, count, 0, lit->pose}; smear.step < count;) {
        const double fresh = 1 - (smear.step + 0.5) / count, fresh3 = fresh * fresh * fresh;
        Copy copy = next_copy(emitter, lit, &smear);
        copy.weight = 0.15 * fresh3;
        add_streak(emitter, lit, copy, (Vec2){copy.moved.x / width, copy.moved.y / width},
                   0.6 * fresh3 * fresh3);
    }
}

static bool moves_blades(const Sabers *sabers, const Track *track, int first, int count) {
    const char *value = (const char *)sabers + track->offset;
    return value >= (const char *)blade_at(sabers, first) &&
           value < (const char *)blade_at(sabers, first + count);
}

static void add_blades(Emitter *emitter) {
    const Sabers *sabers = emitter->sabers;
    const Animated *layer = emitter->stage->layer;
    const Track *track = layer->tracks, *end = track + layer->track_count;
    while (track < end && !moves_blades(sabers, track, 0, sabers->blades.count))
        track++;
    for (int i = 0; i < sabers->blades.count; i++) {
        const Blade *blade = blade_at(sabers, i);
        LitBlade lit = {blade,
                        i,
                        track,
                        .pose = blade_pose(blade, emitter->view, emitter->stage->moment.time),
                        .color = linear_color(blade->color),
                        .flicker = flicker_gain(emitter, i)};
        for (; track < end && moves_blades(sabers, track, i, 1); track++)
            lit.track_count++;
        add_exposure(emitter, &lit);
        add_trail(emitter, &lit);
    }
}

bool emit_blades(const Sabers *sabers, const View *view, const Stage *stage, SabersState *state) {
    Emitter emitter = {sabers, view, stage, state->pixel_angle,
                       .earlier = arena_alloc(stage->arena, 1, stage->layer->size)};
    if (!emitter.earlier)
        return false;
    memcpy(emitter.earlier, sabers, stage->layer->size);
    add_blades(&emitter);
    state->lamp_count = BUFFER_COUNT(&emitter.lamps, Lamp);
    state->streak_count = BUFFER_COUNT(&emitter.streaks, Streak);
    state->detail_count = BUFFER_COUNT(&emitter.details, Detail);
    state->lamps = arena_keep(stage->arena, &emitter.lamps);
    state->streaks = arena_keep(stage->arena, &emitter.streaks);
    state->details = arena_keep(stage->arena, &emitter.details);
    buffer_free(&emitter.lamps);
    buffer_free(&emitter.streaks);
    buffer_free(&emitter.details);
    return state->lamps && state->streaks && state->details;
}
