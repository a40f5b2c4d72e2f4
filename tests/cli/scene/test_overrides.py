"""How paths find their layers, and what an override may replace."""

import json
import os

import pytest
from conftest import clip, keys, load, ring, run, sabers, save, scene, still, store, sweep, tween

ENDS = {"p0": [-0.8, -0.5, 0], "p1": [0.8, -0.5, 0]}


def complaint(content, *overrides):
    flags = [f"--set={override}" for override in overrides]
    return run("render", save("s.json", content), *flags, status=2).stderr


@pytest.mark.parametrize("field, value", [("length", 1), ("rotation", [0, 0, 9])])
def test_only_a_position_replaces_endpoints(field, value):
    layer = sabers({"id": "left", **ENDS})
    override = f"left.{field}={json.dumps(value)}"
    expected = f'"p0" and "{field}" cannot both be given'
    assert expected in complaint(scene(layer), override)
    assert expected in complaint(scene(layer, variants={"v": {f"left.{field}": value}}))
    posed = clip(scene(sabers({"position": [0.2, 0, 0], field: value})))
    assert (clip(scene(layer), "--set", override, "--set=left.position=[0.2,0,0]") == posed).all()
    moved = scene(layer, variants={"v": {"left.position": [0.2, 0, 0]}})
    assert (clip(moved, "--set", override) == posed).all()


def test_endpoints_replace_a_pose_only_together():
    content = scene(sabers({"id": "b", "position": [1, 0, 0], "length": 1}))
    flags = [f"--set=b.{end}={point}" for end, point in ENDS.items()]
    assert (clip(content, *flags) == still(sabers(ENDS))).all()
    assert '"p1" is missing' in complaint(content, "b.p0=[0,0,0]")
    content = scene(sabers({"id": "b", **ENDS}))
    assert '"p0" is missing' in complaint(content, "b.position=[0,0,0]", "b.p1=[0,1,0]")


def test_an_empty_gradient_replaces_no_colour():
    assert "cannot both be given" in complaint(scene(ring(color="red")), "layers.0.gradient=[]")


@pytest.mark.parametrize(
    "path, whole",
    [
        ("layers.0.rect.2", "hp.rect, as [x, y, width, height]"),
        ("hp.offset.x", "hp.offset, as [x, y]"),
        ("hp.color.3", 'hp.color, as "#rrggbb"'),
        ("hp.gradient.0.at", "hp.gradient, as ["),
        ("hp.amount.keys.0.time", "hp.amount.keys, as ["),
        ("b.toggles.0", "b.toggles, as ["),
        ("duel.camera.up.1", "duel.camera.up, as [x, y, z]"),
    ],
)
def test_a_part_of_something_absent(path, whole):
    message = complaint(scene(ring(id="hp"), sabers({"id": "b"}, id="duel")), f"{path}=1")
    assert "the scene does not set" in message and f"set the whole of {whole}" in message


def test_a_tween_can_be_set_piece_by_piece():
    flags = ["--set=hp.offset.from=[0,0]", "--set=hp.offset.to=[9,0]"]
    expected = clip(scene(ring(offset=tween([0, 0], [9, 0])), frames=2))
    assert (clip(scene(ring(id="hp"), frames=2), *flags) == expected).all()


@pytest.mark.parametrize(
    "variant, path",
    [
        ({"hp": {"color": "red"}}, "hp.color"),
        ({"hp": {"size": tween(0, 1)}}, "hp.size"),
        ({"heigh": {"camera": {"fov": 50}}}, "heigh.camera.fov"),
        ({"fog": {"halo": 1}}, "fog.halo"),
        ({"layers": {"0": {"color": "red"}}}, "layers.0.color"),
    ],
)
def test_a_nested_variant_is_shown_its_dotted_form(variant, path):
    content = scene(ring(id="hp"), sabers({"id": "fog"}, id="heigh"), variants={"v": variant})
    assert f'{{"{path}": ' in complaint(content)


@pytest.mark.parametrize(
    "renaming",
    [
        {"old.id": "new"},
        {"layers.0.blades.old": {"id": "new"}},
        {"layers.0.blades": [{"id": "new"}]},
        {"layers.0": sabers({"id": "new"})},
        {"layers": [sabers({"id": "new"})]},
    ],
)
def test_a_path_sees_the_ids_of_earlier_overrides(renaming):
    content = scene(sabers({"id": "old"}), variants={"v": renaming})
    assert (clip(content, "--set=new.color=red") == still(sabers({"color": "red"}))).all()
    assert 'nor anything in one, has the id "old"' in complaint(content, "old.color=red")


def test_the_longest_id_wins_and_a_shared_one_needs_its_layer():
    content = scene(ring(id="a"), ring(id="a.b", size=0.3))
    expected = still(ring(), ring(size=0.3, color="red"))
    assert (clip(content, "--set=a.b.color=red") == expected).all()
    content = scene(sabers({"id": "b"}), sabers({"id": "b", **ENDS}))
    assert "write layers.1.blades.b.halo" in complaint(content, "b.halo=1")
    expected = still(sabers({"halo": 1}), sabers(ENDS))
    assert (clip(content, "--set=layers.0.blades.b.halo=1") == expected).all()


def test_thousands_of_overrides_and_followers_each_reach_their_own_layer():
    count = 4000
    levels = [i % 256 for i in range(count)]
    layers = [
        sweep(id=f"n{i}", rect=[i, 0, 1, 1], opacity={"follow": f"n{count - 1 - i}.color.0"})
        for i in range(count)
    ]
    variant = {f"n{i}.color": [level / 255, 0, 0] for i, level in enumerate(levels)}
    pixels = clip(scene(*layers, size=(count, 1), variants={"v": variant}))
    assert pixels[0, 0, :, 3].tolist() == levels[::-1]


def test_followers_of_one_leader_keep_their_own_ranges():
    follow = {"follow": "a.rotation"}
    leader = sweep(id="a", rotation=keys((0, 0), (1, 90)))
    message = complaint(scene(leader, sweep(angle=follow), sweep(opacity=follow)))
    assert "layers.2.opacity" in message and "90 is outside 0–1" in message


def test_a_picture_named_dash_is_a_file():
    save("s.json", scene(sweep(image="-"), size=1))
    store("p.png", [[[1, 2, 3, 255]]])
    with open("p.png", "rb") as picture:
        assert "./-: cannot read" in run("render", "s.json", stdin=picture, status=2).stderr
    os.rename("p.png", "-")
    run("render", "s.json", "-o", "out.png")
    assert load("out.png").tolist() == [[[1, 2, 3, 255]]]
    assert "the picture's name is empty" in complaint(scene(sweep(image="")))
