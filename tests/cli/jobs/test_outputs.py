"""No output replaces an input or another output, and an atlas's files change together."""

import fcntl
import json
import os
import resource
import select
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import ARCLIGHT, draining, files, load, run, save, scene, store, sweep


def contents():
    return {name: Path(name).read_bytes() for name in files()}


def refused(*words, **options):
    before = contents()
    message = run(*words, status=2, **options).stderr
    assert contents() == before
    return message


@pytest.mark.parametrize(
    "words",
    [
        "render s.json --variant a -o b.png",
        "render s.json --variant a --set i.image=b.png -o a.png",
        "render s.json --variant a -o out/ --cues b.png",
        "render s.json --variant a -o new/../b.png",
        "render s.json --variant a -o here/b.png",
        "render s.json --variant a -o link.png",
        "render s.json -o out/ --depfile other.json",
        "atlas s.json --variant a -o b",
        "atlas s.json -o other",
        "check s.json --variant a --golden g --update --junit b.png",
        "diff a.png b.png -o other.json",
    ],
)
def test_scenes_and_all_that_they_name_are_protected(words):
    store("a.png", [[1]])
    store("b.png", [[2]])
    os.symlink(".", "here")
    os.symlink("b.png", "link.png")
    save(
        "s.json", scene(sweep(id="i", image="a.png"), variants={"a": {}, "b": {"i.image": "b.png"}})
    )
    save("other.json", scene())
    assert "would overwrite an input" in refused(*words.split())


def test_a_scene_on_standard_input_is_protected():
    for name, words in [("ring.json", "atlas - -o ring"), ("ring.txt", "render - --cues ring.txt")]:
        with open(save(name, scene())) as text:
            assert "would overwrite an input" in refused(*words.split(), stdin=text)
    piped = Path("ring.json").read_bytes()
    assert "would overwrite an input" in refused("atlas", "-", "-o", "ring", input=piped)


@pytest.mark.parametrize("exists", [False, True])
def test_two_outputs_cannot_meet_through_a_linked_folder(exists):
    os.makedirs("out/a" if exists else "out")
    os.symlink("a", "out/b")
    save("s.json", scene(variants={"a": {}, "b": {}}))
    assert "out/a/x.png: error: two outputs" in refused(
        "render", "s.json", "-o", "out/{variant}/x.png"
    )


def test_variants_in_one_file_are_named():
    save("s.json", scene(variants={"calm": {}, "angry": {}}))
    message = refused("render", "s.json", "-o", "x.png")
    assert all(word in message for word in ("calm", "angry", "{variant}", "--variant"))


@pytest.mark.parametrize("words", ["render s.json -o out/", "check s.json --golden out --update"])
@pytest.mark.parametrize("pair", [("Red", "red"), ("É", "é")])
def test_names_that_differ_only_by_case_are_warned_of(words, pair):
    save("s.json", scene(variants={name: {} for name in pair}))
    assert "differ only by letter case" in run(*words.split()).stderr
    assert len(files("out")) == 2


@pytest.mark.parametrize(
    "link, target, output", [("x.png", "real/s.png", "x.png"), ("out", "real", "out/")]
)
def test_a_dangling_link_is_written_through(link, target, output):
    os.symlink(target, link)
    run("render", save("s.json", scene(background="red")), "-o", output)
    assert os.readlink(link) == target and load("real/s.png")[0, 0].tolist() == [255, 0, 0, 255]


def test_a_circle_of_links_is_an_error():
    os.symlink("x.png", "x.png")
    run("render", save("s.json", scene()), "-o", "x.png", status=3)
    assert os.readlink("x.png") == "x.png"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("threads", [1, 4])
def test_a_signal_ends_a_run_whose_pipe_is_stalled(number, threads):
    save("s.json", draining(100, size=256))
    words = [ARCLIGHT, "render", "s.json", "--format=raw", "-o", "-", f"--threads={threads}"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as job:
        assert fcntl.fcntl(job.stdout, fcntl.F_GETPIPE_SZ) < 256 * 256 * 4
        select.select([job.stdout], [], [], 60)  # it has begun a frame that the pipe cannot hold
        job.send_signal(number)
        assert job.wait(60) == -number


def atlas(frames, *flags, stem="ui", **options):
    """One page for each frame."""
    save("s.json", draining(frames))
    return run(
        "atlas", "s.json", "-o", f"out/{stem}", "--max-size=40", "--no-trim", *flags, **options
    )


def test_an_atlas_that_cannot_be_written_whole_stays_as_it_was():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    atlas(3)
    before = {name: Path("out", name).read_bytes() for name in files("out")}
    assert "ui.json" in atlas(30, "--set=hp.color=red", preexec_fn=limit, status=3).stderr
    assert {name: Path("out", name).read_bytes() for name in files("out")} == before


@pytest.mark.parametrize(
    "formats", ["json", "godot3", "godot4", "libgdx", "css", "unity", "godot3,godot4"]
)
@pytest.mark.parametrize("stem", ["ui", "my ü&i"])
def test_the_surplus_pages_of_an_earlier_atlas_are_removed(formats, stem):
    atlas(2, f"--format={formats}", stem=stem)
    expected = files("out") + [f"{stem}-12.png"]
    atlas(12, f"--format={formats}", stem=stem)
    store(f"out/{stem}-12.png", [[0]])
    atlas(2, f"--format={formats}", stem=stem)
    assert files("out") == sorted(expected)


def test_pages_that_another_program_lists_stay():
    save("out/ui.json", {"textures": [{"image": "ui-1.png"}], "meta": {"app": "another"}})
    store("out/ui-1.png", [[0]])
    atlas(1, "--format=css")
    assert "ui-1.png" in files("out")


def test_an_earlier_page_that_a_scene_uses_stays():
    atlas(3)
    run("atlas", save("s.json", scene(sweep(image="out/ui-1.png"))), "-o", "out/ui")
    assert files("out") == ["ui-1.png", "ui.json", "ui.png"]


@pytest.mark.parametrize("formats", ["json", "css"])
def test_an_atlas_named_like_a_page_is_neither_removed_nor_overwritten(formats):
    atlas(2)
    assert "another atlas" in atlas(1, f"--format={formats}", stem="ui-1", status=2).stderr
    for path in Path("out").glob("ui-1.*"):
        path.unlink()
    atlas(1, f"--format={formats}", stem="ui-1")
    atlas(1)
    assert {"ui-1.png", f"ui-1.{formats}"} <= set(files("out"))
    assert "out/ui-1.png: error: this page would overwrite another" in atlas(2, status=2).stderr
    assert len(json.loads(Path("out/ui.json").read_text())["frames"]) == 1
