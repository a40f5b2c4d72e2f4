"""Gauges from Godot's own files, beside Godot's Movie Maker, and ten times the nodes."""

import os
import re
import shutil
import subprocess
from functools import partial
from pathlib import Path

from harness import (
    ARCLIGHT,
    RAW,
    ROOT,
    SHARED,
    Timing,
    fresh,
    medians,
    peak_megabytes,
    row,
    run,
    table,
    timed,
)

GODOT = SHARED / "godot4" / "godot"
SIDE, FRAMES = 256, 101
RENDERERS = ("gl_compatibility", "forward_plus")
GAUGES = {
    "plain": "Radial TextureProgressBar",
    "ring": "The same with a gradient",
    "bar": "ProgressBar with its percentage",
}
FILLER = """extends Range
func _process(_delta):
    ratio = Engine.get_process_frames() / 100.0
"""
BAR = """[gd_scene format=3]
[node name="Bar" type="ProgressBar"]
offset_right = 256.0
offset_bottom = 256.0
"""


def make_project() -> Path:
    """The example's ring and bar, at the size of the viewport."""
    project = fresh("game")
    shutil.copytree(ROOT / "scenes" / "godot", project, dirs_exist_ok=True)
    settings = project / "project.godot"
    settings.write_text(re.sub(r"(viewport_\w+)=\d+", rf"\1={SIDE}", settings.read_text()))
    for art in project.glob("art/ring*.svg"):
        size = f'width="{SIDE}" height="{SIDE}" viewBox="0 0 72 72"'
        art.write_text(art.read_text().replace('width="72" height="72"', size))
    (project / "fill.gd").write_text(FILLER)
    script = 'format=3]\n[ext_resource type="Script" path="res://fill.gd" id="fill"]\n'
    shaded = (project / "art/ring.svg").read_text()
    (project / "art/plain.svg").write_text(shaded.replace("url(#green)", "#4c4"))
    ring = (project / "ui/stamina.tscn").read_text()
    for name, text in (
        ("ring", ring),
        ("plain", ring.replace("ring.svg", "plain.svg")),
        ("bar", BAR),
    ):
        scripted = text.replace("format=3]\n", script) + 'script = ExtResource("fill")\n'
        (project / f"{name}.tscn").write_text(scripted)
    run([GODOT, "--headless", "--path", project, "--import"])
    return project


def ours(scene: Path) -> Timing:
    return timed([ARCLIGHT, "render", scene, f"--fill={FRAMES}", "-o", fresh("ours")])


def theirs(scene: Path, renderer: str) -> Timing:
    out = fresh("theirs")
    flags = ["--rendering-method", renderer, "--write-movie", out / "f.png", "--quit-after", FRAMES]
    timing = timed([GODOT, "--path", scene.parent, *flags, scene.name])
    assert len(list(out.glob("*.png"))) == FRAMES
    return timing


def beside_movie_maker() -> None:
    """One X server serves all runs, so that its start is not counted against Godot."""
    project, tools = make_project(), fresh("tools")
    (tools / "xvfb-run").write_text('#!/bin/sh\nshift\nexec "$@"\n')
    (tools / "xvfb-run").chmod(0o755)
    table(f"A gauge of {SIDE}×{SIDE} to {FRAMES} PNGs", "Gauge", "arclight", "Godot", "Ratio")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        before = dict(os.environ)
        os.environ.update(
            DISPLAY=f":{server.stdout.readline().strip()}", PATH=f"{tools}:{before['PATH']}"
        )
        try:
            for name, title in GAUGES.items():
                scene = project / f"{name}.tscn"
                own, *peers = medians(
                    partial(ours, scene), *(partial(theirs, scene, each) for each in RENDERERS)
                )
                row(
                    title,
                    f"{own.wall * 1000:.0f} ms",
                    f"{min(peers).wall:.2f} s",
                    f"{min(peers).wall / own.wall:.0f}×",
                )
        finally:
            server.terminate()
            os.environ.clear()
            os.environ.update(before)


def grid_of_bars(project: Path, count: int) -> Path:
    """Each is an instance of three nodes: a row, an icon and a bar."""
    head = (
        '[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://ui/life_bar.tscn"'
        ' id="a"]\n'
    )
    grid = '[node name="Grid" type="GridContainer"]\ncolumns = 30\n'
    bars = "".join(
        f'[node name="B{i}" parent="." instance=ExtResource("a")]\n' for i in range(count)
    )
    path = project / f"grid{count}.tscn"
    path.write_text(head + grid + bars)
    return path


def ten_times_the_nodes() -> None:
    project = fresh("grids")
    shutil.copytree(ROOT / "scenes" / "godot", project, dirs_exist_ok=True)
    table("Ten times the nodes, 5 frames", "Nodes", "Time", "Ratio", "Memory")
    counts = (60, 600, 6000)
    commands = [[ARCLIGHT, "render", grid_of_bars(project, n), "--fill=5", *RAW] for n in counts]
    times = [timing.wall for timing in medians(*(partial(timed, words) for words in commands))]
    for i, count in enumerate(counts):
        ratio = f"{times[i] / times[i - 1]:.1f}×" if i else ""
        row(3 * count, f"{times[i] * 1000:.0f} ms", ratio, f"{peak_megabytes(commands[i]):.0f} MB")


def main() -> None:
    beside_movie_maker()
    ten_times_the_nodes()
