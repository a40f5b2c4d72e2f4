"""Baked gauges, as a game would use them: Godot 4's scenes, and the example for PixiJS."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, clip, load, premultiplied, ring, run, sabers, save, scene, tween
from godot import needs_godot4, run_godot4
from wipes import FINE, Baked, fresh, moving_edge, on_grey

KIT = ["bar", "cooldown", "hearts", "hexagon", "orb", "speedometer"]
WHEEL = ring(
    radius=40,
    thickness=16,
    color="#33dd55",
    track_color="#00000055",
    cap="round",
    glow=6,
    amount=tween(0, 1),
)


def tweened(scenes, ratios, driver="opengl3", **job):
    """The screen at each ratio, and the gauges' slices of it."""
    save("job.json", {"scenes": [f"res://{name}" for name in scenes], "ratios": ratios, **job})
    output = run_godot4("tween_gauges4.gd", draws=True, driver=driver)
    rects = np.array(json.loads(output.split("RECTS ")[1].splitlines()[0]), int)
    places = [np.s_[y : y + h, x : x + w] for x, y, w, h in rects]
    return [load(f"shot{i}.png")[..., :3] for i in range(len(ratios))], places


@needs_godot4
def test_the_kit_lies_in_a_container_and_is_tweened():
    run(
        "atlas",
        *(ROOT / f"scenes/hud/{name}.json" for name in KIT),
        "--variant=ember",
        "--smooth",
        "--format=json,godot4",
        "-o",
        "ui/kit",
    )
    baked, ratios = Baked("ui/kit"), [0.123, 0.503, 0.7777, 1]
    shots, places = tweened([f"ui/kit.{name}_ember.tscn" for name in KIT], ratios)
    for ratio, shot in zip(ratios, shots):
        for name, place in zip(KIT, places):
            assert abs(shot[place] - on_grey(baked.draw(f"{name}_ember", ratio))).max() <= 2.5, (
                name,
                ratio,
            )
        assert abs(shot[places[-1]] - on_grey(baked.draw("bar_ember", 1))).max() <= 2.5


@needs_godot4
@pytest.mark.parametrize("driver, flags", [("opengl3", []), ("vulkan", ["--premultiply"])])
def test_a_short_tween_of_a_smooth_gauge_shows_a_new_picture_each_time(driver, flags):
    content = scene(WHEEL, size=96, frames=101)
    run("atlas", save("hp.json", content), "--smooth", "--format=godot4", "-o", "ui", *flags)
    numbers = list(range(500, 550, 2))
    shots, (place, _) = tweened(["ui.hp.tscn"], [number / FINE for number in numbers], driver)
    assert len({shot[place].tobytes() for shot in shots}) == len(numbers)
    for number, shot, expected in list(zip(numbers, shots, fresh(content, numbers)))[::6]:
        assert (
            abs(shot[place] - on_grey(expected).round())[~moving_edge(content, number)].max() <= 4
        )


@needs_godot4
def test_a_smooth_gauge_blends_light_under_hdr_2d():
    content = scene(WHEEL, size=96, frames=101, color_space="linear")
    run("atlas", save("hp.json", content), "--smooth", "--format=godot4", "-o", "ui")
    (shot,), (place, _) = tweened(["ui.hp.tscn"], [600 / FINE], "vulkan", hdr=True)
    (expected,) = fresh({**content, "background": "#808080"}, [600])
    assert abs(shot[place] - expected[..., :3])[~moving_edge(content, 600)].max() <= 4


@needs_godot4
@pytest.mark.parametrize("scale, shift", [(1.37, 0.2), (0.31, 0)])
def test_parts_show_no_seam_at_any_place_or_scale_even_faded(scale, shift):
    save("hp.json", scene(WHEEL, ring(radius=12, thickness=9), size=96, frames=101))
    shown = []
    for stem, flags in (("whole", []), ("parts", ["--parts", "--premultiply"])):
        run("atlas", "hp.json", "--format=godot4", "-o", stem, *flags)
        settings = Path(f"{stem}.png.import")
        settings.write_text(settings.read_text().replace("generate=false", "generate=true"))
        shown.append(
            tweened([f"{stem}.hp.tscn"], [0.25, 0.51], scale=scale, shift=shift, alpha=0.5)[0]
        )
    assert "Part3" in Path("parts.hp.tscn").read_text()
    assert abs(np.subtract(*shown)).max() <= 2
    # Nothing is lost in shrinking, and the fade is that of one picture.
    faded = premultiplied(clip(json.loads(Path("hp.json").read_text()))[[51, 100]]) / 2
    assert abs(shown[0][1] - 128).sum() == pytest.approx(
        abs(on_grey(faded) - 128).sum() * scale**2, rel=0.05
    )


@needs_godot4
def test_a_finer_atlas_has_the_same_layout():
    content = scene(WHEEL, size=96, frames=11)
    run("atlas", save('9é"%.json', content), "--scale=1,2", "--format=godot4", "-o", "ui")
    (shot,), (plain, fine, _) = tweened(['ui.9é"%.tscn', 'ui@2x.9é"%.tscn'], [0.7])
    assert abs(shot[plain] - on_grey(premultiplied(clip(content)[7]))).max() <= 1.5
    assert abs(shot[plain] - shot[fine]).mean() < 0.5


@needs_godot4
def test_the_sprite_frames_hold_what_the_json_does_and_stay_ours():
    blade = {
        "id": 'a"\\\n',
        "toggles": [0.1],
        "rotation": [0, 0, tween(0, 1e-5)],
        "reach": 0.2,
        "length": 0.5,
    }
    save("s.json", scene(sabers(blade), frames=9, params={"name": "é\t]", "tint": "red"}))
    words = ["atlas", "s.json", "--format=json,godot4", "--scale=2", "-o", "ui"]
    run(*words)
    data = json.loads(Path("ui.json").read_text())
    meta = json.loads(run_godot4("dump_metadata4.gd").split("META ")[1].splitlines()[0])
    assert (meta["scale"], meta["cues"]) == (2, data["cues"]) and len(meta["cues"]) == 1
    for frame, values, (own,) in zip(
        data["frames"].values(), meta["values"]["s"], meta["blades"]["s"], strict=True
    ):
        assert values == frame["values"] and own["blade"] == blade["id"]
        assert [float(n) for n in own["tip"][1:-1].split(",")] == pytest.approx(
            list(frame["blades"][0]["tip"].values()), abs=1e-3
        )
    assert "warning" not in run(*words).stderr
    run_godot4("dump_metadata4.gd")
    run("atlas", shutil.copy("s.json", "other.json"), *words[2:])
    assert not Path("ui.s.tscn").exists()


@pytest.mark.parametrize("flags", [[], ["--smooth"], ["--smooth", "--scale=2"]])
def test_pixi_shows_the_gauge_at_any_value(flags):
    number = {"type": "text", "text": "{hp:.0%}", "size": 14}
    content = scene(WHEEL, number, size=96, frames=101, params={"hp": tween(0, 1)})
    run("atlas", save("health.json", content), "-o", "assets/ui", *flags)
    for name in ("wipe.frag", "pixi_gauge.js"):
        shutil.copy(ROOT / "docs/examples" / name, ".")
    numbers = [0, 7, 503, 985, FINE] if flags else [0, FINE]
    code = re.search(r"^```js\n(.*?)^```", (ROOT / "docs/smooth.md").read_text(), re.M | re.S)[1]
    shares = json.dumps([number / FINE for number in numbers])
    subprocess.run(
        ["node", Path(__file__).with_name("pixi_gauge.mjs"), shares, code], check=True, timeout=120
    )
    for i, (number, expected) in enumerate(zip(numbers, fresh(content, numbers))):
        error = abs(load(f"shot{i}.png")[:96, :96, :3] - on_grey(expected).round())
        if "--scale=2" in flags:
            assert error.mean() < 1
        else:
            assert error[~moving_edge(content, number)].max() <= 4
