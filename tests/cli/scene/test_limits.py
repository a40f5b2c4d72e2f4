"""Input that is too large, degenerate, or aimed outside its folder."""

import os
import resource
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    bar,
    clip,
    distance,
    draining,
    files,
    group,
    keys,
    peak_megabytes,
    ring,
    run,
    sabers,
    save,
    scene,
    still,
    store,
    sweep,
    tween,
    unsanitized,
)

BLADE = {"p0": [0, -0.5, 0], "p1": [0, 0.5, 0]}


def capped(*words, status=2, gigabytes=2):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (int(gigabytes * 2**30),) * 2)

    return run(*words, preexec_fn=limit, timeout=20, status=status).stderr


def names(count):
    return {f"v{i}": {} for i in range(count)}


TOO_MUCH = {
    "width: 16385 is outside 1–16384": lambda: scene(size=16385),
    "animation.frames: 1000001 is outside 1–1000000": lambda: scene(frames=1000001),
    "frames are over the limit of 1000000": lambda: scene(ring(size=tween(0, 1, duration=1e6))),
    "4097 layers are over the limit of 4096": lambda: scene(*[ring()] * 4097),
    "1025 blades are over the limit of 1024": lambda: scene(sabers(*[BLADE] * 1025)),
    "1025 solids are over the limit of 1024": lambda: scene(
        sabers(solids=[{"type": "box"}] * 1025)
    ),
    "100001 keys are over the limit of 100000": lambda: scene(ring(size=keys(*[(0, 0)] * 100001))),
    "20001 variants from 1 lists are over the limit of 20000": lambda: scene(variants=names(20001)),
    "1e+30 variants": lambda: scene(variants=[names(1000)] * 10),
    "over the limit of 10000000": lambda: scene(frames=1000000, variants=names(5000)),
    "over the limit of 512 MiB": lambda: scene(*[ring()] * 4096, variants=names(20000)),
    "over the limit of 16 MiB": lambda: {**scene(), "$schema": "x" * 2**24},
    "blurs and shadows need more memory than the limit of 384 MiB": lambda: scene(
        ring(blur=12, repeat=16000), size=1024
    ),
    "rect.2: 1e+30 is outside": lambda: scene(ring(rect=[0, 0, 1e30, 1])),
}


@unsanitized
@pytest.mark.parametrize("expected", TOO_MUCH)
def test_past_a_limit_is_a_quick_refusal(expected):
    assert expected in capped("render", save("s.json", TOO_MUCH[expected]()))
    assert files() == ["s.json"]


@unsanitized
def test_deep_nesting_endless_input_and_a_huge_image():
    Path("s.json").write_text("[" * 100000)
    assert "nesting is deeper than the limit of 32" in capped("validate", "s.json")
    assert "16 MiB" in capped("validate", "/dev/zero")
    content = bytearray(Path(store("i.png", [[0]])).read_bytes())
    content[16:24] = struct.pack(">II", 60000, 60000)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    Path("i.png").write_bytes(content)
    assert "60000×60000 is over the limit" in capped(
        "validate", save("s.json", scene(sweep(image="i.png")))
    )
    assert "not a valid PNG" in capped("validate", save("s.json", scene(sweep(image="/dev/zero"))))


@unsanitized
def test_the_largest_canvas_fits_2_gb_and_less_is_an_error():
    words = [
        "render",
        save("s.json", draining(2, size=16384)),
        "--format=raw",
        "-o",
        os.devnull,
        "--threads=2",
    ]
    capped(*words, status=0)
    assert "out of memory" in capped(*words, gigabytes=0.5)


@unsanitized
def test_a_narrow_blur_under_a_wide_one_needs_little_memory():
    content = scene(group(bar(rect=[-5000, -5000, 10000, 10000], blur=1), blur=1000), size=16)
    assert peak_megabytes("render", save("s.json", content)) < 50


@unsanitized
def test_blurs_past_half_the_limit_keep_no_surface_and_have_the_same_pixels():
    moving = ring(rect=[30, 40, 90, 80], gradient=["red", "#00f8"], amount=tween(0.2, 1))
    shown = [sweep(color="#123"), moving | {"blur": 11}, group(moving, blur=0.7, offset=[200, 0])]
    shown += [moving | {"offset": [0, 420], "shadow": {"blur": 2, "offset": [40.5, -9]}}]
    shown += [group(moving | {"blur": 3}, blur=2, offset=[300, 300])]
    small = [sweep(blur=1, rect=[0, 0, 8, 8], repeat=700)]  # which leave no room for the rest
    crowded = scene(sweep(blur=1, repeat=100), *small, *shown, size=512, frames=3)
    assert (clip(crowded, "--threads=1") == clip(scene(*shown, size=512, frames=3))).all()
    assert peak_megabytes("render", save("s.json", crowded), "--frame=0") < 200


@unsanitized
def test_hidden_blurs_give_their_memory_back():
    layer = sweep(blur=1, repeat=60, opacity="=frame == i")
    content = scene(layer, size=1024, frames=60)
    words = ["--threads=1", "--format=raw", "-o", os.devnull]
    assert peak_megabytes("render", save("s.json", content), *words) < 100


@pytest.mark.parametrize(
    "layer",
    [
        sabers(BLADE, camera={"position": [0, 0, 0], "target": [0, 0, -1]}),
        sabers({**BLADE, "radius": 0}, camera={"position": [0, 0.5, 0]}),
        sabers(BLADE, camera={"position": [0, 3, 0]}),
        sabers(BLADE, camera={"up": [0, 0, 0]}),
        sabers(BLADE, camera={"target": [0, 0, 3]}),
        sabers({**BLADE, "radius": 0, "halo_width": 0, "core_width": 0}, fog={"density": 1}),
        sabers({"p0": [0, -1e6, 0], "p1": [0, 1e6, 0]}),
        sabers(
            BLADE,
            solids=[
                {"type": "plane", "normal": [0, 0, 0]},
                {"type": "sphere", "radius": 0},
                {"type": "box", "size": 0},
            ],
        ),
        sabers(
            BLADE,
            solids=[{"type": "box", "size": 9}, {"type": "sphere", "radius": 4}],
            fog={"extinction": 1e-8},
        ),
    ],
)
@pytest.mark.parametrize("antialias", [False, True])
def test_degenerate_views_still_show_light_everywhere(layer, antialias):
    """A NaN would show as a black or clear pixel, or as a break in the symmetry."""
    pixels = still(layer, size=33, antialias=antialias)
    assert (pixels[..., 2] > 0).all() and (pixels[..., 3] > 0).all()
    assert distance(pixels, pixels[:, ::-1]) < 12


@pytest.mark.parametrize("kind", ["ring", "bar", "sweep", "sabers"])
def test_empty_and_distant_rects_draw_nothing(kind):
    for rect in ([5, 5, 0, 9], [5, 5, 1e-30, 1e-30], [1e6, -1e6, 9, 9]):
        assert not still({"type": kind, "rect": rect}).any()
    assert (still(sweep(rect=[-5e5, -5e5, 1e6, 1e6], scale=1000)) == 255).all()


@pytest.mark.parametrize("name", ["../up", "..", "a/b", "a\\b", "", "a\nb", "x" * 201])
def test_a_variant_cannot_leave_the_output_folder(name):
    save("in/s.json", scene(variants={name: {}}))
    for words in (
        ["render", "-o", "out/{variant}/x.png"],
        ["atlas"],
        ["check", "--golden=g", "--update"],
    ):
        assert "rename it" in run(*words, "in", status=2).stderr
    assert files() == ["in/s.json"]


def test_an_output_never_overwrites_an_input():
    save("icon.json", scene(sweep(image=store("icon.png", np.ones((2, 2))))))
    os.symlink("icon.png", "link.png")
    before = Path("icon.png").read_bytes()
    for words in (
        ["render"],
        ["render", "-o", "link.png"],
        ["render", "-o", "new/../icon.png"],
        ["render", "-o", "o/", "--cues=icon.json"],
        ["check", "--golden=.", "--update"],
        ["atlas", "-o", "icon"],
    ):
        assert "would overwrite an input" in run(*words, "icon.json", status=2).stderr
    assert Path("icon.png").read_bytes() == before
