Shader "Gauges/Gauge"
{
    Properties
    {
        [PerRendererData] _MainTex ("Sprite", 2D) = "white" {}
        _Fill ("Fill", Range(0, 1)) = 0.7
        [HDR] _Color ("Colour", Color) = (1, 1, 1, 1)
        _Track ("Track", Color) = (0.1, 0.1, 0.12, 0.8)
        [Toggle] _Glows ("Glows", Float) = 1
        [KeywordEnum(Bar, Ring)] _Shape ("Shape", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" }
        Cull Off ZWrite Off
        Blend One OneMinusSrcAlpha
        Pass
        {
            CGPROGRAM
            #pragma vertex vert_img
            #pragma fragment frag
            #pragma shader_feature_local _SHAPE_BAR _SHAPE_RING
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            fixed4 _Color, _Track;
            float _Fill, _Glows;

            fixed4 frag(v2f_img i) : SV_Target
            {
                // From the centre, in heights of the rect.
                float2 p = (i.uv - 0.5) * float2(abs(ddy(i.uv.y) / ddx(i.uv.x)), 1);
            #ifdef _SHAPE_RING
                float edge = abs(length(p) - 0.28) - 0.06;
                float along = frac(atan2(p.x, p.y) / UNITY_TWO_PI);
            #else
                float reach = abs(ddy(i.uv.y) / ddx(i.uv.x)) / 2 - 0.22;
                float edge = length(p - float2(clamp(p.x, -reach, reach), 0)) - 0.06;
                float along = (p.x + reach + 0.06) / (2 * reach + 0.12);
            #endif
                float cover = saturate(0.5 - edge / fwidth(i.uv.y));
                float filled = step(along, _Fill);
                float glow = _Glows * 0.25 * pow(saturate(1 - edge / 0.15), 4);
                fixed4 color = lerp(_Track, _Color * tex2D(_MainTex, i.uv), filled);
                return fixed4(color.rgb, 1) * color.a * cover
                    + fixed4(_Color.rgb, 0) * glow * smoothstep(0, 0.08, _Fill - along) * smoothstep(-0.04, 0.04, along) * (1 - cover);
            }
            ENDCG
        }
    }
}
