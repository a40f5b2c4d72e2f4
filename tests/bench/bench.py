"""Prints the tables of docs/performance.md. Arguments name the parts to run; the default is all."""

import os
import re
import shutil
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import compiling
import diffing
import edges
import godot
import growth
import labels
import packing
import ports
import previewing
import scaling
import shading
import suites
import textured_shaders
import unity
import user_shaders
from harness import HERE, SCENES, fresh

PARTS = {
    "shading": shading.main,
    "shaders": user_shaders.main,
    "textured": textured_shaders.main,
    "compiling": compiling.main,
    "unity": unity.main,
    "godot": godot.main,
    "labels": labels.main,
    "diff": diffing.main,
    "edges": edges.main,
    "atlas": packing.main,
    "other": scaling.other_work,
    "isas": scaling.instruction_sets,
    "ports": ports.main,
    "threads": scaling.threads,
    "scaling": scaling.ten_times,
    "suite": suites.main,
    "preview": previewing.main,
    "growth": growth.main,
    "blur": growth.blurs,
}


def prepare_scenes() -> None:
    shutil.copytree(HERE / "scenes", fresh("scenes"), dirs_exist_ok=True)
    x, y = np.meshgrid(np.linspace(-1, 1, 512), np.linspace(-1, 1, 512))
    waves = [0.5 + 0.5 * np.sin(k * x * y + 9 * np.hypot(x + k / 40, y)) for k in (7, 13, 23)]
    alpha = np.clip(20 * (1 - x**4 - y**4), 0, 1)
    sprite = (np.dstack([*waves, alpha]) * 255).round().astype(np.uint8)
    Image.fromarray(sprite).save(SCENES / "sprite.png")
    sprite.tofile(SCENES / "sprite.raw")


def main(names: list[str]) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{model[1] if model else os.uname().machine}, {len(os.sched_getaffinity(0))} cores")
    prepare_scenes()
    scaling.write_scenes()
    for name in names or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
