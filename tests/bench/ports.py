"""The Windows program under Wine, and the npm package, beside the native build."""

import os
from collections.abc import Callable
from functools import partial

from harness import (
    ARCLIGHT,
    BUILD,
    ROOT,
    SCENES,
    Timing,
    Words,
    fresh,
    medians,
    row,
    table,
    timed,
)

WINDOWS = BUILD / "windows" / "user" / "arclight"
WASM = BUILD / "wasm" / "user" / "arclight"

# Frames enough for about a second with SSE2.
WORKS = [
    ("ring, raw", SCENES / "ring.json", 8000),
    ("duel, raw", SCENES / "duel.json", 150),
    ("sweep, raw", SCENES / "sweep.json", 16000),
    ("HUD, raw", SCENES / "hud.json", 1200),
    ("a flame shader, raw", ROOT / "scenes" / "flame.json", 1500),
    ("ring, PNG", SCENES / "ring.json", 3000),
]


def measure(program: Words, scene: os.PathLike[str], frames: int, to_png: bool) -> Timing:
    nowhere = "NUL" if WINDOWS in program else os.devnull
    output = ["-o", str(fresh("ours"))] if to_png else ["--format=raw", "-o", nowhere]
    length = f'--set=animation={{"frames": {frames}}}'
    return timed([program[0], "render", scene, length, *output, *program[1:]])


def main() -> None:
    programs: list[Words] = [[ARCLIGHT], [WINDOWS], [ARCLIGHT, "--isa=sse2"], [WASM]]
    columns = ["Native", "Windows", "SSE2", "WebAssembly", "Without start-up", "Its start-up"]
    table("Windows and WebAssembly, s", "Work", *columns)
    for label, scene, frames in WORKS:
        measures: list[Callable[[], Timing]] = [
            partial(measure, program, scene, count, "PNG" in label)
            for count in (frames, 2)
            for program in programs
        ]
        walls = [timing.wall for timing in medians(*measures, runs=3)]
        native, windows, sse2, wasm, _, _, sse2_start, wasm_start = walls
        row(
            label,
            f"{native:.2f}",
            f"{windows:.2f}, **{windows / native:.2f}×**",
            f"{sse2:.2f}",
            f"{wasm:.2f}, **{wasm / sse2:.2f}×**",
            f"**{(wasm - wasm_start) / (sse2 - sse2_start):.2f}×**",
            f"{wasm_start:.2f}",
        )
