// Of the built-in pipeline.
#pragma once
#include "UnityShaderVariables.cginc"
#define UNITY_CG_INCLUDED

#define UNITY_PI 3.14159265358979
#define UNITY_TWO_PI (2 * UNITY_PI)
#define UNITY_FOUR_PI (4 * UNITY_PI)
#define UNITY_HALF_PI (UNITY_PI / 2)
#define UNITY_INV_PI (1 / UNITY_PI)
#define UNITY_INV_TWO_PI (0.5 / UNITY_PI)
#define UNITY_INV_FOUR_PI (0.25 / UNITY_PI)
#define UNITY_INV_HALF_PI (2 / UNITY_PI)

#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(output, clip)
#define UNITY_APPLY_FOG(depth, color)
#define UNITY_APPLY_FOG_COLOR(depth, color, fog)
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1

#ifdef UNITY_COLORSPACE_GAMMA
#define unity_ColorSpaceGrey float4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble float4(2, 2, 2, 2)
#define unity_ColorSpaceLuminance float4(0.22, 0.707, 0.071, 0)
#else
#define unity_ColorSpaceGrey float4(0.214041144.xxx, 0.5)
#define unity_ColorSpaceDouble float4(4.5947938.xxx, 2)
#define unity_ColorSpaceLuminance float4(0.0396819152, 0.45802179, 0.00609653955, 1)
#endif

bool IsGammaSpace() { return unity_ColorSpaceLuminance.a == 0; }
float Luminance(float3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
float LinearRgbToLuminance(float3 light) { return dot(light, float3(0.2126729, 0.7151522, 0.072175)); }

// The two for colours are Unity's quick approximations.
float3 GammaToLinearSpace(float3 c) { return c * (0.012522878 + c * (0.682171111 + c * 0.305306011)); }
float3 LinearToGammaSpace(float3 c) { return max(1.055 * pow(max(c, 0), 1 / 2.4) - 0.055, 0); }
float GammaToLinearSpaceExact(float x) {
    return x <= 0.04045 ? x / 12.92 : x < 1 ? pow((x + 0.055) / 1.055, 2.4) : pow(x, 2.2);
}
float LinearToGammaSpaceExact(float x) {
    return x <= 0.0031308 ? max(12.92 * x, 0) : x < 1 ? 1.055 * pow(x, 1 / 2.4) - 0.055 : pow(x, 1 / 2.2);
}

float4 UnityWorldToClipPos(float3 place) { return mul(unity_MatrixVP, float4(place, 1)); }
float4 UnityViewToClipPos(float3 place) { return mul(UNITY_MATRIX_P, float4(place, 1)); }
float3 UnityWorldToViewPos(float3 place) { return mul(unity_MatrixV, float4(place, 1)); }
float3 UnityObjectToViewPos(float3 place) { return UnityWorldToViewPos(ARCLIGHT_TO_WORLD(place)); }
float3 UnityObjectToWorldDir(float3 way) { return normalize(mul((float3x3)unity_ObjectToWorld, way)); }
float3 UnityWorldToObjectDir(float3 way) { return normalize(mul((float3x3)unity_WorldToObject, way)); }
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }
float3 UnityWorldSpaceViewDir(float3 place) { return _WorldSpaceCameraPos - place; }
float3 WorldSpaceViewDir(float4 place) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, place)); }
float3 ObjSpaceViewDir(float4 place) {
    return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - place.xyz;
}
float2 TransformViewToProjection(float2 way) { return mul((float2x2)UNITY_MATRIX_P, way); }
float3 TransformViewToProjection(float3 way) { return mul((float3x3)UNITY_MATRIX_P, way); }

float4 ComputeScreenPos(float4 place) { return ARCLIGHT_ON_SCREEN(place); }
#define ComputeNonStereoScreenPos ComputeScreenPos
#define ComputeGrabScreenPos ComputeScreenPos
float4 UnityPixelSnap(float4 place) {
    float2 pixels = 0.5 * _ScreenParams.xy / place.w;
    return float4(round(place.xy * pixels) / pixels, place.zw);
}

float Linear01Depth(float depth) { return 1 / (depth * _ZBufferParams.x + _ZBufferParams.y); }
float LinearEyeDepth(float depth) { return 1 / (depth * _ZBufferParams.z + _ZBufferParams.w); }
#define COMPUTE_EYEDEPTH(depth) depth = -UnityObjectToViewPos(v.vertex).z
float2 MultiplyUV(float4x4 by, float2 uv) { return mul(by, float4(uv, 0, 0)).xy; }
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / pow(255, float4(0, 1, 2, 3))); }
float3 UnpackNormal(float4 texel) {
    float2 slope = 2 * float2(texel.r * texel.a, texel.g) - 1;
    return float3(slope, sqrt(1 - saturate(dot(slope, slope))));
}

#define ARCLIGHT_CORNER float4 vertex : POSITION; float3 normal : NORMAL; float4 texcoord : TEXCOORD0;
struct appdata_base { ARCLIGHT_CORNER };
struct appdata_tan { ARCLIGHT_CORNER float4 tangent : TANGENT; };
struct appdata_full {
    ARCLIGHT_CORNER
    float4 tangent : TANGENT, color : COLOR, texcoord1 : TEXCOORD1, texcoord2 : TEXCOORD2, texcoord3 : TEXCOORD3;
};
struct appdata_img { float4 vertex : POSITION; float2 texcoord : TEXCOORD0; };
struct v2f_img { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; };

v2f_img vert_img(appdata_img given) {
    v2f_img placed = {UnityObjectToClipPos(given.vertex), given.texcoord};
    return placed;
}
