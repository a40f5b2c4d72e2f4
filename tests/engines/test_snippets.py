"""The code of docs/engines.md, run in its engines."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, draining, run, save

FRAMES, FPS = 6, 12.5


def snippets(heading):
    section = (ROOT / "docs/engines.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^```js\n(.*?)^```", section, re.M | re.S)


@pytest.mark.parametrize("engine, heading", [("phaser", "Phaser"), ("pixi", "PixiJS")])
@pytest.mark.parametrize("max_size, loop", [(4096, True), (80, True), (80, False)])
def test_the_clip_plays_at_its_rate_and_loops_if_it_should(engine, heading, max_size, loop):
    """On small pages, the clip starts after the first and spans several."""
    save("in/ammo.json", draining())
    save("in/stamina.json", draining(animation={"frames": FRAMES, "fps": FPS, "loop": loop}))
    run("atlas", "in", "-o", "assets/ui", f"--max-size={max_size}")
    assert Path("assets/ui-2.png").exists() == (max_size == 80)
    words = ["node", Path(__file__).with_name("snippets.mjs"), engine, *snippets(heading)]
    shown = json.loads(subprocess.check_output(words, timeout=120))
    ticks_a_frame = round(100 / FPS)
    middles = shown[ticks_a_frame // 2 :: ticks_a_frame]
    expected = [i % FRAMES if loop else min(i, FRAMES - 1) for i in range(2 * FRAMES)]
    assert middles == [f"stamina_{i:04}" for i in expected]
