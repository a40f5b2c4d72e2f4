// Of the Universal Render Pipeline.
#pragma once
#include "arclight_engine.hlsl"

typedef float real;
typedef float2 real2;
typedef float3 real3;
typedef float4 real4;
typedef float3x3 real3x3;
typedef float4x4 real4x4;

#define PI 3.14159265358979
#define TWO_PI (2 * PI)
#define FOUR_PI (4 * PI)
#define HALF_PI (PI / 2)
#define INV_PI (1 / PI)
#define INV_TWO_PI (0.5 / PI)
#define FLT_EPS 5.960464478e-8
#define FLT_MIN 1.175494351e-38
#define FLT_MAX 3.402823466e38
#define HALF_MIN 6.103515625e-5
#define HALF_MAX 65504.0
#define ZERO_INITIALIZE(type, output) output = (type)0;

#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_HALF TEXTURE2D
#define TEXTURE2D_FLOAT TEXTURE2D
#define TEXTURE3D(name) Texture3D name
#define TEXTURECUBE(name) TextureCube name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define SAMPLER(name) SamplerState name
#define TEXTURE2D_PARAM(name, state) Texture2D name, SamplerState state
#define TEXTURE2D_ARGS(name, state) name, state
#define SAMPLE_TEXTURE2D(name, state, uv) name.Sample(state, uv)
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_LOD(name, state, uv, level) name.SampleLevel(state, uv, level)
#define SAMPLE_TEXTURE2D_BIAS(name, state, uv, bias) name.SampleBias(state, uv, bias)
#define SAMPLE_TEXTURE2D_GRAD(name, state, uv, across, up) name.SampleGrad(state, uv, across, up)
#define LOAD_TEXTURE2D(name, texel) name.Load(int3(texel, 0))
#define LOAD_TEXTURE2D_LOD(name, texel, level) name.Load(int3(texel, level))

#define UNITY_SKINNED_VERTEX_INPUTS
#define UNITY_SKINNED_VERTEX_COMPUTE(input)
#define SetUpSpriteInstanceProperties()
#define unity_SpriteProps float4(1, 1, -1, 0)
#define unity_SpriteColor float4(1, 1, 1, 1)
float3 UnityFlipSprite(float3 place, float2 flip) { return place * float3(flip, 1); }

float4x4 GetObjectToWorldMatrix() { return unity_ObjectToWorld; }
float4x4 GetWorldToObjectMatrix() { return unity_WorldToObject; }
float4x4 GetWorldToViewMatrix() { return unity_MatrixV; }
float4x4 GetWorldToHClipMatrix() { return unity_MatrixVP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float4 GetScaledScreenParams() { return _ScreenParams; }
float3 GetWorldSpaceViewDir(float3 place) { return float3(0, 0, -1); }
#define GetWorldSpaceNormalizeViewDir GetWorldSpaceViewDir

float3 SafeNormalize(float3 way) { return way * rsqrt(max(dot(way, way), FLT_MIN)); }
float3 TransformObjectToWorld(float3 place) { return ARCLIGHT_TO_WORLD(place); }
float3 TransformWorldToObject(float3 place) { return mul(unity_WorldToObject, float4(place, 1)); }
float3 TransformWorldToView(float3 place) { return mul(unity_MatrixV, float4(place, 1)); }
float4 TransformWViewToHClip(float3 place) { return mul(UNITY_MATRIX_P, float4(place, 1)); }
float4 TransformWorldToHClip(float3 place) { return mul(unity_MatrixVP, float4(place, 1)); }
float4 TransformObjectToHClip(float3 place) { return mul(unity_MatrixVP, ARCLIGHT_TO_WORLD(place)); }
float3 TransformObjectToWorldDir(float3 way) { return SafeNormalize(mul((float3x3)unity_ObjectToWorld, way)); }
float3 TransformObjectToWorldNormal(float3 normal) { return SafeNormalize(mul(normal, (float3x3)unity_WorldToObject)); }
float4 ComputeScreenPos(float4 place) { return ARCLIGHT_ON_SCREEN(place); }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScreenParams.xy; }

struct VertexPositionInputs { float3 positionWS, positionVS; float4 positionCS, positionNDC; };
VertexPositionInputs GetVertexPositionInputs(float3 place) {
    float3 world = TransformObjectToWorld(place);
    float4 onScreen = TransformWorldToHClip(world);
    VertexPositionInputs places = {world, TransformWorldToView(world), onScreen, ComputeScreenPos(onScreen)};
    return places;
}

float ComputeFogFactor(float depth) { return 0; }
float3 MixFog(float3 color, float fog) { return color; }
#define Sq(x) ((x) * (x))
#define Min3(a, b, c) min(min(a, b), c)
#define Max3(a, b, c) max(max(a, b), c)
#define DegToRad radians
#define RadToDeg degrees
#define PositivePow(base, power) pow(abs(base), power)
