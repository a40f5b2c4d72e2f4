"""HLSL as a sprite batch runs it. The values are those of Microsoft's reference."""

import os

import numpy as np
import pytest
from conftest import ROOT, clip, load, run, scene, shader, still, store, sweep
from hlsl_programs import SIDE, hlsl_program
from shader_files import assert_shows, color_of, error_of, write


def hlsl(body, head=""):
    """The head is line 1, and the body line 3."""
    return write(
        "a.hlsl", f"{head}\nfloat4 main(float2 uv : TEXCOORD0) : SV_Target {{\n{body}\n}}\n"
    )


@pytest.mark.parametrize(
    "code, expected",
    [
        ("float r = fmod(-7 * one, 3);", -1),
        ("float r = -7.5 * one % 2;", -1.5),
        ("float r = frac(-0.25 * one);", 0.75),
        ("float r = round(2.5 * one) + round(3.5 * one);", 6),
        ("float r = (int)(-7 * one) / 2;", -3),
        ("float r = float3(4, 5, 6) * one;", 4),
        ("float2 v = float4(1, 2, 3, 4) * one + float2(1, 1); float r = v.y;", 3),
        ("float r = (one > 0) + (one < 2) * 2;", 3),
        ("float r = float2x3(1, 2, 3, 4, 5, 6 * one)[1][0];", 4),
        ("float2x2 m = {1, 2, 3, 4 * one}; float r = m._m01 + 2 * m._21;", 8),
        ("float r = mul(float2x2(1, 2, 3, 4), float2(one, 0)).y;", 3),
        ("float r = mul(float2(one, 0), float2x2(1, 2, 3, 4)).y;", 2),
        ("float2x2 m = {1, 2, 3, one}; float r = (m * m)._12;", 4),
        ("float r = 0; bool b = one < 0 && ++r > 0;", 1),
        ("float r = (float2(one, -one) > 0 ? 2 : 5).y;", 5),
        ("Pair p = (Pair)(3 * one); float r = p.b.y;", 3),
        ("float r = twice(one) + twice(one, 3);", 5),
        ("for (int i = 0; i < 3; i++) {} float r = i;", 3),
        ("one += 2; float r = one;", 3),
    ],
)
def test_a_value(code, expected):
    head = """float one = 1; struct Pair { int a; float2 b; };
        float twice(float x, float by = 2) { return x * by; }"""
    assert (
        color_of(hlsl(f"{code} return float4((r * 4 + 100) / 255, 0, 0, 1);", head))[0]
        == expected * 4 + 100
    )


@pytest.mark.parametrize(
    "body, words",
    [
        ("return mix(0, 1, uv.x);", ["write lerp"]),
        ("return uv;", ["float2", "float4"]),
        ("return float4(uv, 1);", ["float4"]),
        ("return uv.z;", ["float2"]),
        ("struct S { float f() { return 1; } };", ["does not draw methods"]),
        ("return tex2D(uv, uv);", ["tex2D(float2, float2)"]),
        ("return texCUBE(sky, uv.xyy);", ["does not draw"]),
    ],
)
def test_a_slip_is_refused_at_its_line(body, words):
    assert_shows(error_of(hlsl(body, "samplerCUBE sky;")), "a.hlsl", 3, *words)


def test_the_entry_is_named_or_the_techniques_or_the_only_one():
    two = "float4 red() : COLOR { return float4(1, 0, 0, 1); }\n"
    two += "float4 white() : COLOR { return 1; }\n"
    assert '"entry"' in error_of(write("a.fx", two))
    assert color_of("a.fx", entry="red") == [255, 0, 0, 255]
    assert '"blue"' in error_of("a.fx", entry="blue")
    write("a.fx", two + "technique T { pass { PixelShader = compile ps_2_0 white(); } }")
    assert color_of("a.fx") == [255] * 4
    assert (
        run("render", "a.fx", "--set=entry=red", "--format=raw", "-o", "-").stdout[:4]
        == b"\xff\0\0\xff"
    )


def test_the_image_is_the_texture_in_register_0_and_a_state_says_how_it_is_read():
    head = """sampler2D other; Texture2D art : register(t0);
        SamplerState s { Filter = MIN_MAG_MIP_POINT; AddressU = Wrap; AddressV = Wrap; };"""
    path = hlsl("return art.Sample(s, uv * 2) * tex2D(other, uv);", head)
    pixels = still(shader(path, image=store("a.png", [[0, 255]])), size=8)
    assert pixels[0, :, 0].tolist() == [0, 0, 255, 255] * 2


def test_an_input_that_a_sprite_batch_lacks_gets_a_warning():
    write("a.fx", "float4 main(float4 world : TEXCOORD3) : COLOR { return world + 1; }")
    assert "TEXCOORD3 is 0" in run("validate", "a.fx").stderr


def test_fields_of_another_dialect_are_refused():
    write("a.frag", "void main() { gl_FragColor = vec4(1); }")
    for name, value in {"entry": "main", "keywords": ["A"], "mesh": "ui"}.items():
        assert f'"{name}"' in error_of("a.frag", **{name: value})
    assert "keyword" in error_of(hlsl("return 1;"), keywords=["A=1"])


@pytest.mark.parametrize("degrees", [0, 1, 60, 181, 300, 360])
def test_the_fan_wipe_of_the_article_gives_the_pictures_of_the_sweep_layer(degrees):
    head = "Texture2D art; SamplerState smooth; cbuffer Wipe { float angle; };"
    body = """if (angle > 0 && atan2(0.5 - uv.x, uv.y - 0.5) + 3.141592 < angle) discard;
        return art.Sample(smooth, uv);"""
    art = str(ROOT / "scenes/assets/icon.png")
    top = {"size": len(load(art)), "antialias": False}
    wiped = clip(
        scene(shader(hlsl(body, head), image=art, uniforms={"angle": np.radians(degrees)}), **top)
    )
    assert (wiped == clip(scene(sweep(image=art, angle=degrees), **top))).all()


def test_random_programs_give_the_pixels_of_their_model():
    for seed in range(int(os.environ.get("PROGRAMS", 60))):
        text, levels = hlsl_program(seed)
        pixels = still(shader(write("a.hlsl", text)), size=SIDE)
        assert abs(pixels[..., :3] - levels).max() <= 0.51, seed
