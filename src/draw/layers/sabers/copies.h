// A blade as lamps and streaks: itself, and the copies that a shutter or a trail makes of it.
#pragma once

#include "draw/layers/sabers/lights.h"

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
    Vec2 moved;    // sideways, over its share of the time
    double thrust; // how far the base has moved towards the tip meanwhile
} BladeCopy;

// How a copy shines.
typedef struct Glow {
    Vec3 color;  // of its halo
    Vec2 ends;   // its brightness at the base, and at the tip
    double core; // the share of the blade's core that it has
    double from; // the share of its length, from the base, that is dark
} Glow;

// How far the blade would go in `seconds` at the highest speed it has had in that time.
double fastest_travel(const Lights *lights, const LitBlade *lit, double seconds);
// How many copies it takes to cover that way without ripples, within the limit.
int streak_count(const Lights *lights, const LitBlade *lit, double travel);
BladeCopy next_copy(const Lights *lights, const LitBlade *lit, Smear *smear);

void add_lamp(Lights *lights, const LitBlade *lit, BladeCopy copy);
void add_streak(Lights *lights, const LitBlade *lit, BladeCopy copy, Glow glow);
