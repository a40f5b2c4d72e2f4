// The noise of Godot's FastNoiseLite, in two dimensions.
#pragma once

#include "base/simd/isa.h"

typedef enum NoiseKind {
    NOISE_SIMPLEX,
    NOISE_SMOOTH_SIMPLEX,
    NOISE_CELLULAR,
    NOISE_PERLIN,
    NOISE_CUBIC_VALUE,
    NOISE_VALUE,
    NOISE_KINDS
} NoiseKind;
typedef enum Fractal {
    FRACTAL_NONE,
    FRACTAL_SUM,
    FRACTAL_RIDGED,
    FRACTAL_PING_PONG,
    FRACTALS
} Fractal;
typedef enum CellMetric {
    EUCLIDEAN,
    EUCLIDEAN_SQUARED,
    MANHATTAN,
    HYBRID_METRIC,
    CELL_METRICS
} CellMetric;
// After the first two, of the distances to the nearest point and to the second nearest.
typedef enum CellResult {
    CELL_VALUE,
    CELL_NEAREST,
    CELL_SECOND,
    CELL_SUM,
    CELL_DIFFERENCE,
    CELL_PRODUCT,
    CELL_QUOTIENT,
    CELL_RESULTS
} CellResult;
typedef enum WarpKind { WARP_SIMPLEX, WARP_PLAIN_SIMPLEX, WARP_GRID, WARP_KINDS } WarpKind;
typedef enum WarpFractal {
    WARP_ONCE,
    WARP_PROGRESSIVE,
    WARP_INDEPENDENT,
    WARP_FRACTALS
} WarpFractal;

enum { MAX_NOISE_OCTAVES = 16, NOISE_SLOPES = 128, NOISE_SHIFTS = 256, NOISE_AT_ONCE = 16 };

typedef struct Octaves {
    double frequency, lacunarity, gain;
    int count, fractal;
} Octaves;

// It has no gaps, so that its bytes can be a key.
typedef struct NoiseSettings {
    double seed, x, y;
    Octaves octaves, warp_octaves;
    double weighted_strength, ping_pong_strength, jitter, warp_amplitude;
    int kind, metric, cell_result, warps, warp_kind, unused;
} NoiseSettings;

// Unit vectors that a hash picks from, as the bits of an x and a y.
typedef struct NoiseVectors {
    uint32_t slopes[2 * NOISE_SLOPES], shifts[2 * NOISE_SHIFTS];
} NoiseVectors;

void noise_vectors_make(NoiseVectors *vectors);

// From -1 to 1, for each pixel of a row. It writes a whole number of times NOISE_AT_ONCE.
typedef void NoiseRow(const NoiseSettings *settings, const NoiseVectors *vectors, int y, int width,
                      float *values);
DECLARE_KERNEL(NoiseRow, noise_row);
