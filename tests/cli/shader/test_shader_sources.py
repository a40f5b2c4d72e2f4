"""A shader's files: their dialects, includes and encodings."""
import subprocess
from pathlib import Path

import pytest
from conftest import ARCLIGHT, load, run, save, scene, shader
from shader_files import HEAD, assert_shows, color_of, error_of, godot, write


@pytest.mark.parametrize(
    "name, head, dialect",
    [
        ("a.shader", "", "godot3"),
        ("a.gdshader", "", "godot4"),
        ("a.txt", "", "godot4"),
        ("a.gdshader", "uniform vec4 c : hint_color;", "godot3"),
        ("a.gdshader", "const float PI = 3.14;", "godot3"),
        ("a.gdshader", "void vertex() { VERTEX += WORLD_MATRIX[0].xy * 0.0; }", "godot3"),
        ("a.gdshader", "uniform sampler2D SCREEN_TEXTURE : hint_screen_texture;", "godot4"),
        ("a.gdshader", "uniform vec4 MODULATE : source_color;", "godot4"),
        ("a.gdshader", "// hint_color\n#if 0\nuniform vec4 c : hint_color;\n#endif", "godot4"),
    ],
)
def test_the_dialect_follows_the_file(name, head, dialect):
    write(name, f"{HEAD}{head}\nvoid fragment() {{ COLOR = vec4(0, SCREEN_UV.y, 0, 1); }}")
    assert color_of(name)[1] == GREENS[dialect]
    if not head:
        assert {own: color_of(name, dialect=own)[1] for own in GREENS} == GREENS


UPRIGHT = HEAD + "void fragment() { COLOR = vec4(0, SCREEN_UV.y, 0, 1); }"
GREENS = {"godot3": 191, "godot4": 64}


@pytest.mark.parametrize(
    "project, dialect",
    [
        ("config_version=4", "godot3"),
        ("; Engine configuration file.\n; config_version=5\n\nconfig_version=3\n", "godot3"),
        ("\ufeffconfig_version = 4\r\n\r\n[application]\r\n", "godot3"),
        ("config_version=5\n[other]\nconfig_version=4", "godot4"),
        ("[other]\nconfig_version=4", "godot4"),
        ("", "godot4"),
    ],
)
def test_the_dialect_follows_the_nearest_project(project, dialect):
    write("project.godot", f"config_version={5 if dialect == 'godot3' else 4}")
    write("game/project.godot", project)
    path = write("game/ui/deep/a.gdshader", UPRIGHT)
    assert color_of(path)[1] == GREENS[dialect]
    assert {own: color_of(path, dialect=own)[1] for own in GREENS} == GREENS
    for flags, expected in [([], dialect), (["--set=dialect=godot3"], "godot3")]:
        words = ["a.gdshader", "--set=height=2", "--format=raw", "-o", "-", *flags]
        assert run("render", *words, cwd="game/ui/deep").stdout[1] == GREENS[expected]


def test_a_project_beats_the_name_of_a_shader_with_a_warning():
    write("project.godot", "config_version=5")
    assert color_of(write("a.shader", UPRIGHT))[1] == GREENS["godot4"]
    assert "its project's Godot" in run("validate", "a.shader").stderr
    assert "warning" not in run("validate", "a.shader", "--set=dialect=godot4").stderr


@pytest.mark.parametrize("version, hint", [(5, "hint_color"), (4, "source_color")])
def test_a_hint_of_the_other_godot_is_refused_in_a_project(version, hint):
    write("project.godot", f"config_version={version}")
    path = godot("", f"uniform vec4 c : {hint};")
    assert_shows(error_of(path), path, 2, f"Godot {version - 1} has no hint", "dialect")


def test_a_project_is_an_input_of_godots_shaders_alone():
    write("project.godot", "config_version=4")
    write("a.frag", "void main() { gl_FragColor = vec4(1); }")
    for name, is_input in [(write("a.gdshader", UPRIGHT), True), ("a.frag", False)]:
        run("render", save("s.json", scene(shader(name))), "-o", "out.png", "--depfile=out.d")
        assert ("project.godot" in Path("out.d").read_text()) == is_input


def test_included_files_are_counted_and_not_the_lines_that_name_them():
    for i in range(257):
        write(f"lib/{i}.glsl", f'#include "0.glsl"\n#include "../lib/0.glsl"\nconst int f{i} = 1;')
    lines = [f'#include "lib/{i}.glsl"\n' for i in range(257)]
    assert color_of(godot("", "".join(lines[:256] * 2))) == [255] * 4
    assert "included files are over the limit of 256" in error_of(godot("", "".join(lines)))


TEXT = (
    f"{HEAD}// café 円\n#define ONE \\\n  1.0\nvoid fragment() {{\nCOLOR = vec4(ONE, 0, 0, 1);\n}}"
)


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("cp1252", "replace"),
        lambda text: text.replace("円", "表").encode("shift_jis", "replace"),  # it ends in a \
    ],
    ids=["bom", "crlf", "cr", "cp1252", "shift_jis"],
)
def test_text_as_editors_save_it(encode):
    assert color_of(write("a.gdshader", encode(TEXT))) == [255, 0, 0, 255]
    assert "a.gdshader:6" in error_of(write("a.gdshader", encode(TEXT.replace("0, 0", "0, x"))))


def test_utf16_is_named():
    assert "UTF-16" in error_of(write("a.gdshader", TEXT.encode("utf-16")))


def project():
    write("game/project.godot", "")
    write("game/lib/red.gdshaderinc", '#include "deep/one.gdshaderinc"\nconst float R = ONE;')
    write("game/lib/deep/one.gdshaderinc", '#include "../red.gdshaderinc"\n#define ONE 1.0')
    text = """#include "res://lib/red.gdshaderinc"
        #include "../../lib/./red.gdshaderinc"
        #ifndef ONE
        #include "absent.gdshaderinc"
        #elif 1
        #include "a.gdshader"
        #endif
        void fragment() { COLOR = vec4(R, 0, 0, 1); }"""
    return write("game/ui/bars/a.gdshader", HEAD + text)


def test_includes_are_read_once_and_only_if_their_condition_holds(monkeypatch):
    assert color_of(project()) == [255, 0, 0, 255]
    assert color_of(str(Path(project()).resolve())) == [255, 0, 0, 255]
    monkeypatch.chdir("game/ui/bars")
    assert color_of("a.gdshader") == [255, 0, 0, 255]


def test_includes_are_inputs():
    run("render", save("s.json", scene(shader(project()))), "--depfile=d")
    names = {Path(word).name for word in Path("d").read_text().split()}
    assert {"a.gdshader", "red.gdshaderinc", "one.gdshaderinc"} <= names
    assert "absent.gdshaderinc" not in names
    run("render", "s.json", "--format=raw", "-o", "game/lib/red.gdshaderinc", status=2)
    assert "const float R" in Path("game/lib/red.gdshaderinc").read_text()


def test_watch_follows_includes_even_broken_or_missing_ones():
    words = ["timeout", "60", ARCLIGHT, "render", save("s.json", scene(shader(project())))]
    with subprocess.Popen([*words, "--watch"], stderr=subprocess.PIPE, text=True) as watcher:

        def wait_for(text):
            while text not in watcher.stderr.readline():
                assert watcher.poll() is None

        def expect(red):
            while not Path("s.png").exists() or load("s.png")[0, 0, 0] != red:
                wait_for("written")

        try:
            expect(255)
            write("game/lib/deep/one.gdshaderinc", "#define ONE broken")
            wait_for("undeclared")
            write("game/lib/deep/one.gdshaderinc", '#include "late.gdshaderinc"')
            wait_for("late.gdshaderinc")
            write("game/lib/deep/late.gdshaderinc", "#define ONE 0.2")
            expect(51)
        finally:
            watcher.terminate()


def test_a_common_file_comes_before_the_shader():
    write("toy/image.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(TINT, level); }")
    for name, tint in [("red", "1, 0, 0"), ("blue", "0, 0, 1")]:
        write(f"toy/{name}.glsl", f"uniform float level = 1.;\n#define TINT vec3({tint})")
    layers = [
        shader(
            "toy/image.glsl", common=f"toy/{name}.glsl", rect=[i, 0, 1, 1], uniforms={"level": 0.2}
        )
        for i, name in enumerate(["red", "blue"])
    ]
    run("render", save("s.json", scene(*layers, size=(2, 1))), "--depfile=d")
    assert load("s.png")[0].tolist() == [[255, 0, 0, 51], [0, 0, 255, 51]]
    assert "blue.glsl" in Path("d").read_text()
    run("render", "toy/image.glsl", "--set=common=toy/blue.glsl", "--set=level=0.4", "-o", "a.png")
    assert (load("a.png") == [0, 0, 255, 102]).all()
    run("init", "toy/image.glsl", "--common=toy/blue.glsl", "-o", "made.json")
    run("render", "made.json")
    assert (load("made.png") == [0, 0, 255, 255]).all()
    assert "use #include" in error_of(godot(""), common="toy/red.glsl")
    write("toy/red.glsl", "\nvoid mainImage(out vec4 c, vec2 p) {}")
    assert "after line 2 of red.glsl" in error_of("toy/image.glsl", common="toy/red.glsl")
    write("toy/red.glsl", "\nfloat f() { return oops; }")
    assert_shows(error_of("toy/image.glsl", common="toy/red.glsl"), "toy/red.glsl", 2, "oops")
    assert "absent.glsl" in error_of("toy/image.glsl", common="absent.glsl")
