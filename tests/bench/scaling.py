"""arclight alone: other kinds of work, instruction sets, threads, and ten times the work."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from harness import (
    ARCLIGHT,
    RAW,
    ROOT,
    SCENES,
    Timing,
    compared_isas,
    fresh,
    medians,
    peak_megabytes,
    render,
    row,
    run,
    table,
    timed,
)
from shading import FAST, load, megapixels

Scene = dict[str, Any]


def gauge(index: int) -> Scene:
    """One of a HUD's styled gauges. Two in three move."""
    x, y = 20 + index % 8 * 157, 20 + index // 8 % 5 * 138
    amount = {"from": 0.05, "to": 1, "ease": "sine_in_out"} if index % 3 else 0.7
    look = {
        "amount": amount,
        "gradient": ["#21d4fd", "#ff3b30"],
        "outline": 2,
        "glow": 8,
        "segments": 1 + index % 4 * 2,
        "cap": "round",
    }
    if index % 2:
        return {"type": "bar", "rect": [x, y + 45, 135, 24], **look}
    return {
        "type": "ring",
        "rect": [x, y, 120, 120],
        "radius": 50,
        "thickness": 14,
        "arc": 300,
        **look,
    }


def hud(layers: int, frames: int) -> Scene:
    return {
        "width": 1280,
        "height": 720,
        "animation": {"frames": frames},
        "layers": [gauge(i) for i in range(layers)],
    }


def blades(count: int) -> Scene:
    fan = [
        {"position": [2.8 * i / count - 1.4, -0.7, 0], "rotation": [0, 0, {"from": 20, "to": -20}]}
        for i in range(count)
    ]
    return {**load("duel"), "layers": [{"type": "sabers", "blades": fan}]}


def followed_keys(count: int) -> Scene:
    """As many frames as keys, all of which lie within the follower's duration."""
    keys = [{"time": i / 1000, "value": i % 2, "ease": "hold"} for i in range(count)]
    layer = {
        "type": "bar",
        "target": {"keys": keys},
        "amount": {"follow": "target", "duration": 100},
    }
    return {"width": 8, "height": 8, "animation": {"frames": count, "fps": 1000}, "layers": [layer]}


def text_pile(count: int) -> Scene:
    """Large glyphs with an outline, a tenth of a pixel apart."""
    layer = {"type": "text", "text": "@" * count, "size": 140, "spacing": -139.9, "outline": 3}
    return {"width": 128, "height": 128, "layers": [layer]}


def write_scenes() -> None:
    lists = [
        {f"c{i}": {"layers.0.color": [i / 50, 0.8, 0.3]} for i in range(50)},
        {f"a{i}": {"layers.0.amount": i / 100} for i in range(100)},
    ]
    scenes = {
        "hud": hud(40, 120),
        "hud_400": hud(400, 120),
        "blades_2": blades(2),
        "blades_20": blades(20),
        "sprites": {"width": 64, "height": 64, "layers": [{"type": "ring"}], "variants": lists},
        "small": {"width": 128, "height": 128, "layers": [{"type": "ring", "amount": 0.7}]},
    }
    for name, scene in scenes.items():
        (SCENES / f"{name}.json").write_text(json.dumps(scene))


def seconds(timing: Timing) -> str:
    return f"{timing.wall:.3f} / {timing.cpu:.3f}"


def against_baseline(name: str, flags: list[str]) -> list[str]:
    """For each instruction set: seconds, and the gain on the program that BASELINE names."""
    programs = [ARCLIGHT, *filter(None, [os.environ.get("BASELINE")])]

    def measure(program: object, isa: str) -> Timing:
        words = ["render", SCENES / f"{name}.json", "-o", fresh("ours"), "--isa", isa, *flags]
        return timed([program, *words])

    cells = []
    for isa in compared_isas():
        ours, *others = medians(*(partial(measure, program, isa) for program in programs), runs=9)
        cells.append(seconds(ours) + "".join(f", **{t.wall / ours.wall:.1f}×**" for t in others))
    return cells


def other_work() -> None:
    (SCENES / "gallery").symlink_to(ROOT / "scenes")
    table("Other work, wall / CPU s", "Work", *compared_isas())
    works: list[tuple[str, str, list[str]]] = [
        ("HUD of 40 styled gauges, raw", "hud", RAW),
        ("the same, PNG files", "hud", []),
        ("duel with solids and extinction, raw", "duel_solids", RAW),
        ("the gallery's duel, raw", "gallery/saber_duel", RAW),
        ("the same without its trail", "gallery/saber_duel", [*RAW, "--set=duel.trail=0"]),
        ("5,000 sprites of 64×64, raw", "sprites", RAW),
        ("the same, PNG files", "sprites", []),
    ]
    for label, name, flags in works:
        row(label, *against_baseline(name, flags))
    folder = fresh("ours")
    names = iter(range(1000))
    (timing,) = medians(
        lambda: timed(
            [ARCLIGHT, "render", SCENES / "small.json", "-o", folder / f"{next(names)}.png"]
        ),
        runs=101,
    )
    print(f"\nA 128×128 still takes {timing.wall * 1000:.1f} ms as a whole process.")


def instruction_sets() -> None:
    names = ["ring", "duel", "sweep", "hud"]
    table("Instruction sets, raw, Mpx/s", "Set", *names)
    for isa in run([ARCLIGHT, "info"]).split("isa:")[1].split():
        timings = [
            medians(lambda: render(name, *RAW, "--isa", isa), runs=1 if isa == "scalar" else 3)[0]
            for name in names
        ]
        row(isa, *(f"{megapixels(name) / t.wall:,.0f}" for name, t in zip(names, timings)))


def two_processes(name: str, flags: list[str]) -> Timing:
    """The whole work twice over, on one thread each: what the machine itself can give."""
    words = [ARCLIGHT, "render", SCENES / f"{name}.json", "--threads=1", "-o"]
    folders = [fresh("ours"), fresh("twin")]
    with ThreadPoolExecutor() as pool:
        return max(pool.map(lambda folder: timed([*words, folder, *flags]), folders))


def threads() -> None:
    table(
        "Two threads against one",
        "Work",
        "One: wall / CPU s",
        "Two: wall / CPU s",
        "Gain",
        "Gain of two processes",
    )
    works: list[tuple[str, str, list[str]]] = [
        ("4K duel still, PNG default", "duel", ["--scale=3", "--frame=0"]),
        ("4K duel still, PNG fast", "duel", ["--scale=3", "--frame=0", *FAST]),
        ("duel sequence, PNG default", "duel", []),
        ("ring sequence, raw", "ring", [*RAW, "--set=animation.frames=3000"]),
    ]
    for label, name, flags in works:
        one, two, pair = medians(
            lambda: render(name, *flags, "--threads=1"),
            lambda: render(name, *flags, "--threads=2"),
            lambda: two_processes(name, flags),
            runs=7,
        )
        row(
            label,
            seconds(one),
            seconds(two),
            f"**{one.wall / two.wall:.2f}×**",
            f"{2 * one.wall / pair.wall:.2f}×",
        )


def render_peak(name: str, flags: list[str]) -> float:
    return peak_megabytes([ARCLIGHT, "render", SCENES / f"{name}.json", *RAW, *flags])


def ten_times() -> None:
    table("Ten times the work, raw", "Ten times the", "Time", "Peak MB before", "Peak MB after")
    works: list[tuple[str, str, str, list[str]]] = [
        ("pixels of the duel", "duel", "duel", ["--scale=3.1623"]),
        ("pixels of the ring", "ring", "ring", ["--scale=3.1623"]),
        ("frames of the ring", "ring", "ring", ["--set=animation.frames=6000"]),
        ("layers of the HUD", "hud", "hud_400", []),
        ("blades", "blades_2", "blades_20", []),
    ]
    for label, small, large, flags in works:
        before, after = medians(
            lambda: render(small, *RAW), lambda: render(large, *RAW, *flags), runs=3
        )
        row(
            label,
            f"**{after.wall / before.wall:.1f}×**",
            f"{render_peak(small, []):.0f}",
            f"{render_peak(large, flags):.0f}",
        )
