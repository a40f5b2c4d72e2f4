// For the shaders of a SpriteRenderer.
#pragma once
#include "UnityCG.cginc"

sampler2D _MainTex, _AlphaTex;
float4 _Color, _RendererColor;
float2 _Flip;
float _EnableExternalAlpha;

struct appdata_t { float4 vertex : POSITION, color : COLOR; float2 texcoord : TEXCOORD0; };
struct v2f { float4 vertex : SV_POSITION, color : COLOR; float2 texcoord : TEXCOORD0; };

float4 UnityFlipSprite(float3 place, float2 flip) { return float4(place * float3(flip, 1), 1); }
float4 SampleSpriteTexture(float2 uv) { return tex2D(_MainTex, uv); }

v2f SpriteVert(appdata_t given) {
    v2f placed = {UnityObjectToClipPos(UnityFlipSprite(given.vertex, _Flip)),
                  given.color * _Color * _RendererColor, given.texcoord};
#ifdef PIXELSNAP_ON
    placed.vertex = UnityPixelSnap(placed.vertex);
#endif
    return placed;
}

float4 SpriteFrag(v2f given) : SV_Target {
    float4 color = SampleSpriteTexture(given.texcoord) * given.color;
    return float4(color.rgb * color.a, color.a);
}
