"""Unity's shaders and materials."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    ROOT,
    clip,
    files,
    load,
    refusal,
    run,
    save,
    scene,
    shader,
    still,
    store,
    sweep,
    tween,
)
from shader_files import assert_shows, color_of, error_of, write

SHADER_GUID, ART_GUID = "a" * 32, "b" * 32


def unity_pass(body, state="", head=""):
    return f"""Pass {{ {state}
CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"
{head}
fixed4 frag(v2f_img i) : SV_Target {{
{body}
}}
ENDCG
}}"""


def unity(*passes, properties="", path="a.shader"):
    """The first pass starts on line 2, with its head on line 7 and its body on line 9."""
    return write(
        path,
        f'Shader "A" {{ Properties {{ {properties} }} SubShader {{\n' + "\n".join(passes) + "} }",
    )


def material(path="Assets/a.mat", shader_guid=SHADER_GUID, more=""):
    return write(
        path,
        f"""%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!114 &-1
MonoBehaviour:
  version: 7
--- !u!21 &2100000
Material:
  m_Shader: {{fileID: 4800000, guid: {shader_guid},
    type: 3}}
  m_ShaderKeywords: GREEN GONE
  m_SavedProperties:
    m_TexEnvs:
    - _MainTex:
        m_Texture: {{fileID: 2800000, guid: {ART_GUID}, type: 3}}
        m_Scale: {{x: 2, y: 1}}
        m_Offset: {{x: 0, y: 0}}
    - _Stale:
        m_Texture: {{fileID: 2800000, guid: {"c" * 32}, type: 3}}
    m_Floats:
    - _Blue: 0.2
    - _Gone: 1
{more}""",
    )


def art_meta(filter_mode=0, wrap=0, srgb=1):
    write(
        "Assets/art/a.png.meta",
        f"""fileFormatVersion: 2
guid: {ART_GUID}
TextureImporter:
  mipmaps:
    sRGBTexture: {srgb}
  textureSettings:
    filterMode: {filter_mode}
    wrapU: {wrap}
    wrapV: {wrap}
""",
    )


@pytest.fixture
def project():
    head = "#pragma shader_feature GREEN\nsampler2D _MainTex; float4 _MainTex_ST; float _Blue;"
    body = """float4 color = float4(tex2D(_MainTex, TRANSFORM_TEX(i.uv, _MainTex)).r, 0, _Blue, 1);
#if GREEN
color.g = 1;
#endif
return color;"""
    properties = '_MainTex ("", 2D) = "white" {} _Blue ("", Range(0, 1)) = 1'
    unity(unity_pass(body, head=head), properties=properties, path="Assets/deep/a.shader")
    write("Assets/deep/a.shader.meta", f"fileFormatVersion: 2\nguid: {SHADER_GUID}\n")
    write("ProjectSettings/ProjectSettings.asset", "PlayerSettings:\n  m_ActiveColorSpace: 0\n")
    art_meta()
    store("Assets/art/a.png", [[0, 128]])
    return material()


def row_of(path, top={}, **fields):
    return still(shader(path, **fields), size=(8, 1), **top)[0]


def test_a_material_gives_its_shader_values_keywords_tiling_and_textures(project):
    assert row_of(project).tolist() == [[red, 255, 51, 255] for red in [0, 0, 128, 128] * 2]
    assert row_of(project, keywords=[], uniforms={"_Blue": 0})[2].tolist() == [128, 0, 0, 255]
    assert row_of(project, image=store("other.png", [[9]]))[2, 0] == 9


def test_a_texture_is_read_as_its_meta_says_unless_the_scene_says_otherwise(project):
    assert row_of(project, filter="linear")[1, 0] == 32
    art_meta(filter_mode=1, wrap=1)
    assert row_of(project)[:, 0].tolist() == [0, 32, 96, 128, 128, 128, 128, 128]
    assert row_of(project, {"color_space": "linear"})[7, 0] == 128
    art_meta(srgb=0)
    assert row_of(project, {"color_space": "linear"})[7, 0] == 188
    art_meta(wrap=2)
    assert "mirrors" in error_of(project)


@pytest.mark.parametrize(
    "change", [lambda text: text.replace(b"\n", b"\r\n"), lambda text: b"\xef\xbb\xbf" + text]
)
def test_files_as_windows_saves_them_give_the_same_pixels(project, change):
    before = row_of(project)
    for path in map(Path, files()):
        if path.suffix != ".png":
            path.write_bytes(change(path.read_bytes()))
    assert (row_of(project) == before).all()


@pytest.mark.parametrize(
    "spoil, words",
    [
        (lambda: material(shader_guid="d" * 32), ["a.mat:8", "d" * 32]),
        (lambda: material(shader_guid="0000000000000000f000000000000000"), ["built-in"]),
        (lambda: material(more="<<<<<<< HEAD\n  a: 1\n"), ["a.mat:", "merge conflict"]),
        (lambda: material(more="  m_Parent: {guid: 12}\n"), ["variant"]),
        (lambda: write("Assets/a.mat", b"\0\0\0\x11"), ["Force Text"]),
        (lambda: write("Assets/a.mat", "[" * 99), ["limit of 64"]),
        (lambda: Path("Assets/art/a.png.meta").unlink(), [ART_GUID, "_MainTex"]),
        (lambda: write("Assets/art/a.png", "8BPS"), ["_MainTex", "Assets/art/a.png"]),
        (
            lambda: write("Assets/0.shadergraph.meta", f"guid: {SHADER_GUID}\n")
            and write("Assets/0.shadergraph", "{}"),
            ["Shader Graph"],
        ),
    ],
)
def test_a_material_that_cannot_be_drawn_says_why(project, spoil, words):
    spoil()
    message = error_of(project)
    assert [word for word in words if word not in message] == [], message


def test_a_job_depends_on_all_that_a_material_leads_to(project):
    run("render", project, "-o", "a.png", "--depfile", "a.d")
    for name in "a.mat", "a.shader", "art/a.png", "a.png.meta", "ProjectSettings.asset":
        assert name in Path("a.d").read_text()


@pytest.mark.parametrize(
    "text, words",
    [
        ("GrabPass {}", "GrabPass"),
        ('UsePass "B/C"', "UsePass"),
        ("CGPROGRAM\n#pragma surface surf Lambert\nENDCG", "surface shaders"),
        ("Pass { Color (1, 0, 0, 1) }", "fixed functions"),
        (unity_pass("return 1;", head="#pragma geometry more"), "geometry shaders"),
        (unity_pass("return _LightColor0;", head='#include "Lighting.cginc"'), "lights"),
        (unity_pass("return _LightColor0;", head="float4 _LightColor0;"), "lights"),
        (unity_pass("return 1;", head='#include "AutoLight.cginc"'), "lights"),
        (unity_pass("return DecodeHDR(1, 1).r;"), "small versions of Unity's includes"),
        (unity_pass("return 1;", "BlendOp Multiply"), "Multiply"),
    ],
)
def test_what_is_not_drawn_is_refused_by_name(text, words):
    assert words in error_of(unity(text))


@pytest.mark.parametrize(
    "name, words", [("a.shadergraph", "Shader Graph"), ("a.compute", "compute")]
)
def test_so_are_files_of_other_kinds(name, words):
    assert words in run("validate", write(name, "{}\n{}"), status=2).stderr


def test_a_slip_in_a_name_of_the_shaders_own_is_a_spelling_mistake():
    path = unity(unity_pass("return _Colour;", head="float4 _Color;"))
    assert_shows(error_of(path), path, 9, "_Color")


SOURCE, TARGET = np.array([0.8, 0.4, 0.2]), np.array([0.2, 0.6, 1.0])
BLENDS = {
    "": SOURCE,
    "Blend SrcAlpha OneMinusSrcAlpha": (SOURCE + TARGET) / 2,
    "Blend One OneMinusSrcAlpha, Zero Zero": SOURCE + TARGET / 2,
    "Blend SrcAlpha One": SOURCE / 2 + TARGET,
    "Blend DstColor Zero": SOURCE * TARGET,
    "Blend OneMinusDstColor One": SOURCE * (1 - TARGET) + TARGET,
    "Blend One One BlendOp RevSub": TARGET - SOURCE,
    "Blend One One BlendOp Min": np.minimum(SOURCE, TARGET),
    "ColorMask G": [0.2, 0.4, 1],
    "ColorMask 0": TARGET,
    "Cull Front": TARGET,
}


@pytest.mark.parametrize("state", BLENDS)
def test_a_pass_blends_as_its_state_says(state):
    layer = shader(
        unity(unity_pass("clip(0.5 - i.uv.x); return float4(0.8, 0.4, 0.2, 0.5);", state))
    )
    expected = 255 * np.clip([*BLENDS[state], 1], 0, 1)
    for pixels in still(layer, background="#3399ff"), still(sweep(color="#3399ff"), layer):
        assert abs(pixels[9, 9] - expected).max() <= 0.51
        assert pixels[9, 60].tolist() == [0x33, 0x99, 255, 255]


def test_light_that_is_added_to_nothing_gets_the_alpha_that_it_needs():
    path = unity(unity_pass("return float4(0.4, 0.2, 0, 0);", "Blend One One"))
    assert abs(np.array(color_of(path)) - [255, 127.5, 0, 102]).max() <= 0.5


def test_passes_are_drawn_in_turn_but_not_those_for_shadows():
    path = unity(
        unity_pass("return 0.2;", "Blend One One"),
        unity_pass("return 0;", 'Tags { "LightMode" = "ShadowCaster" }'),
        unity_pass("return float4(1, 0.5, 0, 1);", "Blend DstColor Zero"),
    )
    assert still(shader(path), background="#999")[0, 0].tolist() == [204, 102, 0, 255]


def test_a_property_that_sets_the_blending_can_change_and_is_checked():
    path = unity(unity_pass("return 0.2;", "Blend One [_To]"), properties='_To ("", Float) = 0')
    content = scene(shader(path, uniforms={"_To": tween(0, 1)}), frames=2, background="#333")
    assert clip(content)[:, 0, 0, 0].tolist() == [51, 102]
    assert_shows(error_of(path, uniforms={"_To": 11}), path, 2, "blend factor 11")


def test_a_vertex_program_may_hide_its_quad_but_not_give_it_perspective():
    def with_position(position):
        head = f"""v2f_img vert(appdata_img v) {{
            v2f_img o = vert_img(v); o.pos = {position}; return o; }}"""
        return unity(unity_pass("return 1;", head=head).replace("vertex vert_img", "vertex vert"))

    assert color_of(with_position("0")) == color_of(with_position("-o.pos")) == [0] * 4
    assert "perspective" in error_of(with_position("o.pos + float4(0, 0, 0, v.texcoord.x)"))


def test_the_gamma_keyword_follows_the_colour_space():
    path = unity(unity_pass("return IsGammaSpace();"))
    assert [still(shader(path), color_space=space)[0, 0, 0] for space in ("srgb", "linear")] == [
        255,
        0,
    ]


def test_a_material_stands_in_for_a_scene_and_init_writes_that_scene():
    shutil.copytree(ROOT / "scenes/unity", ".", dirs_exist_ok=True)
    path = "Assets/UI/Health.mat"
    run("init", path, "-o", "s.json")
    text = Path("s.json").read_text()
    assert '"color_space": "linear"' in text and '"_Fill": 0.6' in text and "0 to 1" in text
    run("render", "s.json", "-o", "scene.png")
    run("render", path, "-o", "bare.png")
    assert (load("scene.png") == load("bare.png")).all()
    flags = ["keywords=_SHAPE_RING", "_Fill=0.8", "_Color=[0.3,0.6,1]", "_Glows=true"]
    run("render", path, "-o", "set.png", *(f"--set={flag}" for flag in flags))
    run("render", "Assets/UI/Mana.mat", "-o", "mana.png")
    assert (load("set.png") == load("mana.png")).all()
    assert "_Fill" in refusal(scene(shader(path, uniforms={"_Fil": 1})))
    assert (
        run(
            "validate", save("t.json", scene(shader(path, uniforms={"_Glows": False})))
        ).stderr.count("warning")
        == 0
    )
