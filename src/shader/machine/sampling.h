// Reading textures as a GPU does. No coordinate, not even a NaN, reads outside one.
#pragma once

#include "base/simd/moves.h"
#include "shader/machine/operations.h"

typedef struct SampleJob {
    const Binding *binding;
    bool is_nearest;
    uint32_t channels; // a bit for each one that is wanted
    const uint32_t *us, *vs;
    uint32_t uniform_axes; // a bit each for u and v
    uint32_t *results;     // of the first channel; the others are the next registers
} SampleJob;

typedef struct Texels {
    vf channels[4]; // from 0 to 255
} Texels;

// `x` and `y` are whole, and within the level.
INLINE vu texel_index(const Binding *binding, const Picture *level, vf x, vf y) {
    y = binding->is_flipped ? (float)(level->height - 1) - y : y;
    return v_truncate(y) * (uint32_t)level->stride + v_truncate(x);
}

INLINE vu texels_at(const Binding *binding, const Picture *level, vf x, vf y) {
    return v_gather(level->pixels, texel_index(binding, level, x, y));
}

INLINE void add_float_texels(const Binding *binding, vu texels, vf weight, Texels *sum) {
    for (int c = 0; c < 4; c++)
        sum->channels[c] += weight * v_from_bits(v_gather(binding->float_texels + c, texels));
}

INLINE void add_texels(const Binding *binding, vu texels, vf weight, Texels *sum) {
    if (binding->float_texels) {
        add_float_texels(binding, texels, weight, sum);
        return;
    }
    for (int c = 0; c < 4; c++) {
        const vu bytes = texels >> 8 * c & 255U;
        sum->channels[c] += weight * (binding->decode_table && c < 3
                                          ? v_from_bits(v_gather(binding->decode_table, bytes))
                                          : v_from_words(bytes));
    }
}

// GPUs weigh in steps of 1/256. Here that keeps sums exact, in whatever order they are taken.
enum { WEIGHT_STEPS = 256 };

// The two texels that a coordinate lies between, and the share of the second.
typedef struct Neighbours {
    vf first, second, share;
} Neighbours;

INLINE Neighbours neighbours(vf at, int size, bool repeats, bool is_nearest) {
    const float last = (float)(size - 1);
    at = v_saturate(repeats ? at - v_floor_any(at) : at) * (float)size;
    if (is_nearest) {
        const vf nearest = v_min(v_floor_any(at), last);
        return (Neighbours){nearest, nearest, V(0.0f)};
    }
    at = v_round_any((at - 0.5f) * (float)WEIGHT_STEPS) * (1.0f / WEIGHT_STEPS);
    const vf first = v_floor_any(at);
    return (Neighbours){v_select(v_lt(first, 0.0f), repeats ? last : 0.0f, first),
                        v_select(v_lt(first, last), first + 1.0f, repeats ? 0.0f : last),
                        at - first};
}

INLINE bool holds_plain_bytes(const Binding *binding) {
    return !binding->float_texels && !binding->decode_table;
}

INLINE bool has_one_texel(const Binding *binding) {
    return picture_bytes(binding->levels) == sizeof(uint32_t);
}

// A share in steps, in both halves of a word.
INLINE vu twin_weight(vf share) {
    const vu steps = v_truncate(share * (float)WEIGHT_STEPS);
    return steps | steps << 16;
}

// Gives WEIGHT_STEPS times the mix. That fits half a word, so two channels are mixed at once.
INLINE Texels mix_bytes(vpair texels, vu second_weight) {
    const uint32_t two_bytes = 0x00ff00ffU;
    const vu first_weight = (uint32_t)(WEIGHT_STEPS | WEIGHT_STEPS << 16) - second_weight;
    Texels mixed;
    for (int c = 0; c < 2; c++) {
        const vu halves = v_multiply_halves(texels.first >> 8 * c & two_bytes, first_weight) +
                          v_multiply_halves(texels.second >> 8 * c & two_bytes, second_weight);
        mixed.channels[c] = v_from_words(halves & 0xffffU);
        mixed.channels[c + 2] = v_from_words(halves >> 16);
    }
    return mixed;
}

// From two results of mix_bytes, to a channel from 0 to 1.
INLINE vu mix_down(vf above, vf below, vf share) {
    return v_to_bits((above + (below - above) * share) * (1.0f / 255 / WEIGHT_STEPS));
}

INLINE vpair texels_in_row(const Binding *binding, const Picture *level, Neighbours x, vf y) {
    return v_gather_two(level->pixels, texel_index(binding, level, x.first, y),
                        texel_index(binding, level, x.second, y));
}

INLINE Texels sample_level(const Binding *binding, const Picture *level, vf u, vf v,
                           bool is_nearest) {
    const Neighbours x = neighbours(u, level->width, binding->repeats, is_nearest),
                     y = neighbours(v, level->height, binding->repeats, is_nearest);
    Texels sum = {0};
    if (is_nearest || !v_any(v_gt(x.share + y.share, 0.0f))) {
        add_texels(binding, texels_at(binding, level, x.first, y.first), V(1.0f), &sum);
        return sum;
    }
    const vpair above = texels_in_row(binding, level, x, y.first);
    add_texels(binding, above.first, (1.0f - x.share) * (1.0f - y.share), &sum);
    add_texels(binding, above.second, x.share * (1.0f - y.share), &sum);
    if (!v_any(v_gt(y.share, 0.0f)))
        return sum;
    const vpair below = texels_in_row(binding, level, x, y.second);
    add_texels(binding, below.first, (1.0f - x.share) * y.share, &sum);
    add_texels(binding, below.second, x.share * y.share, &sum);
    return sum;
}

INLINE vf level_in_steps(const Binding *binding, vf level) {
    return v_round(v_clamp(level, 0.0f, (float)(binding->level_count - 1)) * (float)WEIGHT_STEPS) *
           (1.0f / WEIGHT_STEPS);
}

// A level between two mixes them. It comes from level_in_steps.
NOINLINE void sample_levels(const Binding *binding, vf u, vf v, vf level, Texels *sum) {
    for (int i = 0; i < binding->level_count; i++) {
        const vf weight = v_max(1.0f - v_abs(level - (float)i), 0.0f);
        if (!v_any(v_gt(weight, 0.0f)))
            continue;
        const Texels own = sample_level(binding, &binding->levels[i], u, v, binding->is_nearest);
        for (int c = 0; c < 4; c++)
            sum->channels[c] += own.channels[c] * weight;
    }
}

// Outside the texture it adds nothing.
INLINE void fetch_texels(const Binding *binding, vu x, vu y, vu level, Texels *sum) {
    for (int i = 0; i < binding->level_count; i++) {
        const Picture *picture = &binding->levels[i];
        const vu is_inside = V_HOLDS(level == (uint32_t)i) & V_HOLDS(x < (uint32_t)picture->width) &
                             V_HOLDS(y < (uint32_t)picture->height);
        add_texels(
            binding,
            texels_at(binding, picture, v_from_words(x & is_inside), v_from_words(y & is_inside)),
            select_float(is_inside, V(1.0f), V(0.0f)), sum);
    }
}
