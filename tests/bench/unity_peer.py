"""Times a Unity shader on llvmpipe, through the judge of HLSL, which has compiled it with vkd3d.

usage: unity_peer.py JUDGE_FOLDER SCENE FRAMES PICTURE
Prints the seconds of all frames, after one that warms up the compiler. The rows are saved upwards.
"""

import json
import os
import runpy
import sys
import time
from pathlib import Path

from PIL import Image


def main(folder: str, scene_path: str, frames: str, picture: str) -> None:
    os.environ.update(LP_NUM_THREADS=str(len(os.sched_getaffinity(0))), GALLIVM_PERF="")
    sys.path.insert(0, folder)
    judge, scene = runpy.run_path(f"{folder}/shoot"), json.loads(Path(scene_path).read_text())
    canvas = judge["Canvas"](scene["width"], scene["height"], False)
    layer = judge["UnityLayer"](scene["layers"][0], Path(), canvas)
    canvas.clear(judge["rgba"](scene["background"]))
    layer.draw(0, 1)
    Image.fromarray(canvas.read()[::-1]).save(picture)
    [(_, state)] = layer.passes
    start = time.perf_counter()
    for _ in range(int(frames)):
        canvas.draw(**state)
        sys.modules["gl"].gl("Finish")
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
