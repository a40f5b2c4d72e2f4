"""The report and the preview, in real browsers. The steps are in the .mjs files."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    ARCLIGHT,
    bar,
    draining,
    files,
    image,
    keys,
    ring,
    run,
    save,
    scene,
    shader,
    store,
    tween,
)
from preview_server import previewing

HOSTILE = '<img src=x onerror=fail()><!--<script> #?%20"é'
browsers = pytest.mark.parametrize("browser", ["chrome", "firefox"])


def node(script, *words):
    subprocess.run(["node", Path(__file__).with_name(script), *words], check=True, timeout=600)


def save_scenes(changed):
    dent = keys((0, 0), (0.1, 0.3), (0.2, 0)) if changed else 0
    hand = ring(color="lime", inner_ratio=3, amount="=1 - dent")
    save("scenes/dial.json", scene(hand, frames=6, params={"dent": dent}))
    save("scenes/bar.json", scene(bar(amount=0.5 + changed / 9), size=(480, 40)))
    speck = [bar(rect=[900, 100, 2, 1], color="red")] * changed
    save("scenes/speck.json", scene(*speck, size=(1200, 1200), background="gray"))
    save(
        "scenes/shrunk.json",
        scene(bar(rect=[48, 0, 16, 64], color="blue"), size=(64 - 24 * changed, 64)),
    )
    save("scenes/faint.json", scene(background=f"#123{4 + changed}5602", size=(9, 5)))
    save(
        "scenes/few.json",
        scene(image("dot.png"), size=4, variants=dict.fromkeys("abc"[: 3 - 2 * changed], {})),
    )
    store("scenes/dot.png", [[[1, 2, 3, 255]]])
    if changed:
        save("scenes/new.json", scene(bar()))


def make_report_of_scenes():
    save_scenes(False)
    run("check", "scenes", "--golden", "g", "--update")
    save_scenes(True)
    run("check", "scenes", "--golden", "g", "--report", "report", status=1)


def make_report_of_a_suite():
    words = ["check", "--pictures", "shots", "--golden", "sg", "--ignore", "0,0,8,8"]
    Path("shots").mkdir()
    pixels = np.full((32, 32, 4), 255)
    for name in ("a", "clock", "gone"):
        store(f"shots/{name}.png", pixels)
    run(*words, "--update")
    Path("shots/gone.png").rename("shots/new.png")
    for name, place in (("clock", 3), ("a", 20)):
        pixels[place, place] = 9
        store(f"shots/{name}.png", pixels)
    run(*words, "--report", "suite", status=1)


@browsers
def test_the_report(browser):
    make_report_of_scenes()
    make_report_of_a_suite()
    content = draining(101, variants={name: {} for name in [*"abcdefghi", HOSTILE]})
    words = ["check", save("s.json", content), "--golden", "mg", "--report", "many"]
    run(*words, "--update")
    run(*words, "--set", "hp.color=red", status=1)
    Path("elsewhere.html").write_text("<!doctype html>")
    node("report.mjs", browser, HOSTILE)
    run(*words)
    assert files("many") == ["index.html"]


@browsers
def test_the_preview(browser):
    Path("orb.gdshader").write_text(
        "shader_type canvas_item; uniform float level : hint_range(-1, 2) = 1.0;"
        "void fragment() { COLOR = vec4(level, 0, 0, 1); }"
    )
    content = scene(
        bar(amount="=hp", color="=accent", track_color="transparent"),
        size=(40, 8),
        animation={"frames": 11, "fps": 10},
        params={"hp": tween(0, 1), "accent": "lime"},
        variants={"plain": {}, "<img src=x onerror=fail()>": {"params.accent": "blue"}},
    )
    with previewing(save("s.json", content), "orb.gdshader", "--no-open") as address:
        node("preview.mjs", browser, address)
    assert files() == ["orb.gdshader", "s.json"]


KINDS = """shader_type canvas_item;
uniform bool lit = true;
uniform bvec2 flips;
uniform int count = 3;
uniform ivec2 cells = ivec2(2, 12345);
uniform int mode : hint_enum("Off", "Slow:30", "Fäst") = 30;
uniform float level : hint_range(-1, 2, 0.25) = 0.5;
uniform vec4 glare : source_color = vec4(4.0, 2.0, 0.0, 1.0);
uniform vec2 place;
void fragment() { COLOR = vec4(glare.rgb * 0.125 + vec3(place, level), 0.5); }
"""


@browsers
def test_the_controls_of_the_preview(browser):
    Path("kinds.gdshader").write_text(KINDS)
    params = {"frost": False, "pips": 1, "lives": 3, "box": [0, 0, 1, 1], "uv": [0, 0, 0.5, 1]}
    content = scene(
        shader("kinds.gdshader", id="k"),
        bar(id="hp", rect="=box", repeat="=pips", scale=9, cap="round", amount=tween(0, 1)),
        ring(id="dial", color="=frost ? #0000ff : #00ff00", arc=tween(90, 360), opacity=0.5),
        size=16,
        frames=9,
        params=params,
        variants=[{"a": {}, "b": {"dial.inner_ratio": 3}}, {"x": {}, "it's": {"hp.color": "red"}}],
    )
    earlier = ["--set=dial.segments=3", "--set=params.absent=1", "--set=hp.opacity=0.75"]
    with previewing(save("s.json", content), "--no-open", *earlier) as address:
        node("preview_controls.mjs", browser, address, ARCLIGHT)


@browsers
def test_the_preview_blends_linear_light(browser):
    content = scene(bar(color="#ffffff40"), size=16, color_space="linear")
    with previewing(save("s.json", content), "--no-open") as address:
        node("preview_light.mjs", browser, address)


@browsers
def test_the_list_of_the_preview(browser):
    save("d/a.json", scene(bar(id="hp", color="lime")))
    save("d/b.json", scene(bar(color="blue")))
    save("named.json", scene(bar()))
    with previewing("d", "named.json", "--recursive", "--no-open") as address:
        node("preview_list.mjs", browser, address)
