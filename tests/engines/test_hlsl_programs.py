"""Random HLSL, beside what vkd3d makes of it. PROGRAMS= tries more."""

import os
import subprocess
from pathlib import Path

import pytest
from conftest import clip, load, save, scene, shader
from hlsl_programs import SIDE, hlsl_program

JUDGE = os.environ.get("HLSL_JUDGE")


@pytest.mark.skipif("SKIP_CONFORMANCE" in os.environ and not JUDGE, reason="no vkd3d")
def test_random_programs_give_the_pixels_of_vkd3d():
    """vkd3d miscompiles about one in 50, so where they differ, the program's own model decides."""
    programs = [hlsl_program(seed) for seed in range(int(os.environ.get("PROGRAMS", 30)))]
    scenes = [scene(shader(f"{seed}.hlsl"), size=SIDE) for seed in range(len(programs))]
    for seed, (text, _) in enumerate(programs):
        Path(f"{seed}.hlsl").write_text(text)
    paths = [save(f"{seed}.json", content) for seed, content in enumerate(scenes)]
    assert subprocess.check_output([f"{JUDGE}/shoot", "theirs", *paths], text=True) == ""
    differing = []
    for seed, (_, levels) in enumerate(programs):
        ours = clip(scenes[seed])[0]
        assert abs(ours[..., :3] - levels).max() <= 0.51, seed
        differing += [seed] if abs(ours - load(f"theirs/{seed}.png")).max() > 1 else []
    assert len(differing) <= len(programs) / 10, differing
    print("vkd3d differs on", differing)
