"""Whatever goes wrong, each file is the old one or the new one, and never a part."""

import itertools
import os
import resource
import shutil
import signal
from pathlib import Path

import pytest
from conftest import (
    bar,
    component,
    draining,
    files,
    group,
    image,
    ring,
    run,
    sabers,
    save,
    scene,
    store,
    sweep,
    tween,
    unsanitized,
)
from fonts import pixel_font

pytestmark = unsanitized

JOBS = [
    "render s.json -o out/ --cues out/c.json --depfile out/d",
    "render s.json -o out/ --format apng --compression fast",
    "render s.json -o out/ --format gif",
    "render s.json -o out/ --format webp --compression fast",
    "atlas s.json -o out/a --format json,godot4,libgdx,css,unity",
    "atlas s.json -o out/a --parts",
    "check s.json --golden out --update --report out/report --junit out/j.xml",
]


def snapshot():
    return {name: Path("out", name).read_bytes() for name in files("out")}


def prepare(job, *more, **top):
    """Leaves old outputs in place. Returns them, and those that the job should make."""
    store("i.png", [[[9, 9, 9], [200, 0, 0]]])
    blade = {"id": "é", "toggles": [0], "speed": 30, "reach": 0.2}
    layers = [sweep(image="i.png", opacity=0.5), ring(id="hp", amount=tween(0, 1)), sabers(blade)]
    layers += more
    save("s.json", scene(*layers, **top, size=12, frames=3, variants={"v": {"hp.color": "red"}}))
    run(*job.split())
    shutil.copytree("out", "old")
    old = snapshot()
    save(
        "s.json",
        scene(
            *layers,
            **top,
            size=12,
            frames=2,
            variants={"v": {"hp.color": "blue"}},
            background="gray",
        ),
    )
    run(*job.split())
    new = snapshot()
    restore()
    return old, new


def restore():
    shutil.rmtree("out")
    shutil.copytree("old", "out")


def assert_whole(old, new, allow_hidden=False):
    for name, content in snapshot().items():
        assert content in (old.get(name), new.get(name)) or (
            allow_hidden and Path(name).name.startswith(".")
        ), name


@pytest.mark.parametrize("job", JOBS)
def test_every_allocation_may_fail(faults, job):
    fail_each_allocation(faults, job, *prepare(job))


def test_every_allocation_for_loose_pictures_may_fail(faults):
    for name in ("w_1", "w_2", "w_2@2x", "sub/x"):
        Path("art", name).parent.mkdir(exist_ok=True)
        store(f"art/{name}.png", [[[len(name), 9, 9]]])
    job = "atlas s.json art -o out/a --scale 2 --set animation.fps=9"
    fail_each_allocation(faults, job, *prepare(job))


@pytest.mark.parametrize("job", [JOBS[0], "atlas s.json -o out/a --set params.k=0.5", JOBS[-1]])
def test_every_allocation_for_a_composed_scene_may_fail(faults, job):
    save("p.json", {"params": {"k": 1, "up": tween(0, "=k"), "icon": "i.png"}})
    save(
        "c.json",
        scene(image("=icon", slice=0.4, opacity="=k"), include="p.json", background="#0008"),
    )
    pips = bar(id="pip", repeat=9, rect="=[i, up, 1, 4]", amount={"follow": "up", "duration": 1})
    effects = {"blur": "=up", "shadow": {"offset": [1, 1]}, "mask": ring(opacity="=pip.opacity")}
    layers = [group(pips, **effects), component("c.json", k="=up")]
    fail_each_allocation(faults, job, *prepare(job, *layers, include=["p.json"]))


def test_every_allocation_for_text_and_shapes_may_fail(faults):
    font = pixel_font("p.ttf", "feature tnum { sub u0031 by u0078; } tnum;")
    layers = [
        {"type": "text", "text": "{frame}\nA", "font": font, "size": 5, "outline": 1},
        {"type": "text", "text": "א", "size": 300, "features": "-kern"},
        {"type": "shape", "path": "M1 1Q9 {frame} 9 9z", "stroke": 2, "dash": [3], "amount": 0.5},
    ]
    save("s.json", scene(*layers, size=12))
    run("render", "s.json", "-o", "out/")
    shutil.copytree("out", "old")
    fail_each_allocation(faults, "render s.json -o out/", snapshot(), snapshot())


def test_every_allocation_for_a_set_of_sabers_may_fail(faults):
    Path("t.csv").write_text("x;y\n0,5;1\n-0,5;1\n")
    tip = {"csv": "t.csv", "columns": ["x", "y"]}
    blades = [
        {"p0": [6, 11], "p1": tip, "arc": True, "crackle": 1, "hilt": 0.2, "hilt_image": "h.png"},
        {"p0": [1, 6], "p1": [11, 6]},
    ]
    store("h.png", [[[9, 9, 9, 255]]])
    camera = {"fit": "variants", "position": [0, 0, 9], "fov": 9}
    layer = {"type": "sabers", "blades": blades, "camera": camera, "clash": {"sparks": 20}}
    save("s.json", scene(layer, size=12, anchor="tip", variants={"a": {}}))
    run("atlas", "s.json", "-o", "out/a")
    new = snapshot()
    os.mkdir("old")  # reading so much earlier metadata would take most of the allocations
    restore()
    fail_each_allocation(faults, "atlas s.json -o out/a", {}, new)


def test_every_allocation_for_a_suite_may_fail(faults):
    for folder, names in (("shots", ["a", "new"]), ("out", ["a", "gone"])):
        os.mkdir(folder)
        for name in names:
            store(f"{folder}/{name}.png", [[[len(folder), 2, 3, 255]] * 2])
    store("mask.png", [[[0, 0, 0, 255], [0, 0, 0, 0]]])
    save("rules.json", {"rules": [{"match": "a", "mask": "mask.png", "ignore": [[5, 5, 1, 1]]}]})
    shutil.copytree("out", "old")
    job = "check --pictures shots --golden out --rules rules.json --report out/r --update"
    old = snapshot()
    run(*job.split())
    new = snapshot()
    restore()
    fail_each_allocation(faults, job, old, new)


def fail_each_allocation(faults, job, old, new):
    for number in itertools.count(1):
        result = faults(job + " --threads=1", FAIL_ALLOCATION=number)
        if "fault injected" not in result.stderr:
            break
        if result.returncode == 0:
            assert snapshot() == new, number
        else:
            assert result.returncode == 2 and "out of memory" in result.stderr, (number, result)
            assert_whole(old, new)
        restore()
    assert number > 50


@pytest.mark.parametrize(
    "job",
    ["diff i.png out/s_v_0000.png -o d.png --json", "schema", "validate s.json --set hp.color=red"],
)
def test_every_allocation_of_the_small_commands_may_fail(faults, job):
    prepare(JOBS[0])
    expected = faults(job)
    for number in itertools.count(1):
        result = faults(job, FAIL_ALLOCATION=number)
        if "fault injected" not in result.stderr:
            break
        assert (result.returncode, result.stdout) == (expected.returncode, expected.stdout) or (
            result.returncode == 2 and "out of memory" in result.stderr
        ), number
    assert number > 5


@pytest.mark.parametrize("job", JOBS)
def test_a_full_disk_and_a_read_only_folder(faults, job):
    old, new = prepare(job)
    for settings, cause in [
        ({"FAIL_WRITE": 1}, "No space left"),
        ({"DENY_CREATE": 1}, "Permission denied"),
    ]:
        result = faults(job, **settings)
        assert (
            result.returncode == 3 and result.stderr.startswith("out/") and cause in result.stderr
        )
        assert_whole(old, new)


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_in_the_middle_of_a_write(faults, job, number):
    old, new = prepare(job)
    assert faults(job, FAIL_WRITE=1, WRITE_SIGNAL=number).returncode == -number
    assert_whole(old, new, allow_hidden=number == signal.SIGKILL)


def test_ctrl_c_stops_a_long_job(faults):
    save("s.json", draining(100000))
    assert (
        faults("render s.json -o out/", FAIL_WRITE=5, WRITE_SIGNAL=signal.SIGINT).returncode
        == -signal.SIGINT
    )
    assert 4 < len(files("out")) < 5000


def test_a_closed_pipe_and_a_full_device():
    save("s.json", draining())
    reader, writer = os.pipe()
    os.close(reader)
    assert "Broken pipe" in run("render", "s.json", "-o", "-", stdout=writer, status=3).stderr
    with open("/dev/full", "w") as full:
        assert "No space" in run("schema", stdout=full, status=3).stderr


def test_a_limit_on_file_size():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    assert (
        "s.raw"
        in run(
            "render", save("s.json", draining()), "--format=raw", preexec_fn=limit, status=3
        ).stderr
    )
    assert files() == ["s.json"]
