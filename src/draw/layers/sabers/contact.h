// Where blades touch each other, or solids. Time is cut into slots, a whole number to a frame, so
// that a hit between two frames counts, and every frame sees the same past.
#pragma once

#include "draw/layers/sabers/rig.h"

typedef struct Contact {
    double strength; // 0 for none, and 1 when they are well within the clash's distance
    Vec3 place;
    Vec3 away; // the normal of a solid; 0 between blades
} Contact;

// A pair is blade × others + other. The others are the blades, and then the solids.
typedef struct Contacts {
    const Rig *rig;
    int others, pairs;
    int slots_per_frame;
    double slot_seconds;
    Contact *now, *before; // for each pair, its strongest in one slot and in the slot before
    Clash clash;           // at the end of that slot
    Clash clash_before;
    Pose *poses, *earlier_poses; // scratch
} Contacts;

// It takes memory from the context's arena, and returns false without.
bool contacts_start(const Rig *rig, Contacts *contacts);
// Goes to the slot that ended `age` slots ago. After 0, the ages must count up by one.
void contacts_go_back(Contacts *contacts, int age);
// A number for that slot, which is the same from every frame and in each round of a loop.
int64_t contacts_slot_number(const Contacts *contacts, int age);

static inline bool contact_begins(const Contacts *contacts, int pair) {
    return contacts->now[pair].strength > 0 && contacts->before[pair].strength == 0;
}
