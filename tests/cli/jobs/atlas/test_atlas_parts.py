"""atlas --parts: which layers become parts, and how each format lists them."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from atlas_readers import numbers, read_css, read_godot, read_json, read_libgdx
from conftest import (
    ROOT,
    bar,
    component,
    draining,
    files,
    group,
    image,
    keys,
    premultiplied,
    ring,
    run,
    sabers,
    save,
    scene,
    shader,
    store,
    sweep,
    tween,
)
from restacking import memory, split, sprites
from scipy import ndimage
from wipes import Baked

SHADERS = {
    "screen.gdshader": "uniform sampler2D s: hint_screen_texture;"
    "void fragment() { COLOR = vec4(1.0 - texture(s, SCREEN_UV).rgb, 0.7); }",
    # Brighter than its alpha, its light would not fit in a part, and nothing would be split.
    "add.gdshader": "render_mode blend_add; void fragment() { COLOR = vec4(UV * 0.6, 0.5, 0.6); }",
    "time.gdshader": "void fragment() { COLOR = vec4(UV, fract(TIME * 7.0), 0.6); }",
}


@pytest.fixture(autouse=True)
def art(in_empty_folder):
    for name, code in SHADERS.items():
        Path(name).write_text("shader_type canvas_item;" + code)
    noise = np.random.default_rng(0).integers(0, 256, (64, 64, 4))
    store("haze.png", noise)
    store("plate.png", noise | [0, 0, 0, 255])


def random_layer(random, depth):
    def one_in(n):
        return random.integers(n) == 0

    def value(low, high):
        start, end = random.uniform(low, high, (2, *np.shape(low))).tolist()
        return tween(start, end) if one_in(9) else start

    if depth < 3 and one_in(3):
        layers = [random_layer(random, depth + 1) for _ in range(random.integers(1, 5))]
        layer = group(*layers)
        if one_in(3):
            name = f"c{random.integers(1 << 30)}.json"
            layer = component(save(name, scene(*layers, size=(72, 56))))
    else:
        color = value([0, 0, 0, 0.2], [1, 1, 1, 1])
        layer = [
            ring(amount=tween(0, 1), color=color),
            bar(amount=tween(1, 0), color=color),
            sweep(amount=value(0, 1), color=color),
            image("haze.png"),
            image("plate.png"),
            shader(str(random.choice(list(SHADERS)))),
            sabers({"length": value(0.5, 1), "flicker": int(one_in(2))}),
        ][random.choice(7, p=[0.15, 0.15, 0.2, 0.15, 0.2, 0.1, 0.05])]
        layer["rect"] = value([-8, -8, 6, 6], [45, 35, 70, 50])
    extras = {
        "opacity": value(0, 1),
        "rotation": value(-30, 30),
        "blur": value(0, 2),
        "blend": str(random.choice(["add", "screen", "multiply"])),
        "shadow": {"offset": value([-4, -4], [4, 4]), "blur": 1},
        "mask": ring(thickness=20, amount=value(0.3, 1)),
    }
    return layer | {key: extra for key, extra in extras.items() if one_in(12)}


@pytest.mark.parametrize("flags", [[], ["--premultiply"], ["--max-size=128", "--frames=0:19:2"]])
def test_parts_rebuild_the_frames_of_random_trees(flags):
    split_count = 0
    for seed in range(40):
        print("seed", seed)
        random = np.random.default_rng([seed, len(flags)])
        layers = [random_layer(random, 1) for _ in range(random.integers(2, 6))]
        background = ["#0000", "#0000", "#20406080", tween("red", "#00f8")][seed % 4]
        parts, _ = split(scene(*layers, size=(72, 56), frames=20, background=background), *flags)
        split_count += len(parts) > 1
    assert split_count >= 10


def needle(**fields):
    return bar(rect=[31, 8, 2, 24], anchor=[0.5, 1], rotation=tween(0, 330), **fields)


def dial(*layers):
    return scene(*layers, frames=40)


def is_still(parts):
    return [len(frames) == 1 for frames in parts]


@pytest.mark.parametrize("holder", ["none", "group", "component", "across"])
def test_still_layers_under_and_over_are_stored_once(holder):
    under, over = image("plate.png"), image("haze.png", opacity=0.3)
    layers = {
        "none": [under, under, needle(), over],
        "group": [group(group(under, needle()), over, rotation=90)],
        "component": [component(save("c.json", scene(under, needle(), over)))],
        "across": [under, group(under, needle(), over), over],
    }[holder]
    parts, share = split(dial(*layers))
    assert is_still(parts) == [True, False, True] and share < 0.2


@pytest.mark.parametrize(
    "layer",
    [
        sweep(color=tween("red", "blue"), blend="add"),
        sweep(color=tween("red", "blue"), blend="screen"),
        sweep(color=tween("red", "blue"), blend="multiply"),
        shader("add.gdshader", opacity=tween(0, 1)),
        shader("screen.gdshader", opacity=tween(0, 1)),
    ],
)
def test_what_depends_on_its_backdrop_stays_one_part(layer):
    split(dial(image("plate.png"), layer))
    assert sprites()["s"]["parts"] == [{"clip": "s", "x": 0, "y": 0}]
    assert Path("a.png").read_bytes() == Path("whole.png").read_bytes()


def test_a_blend_binds_only_the_layers_of_its_group():
    parts, share = split(dial(image("plate.png"), group(needle(), needle(blend="add"))))
    assert is_still(parts) == [True, False] and share < 0.2


def test_layers_stay_together_where_rounding_would_add_up():
    """Alone each veil rounds to nothing, but together they have 3 levels."""
    veil = sweep(color=[1, 1, 1, 0.49 / 255])
    dots = [sweep(rect=[9 * i, 9 * i, 4, 4], color=tween("red", "blue")) for i in range(7)]
    parts, _ = split(dial(*(layer for dot in dots for layer in (veil, dot))))
    assert sum(frames[0, 63, 0, 3] for frames in parts) == 3


def test_things_far_apart_are_separate_parts():
    blinkers = [
        sweep(rect=[at, at, 8, 8], color=tween(start, "white"))
        for at, start in [(0, "red"), (56, "blue")]
    ]
    for layers in (blinkers, [group(*blinkers, opacity=0.5)]):
        _, share = split(dial(*layers))
        # Each has a clear pixel around it, for a filter to fade into.
        assert [(p["x"], p["y"]) for p in sprites()["s"]["parts"]] == [(0, 0), (55, 55)]
        assert share < 0.1


def framed_bar(**whole):
    """Its fill is 40 % of it, and its number differs in every frame."""
    well, assets = [40, 16, 400, 40], ROOT / "scenes/assets"
    number = {"type": "text", "text": "{round(100 * hp)} / 100", "size": 24, "outline": 2}
    layers = [
        sweep(rect=well, color="#201010"),
        image(
            str(assets / "lava.png"),
            rect=well,
            slice_mode="tile",
            mask=bar(rect=well, amount="=hp", track_color="#0000"),
        ),
        image(
            str(assets / "frame.png"), rect=[8, 4, 464, 64], shadow={"offset": [0, 3], "blur": 2}
        ),
        number,
    ]
    return scene(group(*layers, **whole), size=(480, 80), frames=101, params={"hp": tween(0, 1)})


@pytest.mark.parametrize("whole", [{}, {"shadow": {"offset": [0, 2], "blur": 1}}])
def test_a_framed_bar_with_a_number_takes_under_a_third(whole):
    assert split(framed_bar(**whole))[1] < 1 / 3


@pytest.mark.parametrize("direction", ["right", "left", "up", "down"])
def test_the_frames_of_a_wipe_are_crops_of_its_ends(direction):
    amount = keys((0, 0.5), (0.5, 1), (1.3, 0))
    mask = bar(amount=amount, direction=direction, track_color="#0004")
    assert split(dial(image("plate.png", mask=mask)), "--padding=0", "--extrude=0")[1] < 0.12


def test_every_format_tells_the_parts_and_their_places():
    content = scene(image("haze.png", rect=[3, 2, 55, 60]), needle(), frames=9, anchor=[0.25, 1])
    split(content, "--format=json,godot3,godot4,libgdx,css")
    parts, clips = sprites()["s"]["parts"], read_json()
    assert [part["clip"] for part in parts] == ["s_part0", "s_part1"] == list(clips)
    assert (
        clips == read_godot("a.godot3.tres") == read_godot("a.tres") == read_libgdx() == read_css()
    )
    frames, css = json.loads(Path("a.json").read_text())["frames"], Path("a.css").read_text()
    assert frames["s_part0"]["values"] == {}
    assert frames["s_part1_0008"]["values"] == {"layers.1.rotation": 330}
    assert re.search(r"^\.s, .* width: 64px; height: 64px;.* --parts: 2;", css, re.M)
    for index, (name, x, y) in enumerate(part.values() for part in parts):
        frame = frames.get(name) or frames[f"{name}_0003"]
        (w, h), anchor = frame["sourceSize"].values(), frame["anchor"]
        assert (x + anchor["x"] * w, y + anchor["y"] * h) == pytest.approx((16, 64), abs=1e-3)
        assert re.search(rf"^\.{name}, .* position: absolute; left: {x}px; top: {y}px;", css, re.M)
        for tres in ("a.tres", "a.godot3.tres"):
            assert f'{{"clip": "{name}", "offset": Vector2({x}, {y})}}' in Path(tres).read_text()
        gdx = re.search(rf"{name}\n.*?(origin.*?position.*?)\n", Path("a.atlas").read_text(), re.S)
        bottom = 64 - h - y
        assert numbers(gdx[1]) == [16 - x, -bottom, index, 2, x, bottom]


def test_cues_and_warnings_are_those_of_the_whole_sprite():
    blade = sabers({"toggles": [0.1]}, rect=[0, 0, 20, 20])
    cut_off = ring(rect=[44, 44, 20, 20], shadow={"offset": [9, 9]})
    save("s.json", dial(image("plate.png", rect=[0, 0, 50, 50]), blade, cut_off))
    whole, parted = (run("atlas", "s.json", "-q", "-o", *w).stderr for w in ("w", ["a", "--parts"]))
    cues = [json.loads(Path(name).read_text())["cues"] for name in ("w.json", "a.json")]
    assert "warning" in whole and whole == parted and cues[0] == cues[1] != []
    assert len(sprites()["s"]["parts"]) > 1


def test_parts_have_the_same_bytes_on_any_number_of_threads():
    for threads in "13":
        path = ROOT / "scenes/textured_bar.json"
        run("atlas", path, "--parts", "--scale=0.5,1", "--threads", threads, "-o", f"{threads}/a")
    assert all(Path("1", f).read_bytes() == Path("3", f).read_bytes() for f in files("1"))


def test_whole_frames_are_kept_if_they_pack_smaller():
    """Each still is one of the clip's whole frames, which then cost nothing more."""
    layers = [image("plate.png"), sweep(rect=[0, 0, 9, 9], color="=[k / 9, 0, 0]")]
    stills = {f"v{i}": {"params.k": i} for i in range(9)}
    save("stills.json", scene(*layers, params={"k": 0}, variants=stills))
    assert split(scene(*layers, params={"k": "=frame"}, frames=9))[1] < 0.5
    run("atlas", "s.json", "stills.json", "-o", "whole")
    run("atlas", "s.json", "stills.json", "-o", "a", "--parts")
    assert memory("a") == memory("whole")
    assert sprites()["s"]["parts"] == [{"clip": "s", "x": 0, "y": 0}]


@pytest.mark.parametrize(
    "words, expected",
    [
        (["--grid"], "keeps them whole"),
        (["--from=."], "frames of --from are whole"),
        (["s_part0.json"], "s_part0"),
    ],
)
def test_refusals_write_nothing(words, expected):
    save("s.json", dial(image("plate.png"), needle()))
    save("s_part0.json", draining())
    before = files()
    assert expected in run("atlas", "s.json", "--parts", *words, status=2).stderr
    assert files() == before


def test_the_summary_tells_the_texture_memory():
    save("s.json", scene(sweep(color=tween("red", "blue")), size=500, frames=3))
    assert "3 MB of texture memory" in run("atlas", "s.json", "--columns=3").stderr
    assert "30 kB of texture memory" in run("atlas", "s.json", "--columns=3", "--scale=0.1").stderr


@pytest.mark.parametrize(
    "name", ["textured_bar", "hearts", "dial", "cooldown", "pop_in", "flame", "saber_spin"]
)
def test_parts_are_suggested_when_they_halve_the_memory(name):
    path = ROOT / "scenes" / f"{name}.json"
    advice = run("atlas", path, "-o", "whole", "--compression=fast").stderr
    result = run("atlas", path, "-o", "a", "--parts", "--compression=fast").stderr
    share = memory("a") / memory("whole")
    assert ("--parts" in advice) == (share <= 0.5)
    assert f": {np.ceil(100 * share):.0f}% of the " in result and "--parts" not in result


def filtered(baked, name, index, scale, shift):
    """As a GPU draws quads with a bilinear filter, in premultiplied levels."""
    size = (
        baked.frames[baked.clips[name][0]]["sourceSize"]
        if name in baked.clips
        else baked.sprites[name]["size"]
    )
    y, x = (np.mgrid[: int(size["h"] * scale), : int(size["w"] * scale)] + 0.5) / scale - shift
    screen = np.zeros((*x.shape, 4))
    for part in baked.sprites[name]["parts"] if baked.sprites else [{"clip": name, "x": 0, "y": 0}]:
        frames = baked.clips[part["clip"]]
        frame = baked.frames[frames[min(index, len(frames) - 1)]]
        box, trim = frame["frame"], frame["spriteSourceSize"]
        u, v = x - part["x"] - trim["x"], y - part["y"] - trim["y"]
        at = [v + box["y"] - 0.5, u + box["x"] - 0.5]
        page = premultiplied(baked.pages[frame["image"]])
        top = np.dstack(
            [ndimage.map_coordinates(page[..., c], at, order=1, mode="nearest") for c in range(4)]
        )
        top *= ((u >= 0) & (u < box["w"]) & (v >= 0) & (v < box["h"]))[..., None]
        screen = top + screen * (1 - top[..., 3:] / 255)
    return screen


@pytest.mark.parametrize("flags", [[], ["--no-trim"]])
@pytest.mark.parametrize(
    "layer",
    [
        ring(radius=56, thickness=22, cap="round", track_color="#0005", amount=tween(0, 1)),
        ring(radius=56, thickness=22, track_color="#0000", amount=tween(0, 1)),
        bar(
            rect=[4, 40, 120, 30], gradient=["red", "blue"], track_color="#0005", amount=tween(0, 1)
        ),
    ],
    ids=["ring", "bare", "bar"],
)
def test_a_cut_leaves_no_seam_under_a_filter(layer, flags):
    save("s.json", scene(layer, size=128, frames=101))
    run("atlas", "s.json", "--parts", "-o", "parts", *flags)
    run("atlas", "s.json", "--no-trim", "-o", "whole")
    parts, whole = Baked("parts"), Baked("whole")
    assert len(parts.sprites["s"]["parts"]) > 1
    for index in (0, 12, 25, 26, 49, 50, 75, 100):
        for scale, shift in ((1, 0.37), (1.7, 0.1)):
            drawn, expected = (
                filtered(baked, "s", index, scale, shift) for baked in (parts, whole)
            )
            # The outermost pixels of a trimmed sprite have a hard edge.
            inside = ndimage.binary_erosion(
                box_around(filtered(whole, "s", 100, scale, shift)), iterations=2
            )
            assert abs(drawn - expected)[inside].max() < 0.01


def box_around(pixels):
    shown = pixels[..., 3] > 0
    return np.outer(shown.any(axis=1), shown.any(axis=0))


def test_untrimmed_parts_keep_their_rectangles():
    run("init", "ring", "-o", "s.json")
    run("atlas", "s.json", "--parts", "--no-trim", "-o", "a")
    baked = Baked("a")
    assert not any(frame["trimmed"] for frame in baked.frames.values())
    assert baked.bytes < 1.5e6
