import json
import os
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    ARCLIGHT,
    clip,
    draining,
    files,
    load,
    peak_megabytes,
    run,
    save,
    scene,
    store,
    sweep,
    unsanitized,
)

CROSSED = [
    {c: {"hp.color": c} for c in ("red", "blue", "gold")},
    {f"{n}px": {"width": n, "height": n} for n in (8, 16)},
]


def test_lists_of_variants_are_crossed():
    run("render", save("s.json", draining(1, variants=CROSSED)), "-o", "out/")
    assert files("out") == sorted(
        f"s_{c}_{n}px.png" for c in ("red", "blue", "gold") for n in (8, 16)
    )
    assert (
        load("out/s_blue_16px.png") == clip(draining(1, size=16), "--set=hp.color=blue")[0]
    ).all()


def test_premultiply():
    assert clip(scene(sweep(color="#ff804080"), size=1), "--premultiply").ravel().tolist() == [
        128,
        64,
        32,
        128,
    ]


@pytest.mark.parametrize(
    "words", [["render"], ["render", "--format=gif"], ["render", "--format=raw"], ["atlas"]]
)
def test_unchanged_files_are_left_untouched(words):
    def stamps():
        run(*words, "s.json", "-o", "out/")
        return [
            (name, (status := os.stat(f"out/{name}")).st_ino, status.st_mtime_ns)
            for name in files("out")
        ]

    save("s.json", draining())
    first = stamps()
    assert stamps() == first
    save("s.json", draining(background="red"))
    assert stamps()[-1] != first[-1]


@pytest.mark.parametrize("flags, total", [([], 30), (["--format=webp"], 6), (["--frames=1:3"], 18)])
@pytest.mark.parametrize("shards", [1, 4, 7])
def test_shards_split_the_work_evenly(flags, total, shards):
    save("s.json", draining(variants=CROSSED))
    for shard in range(1, shards + 1):
        run("render", "s.json", "-o", f"{shard}/", "--shard", f"{shard}/{shards}", *flags)
    parts = [files(str(shard)) for shard in range(1, shards + 1)]
    assert len(set().union(*parts)) == sum(map(len, parts)) == total
    assert max(map(len, parts)) - min(map(len, parts)) <= 1


def test_make_follows_the_depfile():
    save("in/a $b#.json", scene(sweep(image="my icon.png")))
    store("in/my icon.png", [[[1, 2, 3]]])
    Path("Makefile").write_text(
        f"stamp:\n\t{ARCLIGHT} render in -o out/ --depfile d --dep-target $@\n"
        "\ttouch $@\n-include d\n"
    )
    subprocess.run(["make"], check=True)
    assert subprocess.run(["make", "-q"]).returncode == 0
    os.utime("in/my icon.png", (time.time() + 5,) * 2)
    assert subprocess.run(["make", "-q"]).returncode == 1
    run("atlas", "in", "-o", "ui", "--depfile", "d")
    assert Path("d").read_text().startswith("ui.png ui.json: \\\n  in \\\n  in/a\\ $$b\\#.json")


def test_watch_survives_a_broken_save():
    def wait_for(text):
        while text not in watcher.stderr.readline():
            assert watcher.poll() is None

    def expect(name, color):
        while (
            not Path(f"out/{name}.png").exists()
            or load(f"out/{name}.png")[0, 0, :3].tolist() != color
        ):
            wait_for("written")

    save("in/s.json", scene(background="red"))
    watcher = subprocess.Popen(
        ["timeout", "30", ARCLIGHT, "render", "in", "-o", "out/", "--watch"],
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        expect("s", [255, 0, 0])
        Path("in/s.json").write_text("{ broken")
        wait_for("error")
        save("in/s.json", scene(sweep(image="late.png")))
        store("in/late.png", [[[0, 9, 0]]])
        expect("s", [0, 9, 0])
        store("in/late.png", [[[0, 0, 7]]])
        expect("s", [0, 0, 7])
        save("in/new.json", scene(background="white"))
        expect("new", [255, 255, 255])
    finally:
        watcher.terminate()
        watcher.wait()


def test_watch_says_nothing_of_a_file_that_is_being_saved():
    save("s.json", scene(background="red"))
    words = ["timeout", "60", ARCLIGHT, "render", "s.json", "--watch"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as watcher:
        try:
            lines = [watcher.stderr.readline(), watcher.stderr.readline()]
            with open("s.json", "w") as file:
                time.sleep(0.5)  # several polls find it empty
                json.dump(scene(background="blue"), file)
            while load("s.png")[0, 0, 2] == 0 and lines[-1]:
                lines.append(watcher.stderr.readline())
        finally:
            watcher.terminate()
        assert load("s.png")[0, 0, 2] == 255
        assert "error" not in "".join(lines) + watcher.stderr.read()


@unsanitized
def test_a_picture_that_folders_share_is_loaded_once():
    store("big.png", np.zeros((1024, 1024, 4)))
    names = [save(f"{i}/s{i}.json", scene(sweep(image="../big.png"))) for i in range(30)]
    assert peak_megabytes("validate", *names) < peak_megabytes("validate", names[0]) + 5


def test_variants_load_alike_on_any_number_of_threads():
    # Most share a picture, and some bring one of their own.
    for n in (0, 7, 8, 90):
        store(f"{n}.png", np.full((4, 4, 4), 100 + n))
    variants = {f"v{n}": {"art.angle": n} for n in range(120)}
    for n in (90, 8, 7):
        variants[f"v{n}"]["art.image"] = f"{n}.png"
    content = scene(sweep(id="art", image="0.png"), size=8, variants=variants)

    def outcome(threads, status=0):
        words = [
            "--format=raw",
            "-o",
            "-",
            "--depfile=d",
            "--dep-target=all",
            f"--threads={threads}",
        ]
        result = run("render", save("s.json", content), *words, status=status)
        return result.stdout, result.stderr if status else "", Path("d").read_text()

    assert outcome(5) == outcome(1)
    assert len(outcome(5)[0]) == 120 * 8 * 8 * 4 and "90.png" in outcome(5)[2]
    variants["v60"]["art.image"] = "missing.png"
    variants["v61"]["art.angle"] = "wide"
    assert outcome(5, status=2) == outcome(1, status=2)
    assert "missing.png" in outcome(5, status=2)[1]
