"""Timing, and what the parts of the benchmark share."""

import os
import resource
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ.get("BUILD", ROOT / "build")).resolve()
ARCLIGHT = BUILD / "arclight"
WORK = BUILD / "bench"
SCENES = WORK / "scenes"
SHARED = Path(os.environ.get("SHARED", "../shared")).resolve()
NODE_MODULES = ROOT / "tests" / "node_modules"
RAW = ["--format", "raw", "-o", os.devnull]
RUNS = 5

Words = Sequence[object]


@dataclass(frozen=True, order=True)
class Timing:
    wall: float
    cpu: float


def run(words: Words, status: int = 0, stdin: bytes = b"") -> str:
    result = subprocess.run([str(word) for word in words], capture_output=True, input=stdin)
    if result.returncode != status:
        raise SystemExit(f"{words} exited with {result.returncode}: {result.stderr.decode()}")
    return result.stdout.decode()


def timed(words: Words, status: int = 0, stdin: bytes = b"") -> Timing:
    """A whole process, start-up included."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    run(words, status, stdin)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return Timing(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def peak_megabytes(words: Words) -> float:
    measured = ["time", "-f", "%M", *map(str, words)]
    return int(subprocess.check_output(measured, stderr=subprocess.STDOUT).split()[-1]) / 1024


def medians(*measures: Callable[[], Timing], runs: int = RUNS) -> list[Timing]:
    """The contenders take turns, so that a busy moment hits them alike."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [sorted(timings)[runs // 2] for timings in zip(*rounds)]


def compared_isas() -> list[str]:
    """The best that this CPU runs, and AVX2, which most users have."""
    runnable = run([ARCLIGHT, "info"]).partition("isa: ")[2].splitlines()[0].split()
    return list(dict.fromkeys([runnable[0], *(isa for isa in runnable if isa == "avx2")]))


def fresh(name: str) -> Path:
    folder = WORK / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def render(scene: str, *flags: object) -> Timing:
    """To PNGs in an empty folder, unless the flags name another output."""
    return timed([ARCLIGHT, "render", SCENES / f"{scene}.json", "-o", fresh("ours"), *flags])


def folder_bytes(name: str) -> int:
    return sum(path.stat().st_size for path in (WORK / name).iterdir())


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
