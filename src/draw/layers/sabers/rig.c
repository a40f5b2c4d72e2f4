#include "draw/layers/sabers/rig.h"

#include "base/exact.h"
#include "draw/layers/sabers/ignition.h"

#include <string.h>

static const Vec3 UP = {0, 1, 0};

static void put_blade_at(const Rig *rig, int index, Moment moment, Sabers *values) {
    tracks_at(rig->tracks[index], (int)(rig->tracks[index + 1] - rig->tracks[index]), moment,
              values);
}

static Vec3 arm_at(const Rig *rig, int index, Moment moment, double time) {
    moment.time = time;
    put_blade_at(rig, index, moment, rig->at_key);
    return endpoints_arm(blade_at(rig->at_key, index), &rig->view);
}

// The times of the keys around a moment, of the point at `offset` in the blade.
static Vec2 keys_around(const Rig *rig, int index, size_t offset, Moment moment) {
    offset += (size_t)((const char *)blade_at(rig->sabers, index) - (const char *)rig->sabers);
    Vec2 span = {-HUGE_VAL, HUGE_VAL};
    for (const Track *track = rig->tracks[index]; track < rig->tracks[index + 1]; track++)
        if (track->moves && track->offset >= offset && track->offset < offset + sizeof(Point))
            track_span(track, moment, &span.x, &span.y);
    return span;
}

// Half a turn has no shortest way, so it goes anticlockwise in the picture.
static Vec3 turn_towards(const View *view, Vec3 from, Vec3 to, double share) {
    const Vec3 start = vec_unit(from, vec_unit(to, UP)), end = vec_unit(to, start);
    const double cosine = vec_dot(start, end),
                 length = vec_length(from) + (vec_length(to) - vec_length(from)) * share;
    const Vec3 across = vec_madd(end, start, -cosine),
               way = vec_unit(across, vec_scale(view_side_of(view, start), -1));
    const double angle = share * exact_atan2(vec_length(across), cosine);
    return vec_scale(vec_madd(vec_scale(start, exact_cos(angle)), way, exact_sin(angle)),
                     max_double(length, 0));
}

// Between two keys the arm from p0 to p1 runs along a chord. How far it has come, whatever the
// ease, is how far it has turned on the arc.
static Vec3 arm_on_arc(const Rig *rig, int index, Moment moment, Vec3 arm) {
    const double before_jump = 10 * SAME_TIME;
    Vec2 span = keys_around(rig, index, offsetof(Blade, p1), moment);
    if (isinf(span.x) || isinf(span.y))
        span = keys_around(rig, index, offsetof(Blade, p0), moment);
    if (isinf(span.x) || isinf(span.y))
        return arm;
    const Vec3 from = arm_at(rig, index, moment, span.x),
               to = arm_at(rig, index, moment, span.y - before_jump), chord = vec_sub(to, from);
    if (vec_length(chord) < 1e-6) // it does not turn, so only its length needs keeping
        return vec_scale(vec_unit(arm, UP), vec_length(from));
    return turn_towards(&rig->view, from, to,
                        vec_dot(vec_sub(arm, from), chord) / vec_dot(chord, chord));
}

// These two give the pose of a blade that is fully lit, and has no offset.
static Pose pose_of_endpoints(const Rig *rig, const Blade *blade, int index, Moment moment) {
    const Vec3 base = view_locate(&rig->view, blade->p0);
    Vec3 tip = view_locate(&rig->view, blade->p1);
    if (blade->arc)
        tip = vec_add(base, arm_on_arc(rig, index, moment, vec_sub(tip, base)));
    const Vec3 direction = vec_unit(vec_sub(tip, base), UP);
    return (Pose){base, base, tip, direction, view_side_of(&rig->view, direction)};
}

static Vec3 in_frame_of(const Pose *pose, Vec3 v) {
    return vec_madd(vec_madd(vec_scale(pose->side, v.x), pose->direction, v.y),
                    vec_cross(pose->side, pose->direction), v.z);
}

static Pose pose_of_rotation(const Rig *rig, const Blade *blade, const Pose *parent) {
    const Quat rotation = rotation_quat(blade->rotation);
    Pose pose = {view_locate(&rig->view, blade->position), .direction = quat_rotate(rotation, UP),
                 .side = quat_rotate(rotation, (Vec3){1, 0, 0})};
    if (parent)
        pose = (Pose){vec_add(parent->base, in_frame_of(parent, blade->position.metres)),
                      .direction = in_frame_of(parent, pose.direction),
                      .side = in_frame_of(parent, pose.side)};
    pose.base = pose.pivot;
    pose.tip = vec_madd(pose.base, pose.direction, blade->length);
    return pose;
}

// `values` has the blade, and its parent, as they are at that moment.
static Pose pose_at(const Rig *rig, const Sabers *values, int index, Moment moment) {
    const Blade *blade = blade_at(values, index);
    const Pose parent =
        blade->parent ? pose_at(rig, values, blade->parent_index, moment) : (Pose){0};
    Pose pose = has_endpoints(blade) ? pose_of_endpoints(rig, blade, index, moment)
                                     : pose_of_rotation(rig, blade, blade->parent ? &parent : NULL);
    const double length = has_endpoints(blade) ? pose_length(&pose) : blade->length;
    const double lit = lit_length(blade, length, moment.time);
    if (lit < length)
        pose.tip = vec_madd(pose.base, pose.direction, lit);
    const Vec3 offset = in_frame_of(&pose, blade->offset);
    pose.base = vec_add(pose.base, offset);
    pose.tip = vec_add(pose.tip, offset);
    return pose;
}

static bool lies_in_blades(const Sabers *sabers, const Track *track, int first, int count) {
    const char *value = (const char *)sabers + track->offset;
    return value >= (const char *)blade_at(sabers, first) &&
           value < (const char *)blade_at(sabers, first + count);
}

static void find_tracks(const Sabers *sabers, const Animated *layer, const Track **tracks) {
    const Track *track = layer->tracks, *end = track + layer->track_count;
    while (track < end && !lies_in_blades(sabers, track, 0, sabers->blades.count))
        track++;
    for (int i = 0; i < sabers->blades.count; i++)
        for (tracks[i] = track; track < end && lies_in_blades(sabers, track, i, 1);)
            track++;
    tracks[sabers->blades.count] = track;
}

bool rig_make(const Sabers *sabers, const LayerContext *context, Rig *rig) {
    const size_t count = (size_t)sabers->blades.count, size = context->layer->size;
    Pose *poses = arena_alloc(context->arena, count, sizeof *poses);
    *rig = (Rig){sabers,
                 context,
                 view_make(&sabers->camera, sabers->layer.rect),
                 poses,
                 arena_alloc(context->arena, count + 1, sizeof(Track *)),
                 arena_alloc(context->arena, 1, size),
                 arena_alloc(context->arena, 1, size)};
    if (!poses || !rig->tracks || !rig->earlier || !rig->at_key)
        return false;
    memcpy(rig->earlier, sabers, size);
    memcpy(rig->at_key, sabers, size);
    find_tracks(sabers, context->layer, rig->tracks);
    for (int i = 0; i < sabers->blades.count; i++)
        poses[i] = pose_at(rig, sabers, i, context->moment);
    return true;
}

Pose rig_pose_before(const Rig *rig, int blade, double seconds) {
    if (seconds == 0)
        return rig->poses[blade];
    const Moment moment = earlier_moment(rig->context, seconds);
    put_blade_at(rig, blade, moment, rig->earlier);
    if (blade_at(rig->sabers, blade)->parent)
        put_blade_at(rig, blade_at(rig->sabers, blade)->parent_index, moment, rig->earlier);
    return pose_at(rig, rig->earlier, blade, moment);
}

const Sabers *rig_look_back(const Rig *rig, double seconds, Pose *poses) {
    const Moment moment = earlier_moment(rig->context, seconds);
    tracks_at(rig->context->layer->tracks, rig->context->layer->track_count, moment, rig->earlier);
    for (int i = 0; i < rig->sabers->blades.count; i++)
        poses[i] = pose_at(rig, rig->earlier, i, moment);
    return rig->earlier;
}

bool visit_rigs(const Animated *layer, const Timeline *timeline, RigVisitor *visit, void *data) {
    Arena arena = {0};
    bool goes_on = true;
    for (int frame = 0; goes_on && frame < timeline->frames; frame++) {
        arena_reset(&arena);
        const LayerContext context = {.moment = timeline_moment(timeline, frame),
                                      .timeline = timeline,
                                      .layer = layer,
                                      .arena = &arena};
        Sabers *sabers = arena_alloc(&arena, 1, layer->size);
        if (sabers)
            animated_at(layer, context.moment, sabers);
        Rig rig;
        goes_on = sabers && rig_make(sabers, &context, &rig) && visit(&rig, frame, data);
    }
    arena_free(&arena);
    return goes_on;
}

bool sabers_add_markers(const Layer *layer, const LayerContext *context, Buffer *markers) {
    const Sabers *sabers = (const Sabers *)layer;
    Rig rig;
    if (!rig_make(sabers, context, &rig))
        return false;
    const Lens lens = lens_make(&rig.view, sabers->window, context->half);
    for (int i = 0; i < sabers->blades.count; i++) {
        const Pose *pose = &rig.poses[i];
        const Vec3 points[] = {pose->pivot, pose->base, pose->tip}; // as BLADE_ITEMS names them
        Markers own = {.item = blade_name(sabers, i)};
        for (int k = 0; k < COUNT_OF(points); k++)
            own.points[k] =
                vec2_add(context->origin, matrix_apply(context->to_output,
                                                       lens_project(&lens, &rig.view, points[k])));
        buffer_add(markers, &own, sizeof own);
    }
    return !markers->failed;
}
