#include "draw/layers/shader/noise.h"

#include "base/progress.h"

#include <stdlib.h>

typedef enum NoisePattern { NOISE_CLOUDS, NOISE_CELLS } NoisePattern;

static const Field FIELDS[] = {
    {FIELD(Noise, seed, INTEGER, "Another gives another pattern."), RANGE(0, 4294967295),
     .flags = FIXED},
    {FIELD(Noise, pattern, CHOICE,
           "`clouds` is Perlin's noise; `cells` is the distance to scattered points."),
     CHOICES("clouds", "cells")},
    {FIELD(Noise, cells, INTEGER, "The number of its largest features across."), .initial = {4},
     RANGE(1, 1024), .flags = FIXED},
    {FIELD(Noise, octaves, INTEGER, "Each adds features of half the size and strength."),
     .initial = {4}, RANGE(1, 10), .flags = FIXED},
    {FIELD(Noise, size, INTEGER, "The texture's side, in texels."), .initial = {256},
     RANGE(1, 2048), .flags = FIXED},
};
const FieldTable NOISE_TABLE = {
    TABLE("noise", Noise, FIELDS, "Seamless grey noise, from black to white.")};

// A grid that comes round after `cells`, with two random numbers from 0 to 1 at each crossing.
typedef struct Lattice {
    uint64_t seed;
    int cells;
} Lattice;

static Vec2 random_at(Lattice lattice, int x, int y) {
    const uint64_t column = (uint64_t)((x + lattice.cells) % lattice.cells),
                   row = (uint64_t)((y + lattice.cells) % lattice.cells);
    const uint64_t bits = splitmix64(lattice.seed + (row << 32 | column));
    return (Vec2){(double)(bits >> 32) * 0x1p-32, (double)(bits & UINT32_MAX) * 0x1p-32};
}

static double fade(double t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

// The crossings around one, in rows. Many texels share them.
typedef struct Patch {
    int left, top;
    Vec2 randoms[3][3];
} Patch;

static Patch patch_around(Lattice lattice, int left, int top) {
    Patch patch = {left, .top = top};
    for (int i = 0; i < 9; i++)
        patch.randoms[i / 3][i % 3] = random_at(lattice, left + i % 3 - 1, top + i / 3 - 1);
    return patch;
}

static double cloud_at(const Patch *patch, double x, double y) {
    const double across[] = {x - patch->left, x - (patch->left + 1)},
                 down[] = {y - patch->top, y - (patch->top + 1)},
                 fades_across[] = {fade(1 - fabs(across[0])), fade(1 - fabs(across[1]))};
    double sum = 0;
    for (int row = 0; row < 2; row++) {
        const double fade_down = fade(1 - fabs(down[row]));
        for (int column = 0; column < 2; column++) {
            const Vec2 slope = patch->randoms[row + 1][column + 1];
            sum += ((slope.x - 0.5) * across[column] + (slope.y - 0.5) * down[row]) *
                   fades_across[column] * fade_down;
        }
    }
    return sum;
}

static double cell_at(const Patch *patch, double x, double y) {
    double nearest = HUGE_VAL;
    for (int i = 0; i < 9; i++) {
        const int column = patch->left + i % 3 - 1, row = patch->top + i / 3 - 1;
        const Vec2 point = patch->randoms[i / 3][i % 3];
        nearest = min_double(nearest, hypot2d(column + point.x - x, row + point.y - y));
    }
    return nearest;
}

static void add_octave(const Noise *noise, int octave, int row, double *levels) {
    const int side = (int)noise->size;
    const Lattice lattice = {splitmix64((uint64_t)noise->seed << 8 | (uint64_t)octave),
                             (int)noise->cells << octave};
    // Shifted, or else all octaves of clouds would be 0 at the same crossings.
    const Vec2 shift = random_at(lattice, 0, 0);
    const double y = (row + 0.5) / side * lattice.cells + shift.y, strength = 1.0 / (1 << octave);
    Patch patch = {.left = -1};
    for (int column = 0; column < side; column++) {
        const double x = (column + 0.5) / side * lattice.cells + shift.x;
        if ((int)x != patch.left)
            patch = patch_around(lattice, (int)x, (int)y);
        levels[column] += strength * (noise->pattern == NOISE_CELLS ? cell_at(&patch, x, y)
                                                                    : cloud_at(&patch, x, y));
    }
}

bool noise_fill(const Noise *noise, const Picture *picture) {
    const int side = (int)noise->size;
    const size_t count = (size_t)side * (size_t)side;
    double *levels = calloc(count, sizeof *levels), lowest = HUGE_VAL, highest = -HUGE_VAL;
    if (!levels)
        return false;
    for (int y = 0; y < side && !progress_is_cancelled(); y++) {
        for (int octave = 0; octave < (int)noise->octaves; octave++)
            add_octave(noise, octave, y, levels + y * side);
        for (int x = 0; x < side; x++) {
            const double level = levels[y * side + x];
            lowest = min_double(lowest, level);
            highest = max_double(highest, level);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t grey =
            (uint32_t)(255 * (highest > lowest ? (levels[i] - lowest) / (highest - lowest) : 0.5) +
                       0.5);
        picture->pixels[i] = grey * 0x010101U | 0xff000000U;
    }
    free(levels);
    return !progress_is_cancelled();
}
