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

static double cloud_at(Lattice lattice, double x, double y) {
    const int left = (int)x, top = (int)y;
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int column = left + corner % 2, row = top + corner / 2;
        const Vec2 slope = random_at(lattice, column, row), away = {x - column, y - row};
        sum += ((slope.x - 0.5) * away.x + (slope.y - 0.5) * away.y) * fade(1 - fabs(away.x)) *
               fade(1 - fabs(away.y));
    }
    return sum;
}

static double cell_at(Lattice lattice, double x, double y) {
    double nearest = HUGE_VAL;
    for (int neighbour = 0; neighbour < 9; neighbour++) {
        const int column = (int)x + neighbour % 3 - 1, row = (int)y + neighbour / 3 - 1;
        const Vec2 point = random_at(lattice, column, row);
        nearest = min_double(nearest, hypot2d(column + point.x - x, row + point.y - y));
    }
    return nearest;
}

static double noise_at(const Noise *noise, double u, double v) {
    double sum = 0;
    for (int octave = 0; octave < (int)noise->octaves; octave++) {
        const Lattice lattice = {splitmix64((uint64_t)noise->seed << 8 | (uint64_t)octave),
                                 (int)noise->cells << octave};
        // Shifted, or else all octaves of clouds would be 0 at the same crossings.
        const Vec2 shift = random_at(lattice, 0, 0);
        sum += (noise->pattern == NOISE_CELLS ? cell_at : cloud_at)(
                   lattice, u * lattice.cells + shift.x, v * lattice.cells + shift.y) /
               (1 << octave);
    }
    return sum;
}

bool noise_fill(const Noise *noise, const Picture *picture) {
    const int side = (int)noise->size;
    const size_t count = (size_t)side * (size_t)side;
    double *levels = calloc(count, sizeof *levels), lowest = HUGE_VAL, highest = -HUGE_VAL;
    if (!levels)
        return false;
    for (int y = 0; y < side && !progress_is_cancelled(); y++) {
        for (int x = 0; x < side; x++) {
            const double level = levels[y * side + x] =
                noise_at(noise, (x + 0.5) / side, (y + 0.5) / side);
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
