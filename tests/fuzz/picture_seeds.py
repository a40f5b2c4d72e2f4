"""Writes small pictures of each format into a folder: with a profile, Exif, and several frames."""

import sys
from pathlib import Path

from icc_profiles import CURVE, P3, profile
from PIL import Image

first, second = (Image.effect_mandelbrot((9, 7), (-2, -1, 1, 1), n).convert("RGB") for n in (9, 99))
exif = Image.Exif()
exif[0x112] = 6
notes = {"icc_profile": profile(CURVE, P3), "exif": exif}
frames = {"save_all": True, "append_images": [second]}
for name, options in {
    "a.jpg": notes,
    "b.jpg": {"progressive": True, "comment": b"arclight picture\0a\0"},
    "a.webp": notes,
    "b.webp": {**frames, "lossless": True},
    "a.png": {**frames, **notes},
}.items():
    first.save(Path(sys.argv[1], name), **options)
