"""1,000 labels that change in every frame, beside Cairo, and the frames of the HUD kit."""

import json
import os

import numpy as np
from PIL import Image

from harness import ARCLIGHT, BUILD, RAW, ROOT, SCENES, Timing, fresh, medians, row, run, table
from harness import timed

# label_peer.c draws the same.
LABELS: dict[str, object] = {
    "type": "text",
    "repeat": 1000,
    "text": "{(i * 7 + frame * 37) % 1000} / 999",
    "size": 14,
    "align": "left",
    "valign": "baseline",
    "rect": ["=i % 20 * 96 + 4", "=floor(i / 20) * 21", 92, 16],
}


def write_scene(frames: int, outline: float) -> None:
    layers = [LABELS | {"outline": outline}]
    scene = {"width": 1920, "height": 1080, "animation": {"frames": frames}, "layers": layers}
    (SCENES / "labels.json").write_text(json.dumps(scene))


def check_same_ink(outline: float, mode: str) -> None:
    """Cairo moves each glyph to a whole pixel, so only the sums can agree."""
    folder = fresh("labels")
    run([BUILD / "label_peer", os.environ["DEFAULT_FONT"], 0, outline, mode, folder / "theirs.png"])
    run([ARCLIGHT, "render", SCENES / "labels.json", "--frame", 0, "-o", folder / "ours.png"])
    theirs, ours = (
        np.asarray(Image.open(folder / name).convert("RGBA"), float)[..., 3].sum()
        for name in ("theirs.png", "ours.png")
    )
    if abs(ours / theirs - 1) > 0.02:
        raise SystemExit(f"the peer draws other labels: the inks are as {ours / theirs:.3f} to 1")


def compare(name: str, outline: float, mode: str, their_frames: int) -> None:
    frames = 600
    write_scene(frames, outline)
    check_same_ink(outline, mode)
    peer = [BUILD / "label_peer", os.environ["DEFAULT_FONT"], their_frames, outline, mode]
    ours, theirs = medians(
        lambda: timed([ARCLIGHT, "render", SCENES / "labels.json", *RAW]),
        lambda: Timing(*map(float, run(peer).split())),
    )
    our_rate, their_rate = frames / ours.wall, their_frames / theirs.wall
    row(name, f"{our_rate:.0f}", f"{their_rate:.0f}", f"**{our_rate / their_rate:.1f}×**")


def kit() -> None:
    path = ROOT / "scenes/hud/kit.json"
    (loading,) = medians(lambda: timed([ARCLIGHT, "validate", path]), runs=21)
    table(f"The HUD kit, which loads in {loading.wall * 1000:.0f} ms", "Output", "Frames a second")
    words = [ARCLIGHT, "render", path, "--variant", "ember"]
    raw, png = medians(lambda: timed([*words, *RAW]), lambda: timed([*words, "-o", fresh("ours")]))
    frames = len(list((BUILD / "bench/ours").iterdir()))
    row("raw", f"{frames / raw.wall:.0f}")
    row("PNG", f"{frames / png.wall:.0f}")


def main() -> None:
    table("1,000 changing labels", "Cairo's labels", "Frames a second", "Cairo's", "Ratio")
    compare("shaped by HarfBuzz", 0, "shaped", 600)
    compare("not shaped", 0, "unshaped", 600)
    compare("not shaped, with an outline", 1.5, "unshaped", 12)
    kit()
