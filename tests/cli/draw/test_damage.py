"""What depends on all of a tile comes out the same when only a part of that is drawn again."""

from pathlib import Path

import numpy as np
from conftest import bar, clip, image, run, sabers, save, scene, shader, store

TILE = 32


def test_a_blend_that_clamps_a_tile():
    Path("glow.gdshader").write_text(
        "shader_type canvas_item; render_mode blend_premul_alpha;"
        "void fragment() { COLOR = vec4(0.8, 0.8, 0.8, 0.1); }"
    )
    # Twice that light is brighter than white, until something in its tile is added.
    layers = [shader("glow.gdshader"), shader("glow.gdshader")]
    corner = bar(rect=[1, 1, 4, 4], blend="add")
    shade = bar(rect=[16, 16, 14, 14], color="black", opacity="=0.5 + frame / 10")
    content = scene(*layers, corner, shade, size=TILE, frames=2, background="black")
    assert (clip(content, "--threads", 1)[1] == clip(content, "--frame", 1)[0]).all()


def test_a_warning_that_counts_the_pixels_of_a_tile():
    """Light on four pixels at the canvas's edge is no cut yet. The second frame opens four more."""
    plate = np.full((TILE, TILE, 4), 255)
    plate[0, 2:6] = plate[0, 26:30] = 0
    lid = bar(rect=[25, -1, 6, 3], opacity="=1 - frame")
    fog = sabers({"p0": [0, -0.2, 0], "p1": [0, 0.2, 0], "intensity": 0.5})
    save("s.json", scene(image(store("plate.png", plate)), lid, fog, size=TILE, frames=2))

    def warns(*flags):
        return (
            "touches the border"
            in run("render", "s.json", "-o", "out/", "--threads=1", *flags).stderr
        )

    assert not warns("--frame=0") and warns("--frame=1") and warns()
