"""What a shader adds to the start of a job, and what a vertex() adds to drawing it."""

from harness import ARCLIGHT, RAW, ROOT, fresh, medians, row, table, timed

RING = """shader_type canvas_item;
%s
void fragment() {
    vec2 p = UV - 0.5;
    float rim = abs(length(p) - 0.4) - 0.05, turn = atan(p.x, p.y) / TAU + 0.5;
    COLOR = vec4(0.2, 0.8, 0.4, smoothstep(0.002, 0.0, rim) * step(turn, TIME / 2.0));
}
"""
VERTICES = {
    "none": "",
    "empty": "void vertex() {}",
    "shifts and scales": "void vertex() { VERTEX = VERTEX * 0.99 + 3.3; }",
    "turns": "void vertex() { VERTEX *= mat2(vec2(0.9999, 0.01), vec2(-0.01, 0.9999)); }",
}


def main() -> None:
    table("Compiling", "`validate`", "ms", "Ratio")
    paths = ["scenes/dial.json", "scenes/shaders/orb.gdshader"]
    timings = medians(
        *(lambda path=path: timed([ARCLIGHT, "validate", ROOT / path]) for path in paths), runs=101
    )
    for path, timing in zip(paths, timings):
        row(f"`{path}`", f"{1000 * timing.wall:.1f}", f"{timing.wall / timings[0].wall:.2f}×")

    table("A ring shader, 240 frames of 1024×1024", "vertex()", "ms", "Ratio")
    folder = fresh("vertices")
    words = [ARCLIGHT, "render", "--set=width=1024", "--set=height=1024", "--set=fps=120", *RAW]
    for name, vertex in VERTICES.items():
        (folder / f"{name}.gdshader").write_text(RING % vertex)
    cases: dict[str, list[object]] = {name: [folder / f"{name}.gdshader"] for name in VERTICES}
    cases["none, in a layer that is turned as far"] = [*cases["none"], "--set=rotation=-0.573"]
    timings = medians(*(lambda case=case: timed([*words, *case]) for case in cases.values()))
    for name, timing in zip(cases, timings):
        row(name, f"{1000 * timing.wall:.0f}", f"{timing.wall / timings[0].wall:.2f}×")
