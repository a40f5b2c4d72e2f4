// Passes for URP and the built-in pipeline, with keywords and blending that properties set.
Shader "Tests/Passes" {
    Properties {
        _MainTex ("Sprite", 2D) = "white" {}
        [HDR] _Color ("Tint", Color) = (1, 0.6, 0.3, 0.7)
        [Enum(UnityEngine.Rendering.BlendMode)] _Target ("Target", Float) = 10
        _Lean ("Lean", Range(-1, 1)) = 0.25
    }
    SubShader {
        Tags { "Queue" = "Transparent" }
        Stencil { Ref 1 Comp Always }
        Pass {
            Blend SrcAlpha [_Target]
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile _ GREY
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            TEXTURE2D(_MainTex); SAMPLER(sampler_MainTex);
            CBUFFER_START(UnityPerMaterial) half4 _Color; float4 _MainTex_ST; float _Lean; CBUFFER_END
            void vert(float3 place : POSITION, inout float2 uv : TEXCOORD0, out float4 clip : SV_POSITION) {
                clip = TransformObjectToHClip(place + float3(_Lean * place.y, 0, 0));
                uv = TRANSFORM_TEX(uv, _MainTex);
            }
            half4 frag(float2 uv : TEXCOORD0) : SV_Target {
                half4 color = SAMPLE_TEXTURE2D(_MainTex, sampler_MainTex, uv) * _Color;
            #ifdef GREY
                color.rgb = color.g;
            #endif
                return color;
            }
            ENDHLSL
        }
        Pass {
            Blend One One
            BlendOp RevSub
            ColorMask GB
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #include "UnityCG.cginc"
            fixed4 frag(v2f_img i) : SV_Target { return 0.02 * i.uv.xyxy * (1 + _SinTime.w); }
            ENDCG
        }
    }
}
