// The multipliers of the hash, and those that bring each noise to ±1, are FastNoiseLite's.
#include "draw/layers/godot/resources/fast_noise.h"

#include "draw/kernel/kernel.h"

#define SKEW 0.36602540378f   // (√3 − 1) / 2, from the plane to a grid of triangles
#define UNSKEW 0.21132486540f // (3 − √3) / 6

// A place, as the lattice point before it and the way on from there.
typedef struct Cell {
    const NoiseVectors *vectors;
    uint32_t seed;
    vu column, row;
    vpoint rest;
} Cell;

INLINE Cell cell_at(const NoiseVectors *vectors, uint32_t seed, vpoint p) {
    const float farthest = 0x1p30f;
    p = (vpoint){v_clamp(p.x, -farthest, farthest), v_clamp(p.y, -farthest, farthest)};
    const vpoint whole = {v_floor_any(p.x), v_floor_any(p.y)};
    return (Cell){
        vectors, seed, v_truncate(whole.x), v_truncate(whole.y), {p.x - whole.x, p.y - whole.y}};
}

INLINE vu hash_at(const Cell *cell, int i, int j) {
    return (cell->seed ^ (cell->column + (uint32_t)i) * 501125321U ^
            (cell->row + (uint32_t)j) * 1136930381U) *
           0x27d4eb2dU;
}

// The hash's lowest bit is not used.
INLINE vpoint pick(const uint32_t *table, uint32_t count, vu hash) {
    const vpair parts = v_gather_pairs(table, hash & (2 * count - 2));
    return (vpoint){v_from_bits(parts.first), v_from_bits(parts.second)};
}

INLINE vf dot(vpoint a, vpoint b) {
    return a.x * b.x + a.y * b.y;
}

INLINE vf mix(vf a, vf b, vf t) {
    return a + (b - a) * t;
}

INLINE vf smooth_step(vf t) {
    return t * t * (3.0f - 2.0f * t);
}

INLINE vf as_signed_share(vu hash) {
    return v_from_words(hash) * 0x1p-31f;
}

INLINE vf value_at(const Cell *cell, int i, int j) {
    const vu hash = hash_at(cell, i, j), square = hash * hash;
    return as_signed_share(square ^ square << 19);
}

INLINE vf slope_from(const Cell *cell, int i, int j, vpoint way) {
    const vu hash = hash_at(cell, i, j);
    return dot(pick(cell->vectors->slopes, NOISE_SLOPES, hash ^ hash >> 15), way);
}

INLINE vpoint skewed(vpoint p) {
    const vf both = (p.x + p.y) * SKEW;
    return (vpoint){p.x + both, p.y + both};
}

// The lattice points that can be in reach: a cell's own four first.
static const int8_t NEAR_POINTS[][2] = {{0, 0}, {1, 1}, {0, 1},  {1, 0},
                                        {2, 1}, {1, 2}, {-1, 0}, {0, -1}};

// In the plane, from one of those.
INLINE vpoint way_from(const Cell *cell, const int8_t point[2]) {
    const vpoint way = {cell->rest.x - (float)point[0], cell->rest.y - (float)point[1]};
    const vf both = (way.x + way.y) * UNSKEW;
    return (vpoint){way.x - both, way.y - both};
}

INLINE vf falloff(vpoint way, float squared_reach) {
    const vf left = v_max(squared_reach - dot(way, way), 0.0f);
    return left * left * (left * left);
}

static vf simplex(const Cell *cell, bool is_smooth) {
    vf sum = V(0.0f);
    for (int i = 0; i < (is_smooth ? COUNT_OF(NEAR_POINTS) : 4); i++) {
        const vpoint way = way_from(cell, NEAR_POINTS[i]);
        sum += falloff(way, is_smooth ? 2.0f / 3 : 0.5f) *
               slope_from(cell, NEAR_POINTS[i][0], NEAR_POINTS[i][1], way);
    }
    return sum * (is_smooth ? 18.241962f : 99.836854f);
}

static vf perlin(const Cell *cell) {
    const vpoint t = cell->rest;
    vf corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            slope_from(cell, i & 1, i >> 1, (vpoint){t.x - (float)(i & 1), t.y - (float)(i >> 1)});
    const vf across = t.x * t.x * t.x * (t.x * (t.x * 6.0f - 15.0f) + 10.0f),
             down = t.y * t.y * t.y * (t.y * (t.y * 6.0f - 15.0f) + 10.0f);
    return mix(mix(corners[0], corners[1], across), mix(corners[2], corners[3], across), down) *
           1.4247691f;
}

static vf smooth_values(const Cell *cell) {
    const vf across = smooth_step(cell->rest.x);
    return mix(mix(value_at(cell, 0, 0), value_at(cell, 1, 0), across),
               mix(value_at(cell, 0, 1), value_at(cell, 1, 1), across), smooth_step(cell->rest.y));
}

INLINE vf cubic(const vf *v, vf t) {
    const vf third = (v[3] - v[2]) - (v[0] - v[1]);
    return v[1] + t * ((v[2] - v[0]) + t * ((v[0] - v[1] - third) + t * third));
}

static vf cubic_values(const Cell *cell) {
    const float overshoot = 1.5f; // of the curve, along each axis
    vf rows[4], values[4];
    for (int j = 0; j < 4; j++) {
        for (int i = 0; i < 4; i++)
            values[i] = value_at(cell, i - 1, j - 1);
        rows[j] = cubic(values, cell->rest.x);
    }
    return cubic(rows, cell->rest.y) / (overshoot * overshoot);
}

// The cell is that of the place plus a half, so that its point is the nearest of the lattice.
static vf cellular(const NoiseSettings *settings, const Cell *cell) {
    const float jitter = 0.43701595f * (float)settings->jitter;
    vf nearest = V(1e10f), second = nearest, value = V(0.0f);
    for (int i = -1; i <= 1; i++) {
        for (int j = -1; j <= 1; j++) {
            const vu hash = hash_at(cell, i, j);
            const vpoint shift = pick(cell->vectors->shifts, NOISE_SHIFTS, hash),
                         way = {(float)i + 0.5f - cell->rest.x + shift.x * jitter,
                                (float)j + 0.5f - cell->rest.y + shift.y * jitter};
            const vf blocks = v_abs(way.x) + v_abs(way.y),
                     distance = settings->metric == MANHATTAN       ? blocks
                                : settings->metric == HYBRID_METRIC ? blocks + dot(way, way)
                                                                    : dot(way, way);
            second = v_max(v_min(second, distance), nearest);
            value = v_select(v_lt(distance, nearest), as_signed_share(hash), value);
            nearest = v_min(distance, nearest);
        }
    }
    if (settings->metric == EUCLIDEAN) {
        nearest = v_sqrt(nearest);
        second = v_sqrt(second);
    }
    const vf results[] = {[CELL_NEAREST] = nearest,
                          [CELL_SECOND] = second,
                          [CELL_SUM] = (second + nearest) * 0.5f,
                          [CELL_DIFFERENCE] = second - nearest,
                          [CELL_PRODUCT] = second * nearest * 0.5f,
                          [CELL_QUOTIENT] = nearest / second};
    return settings->cell_result == CELL_VALUE ? value : results[settings->cell_result] - 1.0f;
}

static vf one_octave(const NoiseSettings *settings, const NoiseVectors *vectors, uint32_t seed,
                     vpoint p) {
    const float shift = settings->kind == NOISE_CELLULAR ? 0.5f : 0;
    const Cell cell = cell_at(vectors, seed, (vpoint){p.x + shift, p.y + shift});
    switch (settings->kind) {
    case NOISE_CELLULAR:
        return cellular(settings, &cell);
    case NOISE_PERLIN:
        return perlin(&cell);
    case NOISE_CUBIC_VALUE:
        return cubic_values(&cell);
    case NOISE_VALUE:
        return smooth_values(&cell);
    default:
        return simplex(&cell, settings->kind == NOISE_SMOOTH_SIMPLEX);
    }
}

// So that the amplitudes of all octaves add up to 1.
static float first_amplitude(Octaves octaves) {
    double sum = 1, amplitude = 1;
    for (int i = 1; i < octaves.count; i++)
        sum += amplitude *= fabs(octaves.gain);
    return (float)(1 / sum);
}

INLINE vpoint scaled(vpoint p, double times) {
    return (vpoint){p.x * (float)times, p.y * (float)times};
}

static vf all_octaves(const NoiseSettings *settings, const NoiseVectors *vectors, uint32_t seed,
                      vpoint p) {
    const Octaves octaves = settings->octaves;
    p = scaled(p, octaves.frequency);
    p = settings->kind <= NOISE_SMOOTH_SIMPLEX ? skewed(p) : p;
    if (octaves.fractal == FRACTAL_NONE)
        return one_octave(settings, vectors, seed, p);
    vf sum = V(0.0f), amplitude = V(first_amplitude(octaves));
    for (int i = 0; i < octaves.count; i++, p = scaled(p, octaves.lacunarity)) {
        const vf noise = one_octave(settings, vectors, seed++, p),
                 swing = (noise + 1.0f) * (float)settings->ping_pong_strength;
        // From 0 to 1.
        const vf level = octaves.fractal == FRACTAL_SUM ? (noise + 1.0f) * 0.5f
                         : octaves.fractal == FRACTAL_RIDGED
                             ? 1.0f - v_abs(noise)
                             : v_abs(swing - 2.0f * v_round_any(swing * 0.5f));
        sum += (2.0f * level - 1.0f) * amplitude;
        amplitude *= mix(V(1.0f), v_min(level, 1.0f), V((float)settings->weighted_strength)) *
                     (float)octaves.gain;
    }
    return sum;
}

static vpoint warp_by_grid(const Cell *cell) {
    const vf across = smooth_step(cell->rest.x), down = smooth_step(cell->rest.y);
    vpoint at[4];
    for (int i = 0; i < 4; i++)
        at[i] = pick(cell->vectors->shifts, NOISE_SHIFTS, hash_at(cell, i & 1, i >> 1));
    return (vpoint){mix(mix(at[0].x, at[1].x, across), mix(at[2].x, at[3].x, across), down),
                    mix(mix(at[0].y, at[1].y, across), mix(at[2].y, at[3].y, across), down)};
}

static vpoint warp_by_simplex(const Cell *cell, bool is_plain) {
    vpoint sum = {V(0.0f), V(0.0f)};
    for (int i = 0; i < 4; i++) {
        const vpoint way = way_from(cell, NEAR_POINTS[i]);
        const vu hash = hash_at(cell, NEAR_POINTS[i][0], NEAR_POINTS[i][1]);
        const vpoint shift = pick(cell->vectors->shifts, NOISE_SHIFTS, is_plain ? hash : hash >> 7);
        const vf weight =
            falloff(way, 0.5f) *
            (is_plain ? V(16.0f)
                      : dot(pick(cell->vectors->slopes, NOISE_SLOPES, hash), way) * 38.283688f);
        sum = (vpoint){sum.x + shift.x * weight, sum.y + shift.y * weight};
    }
    return sum;
}

static vpoint warped(const NoiseSettings *settings, const NoiseVectors *vectors, uint32_t seed,
                     vpoint p) {
    const Octaves octaves = settings->warp_octaves;
    const vpoint given = p;
    float amplitude = (float)settings->warp_amplitude * first_amplitude(octaves),
          frequency = (float)octaves.frequency;
    for (int i = 0; i < (octaves.fractal == WARP_ONCE ? 1 : octaves.count); i++) {
        const vpoint from = octaves.fractal == WARP_PROGRESSIVE ? p : given;
        const bool is_grid = settings->warp_kind == WARP_GRID;
        const Cell cell =
            cell_at(vectors, seed++, scaled(is_grid ? from : skewed(from), (double)frequency));
        const vpoint shift =
            is_grid ? warp_by_grid(&cell)
                    : warp_by_simplex(&cell, settings->warp_kind == WARP_PLAIN_SIMPLEX);
        p = (vpoint){p.x + shift.x * amplitude, p.y + shift.y * amplitude};
        amplitude *= (float)octaves.gain;
        frequency *= (float)octaves.lacunarity;
    }
    return p;
}

void KERNEL(noise_row)(const NoiseSettings *settings, const NoiseVectors *vectors, int y, int width,
                       float *values) {
    const uint32_t seed = (uint32_t)(int64_t)settings->seed;
    for (int x = 0; x < width; x += LANES) {
        const vpoint p = {grid_point(x, 30).x + (float)settings->x,
                          V((float)y + (float)settings->y)};
        const vf value = all_octaves(settings, vectors, seed,
                                     settings->warps ? warped(settings, vectors, seed, p) : p);
        v_store(values + x, v_clamp(value, -1e30f, 1e30f)); // and so no NaN
    }
}
