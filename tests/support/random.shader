// For the random scenes: passes that blend in each way, and a vertex program that bends the quad.
Shader "Random" {
    Properties { tint ("", Color) = (1, 0.5, 0.2, 0.8) }
    CGINCLUDE
    #pragma vertex vert
    #pragma fragment frag
    #include "UnityCG.cginc"
    float swirl;
    int turns;
    float4 tint;
    sampler2D _MainTex, grain;
    v2f_img vert(appdata_img given) {
        given.vertex.x += 0.1 * swirl * given.texcoord.x * given.texcoord.y;
        return vert_img(given);
    }
    ENDCG
    SubShader {
        Cull Off
        Pass {
            Blend One OneMinusSrcAlpha
            CGPROGRAM
            float4 frag(v2f_img given) : SV_Target {
                return tex2D(_MainTex, given.uv) * tint * step(given.uv.x, frac(_Time.y + 0.6));
            }
            ENDCG
        }
        Pass {
            Blend DstColor SrcColor
            ColorMask RB
            CGPROGRAM
            float4 frag(v2f_img given) : SV_Target {
                clip(fmod(given.uv.y * turns, 1) - 0.3);
                return tex2D(grain, given.uv) * 0.7;
            }
            ENDCG
        }
    }
}
