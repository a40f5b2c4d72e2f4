"""Godot's render modes, on what has alpha of its own."""

from pathlib import Path

import numpy as np
import pytest
from conftest import (
    bar,
    clip,
    component,
    distance,
    group,
    ring,
    save,
    scene,
    shader,
    still,
    sweep,
    tween,
)
from restacking import split

BANDS = "if (UV.y > 0.75) { discard; } COLOR = vec4(0.2, 0.8, 0.4, floor(UV.y * 4.0) * 0.5);"
RED, CLEAR = [255, 0, 0, 255], [0, 0, 0, 0]


def blending(mode, body=BANDS, **fields):
    text = f"shader_type canvas_item; render_mode blend_{mode}; void fragment() {{ {body} }}"
    Path(f"{mode}.gdshader").write_text(text)
    return shader(f"{mode}.gdshader", **fields)


def eraser(**fields):
    return blending("disabled", "COLOR = vec4(0.0);", **fields)


# What Godot 4.6.3 leaves in a transparent viewport, with Forward+ and Compatibility alike: the four
# bands on an opaque colour, and their alphas on one of alpha 153 and on nothing.
GODOT = {
    "mix": ("cc9999ff 80b27fff 33cc66ff cc9999ff", "99 cc ff 99", "00 80 ff 00"),
    "add": ("cc9999ff e5ffccff ffffffff cc9999ff", "99 d9 ff 99", "00 40 ff 00"),
    "sub": ("cc9999ff b23366bf 99003300 cc9999ff", "99 59 00 99", "00 00 00 00"),
    "mul": ("297a3d00 297a3d80 297a3dff cc9999ff", "00 4d 99 99", "00 00 00 00"),
    "premul_alpha": ("ffffffff 99ffb2ff 33cc66ff cc9999ff", "99 cc ff 99", "00 80 ff 00"),
    "disabled": ("33cc6600 33cc6680 33cc66ff cc9999ff", "00 80 ff 99", "00 80 ff 00"),
}


@pytest.mark.parametrize("dialect", ["godot3", "godot4"])
@pytest.mark.parametrize("mode", GODOT)
def test_a_render_mode_on_a_transparent_canvas_is_as_in_godot(mode, dialect):
    below = [sweep(color="#cc9999", rect=[0, 0, 1, 4]), sweep(color="#cc999999", rect=[1, 0, 1, 4])]
    pixels = still(*below, blending(mode, dialect=dialect), size=(3, 4))
    colors, *alphas = (np.array(list(bytes.fromhex(text))) for text in GODOT[mode])
    assert distance(pixels[:, 0], colors.reshape(4, 4)) <= 1
    assert abs(pixels[:, 1:, 3].T - alphas).max() <= 1


@pytest.mark.parametrize("mode", ["mix", "add", "disabled"])
def test_a_shader_on_nothing_shows_its_colour(mode):
    assert still(blending(mode), size=4)[2, 0].tolist() == [51, 204, 102, 255]


@pytest.mark.parametrize("mode, blend", [("add", "add"), ("mul", "multiply")])
def test_the_blend_of_a_layer_keeps_all_of_its_light_on_nothing(mode, blend):
    own = still(blending(mode), size=4)[1, 0].tolist()
    assert own == ([102, 255, 204, 64] if mode == "add" else CLEAR)
    kept = still(blending(mode, blend=blend), size=4)[1, 0].tolist()
    assert kept == [51, 204, 102, 128 if mode == "add" else 255]


def test_an_opaque_background_has_no_alpha_to_lose_even_in_a_component():
    content = scene(bar(), blending("disabled"), blending("sub"), size=4, background="red")
    alone = clip(content)[0]
    assert (alone[..., 3] == 255).all()
    assert (still(component(save("c.json", content)), size=4) == alone).all()
    fading = scene(eraser(), size=1, frames=2, background=tween("red", "#ff000080"))
    assert clip(fading)[:, 0, 0].tolist() == [[0, 0, 0, 255], CLEAR]


def test_it_cuts_only_its_own_group():
    assert (still(group(bar(), eraser()), background="red") == RED).all()
    assert (still(bar(color="red"), group(eraser())) == RED).all()


@pytest.mark.parametrize(
    "fields",
    [
        {"opacity": 0.25},
        {"rect": [8.25, 9.5, 20, 21], "rotation": 30, "samples": 4},
        {"mask": ring()},
        {"mask": ring(), "invert_mask": True, "opacity": 0.5},
        {"rect": [16, 16, 30, 30], "blur": 3},
        {"rect": [16, 16, 30, 30], "blur": 14, "mask": ring(thickness=20)},
    ],
    ids="+".join,
)
@pytest.mark.parametrize("mode", ["disabled", "mul"])
def test_it_cuts_as_much_as_an_opaque_shader_would_cover(mode, fields):
    cover = still(blending("mix", "COLOR = vec4(1.0);", **fields))[..., 3]
    left = still(sweep(), blending(mode, "COLOR = vec4(0.0);", **fields))[..., 3]
    assert ((0 < cover) & (cover < 255)).any() and abs(left + cover - 255).max() <= 1


def test_its_shadow_lies_on_what_is_below():
    layer = blending("disabled", "COLOR = vec4(0.0, 1.0, 0.0, 1.0);", rect=[0, 0, 1, 1])
    pixels = still(sweep(color="red"), layer | {"shadow": {"offset": [1, 0]}}, size=(3, 1))
    assert pixels[0].tolist() == [[0, 255, 0, 255], [127, 0, 0, 255], RED]


def test_the_blend_of_a_layer_cuts_nothing():
    assert (still(sweep(color="red"), eraser(blend="add")) == RED).all()


def test_the_screen_shows_the_hole():
    body = "COLOR = vec4(vec3(texture(below, SCREEN_UV).a), 1.0);"
    head = "shader_type canvas_item; uniform sampler2D below : hint_screen_texture;"
    Path("alpha.gdshader").write_text(f"{head} void fragment() {{ {body} }}")
    pixels = still(sweep(), eraser(rect=[0, 0, 1, 1]), shader("alpha.gdshader"), size=(2, 1))
    assert pixels[0, :, 0].tolist() == [0, 255]


def moving_hole(**fields):
    hole = eraser(rect=[0, 100, 20, 20], offset=tween([0, 0], [200, 9]), **fields)
    return scene(bar(gradient=["red", "blue"]), hole, size=256, frames=8)


@pytest.mark.parametrize("fields", [{}, {"blur": tween(0, 4)}, {"mask": ring(thickness=90)}])
def test_a_moving_hole_leaves_no_trace(fields):
    frames = clip(moving_hole(**fields), "--threads=1")
    assert frames[1, ..., 3].min() == 0
    for i in (1, 7):
        assert (frames[i] == clip(moving_hole(**fields), f"--frame={i}")[0]).all()


def test_parts_keep_a_hole_with_what_it_cuts():
    content = moving_hole()
    content["layers"].append(ring(rect=[0, 0, 30, 30], amount=tween(0, 1)))
    assert len(split(content)[0]) > 1
