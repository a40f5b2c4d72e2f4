// Adds up the samples of a block's pixels: the centre, and root² around it.
#pragma once

#include "draw/layers/sabers/kernel/light.h"
#include "draw/layers/sabers/kernel/tone.h"

// The pixels of a block, while their samples are added up.
typedef struct Pixels {
    vpoint centres[PACKET];
    Ray rays[PACKET];    // through the centres
    vcolor soft[PACKET]; // along those
    vcolor sums[PACKET];
} Pixels;

INLINE void trace_centres(const SabersState *state, const Culling *culling, TileJob job, int block,
                          Pixels *pixels) {
    for (int i = 0; i < PACKET; i++) {
        pixels->centres[i] = pixel_centres(&state->place, job, block, i * LANES);
        pixels->sums[i] = (vcolor){0};
    }
    trace(state, culling, pixels->centres, (Slope){0}, PACKET, pixels->rays);
}

// Each sample has soft light of its own.
INLINE void add_samples_of_sharp_fog(const SabersState *state, const Culling *culling, int root,
                                     Pixels *pixels) {
    for (int sample = 1; sample <= root * root; sample++) {
        Ray rays[PACKET];
        vcolor soft[PACKET];
        trace(state, culling, pixels->centres, subsample(sample, root), PACKET, rays);
        lamp_light(state, rays, PACKET, soft);
        add_colors(state, culling, rays, soft, PACKET, pixels->sums);
    }
}

// So many samples are traced before any is shaded. It divides the larger counts, 16 and 64.
enum { ROUND = 16 };

// Rays that are the first in their pixel to meet another surface. They are few and scattered, so
// they are packed into whole vectors.
typedef struct DivergentRays {
    Ray rays[ROUND * PACKET];
    vcolor soft[ROUND * PACKET];
    int count;
} DivergentRays;

// Where a lane begins in an array of structs of vectors. Lanes count on from one to the next.
INLINE size_t lane_offset(int lane, size_t struct_size) {
    return (size_t)(lane / LANES) * struct_size + (size_t)(lane % LANES) * sizeof(float);
}

INLINE void copy_lane(void *to, int to_lane, const void *from, int from_lane, size_t struct_size) {
    for (size_t member = 0; member < struct_size; member += sizeof(vf))
        memcpy((char *)to + lane_offset(to_lane, struct_size) + member,
               (const char *)from + lane_offset(from_lane, struct_size) + member, sizeof(float));
}

typedef struct Subsample {
    Ray rays[PACKET];
    uint64_t others;    // a bit for each pixel whose centre shows another surface
    uint64_t divergent; // those of them that need its soft light anew
} Subsample;

// `latest` is the other surface that each pixel met last.
INLINE void find_divergent(const Pixels *pixels, Subsample *sample, vf *latest,
                           DivergentRays *divergent) {
    sample->others = sample->divergent = 0;
    for (int i = 0; i < PACKET; i++) {
        const vf surface = sample->rays[i].surface;
        const vmask is_other = v_differ(surface, pixels->rays[i].surface);
        if (!v_any(is_other))
            continue;
        const vmask is_divergent = is_other & v_differ(surface, latest[i]);
        latest[i] = v_select(is_divergent, surface, latest[i]);
        sample->others |= (uint64_t)v_lanes(is_other) << i * LANES;
        sample->divergent |= (uint64_t)v_lanes(is_divergent) << i * LANES;
    }
    for (uint64_t left = sample->divergent; left; left &= left - 1) {
        const int pixel = __builtin_ctzll(left);
        if (divergent->count % LANES == 0) // so that no lane is left undefined
            divergent->rays[divergent->count / LANES] = sample->rays[pixel / LANES];
        copy_lane(divergent->rays, divergent->count++, sample->rays, pixel, sizeof(Ray));
    }
}

// Soft light hardly changes within a pixel, so samples share it: with the centre, or else with the
// last sample that met the same other surface.
INLINE void add_samples_of_shared_fog(const SabersState *state, const Culling *culling, int root,
                                      Pixels *pixels) {
    const int count = root * root, round = min_int(count, ROUND);
    vf latest[PACKET];
    vcolor other_soft[PACKET];
    for (int i = 0; i < PACKET; i++) {
        latest[i] = pixels->rays[i].surface;
        other_soft[i] = pixels->soft[i];
    }
    for (int first = 1; first <= count; first += round) {
        Subsample samples[ROUND];
        DivergentRays divergent;
        divergent.count = 0;
        for (int k = 0; k < round; k++) {
            trace(state, culling, pixels->centres, subsample(first + k, root), PACKET,
                  samples[k].rays);
            find_divergent(pixels, &samples[k], latest, &divergent);
        }
        for (int i = 0, vectors = ceil_div(divergent.count, LANES); i < vectors; i += PACKET)
            lamp_light(state, divergent.rays + i, min_int(vectors - i, PACKET), divergent.soft + i);
        int next_divergent = 0;
        for (const Subsample *sample = samples; sample < samples + round; sample++) {
            for (uint64_t left = sample->divergent; left; left &= left - 1)
                copy_lane(other_soft, __builtin_ctzll(left), divergent.soft, next_divergent++,
                          sizeof(vcolor));
            vcolor soft[PACKET];
            for (int i = 0; sample->others && i < PACKET; i++)
                soft[i] = color_select(v_differ(sample->rays[i].surface, pixels->rays[i].surface),
                                       other_soft[i], pixels->soft[i]);
            add_colors(state, culling, sample->rays, sample->others ? soft : pixels->soft, PACKET,
                       pixels->sums);
        }
    }
}
