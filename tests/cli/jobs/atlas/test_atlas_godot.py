"""The files beside a SpriteFrames for Godot 4. tests/engines runs them."""

from pathlib import Path

import numpy as np
import pytest
from conftest import allowed, draining, files, run, save, store


def pack(*words, status=0):
    return run("atlas", *words, "--format=godot4", "-o", "out/ui", status=status).stderr


def test_each_sprite_gets_a_scene_and_each_page_its_import_settings():
    save("in/hp.json", draining())
    save("in/foes/boss.json", draining(variants={"a": {}}))
    pack("in", store("gem.png", np.full((4, 4, 4), 255)), "--recursive", "--scale", "1,2")
    own = ["foes.boss_a.tscn", "hp.tscn", "png", "png.import", "tres"]
    assert files("out") == [f"{stem}.{name}" for stem in ("ui", "ui@2x") for name in own]
    assert "custom_minimum_size = Vector2(32, 32)" in Path("out/ui@2x.hp.tscn").read_text()
    assert "process/fix_alpha_border=false" in Path("out/ui.png.import").read_text()


def test_import_settings_are_kept_but_harmful_ones_are_named():
    pack(save("hp.json", draining()), "--smooth")
    colors, maps = Path("out/ui.png.import"), Path("out/ui-1.png.import")
    edited = colors.read_text().replace("generate=false", "generate=true")
    colors.write_text(edited)
    assert "warning" not in pack("hp.json", "--smooth") and colors.read_text() == edited
    colors.write_text(edited.replace("border=false", "border=true"))
    assert "warning: with process/fix_alpha_border" in pack("hp.json", "--smooth")
    maps.write_text(edited.replace("compress/mode=0", "compress/mode=2"))
    assert "error: with compress/mode" in pack("hp.json", "--smooth", status=2)


def test_the_material_follows_the_pages():
    pack(save("hp.json", draining()))
    material = Path("out/ui.material.tres")
    assert not material.exists()
    pack("hp.json", "--premultiply")
    assert "blend_mode = 4" in material.read_text()
    pack("hp.json")
    assert "blend_mode = 0" in material.read_text()


@pytest.mark.parametrize("name", ["ui.hp.tscn", "ui.material.tres"])
def test_a_users_file_is_not_replaced(name):
    pack(save("mp.json", draining()))
    copy = Path("out/ui.mp.tscn").read_bytes()  # with its mark, which names the other file
    Path("out", name).write_bytes(copy)
    assert name in pack(save("hp.json", draining()), "--premultiply", status=2)
    assert Path("out", name).read_bytes() == copy and Path("out/ui.mp.tscn").exists()


def test_only_our_scenes_go_with_their_sprites():
    odd = allowed('é"%[x].json')
    pack(*(save(name, draining()) for name in ("hp.json", "mp.json", odd)))
    ours = Path("out", f"ui.{odd[:-5]}.tscn")
    ours.write_bytes(ours.read_bytes().replace(b"\n", b"\r\n"))
    Path("out/ui.mp.tscn").write_text("[gd_scene format=3]\n")
    pack("hp.json")
    assert [name for name in files("out") if name.endswith("tscn")] == ["ui.hp.tscn", "ui.mp.tscn"]


def test_two_sprites_cannot_share_a_scene():
    save("in/a/b.json", draining())
    save("in/a.b.json", draining())
    assert "two outputs have this name" in pack("in", "--recursive", status=2)


def test_engines_are_told_of_pixel_art():
    save("hp.json", draining(scale_mode="nearest"))
    run("atlas", "hp.json", "--format=json,godot4,css,libgdx,unity", "-o", "ui")
    for name, words in {
        "json": '"scaleMode": "nearest"',
        "hp.tscn": "\ntexture_filter = 1",
        "css": "image-rendering: pixelated",
        "atlas": "filter:Nearest,Nearest",
        "png.meta": "filterMode: 0",
    }.items():
        assert words in Path(f"ui.{name}").read_text()
