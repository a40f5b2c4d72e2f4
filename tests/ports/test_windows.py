"""What is particular to Windows, under Wine. Its drive Z: is the root of this system."""

import fnmatch
import json
import os
import pty
import random
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from conftest import ARCLIGHT, ROOT, draining, files, image, load, run, save, scene, store

(EXE,) = ARCLIGHT.parent.glob("*/arclight.exe")
WINE = [ROOT / "tests/ports/wine.sh", ARCLIGHT.parents[2]]
STOPPED = 0xC000013A & 0xFF  # STATUS_CONTROL_C_EXIT, as Wine passes it on
RED = [[[255, 0, 0, 255]]]


def on_drive(path):
    return "Z:" + os.path.abspath(path).replace("/", "\\")


def objdump(flag):
    return subprocess.check_output(["x86_64-w64-mingw32-objdump", flag, EXE], text=True)


def test_it_needs_only_the_dlls_of_the_system():
    names = {name.lower() for name in re.findall(r"DLL Name: (\w+)", objdump("-p"))}
    assert {"kernel32"} <= names <= set("kernel32 msvcrt user32 shell32 ws2_32 bcrypt".split())


def test_no_move_of_a_wide_vector_counts_on_alignment():
    """GCC does not align the stack for them. This also covers a CPU without AVX-512."""
    code = objdump("-d")
    assert re.search(r"vmovups .*zmm", code)
    assert not re.search(r"vmov(ap[sd]|dqa\d*) .*([yz]mm.*\(|\(.*[yz]mm)", code)


def test_it_has_every_instruction_set_of_the_native_build():
    assert run("info").stdout == subprocess.check_output([os.environ["NATIVE"], "info"])


def test_backslashes_and_drive_letters_work_wherever_a_path_does():
    Path("ui/art").mkdir(parents=True)
    store("ui/art/a.png", RED)
    save("ui/parts/part.json", scene(image("..\\art\\a.png"), size=1))
    save("ui/s.json", scene({"type": "scene", "scene": "parts\\part.json"}, size=1))
    save("ui/t.json", scene(image(on_drive("ui/art/a.png")), size=1))
    run("render", "ui\\s.json", on_drive("ui/t.json"), "-o", on_drive("new") + "\\deep\\")
    assert [load(f"new/deep/{name}.png").tolist() for name in "st"] == [RED, RED]
    run("render", "ui\\s.json", "-o", "\\\\?\\" + on_drive("long.png"), "--depfile=d\\s.d")
    assert load("long.png").tolist() == RED and "ui/s.json" in Path("d/s.d").read_text()


def test_goldens_know_their_scene_by_any_spelling_and_from_another_drive():
    save("UI/s.json", draining(3))
    golden = f"C:\\golden-{os.getpid()}-{time.time_ns()}"
    run("check", "UI", "--golden", golden, "--update")
    save("UI/s.json", draining(2))
    run("check", on_drive("ui").lower(), "--golden", golden.lower(), "--update")
    assert files(WINE[1] / "wine/drive_c" / golden[3:]) == ["s_0000.png", "s_0001.png"]


def test_a_path_may_be_longer_than_260_characters():
    folder = "/".join(["f" * 100] * 4)
    run("render", save(f"{folder}/s.json", scene()), "-o", f"{folder}/{'o' * 100}/")
    assert len(files(folder)) == 2


@pytest.mark.parametrize(
    "name, cause",
    [
        *((name, "kept for a device") for name in ("con", "NUL", "aux.old", "Com1", "lpt9 .x")),
        *((f"a{sign}b", "one of < >") for sign in '<>:"|?*'),
        ("end.", "ends in a dot"),
        ("end ", "ends in a dot or a space"),
    ],
)
def test_a_name_that_windows_forbids_is_refused_before_anything_is_written(name, cause):
    save("s.json", scene(variants={"fine": {}, name: {}}))
    assert cause in run("render", "s.json", "-o", "out/{variant}/s.png", status=2).stderr
    assert files() == ["s.json"]


def test_names_like_those_of_devices_are_fine_and_nul_takes_output():
    save("s.json", scene(variants={"console": {}, "com10": {}, "a.con": {}}))
    run("render", "s.json", "-o", "out/{variant}.png")
    run("render", "s.json", "--format=raw", "-o", "NUL")
    assert files() == ["out/a.con.png", "out/com10.png", "out/console.png", "s.json"]


@pytest.mark.parametrize("command", ["render -o", "check --update --golden"])
@pytest.mark.parametrize("pair", [("Red", "red"), ("É", "é")])
def test_outputs_that_differ_only_by_case_are_refused(command, pair):
    save("s.json", scene(variants={name: {} for name in pair}))
    assert "only by letter case" in run(*command.split(), "out/", "s.json", status=2).stderr
    assert files() == ["s.json"]


def test_an_input_is_not_overwritten_under_another_case():
    store("icon.png", RED)
    save("s.json", scene(image("icon.png"), background="blue"))
    assert "overwrite an input" in run("render", "s.json", "-o", "ICON.png", status=2).stderr


def test_a_golden_is_not_removed_when_only_the_case_of_its_name_changes():
    Path("shots").mkdir()
    store("shots/Menu.png", RED)
    commands = [["s.json", "--golden", "g"], ["--pictures", "shots", "--golden", "h"]]
    for name in ("Menu", "menu"):
        save("s.json", scene(variants={name: {}}))
        os.rename("shots/Menu.png", f"shots/{name}.png")
        for words in commands:
            message = run("check", *words, "--update").stderr
            assert ("another letter case" in message) == (name == "menu")
    assert len(files("g")) == len(files("h")) == 1


def test_wildcards_are_expanded_as_the_shells_of_other_systems_do():
    for name in ("a/Hp1.json", "a/hp2.JSON", "a/mp.json", "b/hp[3].json"):
        save(name, scene())
    run("render", "?\\hp*.json", "-o", "all/")
    run("render", "b\\hp[3].*", "-o", "one/")
    assert files("all") == ["Hp1.png", "hp2.png", "hp[3].png"] and files("one") == ["hp[3].png"]
    assert 'no file matches "c/*.json"' in run("render", "c\\*.json", status=2).stderr


def test_variants_are_chosen_by_the_wildcards_of_posix():
    dice = random.Random(1)
    names = sorted({"".join(dice.choices("abc-]", k=dice.randint(1, 4))) for _ in range(80)})
    save("s.json", scene(size=1, variants={name: {} for name in names}))
    pieces = ["*", "*", "?", "a", "b", "[ab]", "[!a]", "[a-c]", "[]a]", "[b-]"]
    for turn in range(12):
        wildcard = "".join(dice.choices(pieces, k=dice.randint(1, 3)))
        chosen = [f"s_{name}.png" for name in names if fnmatch.fnmatchcase(name, wildcard)]
        run("render", "s.json", "--variant", wildcard, "-o", f"{turn}/", status=0 if chosen else 2)
        assert files(str(turn)) == sorted(chosen), wildcard


def test_the_command_to_approve_is_quoted_for_windows():
    save("my scenes/s.json", scene())
    assert 'check "my scenes/s.json"' in run("check", "my scenes", "--golden=g", status=1).stderr


@contextmanager
def held_open(path):
    """As by a viewer, until its input ends."""
    source = """#include <stdio.h>
        int main(int count, char **words) {
            if (fopen(words[1], "rb")) puts("open"), fflush(stdout), getchar();
        }"""
    viewer = Path("..", f"viewer-{Path.cwd().name}.exe")
    compiler = ["x86_64-w64-mingw32-gcc-posix", "-xc", "-", "-o", viewer]
    subprocess.run(compiler, input=source.encode(), check=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*WINE, viewer, path], **pipes) as holder:
        assert holder.stdout.readline()
        yield holder


def test_a_file_that_stays_open_is_named_and_its_atlas_is_left_whole():
    run("atlas", save("s.json", draining()), "-o", "ui")
    before = {name: Path(name).read_bytes() for name in files() if name != "s.json"}
    with held_open("ui.json"):
        message = run("atlas", save("s.json", draining(9)), "-o", "ui", status=3).stderr
    assert "ui.json" in message and "close the program that has it open" in message
    assert files() == ["s.json", *before]
    assert all(Path(name).read_bytes() == content for name, content in before.items())


def test_a_file_that_is_open_for_a_moment_is_waited_for():
    run("render", save("s.json", scene(size=1)), "-o", "s.png")
    with held_open("s.png") as holder:
        words = [ARCLIGHT, "render", save("s.json", scene(size=1, background="red")), "-o", "s.png"]
        with subprocess.Popen(words) as process:
            while not list(Path().glob(".arclight-*")):
                assert process.poll() is None
                time.sleep(0.01)
            holder.stdin.close()
    assert process.returncode == 0 and load("s.png").tolist() == RED


@contextmanager
def in_console(*words):
    """Gives the process, and the terminal's other end."""
    ours, theirs = pty.openpty()
    command = ["setsid", "--ctty", ARCLIGHT, *words]
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env={**environment, "TERM": "xterm"}, **streams) as process:
        try:
            yield process, ours
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_a_console_shows_the_letters_of_any_script():
    with in_console("validate", "жé.json") as (process, terminal):
        assert process.wait(60) == 2
        assert "жé.json" in os.read(terminal, 1 << 16).decode()


def test_ctrl_c_ends_a_run_and_leaves_no_part_of_a_file():
    save("s.json", draining(1000000, size=512))
    with in_console("render", "s.json", "-q", "-o", "s.apng") as (process, terminal):
        while not list(Path().glob(".arclight-*")):
            assert process.poll() is None
            time.sleep(0.01)
        os.write(terminal, b"\x03")
        assert process.wait(60) == STOPPED
    assert files() == ["s.json"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_scene_from_notepad_loads(encoding):
    text = json.dumps(scene({"type": "text", "text": "é"}), indent=2, ensure_ascii=False)
    Path("notepad.json").write_text(text, encoding, newline="\r\n")
    Path("plain.json").write_text(text)
    run("render", "notepad.json", "plain.json")
    assert Path("notepad.png").read_bytes() == Path("plain.png").read_bytes()


def test_ctrl_c_ends_a_run_whose_pipe_is_stalled():
    words = [ARCLIGHT, "render", save("s.json", draining(100, size=256)), "--format=raw", "-o", "-"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        assert process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == STOPPED


def test_a_scene_on_standard_input_is_protected():
    save("s.json", scene())
    command = f"{on_drive(EXE)} atlas - -o s <s.json"
    result = subprocess.run([*WINE, "cmd", "/c", command], capture_output=True, text=True)
    assert "would overwrite an input" in result.stderr
