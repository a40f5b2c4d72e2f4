"""The peer of peer.c, on each llvmpipe that is here: the system's, and that of the newer Godot."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import BUILD, Timing, Words, run, timed

NEWER = Path(os.environ.get("GODOT4_HOME", Path.home() / ".cache/godot4")) / "root/usr"
# Its own loader keeps the newer libraries together.
NEWER_LAUNCHER = [
    "env",
    f"__EGL_VENDOR_LIBRARY_DIRS={NEWER}/share/glvnd/egl_vendor.d",
    f"MESA_SHADER_CACHE_DIR={BUILD}/newer_mesa",
    NEWER / "lib/x86_64-linux-gnu/ld-linux-x86-64.so.2",
    "--library-path",
    NEWER / "lib/x86_64-linux-gnu",
]
LAUNCHERS: list[Words] = [[], NEWER_LAUNCHER] if NEWER.is_dir() else [[]]

Uniforms = NDArray[np.float64]  # a row of up to 16 for each frame


class Peer:
    def __init__(self, shader: Path, size: tuple[int, int], texture: object = "-") -> None:
        self.words = [BUILD / "peer", shader, *size, texture]

    def frames(self, uniforms: Uniforms, output: object = "-", launcher: Words = ()) -> Timing:
        """Without the start-up."""
        printed = run([*launcher, *self.words, output], stdin=as_input(uniforms))
        return Timing(*map(float, printed.split()))

    def on_each(self, uniforms: Uniforms, output: object = "-") -> list[Callable[[], Timing]]:
        return [partial(self.frames, uniforms, output, launcher) for launcher in LAUNCHERS]

    def as_processes(self, uniforms: Uniforms, output: object) -> list[Callable[[], Timing]]:
        return [
            partial(timed, [*launcher, *self.words, output], stdin=as_input(uniforms))
            for launcher in LAUNCHERS
        ]


def as_input(uniforms: Uniforms) -> bytes:
    return np.pad(uniforms, [(0, 0), (0, 16 - uniforms.shape[1])]).astype(np.float32).tobytes()
