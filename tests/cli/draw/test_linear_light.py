"""color_space: linear"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    ROOT,
    bar,
    clip,
    component,
    group,
    image,
    load,
    refusal,
    ring,
    run,
    sabers,
    save,
    scene,
    shader,
    still,
    store,
    sweep,
    tween,
)
from linear_light import decode, encode, over
from shader_files import glsl, godot, write

LINEAR = {"color_space": "linear"}
GLOWING = {
    "saber": sabers({"color": "#3070ff"}),
    "ring": ring(color="#ff8040", glow=12, size=0.6, amount=0.7),
    "blur": sweep(color="#40c0ffc0", rect=[24, 24, 16, 16], blur=6),
}
SQUARE = "M0 0H64V64H0Z"


def grey(level):
    return "#" + f"{level:02x}" * 3


def unity_project(is_linear=True):
    Path("game/Assets").mkdir(parents=True)
    write(
        "game/ProjectSettings/ProjectSettings.asset",
        f"PlayerSettings:\n  m_ActiveColorSpace: {is_linear:d}\n",
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda color: sweep(color=color),
        lambda color: sweep(angle=360, color="white", wiped_color=color),
        lambda color: bar(color=color),
        lambda color: bar(amount=0, track_color=color),
        lambda color: bar(gradient=[color, color]),
        lambda color: ring(color=color, radius=4, thickness=40),
        lambda color: image(store("a.png", np.full((4, 4, 4), 255)), color=color),
        lambda color: image(store("a.png", np.full((4, 4, 4), [160, 96, 32, 128]))),
        lambda color: image(store("a.png", np.full((64, 64, 4), [160, 96, 32, 128]))),
        lambda color: image(store("a.png", np.full((9, 9, 4), [160, 96, 32, 128])), slice=3),
        lambda color: {"type": "shape", "path": SQUARE, "color": color},
        lambda color: {"type": "shape", "path": SQUARE, "gradient": [color, color]},
        lambda color: {"type": "text", "text": "█", "size": 90, "color": color},
        lambda color: sweep(offset=[64, 0], shadow={"offset": [-64, 0], "blur": 0, "color": color}),
        lambda color: component(save("c.json", scene(sweep(angle=360), background=color))),
        lambda color: shader(godot(""), color=color),
        lambda color: shader(
            godot("COLOR = c;", "uniform vec4 c : source_color;"), uniforms={"c": color}
        ),
        lambda color: shader(glsl("COLOR = c;", "uniform vec4 c;"), uniforms={"c": color}),
    ],
)
def test_each_layer_blends_its_colour_as_light(make):
    pixel = still(make("#a0602080"), background="#3050c0", **LINEAR)[30, 30, :3]
    light = decode([160, 96, 32]) * 128 / 255 + decode([0x30, 0x50, 0xC0]) * 127 / 255
    assert abs(pixel - encode(light)).max() <= 0.6


def test_every_level_of_an_opaque_picture_comes_back():
    levels = np.arange(256).reshape(16, 16)
    pixels = np.dstack([levels, levels.T, 255 - levels, np.full((16, 16), 255)])
    assert (still(image(store("a.png", pixels)), size=16, **LINEAR) == pixels).all()


@pytest.mark.parametrize("side", [8, 512])
def test_a_picture_is_filtered_as_light(side):
    checks = np.indices((side, side)).sum(0) % 2 * 255
    path = store("a.png", np.dstack([checks] * 3))
    for layer in image(path), shader(godot(""), image={"image": path, "mipmaps": True}):
        assert abs(still(layer, size=4, **LINEAR)[1:3, 1:3, :3] - 188).max() <= 1


@pytest.mark.parametrize(
    "value, level",
    [
        ("#808080", 128),
        ("=c", 128),
        ("=mix(c, #808080, t)", 128),
        (tween("#808080", "red"), 128),
        ([0.5] * 3, 188),
        ("=v", 188),
    ],
)
def test_a_uniform_is_decoded_only_if_it_is_written_as_a_colour(value, level):
    layer = shader(glsl("COLOR.rgb = k;", "uniform vec3 k;"), uniforms={"k": value})
    content = scene(layer, size=2, frames=2, params={"c": "#808080", "v": [0.5] * 3}, **LINEAR)
    assert clip(content)[0, 0, 0].tolist() == [level] * 3 + [255]


def test_a_shader_reads_the_screen_as_light():
    head = "uniform sampler2D s : hint_screen_texture;"
    layer = shader(godot("COLOR.rgb = texture(s, SCREEN_UV).rgb / 2.0;", head))
    assert still(layer, background=grey(188), **LINEAR)[0, 0, 0] == round(
        float(encode(decode(188) / 2))
    )
    godot("COLOR = textureLod(s, UV, 2.0);", head.replace(";", ", filter_linear_mipmap;"))
    checks = image(store("a.png", np.indices((64, 64)).sum(0) % 2 * np.uint8(255)))
    assert still(checks, layer, **LINEAR)[32, 32, 0] == 188


def test_a_saber_gives_the_same_light_in_both_spaces():
    in_srgb, in_light = (still(GLOWING["saber"], background="black", **top) for top in ({}, LINEAR))
    assert abs(in_srgb - in_light).max() <= 1 and in_srgb[..., :3].mean() > 10


@pytest.mark.parametrize("name", GLOWING)
@pytest.mark.parametrize("flags", [[], ["--premultiply"]])
def test_an_atlas_in_a_linear_project_looks_as_the_scene_does_on_any_backdrop(name, flags):
    unity_project()
    said = run(
        "atlas", save("s.json", scene(GLOWING[name])), "-o", "game/Assets/ui", "--grid", *flags
    )
    assert b"linear light" in said.stdout + said.stderr.encode()
    for level in 0, 128, 255:
        direct = still(GLOWING[name], background=grey(level), **LINEAR)[..., :3]
        assert abs(over(load("game/Assets/ui.png"), level, bool(flags)).round() - direct).max() <= 2


@pytest.mark.parametrize("is_linear, top", [(False, {}), (True, {"color_space": "srgb"})])
def test_an_atlas_stays_in_srgb_if_its_project_or_its_scene_says_so(is_linear, top):
    unity_project(is_linear)
    for stem in "game/Assets/ui", "ui":
        run("atlas", save("s.json", scene(GLOWING["saber"], **top)), "-o", stem)
    assert (load("game/Assets/ui.png") == load("ui.png")).all()


def test_a_projects_settings_are_read_only_as_far_as_they_are_needed():
    unity_project()
    settings = Path("game/ProjectSettings/ProjectSettings.asset")
    settings.write_text(settings.read_text() + "  more: 1\n  platforms:\n    : 1\n")
    words = ["atlas", save("s.json", scene(ring())), "-o", "game/Assets/ui"]
    run(*words)
    settings.write_bytes(b"\0\0\0\x11")
    assert "Force Text" in run(*words, status=2).stderr
    run(*words, "--set", "color_space=linear")


def test_frames_that_were_drawn_for_another_space_are_not_packed():
    unity_project()
    run("render", save("s.json", scene(ring())), "-o", "frames/")
    words = ["atlas", "s.json", "--from", "frames", "-o", "game/Assets/ui"]
    assert "--set color_space=linear" in run(*words, status=2).stderr


def test_parts_stack_up_in_linear_light():
    still_part = group(GLOWING["ring"], GLOWING["blur"])
    layers = [still_part, bar(rect=[8, 28, 48, 8], color="#ffffffc0", amount=tween(0, 1))]
    run("atlas", save("s.json", scene(*layers, frames=9, **LINEAR)), "-o", "ui", "--parts")
    data, page = json.loads(Path("ui.json").read_text()), load("ui.png")
    (sprite,), clips = data["textures"][0]["sprites"], data["animations"]
    assert len(sprite["parts"]) > 1
    for level in 0, 255:
        shown = np.full((64, 64, 3), float(level))
        for part in sprite["parts"]:
            names = clips[part["clip"]]
            frame = data["frames"][names[min(5, len(names) - 1)]]
            x, y, w, h = (frame["frame"][key] for key in "xywh")
            left, top = (part[key] + frame["spriteSourceSize"][key] for key in "xy")
            place = np.s_[top : top + h, left : left + w]
            shown[place] = over(page[y : y + h, x : x + w], shown[place]).round()
        direct = clip(scene(*layers, frames=9, background=grey(level), **LINEAR))[5, ..., :3]
        assert abs(shown - direct).max() <= 2


def test_a_golden_knows_its_colour_space():
    save("s.json", scene(sweep(color="#ff000080")))
    run("check", "s.json", "--golden", "g", "--update")
    failed = run("check", "s.json", "--golden", "g", "--set", "color_space=linear", status=1)
    assert b"color_space was srgb, and is now linear" in failed.stdout + failed.stderr.encode()
    save("s.json", scene(sweep(color="#ff000080"), **LINEAR))
    run("check", "s.json", "--golden", "g", "--update")
    run("check", "s.json", "--golden", "g")


def test_a_component_cannot_name_another_space():
    save("c.json", scene(ring(), **LINEAR))
    assert "another colour space" in refusal(scene(component("c.json")))


@pytest.mark.parametrize("renderer, level", [("forward_plus", 188), ("gl_compatibility", 128)])
def test_without_a_scene_godots_project_decides(renderer, level):
    write(
        "project.godot",
        "config_version=5\n[rendering]\nviewport/hdr_2d=true\n"
        f'renderer/rendering_method="{renderer}"\n',
    )
    run("render", godot("COLOR.rgb = vec3(0.5);"), "-o", "a.png")
    assert load("a.png")[0, 0, 0] == level
    assert ('"linear"' in run("init", "a.gdshader").stdout.decode()) == (level == 188)


def test_a_godot_layer_in_srgb_warns_of_hdr_2d():
    shutil.copytree(ROOT / "scenes/godot", "game")
    with open("game/project.godot", "a") as project:
        project.write("\n[rendering]\nviewport/hdr_2d=true\n")
    layer = {"type": "godot", "scene": "game/ui/stamina.tscn"}
    assert "hdr_2d" in run("validate", save("s.json", scene(layer))).stderr
    assert "hdr_2d" not in run("validate", save("s.json", scene(layer, **LINEAR))).stderr
