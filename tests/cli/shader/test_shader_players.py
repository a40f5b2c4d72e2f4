"""Plain GLSL that was written for Shadertoy or glslViewer, and expects what those give it."""

from pathlib import Path

import numpy as np
import pytest
from conftest import clip, files, load, refusal, run, save, scene, shader, still, store

TILE = np.random.default_rng(5).integers(0, 256, (3, 5, 4)) | [0, 0, 0, 255]


def viewer(head, color, **fields):
    Path("a.frag").write_text(f"{head}\nvoid main() {{ gl_FragColor = {color}; }}")
    return shader("a.frag", **fields)


def toy(value, head="", **fields):
    Path("a.frag").write_text(f"{head}\nvoid mainImage(out vec4 c, vec2 p) {{ c = {value}; }}")
    return shader("a.frag", **fields)


def levels(head, numbers, **uniforms):
    """Three numbers in each of three frames, at 10 fps."""
    layer = viewer(head, f"vec4(vec3({numbers}) / 255.0, 1)", uniforms=uniforms)
    return clip(scene(layer, size=1, animation={"fps": 10, "frames": 3}))[:, 0, 0, :3].tolist()


def test_a_picture_is_read_by_its_resolution():
    head = "uniform sampler2D u_tex0; uniform vec2 u_tex0Resolution;"
    layer = viewer(head, "texture2D(u_tex0, gl_FragCoord.xy / u_tex0Resolution)")
    assert (
        still(layer | {"uniforms": {"u_tex0": store("t.png", TILE)}}, size=(5, 3)) == TILE
    ).all()


@pytest.mark.parametrize(
    "head, sampler, numbers, expected",
    [
        (
            "uniform ivec2 skyResolution; uniform sampler2D a, sky;",
            "sky",
            "skyResolution, 0",
            [5, 3, 0],
        ),
        ("uniform sampler2D s; uniform vec3 sResolution;", "s", "sResolution", [5, 3, 1]),
        ("uniform vec3 iChannelResolution[4];", "iChannel2", "iChannelResolution[2]", [5, 3, 1]),
        (
            "uniform sampler2D s; uniform vec2 sResolution = vec2(7);",
            "s",
            "sResolution, 0",
            [7, 7, 0],
        ),
        ("uniform sampler2D s; uniform vec2 tResolution;", "s", "tResolution, 0", [0, 0, 0]),
    ],
)
def test_any_sampler_has_a_resolution(head, sampler, numbers, expected):
    assert levels(head, numbers, **{sampler: store("t.png", TILE)})[0] == expected


@pytest.mark.parametrize(
    "head", ["uniform int u_frame; uniform float u_delta;", "uniform float u_delta, u_frame;", ""]
)
def test_the_frame_and_its_length(head):
    assert levels(head, "u_frame, u_delta * 100.0, 0") == [[i, 10, 0] for i in range(3)]


def test_the_date_and_the_time_of_a_channel():
    head = "uniform vec4 u_date; uniform float iChannelTime[4];"
    assert levels(head, "u_date.x / 10.0, u_date.w * 10.0, iChannelTime[3] * 10.0")[2] == [
        200,
        2,
        2,
    ]


def test_a_scene_may_still_set_what_is_fed():
    head = "uniform int u_frame; uniform sampler2D s; uniform vec2 sResolution;"
    assert levels(head, "u_frame, sResolution", u_frame=9, sResolution=[7, 8]) == [[9, 7, 8]] * 3


def test_a_bare_shader_moves_if_it_reads_the_frame_and_its_template_does_too():
    head = "uniform int u_frame; uniform float u_delta;"
    viewer(head, "vec4(u_delta)")
    assert "1 frame " in run("render", "a.frag", "-o", "still/").stderr
    viewer(head, "vec4(vec3(u_frame) / 255.0, 1)")
    run("init", "a.frag", "-o", "made.json")
    for source in ("a.frag", "made.json"):
        run("render", source, "--frame=59", "-o", "last.png")
        assert load("last.png")[0, 0, 0] == 59


@pytest.mark.parametrize(
    "name",
    "iChannel0 iChannel3 u_buffer0 u_doubleBuffer1 u_pyramid0 u_sceneDepth backbuffer".split(),
)
def test_a_channel_or_a_buffer_needs_a_picture_or_a_wish_for_white(name):
    head = "" if name.startswith("iChannel") else f"uniform sampler2D {name};"
    layer = toy(f"texture({name}, p)", head)
    assert f"{name} has no picture, but line 2 of a.frag reads it" in refusal(scene(layer))
    for command in (["render"], ["check", "--golden=golden", "--update"]):
        assert f"--set '{name}={{}}'" in run(*command, "a.frag", status=2).stderr
    assert files() == ["a.frag", "s.json"]
    assert (still(layer | {"uniforms": {name: {}}}) == 255).all()
    for value, color in [("{}", 255), (store("t.png", [[[9, 9, 9]]]), 9)]:
        run("render", "a.frag", "--set", f"{name}={value}", "-o", "out.png")
        assert (load("out.png")[..., :3] == color).all()


def test_the_image_of_a_layer_serves_the_first_channel_alone():
    assert (still(toy("texelFetch(iChannel0, ivec2(0), 0)", image={})) == 255).all()
    assert "iChannel1 has no" in refusal(scene(toy("texture(iChannel1, p)", image={})))


def test_each_of_an_array_of_buffers_needs_a_picture():
    layer = toy("texture(buffers[1], p)", "uniform sampler2D buffers[2];")
    assert "buffers has no" in refusal(scene(layer | {"uniforms": {"buffers": [{}]}}))
    assert (still(layer | {"uniforms": {"buffers": [{}, {}]}}) == 255).all()


def test_a_channel_that_is_not_read_needs_nothing():
    head = "uniform sampler2D u_buffer0; vec4 unused() { return texture(iChannel1, vec2(0)); }"
    assert (still(toy("vec4(iChannelResolution[0], 1)", head)) == 255).all()


def warns(layer, size=16):
    return (
        "Shadertoy ignores alpha" in run("render", save("s.json", scene(layer, size=size))).stderr
    )


@pytest.mark.parametrize("size", [3, 512])
def test_a_shadertoy_that_comes_out_see_through_says_why(size):
    assert warns(toy("vec4(1.0 - length(p / iResolution.xy - 0.5))"), size)
    assert warns(toy("vec4(0.5)"), size)
    assert not warns(toy("vec4(0.5)", opaque=True), size)
    assert not warns(toy("vec4(0.5)", opaque=False), size)
    assert "--set opaque=true" in run("render", "a.frag").stderr
    assert "warning" not in run("render", "a.frag", "--set=opaque=false").stderr


def test_alpha_that_is_full_or_surely_meant_gets_no_warning():
    placed = {
        "rect": [1.5, 2, 9, 9],
        "rotation": 20,
        "samples": 2,
        "color": "#fff8",
        "opacity": 0.5,
    }
    assert not warns(toy("vec4(1.0 + length(p))", **placed))
    assert not warns(toy("texture(iChannel0, p)", image=store("t.png", TILE)))
    assert not warns(toy("vec4(level)", "uniform float level = 0.5;"))
    assert not warns(viewer("", "vec4(0.5)"))
