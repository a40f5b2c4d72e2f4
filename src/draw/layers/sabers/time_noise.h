// Seeded noise in time. In a loop it comes round in a whole number of steps.
#pragma once

#include "draw/layers/sabers/fields.h"

// A moment, between two steps of the noise.
typedef struct NoiseTime {
    int64_t step, next;
    double between; // 0 to 1
} NoiseTime;

// `rate` is steps a second.
static inline NoiseTime noise_time_at(const LayerContext *context, double rate) {
    const Moment moment = context->moment;
    const bool loops = context->timeline->loop == LOOP_FORWARD;
    const double period = max_double(floor(rate * moment.clip_end + 0.5), 2);
    const double phase = moment.time * (loops ? period / moment.clip_end : rate),
                 step = floor(phase);
    return (NoiseTime){(int64_t)(loops && step >= period ? 0 : step),
                       (int64_t)(loops && step + 1 >= period ? 0 : step + 1), phase - step};
}

// From 0 to 1.
static inline double random_share(uint64_t random) {
    return (double)(random >> 11) / 0x1p53;
}

// From -1 to 1, smoothly between the random numbers of the two steps.
static inline double noise_between(NoiseTime noise_time, uint64_t at_step, uint64_t at_next) {
    const double from = 2 * random_share(at_step) - 1, to = 2 * random_share(at_next) - 1,
                 t = noise_time.between;
    return from + (to - from) * t * t * (3 - 2 * t);
}
