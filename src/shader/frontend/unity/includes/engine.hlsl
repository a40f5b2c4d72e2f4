// What both of Unity's pipelines have. There is one camera, and no fog, instancing or stereo.
#pragma once

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MV mul(unity_MatrixV, unity_ObjectToWorld)
#define UNITY_MATRIX_MVP mul(unity_MatrixVP, unity_ObjectToWorld)
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_IT_MV transpose(mul(unity_WorldToObject, unity_MatrixInvV))

#define TRANSFORM_TEX(uv, texture) ((uv).xy * texture##_ST.xy + texture##_ST.zw)
#define CBUFFER_START(buffer) cbuffer buffer {
#define CBUFFER_END };
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_UNROLL
#define UNITY_UNROLLX(turns)
#define UNITY_LOOP
#define UNITY_NEAR_CLIP_VALUE (-1.0)

#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define UNITY_INSTANCING_BUFFER_START(buffer)
#define UNITY_INSTANCING_BUFFER_END(buffer)
#define UNITY_DEFINE_INSTANCED_PROP(type, property) type property;
#define UNITY_ACCESS_INSTANCED_PROP(buffer, property) property
#define UnityStereoTransformScreenSpaceTex(uv) (uv)

#define ARCLIGHT_TO_WORLD(place) mul(unity_ObjectToWorld, float4((float3)(place), 1))
#define ARCLIGHT_ON_SCREEN(clip) float4(0.5 * (clip.xy + clip.w), clip.zw)
