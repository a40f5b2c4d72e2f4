// Stands for Unity's own UI/Default, where nothing masks it.
Shader "UI/Default" {
    Properties {
        _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        [HideInInspector] _ColorMask ("Channels", Float) = 15
    }
    SubShader {
        Pass {
            Cull Off
            Blend One OneMinusSrcAlpha
            ColorMask [_ColorMask]
            CGPROGRAM
            #pragma vertex SpriteVert
            #pragma fragment tiled
            #include "UnitySprites.cginc"
            float4 _MainTex_ST;
            float4 tiled(v2f given) : SV_Target {
                given.texcoord = TRANSFORM_TEX(given.texcoord, _MainTex);
                return SpriteFrag(given);
            }
            ENDCG
        }
    }
}
