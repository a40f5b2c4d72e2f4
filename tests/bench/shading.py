"""arclight beside the same math as a fragment shader on llvmpipe."""

import json
import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PIL import Image

from harness import (
    BUILD,
    HERE,
    RAW,
    SCENES,
    WORK,
    Timing,
    compared_isas,
    folder_bytes,
    fresh,
    medians,
    render,
    row,
    run,
    table,
)
from llvmpipe import Peer

FAST = ["--compression", "fast"]


def load(name: str) -> Any:
    return json.loads(re.sub("//.*", "", (SCENES / f"{name}.json").read_text()))


def megapixels(name: str) -> float:
    scene = load(name)
    return float(scene["width"] * scene["height"] * scene["animation"]["frames"] / 1e6)


def ray(turns: float) -> float:
    """What the shaders compare in place of an angle: from -1 at the top, clockwise to 3."""
    x, y = math.sin(turns * math.tau), -math.cos(turns * math.tau)
    rise = y / (abs(x) + abs(y))
    return rise if turns <= 0.5 else 2 - rise


def uniforms(name: str, frame: int) -> list[float]:
    scene = load(name)
    layer, t = scene["layers"][0], frame / (scene["animation"]["frames"] - 1)

    def now(value: Any) -> Any:
        if isinstance(value, dict):
            return np.multiply(value["from"], 1 - t) + np.multiply(value["to"], t)
        return value

    if name == "ring":
        values = [4 / now(layer["size"]), ray(now(layer["amount"])), ray(now(layer["target"]))]
    elif name == "sweep":
        values = [ray(now(layer["angle"]) / 360)]
    else:
        ends = [now(blade[end]) for blade in layer["blades"] for end in ("p0", "p1")]
        values = [number for end in ends for number in (*end, 0)]
    return values


def peer(name: str, to_png: bool, frames: range | None = None) -> Timing:
    scene = load(name)
    frames = frames or range(scene["animation"]["frames"])
    texture = SCENES / "sprite.raw" if name == "sweep" else "-"
    own = Peer(HERE / "shaders" / f"{name}.frag", (scene["width"], scene["height"]), texture)
    numbers = np.array([uniforms(name, frame) for frame in frames])
    return min(measure() for measure in own.on_each(numbers, fresh("peer") if to_png else "-"))


def check_same_picture(name: str) -> None:
    frame = load(name)["animation"]["frames"] // 3
    peer(name, True, range(frame, frame + 1))
    render(name, "--frame", frame, "--set", "antialias=false")
    pictures = []
    for folder in ("peer", "ours"):
        pixels = np.asarray(Image.open(next((WORK / folder).iterdir())).convert("RGBA"), float)
        pictures.append(np.dstack([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3]]))
    wrong = int((abs(pictures[0] - pictures[1]).max(axis=-1) > 2).sum())
    if wrong > 4:  # pixel centres that lie on a ray may fall either way
        raise SystemExit(f"the peer draws another {name}: {wrong} pixels differ by over 2 levels")


def cold(name: str, isa: str) -> Timing:
    return Timing(*map(float, run([BUILD / "cold", SCENES / f"{name}.json", isa]).split()))


def compare(name: str, to_png: bool, ways: dict[str, Callable[[str], Timing]]) -> None:
    sizes, isas = {}, compared_isas()

    def ours(label: str, isa: str) -> Timing:
        timing = ways[label](isa)
        sizes[label] = folder_bytes("ours")
        return timing

    measures = [partial(ours, label, isa) for label in ways for isa in isas]
    theirs, *timings = medians(lambda: peer(name, to_png), *measures, runs=3 if to_png else 7)
    frames = load(name)["animation"]["frames"]
    for label in ways:
        own, timings = timings[: len(isas)], timings[len(isas) :]
        row(
            f"{name}, {label}",
            f"{1000 * theirs.wall / frames:.3g}",
            *(f"{1000 * t.wall / frames:.3g}, **{theirs.wall / t.wall:.1f}×**" for t in own),
            f"{sizes[label] / folder_bytes('peer'):.0%}" if to_png else "",
        )


def rendered(name: str, flags: list[str], isa: str) -> Timing:
    return render(name, *flags, "--isa", isa)


def main() -> None:
    for name in ("ring", "duel", "sweep"):
        check_same_picture(name)
    table("Beside llvmpipe, ms a frame", "Work", "Peer", *compared_isas(), "Bytes")
    for name in ("ring", "duel", "sweep"):
        compare(name, False, {"raw": partial(rendered, name, RAW), "cold": partial(cold, name)})
    for name in ("ring", "duel"):
        ways = {"PNG fast": FAST, "PNG default": []}
        compare(name, True, {way: partial(rendered, name, flags) for way, flags in ways.items()})
