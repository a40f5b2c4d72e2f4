#include "draw/layers/shader/noise.h"

#include "base/progress.h"

#include <stdlib.h>

typedef enum NoisePattern { NOISE_CLOUDS, NOISE_CELLS } NoisePattern;

enum { MAX_NOISE_SIDE = 2048 };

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
     RANGE(1, MAX_NOISE_SIDE), .flags = FIXED},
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

enum {
    PATCH = 3, // a texel depends on so many crossings each way
    // Arrays that lie a power of two apart would push each other out of the CPU's cache.
    STRIP_SIZE = MAX_NOISE_SIDE + 8,
};

// One octave along a row of texels. What differs by column is in arrays, for the compiler's
// vectors, and serves all rows that lie in the same row of the lattice.
typedef struct Strip {
    int side, top;
    double xs[STRIP_SIZE], lefts[STRIP_SIZE];    // in cells; the second is whole
    double fades[2][STRIP_SIZE];                 // from the crossings to the left and the right
    double randoms[PATCH][PATCH][2][STRIP_SIZE]; // at the crossings around the texel's top left one
} Strip;

static void find_columns(Strip *strip, Lattice lattice, double shift) {
    for (int i = 0; i < strip->side; i++) {
        strip->xs[i] = (i + 0.5) / strip->side * lattice.cells + shift;
        strip->lefts[i] = (int)strip->xs[i];
        for (int column = 0; column < 2; column++)
            strip->fades[column][i] = fade(1 - fabs(strip->xs[i] - (strip->lefts[i] + column)));
    }
}

static void find_randoms(Strip *strip, Lattice lattice, bool is_cloudy) {
    const int first = is_cloudy ? 1 : 0; // clouds need only the corners of a texel's own cell
    for (int row = first; row < PATCH; row++) {
        for (int column = first; column < PATCH; column++) {
            Vec2 random = {0};
            for (int i = 0; i < strip->side; i++) {
                if (i == 0 || strip->lefts[i] != strip->lefts[i - 1])
                    random =
                        random_at(lattice, (int)strip->lefts[i] + column - 1, strip->top + row - 1);
                strip->randoms[row][column][0][i] = random.x;
                strip->randoms[row][column][1][i] = random.y;
            }
        }
    }
}

static void add_clouds(const Strip *strip, double y, double strength, double *restrict levels) {
    const double down[] = {y - strip->top, y - (strip->top + 1)},
                 fades_down[] = {fade(1 - fabs(down[0])), fade(1 - fabs(down[1]))};
    for (int i = 0; i < strip->side; i++) {
        double sum = 0;
        for (int row = 0; row < 2; row++) {
            for (int column = 0; column < 2; column++) {
                const double(*slope)[STRIP_SIZE] = strip->randoms[row + 1][column + 1];
                const double across = strip->xs[i] - (strip->lefts[i] + column);
                sum += ((slope[0][i] - 0.5) * across + (slope[1][i] - 0.5) * down[row]) *
                       strip->fades[column][i] * fades_down[row];
            }
        }
        levels[i] += strength * sum;
    }
}

static void add_cells(const Strip *strip, double y, double strength, double *restrict levels) {
    for (int i = 0; i < strip->side; i++) {
        double nearest2 = HUGE_VAL;
        for (int row = 0; row < PATCH; row++) {
            for (int column = 0; column < PATCH; column++) {
                const double(*point)[STRIP_SIZE] = strip->randoms[row][column];
                const double across = strip->lefts[i] + (column - 1) + point[0][i] - strip->xs[i],
                             down = strip->top + row - 1 + point[1][i] - y;
                nearest2 = min_double(nearest2, across * across + down * down);
            }
        }
        levels[i] += strength * sqrt(nearest2);
    }
}

static void add_octave(const Noise *noise, int octave, Strip *strip, double *levels) {
    const Lattice lattice = {splitmix64((uint64_t)noise->seed << 8 | (uint64_t)octave),
                             (int)noise->cells << octave};
    // Shifted, or else all octaves of clouds would be 0 at the same crossings.
    const Vec2 shift = random_at(lattice, 0, 0);
    const bool is_cloudy = noise->pattern == NOISE_CLOUDS;
    find_columns(strip, lattice, shift.x);
    for (int row = 0; row < strip->side && !progress_is_cancelled(); row++) {
        const double y = (row + 0.5) / strip->side * lattice.cells + shift.y;
        if (row == 0 || (int)y != strip->top) {
            strip->top = (int)y;
            find_randoms(strip, lattice, is_cloudy);
        }
        (is_cloudy ? add_clouds : add_cells)(strip, y, 1.0 / (1 << octave),
                                             levels + row * strip->side);
    }
}

bool noise_fill(const Noise *noise, const Picture *picture) {
    const int side = (int)noise->size;
    const size_t count = (size_t)side * (size_t)side;
    double *levels = calloc(count, sizeof *levels), lowest = HUGE_VAL, highest = -HUGE_VAL;
    Strip *strip = levels ? malloc(sizeof *strip) : NULL;
    if (!strip) {
        free(levels);
        return false;
    }
    strip->side = side;
    for (int octave = 0; octave < (int)noise->octaves; octave++)
        add_octave(noise, octave, strip, levels);
    free(strip);
    for (size_t i = 0; i < count; i++) {
        lowest = min_double(lowest, levels[i]);
        highest = max_double(highest, levels[i]);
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
