"""The code of docs/engines.md, run in its engines."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, bar, clip, draining, image, load, ring, run, save, scene, store, tween
from godot import needs_godot4, run_godot3, run_godot4

FRAMES, FPS = 6, 12.5


def snippets(heading, language="js"):
    section = (ROOT / "docs/engines.md").read_text().split(f"## {heading}\n")[1].split("\n##")[0]
    return re.findall(rf"^```{language}\n(.*?)^```", section, re.M | re.S)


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


SHARES = [0.73, 0, 0.004, 0.5, 1]
GREY = 128
each_packing = pytest.mark.parametrize("flags", [[], ["--parts"], ["--parts", "--max-size=100"]])


def bake_gauge(flags, engine="json"):
    """A textured fill under glass, with a lamp. Gives what each share shows on grey."""
    noise = np.random.default_rng(0).integers(0, 256, (16, 80, 4))
    wipe = bar(rect=[5, 8, 80, 16], amount="=hp", track_color="#0000")
    content = scene(
        image(store("well.png", noise[::-1] | [0, 0, 0, 255]), rect=[5, 8, 80, 16]),
        image(store("fill.png", noise), rect=[5, 8, 80, 16], mask=wipe),
        image("fill.png", rect=[3, 5, 85, 22], opacity=0.3),
        ring(rect=[40, 1, 12, 12], color="=[hp, 1 - hp, 0]"),
        size=(90, 32),
        frames=101,
        params={"hp": tween(0, 1)},
    )
    words = ["atlas", save("health.json", content), f"--format={engine},css", "-o", "assets/ui"]
    run(*words, *flags)
    assert ("health_part2" in Path("assets/ui.css").read_text()) == bool(flags)
    frames = clip(content)[[round(100 * share) for share in SHARES]] / 255
    return np.round(255 * frames[..., :3] * frames[..., 3:] + GREY * (1 - frames[..., 3:]))


@each_packing
@pytest.mark.parametrize("engine", ["phaser", "web"])
def test_a_browser_shows_the_gauge_at_each_health(engine, flags):
    expected = bake_gauge(flags)
    code = snippets("Phaser")[:1] + snippets("In Phaser")
    if engine == "web":
        style = "<style>body { margin: 8px 16px; background: #808080; line-height: 0 }</style>"
        Path("page.html").write_text("<!doctype html>" + style + snippets("On the web", "html")[0])
    words = ["node", Path(__file__).with_name("gauge.mjs"), engine, json.dumps(SHARES), *code]
    subprocess.run(words, check=True, timeout=120)
    shots = [load(f"shot{i}.png")[8:40, 16:106, :3] for i in range(len(SHARES))]
    assert abs(shots - expected).max() <= 2


@needs_godot4
@each_packing
def test_godot4_draws_the_gauge_at_each_health(flags):
    expected = bake_gauge(flags, "godot4")
    Path("gauge.gd").write_text(snippets("In Godot", "gdscript")[0])
    Path("shares.json").write_text(json.dumps(SHARES))
    run_godot4("draw_gauge4.gd", draws=True)
    shots = [load(f"shot{i}.png")[:32, :90, :3] for i in range(len(SHARES))]
    assert abs(shots - expected).max() <= 2


@each_packing
def test_godot3_shows_the_gauge_at_each_health(flags):
    """Headless, Godot draws nothing. It tells what each sprite would draw, and where."""
    expected = bake_gauge(flags, "godot3")
    (code,) = snippets("In Godot", "gdscript")
    Path("gauge.gd").write_text(
        code.replace("Sprite2D", "Sprite").replace("sprite_frames", "frames")
    )
    Path("shares.json").write_text(json.dumps(SHARES))
    shown = json.loads(run_godot3("dump_gauge3.gd").split("GAUGE ")[1].splitlines()[0])
    for sprites, frame in zip(shown, expected, strict=True):
        screen = np.full(frame.shape, float(GREY))
        for page, x, y, w, h, left, top in sprites:
            pixels = load(f"assets/{page}")[y : y + h, x : x + w]
            below, alpha = screen[top : top + h, left : left + w], pixels[..., 3:] / 255
            below[:] = np.round(pixels[..., :3] * alpha + below * (1 - alpha))
        assert abs(screen - frame).max() <= 2
