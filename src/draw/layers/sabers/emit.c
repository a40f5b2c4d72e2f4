#include "draw/layers/sabers/emit.h"

#include "base/exact.h"
#include "draw/layers/sabers/ignition.h"
#include "draw/layers/sabers/time_noise.h"

// Halos this much wider than their spacing add up without ripples.
static const double HALO_PER_SPACING = 1.3;

// A smear that needs more copies than this gets wider ones.
enum { MAX_STREAKS = 160, MAX_LAMPS = 16, MAX_STREAKS_IN_ALL = 2048, TRAVEL_SAMPLES = 24 };

// A blade, and what all its copies share.
typedef struct LitBlade {
    const Blade *blade;
    int index;
    Pose pose;   // now
    Vec3 color;  // linear
    double gain; // of its flicker and its flash
    const BladeEdge *edge;
} LitBlade;

// Walks back through the last `seconds` in `count` steps, each of which makes a copy.
typedef struct Smear {
    double seconds;
    int count, step;
    Pose boundary; // where the step begins
} Smear;

// One copy of a blade. A smeared one stands for all poses within `spacing` metres.
typedef struct BladeCopy {
    Pose pose;
    double weight, spacing;
    bool is_one_of_many, is_smeared;
    Vec2 moved; // sideways, over its share of the time
} BladeCopy;

static Pose pose_before(const Lights *lights, const LitBlade *lit, double seconds) {
    return rig_pose_before(lights->rig, lit->index, seconds);
}

static double flicker_gain(const Rig *rig, int index) {
    const Blade *blade = blade_at(rig->sabers, index);
    const NoiseTime noise_time = noise_time_at(rig->context, blade->flicker_rate);
    return 1 + blade->flicker * noise_between(noise_time,
                                              sabers_random(rig->sabers, index, noise_time.step),
                                              sabers_random(rig->sabers, index, noise_time.next));
}

// Most knots stay near the plain edge, and a few leap far out.
static void add_crackle(const Rig *rig, int index, BladeEdge *edge) {
    const double ripple = 0.6, jump = 1.6; // in widths
    const Blade *blade = blade_at(rig->sabers, index);
    const NoiseTime noise_time = noise_time_at(rig->context, blade->crackle_rate);
    const uint64_t at_step = sabers_random(rig->sabers, CRACKLE_STREAM + index, noise_time.step),
                   at_next = sabers_random(rig->sabers, CRACKLE_STREAM + index, noise_time.next);
    edge->knots_per_metre = (float)(1 / blade->crackle_size);
    for (unsigned i = 0; i < 2 * EDGE_KNOTS; i++) {
        const double noise = noise_between(noise_time, splitmix64(at_step + i),
                                           splitmix64(at_next + i)),
                     out = max_double(noise, 0);
        edge->knots[i % 2][i / 2] =
            (float)(-blade->crackle * (ripple * noise + jump * out * out * out * out));
    }
}

// Also gives what multiplies all of its light, which is 0 if it has no length.
static BladeSegment make_segment(const Lights *lights, const LitBlade *lit, Pose pose,
                                 double *gain) {
    const Rig *rig = lights->rig;
    const double length = vec_length(
                     vec_sub(vec_sub(pose.tip, rig->view.eye), vec_sub(pose.base, rig->view.eye))),
                 fade = min_double(length * length / 0.05, 1);
    *gain = length < THINNEST ? 0
                              : rig->sabers->exposure * lit->blade->color.a * fade * fade *
                                    (3 - 2 * fade) * lit->gain;
    return lights_segment(lights, &pose, blade_reach(rig->sabers, lit->blade));
}

static void add_lamp(Lights *lights, const LitBlade *lit, BladeCopy copy) {
    const Blade *blade = lit->blade;
    double gain = 0;
    const BladeSegment segment = make_segment(lights, lit, copy.pose, &gain);
    if (gain * blade->intensity > 0)
        lights_add_lamp(lights, segment, max_double(blade->radius, 0.4 * copy.spacing),
                        vec_scale(lit->color, gain * copy.weight * blade->intensity / PI));
}

// `widths` are those of the copy's halo and core.
static void add_edge(const Lights *lights, const LitBlade *lit, const Pose *pose, Vec2 widths,
                     Streak *streak, LightExtent *extent) {
    const Blade *blade = lit->blade;
    const Vec3 aside = vec_cross(vec_sub(pose->base, lights->rig->view.eye), pose->direction);
    streak->edge = lit->edge;
    streak->across = to_floats(vec_scale(aside, 1 / widths.x));
    streak->halo_share = (float)(blade->halo_width / widths.x);
    streak->core_share = (float)(blade->core_width / widths.y);
    const double finest = min_double(min_double(widths.x, widths.y),
                                     blade->crackle > 0 ? blade->crackle_size / 2 : HUGE_VAL);
    extent->edge_width = (float)finest / streak->segment.pixel;
    extent->edge_extent = EDGE_END * (float)max_double(widths.x, widths.y) / streak->segment.pixel;
}

// A widened copy is dimmed to match, so the light across it stays the same. Its brightness runs
// from ends.x at the base to ends.y at the tip.
static void add_streak(Lights *lights, const LitBlade *lit, BladeCopy copy, Vec2 ends,
                       double core_share) {
    const Blade *blade = lit->blade;
    double gain = 0;
    const BladeSegment segment = make_segment(lights, lit, copy.pose, &gain);
    gain *= copy.weight;
    if (gain * (blade->halo + blade->core) * (ends.x + ends.y) <= 0)
        return;
    const double min_width =
        max_double(copy.is_smeared ? SMEARED_WIDTH * (double)segment.pixel : 0, THINNEST);
    const double halo_width =
        max_double(max_double(blade->halo_width, min_width), HALO_PER_SPACING * copy.spacing);
    const double core_width =
        max_double(max_double(blade->core_width, min_width), 0.9 * copy.spacing);
    Streak streak = {
        segment,
        to_floats(vec_scale(lit->color, gain * blade->halo * blade->halo_width / halo_width)),
        (float)(gain * core_share * blade->core * blade->core_width / core_width),
        inverse_square(halo_width),
        inverse_square(core_width),
        .gain = (float)ends.x,
        .gain_per_metre = (float)(ends.y - ends.x) / segment.length,
        .is_one_of_many = copy.is_one_of_many};
    LightExtent extent = {.softness =
                              blade->halo > 0 ? (float)halo_width / segment.pixel : UNLIMITED,
                          .core_width = blade->core > 0 ? (float)core_width / segment.pixel : 0,
                          .is_smeared = copy.is_smeared};
    if (lit->edge)
        add_edge(lights, lit, &copy.pose, (Vec2){halo_width, core_width}, &streak, &extent);
    lights_add_streak(lights, &streak, extent);
}

// How far the base (x) and the tip (y) have moved across the blade. Motion along it smears nothing.
static Vec2 sideways(Pose from, Pose to) {
    return (Vec2){vec_length(vec_cross(vec_sub(to.base, from.base), to.direction)),
                  vec_length(vec_cross(vec_sub(to.tip, from.tip), to.direction))};
}

// How far the blade would go in `seconds` at the highest speed it has had in that time.
static double fastest_travel(const Lights *lights, const LitBlade *lit, double seconds) {
    double longest = 0;
    Pose later = lit->pose;
    for (int step = 1; seconds > 0 && step <= TRAVEL_SAMPLES; step++) {
        const Pose pose = pose_before(lights, lit, seconds * step / TRAVEL_SAMPLES);
        longest = max_double(longest, pose_travel(&later, &pose));
        later = pose;
    }
    return longest * TRAVEL_SAMPLES;
}

static int streak_count(const Lights *lights, const LitBlade *lit, double travel) {
    const Blade *blade = lit->blade;
    const double pixel =
        (double)lights->pixel_angle * vec_length(vec_sub(lit->pose.base, lights->rig->view.eye));
    const double width =
        max_double(max_double(min_double(blade->core_width, blade->halo_width / HALO_PER_SPACING),
                              SMEARED_WIDTH * pixel),
                   THINNEST);
    return (int)min_double(
        ceil(travel / width),
        min_int(MAX_STREAKS, MAX_STREAKS_IN_ALL / lights->rig->sabers->blades.count));
}

static BladeCopy next_copy(const Lights *lights, const LitBlade *lit, Smear *smear) {
    const int step = smear->step++, count = smear->count;
    const Pose pose = pose_before(lights, lit, smear->seconds * (step + 0.5) / count);
    const Vec2 later = sideways(smear->boundary, pose);
    smear->boundary = pose_before(lights, lit, smear->seconds * (step + 1) / count);
    const Vec2 earlier = sideways(smear->boundary, pose);
    // A jump, as at a `hold` key, shows in one half of the step only, and is no motion.
    const Vec2 moved = {min_double(later.x + earlier.x, 4 * min_double(later.x, earlier.x)),
                        min_double(later.y + earlier.y, 4 * min_double(later.y, earlier.y))};
    return (BladeCopy){pose,      1.0 / count, max_double(moved.x, moved.y),
                       count > 1, count > 4,   moved};
}

// The blade's light is shared among the poses that it had while the shutter was open.
static void add_exposure(Lights *lights, const LitBlade *lit) {
    const double seconds = lights->rig->sabers->shutter / lights->rig->context->timeline->fps,
                 travel = fastest_travel(lights, lit, seconds);
    const int streaks = max_int(streak_count(lights, lit, travel), 1);
    const int lamps = (int)clamp(ceil(travel / max_double(2 * lit->blade->radius, THINNEST)), 1,
                                 min_int(streaks, MAX_LAMPS));
    for (Smear smear = {seconds, streaks, 0, lit->pose}; smear.step < streaks;)
        add_streak(lights, lit, next_copy(lights, lit, &smear), (Vec2){1, 1}, 1);
    for (Smear smear = {seconds, lamps, 0, lit->pose}; smear.step < lamps;)
        add_lamp(lights, lit, next_copy(lights, lit, &smear));
}

// A sheet of light behind the blade. Each copy counts by the ground that it covers, so the sheet
// is as bright at any speed, and a blade at rest has none. It turns from white to its colour.
static void add_trail(Lights *lights, const LitBlade *lit) {
    const double seconds = lights->rig->sabers->trail,
                 width = max_double(lit->blade->halo_width, THINNEST);
    const int count = streak_count(lights, lit, fastest_travel(lights, lit, seconds));
    for (Smear smear = {seconds, count, 0, lit->pose}; smear.step < count;) {
        const double fresh = 1 - (smear.step + 0.5) / count, fresh3 = fresh * fresh * fresh;
        BladeCopy copy = next_copy(lights, lit, &smear);
        copy.weight = 0.15 * fresh3;
        add_streak(lights, lit, copy, (Vec2){copy.moved.x / width, copy.moved.y / width},
                   0.6 * fresh3 * fresh3);
    }
}

bool emit_blades(Lights *lights) {
    const double flash_gain = 2; // a flash of 1 adds so many times the blade's own light
    const Rig *rig = lights->rig;
    for (int i = 0; i < rig->sabers->blades.count; i++) {
        const Blade *blade = blade_at(rig->sabers, i);
        BladeEdge *edge = NULL;
        if (blade->taper > THINNEST || blade->crackle > 0) {
            edge = arena_alloc(rig->context->arena, 1, sizeof *edge);
            if (!edge)
                return false;
            edge->taper = blade->taper > THINNEST ? (float)blade->taper : 0;
            if (blade->crackle > 0)
                add_crackle(rig, i, edge);
        }
        const double gain =
            flicker_gain(rig, i) * (1 + flash_gain * flash_strength(blade, rig->context));
        const LitBlade lit = {blade, i, rig->poses[i], linear_color(blade->color), gain, edge};
        add_exposure(lights, &lit);
        add_trail(lights, &lit);
    }
    return true;
}
