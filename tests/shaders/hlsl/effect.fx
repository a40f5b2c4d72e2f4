// An effect as MonoGame has them, with much of the language.
#define PS_MODEL ps_4_0
Texture2D Sprite;
sampler2D Reader = sampler_state { Texture = <Sprite>; AddressU = Wrap; AddressV = Wrap; };
cbuffer Look : register(b0) { float Turn = 0.3; float3 Tints[2]; row_major float2x3 Mixer; };
static const int STEPS = 3;
typedef float2 Place;
struct Pixel { float4 position : SV_POSITION; float4 color : COLOR0; Place uv : TEXCOORD0; };
struct Pair { float low, high; };

Place turned(Place p, float angle = 0.5) {
    float s, c;
    sincos(angle, s, c);
    return mul(float2x2(c, -s, s, c), p - 0.5) + 0.5;
}
void split(float3 v, out Pair ends) { ends = (Pair)v.zx; }

float4 Unused(Pixel input) : COLOR { return 1; }
float4 Shade(Pixel input) : COLOR {
    float4 sum = 0;
    [unroll] for (int i = 0; i < STEPS; ++i)
        sum += tex2D(Reader, turned(input.uv * 2, Turn * i)) / STEPS;
    Pair ends;
    split(mul(input.uv, Mixer), ends);
    float3 bands = fmod(input.position.xyx - 40, 16) < -8 ? Tints[0] : Tints[1];
    clip(turned(input.uv).x - 0.1);
    Place cut = sum.gbr;
    return float4(lerp(sum.rgb, bands, saturate(ends.low)), cut.x + Mixer._m12 + ends.high) * input.color;
}
technique Draw { pass First { PixelShader = compile PS_MODEL Shade(); } }
