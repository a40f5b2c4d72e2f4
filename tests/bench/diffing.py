"""arclight diff beside odiff, both as whole processes, on 1280×720 pairs."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

from harness import ARCLIGHT, NODE_MODULES, SCENES, fresh, medians, row, run, table, timed

# The native program itself, not its launcher in Node.js.
ARCH = {"x86_64": "x64", "aarch64": "arm64"}[os.uname().machine]
ODIFF = NODE_MODULES / "@odiff" / f"linux-{ARCH}" / "odiff"


def make_pairs(folder: Path) -> dict[str, tuple[Path, Path]]:
    first, second = folder / "0.png", folder / "9.png"
    run([ARCLIGHT, "render", SCENES / "duel.json", "--frames=0,9", "-o", folder / "%d.png"])
    pixels = np.array(Image.open(first).convert("RGBA"))
    Image.fromarray(pixels).save(folder / "resaved.png")
    pixels[300:340, 600:700, :3] ^= 0x80
    Image.fromarray(pixels).save(folder / "patched.png")
    return {
        "equal pixels, two encoders": (first, folder / "resaved.png"),
        "a changed patch, saved by Pillow": (folder / "resaved.png", folder / "patched.png"),
        "two frames of the duel": (first, second),
    }


def main() -> None:
    folder = fresh("diff")
    table("Beside odiff", "Pair", "Difference picture", "ms", "odiff ms", "Ratio")
    for label, pair in make_pairs(folder).items():
        differs = not label.startswith("equal")
        outputs: list[list[Path]] = [[], [folder / "d.png"]] if differs else [[]]
        for output in outputs:
            flags = [word for path in output for word in ("-o", path)]
            ours, theirs = medians(
                lambda: timed([ARCLIGHT, "diff", *pair, *flags], int(differs)),
                lambda: timed([ODIFF, *pair, *output], 22 * differs),
                runs=21,
            )
            times = [f"{timing.wall * 1000:.1f}" for timing in (ours, theirs)]
            row(label, "yes" if output else "no", *times, f"**{theirs.wall / ours.wall:.1f}×**")
