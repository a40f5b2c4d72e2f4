"""How Godot's files are found and read, and what is said of those that cannot be drawn."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from conftest import load, rendered, run, scene, shader, store
from godot_files import (
    box,
    complaint,
    ext,
    node,
    picture,
    project,
    red_box,
    root,
    sub,
    tres,
    tscn,
    write,
)


@pytest.fixture(autouse=True)
def in_a_project(in_empty_folder):
    project()


def sprite(path="res://a.png", more="", properties=""):
    return tscn(
        "s.tscn",
        ext("a", "Texture2D", path, more),
        root("Sprite2D", f'texture = ExtResource("a") | {properties}'),
    )


def instance(name, path):
    return tscn(
        name,
        ext("i", "PackedScene", path),
        root("Node2D"),
        node("I", None, more='instance=ExtResource("i")'),
    )


# ---- Finding and reading ----


def test_a_uid_finds_a_file_that_has_moved():
    want = picture(sprite())
    Path("art").mkdir()
    Path("a.png").rename("art/new.png")
    assert "a.png" in complaint(sprite(more='uid="uid://b7x"'))
    write("art/new.png.import", '[remap]\nimporter="texture"\nuid="uid://b7x"\n')
    assert (picture("s.tscn") == want).all()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n[", "\n; a comment\n["),
        lambda text: text.rstrip(),
        lambda text: text.replace("format=3", 'load_steps=2 format=4 uid="uid://q"'),
        lambda text: text.replace('name="Root"', 'name="Root" unique_id=1234 groups=["hud"]'),
        lambda text: text + '[connection signal="ready" from="." to="." method="go"]\n',
    ],
)
def test_a_scene_as_people_save_it_is_the_same(saved):
    want = picture(sprite())
    Path("s.tscn").write_bytes(saved(Path("s.tscn").read_text()).encode())
    assert (picture("s.tscn") == want).all()


def test_a_marker_that_godot_has_saved_as_a_key_is_no_conflict():
    project('[application]\n<<<<<<<Updatedupstreamrun/main_scene="uid://d"\n')
    assert picture(sprite()).shape == (16, 24, 4)


def test_an_inherited_scene_changes_its_base():
    tscn("base.tscn", root("Control"), red_box())
    tscn(
        "s.tscn",
        ext("b", "PackedScene", "res://base.tscn"),
        root(None, more='instance=ExtResource("b")'),
        node("Box", None, "offset_right = 30.0"),
    )
    assert picture("s.tscn").shape == (10, 30, 4)


def test_the_projects_filter_and_theme_count():
    smooth = picture(sprite(properties="scale = Vector2(3, 3)"))
    project("[rendering]\ntextures/canvas_textures/default_texture_filter=0\n")
    assert (picture("s.tscn") == np.kron(load("a.png"), np.ones((3, 3, 1), int))).all()
    assert (picture("s.tscn") != smooth).any()
    tres(
        "t.tres",
        "Theme",
        'Panel/styles/panel = SubResource("s")',
        sub("s", "StyleBoxFlat", "bg_color = Color(0, 1, 0, 1)"),
    )
    project('[gui]\ntheme/custom="res://t.tres"\n')
    assert (picture(tscn("p.tscn", root("Panel", box(0, 0, 9, 9)))) == [0, 255, 0, 255]).all()


@pytest.mark.parametrize(
    "kind, more",
    [
        (
            "TextureProgressBar",
            'texture_progress = ExtResource("a") | fill_mode = 2 | value = 35.0',
        ),
        ("TextureRect", f'texture = ExtResource("a") | stretch_mode = 6 | {box(0, 0, 70, 44)}'),
    ],
)
def test_a_region_is_filtered_with_the_texels_beside_it(kind, more):
    """As in Godot 4.6, where only a sprite keeps to its region."""
    tscn("s.tscn", ext("a", "Texture2D", "res://a.png"), root(kind, more))
    want = {"TextureProgressBar": (5, 5, 79), "TextureRect": (0, 2, 2)}[kind]
    assert abs(picture("s.tscn")[want[0], want[1], 1] - want[2]) <= 2


@pytest.mark.parametrize(
    "layer", [shader("s.gdshader", image="dot.png"), {"type": "godot", "scene": "s.tscn"}]
)
def test_a_picture_in_a_project_has_no_dark_fringe_unless_its_import_says_so(layer):
    store("dot.png", [[[255, 255, 255, 255], [0, 0, 0, 0]]])
    write(
        "s.gdshader", "shader_type canvas_item;\nvoid fragment() { COLOR = texture(TEXTURE, UV); }"
    )
    sprite("res://dot.png", properties="centered = false | scale = Vector2(8, 1)")
    content = scene(layer, size=(16, 1), background="white")
    assert rendered(content).min() == 255
    write(
        "dot.png.import", '[remap]\nimporter="texture"\n[params]\nprocess/fix_alpha_border=false\n'
    )
    assert rendered(content).min() < 200


def test_a_picture_outside_the_project_is_read_as_it_is():
    store("dot.png", [[[255, 255, 255, 255], [0, 0, 0, 0]]])
    Path("game").mkdir()
    Path("project.godot").rename("game/project.godot")
    write("game/s.gdshader", "shader_type canvas_item;")
    layer = shader("game/s.gdshader", image="dot.png")
    assert rendered(scene(layer, size=(16, 1), background="white")).min() < 200


def test_an_svg_has_the_scale_of_its_import():
    write(
        "i.svg",
        (
            '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="6"><rect width="4"'
            ' height="6"/></svg>'
        ),
    )
    write("i.svg.import", '[remap]\nimporter="texture"\n[params]\nsvg/scale=2.5\n')
    assert picture(sprite("res://i.svg", properties="centered = false")).shape == (15, 10, 4)


@pytest.mark.parametrize(
    "css, reds",
    [
        (".a{fill:red} rect.b{fill:red}", [255, 255, 0]),
        (".a,.b{fill:red} #i{fill:red} *{fill:red} .c{fill:red}", [0, 0, 0]),
        (".a{fill:red} .a{fill:blue}", [255, 0, 0]),
    ],
)
def test_an_svg_has_only_the_styles_that_godot_gives_it(css, reds):
    """The values are those of Godot 4.6."""
    rects = "".join(
        f'<rect x="{x}" width="1" height="1" {names}/>'
        for x, names in enumerate(('id="i" class="a"', 'class="b"', 'class="z c"'))
    )
    write("i.svg", f'<svg width="3" height="1"><style>{css}</style>{rects}</svg>')
    assert picture(sprite("res://i.svg", properties="centered = false"))[0, :, 0].tolist() == reds


def test_an_svgs_mask_goes_by_luminance_in_godot():
    square = '<rect width="2" height="2"'
    mask = f'<mask id="m" style="mask-type:alpha">{square} fill="#404040"/></mask>'
    write("i.svg", f'<svg width="2" height="2">{mask}{square} mask="url(#m)"/></svg>')
    assert (picture(sprite("res://i.svg"))[..., 3] == 64).all()


def test_a_font_with_a_stale_checksum_is_drawn_with_a_warning():
    label = root("Label", 'text = "Hp" | theme_override_fonts/font = ExtResource("f")')
    want = picture(tscn("s.tscn", ext("f", "FontFile", "res://serif.ttf"), label))
    font = bytearray(Path("serif.ttf").read_bytes())
    font[font.index(b"cmap") + 4] ^= 1
    Path("serif.ttf").write_bytes(font)
    assert (picture("s.tscn") == want).all() and "checksum" in run("validate", "s.tscn").stderr


def shaded(kind, properties, code):
    write("s.gdshader", f"shader_type canvas_item;\n{code}")
    return tscn(
        "s.tscn",
        ext("a", "Texture2D", "res://a.png"),
        ext("s", "Shader", "res://s.gdshader"),
        sub("m", "ShaderMaterial", 'shader = ExtResource("s")'),
        root(kind, f'texture = ExtResource("a") | material = SubResource("m") | {properties}'),
    )


def test_a_nine_patch_takes_a_vertex_function_that_treats_its_corners_alike():
    patch, fragment = (
        f"{box(0, 0, 50, 30)} | patch_margin_left = 5",
        "void fragment() { COLOR.r = UV.x; }",
    )
    want = picture(shaded("NinePatchRect", patch, fragment))
    for body in ("", "if (TIME < 0.0) { COLOR.g = 0.0; }"):
        assert (
            picture(shaded("NinePatchRect", patch, f"void vertex() {{{body}}} {fragment}")) == want
        ).all()
    assert "vertex()" in complaint(
        shaded("NinePatchRect", patch, "void vertex() { {} UV *= 2.0; }")
    )


def test_a_nine_patch_without_a_middle_does_not_fill_from_both_sides():
    margins = "stretch_margin_left = 4 | stretch_margin_right = 5"
    fill = f'nine_patch_stretch = true | {margins} | texture_progress = ExtResource("a")'
    for width, shows in ((9, False), (10, True)):
        bar = root(
            "TextureProgressBar", f"{box(0, 0, width, 20)} | fill_mode = 6 | value = 50.0 | {fill}"
        )
        assert picture(tscn("s.tscn", ext("a", "Texture2D", "res://a.png"), bar)).any() == shows


def test_the_region_of_a_flipped_picture_has_a_negative_side():
    code = "void fragment() { COLOR = vec4(REGION_RECT.zw * 0.5 + 0.5, 0.0, 1.0); }"
    assert (picture(shaded("Sprite2D", "flip_h = true", code)) == [0, 255, 0, 255]).all()


# ---- Never a silent difference ----


@pytest.mark.parametrize(
    "kind, properties, words",
    [
        ("GPUParticles2D", "", "GPUParticles2D"),
        ("Button", 'text = "Go"', "Button"),
        ("TabContainer", "", "TabContainer"),
        ("PointLight2D", "", "PointLight2D"),
        ("CanvasGroup", "", "CanvasGroup"),
        ("MyExtensionNode", "", "MyExtensionNode"),
        ("ProgressBar", "indeterminate = true", "indeterminate"),
        ("ColorRect", "glow_of_godot5 = 2", "glow_of_godot5"),
        ("TextureRect", "stretch_mode = 9", "stretch_mode"),
        (
            "HSplitContainer",
            'theme_override_styles/split_bar_background = SubResource("flat")',
            "split_bar_background",
        ),
        ("RichTextLabel", 'bbcode_enabled = true | text = "[b]x[/b]"', "BBCode"),
        ("Label", 'text = "x" | theme_override_fonts/font = SubResource("system")', "SystemFont"),
        ("Label", 'text = "x" | theme_override_fonts/font = SubResource("with_bold")', "fallback"),
        ("Label", 'text = "体"', "glyph"),
        ("Sprite2D", 'texture = SubResource("view")', "ViewportTexture"),
        ("Sprite2D", 'texture = SubResource("no_curve")', "has no curve"),
        ("Sprite2D", 'texture = ExtResource("gone")', "gone.png"),
        ("Sprite2D", 'texture = ExtResource("lossy")', "compress/mode"),
        ("Sprite2D", 'texture = ExtResource("binary")', "binary resource"),
    ],
)
def test_what_is_not_drawn_is_named_with_its_place_and_a_skip_that_works(kind, properties, words):
    write("b.png.import", '[remap]\nimporter="texture"\n[params]\ncompress/mode=2\n')
    Path("t.res").write_bytes(b"RSRC\0\0\0\0")

    def with_it(more):
        return tscn(
            "s.tscn",
            *(
                ext(name, "Texture2D", f"res://{file}")
                for name, file in (("gone", "gone.png"), ("lossy", "b.png"), ("binary", "t.res"))
            ),
            sub("system", "SystemFont"),
            sub("view", "ViewportTexture"),
            sub("no_curve", "CurveTexture"),
            sub("flat", "StyleBoxFlat"),
            sub("bold", "FontVariation", "variation_embolden = 1.0"),
            sub("with_bold", "FontVariation", 'fallbacks = [SubResource("bold")]'),
            root("Node2D"),
            red_box(),
            node("My Top", "Node2D"),
            node("It", kind, f"{properties} | {more}", "My Top"),
        )

    said = complaint(with_it(""))
    assert re.match(r"s\.tscn:\d+: error: My Top/It: ", said) and words in said
    run("render", "s.tscn", "-o", "skipped.png", *shlex.split(said.rpartition("with ")[2]))
    assert load("skipped.png").shape == (10, 10, 4)
    assert picture(with_it("visible = false")).shape == (10, 10, 4)


def test_nodes_that_draw_nothing_are_passed_over():
    kinds = "Timer AudioStreamPlayer2D CharacterBody2D CollisionShape2D Camera2D Marker2D".split()
    tscn("s.tscn", root("Node2D"), red_box(), *(node(kind, kind, "anything = 1") for kind in kinds))
    assert "warning" not in run("validate", "s.tscn").stderr


def test_a_widget_that_is_not_drawn_still_takes_its_room():
    """The places are those of Godot 4.6."""
    image = sub("i", "Image", 'data = {"data": PackedByteArray(), "height": 16, "width": 16}')
    for kind, properties, height in [
        ("Button", 'text = "Go"', 31),
        ("Tree", "", 17),
        ("LineEdit", "", 31),
        ("FoldableContainer", 'title = "A"', 39),
        ("Button", 'icon = SubResource("t")', 24),
    ]:
        tscn(
            "s.tscn",
            image,
            sub("t", "ImageTexture", 'image = SubResource("i")'),
            root("VBoxContainer"),
            node("It", kind, properties),
            node("Box", "ColorRect", "custom_minimum_size = Vector2(5, 5)"),
        )
        assert picture("s.tscn", "node=Box", "crop=false")[:, 0, 3].argmax() == height + 4, kind


def test_scripts_are_counted_and_one_that_draws_is_named():
    write("a.gd", "extends Node2D\n# func _draw():\n")
    write("b.gd", "extends Node2D\nfunc _draw() -> void:\n\tpass\n")
    tscn(
        "s.tscn",
        ext("a", "Script", "res://a.gd"),
        ext("b", "Script", "res://b.gd"),
        root("Node2D", 'script = ExtResource("a") | speed = 3'),
        red_box(),
        node("Pen", "Node2D", 'script = ExtResource("b")'),
    )
    said = run("validate", "s.tscn").stderr
    assert (
        "2 scripts were not run" in said
        and said.count("_draw") == 1
        and "Pen: its script res://b.gd" in said
    )


@pytest.mark.parametrize(
    "content, words",
    [
        (b"RSRC\0\0\0\0", "save it as a .tres or a .tscn"),
        (b'[gd_scene format=2]\n[node name="A" type="Node2D"]', "Godot 3"),
        (b'[gd_scene format=9]\n[node name="A" type="Node2D"]', "newer than"),
        (
            b'[gd_scene format=3]\n[node name="A" type="Node2D"]\n<<<<<<< HEAD\n',
            "s.tscn:3:1: error: the file has a merge conflict",
        ),
        (b'[gd_scene format=3]\n[node name="A" type="Node2D"]\nposition = Vector2(1,', "cut short"),
        (
            b'[gd_scene format=3]\n[node name="A" type="Sprite2D"]\ntexture = ExtResource("9")',
            "s.tscn:3:",
        ),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "LFS"),
        (b"[gd_scene format=3]\n", "has no node"),
        (b"", "s.tscn"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(content, words):
    Path("s.tscn").write_bytes(content)
    assert words in complaint("s.tscn")


# ---- Cycles and limits ----


def test_a_scene_or_a_resource_that_holds_itself_is_refused():
    instance("a.tscn", "res://b.tscn")
    assert "itself" in complaint(instance("b.tscn", "res://a.tscn"))
    tres(
        "t.tres", "AtlasTexture", 'atlas = ExtResource("t")', ext("t", "Texture2D", "res://t.tres")
    )
    assert "itself" in complaint(sprite("res://t.tres"))


def test_nesting_has_a_limit():
    deep = [node("N", "Node2D", parent="/".join(["N"] * i) or ".") for i in range(200)]
    assert "limit of 128" in complaint(tscn("s.tscn", root("Node2D"), *deep))
    assert "limit of 128" in complaint(tscn("s.tscn", root("Node2D", "metadata/a = " + "[" * 9999)))
    for i in range(200):
        instance(f"{i}.tscn", f"res://{i + 1}.tscn")
    assert "limit of 128" in complaint("0.tscn")


def test_instances_that_multiply_are_refused_quickly():
    tscn("30.tscn", root("ColorRect"))
    for i in range(30):
        twice = [node(name, None, more='instance=ExtResource("i")') for name in "AB"]
        tscn(f"{i}.tscn", ext("i", "PackedScene", f"res://{i + 1}.tscn"), root("Node2D"), *twice)
    assert "limit of 65536" in run("validate", "0.tscn", status=2, timeout=30).stderr
