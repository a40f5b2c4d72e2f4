#include "draw/layers/sabers/copies.h"

#include "base/exact.h"

// Halos this much wider than their spacing add up without ripples.
static const double HALO_PER_SPACING = 1.3;

// A smear that needs more copies than this gets wider ones.
enum { MAX_STREAKS = 160, MAX_STREAKS_IN_ALL = 2048, TRAVEL_SAMPLES = 24 };

static Pose pose_before(const Lights *lights, const LitBlade *lit, double seconds) {
    return rig_pose_before(lights->rig, lit->index, seconds);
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

void add_lamp(Lights *lights, const LitBlade *lit, BladeCopy copy) {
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

// A widened copy is dimmed to match, so the light across it stays the same.
void add_streak(Lights *lights, const LitBlade *lit, BladeCopy copy, Glow glow) {
    const Blade *blade = lit->blade;
    double gain = 0;
    BladeSegment segment = make_segment(lights, lit, copy.pose, &gain);
    const Vec2 ends = {glow.ends.x + (glow.ends.y - glow.ends.x) * glow.from, glow.ends.y};
    if (glow.from > 0) {
        copy.pose.base =
            vec_madd(copy.pose.base, vec_sub(copy.pose.tip, copy.pose.base), glow.from);
        segment = lights_segment(lights, &copy.pose, blade_reach(lights->rig->sabers, blade));
    }
    gain *= pose_length(&copy.pose) < THINNEST ? 0 : copy.weight;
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
        to_floats(vec_scale(glow.color, gain * blade->halo * blade->halo_width / halo_width)),
        (float)(gain * glow.core * blade->core * blade->core_width / core_width),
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
    if (!copy.is_one_of_many && glow.core == 1)
        lights_add_core_line(lights, &streak, core_width);
}

// How far the base (x) and the tip (y) have moved across the blade. Motion along it smears nothing.
static Vec2 sideways(Pose from, Pose to) {
    return (Vec2){vec_length(vec_cross(vec_sub(to.base, from.base), to.direction)),
                  vec_length(vec_cross(vec_sub(to.tip, from.tip), to.direction))};
}

static double forwards(Pose from, Pose to) {
    return max_double(vec_dot(vec_sub(to.base, from.base), to.direction), 0);
}

// The way over both halves of a step. A jump, as at a `hold` key, shows in one only, and is no
// motion.
static double without_jump(double later, double earlier) {
    return min_double(later + earlier, 4 * min_double(later, earlier));
}

double fastest_travel(const Lights *lights, const LitBlade *lit, double seconds) {
    double longest = 0;
    Pose later = lit->pose;
    for (int step = 1; seconds > 0 && step <= TRAVEL_SAMPLES; step++) {
        const Pose pose = pose_before(lights, lit, seconds * step / TRAVEL_SAMPLES);
        longest = max_double(longest, pose_travel(&later, &pose));
        later = pose;
    }
    return longest * TRAVEL_SAMPLES;
}

int streak_count(const Lights *lights, const LitBlade *lit, double travel) {
    const Blade *blade = lit->blade;
    const double pixel = (double)lights->state->pixel_angle *
                         vec_length(vec_sub(lit->pose.base, lights->rig->view.eye));
    const double width =
        max_double(max_double(min_double(blade->core_width, blade->halo_width / HALO_PER_SPACING),
                              SMEARED_WIDTH * pixel),
                   THINNEST);
    return (int)min_double(
        ceil(travel / width),
        min_int(MAX_STREAKS, MAX_STREAKS_IN_ALL / lights->rig->sabers->blades.count));
}

BladeCopy next_copy(const Lights *lights, const LitBlade *lit, Smear *smear) {
    const int step = smear->step++, count = smear->count;
    const Pose pose = pose_before(lights, lit, smear->seconds * (step + 0.5) / count);
    const Vec2 later = sideways(smear->boundary, pose);
    const double pushed_later = forwards(pose, smear->boundary);
    smear->boundary = pose_before(lights, lit, smear->seconds * (step + 1) / count);
    const Vec2 earlier = sideways(smear->boundary, pose);
    const Vec2 moved = {without_jump(later.x, earlier.x), without_jump(later.y, earlier.y)};
    return (BladeCopy){pose,
                       1.0 / count,
                       max_double(moved.x, moved.y),
                       count > 1,
                       count > 4,
                       moved,
                       without_jump(pushed_later, forwards(smear->boundary, pose))};
}
