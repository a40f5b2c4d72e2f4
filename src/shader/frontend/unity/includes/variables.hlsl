// What every CGPROGRAM starts with.
#pragma once
#include "arclight_engine.hlsl"

#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_PROJ_COORD(place) (place)
#define UNITY_INITIALIZE_OUTPUT(type, output) output = (type)0;

#define UNITY_DECLARE_TEX2D(name) sampler2D name
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_TEX2D(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEX2D_LOD(name, uv, level) tex2Dlod(name, float4((float2)(uv), 0, level))
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) name.Sample(other, uv)
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define SAMPLE_DEPTH_TEXTURE(name, uv) tex2D(name, uv).r
#define SAMPLE_DEPTH_TEXTURE_PROJ(name, place) tex2Dproj(name, place).r

float4 UnityObjectToClipPos(float3 place) { return mul(unity_MatrixVP, ARCLIGHT_TO_WORLD(place)); }
