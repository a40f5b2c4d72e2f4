"""A shader in place of a scene, and the scene that `init` prints for one."""

import json
import re
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from conftest import ARCLIGHT, allowed, files, load, run, save, scene, store
from PIL import Image


def shader(name, body="COLOR = vec4(level, 0.0, 0.0, 1.0);", head="uniform float level = 0.2;"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(f"shader_type canvas_item;\n{head}\nvoid fragment() {{ {body} }}\n")
    return name


def sets(*overrides):
    return [f"--set={override}" for override in overrides]


def picture(path, *overrides):
    assert (
        "warning" not in run("render", path, "-o", "p.png", "--frame=0", *sets(*overrides)).stderr
    )
    return load("p.png")


def pixel(path, *overrides):
    return picture(path, *overrides)[0, 0].tolist()


def reds(path, *overrides):
    words = sets("width=1", "height=1", *overrides)
    return list(run("render", path, "--format=raw", "-o", "-", *words).stdout[::4])


MOVING = "COLOR = vec4(TIME * 30.0 / 255.0, 0.0, 0.0, 1.0);"


@pytest.mark.parametrize("name", ["a.gdshader", "a.shader", "a.frag", "a.glsl", "A.GDSHADER"])
def test_a_shader_without_time_is_a_still(name):
    run("render", shader(name), "-o", "a.png")
    assert load("a.png").shape == (256, 256, 4) and (load("a.png") == [51, 0, 0, 255]).all()


def test_a_shader_with_time_loops_for_two_seconds():
    assert reds(shader("a.gdshader", MOVING)) == list(range(60))
    run("render", "a.gdshader", "-o", "a.webp")
    assert Image.open("a.webp").info["loop"] == 0


@pytest.mark.parametrize(
    "override, frames",
    [
        ("animation.frames=10", 10),
        ("frames=10", 10),
        ("animation.duration=1", 30),
        ("animation.fps=10", 20),
        ("animation.loop=false", 61),
        ('level={"from": 0, "to": 1, "duration": 3}', 90),
    ],
)
def test_the_length_can_be_set(override, frames):
    assert len(reds(shader("a.gdshader", MOVING), override)) == frames


@pytest.mark.parametrize(
    "overrides", [['level={"from": 0, "to": 1}'], ["level.from=0", "level.to=1"], ["level==t / 2"]]
)
def test_a_moving_value_gives_a_still_shader_a_length(overrides):
    assert np.allclose(reds(shader("a.gdshader"), *overrides), np.linspace(0, 255, 61), atol=0.51)


def test_one_png_for_many_frames_says_what_to_type():
    message = run("render", shader("a.gdshader", MOVING), "-o", "a.png", status=2).stderr
    assert "60 frames" in message and "--frame 0" in message and files() == ["a.gdshader"]


def test_a_shadertoy_without_alpha_is_opaque():
    Path("a.frag").write_text("void mainImage(out vec4 c, vec2 p) { c = vec4(0, 1, 0, 0); }")
    assert pixel("a.frag") == [0, 255, 0, 255]
    Path("a.json").write_bytes(run("init", "a.frag").stdout)
    assert pixel("a.json") == [0, 255, 0, 255]


@pytest.mark.parametrize(
    "stem", ["orb", "level", "image", "uniforms", "animation", "scene", "a.b", allowed('a "b'), "é"]
)
@pytest.mark.parametrize(
    "path", ["level", "uniforms.level", "{}.uniforms.level", "layers.0.uniforms.level"]
)
def test_every_way_to_name_a_uniform(stem, path):
    assert pixel(shader(f"art/{stem}.gdshader"), f"{path.format(stem)}=0.4")[0] == 102


def test_a_name_that_looks_like_an_expression_stays_a_name():
    assert pixel(shader("=t.gdshader"), "level=0.4")[0] == 102


def test_fields_of_the_layer_and_of_the_scene():
    shader("orb.gdshader")
    assert pixel("orb.gdshader", "orb.level=0.4", "opacity=0.2") == [102, 0, 0, 51]
    assert pixel("orb.gdshader", "orb.opacity=0", "background=blue") == [0, 0, 255, 255]
    assert pixel("orb.gdshader", "level=1", "uniforms.level=0.6", "level=0.4")[0] == 102
    assert picture("orb.gdshader", "width=512").shape == (256, 512, 4)


def test_a_uniform_comes_before_a_field_of_its_name():
    head = "uniform float width = 0.0; uniform vec4 color : source_color;"
    shader("a.gdshader", "COLOR = vec4(width, color.g, COLOR.b, 1.0);", head)
    assert pixel("a.gdshader", "color=lime") == [0, 255, 255, 255]
    assert pixel("a.gdshader", "a.color=lime") == [0, 0, 0, 255]
    both = picture("a.gdshader", "scene.width=8", "uniforms.width=1")
    assert both.shape == (256, 8, 4) and both[0, 0, 0] == 255
    assert "scene.width" in run("render", "a.gdshader", "--set=width=1").stderr
    assert load("a.png").shape == (256, 256, 4) and load("a.png")[0, 0, 0] == 255


@pytest.mark.parametrize(
    "override, words",
    [
        ("levle=1", 'did you mean "level"'),
        ("uniforms.levle=1", 'did you mean "level"'),
        ("a.levle=1", 'did you mean "level"'),
        ("widht=1", 'did you mean "width"'),
        ("xyzzy=1", "level"),
        ("level=red", "with level=red"),
        ("dialect=godot5", "godot4"),
        ("dialect=3", "dialect"),
        ("shader=b.gdshader", "name that file"),
        ("params.level=1", "no scene has the param"),
    ],
)
def test_a_bad_override_is_explained(override, words):
    assert words in run("validate", shader("a.gdshader"), *sets(override), status=2).stderr


def test_errors_point_only_at_lines_of_the_shader():
    message = run("validate", shader("a.gdshader", "COLOR = nothing;"), status=2).stderr
    assert message.startswith("a.gdshader:3:") and "used by" not in message
    assert message.splitlines()[1] == "    3 | void fragment() { COLOR = nothing; }"
    message = run("validate", shader("a.gdshader"), "--scale=100", status=2).stderr
    assert message.startswith("a.gdshader: error")


def test_a_shader_with_another_extension_gets_a_hint():
    assert ".frag" in run("render", shader("a.fs"), status=2).stderr
    assert ".frag" not in run("render", shader("a.json"), status=2).stderr


def test_pictures_are_found_from_the_working_folder():
    body = "COLOR = texture(TEXTURE, UV) + texture(more, UV);"
    shader("art/a.gdshader", body, "uniform sampler2D more;")
    store("red.png", [[[255, 0, 0, 255]]])
    store("art/red.png", [[[0, 0, 255, 255]]])
    assert pixel("art/a.gdshader", "image=red.png", "more=art/red.png") == [255, 0, 255, 255]
    assert pixel("art/a.gdshader", "image=red.png", 'more={"gradient": ["lime"]}')[1] == 255
    message = run("validate", "art/a.gdshader", "--set=more=no.png", status=2).stderr
    assert "working folder" in message


@pytest.mark.parametrize("path", ["dialect", "a.dialect", "layers.0.dialect"])
def test_the_dialect_can_be_chosen(path):
    """Only in Godot 3 does FRAGCOORD start at the bottom."""
    shader("a.gdshader", "COLOR = vec4(step(128.0, FRAGCOORD.y), 0.0, 0.0, 1.0);")
    assert pixel("a.gdshader")[0] == 0 and pixel("a.gdshader", f"{path}=godot3")[0] == 255
    Path("a.json").write_bytes(run("init", "a.gdshader", "--dialect=godot3").stdout)
    assert pixel("a.json")[0] == 255


@pytest.mark.parametrize("overrides", [[], ["dialect=godot3"]])
def test_it_is_compiled_once(overrides):
    """Each compilation would warn."""
    shader("art/a.gdshader", head="uniform float level; void light() {}")
    assert run("validate", "art/a.gdshader", *sets(*overrides)).stderr.count("warning") == 1
    assert run("init", "art/a.gdshader").stderr.count("warning") == 1


def test_folders_hold_only_scenes():
    shader("art/a.gdshader")
    assert "name each shader" in run("render", "art", status=2).stderr
    save("art/b.json", scene())
    run("render", "art", "-o", "out/")
    assert files("out") == ["b.png"]


def test_a_shader_beside_a_scene_with_variants():
    save("b.json", scene(variants={"x": {}}))
    run("render", shader("a.gdshader"), "b.json", "--variant=x", "--set=width=4", "-o", "out/")
    assert files("out") == ["b_x.png"]


def test_atlas_and_depfile():
    Path("part.gdshaderinc").write_text("uniform float level;")
    shader("a.gdshader", head='#include "part.gdshaderinc"')
    moving = sets('level={"from": 0, "to": 1}', "animation.frames=3")
    run("atlas", "a.gdshader", *moving, "-o", "ui", "--depfile=ui.d")
    assert len(json.loads(Path("ui.json").read_text())["frames"]) == 3
    assert {"a.gdshader", "part.gdshaderinc"} <= set(Path("ui.d").read_text().split())


def test_watch_follows_the_shader():
    def wait_for(red):
        deadline = time.monotonic() + 60
        while not (Path("a.png").exists() and load("a.png")[0, 0, 0] == red):
            assert time.monotonic() < deadline and process.poll() is None
            time.sleep(0.05)

    process = subprocess.Popen([ARCLIGHT, "render", shader("a.gdshader"), "--watch", "-q"])
    try:
        wait_for(51)
        shader("a.gdshader", head="uniform float level = 0.4;")
        wait_for(102)
    finally:
        process.kill()
        process.wait()


@pytest.mark.parametrize("victim", ["a.gdshader", "other.frag", "other.gdshaderinc"])
@pytest.mark.parametrize("flags", ["--format=png -o", "--depfile", "--cues"])
def test_no_output_replaces_a_shader(victim, flags):
    before = Path(shader(victim)).read_text()
    message = run("render", shader("a.gdshader"), *flags.split(), victim, status=2).stderr
    assert "overwrite" in message and Path(victim).read_text() == before


def test_goldens_belong_to_their_shader():
    run("check", shader("art/a.gdshader"), "--golden=golden", "--update")
    assert Image.open("golden/a.png").text["arclight source"] == "../art/a.gdshader"
    run("check", "art/a.gdshader", "--golden=golden")
    shader("art/a.gdshader", head="uniform float level = 0.21;")
    message = run("check", "art/a.gdshader", "--golden=golden", status=1).stderr
    assert "arclight check art/a.gdshader" in message
    run(
        "check",
        shader("other/a.gdshader", "COLOR.r = 0.0;"),
        "--golden=golden",
        "--update",
        status=2,
    )
    shader("art/a.gdshader", MOVING)
    run("check", "art/a.gdshader", "--golden=golden", "--frame=0", "--update", "--prune")
    assert files("golden") == ["a_0000.png"]


def test_the_golden_of_a_shader_is_pruned_only_once_that_is_gone():
    run("check", shader("art/a.gdshader"), save("art/b.json", scene()), "--golden=g", "--update")
    run("check", "art", "--golden=g", "--prune", status=1)  # it lies there, but is not checked
    Path("art/a.gdshader").rename("a.gdshader")
    run("check", "art", "--golden=g", "--prune")
    assert files("g") == ["a.png", "b.png"]
    Path("a.gdshader").unlink()
    run("check", "art", "--golden=g", "--prune")
    assert files("g") == ["b.png"]


EVERY_TYPE = """
uniform float level : hint_range(-1.0, 2.5) = 0.3;
uniform float tiny = 1.2345678e-9;
uniform int count : hint_range(1, 8) = -3;
uniform uint mask = 4000000000u;
uniform bool is_on = true;
uniform bvec2 sides = bvec2(false, true);
uniform vec4 tint : source_color = vec4(0.164706, 0.2, 1.0, 0.4);
uniform vec3 fine : source_color = vec3(0.1, 0.5, 2.0);
uniform vec3 way = vec3(0.0, 1.0, 0.0);
uniform mat2 turn = mat2(vec2(1.0, 2.0), vec2(3.0, 4.0));
uniform float many[100];
uniform float huge = 1e30;
uniform sampler2D grain : hint_default_black;
uniform sampler2D pair[2];
uniform sampler2D below : hint_screen_texture;
"""


def test_init_lists_every_uniform():
    body = "COLOR = texture(TEXTURE, UV) * tint * level + texture(grain, UV) * TIME;"
    text = run("init", shader("art/a.gdshader", body, EVERY_TYPE)).stdout.decode()
    lines = {" ".join(line.split()) for line in text.splitlines()}
    assert lines >= {
        '"level": 0.3, // float, -1 to 2.5',
        '"tiny": 1.2345678e-09, // float',
        '"count": -3, // int, 1 to 8',
        '"mask": 4000000000, // uint',
        '"is_on": true, // bool',
        '"sides": [false, true], // bvec2',
        '"tint": "#2a33ff66", // vec4, a colour',
        '"fine": [0.1, 0.5, 2], // vec3, a colour',
        '"way": [0, 1, 0], // vec3',
        '"turn": [[1, 2], [3, 4]], // mat2, by columns',
        f'"many": {[0] * 16}, // float[100]',
        '// "huge": 1e+30, // float; a scene cannot hold this default',
        '"grain": {}, // sampler2D; {} is black',
        '"pair": [{}, {}] // sampler2D[2]; {} is white',
        '"image": {}, // TEXTURE; {} is white',
    }
    assert "below" not in text and "noise" in text and "gradient" in text
    Path("a.json").write_text(text)
    assert (picture("a.json") == picture("art/a.gdshader")).all()
    assert reds("a.json") == reds("art/a.gdshader")


def test_init_writes_structs_and_keeps_the_path_as_text():
    path = Path('a "\\\n}/b.frag')
    path.parent.mkdir()
    path.write_text(
        "struct Lamp { vec2 at; float power; };\n"
        "uniform Lamp lamp = Lamp(vec2(1, 2), 0.4);\n"
        "void main() { gl_FragColor = vec4(lamp.power, 0, 0, 1); }"
    )
    text = run("init", path).stdout.decode()
    layer = json.loads(re.sub("//.*", "", text))["layers"][0]
    assert layer["shader"] == str(path)
    assert layer["uniforms"] == {"lamp": {"at": [1, 2], "power": 0.4}}
    Path("b.json").write_text(text)
    assert pixel("b.json") == pixel(path) == [102, 0, 0, 255]


def test_init_prints_nothing_for_bad_input():
    shader("bad.gdshader", "COLOR = nothing;")
    for words in [["bad.gdshader"], ["absent.frag"], ["a.txt"], ["ring", "--dialect=glsl"]]:
        result = run("init", *words, status=2)
        assert result.stdout == b"" and "error" in result.stderr


def test_init_writes_only_a_new_file():
    run("init", "ring", "-o", "ui/ring.json")
    assert Path("ui/ring.json").read_bytes() == run("init", "ring").stdout
    with open("printed", "wb") as printed:
        run("init", "ring", "-o", "/dev/stdout", stdout=printed)
    assert Path("printed").read_bytes() == Path("ui/ring.json").read_bytes()
    assert "is there already" in run("init", "bar", "-o", "ui/ring.json", status=2).stderr
    assert Path("ui/ring.json").read_bytes() == run("init", "ring").stdout


def test_init_writes_a_shaders_scene_only_where_it_finds_the_shader():
    Path("s.gdshader").write_text("shader_type canvas_item;")
    assert "would not find" in run("init", "s.gdshader", "-o", "ui/s.json", status=2).stderr
    run("init", "s.gdshader", "-o", "s.json")
    run("validate", "s.json")
