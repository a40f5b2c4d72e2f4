"""HLSL beside its twin in GLSL, what linear light costs, and finding a guid."""

import shutil

from harness import ARCLIGHT, RAW, ROOT, SCENES, fresh, medians, row, table, timed

BODY = """
    vec2 p = uv * 2.0 - 1.0;
    float sum = 0.0;
    for (int i = 1; i < 6; i++) {
        p += 0.3 * sin(p.yx * float(i) + seconds);
        sum += smoothstep(0.0, 1.0, fract(length(p))) / 5.0;
    }
    return vec4(mix(vec3(0.1, 0.2, 0.6), vec3(1.0, 0.7, 0.2), sum), 1.0 - 0.5 * sum);
"""
GLSL = f"""uniform float seconds;
vec4 shade(vec2 uv) {{{BODY}}}
void main() {{ gl_FragColor = shade(gl_FragCoord.xy / iResolution.xy); }}
"""
HLSL_BODY = BODY.replace("vec", "float").replace("fract", "frac").replace("mix", "lerp")
HLSL = f"""float seconds;
float4 shade(float2 uv : TEXCOORD0) : SV_Target {{{HLSL_BODY}}}
"""
UNITY = """Shader "Twin" { SubShader { Pass {
Blend %s OneMinusSrcAlpha
CGPROGRAM
#pragma vertex vert_img
#pragma fragment shade
#include "UnityCG.cginc"
%sENDCG
} } }
"""
ASSETS = 50_000


def compare(cases: dict[str, list[object]]) -> None:
    timings = medians(*(lambda case=case: timed([ARCLIGHT, *case]) for case in cases.values()))
    for name, timing in zip(cases, timings):
        row(name, f"{1000 * timing.wall:.0f}", f"{timing.wall / timings[0].wall:.2f}×")


def main() -> None:
    table("One shader, 60 frames of 1024×1024", "Written in", "ms", "Ratio")
    folder = fresh("twins")
    twins = {
        "a.frag": GLSL,
        "a.hlsl": HLSL,
        "straight.shader": UNITY % ("SrcAlpha", HLSL),
        "premultiplied.shader": UNITY % ("One", HLSL),
    }
    flags = ["width=1024", "height=1024", "frames=60", 'seconds={"from": 0, "to": 2}']
    words = ["render", *(f"--set={flag}" for flag in flags), *RAW]
    for name, text in twins.items():
        (folder / name).write_text(text)
    compare({name: [*words, folder / name] for name in twins})

    table("Colour spaces, raw", "Scene", "ms", "Ratio")
    for name in "ring", "duel", "sweep":
        words = ["render", str(SCENES / f"{name}.json"), *RAW]
        compare(
            {
                f"{name}, {space}": [*words, f"--set=color_space={space}"]
                for space in ("srgb", "linear")
            }
        )

    table("`validate` of a material", "Assets", "ms", "Ratio")
    large = fresh("assets")
    shutil.copytree(ROOT / "scenes/unity", large, dirs_exist_ok=True)
    for i in range(ASSETS):
        meta = large / f"Assets/Art{i % 500}/{i}.png.meta"
        meta.parent.mkdir(exist_ok=True)
        meta.write_text(
            f"fileFormatVersion: 2\nguid: {i + 1:032x}\n" + "TextureImporter: {}\n" * 99
        )
        meta.with_suffix("").touch()
    projects = {"3": ROOT / "scenes/unity", f"{ASSETS:,}": large}
    compare({name: ["validate", root / "Assets/UI/Mana.mat"] for name, root in projects.items()})
