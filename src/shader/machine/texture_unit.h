// Samples a texture for a wave, in the quickest way that suits it. All ways give the same bits.
#pragma once

#include "shader/machine/grid_sampling.h"

INLINE void store_texels(const SampleJob *job, int lane, const Texels *texels) {
    for (int c = 0; c < 4; c++)
        v_store_words(job->results + c * BATCH + lane,
                      v_to_bits(texels->channels[c] * (1.0f / 255)));
}

INLINE vf lanes_at(const uint32_t *lanes, int lane) {
    return v_from_bits(v_load_words(lanes + lane));
}

// The level at which the farthest that a step of one pixel goes is one texel.
static void levels_by_slope(const SampleJob *job, float *levels) {
    const Picture *picture = job->binding->levels;
    uint32_t slopes[2][2][WAVE] = {0};
    // A uniform has no slope, even if it is not finite and its differences are NaNs.
    for (int axis = 0; axis < 2; axis++) {
        if (!(job->uniform_axes >> axis & 1)) {
            differences(axis ? job->vs : job->us, 1, slopes[0][axis]);
            differences(axis ? job->vs : job->us, BATCH_SIDE, slopes[1][axis]);
        }
    }
    for (int i = 0; i < WAVE; i += LANES) {
        vf longest = V(0.0f);
        for (int way = 0; way < 2; way++) {
            const vf x = lanes_at(slopes[way][0], i) * (float)picture->width,
                     y = lanes_at(slopes[way][1], i) * (float)picture->height;
            longest = v_max(x * x + y * y, longest);
        }
        v_store(levels + i, 0.5f * gpu_log2(longest));
    }
}

// Returns false, with nothing written, if all lanes need only the first.
NOINLINE bool sample_among_levels(const SampleJob *job, bool has_slopes, const uint32_t *given) {
    float levels[WAVE];
    if (has_slopes)
        levels_by_slope(job, levels);
    vmask is_past_first = {0};
    for (int i = 0; i < WAVE; i += LANES) {
        const vf level = level_in_steps(
            job->binding, lanes_at(given, i) + (has_slopes ? v_load(levels + i) : V(0.0f)));
        v_store(levels + i, level);
        is_past_first |= v_gt(level, 0.0f);
    }
    for (int i = 0; v_any(is_past_first) && i < WAVE; i += LANES) {
        Texels texels = {0};
        sample_levels(job->binding, lanes_at(job->us, i), lanes_at(job->vs, i), v_load(levels + i),
                      &texels);
        store_texels(job, i, &texels);
    }
    return v_any(is_past_first);
}

NOINLINE void fetch_wave(const SampleJob *job, const uint32_t *levels) {
    for (int i = 0; i < WAVE; i += LANES) {
        Texels texels = {0};
        fetch_texels(job->binding, v_load_words(job->us + i), v_load_words(job->vs + i),
                     v_load_words(levels + i), &texels);
        store_texels(job, i, &texels);
    }
}

NOINLINE void sample_first_level(const SampleJob *job) {
    for (int i = 0; i < GRID_LANES; i += LANES) {
        const Texels texels = sample_level(job->binding, job->binding->levels, lanes_at(job->us, i),
                                           lanes_at(job->vs, i), job->is_nearest);
        store_texels(job, i, &texels);
    }
}

// The same for plain bytes that are filtered. In two loops, so that the CPU has more gathers under
// way at once.
NOINLINE void filter_bytes(const SampleJob *job) {
    enum { COUNT = GRID_LANES / LANES };
    const Binding binding = *job->binding;
    const Picture picture = *binding.levels;
    uint32_t *results = job->results;
    vpair above[COUNT], below[COUNT];
    vf across[COUNT], down[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const Neighbours x = neighbours(lanes_at(job->us, i * LANES), picture.width,
                                        binding.repeats, false),
                         y = neighbours(lanes_at(job->vs, i * LANES), picture.height,
                                        binding.repeats, false);
        above[i] = texels_in_row(&binding, &picture, x, y.first);
        below[i] = picture.height > 1 ? texels_in_row(&binding, &picture, x, y.second) : above[i];
        across[i] = x.share;
        down[i] = y.share;
    }
    for (int i = 0; i < COUNT; i++) {
        const vu weight = twin_weight(across[i]);
        const Texels top = mix_bytes(above[i], weight), bottom = mix_bytes(below[i], weight);
        for (int c = 0; c < 4; c++)
            v_store_words(results + c * BATCH + i * LANES,
                          mix_down(top.channels[c], bottom.channels[c], down[i]));
    }
}

// `levels` may be NULL if the texture has only one, unless texels are fetched.
INLINE void sample_wave(const SampleJob *job, Sampling sampling, const uint32_t *levels) {
    if (sampling == SAMPLE_TEXEL) {
        fetch_wave(job, levels);
        return;
    }
    if (levels && sampling != SAMPLE_NEAREST &&
        sample_among_levels(job, sampling == SAMPLE_BY_DERIVATIVES, levels))
        return;
    const bool is_plain = holds_plain_bytes(job->binding);
    for (int first = 0; first < WAVE; first += GRID_LANES) {
        SampleJob part = *job;
        part.us += first, part.vs += first, part.results += first;
        if (is_plain && sample_grid(&part))
            continue;
        if (is_plain && !job->is_nearest)
            filter_bytes(&part);
        else
            sample_first_level(&part);
    }
}
