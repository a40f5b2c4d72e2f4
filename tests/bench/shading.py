"""arclight beside the same math as a fragment shader on llvmpipe."""

import json
import re
from typing import Any

import numpy as np
from PIL import Image, ImageColor

from harness import (
    BUILD,
    HERE,
    RAW,
    SCENES,
    WORK,
    Timing,
    folder_bytes,
    fresh,
    medians,
    render,
    row,
    run,
    table,
)

FAST = ["--compression", "fast"]


def load(name: str) -> Any:
    return json.loads(re.sub("//.*", "", (SCENES / f"{name}.json").read_text()))


def megapixels(name: str) -> float:
    scene = load(name)
    return float(scene["width"] * scene["height"] * scene["animation"]["frames"] / 1e6)


def uniforms(name: str, frame: int) -> bytes:
    scene = load(name)
    layer, t = scene["layers"][0], frame / (scene["animation"]["frames"] - 1)

    def now(value: Any) -> Any:
        if isinstance(value, dict):
            return np.multiply(value["from"], 1 - t) + np.multiply(value["to"], t)
        return value

    if name == "ring":
        values = [now(layer[key]) for key in ("size", "inner_ratio", "amount", "target")]
        for key in ("color", "target_color"):
            values += [level / 255 for level in ImageColor.getrgb(layer[key] + "ff")]
    elif name == "sweep":
        values = [now(layer["angle"]) / 360]
    else:
        ends = [now(blade[end]) for blade in layer["blades"] for end in ("p0", "p1")]
        values = [number for end in ends for number in (*end, 0)]
    return np.array(values + [0] * (16 - len(values)), np.float32).tobytes()


def peer(name: str, to_png: bool, frames: range | None = None) -> Timing:
    scene = load(name)
    frames = frames or range(scene["animation"]["frames"])
    words = [BUILD / "peer", HERE / "shaders" / f"{name}.frag", scene["width"], scene["height"]]
    words += [SCENES / "sprite.raw" if name == "sweep" else "-", fresh("peer") if to_png else "-"]
    return Timing(
        *map(float, run(words, stdin=b"".join(uniforms(name, k) for k in frames)).split())
    )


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


def compare(name: str, to_png: bool, *ways: tuple[str, list[str]]) -> None:
    sizes = {}

    def ours(label: str, flags: list[str]) -> Timing:
        timing = render(name, *flags)
        sizes[label] = folder_bytes("ours")
        return timing

    measures = [lambda way=way: ours(*way) for way in ways]
    theirs, *timings = medians(lambda: peer(name, to_png), *measures, runs=3 if to_png else 5)
    pixels = megapixels(name)
    for (label, _), timing in zip(ways, timings):
        row(
            f"{name}, {label}",
            f"{pixels / timing.wall:,.0f}",
            f"{timing.wall:.3f} / {timing.cpu:.3f}",
            f"{pixels / theirs.wall:,.1f}",
            f"{theirs.wall:.2f} / {theirs.cpu:.2f}",
            f"**{theirs.wall / timing.wall:.1f}×**",
            f"{sizes[label] / folder_bytes('peer'):.0%}" if to_png else "",
        )


def main() -> None:
    for name in ("ring", "duel", "sweep"):
        check_same_picture(name)
    table(
        "Beside llvmpipe",
        "Work",
        "Mpx/s",
        "Wall / CPU s",
        "Peer Mpx/s",
        "Peer wall / CPU s",
        "Ratio",
        "Bytes",
    )
    for name in ("ring", "duel", "sweep"):
        compare(name, False, ("raw", RAW))
    for name in ("ring", "duel"):
        compare(name, True, ("PNG fast", FAST), ("PNG default", []))
