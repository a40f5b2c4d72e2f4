"""From saving a file until the preview has sent the new frame, asked for as its page asks."""

import json
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from harness import ARCLIGHT, ROOT, fresh, row, table

SAVES = 21
CASES = [
    ("dial.json", "dial.json"),
    ("textured_bar.json", "assets/lava.png"),
    ("shaders/orb.gdshader", "shaders/orb.gdshader"),
    ("hud/bar.json", "hud/bar.json"),
    ("hud/kit.json", "hud/art/theme.json"),
]


def seconds_after_save(address: str, file: Path) -> float:
    get = build_opener(ProxyHandler({})).open
    time.sleep(0.1)
    version = json.loads(get(f"{address}frame?scene=0&frame=0").readline())["version"]
    start = time.perf_counter()
    shutil.copy(file, f"{file}.new")
    Path(f"{file}.new").replace(file)
    assert json.load(get(f"{address}wait?scene=0&version={version}"))["version"] > version
    assert b'"error"' not in get(f"{address}frame?scene=0&frame=0").read().partition(b"\n")[0]
    return time.perf_counter() - start


def main() -> None:
    folder = fresh("preview")
    shutil.copytree(ROOT / "scenes", folder, dirs_exist_ok=True)
    table("From a save to the preview", "Scene", "Saved", "ms")
    for scene, saved in CASES:
        words = [str(ARCLIGHT), "preview", str(folder / scene), "--no-open"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().decode().strip()
                times = [seconds_after_save(address, folder / saved) for _ in range(SAVES)]
            finally:
                server.terminate()
        row(f"`{scene}`", f"`{saved}`", f"{1000 * statistics.median(times):.0f}")
