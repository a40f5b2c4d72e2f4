"""atlas --smooth, and the shaders that go with it as arclight draws them."""

import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from conftest import (
    ROOT,
    bar,
    files,
    image,
    load,
    premultiplied,
    ring,
    run,
    save,
    scene,
    shader,
    still,
    store,
    tween,
)
from wipes import FINE, Baked, fresh, moving_edge

FILL = tween(0, 1)
RING = {
    "radius": 40,
    "thickness": 16,
    "color": "#33dd55",
    "track_color": "#00000055",
    "amount": FILL,
}
PATH = "M48 10 H70 L88 48 L70 86 H26 L8 48 L26 10 Z"
DISSOLVE = """shader_type canvas_item;
uniform float level;
void fragment() {
    float when = 0.5 + 0.2 * (sin(UV.x * 9.0) + cos(UV.y * 7.0));
    COLOR = vec4(UV, 0.5, smoothstep(when - 0.1, when + 0.1, level));
}"""
LAYERS = {
    "plain": ring(**RING),
    "round": ring(**RING, cap="round", start_angle=30),
    "glowing": ring(**RING, cap="round", glow=7),
    "segments": ring(**RING, segments=5),
    "draining": bar(
        rect=[4, 30, 88, 20], corner_radius=6, gradient=["red", "gold"], amount=tween(1, 0)
    ),
    "path": {"type": "shape", "path": PATH, "stroke": 9, "stroke_color": "orange", "amount": FILL},
    "shader": shader("dissolve.gdshader", uniforms={"level": FILL}),
}
NUMBERS = [0, 1, 7, 33, 251, 499, 730, 951, 985, 993, 996, FINE]


def bake(*layers, flags=(), frames=101, **top):
    Path("dissolve.gdshader").write_text(DISSOLVE)
    content = scene(*layers, **{"size": 96, "frames": frames, **top})
    result = run("atlas", save("hp.json", content), "--smooth", "-o", "out/a", *flags)
    return content, Baked("out/a"), result.stderr


@pytest.mark.parametrize("name", LAYERS)
@pytest.mark.parametrize("flags", [[], ["--premultiply"]])
def test_a_wipe_is_near_a_fresh_drawing_at_any_value(name, flags):
    content, baked, summary = bake(LAYERS[name], flags=flags)
    assert "hp_part0: smooth" in summary and baked.bytes <= 4 * 96 * 96 * 4
    for number, expected in zip(NUMBERS, fresh(content, NUMBERS)):
        error = abs(baked.draw("hp", number / FINE) - expected).max(-1)
        assert error[~moving_edge(content, number)].max() <= 4, number
        assert error.max() <= (1 if number in (0, FINE) else 32) + 3, number


def test_two_frames_are_enough_and_frame_keeps_its_meaning():
    assert "smooth" in bake(LAYERS["plain"], frames=2)[2]
    _, baked, _ = bake(bar(amount="=frame / 4", track_color="#0000"), frames=5)
    assert [
        baked.draw("hp", value)[0, :, 3].sum() / 255 for value in (0.2, 0.3, 0.74)
    ] == pytest.approx([0, 24, 48], abs=0.8)


def test_each_part_gets_what_fits_it():
    back = image(
        store("back.png", np.random.default_rng(0).integers(0, 256, (96, 96, 4)) | [0, 0, 0, 255])
    )
    number = {"id": "number", "type": "text", "text": "{hp:.0%}", "size": 14}
    content, baked, summary = bake(back, ring(id="fill", **RING), number, params={"hp": FILL})
    assert "(fill): smooth" in summary
    assert "(number): frames, since pixels pass through other colours" in summary
    parts = baked.sprites["hp"]["parts"]
    assert [len(baked.clips[part["clip"]]) for part in parts[-2:]] == [2, 101]
    assert (
        abs(baked.draw("hp", 730 / FINE) - fresh(content, [730])[0])
        .max(-1)[~moving_edge(content, 730)]
        .max()
        <= 4
    )


def test_what_only_shows_between_the_frames_is_found():
    flash = "=abs(fract(t * 30) - 0.5) < 0.05 ? #ff0000 : #33dd55"
    assert "frames, since" in bake(ring(**{**RING, "color": flash}), frames=11)[2]


@pytest.mark.parametrize(
    "flags, reason",
    [
        (["--nearest"], "pixel art"),
        (["--frames", "0,10,100"], "not evenly spaced"),
        (["--max-size", 120], "would not fit a page"),
    ],
)
def test_a_part_that_keeps_its_frames_says_why(flags, reason):
    assert re.search(f"frames, since .*{reason}", bake(LAYERS["plain"], flags=flags)[2])


def test_chosen_frames_are_the_ends_of_the_wipe():
    content, baked, _ = bake(LAYERS["plain"], flags=["--frames", "0:50:10"])
    assert baked.clips["hp_part0"] == ["hp_part0_0000", "hp_part0_0050"]
    assert (
        abs(baked.draw("hp", 0.5) - fresh(content, [249])[0])
        .max(-1)[~moving_edge(content, 249)]
        .max()
        <= 4
    )


def test_the_bytes_do_not_depend_on_threads_or_the_instruction_set():
    def packed(*flags):
        bake(LAYERS["glowing"], flags=flags)
        return [Path("out", name).read_bytes() for name in files("out")]

    assert packed("--threads", 1, "--isa", "scalar") == packed("--threads", 3)


def test_a_page_of_maps_is_opaque_and_left_alone():
    def maps(*flags):
        bake(LAYERS["round"], flags=["--format", "json,unity", "--pot", *flags])
        return load("out/a-1.png")

    def settings(page):
        importer = yaml.safe_load(Path(f"out/{page}.png.meta").read_text())["TextureImporter"]
        return (
            importer["mipmaps"]["sRGBTexture"],
            importer["platformSettings"][0]["textureCompression"],
        )

    assert (maps()[..., 3] == 255).all() and np.array_equal(maps(), maps("--premultiply"))
    for page in ("a", "a-1"):
        meta = Path(f"out/{page}.png.meta")
        meta.write_text(meta.read_text().replace("textureCompression: 0", "textureCompression: 1"))
    maps()
    assert (settings("a"), settings("a-1")) == ((1, 1), (0, 0))
    run("atlas", "hp.json", "--format", "json,unity", "--max-size", 600, "-o", "out/a")
    assert settings("a-1") == (1, 0)
    run("atlas", "hp.json", "--format", "json,unity", "-o", "out/a")
    assert files("out") == ["a.json", "a.png", "a.png.meta"]


@pytest.mark.parametrize(
    "flags, message",
    [
        (["--format", "json,css"], "there is none for css"),
        (["--grid"], "--smooth cuts frames"),
    ],
)
def test_what_does_not_go_with_it_is_refused(flags, message):
    assert (
        message in run("atlas", save("s.json", scene(ring())), "--smooth", *flags, status=2).stderr
    )


def places(baked, part):
    frames = [baked.frames[name]["frame"] for name in (*baked.clips[part["clip"]], part["map"])]
    return [frames[0]["w"], frames[0]["h"]], *([frame["x"], frame["y"]] for frame in frames)


def in_godots_shader(baked, size, empty, full, maps, value):
    code = re.search(r'id="wipe"\]\ncode = "(.*?)"\n', Path("out/a.hp.tscn").read_text(), re.S)[1]
    Path("wipe.gdshader").write_text(code)
    uniforms = {
        "value": value,
        "size": size,
        "empty_at": empty,
        "full_at": full,
        "map_at": maps,
        "maps": "out/a-1.png",
    }
    page = baked.pages["a.png"].shape[1::-1]
    return still(
        shader(
            "wipe.gdshader",
            image="out/a.png",
            uniforms=uniforms,
            rect=[-empty[0], -empty[1], *page],
        ),
        size=tuple(size),
    )


def in_pixis_shader(baked, size, empty, full, maps, value):
    """OpenGL's rows go up, but those of a page in a browser go down."""
    page = store("page.png", np.round(premultiplied(baked.pages["a.png"]))[::-1])
    uniforms = {
        "value": value,
        "size": size,
        "emptyAt": empty,
        "fullAt": full,
        "mapAt": maps,
        "uColor": [1, 1, 1, 1],
        "page": page,
        "maps": store("maps.png", baked.pages["a-1.png"][::-1]),
    }
    code = (ROOT / "docs/examples/wipe.frag").read_text().replace("void main()", "void mixed()")
    Path("wipe.frag").write_text(
        code + "void main() { mixed(); finalColor.rgb /= max(finalColor.a, 1e-6); }"
    )
    return still(shader("wipe.frag", uniforms=uniforms, opaque=False), size=tuple(size))[::-1]


def in_unitys_shader(baked, size, empty, full, maps, value):
    def upwards(at, page):
        return [at[0], len(baked.pages[page]) - 1 - at[1]]

    uniforms = {
        "_Value": value,
        "_Size": size,
        "_EmptyAt": upwards(empty, "a.png"),
        "_FullAt": upwards(full, "a.png"),
        "_MapAt": upwards(maps, "a-1.png"),
        "_Maps": "out/a-1.png",
    }
    layer = shader(
        str(ROOT / "docs/examples/ArclightWipe.shader"), image="out/a.png", uniforms=uniforms
    )
    return still(
        {**layer, "rect": [-empty[0], -empty[1], *baked.pages["a.png"].shape[1::-1]]},
        size=tuple(size),
    )


@pytest.mark.parametrize("draw", [in_godots_shader, in_pixis_shader, in_unitys_shader])
def test_each_shader_draws_the_wipe(draw):
    _, baked, _ = bake(LAYERS["glowing"], flags=["--format", "json,godot4"])
    (part,) = baked.sprites["hp"]["parts"]
    assert (
        baked.pixels(part["map"])[: len(baked.shares(part, 0)), :, 1] >= 128
    ).any()  # own curves
    for value in (0, 0.0123, 0.6181, 0.9911, 1):
        drawn = premultiplied(draw(baked, *places(baked, part), value))
        expected = baked.draw("hp", value)[part["y"] :, part["x"] :][: len(drawn), : drawn.shape[1]]
        assert abs(drawn - expected).max() <= 1.5
