"""check --pictures: a tree of screenshots against its goldens."""

import json
import os
import shlex
import shutil
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np
import pytest
from conftest import bar, files, load, run, save, scene, store
from PIL import Image

NAMES = ["a.png", "menu/title.png", "menu/deep/b c.PNG"]


def noise(seed, size=(20, 30)):
    return np.random.default_rng(seed).integers(0, 256, (*size, 4))


def put(path, pixels):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    return store(path, pixels)


def check(*flags, status=0, shots="shots"):
    return run("check", "--pictures", shots, "--golden", "g", *flags, status=status)


def outcome(*flags, status=1):
    return json.loads(check("--json", *flags, status=status).stdout)


def failures(*flags):
    return {failure["name"]: failure["status"] for failure in outcome(*flags)["failures"]}


def touch(name, x, y, levels=100):
    pixels = load(f"shots/{name}")
    pixels[y, x, 0] += levels if pixels[y, x, 0] < 128 else -levels
    store(f"shots/{name}", pixels)


@pytest.fixture(autouse=True)
def approved(in_empty_folder):
    for seed, name in enumerate(NAMES):
        put(f"shots/{name}", noise(seed))
    assert "3 goldens written" in check("--update").stderr


def test_approved_pictures_pass_however_they_are_packed():
    assert files("g") == sorted(NAMES) and (load("g/a.png") == noise(0)).all()
    assert check().stderr == "goldens: 3 passed, 0 failed\n"
    Image.open("shots/a.png").save("shots/a.png", compress_level=0)
    before = Path("g/a.png").read_bytes()
    assert "0 goldens written" in check("--update").stderr
    assert Path("g/a.png").read_bytes() == before


def change_everything():
    touch("a.png", 3, 4)
    put("shots/menu/title.png", noise(1)[:, :-1])
    os.rename("shots/menu/deep/b c.PNG", "shots/new[1].png")


def test_changed_new_vanished_and_resized_pictures_fail():
    change_everything()
    result = check("--junit", "j.xml", "--report", "r", status=1)
    assert (
        "FAIL shots/a.png: 1 pixel differs" in result.stderr
        and "0 passed, 4 failed" in result.stderr
    )
    assert failures() == {
        "a.png": "differs",
        "menu/title.png": "differs",
        "new[1].png": "missing",
        "menu/deep/b c.PNG": "stale",
    }
    suite = xml.parse("j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("4", "4") and len(
        suite.findall("*/failure")
    ) == 4
    assert (load("r/pictures/a.png.actual.png") == load("shots/a.png")).all()
    run(*shlex.split(result.stderr.split("to approve: ")[1].splitlines()[0])[1:])
    check("--report", "r", "--junit", "j.xml")
    assert files("g") == files("shots") and files("r") == ["index.html"]
    assert len(xml.parse("j.xml").findall("*/testcase")) == 3 and not xml.parse("j.xml").findall(
        ".//failure"
    )


def test_each_failure_can_be_approved_alone():
    change_everything()
    put("shots/new1.png", noise(9))
    left = outcome()["failures"]
    while len(left) > 1:
        run(*shlex.split(left.pop()["approve"])[1:])
        assert outcome()["failures"] == left
    assert "that --only matches" in check("--only", "nothing*", status=2).stderr


def test_shards_and_threads_share_the_work():
    change_everything()
    whole = outcome("--threads=1")
    assert outcome("--threads=5") == whole
    parts = [outcome(f"--shard={i}/2") for i in (1, 2)]
    assert sum(part["frames"] for part in parts) == 3
    assert sorted(f["name"] for part in parts for f in part["failures"]) == sorted(failures())


def test_only_what_is_provably_ours_is_removed():
    put("g/own.png", noise(5))
    shutil.copy("g/a.png", "g/copy.png")
    os.remove("shots/menu/title.png")
    os.rename("shots", "moved")
    assert "only you can delete" in check("--update", shots="moved").stderr
    assert "menu/title.png" in files("g")
    assert "--update --prune" in check(shots="moved", status=1).stderr
    check("--update", "--prune", shots="moved")
    assert files("g") == ["a.png", "copy.png", "menu/deep/b c.PNG", "own.png"]


@pytest.mark.parametrize("only", [[], ["--only=*"], ["--only=menu/title"]])
def test_only_prune_removes_the_golden_of_a_vanished_picture(only):
    os.remove("shots/menu/title.png")
    assert "add --prune" in check("--update", *only).stderr and files("g") == sorted(NAMES)
    check(*only, status=1)
    check("--prune", *only)
    assert files("g") == files("shots")


@pytest.mark.parametrize("flags", [["--only=*"], ["--only=a"], ["--shard=2/2"]])
def test_an_empty_folder_approves_nothing(flags):
    shutil.rmtree("shots")
    os.mkdir("shots")
    assert "has no picture" in check("--update", "--prune", *flags, status=2).stderr
    assert files("g") == sorted(NAMES)


def test_a_golden_stays_while_its_picture_exists():
    assert "--prune" not in check(shots="shots/menu", status=1).stderr
    check("--update", "--prune", shots="shots/menu")
    assert set(NAMES) <= set(files("g"))


@pytest.mark.parametrize("moved", ["shots", "g"])
def test_and_while_it_may_only_have_moved(moved):
    os.renames(moved, "new/place")
    shots, golden = ("new/place", "g") if moved == "shots" else ("shots", "new/place")
    for _ in range(2):
        words = ["check", f"--pictures={shots}/menu", f"--golden={golden}", "--update", "--prune"]
        assert "may only have moved" in run(*words).stderr
    assert set(NAMES) <= set(files(golden))


def test_nothing_is_pruned_beside_a_picture_that_cannot_be_read():
    os.remove("shots/a.png")
    Image.new("RGB", (4, 4)).save("shots/a.bmp")
    assert "nothing was removed" in check("--prune", status=2).stderr
    assert files("g") == sorted(NAMES)


@pytest.mark.parametrize(
    "stray, flags",
    [("g/own.png", []), ("shots/a.bmp", []), (None, ["--max-pixels=1", "--ignore=0,0,99,99"])],
)
def test_no_command_is_offered_that_would_approve_nothing(stray, flags):
    if stray:
        Image.new("RGB", (4, 4)).save(stray)
    result = check("--json", *flags, status=1)
    assert "to approve" not in result.stderr
    assert {failure["approve"] for failure in json.loads(result.stdout)["failures"]} == {""}


def test_each_choice_must_match():
    assert 'matches with "bb"' in check("--only=a", "--only=bb", status=2).stderr


@pytest.mark.parametrize("shards", [2, 3, 7])
def test_a_shard_fails_if_a_picture_of_its_share_is_absent(shards):
    for seed in range(9):
        put(f"shots/{seed}.png", noise(seed))
    check("--update")
    for name in files("shots"):
        touch(name, 0, 0)
    shares = [outcome(f"--shard={i}/{shards}", status=None) for i in range(1, shards + 1)]
    assert sorted(f["name"] for share in shares for f in share["failures"]) == files("g")
    shutil.rmtree("shots")
    put("shots/a.png", noise(0))
    for i, share in enumerate(shares, 1):
        absent = {failure["name"] for failure in share["failures"]} - {"a.png"}
        assert absent <= set(failures(f"--shard={i}/{shards}"))


@pytest.mark.parametrize(
    "shots, golden, report",
    [
        ("pictures", "g", "."),
        ("r/pictures/menu", "g", "r"),
        ("shots", "pictures", "."),
        ("shots", "g", "shots/menu"),
        ("shots", "g", "g/menu/"),
        ("shots", "g", "shots/../g"),
    ],
)
def test_a_report_neither_hides_pictures_nor_lies_among_them(shots, golden, report):
    for folder in {shots, golden} - {"shots", "g"}:
        shutil.copytree("shots", folder)
    put(f"{shots}/new.png", noise(7))
    before = files()
    run("check", "--pictures", shots, "--golden", golden, "--report", report, status=2)
    assert files() == before


def test_a_report_within_the_pictures_can_be_written_again():
    touch("a.png", 0, 0)
    for _ in range(2):
        assert failures("--report", "shots/r/") == {"a.png": "differs"}


def test_the_approval_of_one_picture_keeps_the_leeway():
    touch("a.png", 0, 0)
    assert "--tolerance 3 --update" in outcome("--tolerance=3")["failures"][0]["approve"]


def test_scenes_and_pictures_do_not_overwrite_each_others_goldens():
    before = Path("g/a.png").read_bytes()
    words = ["--golden", "g", "--update"]
    assert (
        "belongs to the picture"
        in run("check", save("a.json", scene(bar())), *words, status=2).stderr
    )
    run("check", save("s.json", scene(bar())), *words)
    put("shots/s.png", noise(1))
    touch("a.png", 0, 0)
    assert "belongs to the scene s" in check("--update", status=2).stderr
    assert Path("g/a.png").read_bytes() == before
    shutil.copy("g/s.png", "shots/s.png")
    os.rename("g/s.png", "shots/t.png")
    check("--update")
    assert b"arclight scene" not in Path("g/s.png").read_bytes()


def test_a_damaged_file_fails_and_is_never_approved():
    whole = Path("shots/a.png").read_bytes()
    for damaged in (whole[:200], whole[:99] + b"?" + whole[100:], b"", b"?" + whole[1:]):
        for folder in ("shots", "g"):
            Path(folder, "a.png").write_bytes(damaged)
        assert failures("--report", "r") == {"a.png": "unreadable"}
        assert "nothing was approved" in check("--update", status=2).stderr
    Path("shots/a.png").write_bytes(whole)
    assert "the golden is unreadable" in check(status=1).stderr
    check("--update")
    check()


def test_equal_indices_with_another_palette_differ():
    for folder, color in (("shots", 9), ("g", 8)):
        picture = Image.new("P", (4, 4))
        picture.putpalette([color, 0, 0])
        picture.save(f"{folder}/a.png")
    assert failures() == {"a.png": "differs"}


def test_every_frame_of_an_animation_counts():
    for folder, last in (("shots", 2), ("g", 3)):
        first, second = (Image.fromarray(noise(seed).astype(np.uint8)) for seed in (1, last))
        first.save(f"{folder}/a.png", save_all=True, append_images=[second])
    assert "most of all frame 1" in check("--report", "r", status=1).stderr
    assert (load("r/pictures/a.png.expected.png") == noise(3)).all()


def test_an_image_that_is_no_frame_is_named():
    for folder, seed in (("shots", 2), ("g", 3)):
        hidden, *frames = (Image.fromarray(noise(i).astype(np.uint8)) for i in (seed, 0, 1))
        hidden.save(f"{folder}/a.png", save_all=True, default_image=True, append_images=frames)
    assert "its default image is none of its frames" in check().stderr


def test_folders_are_kept_apart():
    assert "cannot share a folder" in check(shots="g", status=2).stderr
    assert "cannot share a folder" in check("--report", "shots", status=2).stderr
    assert "no such folder" in check(shots="absent", status=2).stderr
    os.mkdir("empty")
    assert "has no picture" in check("--update", "--prune", shots="empty", status=2).stderr
    before = Path("shots/a.png").read_bytes()
    check("--junit", "shots/a.png", status=2)
    assert Path("shots/a.png").read_bytes() == before
    nested = ["check", "--pictures", "shots", "--golden", "shots/g", "--report", "shots/r"]
    run(*nested, "--update")
    assert "3 passed" in run(*nested).stderr


@pytest.mark.parametrize("name", ["menu/photo.GIF", "photo.bmp", "pipe.png"])
def test_a_picture_that_cannot_be_read_fails(name):
    if name == "pipe.png":
        os.mkfifo(f"shots/{name}")
    else:
        Image.new("RGB", (4, 4)).save(f"shots/{name}")
    assert failures() == {name: "unreadable"}
    assert "nothing was approved" in check("--update", status=2).stderr


def test_what_is_misused_is_named():
    assert "leave out --set" in check("--set", "a=1", status=2).stderr
    assert "not both" in check("s.json", status=2).stderr
    assert "--only chooses" in check("--variant", "a", status=2).stderr
    for words in (
        ["diff", "g", "shots"],
        ["check", "shots", "--golden=g"],
        ["check", "shots/a.png", "--golden=g"],
    ):
        assert "arclight check --pictures" in run(*words, status=2).stderr


def test_regions_are_ignored_and_counted():
    touch("a.png", 3, 4)
    touch("a.png", 10, 10)
    (failure,) = outcome("--ignore", "3,4,1,1", "--ignore=-5,0,15,10")["failures"]
    assert (failure["differing_pixels"], failure["ignored_pixels"], failure["box"]["x"]) == (
        1,
        1,
        10,
    )
    result = check("--ignore", "3,4,1,1", "--ignore", "10,10,99,99", "--json")
    assert json.loads(result.stdout)["excused"] == [
        {"name": "a.png", "ignored_pixels": 2, "forgiven_pixels": 0}
    ]
    assert "1 passed with differences that were ignored" in result.stderr
    for region in ("1,2,3", "1,2,0,4", "1,2,3,4,5", "1.5,2,3,4", "x"):
        assert "is no region" in check("--ignore", region, status=2).stderr


def test_rules_go_by_name():
    for name in NAMES:
        touch(name, 3, 4)
        touch(name, 9, 9, 2)

    def failing(*rules):
        return set(
            failures("--rules", save("conf/rules.json", {"rules": list(rules)}), "--tolerance=2")
        )

    assert failing({"match": "menu/*", "ignore": [[3, 4, 1, 1]]}) == {"a.png"}
    assert failing({"match": "menu/title", "max_pixels": 1}) == {"a.png", NAMES[2]}
    assert failing({"match": "*", "tolerance": 100}, {"match": "a.png", "tolerance": 0}) == {
        "a.png"
    }
    both = [
        {"match": "*", "tolerance": 0, "ignore": [[3, 4, 1, 1]]},
        {"match": "?", "ignore": [[9, 9, 1, 1]]},
    ]
    assert failing(*both) == set(NAMES[1:])
    for paint, rest in (([0, 0, 0, 255], [255, 255, 255, 0]), ([255] * 4, [0, 0, 0, 255])):
        mask = np.full((20, 30, 4), rest)
        mask[4, 3] = paint
        put("conf/mask.png", mask)
        assert failing({"match": "a", "mask": "mask.png"}) == set(NAMES[1:])


@pytest.mark.parametrize(
    "flags",
    [
        ["--ignore=0,0,30,20"],
        ["--ignore=-9,-9,24,99", "--ignore=15,0,15,20"],
        ["--ignore=0,1,30,19", "--max-pixels=30"],
        ["--ignore=0,0,30,10", "--rules=rules.json"],
    ],
)
def test_leeway_that_leaves_nothing_to_compare_fails(flags):
    put("mask.png", np.repeat([[0] * 30, [255] * 30], 10, 0))
    save("rules.json", {"rules": [{"match": "*", "mask": "mask.png"}]})
    assert check(*flags, status=1).stderr.count("leave nothing to compare") == 3
    assert "nothing was approved" in check(*flags, "--update", status=2).stderr
    if "--rules=rules.json" not in flags:
        run("diff", "g/a.png", "shots/a.png", *flags, status=1)
    check("--ignore=0,1,30,19", "--max-pixels=29")


@pytest.mark.parametrize("alpha, status", [(255, 1), (254, 1), (128, 1), (127, 2), (0, 2)])
def test_one_pixel_does_not_turn_a_mask_around(alpha, status):
    mask = np.full((20, 30, 4), [0, 0, 0, 255])
    mask[:5, :5] = 255
    mask[19, 29, 3] = alpha
    rules = save("rules.json", {"rules": [{"match": "a", "mask": put("mask.png", mask)}]})
    touch("a.png", 10, 10)
    assert ("unclear" in check("--rules", rules, status=status).stderr) == (status == 2)


def test_a_mask_may_lie_with_the_goldens_and_change_size_with_its_picture():
    put("g/masks/a.png", noise(0, (8, 8)))
    put("shots/a.png", noise(0, (8, 8)))
    rules = save("g/rules.json", {"rules": [{"match": "a", "mask": "masks/a.png"}]})
    assert failures("--rules", rules) == {"a.png": "differs"}
    check("--rules", rules, "--update", "--prune")
    assert "3 passed" in check("--rules", rules).stderr and "masks/a.png" in files("g")


def test_faults_of_rules():
    def told(rule, status=2):
        return check("--rules", save("rules.json", {"rules": [rule]}), status=status).stderr

    assert 'did you mean "tolerance"' in told({"match": "a", "tolerence": 1})
    assert '"match" is missing' in told({"tolerance": 1})
    assert "rules.0.ignore.0" in told({"match": "a", "ignore": [1, 2, 3, 4]})
    assert "absent.png" in told({"match": "a", "mask": "absent.png"})
    assert '"manu/*" matches no picture' in told({"match": "manu/*"}, status=0)
    touch("a.png", 0, 0)
    assert "this mask is 4×4, but a.png is 30×20" in told(
        {"match": "a", "mask": put("m.png", noise(0, (4, 4)))}
    )
    save("rules.json", {"rules": []})
    check("--rules", "rules.json", "--junit", "rules.json", status=2)


def test_rules_hold_for_scenes_too():
    save("scenes/s.json", scene(bar(rect=[0, 0, 8, 8], id="b"), frames=2))
    save("scenes/rules.json", {"rules": [{"match": "s_000?", "ignore": [[0, 0, 8, 8]]}]})
    words = ["check", "scenes", "--golden", "sg"]
    run(*words, "--update")
    run(*words, "--set", "b.color=red", status=1)
    assert (
        "2 passed with"
        in run(*words, "--set", "b.color=red", "--rules", "scenes/rules.json").stderr
    )


NFC, NFD = "caf\u00e9", "cafe\u0301"


def test_names_that_differ_only_by_the_form_of_an_accent_are_named():
    variants = {NFC: {}, NFD: {}}
    assert (
        "(NFC or NFD), so on macOS"
        in run("render", save("s.json", scene(variants=variants))).stderr
    )
    put(f"shots/{NFC}.png", noise(3))
    check("--update")
    os.rename(f"shots/{NFC}.png", f"shots/{NFD}.png")
    assert (
        f"the golden {NFC}.png differs from its name only by the Unicode" in check(status=1).stderr
    )
    save("s.json", scene({"type": "image", "image": f"shots/{NFC}.png"}))
    assert "only by the Unicode form" in run("validate", "s.json", status=2).stderr
