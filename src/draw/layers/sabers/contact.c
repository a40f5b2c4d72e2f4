#include "draw/layers/sabers/contact.h"

#include <string.h>

enum {
    SLOTS_A_SECOND = 120, // at least, unless a frame would get too many
    MAX_SLOTS_PER_FRAME = 32,
    MAX_LOOKS = 16,  // in one slot, at blades that move fast
    MAX_STRIDES = 64 // along a blade, towards a solid
};

static double strength_at(double gap, double distance) {
    const double depth = clamp(2 * (1 - gap / distance), 0, 1);
    return depth * depth * (3 - 2 * depth);
}

static Vec3 nearest_on(const Pose *pose, Vec3 point) {
    return vec_madd(
        pose->base, pose->direction,
        clamp(vec_dot(vec_sub(point, pose->base), pose->direction), 0, pose_length(pose)));
}

// Blades that lie side by side touch about the middle.
static Contact blades_contact(const Pose *a, const Pose *b, double distance) {
    const Vec3 apart = vec_sub(b->base, a->base);
    const double cosine = vec_dot(a->direction, b->direction), sine2 = 1 - cosine * cosine;
    const double along =
        sine2 > 1e-6
            ? (vec_dot(apart, a->direction) - cosine * vec_dot(apart, b->direction)) / sine2
            : pose_length(a) / 2;
    const Vec3 on_b =
                   nearest_on(b, vec_madd(a->base, a->direction, clamp(along, 0, pose_length(a)))),
               on_a = nearest_on(a, on_b), gap = vec_sub(on_b, on_a);
    return (Contact){strength_at(vec_length(gap), distance), .place = vec_madd(on_a, gap, 0.5)};
}

// The distance to its surface: negative inside it, or behind a plane.
static double height_over(const Solid *solid, Vec3 point) {
    if (solid->type == SOLID_PLANE)
        return vec_dot(vec_sub(point, solid->point), vec_unit(solid->normal, (Vec3){0, 1, 0}));
    const Vec3 p = vec_sub(point, solid->center);
    if (solid->type == SOLID_SPHERE)
        return vec_length(p) - solid->radius;
    const Vec3 out = vec_madd((Vec3){fabs(p.x), fabs(p.y), fabs(p.z)}, solid->size, -0.5);
    return vec_length((Vec3){max_double(out.x, 0), max_double(out.y, 0), max_double(out.z, 0)}) +
           min_double(max_double(max_double(out.x, out.y), out.z), 0);
}

static Vec3 normal_of(const Solid *solid, Vec3 p) {
    const double step = 1e-4, height = height_over(solid, p);
    return vec_unit((Vec3){height_over(solid, (Vec3){p.x + step, p.y, p.z}) - height,
                           height_over(solid, (Vec3){p.x, p.y + step, p.z}) - height,
                           height_over(solid, (Vec3){p.x, p.y, p.z + step}) - height},
                    (Vec3){0});
}

// Where the blade first goes through the surface, or else comes nearest. It strides from the
// base, each time by as much as is known to be clear.
static Contact solid_contact(const Pose *pose, const Solid *solid, double distance) {
    const double length = pose_length(pose), at_base = height_over(solid, pose->base),
                 side = at_base < 0 ? -1 : 1;
    double gap = side * at_base, nearest = 0;
    for (double along = 0, height = gap; along < length && gap > 0;) {
        const double next = min_double(along + max_double(height, length / MAX_STRIDES), length),
                     there = side * height_over(solid, vec_madd(pose->base, pose->direction, next));
        if (there < gap) {
            gap = max_double(there, 0);
            nearest = there < 0 ? along + (next - along) * height / (height - there) : next;
        }
        along = next;
        height = there;
    }
    // A solid has no halo, so the blade must come twice as near as to another blade.
    Contact contact = {strength_at(2 * gap, distance),
                       .place = vec_madd(pose->base, pose->direction, nearest)};
    if (contact.strength > 0)
        contact.away = vec_scale(normal_of(solid, contact.place), side);
    return contact;
}

static int saber_of(const Sabers *sabers, int index) {
    return blade_at(sabers, index)->parent ? blade_at(sabers, index)->parent_index : index;
}

// The blades of a staff or a crossguard have a parent or a pivot in common.
static bool are_one_saber(const Sabers *sabers, const Pose *poses, int a, int b) {
    return saber_of(sabers, a) == saber_of(sabers, b) ||
           vec_length(vec_sub(poses[a].pivot, poses[b].pivot)) < 1e-6;
}

static void keep_stronger(Contact *kept, Contact contact) {
    if (contact.strength > kept->strength)
        *kept = contact;
}

static void look(const Contacts *contacts, const Sabers *sabers, Contact *found) {
    const Pose *poses = contacts->poses;
    const int blades = sabers->blades.count;
    const double distance = sabers->clash.distance;
    for (int i = 0; i < blades; i++, found += contacts->others) {
        if (!pose_is_lit(&poses[i]))
            continue;
        for (int k = i + 1; k < blades; k++)
            if (pose_is_lit(&poses[k]) && !are_one_saber(sabers, poses, i, k))
                keep_stronger(&found[k], blades_contact(&poses[i], &poses[k], distance));
        for (int k = 0; k < sabers->solids.count; k++)
            keep_stronger(
                &found[blades + k],
                solid_contact(&poses[i], &LIST_ITEMS(&sabers->solids, Solid)[k], distance));
    }
}

static double farthest_move(const Pose *from, const Pose *to, int count) {
    double farthest = 0;
    for (int i = 0; i < count; i++)
        farthest = max_double(farthest, pose_travel(&from[i], &to[i]));
    return farthest;
}

// It looks often enough that no blade passes through another unseen.
static void search_slot(Contacts *contacts, int age) {
    const Rig *rig = contacts->rig;
    memset(contacts->before, 0, (size_t)contacts->pairs * sizeof(Contact));
    rig_look_back(rig, (age + 1) * contacts->slot_seconds, contacts->earlier_poses);
    const Sabers *then = rig_look_back(rig, age * contacts->slot_seconds, contacts->poses);
    contacts->clash_before = then->clash;
    const double travel =
        farthest_move(contacts->earlier_poses, contacts->poses, then->blades.count);
    const int looks = (int)clamp(ceil(2 * travel / then->clash.distance), 1, MAX_LOOKS);
    look(contacts, then, contacts->before);
    for (int i = 1; i < looks; i++)
        look(
            contacts,
            rig_look_back(rig, (age + (double)i / looks) * contacts->slot_seconds, contacts->poses),
            contacts->before);
}

bool contacts_start(const Rig *rig, Contacts *contacts) {
    Arena *arena = rig->context->arena;
    const double fps = rig->context->timeline->fps;
    const int blades = rig->sabers->blades.count, others = blades + rig->sabers->solids.count,
              slots = (int)min_double(ceil(SLOTS_A_SECOND / fps), MAX_SLOTS_PER_FRAME);
    *contacts = (Contacts){rig, others, blades * others, slots, .slot_seconds = 1 / (fps * slots)};
    contacts->now = arena_alloc(arena, (size_t)contacts->pairs, sizeof(Contact));
    contacts->before = arena_alloc(arena, (size_t)contacts->pairs, sizeof(Contact));
    contacts->poses = arena_alloc(arena, (size_t)blades, sizeof(Pose));
    contacts->earlier_poses = arena_alloc(arena, (size_t)blades, sizeof(Pose));
    return contacts->now && contacts->before && contacts->poses && contacts->earlier_poses;
}

void contacts_go_back(Contacts *contacts, int age) {
    if (age == 0)
        search_slot(contacts, 0);
    Contact *const spare = contacts->now;
    contacts->now = contacts->before;
    contacts->clash = contacts->clash_before;
    contacts->before = spare;
    search_slot(contacts, age + 1);
}

int64_t contacts_slot_number(const Contacts *contacts, int age) {
    const LayerContext *context = contacts->rig->context;
    const int64_t frame = (int64_t)floor(context->moment.played * context->timeline->fps + 0.5),
                  slot = frame * contacts->slots_per_frame - age,
                  period = (int64_t)context->timeline->frames * contacts->slots_per_frame;
    return context->timeline->loop == LOOP_NONE || context->timeline->frames == 1
               ? slot
               : (slot % period + period) % period;
}
