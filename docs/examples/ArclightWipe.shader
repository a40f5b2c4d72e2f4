// Mixes the empty and full pictures of a part that `arclight atlas --smooth` has made a wipe.
// ArclightGauge.cs sets it up. It has been run in arclight, but NOT IN UNITY.
Shader "Arclight/Wipe"
{
    Properties
    {
        [PerRendererData] _MainTex ("Page", 2D) = "white" {}
        _Maps ("Maps", 2D) = "black" {}
        _Value ("Value", Range(0, 1)) = 1
        _Size ("Size in texels", Vector) = (1, 1, 0, 0)
        _EmptyAt ("Top left texel of the empty picture", Vector) = (0, 0, 0, 0)
        _FullAt ("Top left texel of the full picture", Vector) = (0, 0, 0, 0)
        _MapAt ("Top left texel of the map", Vector) = (0, 0, 0, 0)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "IgnoreProjector" = "True" }
        Cull Off
        ZWrite Off
        ZTest [unity_GUIZTestMode]
        Blend One OneMinusSrcAlpha
        Pass
        {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _MainTex, _Maps;
            float4 _MainTex_TexelSize, _Maps_TexelSize;
            float _Value;
            float4 _Size, _EmptyAt, _FullAt, _MapAt;

            struct Corner { float4 place : POSITION; float2 uv : TEXCOORD0; float4 color : COLOR; };
            struct Fragment { float4 place : SV_POSITION; float2 uv : TEXCOORD0; float4 color : COLOR; };

            Fragment vert(Corner corner)
            {
                Fragment result;
                result.place = UnityObjectToClipPos(corner.place);
                result.uv = corner.uv;
                result.color = float4(corner.color.rgb * corner.color.a, corner.color.a);
                return result;
            }

            // A picture's pixels count downwards, and Unity's texels upwards.
            float4 uvOf(float2 topLeft, float2 pixel, float2 texelSize)
            {
                return float4((topLeft + float2(pixel.x, -pixel.y) + 0.5) * texelSize, 0, 0);
            }

            // The two numbers of 12 bits in a texel of the map, which count in reading order.
            float2 numbers(uint index)
            {
                float2 pixel = float2(index % (uint)_Size.x, index / (uint)_Size.x);
                float3 bytes = round(tex2Dlod(_Maps, uvOf(_MapAt.xy, pixel, _Maps_TexelSize.xy)).rgb * 255);
                return bytes.rg * 16 + float2(floor(bytes.b / 16), fmod(bytes.b, 16));
            }

            float shareAt(float2 pixel)
            {
                uint curves = (uint)_Size.x * (uint)_Size.y;
                float2 change = numbers((uint)pixel.y * (uint)_Size.x + (uint)pixel.x);
                bool isShared = change.y < 2048;
                float now = _Value * numbers(curves).x - (isShared ? change.x : 0);
                uint first = curves + (uint)(isShared ? 4 * change.y : 4096 * (change.y - 2048) + change.x);
                float2 last = 0, knot = numbers(first);
                [loop] for (uint i = 1; i < 32 && now > knot.x && knot.y < 4095; i++)
                {
                    last = knot;
                    knot = numbers(first + i);
                }
                return lerp(last.y, knot.y, saturate((now - last.x) / (knot.x - last.x))) / 4095;
            }

            float4 colorAt(float2 place)
            {
                float2 pixel = clamp(place, 0, _Size.xy - 1);
                float4 empty = tex2Dlod(_MainTex, uvOf(_EmptyAt.xy, pixel, _MainTex_TexelSize.xy));
                float4 full = tex2Dlod(_MainTex, uvOf(_FullAt.xy, pixel, _MainTex_TexelSize.xy));
                return lerp(float4(empty.rgb * empty.a, empty.a), float4(full.rgb * full.a, full.a), shareAt(pixel));
            }

            // A map cannot be filtered, so the four pixels around are mixed first.
            float4 frag(Fragment input) : SV_Target
            {
                float2 place = (input.uv * _MainTex_TexelSize.zw - 0.5 - _EmptyAt.xy) * float2(1, -1);
                float2 corner = floor(place), way = place - corner;
                return input.color * lerp(lerp(colorAt(corner), colorAt(corner + float2(1, 0)), way.x),
                                          lerp(colorAt(corner + float2(0, 1)), colorAt(corner + 1), way.x), way.y);
            }
            ENDCG
        }
    }
}
