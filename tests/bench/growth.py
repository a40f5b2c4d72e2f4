"""Inputs whose cost could grow faster than their size, each at one size and at ten times that."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from harness import ARCLIGHT, RAW, fresh, medians, peak_megabytes, row, table, timed
from scaling import Scene, followed_keys, text_pile

Command = list[object]
SWING = [0, 0, {"from": 40, "to": -40}]


def save(path: Path, layers: list[Scene], **top: object) -> Path:
    path.write_text(json.dumps({"width": 8, "height": 8, "layers": layers, **top}))
    return path


def blades(folder: Path, count: int) -> Command:
    fan = [{"position": [2 * i / count - 1, -0.7, 0], "rotation": SWING} for i in range(count)]
    layer = {"type": "sabers", "blades": fan, "trail": 0.2}
    return ["render", save(folder / "s.json", [layer], animation={"frames": 30}), *RAW]


def pictures(folder: Path, count: int) -> Command:
    for i in range(count):
        Image.new("RGB", (2, 2), (i % 256, i // 256, 0)).save(folder / f"{i}.png")
        save(folder / f"{i}.json", [{"type": "image", "image": f"{i}.png"}])
    return ["validate", folder]


def followers(folder: Path, count: int) -> Command:
    leader = {"id": "leader", "type": "bar", "amount": {"from": 0, "to": 1, "duration": 1}}
    layers: list[Scene] = [
        {"id": f"bar{i}", "type": "bar", "amount": {"follow": "leader.amount"}}
        for i in range(count - 1)
    ]
    return ["validate", save(folder / "s.json", [*layers, leader])]


def overrides(folder: Path, count: int) -> Command:
    layers: list[Scene] = [{"id": f"bar{i}", "type": "bar"} for i in range(count)]
    variant = {f"bar{i}.amount": i / count for i in range(count)}
    return ["validate", save(folder / "s.json", layers, variants={"all": variant})]


def webp_frames(folder: Path, count: int) -> Command:
    # It turns fast, so that no frame equals the one before and is merged with it.
    layer = {"type": "ring", "amount": 0.3, "rotation": {"from": 0, "to": 47 * count}}
    scene = save(folder / "s.json", [layer], animation={"frames": count})
    return ["render", scene, "-o", folder / "s.webp"]


def toggles(folder: Path, count: int, fit: bool) -> Command:
    # Over 11.5° a frame is a swing, for which the cues ask how far the blade is lit.
    spin = [0, 0, {"from": -10 * count, "to": 10 * count}]
    blade = {"toggles": [i / 30 for i in range(count)], "rotation": spin}
    layer = {"type": "sabers", "blades": [blade], "camera": {"fit": fit, "position": [0, 0, 5]}}
    scene = save(folder / "s.json", [layer], animation={"frames": count})
    return ["render", scene, "--frame=0", *RAW, *([] if fit else ["--cues", folder / "cues.json"])]


def table_rows(folder: Path, count: int) -> Command:
    rows = "".join(f"{i};0,{i % 7};{i % 3 - 1};0\n" for i in range(count))
    (folder / "t.csv").write_text(f"frame;x;y;z\n{rows}")
    blade = {"arc": True, "p0": [0, 0, 0], "p1": {"csv": "t.csv", "columns": ["x", "y", "z"]}}
    layer = {"type": "sabers", "blades": [blade], "camera": {"fit": True}}
    return ["validate", save(folder / "s.json", [layer], anchor="tip")]


def fitted_variants(folder: Path, count: int) -> Command:
    layer = {"type": "sabers", "blades": [{"id": "b"}], "camera": {"fit": "variants"}}
    variants = {f"v{i}": {"b.rotation": [0, 0, i]} for i in range(count)}
    return ["validate", save(folder / "s.json", [layer], variants=variants, anchor="hilt")]


def sparks(folder: Path, count: int) -> Command:
    crossed = [{"position": [0, -0.7, 0]}, {"p0": [-0.7, 0, 0], "p1": [0.7, 0, 0]}]
    layer = {"type": "sabers", "blades": crossed, "clash": {"sparks": count}}
    scene = save(folder / "s.json", [layer], width=256, height=256, animation={"frames": 30})
    return ["render", scene, *RAW]


def shared_picture(folder: Path, count: int) -> Command:
    Image.fromarray(np.full((2048, 2048, 4), 200, np.uint8)).save(folder / "big.png")
    scenes = [folder / str(i) / f"{i}.json" for i in range(count)]
    for scene in scenes:
        scene.parent.mkdir()
        save(scene, [{"type": "image", "image": "../big.png"}])
    return ["validate", *scenes]


def copies(folder: Path, count: int) -> Command:
    dot = {"type": "ring", "repeat": count, "rect": "=[random(i) * 500, i / n * 500, 12, 12]"}
    layers: list[Scene] = [{**dot, "amount": "=fract(t + i / n)"}]
    scene = save(folder / "s.json", layers, width=512, height=512, animation={"frames": 30})
    return ["render", scene, *RAW]


def params(folder: Path, count: int) -> Command:
    named = {f"p{i}": f"=p{i // 2} + 1" if i else 1 for i in range(count)}
    variant = {f"params.p{i}": i for i in range(0, count, 2)}
    return ["validate", save(folder / "s.json", [], params=named, variants={"all": variant})]


def components(folder: Path, count: int) -> Command:
    for i in range(count):
        save(folder / f"{i}.json", [{"type": "ring", "amount": "=hp"}], params={"hp": 1})
    layers: list[Scene] = [
        {"type": "scene", "scene": f"{i}.json", "params": {"hp": i / count}} for i in range(count)
    ]
    return ["render", save(folder / "s.json", layers), *RAW]


def includes(folder: Path, count: int) -> Command:
    for i in range(count):
        (folder / f"{i}.json").write_text(json.dumps({"params": {f"p{i}": i}}))
    return ["validate", save(folder / "s.json", [], include=[f"{i}.json" for i in range(count)])]


def blurred(folder: Path, rows: int, sigma: float = 4, is_flat: bool = True) -> Command:
    flat = {"type": "sweep", "amount": 0.7, "scale": 50}
    graded = {"type": "bar", "gradient": ["red", "blue"], "scale": 2}
    layer = {**(flat if is_flat else graded), "rotation": "=frame", "blur": sigma}
    scene = save(folder / "s.json", [layer], width=1000, height=rows, animation={"frames": 30})
    return ["render", scene, *RAW]


def screen_readers(folder: Path, count: int) -> Command:
    (folder / "s.gdshader").write_text(
        "shader_type canvas_item; uniform sampler2D below : hint_screen_texture;"
        "void fragment() { COLOR = 0.9 * texture(below, SCREEN_UV); }"
    )
    layers: list[Scene] = [
        {"type": "bar"},
        {"type": "shader", "shader": "s.gdshader", "repeat": count},
    ]
    return ["render", save(folder / "s.json", layers, width=128, height=128), *RAW]


def equal_noise(folder: Path, count: int) -> Command:
    (folder / "s.gdshader").write_text("shader_type canvas_item;")
    noise = {"noise": {"size": 1024}}
    layer = {"type": "shader", "shader": "s.gdshader", "image": noise, "repeat": count}
    return ["render", save(folder / "s.json", [layer]), *RAW]


def blurred_copies(folder: Path, count: int) -> Command:
    layer = {"type": "ring", "blur": 2, "repeat": count}
    return ["render", save(folder / "s.json", [layer], width=512, height=512), *RAW]


def curves(folder: Path, count: int) -> Command:
    path = "M0 0" + "".join(f"S{x} {y} {y} {x}" for x, y in scattered(count))
    layer = {"type": "shape", "path": path, "color": "red", "stroke": 2}
    return ["render", save(folder / "s.json", [layer], width=256, height=256), *RAW]


def scattered(count: int) -> list[list[float]]:
    return list(np.random.default_rng(1).uniform(0, 256, (count, 2)).round(1).tolist())


def letters(folder: Path, count: int) -> Command:
    words = "{frame}" + "HP (שלום 12) " * (count // 13)
    layer = {"type": "text", "text": words, "shrink": True, "outline": 1}
    scene = save(folder / "s.json", [layer], width=1024, height=32, animation={"frames": 30})
    return ["render", scene, *RAW]


def rendering(make: Callable[[int], Scene], folder: Path, count: int) -> Command:
    (folder / "s.json").write_text(json.dumps(make(count)))
    return ["render", folder / "s.json", *RAW, "--threads=1"]


INPUTS: list[tuple[str, int, Callable[[Path, int], Command]]] = [
    ("animated blades with a trail, on 8×8", 100, blades),
    ("scenes with a picture each, `validate`", 2000, pictures),
    ("layers that follow by id, `validate`", 400, followers),
    ("layers that a variant overrides by id, `validate`", 400, overrides),
    ("frames of WebP", 2000, webp_frames),
    ("toggles and frames, with `fit`", 10000, partial(toggles, fit=True)),
    ("toggles and frames, with `--cues`", 10000, partial(toggles, fit=False)),
    ("rows of a table, with `fit` and an `anchor`, `validate`", 10000, table_rows),
    ("variants with one fit, `validate`", 2000, fitted_variants),
    ("sparks a second, on 256×256", 100, sparks),
    ("folders that share `../big.png`, `validate`", 3, shared_picture),
    ("animated copies, on 512×512", 1600, copies),
    ("params, of which a variant overrides half, `validate`", 1600, params),
    ("components, each of its own file", 400, components),
    ("includes, `validate`", 1600, includes),
    ("blurred rows of 1,000 pixels", 400, blurred),
    ("blurred copies, on 512×512", 100, blurred_copies),
    ("shaders that read the screen, on 128×128", 100, screen_readers),
    ("copies of a shader with equal noise", 2, equal_noise),
    ("curves that cross, filled and stroked, on 256×256", 200, curves),
    ("letters in both directions, in one line", 1200, letters),
    ("keys and frames, all within a follower's duration", 1000, partial(rendering, followed_keys)),
    ("large outlined glyphs in a pile", 160, partial(rendering, text_pile)),
]


def main() -> None:
    table("Growth", "Input", "CPU s", "Time", "Peak MB")
    for label, count, make in INPUTS:
        small, large = ([ARCLIGHT, *make(fresh(f"growth_{n}"), n)] for n in (count, 10 * count))
        before, after = medians(partial(timed, small), partial(timed, large))
        row(
            f"{count:,} → {10 * count:,} {label}",
            f"{before.cpu:.3f} → {after.cpu:.3f}",
            f"**{after.cpu / before.cpu:.1f}×**",
            f"{peak_megabytes(small):.0f} → {peak_megabytes(large):.0f}",
        )


def blurs() -> None:
    sigmas = (0, 1, 4, 11, 12, 50, 200, 1000)
    table("Blur, CPU ms a frame", "σ", *(f"{sigma:,}" for sigma in sigmas))
    for label, is_flat in [("flat colours", True), ("a gradient", False)]:
        commands = [blurred(fresh(f"blur_{sigma}"), 1000, sigma, is_flat) for sigma in sigmas]
        timings = medians(*(partial(timed, [ARCLIGHT, *words]) for words in commands), runs=3)
        row(label, *(f"{1000 * timing.cpu / 30:.1f}" for timing in timings))
