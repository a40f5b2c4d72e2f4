// The colour functions of the render pipelines.
#pragma once

float3 SRGBToLinear(float3 c) { return c <= 0.04045 ? c / 12.92 : pow(abs(c + 0.055) / 1.055, 2.4); }
float3 LinearToSRGB(float3 c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1 / 2.4) - 0.055; }
float SRGBToLinear(float x) { return SRGBToLinear(x.xxx).x; }
float LinearToSRGB(float x) { return LinearToSRGB(x.xxx).x; }
float4 SRGBToLinear(float4 c) { return float4(SRGBToLinear(c.rgb), c.a); }
float4 LinearToSRGB(float4 c) { return float4(LinearToSRGB(c.rgb), c.a); }
float Luminance(float3 light) { return dot(light, float3(0.2126729, 0.7151522, 0.072175)); }

float3 HsvToRgb(float3 hsv) {
    float3 pure = saturate(abs(frac(hsv.x + float3(3, 2, 1) / 3) * 6 - 3) - 1);
    return hsv.z * lerp(1, pure, hsv.y);
}

float3 RgbToHsv(float3 c) {
    float most = max(c.r, max(c.g, c.b)), range = most - min(c.r, min(c.g, c.b));
    float3 turns = (c.gbr - c.brg) / (6 * range + 1e-4) + float3(0, 1, 2) / 3;
    return float3(frac(most == c.r ? turns.r : most == c.g ? turns.g : turns.b), range / (most + 1e-4), most);
}
