// For the shaders of a Canvas.
#pragma once

float UnityGet2DClipping(float2 place, float4 box) {
    float2 within = step(box.xy, place) * step(place, box.zw);
    return within.x * within.y;
}

float3 UIGammaToLinear(float3 c) { return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4); }
