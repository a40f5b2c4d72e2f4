"""check --pictures beside odiff, on 1,000 pairs of 1280×720.

odiff's native program runs on all CPUs, with its AVX-512 code if there is that, and counts with
the faster of two ways: as a server, which starts once but must write a picture of each
difference; and as a process for each pair, which writes nothing.
"""

import io
import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from diffing import ODIFF
from harness import ARCLIGHT, ROOT, SCENES, WORK, Timing, fresh, medians, row, run, table, timed

PAIRS, DISTINCT = 1000, 20
CPUS = len(os.sched_getaffinity(0))
ODIFF_WORDS = [str(ODIFF)] + ["--enable-asm"] * ("avx512" in Path("/proc/cpuinfo").read_text())

Pairs = list[tuple[str, str]]


def encoded(picture: Image.Image, level: int = 6) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=level)
    return file.getvalue()


def make_screens(folder: Path) -> list[dict[str, bytes]]:
    """A HUD over the duel, in several states: each as a file's bytes."""
    frames = f"--frames=0:{DISTINCT - 1}"
    run([ARCLIGHT, "render", SCENES / "duel.json", frames, "-o", folder / "duel%d.png"])
    kit = [ROOT / "scenes/hud/kit.json", "--variant=ember", "--set=background=transparent"]
    run([ARCLIGHT, "render", *kit, frames, "-o", folder / "hud%d.png"])
    screens = []
    for i in range(DISTINCT):
        screen = Image.open(folder / f"duel{i}.png").convert("RGBA")
        screen.alpha_composite(Image.open(folder / f"hud{i}.png").convert("RGBA"), (84, 420))
        pixels = np.array(screen)
        pixels[300:340, 600:700, :3] ^= 0x80
        changed = encoded(Image.fromarray(pixels))
        screens.append({"same": encoded(screen), "packed": encoded(screen, 9), "changed": changed})
    return screens


def fill(folder: Path, screens: list[dict[str, bytes]], states: list[str]) -> Path:
    folder.mkdir()
    for i in range(PAIRS):
        (folder / f"{i}.png").write_bytes(screens[i % DISTINCT][states[i % len(states)]])
    return folder


def odiff_server(pairs: Pairs) -> int:
    common = {"output": str(WORK / f"difference_{id(pairs)}.png"), "options": {"threshold": 0}}
    lines = "".join(
        json.dumps({"requestId": i, "base": golden, "compare": shot, **common}) + "\n"
        for i, (golden, shot) in enumerate(pairs)
    )
    return run([*ODIFF_WORDS, "--server"], stdin=lines.encode()).count('"match":false')


def odiff_processes(pairs: Pairs) -> int:
    commands = ([*ODIFF_WORDS, "--threshold=0", *pair] for pair in pairs)
    return sum(
        subprocess.call(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 22
        for words in commands
    )


def odiff(way: Callable[[Pairs], int], golden: Path, shots: Path, failures: int) -> Timing:
    pairs = [(f"{golden}/{i}.png", f"{shots}/{i}.png") for i in range(PAIRS)]
    start = time.perf_counter()
    with ThreadPoolExecutor(CPUS) as pool:
        assert sum(pool.map(way, [pairs[i::CPUS] for i in range(CPUS)])) == failures
    return Timing(time.perf_counter() - start, 0)


def main() -> None:
    folder = fresh("suite")
    screens = make_screens(folder)
    golden = fill(folder / "golden", screens, ["same"])
    table("A suite beside odiff", "Pictures", "s", "odiff server", "odiff processes", "Ratio")
    for label, states in {
        "one in 25 has changed": ["changed"] + 24 * ["same"],
        "all have changed": ["changed"],
        "all are equal, but packed harder": ["packed"],
    }.items():
        shots = fill(folder / "shots", screens, states)
        failures = PAIRS * states.count("changed") // len(states)
        command = [ARCLIGHT, "check", "--pictures", shots, "--golden", golden]
        ways = (
            partial(odiff, way, golden, shots, failures) for way in (odiff_server, odiff_processes)
        )
        ours, *theirs = medians(partial(timed, command, int(failures > 0)), *ways, runs=3)
        times = (f"{timing.wall:.2f}" for timing in (ours, *theirs))
        row(label, *times, f"**{min(theirs).wall / ours.wall:.1f}×**")
        shutil.rmtree(shots)
    shutil.rmtree(golden)
