// Seeded random scenes. They are drawn from the field tables, so a new field is in them at once.
#pragma once

#include "base/buffer.h"
#include "draw/compile/clip.h"

// Paths in the scene are relative to the project's root. `type` is a layer type's name, or NULL
// for any. The same arguments give the same text on every machine.
void random_scene(uint64_t seed, const char *type, Buffer *json);
// A scene of four frames and one layer, often of an extreme shape, in which only `field` moves.
// In a list or an object, that is every number.
void random_motion(uint64_t seed, const FieldTable *type, const Field *field, Buffer *json);
// Four frames of groups, components, masks and effects. One of the params a, b and c goes from 0
// to 1 in each frame after the first, and only a few numbers depend on each.
void random_tree(uint64_t seed, Buffer *json);
// How many seeds a test tries: SEEDS, if the environment has that.
uint64_t seed_count(void);

typedef struct Sample {
    arc_scene *scene;
    arc_clip *clip;
} Sample;

// These end the program, printing the scene, if it is refused.
Sample sample_parse(const char *json);
Sample sample_random(uint64_t seed, const char *type);
Sample sample_tree(uint64_t seed);
void sample_free(Sample sample);
