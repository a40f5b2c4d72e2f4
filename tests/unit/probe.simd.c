#include "probe.h"

#include "draw/layers/sabers/kernel/patch.h"

static float last_lane(vf x) {
    float lanes[LANES];
    v_store(lanes, x);
    return lanes[LANES - 1];
}

static float call(Function function, float x, float y) {
    switch (function) {
    case EXP:
        return last_lane(v_exp(V(x)));
    case EXP_NEGATIVE:
        return last_lane(v_exp_negative(V(x)));
    case EXP_SMALL:
        return last_lane(v_exp_near_zero(V(x)));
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
    case EXPOSE:
        return last_lane(expose((vec){V(x), V(y), V(0.0f)}).x);
    case DECODE:
        return last_lane(srgb_decode(V(x)));
    case TONE:
        break;
    }
    return last_lane(srgb_encode(expose((vec){V(x), V(0.0f), V(0.0f)}).x));
}

static float fog(const Lamp *lamp, Float3 v, float depth, float extinction) {
    const LampView view = lamp_view(lamp, &(Ray){vec_of(v), V(depth), V(0.0f)});
    vf integral = V(0.0f);
    fog_integrals(&view, 1, extinction, &integral);
    return last_lane(integral);
}

static float lit(const Lamp *lamp, Float3 v, float depth, Float3 normal) {
    return last_lane(irradiance(lamp, &(Ray){vec_of(v), V(depth), V(0.0f)}, vec_of(normal)));
}

static void paint(const float terms[3][16], Tile *tile) {
    Bicubic patch = {0};
    memcpy(patch.terms, terms, sizeof patch.terms);
    paint_patch(&(SabersState){0}, &patch, (Square){0, TILE}, tile);
}

const Probe KERNEL(probe) = {call, fog, lit, paint};
