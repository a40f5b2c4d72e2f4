"""Games' shaders with textures, in arclight and on llvmpipe. SHADERS= names a folder of them.

Each draws a sprite at twice its size, which glides, so that nothing of a frame serves the next.
"""

import json
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from harness import ARCLIGHT, HERE, SCENES, SHARED, WORK, Timing, compared_isas, fresh, run, table
from llvmpipe import Peer
from user_shaders import ours_without_start, print_means, print_speeds, share_that_differs

SIDE, FRAMES, FPS, GLIDE = 512, 60, 30, 0.7
# For colours that a material would set. Left black, they could make the whole picture flat.
COLOR = (1.0, 0.6, 0.2, 1.0)
# What the peer's uniforms are to Godot. COLOR starts as the sprite's.
GODOT_WRAPPER = """#version 130
#extension GL_ARB_shading_language_420pack : enable
uniform vec2 size;
uniform vec4 u[4];
uniform sampler2D TEXTURE;
const float PI = 3.14159265, TAU = 2.0 * PI;
#define TIME u[0].x
#define TEXTURE_PIXEL_SIZE (2.0 / size)
vec2 UV;
vec4 COLOR;
%s
void main() {
    UV = (vec2(gl_FragCoord.x, size.y - gl_FragCoord.y) + 1.0 - u[0].y) / (size + 2.0);
    COLOR = texture(TEXTURE, UV);
    fragment();
    gl_FragColor = vec4(COLOR.rgb, %s);
}
"""


def write_scene(shader: Path, samplers: list[str], colors: list[str], **settings: object) -> Path:
    sprite = str(WORK / "textured/sprite.png")
    layer = {
        "type": "shader",
        "shader": str(shader),
        "image": sprite,
        "rect": [-1, -1, SIDE + 2, SIDE + 2],
        "uniforms": dict.fromkeys(samplers, sprite) | dict.fromkeys(colors, COLOR),
    }
    scene = {"width": SIDE, "height": SIDE, "layers": [layer], **settings}
    (WORK / "textured/still.json").write_text(json.dumps(scene))
    layer["offset"] = {"from": [0, 0], "to": [GLIDE, GLIDE]}
    path = WORK / "textured/scene.json"
    path.write_text(json.dumps(scene | {"animation": {"frames": FRAMES, "fps": FPS}}))
    return path


def godot_contest(shader: Path) -> tuple[Path, list[Callable[[], Timing]]]:
    code = re.sub(r"(shader_type|render_mode)[^;]*;", "", shader.read_text())
    code = re.sub(r"(uniform\s+\w+\s+\w+)\s*:[^=;]*", r"\1", code)
    colors = re.findall(r"uniform\s+vec4\s+(\w+)\s*;", code)
    code = re.sub(r"(uniform\s+vec4\s+\w+)\s*;", rf"\1 = vec4{COLOR};", code)
    wrapped = WORK / "textured/shader.frag"
    # Light without alpha can be compared only on black.
    ground = {"background": "black"} if "blend_premul_alpha" in shader.read_text() else {}
    wrapped.write_text(GODOT_WRAPPER % (code, "1.0" if ground else "COLOR.a"))
    peer = Peer(wrapped, (SIDE, SIDE), WORK / "textured/sprite.raw")
    uniforms = np.stack([np.arange(FRAMES) / FPS, np.linspace(0, GLIDE, FRAMES)], axis=1)
    peer.frames(uniforms[:1], fresh("peer"))
    samplers = re.findall(r"uniform\s+sampler2D\s+(\w+)", code)
    return write_scene(shader, samplers, colors, **ground), peer.on_each(uniforms)


def unity_contest(shader: Path) -> tuple[Path, list[Callable[[], Timing]]]:
    code = shader.read_text(errors="replace")
    samplers = re.findall(r'(?!_MainTex)\b(\w+)\s*\(\s*"[^"]*"\s*,\s*2D', code)
    colors = re.findall(r'(\w+)\s*\(\s*"[^"]*"\s*,\s*Color\s*\)\s*=\s*\(0, *0, *0', code)
    scene = write_scene(shader, samplers, colors, background="#203040")
    words = [sys.executable, HERE / "unity_peer.py", SHARED / "hlsl", WORK / "textured/still.json"]
    run([*words, 1, fresh("peer") / "0000.png"])
    return scene, [lambda: Timing(float(run([*words, FRAMES, WORK / "peer/0000.png"])), 0)]


def measure(shader: Path, isas: list[str]) -> list[float]:
    scene, peers = (godot_contest if shader.suffix == ".gdshader" else unity_contest)(shader)
    run([ARCLIGHT, "render", scene, "--frame=0", "-o", fresh("ours") / "frame.png"])
    share = share_that_differs(WORK / "ours/frame.png", WORK / "peer/0000.png")
    if share > 0.02:  # its quick filter is rough, which a threshold shows
        raise SystemExit(f"the peer draws another {shader.name}: {share:.2%} of it differs")
    seconds = ours_without_start(scene, isas, *peers)
    return print_speeds(shader.name, SIDE * SIDE * FRAMES / 1e6, *seconds)


def main() -> None:
    if "SHADERS" not in os.environ:
        print("\nShaders with textures were not measured. Name a folder of them with SHADERS=.")
        return
    sprite = Image.open(SCENES / "sprite.png").reduce(2)
    sprite.save(fresh("textured") / "sprite.png")
    (WORK / "textured/sprite.raw").write_bytes(sprite.tobytes())
    isas = compared_isas()
    table("Shaders with textures, Mpx/s", "Shader", "Peer", *isas)
    print_means(
        [
            measure(shader, isas)
            for shader in sorted(Path(os.environ["SHADERS"]).resolve().glob("*shader"))
        ]
    )
