"""Depfiles, read by make and ninja themselves."""

import os
import re
import string
import subprocess
import time
from pathlib import Path

import pytest
from conftest import ARCLIGHT, BUILD, ROOT, files, load, save, scene, store, sweep

CHARACTERS = string.punctuation.replace("/", "") + " \t\n\r\v\f\x01\x7fé"
NAMES = [form.format(c) for c in CHARACTERS for form in ("a{}b", "{}b", "a{}", "a\\{}b")]
NAMES += ["a=b=c", "a:=b", "+=b", "a;b;c", "a|b|c", "a=;|b", "a (1).png", "a (1)", "a[1]", "~/a"]


def age(*names, seconds):
    for name in names:
        os.utime(name, (time.time() - seconds,) * 2)


def make_finds_work(target):
    """The depfile's first target is the goal, so a misread one is never up to date."""
    rules = "stamp: ; true" if target == "stamp" else "%:: ; true"
    Path("Makefile").write_text(f"include deps\n{rules}\n")
    # Under `make -j test-engines`, it would warn that it cannot reach that make's jobs.
    environment = {**os.environ, "MAKEFLAGS": ""}
    result = subprocess.run(["make", "-rq"], capture_output=True, env=environment)
    return None if result.stderr else result.returncode == 1


def ninja_finds_work(target):
    rule = "rule r\n  command = true\n  depfile = deps\n  generator = 1\n"
    output = re.sub("[$ :]", r"$\g<0>", target)
    # Only a variable can bring a "|" into the name of an output.
    Path("build.ninja").write_text(f"{rule}name = {output}\nbuild $name: r\n")
    result = subprocess.run(["ninja", "-n"], capture_output=True)
    return None if result.returncode else b"no work" not in result.stdout


def tools_that_follow(target, source):
    """Those that find work when `source` has changed, and only then."""
    tools = {"make": make_finds_work, "ninja": ninja_finds_work}
    Path(target).parent.mkdir(exist_ok=True)
    Path(target).touch()
    age(*files(), seconds=30)
    age(target, seconds=20)
    resting = [name for name, finds_work in tools.items() if finds_work(target) is False]
    age(source, seconds=10)
    return {name for name in resting if tools[name](target)}


def promised_tools(*words):
    """Those for which arclight says that its depfile is good."""
    words = [ARCLIGHT, "render", "-o", "out.png", "--depfile=deps", *words]
    result = subprocess.run(words, capture_output=True, text=True)
    if result.returncode:
        assert result.returncode == 2 and "a depfile cannot hold" in result.stderr
        assert not Path("deps").exists()
        return set()
    return set(re.findall(r"suits only (\w+)", result.stderr) or ["make", "ninja"])


def scene_with_picture(name):
    Path(name).parent.mkdir(exist_ok=True)
    Path(store("picture.png", [[[1, 2, 3]]])).rename(name)
    return save("s.json", scene(sweep(image=name), size=1))


@pytest.mark.parametrize("name", NAMES)
def test_an_input_is_followed_or_reported(name):
    tools = promised_tools(scene_with_picture(name), "--dep-target=stamp")
    assert not tools or tools == tools_that_follow("stamp", name)
    if "make" in tools and not set(name) & set("=%"):
        Path(name).unlink()
        assert make_finds_work("stamp")


@pytest.mark.parametrize("name", [name for name in NAMES if name != ".b"])  # never make's goal
def test_a_target_is_followed_or_reported(name):
    tools = promised_tools(save("s.json", scene(size=1)), f"--dep-target={name}")
    assert not tools or tools == tools_that_follow(name, "s.json")


@pytest.mark.parametrize(
    "name, tools",
    [(f"a{c}b.json", {"make", "ninja"}) for c in "=% $#:[("]
    + [(f"a{c}b.json", {"make"}) for c in ";|*^'&?"],
)
def test_scenes_with_punctuation_are_not_refused(name, tools):
    assert promised_tools(save(name, scene(size=1)), "--dep-target=stamp") == tools
    assert tools_that_follow("stamp", name) == tools


def test_brackets_that_make_would_take_for_another_file_are_reported():
    Path("a1").touch()
    assert promised_tools(scene_with_picture("a[1]"), "--dep-target=stamp") == {"ninja"}
    assert tools_that_follow("stamp", "a[1]") == {"ninja"}


@pytest.mark.parametrize(
    "tool, language, file", [("make", "makefile", "Makefile"), ("ninja", "ninja", "build.ninja")]
)
def test_the_documented_recipes_survive_a_new_page(tool, language, file):
    def builds():
        time.sleep(0.05)
        environment = {"PATH": f"{BUILD}:{os.environ['PATH']}"}
        return b"arclight" in subprocess.check_output([tool], env=environment)

    manual = (ROOT / "docs/sprites.md").read_text()
    Path(file).write_text(re.search(rf"^```{language}\n(.*?)^```", manual, re.M | re.S)[1])
    save("scenes/a.json", scene(sweep(image="my icon.png")))
    store("scenes/my icon.png", [[[1, 2, 3]]])
    assert builds() and not builds()
    time.sleep(0.05)
    store("scenes/my icon.png", [[[9, 9, 9]]])
    assert builds() and load("out/ui.png")[5, 5, 0] == 9 and not builds()
    time.sleep(0.05)
    save("scenes/wide.json", scene(sweep(color="red"), size=(4090, 4040)))
    assert builds() and Path("out/ui-1.png").exists() and not builds()
    Path("scenes/wide.json").unlink()
    assert builds() and not builds()
