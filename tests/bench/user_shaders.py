"""Shadertoy files, unedited, in arclight and on llvmpipe. They are kept outside the project."""

import json

import numpy as np
from PIL import Image

from harness import (
    ARCLIGHT,
    BUILD,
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

FOLDER = SHARED / "bench"
NAMES = ("donut", "orb", "flame", "march")
# What the peer's uniforms are to a Shadertoy.
WRAPPER = """#version 130
uniform vec2 size;
uniform vec4 u[4];
#define iTime u[0].x
#define iResolution vec3(size, 1)
%s
void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }
"""


class Contest:
    def __init__(self, name: str) -> None:
        self.name, self.path = name, FOLDER / f"{name}.json"
        scene = json.loads(self.path.read_text())
        self.size, self.animation = (scene["width"], scene["height"]), scene["animation"]
        self.wrapped = fresh("wrapped") / "shader.frag"
        self.wrapped.write_text(WRAPPER % (FOLDER / f"{name}.frag").read_text())

    def peer_words(self, output: object = "-") -> list[object]:
        return [BUILD / "peer", self.wrapped, *self.size, "-", output]

    def peer(self, frames: range, output: object = "-") -> Timing:
        uniforms = np.zeros((len(frames), 16), np.float32)
        uniforms[:, 0] = np.array(frames) / self.animation["fps"]
        return Timing(*map(float, run(self.peer_words(output), stdin=uniforms.tobytes()).split()))

    def check_same_picture(self) -> None:
        frame = self.animation["frames"] // 3
        self.peer(range(frame, frame + 1), fresh("peer"))
        run([ARCLIGHT, "render", self.path, "--frame", frame, "-o", fresh("ours") / "frame.png"])
        theirs = np.asarray(Image.open(WORK / "peer/0000.png"), float)[::-1]
        ours = np.asarray(Image.open(WORK / "ours/frame.png").convert("RGBA"), float)
        weights = np.dstack([ours[..., 3] / 255] * 3 + [np.ones(ours.shape[:2])])
        share = (abs((ours - theirs) * weights).max(axis=-1) > 2).mean()
        if share > 0.001:  # a hard edge may fall either way
            raise SystemExit(
                f"the peer draws another {self.name}: {share:.2%} of the pixels differ"
            )

    def measure(self, isas: list[str]) -> list[float]:
        """Prints its row, and returns the ratios."""
        frames = self.animation["frames"]
        theirs, their_start, our_start, *ours = medians(
            lambda: self.peer(range(frames)),
            lambda: timed(self.peer_words()),
            lambda: timed([ARCLIGHT, "validate", self.path]),
            *(
                lambda isa=isa: timed([ARCLIGHT, "render", self.path, "--isa", isa, *RAW])
                for isa in isas
            ),
        )
        pixels = self.size[0] * self.size[1] * frames / 1e6
        seconds = [timing.wall - our_start.wall for timing in ours]
        row(
            self.name,
            f"{pixels / theirs.wall:.0f}",
            *(f"{pixels / own:.0f}, **{theirs.wall / own:.1f}×**" for own in seconds),
            f"{our_start.wall:.2f}",
            f"{their_start.wall:.2f}",
        )
        return [theirs.wall / own for own in seconds]


def main() -> None:
    if not FOLDER.is_dir():
        print(f"\nUsers' shaders were not measured: there is no {FOLDER}. Name it with SHARED=.")
        return
    isas = compared_isas()
    table("Users' shaders", "Shader", "Peer Mpx/s", *isas, "Start-up s", "Peer's s")
    ratios = []
    for name in NAMES:
        contest = Contest(name)
        contest.check_same_picture()
        ratios.append(contest.measure(isas))
    means = np.exp(np.log(ratios).mean(axis=0))
    row("geometric mean", "", *(f"**{mean:.1f}×**" for mean in means), "", "")
