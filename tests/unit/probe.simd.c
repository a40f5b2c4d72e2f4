#include "probe.h"

#include "layers/sabers/kernel/light.h"

static float last_lane(vf x) {
    float lanes[LANES];
    v_store(lanes, x);
    return lanes[LANES - 1];
}

static float call(Function function, float x, float y) {
    switch (function) {
    case EXP:
        return last_lane(v_exp(V(x)));
    case LOG:
        return last_lane(v_log(V(x)));
    case ASINH:
        return last_lane(v_asinh(V(x)));
    case ATAN2:
        return last_lane(v_atan2(V(y), V(x)));
    case SIN:
        return last_lane(v_sin(V(x)));
    case FLOOR:
        return last_lane(v_floor(V(x)));
    case TONE:
        break;
    }
    return last_lane(tone(V(x)));
}

static float fog(const Lamp *lamp, Float3 v, float depth, float extinction) {
    return last_lane(fog_integral(lamp, &(Ray){vec_of(v), V(depth), V(0.0f)}, extinction));
}

static float lit(const Lamp *lamp, Float3 v, float depth, Float3 normal) {
    return last_lane(irradiance(lamp, &(Ray){vec_of(v), V(depth), V(0.0f)}, vec_of(normal)));
}

const Probe KERNEL(probe) = {call, fog, lit};
