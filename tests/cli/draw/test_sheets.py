"""Regions, sheets and numbered files: in an image layer, and cut by `atlas`."""

import json
from pathlib import Path

import numpy as np
import pytest
from conftest import clip, image, load, refusal, rendered, run, save, scene, still, store, tween

SHEET = np.random.default_rng(3).integers(1, 256, (24, 40, 4)) | [0, 0, 0, 255]
CELLS = [SHEET[y : y + 12, x : x + 10] for y in (0, 12) for x in range(0, 40, 10)]
GRID = {"columns": 4, "rows": 2}


def sheet(**fields):
    return image(store("sheet.png", SHEET), **fields)


def numbered(*numbers, form="walk_{}.png"):
    for cell, number in zip(CELLS, numbers):
        store(form.format(number), cell)


@pytest.mark.parametrize("space", ["srgb", "linear"])
@pytest.mark.parametrize(
    "fields",
    [
        {"rect": [3.3, 2.7, 51, 47], "rotation": 20},
        {"rect": [3.3, 2.7, 1.5, 1.7]},
        {"slice": 3, "slice_mode": "tile", "scale": 0.9},
    ],
)
def test_a_part_is_drawn_as_a_file_of_its_own_would_be(fields, space):
    alone = still(image(store("cell.png", CELLS[5]), **fields), color_space=space)
    for part in (
        {"region": [10, 12, 10, 12]},
        {"sheet": {**GRID, "cell": 5}},
        {"region": [10, 0, 20, 24], "sheet": {"columns": 2, "rows": 2, "cell": 2}},
    ):
        assert np.array_equal(still(sheet(**part, **fields), color_space=space), alone)


@pytest.mark.parametrize("loop", [False, True])
def test_a_sheet_plays_and_gives_the_clip_its_length(loop):
    assert np.array_equal(
        clip(scene(sheet(sheet=GRID), size=(10, 12), animation={"fps": 7, "loop": loop})), CELLS
    )


def test_cells_come_round_again():
    frames = clip(scene(sheet(sheet={**GRID, "cell": "=3 * frame"}), size=(10, 12), frames=5))
    assert np.array_equal(frames, [CELLS[i] for i in (0, 3, 6, 1, 4)])


def test_a_moving_region_stops_at_the_edge():
    frames = clip(scene(sheet(region=[tween(0, 40), 0, 10, 12]), size=(10, 12), frames=5))
    assert np.array_equal(frames, CELLS[:4] + [CELLS[3]])


def test_a_cell_of_an_svg_stays_sharp():
    Path("two.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4">'
        '<path fill="red" d="M0 0h4v4H0z"/>'
        '<path fill="blue" d="M4 0h1.5v4H4z"/></svg>'
    )
    drawn = still(image("two.svg", sheet={"columns": 2, "cell": 1}))
    assert (drawn[:, :24] == [0, 0, 255, 255]).all() and not drawn[:, 24:].any()


@pytest.mark.parametrize("name", ["walk_{frame}.png", "walk_%04d.png"])
def test_numbered_files_play_in_the_order_of_their_numbers(name):
    numbered(8, 9, 10, "011")
    numbered(1, 2, form="run_{}.png")
    assert np.array_equal(clip(scene(image(name), size=(10, 12))), CELLS[:4])
    both = scene(image(name, frame=3), image("run_{frame}.png", frame=1), size=(10, 12))
    assert np.array_equal(clip(both), [CELLS[1]])


def test_a_file_may_have_the_name_of_a_pattern():
    assert np.array_equal(
        rendered(scene(image(store("100%d.png", CELLS[2])), size=(10, 12))), CELLS[2]
    )


def test_numbered_files_are_inputs():
    Path("art").mkdir()
    numbered(1, 2, 4, form="art/w{}.png")
    result = run(
        "render",
        save("s.json", scene(image("art/w{frame}.png"))),
        "-o",
        "out/",
        "--depfile",
        "deps",
    )
    assert "a number is missing" in result.stderr
    assert {"art/w1.png", "art/w4.png"} <= set(Path("deps").read_text().split())
    assert "{frame}" not in Path("deps").read_text()


def test_bad_parts_are_refused():
    assert "do not divide into 3 columns and 2 rows" in refusal(
        scene(sheet(sheet={"columns": 3, "rows": 2}))
    )
    assert "no cell 8" in refusal(scene(sheet(sheet={**GRID, "cell": 8})))
    assert "outside a picture of 40×24" in refusal(scene(sheet(region=[30, 0, 40, 12])))
    assert "no file has this name" in refusal(scene(image("walk_{frame}.png")))
    numbered(1, 2)
    assert "no frame 2" in refusal(scene(image("walk_{frame}.png", frame=2)))
    numbered("01")
    assert "have one number" in refusal(scene(image("walk_{frame}.png")))


def packed(stem):
    page, frames = load(f"{stem}.png"), json.loads(Path(f"{stem}.json").read_text())["frames"]
    boxes = {name: frame["frame"] for name, frame in frames.items()}
    return {
        name: page[b["y"] : b["y"] + b["h"], b["x"] : b["x"] + b["w"]] for name, b in boxes.items()
    }


def test_atlas_cuts_a_sheet_into_a_clip():
    pixels = SHEET.copy()
    pixels[12:, 20:] = 0  # the last row is not full
    Path("icons").mkdir()
    store("icons/gem.png", SHEET)
    result = run(
        "atlas",
        store("hero.png", pixels),
        "icons",
        "--sheet",
        "4x2",
        "--scale",
        "1,3",
        "--nearest",
        "-o",
        "out/a",
    )
    assert "warning" not in result.stderr
    for stem, scale in (("out/a", 1), ("out/a@3x", 3)):
        expected = {**{f"hero_{i:04}": cell for i, cell in enumerate(CELLS[:6])}, "gem": SHEET}
        frames = packed(stem)
        assert frames.keys() == expected.keys()
        assert all(
            np.array_equal(frames[name], np.kron(expected[name], np.ones((scale, scale, 1))))
            for name in frames
        )


def test_atlas_cuts_a_finer_sheet_alike():
    fine = np.kron(255 - SHEET, np.ones((2, 2, 1), int)) | [0, 0, 0, 255]
    store("hero@2x.png", fine)
    run("atlas", store("hero.png", SHEET), "--sheet", "4x2", "--scale", 2, "-o", "out/a")
    assert np.array_equal(packed("out/a")["hero_0005"], fine[24:, 20:40])


def test_atlas_refuses_a_sheet_that_it_cannot_cut():
    store("hero.png", SHEET)
    assert "do not divide" in run("atlas", "hero.png", "--sheet", "16x16", status=2).stderr
    assert "such as 8x2" in run("atlas", "hero.png", "--sheet", "4by2", status=2).stderr
    assert "no picture to cut" in run("atlas", ".", "--sheet", "4x2", status=2).stderr
