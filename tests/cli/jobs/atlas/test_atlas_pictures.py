"""Loose PNGs in an atlas."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from atlas_readers import read_css, read_godot, read_json, read_libgdx, rebuild
from conftest import ARCLIGHT, draining, files, image, load, run, save, scene, store
from PIL import Image


def paint(path, seed=0, size=(7, 5)):
    """Noise in a border that has colour but no alpha. Gives what an atlas should hold."""
    pixels = np.random.default_rng(seed).integers(1, 256, (size[1], size[0], 4))
    pixels[0, :, 3] = pixels[:, -1, 3] = 0
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels.astype(np.uint8)).save(path, "PNG")
    return pixels * (pixels[..., 3:] > 0)


def pack(*words, **options):
    return run("atlas", *words, "-o", "a", **options).stderr


def packed():
    return {
        name: np.array([rebuild(region, load(region.image)) for region in regions])
        for name, regions in read_json().items()
    }


def listed(stem="a"):
    clips = json.loads(Path(f"{stem}.json").read_text())["textures"][0]["clips"]
    return {clip["name"]: clip["frames"] for clip in clips}


def contents():
    return {name: Path(name).read_bytes() for name in files()}


@pytest.mark.parametrize(
    "pattern",
    [
        "walk_{}.png",
        "walk-{:02}.png",
        "walk.{:04}.png",
        "walk{}.PNG",
        "walk ({}).png",
        "walk {}.png",
    ],
)
@pytest.mark.parametrize("by_name", [False, True])
def test_numbered_files_are_a_clip_in_the_order_of_their_numbers(pattern, by_name):
    names = [pattern.format(number) for number in range(1, 13)]
    frames = [paint(f"art/{name}", seed) for seed, name in enumerate(names)]
    assert "warning" not in pack(*(Path("art").iterdir() if by_name else ["art"]))
    assert listed() == {"walk": [name[:-4] for name in names]}
    assert np.array_equal(packed()["walk"], frames)


def test_files_with_only_a_number_take_their_folders_name():
    for path in ("art/walk/0001.png", "art/walk/0002.png", "art/run/1.png", "art/run/2.png"):
        paint(path)
    expected = {"run": ["run/1", "run/2"], "walk": ["walk/0001", "walk/0002"]}
    for words in (["art/walk", "art/run/"], ["art", "--recursive"]):
        pack(*words)
        assert listed() == expected


@pytest.mark.parametrize(
    "sizes, clips, warning",
    [
        ({"potion_3": 4}, ["potion_3"], None),
        ({"w_0": 4, "w_2": 4, "w_4": 4}, ["w"], None),
        ({"w_1": 4, "w_2": 4, "w_4": 4}, ["w"], "w_4.png: warning: a frame of w may be missing"),
        ({"icon_16": 16, "icon_32": 32}, ["icon_16", "icon_32"], None),
        ({"w_1": 4, "w_2": 6}, ["w"], "differ in size"),
        ({"w": 4, "w (2)": 4}, ["w", "w (2)"], "since w.png has no number"),
        ({"w_01": 4, "w_1": 4}, ["w_01", "w_1"], "since w_01.png has the same number"),
        ({"9" * 30: 4, "_": 4, "x)": 4}, ["9" * 30, "_", "x)"], None),
    ],
)
def test_what_is_a_clip(sizes, clips, warning):
    for name, side in sizes.items():
        paint(f"art/{name}.png", size=(side, side))
    message = pack("art")
    assert list(listed()) == clips and sum(listed().values(), []) == list(sizes)
    assert warning in message if warning else "warning" not in message


def test_smaller_frames_are_centred():
    small, large = paint("art/w1.png", size=(4, 8)), paint("art/w2.png", size=(8, 4))
    pack("art")
    expected = [np.pad(small, [(0, 0), (2, 2), (0, 0)]), np.pad(large, [(2, 2), (0, 0), (0, 0)])]
    assert np.array_equal(packed()["w"], expected)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB"])
def test_every_kind_of_png_keeps_its_pixels(mode):
    paint("i.png")
    Image.open("i.png").convert(mode).save("i.png")
    pack("i.png")
    assert np.array_equal(packed()["i"][0], load("i.png") * (load("i.png")[..., 3:] > 0))


@pytest.mark.parametrize("flags", [[], ["--parts"], ["--from=frames"], ["--premultiply"]])
def test_pictures_and_scenes_share_an_atlas_in_every_format(flags):
    pixels = [paint(f'art/é "w"_{number:04}.png', number) for number in range(3)]
    paint("logo.png")
    run("render", save("s.json", draining(1)), "-o", "frames/")
    pack("s.json", "art", "logo.png", "--format=json,godot4,libgdx,css", *flags)
    assert list(listed()) == ["s", "logo", 'é "w"']
    assert read_json() == read_godot("a.tres") == read_libgdx() == read_css()
    expected = np.array(pixels)
    if "--premultiply" in flags:
        expected[..., :3] = (expected[..., :3] * expected[..., 3:] + 127) // 255
    assert np.array_equal(packed()['é "w"'], expected)


def test_pictures_take_the_overrides_of_a_clips_settings():
    for number in range(4):
        paint(f"art/w{number}.png")
    settings = ["--set=animation.fps=12", "--set=animation.loop=true", "--set=anchor=[0,1]"]
    pack("art", save("s.json", draining()), "--set=hp.color=red", "--frames=0:3:2", *settings)
    data = json.loads(Path("a.json").read_text())
    expected = {"name": "w", "fps": 6, "loop": True, "frames": ["w0", "w2"]}
    assert data["textures"][0]["clips"][1] == expected
    assert data["frames"]["w2"]["anchor"] == {"x": 0, "y": 1}


def test_a_scale_takes_the_file_made_for_it_or_else_resamples():
    plain, fine = paint("art/icon.png"), paint("art/icon@2x.png", 1, (14, 10))
    store("art/=flat.png", np.full((4, 6, 4), 200))
    assert "1 picture is named for a scale" in pack("art")
    assert list(listed()) == ["=flat", "icon"] and np.array_equal(packed()["icon"][0], plain)
    assert "=flat.png: warning: enlarged: " in pack("art", "--scale=2")
    assert np.array_equal(packed()["icon"][0], fine)
    assert np.array_equal(packed()["=flat"][0], np.full((8, 12, 4), 200))
    assert "warning" not in pack("art", "--scale=0.5")
    assert np.array_equal(packed()["=flat"][0], np.full((2, 3, 4), 200))


@pytest.mark.parametrize("flags", [[], ["--recursive"]])
def test_the_pictures_in_a_folder_of_scenes_are_not_packed(flags):
    paint("ui/art.png")
    paint("ui/unchosen.png")
    variants = {"a": {}, "b": {"i.image": "unchosen.png"}}
    save("ui/s.json", scene(image("art.png", id="i"), variants=variants))
    for _ in range(2):
        assert "warning" not in run("atlas", "ui", "-o", "ui/a", "--variant=a", *flags).stderr
    paint("ui/stray.png")
    assert "ui/stray.png: warning: skipped: pictures in a folder of scenes" in pack("ui", *flags)
    assert list(listed()) == ["s_a", "s_b"]
    assert "warning" not in pack("ui", "ui/stray.png", *flags)
    assert list(listed()) == ["s_a", "s_b", "stray"]


@pytest.mark.parametrize("formats", ["json", "godot3", "godot3,godot4", "libgdx", "css", "unity"])
@pytest.mark.parametrize("by_name", [False, True])
def test_an_atlas_may_lie_among_its_pictures(formats, by_name):
    for number in range(3):
        paint(f"art/w_{number}.png", number)
    results = []
    for _ in range(2):
        words = sorted(Path().glob("art/*.png")) if by_name else ["art"]
        flags = ["--max-size=16", "--scale=0.9,1", f"--format={formats}"]
        results.append((run("atlas", *words, "-o", "art/u i", *flags).stderr, contents()))
    pages = len(list(Path("art").glob("u i*.png")))
    assert pages > 2 and f"skipped {pages} pages" in results[1][0]
    assert results[0][1] == results[1][1]


def test_another_atlass_page_is_packed_only_by_name():
    paint("art/i.png")
    run("atlas", "art", "-o", "art/old")
    pack("art")
    assert list(listed()) == ["i"]
    pack("art/old.png")
    assert list(listed()) == ["old"]


def test_nothing_in_a_folder_of_pictures_is_passed_over_in_silence():
    paint("art/i.png")
    paint("art/sub/deep/k.png")
    Image.new("RGB", (2, 2)).save("art/photo.BMP", "BMP")
    os.mkfifo("art/pipe.png")
    frames = [Image.new("RGB", (2, 2), color) for color in ("red", "blue")]
    frames[0].save("art/moving.png", save_all=True, append_images=frames[1:])
    message = pack("art")
    assert "k.png: warning: skipped: pictures in subfolders" in message
    assert "photo.BMP: warning: skipped, with 1 more: only PNG, JPEG, WebP and SVG" in message
    assert "moving.png: warning: it is an animation" in message
    assert "subfolders" not in pack("art", "--recursive")
    assert list(listed()) == ["i", "moving", "sub/deep/k"]


@pytest.mark.parametrize(
    "words, expected",
    [
        ("art -o art/w_1", "would overwrite an input"),
        ("art -o art/w_1@2x", "would overwrite an input"),
        ("art/w_1.png -o art/w_1@2x --scale=2", "would overwrite an input"),
        ("art --depfile art/w_2.png", "would overwrite an input"),
        (
            "art w.json",
            "animation w: error: two outputs have this name, from w.json and art/w_1.png",
        ),
        ("art other", "from art/w_1.png and other/w_1.png"),
        ("art --set hp.color=red", "pictures cannot take the override"),
        ("art --set animation.loop=pingpong", "there and back"),
        ("art --frames=3", "there is no frame 3"),
        ("art --max-size=4", "w_1 is too large for a page"),
        ("missing.png", "missing.png: error: cannot read"),
        ("cut.png", "cut.png: error: "),
        ("photo.bmp", "BMP"),
        ("a:b.png --format=libgdx", "has a colon"),
        ("a\\b.png", "rename it"),
        ("empty", "no .json file, and no picture"),
        ("out", "nothing to pack but the pages"),
    ],
)
def test_refusals_write_nothing(words, expected):
    for name in ["art/w_1", "art/w_1@2x", "art/w_2", "art/w_3", "other/w_1", "a:b", "a\\b"]:
        paint(f"{name}.png")
    run("atlas", save("w.json", draining()), "-o", "out/a")
    Path("cut.png").write_bytes(Path("a:b.png").read_bytes()[:70])
    Image.new("RGB", (2, 2)).save("photo.bmp")
    Path("empty").mkdir()
    before = contents()
    assert expected in run("atlas", *words.split(), status=2).stderr
    assert contents() == before


def test_only_atlas_takes_pictures():
    paint("art/i.png")
    assert "no .json file" in run("render", "art", status=2).stderr


def test_the_depfile_lists_the_pictures_and_their_folder():
    paint("art/i.png")
    for _ in range(2):
        run("atlas", "art", "art/i.png", "-o", "art/a", "--depfile=d")
        assert Path("d").read_text().startswith("art/a.png art/a.json: \\\n  art \\\n  art/i.png\n")


def test_watch_sees_pictures_come_change_and_go():
    def expect(**clips):
        while "texture memory" not in watcher.stderr.readline() or not (
            packed().keys() == clips.keys()
            and all(np.array_equal(packed()[name][0], clips[name]) for name in clips)
        ):
            assert watcher.poll() is None

    first = paint("art/i.png")
    words = ["timeout", "30", ARCLIGHT, "atlas", "art", "-o", "a", "--watch"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as watcher:
        try:
            expect(i=first)
            second = paint("art/k.png", 1)
            expect(i=first, k=second)
            Path("art/i.png").write_bytes(b"broken")
            while "error" not in watcher.stderr.readline():
                assert watcher.poll() is None
            expect(i=paint("art/i.png", 2), k=second)
            Path("art/i.png").unlink()
            expect(k=second)
        finally:
            watcher.terminate()


def libgdx_regions():
    """By name and index."""
    found = re.findall(r"^([^:\n]+)\n(bounds:.*\n(?:.*:.*\n)*)", Path("a.atlas").read_text(), re.M)
    values = [(name, dict(re.findall(r"(.*):(.*)", lines))) for name, lines in found]
    return {(name, int(region["index"])): region for name, region in values}


def test_pictures_keep_their_names_and_numbers_in_every_format():
    names = ["gem2", "gem3", "rank_01", "rank_02", "shot_20261231000", "shot_20261231001"]
    for seed, name in enumerate(names):
        paint(f"art/{name}.png", seed)
    pack("art", "--format=json,libgdx,godot4,godot3,css,unity", "--numbered")
    regions = libgdx_regions()
    assert set(regions) == {
        *[("gem", 2), ("gem", 3), ("gem2", -1), ("gem3", -1), ("rank", 1), ("rank", 2)],
        *[("shot", 0), ("shot", 1), (names[4], -1), (names[5], -1)],
    }
    assert (
        regions["gem", 3]["bounds"] == regions["gem3", -1]["bounds"] != regions["gem", 2]["bounds"]
    )
    assert [f["name"] for f in json.loads(Path("a.json").read_text())["frames"].values()] == names
    for path in ("a.tres", "a.godot3.tres"):
        found = re.findall(r'^"(\w+)": SubResource\("?(\d+)', Path(path).read_text(), re.M)
        assert found == [(name, str(i + 1)) for i, name in enumerate(names)]
    assert all(name in Path(path).read_text() for name in names for path in ("a.css", "a.png.meta"))


def nine_patch(path, scale=1, has_pad=True):
    """Gives the pixels within its border: 12 by 10 times the scale, with a clear first column."""
    art = np.random.default_rng(scale).integers(1, 256, (10 * scale, 12 * scale, 4))
    art[:, 0] = 0
    pixels = np.pad(art, ((1, 1), (1, 1), (0, 0)))
    pixels[0, 1 + 2 * scale : -1 - 3 * scale, 3] = pixels[1 + 4 * scale : -1 - scale, 0, 3] = 255
    pixels[-1, 1 + scale : -1 - 5 * scale, 3] = 255 * has_pad
    Path(path).parent.mkdir(exist_ok=True)
    store(path, pixels)
    return art


def test_a_nine_patch_loses_its_guides_and_keeps_its_split():
    art = nine_patch("art/button.9.png")
    nine_patch("art/plain1.9.png", has_pad=False)
    nine_patch("art/plain2.9.png", has_pad=False)
    assert "warning" not in pack("art", "--format=json,libgdx,godot4,css,unity")
    assert (packed()["button"] == art).all() and list(packed()) == ["button", "plain1", "plain2"]
    regions = libgdx_regions()
    button = regions["button", -1]
    assert (button["split"], button["pad"], button["offsets"]) == (
        "2,3,4,1",
        "1,5,4,1",
        "0,0,12,10",
    )
    assert "pad" not in regions["plain1", -1]
    frame = json.loads(Path("a.json").read_text())["frames"]["button"]
    assert frame["scale9Borders"] == {"x": 2, "y": 4, "w": 7, "h": 5} and not frame["trimmed"]
    assert frame["borders"] == {"left": 2, "top": 4, "right": 3, "bottom": 1}
    assert f'"button": {json.dumps(frame["borders"])}' in Path("a.tres").read_text()
    assert "--split: 4px 3px 1px 2px;" in Path("a.css").read_text()
    assert "border: {x: 2, y: 1, z: 3, w: 4}" in Path("a.png.meta").read_text()


def test_a_nine_patch_at_another_scale():
    store("plain.png", nine_patch("art/button.9.png"))
    pack("art", "plain.png", "--scale=2", "--format=json,libgdx")
    assert (packed()["button"] == packed()["plain"]).all()
    assert libgdx_regions()["button", -1]["split"] == "4,6,8,2"
    finer = nine_patch("art/button@2x.9.png", 2)
    assert "warning" not in pack("art", "--scale=2")
    assert list(packed()) == ["button"] and (packed()["button"] == finer).all()
    pixels = load("art/button@2x.9.png")
    pixels[0, 4, 3] = 255
    store("art/button@2x.9.png", pixels)
    pack("art", "--scale=2", "--format=libgdx")
    assert libgdx_regions()["button", -1]["split"] == "3,6,8,2"


@pytest.mark.parametrize(
    "x, color, expected",
    [
        (1, [0, 0, 0, 255], "second line on one side at (3, 0)"),
        (5, [0, 0, 0, 99], "black at (5, 0)"),
    ],
)
def test_a_nine_patch_with_unclear_guides_is_refused(x, color, expected):
    nine_patch("art/button.9.png")
    pixels = load("art/button.9.png")
    pixels[0, x] = color
    assert expected in pack(store("art/button.9.png", pixels), status=2)


@pytest.mark.parametrize("color", ["white", "black", "red", "#0000"])
def test_a_picture_without_guides_is_not_cropped_for_its_name(color):
    Image.new("RGBA", (8, 8), color).save("speed_0.9.png")
    assert "has no guides" in pack("speed_0.9.png", status=2)


def test_a_ninth_frame_is_no_nine_patch():
    frames = [paint(f"art/walk.{i}.png", i) for i in (8, 9, 10)]
    pack("art")
    assert (packed()["walk"] == frames).all()
