"""A .tscn or a .tres in place of a scene, and the scene that `init` prints for one."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, files, load, run, save, scene
from godot_files import (
    box,
    complaint,
    ext,
    node,
    picture,
    project,
    red_box,
    root,
    sets,
    sub,
    tres,
    tscn,
    write,
)

RED = [255, 0, 0, 255]
LEVEL = "shader_type canvas_item;\nuniform float fill : hint_range(0, 1) = 0.2;\n"


@pytest.fixture(autouse=True)
def in_a_project(in_empty_folder):
    project()


def gauge(name="Bar", parent=".", place=(5, 7, 40, 6), more=""):
    """Red on blue."""
    styles = " | ".join(
        f'theme_override_styles/{part} = SubResource("{part}")' for part in ("fill", "background")
    )
    return node(
        name, "ProgressBar", f"{box(*place)} | show_percentage = false | {styles} | {more}", parent
    )


def hud(*nodes, name="hud.tscn"):
    red = sub("fill", "StyleBoxFlat", "bg_color = Color(1, 0, 0, 1)")
    blue = sub("background", "StyleBoxFlat", "bg_color = Color(0, 0, 1, 1)")
    return tscn(name, red, blue, root("Control"), *nodes)


def reds(pixels):
    return int((pixels[0] == RED).all(-1).sum())


def frames(path, *flags):
    shutil.rmtree("out", ignore_errors=True)
    run("render", path, "-o", "out/", *flags)
    return [load(f"out/{name}") for name in files("out")]


def test_the_picture_is_the_box_of_what_is_drawn():
    assert picture(hud(gauge())).shape == (6, 40, 4)
    whole = picture("hud.tscn", "crop=false")
    assert whole.shape == (64, 96, 4) and (whole[7:13, 5:45] == picture("hud.tscn")).all()
    assert whole[..., 3].sum() == 240 * 255


def test_the_box_holds_every_frame_and_what_lies_outside_the_viewport():
    hud(red_box(place=(-20, -9, 10, 10)))
    moved = frames(
        "hud.tscn", *sets('Box:position={"from": [-20, -9], "to": [200, 0]}', "frames=2")
    )
    assert [each.shape for each in moved] == [(19, 230, 4)] * 2
    assert moved[0][0, 0].tolist() == moved[1][-1, -1].tolist() == RED


def test_width_and_height_are_the_viewports():
    tscn("a.tscn", root("ColorRect", "anchor_right = 0.5 | anchor_bottom = 1.0"))
    assert picture("a.tscn").shape[:2] == (64, 48)
    assert picture("a.tscn", "width=30", "height=8").shape[:2] == (8, 15)
    Path("project.godot").unlink()
    assert picture("a.tscn").shape[:2] == (648, 576)


def test_a_scene_that_draws_nothing_keeps_the_viewport_and_says_so():
    said = run("render", hud(gauge(more="visible = false")), "-o", "a.png").stderr
    assert "nothing is drawn" in said and load("a.png").shape == (64, 96, 4)
    assert picture("hud.tscn", "node=Bar").shape == (6, 40, 4)


def test_fill_goes_from_empty_to_full():
    assert [reds(each) for each in frames(hud(gauge()), "--fill=5")] == [0, 10, 20, 30, 40]
    assert [reds(each) for each in frames("hud.tscn", "--fill=3", *sets("Bar:value=25"))] == [
        10
    ] * 3
    assert [reds(each) for each in frames(hud(gauge(more="step = 50.0")), "--fill=6")] == [
        0,
        0,
        20,
        20,
        40,
        40,
    ]


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--fill=1"], "from 2 to"),
        (["--fill=3", "--set=fill=0.5"], "--fill sets this already"),
        (["--fill=3", "--set=frames=9"], "--fill sets this already"),
        (["--set=crop=maybe"], "write true or false"),
        (["--set=width=0"], "a whole number from 1 to 16384"),
        (["--set=plya=x"], 'did you mean "play"'),
        (["--set=Baar:value=1"], 'did you mean "Bar"'),
        (["--set=Bar:vaule=1"], 'did you mean "value"'),
        (["--set=node=Root"], "a path starts below the root"),
        (["--set=Bar:fill_mode=9"], "its fill_mode is given a value outside 0–3"),
        (["--set=play=hurt"], "hurt"),
        (["--set=rect=[0,0,1,1]"], "needs a JSON scene"),
    ],
)
def test_a_wrong_flag_is_explained(flags, words):
    assert words in run("validate", hud(gauge()), *flags, status=2).stderr


def test_fill_is_refused_for_other_scenes():
    write("s.gdshader", LEVEL)
    for path in (save("s.json", scene()), "s.gdshader"):
        assert "--fill is for a .tscn" in run("validate", path, "--fill=3", status=2).stderr


def test_overrides_reach_nodes_by_every_spelling():
    hud(gauge(), gauge("Other", place=(5, 20, 40, 6)))
    for override in (
        "Bar:value=50",
        "properties.Bar:value=50",
        "hud.fill=0.5",
        "layers.0.fill=0.5",
    ):
        assert reds(picture("hud.tscn", override)) == 20
    assert (
        picture("hud.tscn", 'skip=["Other"]').shape[0]
        == picture("hud.tscn", "node=Other").shape[0]
        == 6
    )
    assert picture("hud.tscn", "skip=Other").shape[0] == 6
    for override in (":modulate=#ffffff80", "modulate=#ffffff80"):
        assert picture("hud.tscn", override)[0, 0].tolist() == [0, 0, 255, 128]


def test_a_material_or_a_style_fills_the_viewport_and_uniforms_come_first():
    write("s.gdshader", LEVEL + "void fragment() { COLOR = vec4(fill, 0.0, 0.0, 1.0); }")
    tres(
        "m.tres",
        "ShaderMaterial",
        'shader = ExtResource("s") | shader_parameter/fill = 0.4',
        ext("s", "Shader", "res://s.gdshader"),
    )
    assert picture("m.tres").shape == (64, 96, 4) and (picture("m.tres") == [102, 0, 0, 255]).all()
    assert (picture("m.tres", "fill=1") == RED).all()
    assert (picture(tres("b.tres", "StyleBoxFlat", "bg_color = Color(1, 0, 0, 1)")) == RED).all()
    assert "not a whole StyleBox or material" in complaint(tres("c.tres", "Curve", ""))


def example():
    shutil.copytree(ROOT / "scenes/godot", "game")
    return "game/ui/hud.tscn"


def test_an_animation_gives_the_clip_its_length():
    assert len(frames(example())) == 1 and len(frames("game/ui/hud.tscn", "--set=play=hurt")) == 13


def test_check_names_the_node_that_changed_and_writes_only_goldens():
    check = ["check", example(), "game/ui/life_bar.tscn", "--fill=3", "--golden=looks"]
    before = files("game")
    run(*check, "--update")
    run(*check)
    theme = Path("game/ui/theme.tres")
    theme.write_text(theme.read_text().replace("Color(0.86, 0.18", "Color(0.85, 0.18"))
    said = run(*check, status=1).stderr
    assert "Panel/Row/Column/Life/Bar (ProgressBar)" in said and "2 passed, 4 failed" in said
    assert files("game") == before
    command = re.search("to approve: arclight (.*)", said)[1]
    run(*command.split())
    assert "4 passed, 2 failed" in run(*check, status=1).stderr


def test_the_parts_of_an_atlas_keep_what_stays_still_apart():
    example()
    words = [
        "atlas",
        "game/ui/stamina.tscn",
        "--fill=11",
        "--parts",
        "--format=json,godot4",
        "-o",
        "baked/ring",
    ]
    run(*words)
    run(*words)  # its own .tres may be replaced
    atlas = json.loads(Path("baked/ring.json").read_text())
    still, *moving = map(len, atlas["animations"].values())
    assert still == 1 and set(moving) == {11}


def test_no_output_replaces_a_file_of_the_game():
    example()
    theme = Path("game/ui/theme.tres").read_bytes()
    run("atlas", hud(gauge()), "--format=godot4", "-o", "game/ui/theme", status=2)
    run("render", "hud.tscn", "-o", "o.png", "--depfile", "game/ui/hud.tscn", status=2)
    run("render", "game/ui/hud.tscn", "-o", "o.png", "--depfile", "game/ui/theme.tres", status=2)
    assert Path("game/ui/theme.tres").read_bytes() == theme


def test_the_depfile_has_all_that_was_read():
    path = example()
    write("game/art/ring.svg.import", '[remap]\nimporter="texture"\n[params]\nsvg/scale=1.0\n')
    run("render", path, "-o", "o.png", "--depfile=o.d")
    read = {Path(word).name for word in Path("o.d").read_text().split()}
    assert {
        "hud.tscn",
        "life_bar.tscn",
        "theme.tres",
        "project.godot",
        "ring.svg",
        "ring.svg.import",
    } <= read


def test_scale_draws_the_geometry_again():
    (large,) = frames(hud(gauge(more="value = 50.0")), "--scale=3")
    assert (large == np.kron(picture("hud.tscn"), np.ones((3, 3, 1), int))).all()


def test_init_lists_choices_that_all_work():
    write("s.gdshader", LEVEL + "uniform vec3 tint : source_color;\nuniform sampler2D art;")
    text = (
        Path(example())
        .read_text()
        .replace(
            "[sub_resource",
            ext("s", "Shader", "res://../s.gdshader")
            + sub("m", "ShaderMaterial", 'shader = ExtResource("s")')
            + "[sub_resource",
            1,
        )
    )
    write(
        "game/ui/hud.tscn",
        text + node("Orb", "ColorRect", f'{box(0, 0, 9, 9)} | material = SubResource("m")'),
    )
    printed = run("init", "game/ui/hud.tscn").stdout.decode()
    for words in (
        '"node": "Panel/Row/Stamina"',
        '"play": "hurt"',
        '"Panel/Row/Column/Life/Bar:value": 70',
        '"Orb:material:shader_parameter/fill": 0.2',
        "float, 0 to 1",
    ):
        assert words in printed
    run("render", write("hud.json", printed), "-o", "a.png")
    assert (load("a.png") == picture("game/ui/hud.tscn", "crop=false")).all()
    choices = re.findall(r'(?m)^ *// ".*$', printed)
    assert len(choices) == 8
    for choice in choices:
        run("validate", write("hud.json", printed.replace(choice, choice.replace("// ", "", 1))))


def test_a_nodes_name_stays_text_in_what_init_prints():
    hud(gauge("Bar\\n*/ \\\\ é"))
    printed = run("init", "hud.tscn").stdout.decode()
    assert json.loads(re.search('"node": (".*"),', printed)[1]) == "Bar\n*/ \\ é"
    run("validate", write("hud.json", printed))
