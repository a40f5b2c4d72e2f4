#include "layers/sabers/emit.h"

#include "base/exact.h"
#include "layers/sabers/rig.h"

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
    Sabers *earlier; // scratch
    Buffer lamps, streaks, details;
} Emitter;

// One copy of a blade. A smeared one stands for all poses within `spacing` metres.
typedef struct Copy {
    Pose pose;
    double weight, spacing;
    bool is_smeared;
} Copy;

static double decode_srgb(double x) {
    return x <= 0.04045 ? x / 12.92 : exact_pow((x + 0.055) / 1.055, 2.4);
}

Vec3 linear_color(Color c) {
    return (Vec3){decode_srgb(c.r), decode_srgb(c.g), decode_srgb(c.b)};
}

static const Blade *blade_at(const Emitter *emitter, int index) {
    return &LIST_ITEMS(&emitter->sabers->blades, Blade)[index];
}

static Pose pose_before(const Emitter *emitter, int index, double seconds) {
    const Moment moment = stage_earlier(emitter->stage, seconds);
    if (seconds == 0)
        return blade_pose(blade_at(emitter, index), emitter->view, moment.time);
    animated_at(emitter->stage->layer, moment, emitter->earlier);
    return blade_pose(&LIST_ITEMS(&emitter->earlier->blades, Blade)[index], emitter->view,
                      moment.time);
}

// Smooth noise about 1. In a loop it comes round in a whole number of steps.
static double flicker_gain(const Emitter *emitter, int index) {
    const Blade *blade = blade_at(emitter, index);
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
static Segment make_segment(const Emitter *emitter, int index, Pose pose, double *gain) {
    const Blade *blade = blade_at(emitter, index);
    const Vec3 from = vec_sub(pose.base, emitter->view->eye),
               to = vec_sub(pose.tip, emitter->view->eye);
    const double length = vec_length(vec_sub(to, from)), fade = least(length * length / 0.05, 1),
                 reach = blade_reach(emitter->sabers, blade);
    *gain = length < THINNEST ? 0
                              : emitter->sabers->exposure * blade->color.a * fade * fade *
                                    (3 - 2 * fade) * flicker_gain(emitter, index);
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

static void add_lamp(Emitter *emitter, int index, Copy copy) {
    const Blade *blade = blade_at(emitter, index);
    double gain = 0;
    const Segment segment = make_segment(emitter, index, copy.pose, &gain);
    if (gain * blade->intensity <= 0)
        return;
    const Vec3 light =
        vec_scale(linear_color(blade->color), gain * copy.weight * blade->intensity / PI);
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
static void add_streak(Emitter *emitter, int index, Copy copy, Vec2 ends, double core_share) {
    const Blade *blade = blade_at(emitter, index);
    double gain = 0;
    const Segment segment = make_segment(emitter, index, copy.pose, &gain);
    gain *= copy.weight;
    if (gain * (blade->halo + blade->core) * (ends.x + ends.y) <= 0)
        return;
    const double least_width = most(copy.is_smeared ? 0.6 * (double)segment.pixel : 0, THINNEST);
    const double halo_width =
        most(most(blade->halo_width, least_width), HALO_PER_SPACING * copy.spacing);
    const double core_width = most(most(blade->core_width, least_width), 0.9 * copy.spacing);
    const Streak streak = {
        segment,
        to_floats(vec_scale(linear_color(blade->color),
                            gain * blade->halo * blade->halo_width / halo_width)),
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
static double fastest_travel(const Emitter *emitter, int index, double seconds) {
    double longest = 0;
    Pose later = pose_before(emitter, index, 0);
    for (int step = 1; seconds > 0 && step <= SCOUTING_STEPS; step++) {
        const Pose pose = pose_before(emitter, index, seconds * step / SCOUTING_STEPS);
        longest = most(longest, most(vec_length(vec_sub(pose.base, later.base)),
                                     vec_length(vec_sub(pose.tip, later.tip))));
        later = pose;
    }
    return longest * SCOUTING_STEPS;
}

static int streak_count(const Emitter *emitter, int index, double travel) {
    const Blade *blade = blade_at(emitter, index);
    const double pixel =
        (double)emitter->pixel_angle *
        vec_length(vec_sub(pose_before(emitter, index, 0).base, emitter->view->eye));
    const double width =
        most(most(least(blade->core_width, blade->halo_width / HALO_PER_SPACING), 0.6 * pixel),
             THINNEST);
    return (int)least(ceil(travel / width),
                      min_int(MOST_STREAKS, MOST_STREAKS_IN_ALL / emitter->sabers->blades.count));
}

// The step'th of `count` copies over the last `seconds`. `moved` is over its share of that time.
static Copy smeared_copy(const Emitter *emitter, int index, double seconds, int step, int count,
                         Vec2 *moved) {
    const Pose pose = pose_before(emitter, index, seconds * (step + 0.5) / count);
    const Vec2 later = sideways(pose_before(emitter, index, seconds * step / count), pose),
               earlier = sideways(pose_before(emitter, index, seconds * (step + 1) / count), pose);
    // A jump, as at a `hold` key, shows in one half of the step only, and is no motion.
    *moved = (Vec2){least(later.x + earlier.x, 4 * least(later.x, earlier.x)),
                    least(later.y + earlier.y, 4 * least(later.y, earlier.y))};
    return (Copy){pose, 1.0 / count, most(moved->x, moved->y), count > 4};
}

// The blade's light is shared among the poses that it had while the shutter was open.
static void add_exposure(Emitter *emitter, int index) {
    const double seconds = emitter->sabers->shutter / emitter->stage->timeline->fps,
                 travel = fastest_travel(emitter, index, seconds);
    const int streaks = max_int(streak_count(emitter, index, travel), 1);
    const int lamps =
        (int)clamp(ceil(travel / most(2 * blade_at(emitter, index)->radius, THINNEST)), 1,
                   min_int(streaks, MOST_LAMPS));
    Vec2 moved;
    for (int step = 0; step < streaks; step++)
        add_streak(emitter, index, smeared_copy(emitter, index, seconds, step, streaks, &moved),
                   (Vec2){1, 1}, 1);
    for (int step = 0; step < lamps; step++)
        add_lamp(emitter, index, smeared_copy(emitter, index, seconds, step, lamps, &moved));
}

// A sheet of light behind the blade. Each copy counts by the ground that it covers, so the sheet
// is as bright at any speed, and a blade at rest has none. It turns from white to its colour.
static void add_trail(Emitter *emitter, int index) {
    const double seconds = emitter->sabers->trail,
                 width = most(blade_at(emitter, index)->halo_width, THINNEST);
    const int count = streak_count(emitter, index, fastest_travel(emitter, index, seconds));
    for (int step = 0; step < count; step++) {
        Vec2 moved;
        Copy copy = smeared_copy(emitter, index, seconds, step, count, &moved);
        const double fresh = 1 - (step + 0.5) / count, fresh3 = fresh * fresh * fresh;
        copy.weight = 0.15 * fresh3;
        add_streak(emitter, index, copy, (Vec2){moved.x / width, moved.y / width},
                   0.6 * fresh3 * fresh3);
    }
}

static const void *keep(Buffer *buffer, Arena *arena) {
    void *kept = buffer->failed ? NULL : arena_alloc(arena, 1, buffer->size);
    if (kept)
        memcpy(kept, buffer_text(buffer), buffer->size);
    buffer_free(buffer);
    return kept;
}

bool emit_blades(const Sabers *sabers, const View *view, const Stage *stage, SabersState *state) {
    Emitter emitter = {sabers, view, stage, state->pixel_angle,
                       .earlier = arena_alloc(stage->arena, 1, stage->layer->size)};
    for (int i = 0; emitter.earlier && i < sabers->blades.count; i++) {
        add_exposure(&emitter, i);
        add_trail(&emitter, i);
    }
    state->lamp_count = BUFFER_COUNT(&emitter.lamps, Lamp);
    state->streak_count = BUFFER_COUNT(&emitter.streaks, Streak);
    state->detail_count = BUFFER_COUNT(&emitter.details, Detail);
    state->lamps = keep(&emitter.lamps, stage->arena);
    state->streaks = keep(&emitter.streaks, stage->arena);
    state->details = keep(&emitter.details, stage->arena);
    return emitter.earlier && state->lamps && state->streaks && state->details;
}
