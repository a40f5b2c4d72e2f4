"""Shadertoy files, unedited, in arclight and on llvmpipe. They are kept outside the project."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from harness import (
    ARCLIGHT,
    RAW,
    SHARED,
    WORK,
    Timing,
    compared_isas,
    fresh,
    medians,
    row,
    run,
    table,
    timed,
)
from llvmpipe import Peer

FOLDER = SHARED / "bench"
NAMES = ("donut", "orb", "flame", "march")
PNG_FRAMES = 60
# What the peer's uniforms are to a Shadertoy.
WRAPPER = """#version 130
uniform vec2 size;
uniform vec4 u[4];
#define iTime u[0].x
#define iResolution vec3(size, 1)
%s
void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }
"""


def share_that_differs(ours: Path, theirs: Path) -> float:
    """Of the pixels, by over 2 levels. The peer's rows run upwards."""
    own = np.asarray(Image.open(ours).convert("RGBA"), float)
    weights = np.dstack([own[..., 3] / 255] * 3 + [np.ones(own.shape[:2])])
    differences = (own - np.asarray(Image.open(theirs), float)[::-1]) * weights
    return float((abs(differences).max(axis=-1) > 2).mean())


def ours_without_start(
    scene: Path, isas: list[str], *peers: Callable[[], Timing]
) -> tuple[float, list[float]]:
    """The seconds of the faster peer, and arclight's for each instruction set."""
    start, *timings = medians(
        partial(timed, [ARCLIGHT, "validate", scene]),
        *(partial(timed, [ARCLIGHT, "render", scene, "--isa", isa, *RAW]) for isa in isas),
        *peers,
    )
    return min(timings[len(isas) :]).wall, [own.wall - start.wall for own in timings[: len(isas)]]


def print_speeds(name: str, megapixels: float, theirs: float, ours: list[float]) -> list[float]:
    """Returns the ratios."""
    speeds = (f"{megapixels / own:.0f}, **{theirs / own:.1f}×**" for own in ours)
    row(name, f"{megapixels / theirs:.0f}", *speeds)
    return [theirs / own for own in ours]


def print_means(ratios: list[list[float]]) -> None:
    row("geometric mean", "", *(f"**{mean:.1f}×**" for mean in np.exp(np.log(ratios).mean(axis=0))))


class Contest:
    def __init__(self, name: str) -> None:
        self.name, self.path = name, FOLDER / f"{name}.json"
        scene = json.loads(self.path.read_text())
        self.size, animation = (scene["width"], scene["height"]), scene["animation"]
        self.times = np.arange(animation["frames"])[:, None] / animation["fps"]
        wrapped = fresh(f"wrapped_{name}") / "shader.frag"
        wrapped.write_text(WRAPPER % (FOLDER / f"{name}.frag").read_text())
        self.peer = Peer(wrapped, self.size)

    def check_same_picture(self) -> None:
        frame = len(self.times) // 3
        self.peer.frames(self.times[frame : frame + 1], fresh("peer"))
        run([ARCLIGHT, "render", self.path, "--frame", frame, "-o", fresh("ours") / "frame.png"])
        share = share_that_differs(WORK / "ours/frame.png", WORK / "peer/0000.png")
        if share > 0.001:  # a hard edge may fall either way
            raise SystemExit(f"the peer draws another {self.name}: {share:.2%} of it differs")

    def raw(self, isas: list[str]) -> list[float]:
        theirs, ours = ours_without_start(self.path, isas, *self.peer.on_each(self.times))
        megapixels = self.size[0] * self.size[1] * len(self.times) / 1e6
        return print_speeds(self.name, megapixels, theirs, ours)

    def to_png(self, isas: list[str]) -> list[float]:
        def ours(isa: str) -> Timing:
            flags = ["--isa", isa, f"--frames=0:{PNG_FRAMES - 1}"]
            return timed([ARCLIGHT, "render", self.path, *flags, "-o", fresh("ours")])

        peers = self.peer.as_processes(self.times[:PNG_FRAMES], fresh("peer"))
        timings = medians(*(partial(ours, isa) for isa in isas), *peers, runs=3)
        theirs, own = min(timings[len(isas) :]).wall, [each.wall for each in timings[: len(isas)]]
        row(self.name, f"{theirs:.2f}", *(f"{each:.3f}, **{theirs / each:.0f}×**" for each in own))
        return [theirs / each for each in own]


def main() -> None:
    if not FOLDER.is_dir():
        print(f"\nUsers' shaders were not measured: there is no {FOLDER}. Name it with SHARED=.")
        return
    isas, contests = compared_isas(), [Contest(name) for name in NAMES]
    for contest in contests:
        contest.check_same_picture()
    table("Users' shaders, Mpx/s", "Shader", "Peer", *isas)
    print_means([contest.raw(isas) for contest in contests])
    table(f"The same to {PNG_FRAMES} PNGs, seconds of a whole process", "Shader", "Peer", *isas)
    print_means([contest.to_png(isas) for contest in contests])
