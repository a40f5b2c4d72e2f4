// Stands for Unity's own Sprites/Default.
Shader "Sprites/Default" {
    Properties {
        _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
    }
    SubShader {
        Pass {
            Cull Off
            Blend One OneMinusSrcAlpha
            CGPROGRAM
            #pragma vertex SpriteVert
            #pragma fragment SpriteFrag
            #include "UnitySprites.cginc"
            ENDCG
        }
    }
}
