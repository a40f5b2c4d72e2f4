"""What holds for the Windows program and for the npm package alike. NATIVE is the judge."""

import os
import subprocess
from pathlib import Path

import pytest
from conftest import ARCLIGHT, ROOT, draining, files, run, save

PORT = os.environ["PORT"]
PACKAGE = ARCLIGHT.parent / ("node_modules/arclight" if PORT == "wasm" else "")


def native(*words):
    return subprocess.run([os.environ["NATIVE"], *map(str, words)], capture_output=True, check=True)


def contents(folder):
    return {name: Path(folder, name).read_bytes() for name in files(folder)}


@pytest.mark.parametrize(
    "words",
    [
        "render scenes/boss_bar.json --frames 0:20:10 -o {}/",
        "render scenes/dial.json --frames 0:5 -o {}/dial.gif",
        "render scenes/dial.json --frames 0:5 -o {}/dial.webp",
        "render scenes/saber_duel.json --scale 0.1 --format apng --cues {}/cues.json -o {}/",
        "atlas scenes/hud/cooldown.json --frames 0:9 --format json,css,godot4,libgdx -o {}/ui",
        "atlas scenes/godot/ui/life_bar.tscn --fill 11 --parts -o {}/life",
        "check scenes/godot/ui/hud.tscn --fill 3 --golden {}/ --update",
        "render scenes/godot/ui/hud.tscn --set play=hurt --scale 1.5 -o {}/",
        "check scenes/hearts.json --golden {}/ --update",
    ],
)
def test_the_files_have_the_bytes_of_the_native_build(words):
    words = [str(ROOT / word) if word.startswith("scenes/") else word for word in words.split()]
    run(*[word.format("ours") for word in words])
    native(*[word.format("theirs") for word in words])
    assert files("ours") and contents("ours") == contents("theirs")


@pytest.mark.parametrize("words", ["schema", "init saber", "render --help", "--version"])
def test_what_is_printed_is_that_of_the_native_build(words):
    assert run(*words.split()).stdout == native(*words.split()).stdout


def test_line_ends_and_end_of_file_marks_pass_through_the_standard_streams():
    text = b'{"width": 2, "height": 1,\r\n // \x1a\r\n "background": "#0a0d1aff", "layers": []}'
    assert run("render", "-", "--format=raw", "-o", "-", input=text).stdout == b"\n\r\x1a\xff" * 2


def test_names_of_any_script_work_and_are_told_as_they_are():
    save("体力 ♥/jauge é🗡.json", draining(2))
    run("render", "体力 ♥", "-o", "вывод/")
    assert files("вывод") == ["jauge é🗡_0000.png", "jauge é🗡_0001.png"]
    assert "ない.json: error" in run("validate", "ない.json", status=2).stderr


def test_the_package_has_the_licences_and_what_the_lgpl_asks_for():
    (notices,) = PACKAGE.glob("**/notices")
    names = [name.split("/")[-1] for name in files(notices.parent)]
    libraries = "cjson expat fribidi giflib harfbuzz libcsv libjpeg-turbo libpng1.6 libyaml"
    for library in [*libraries.split(), "libwebp", "zlib"]:
        assert "Copyright" in (notices / f"{library}.txt").read_text()
    assert {"LICENSE", "LGPL-2.1", "LGPL-3", "fonts-dejavu-core.txt", "fonts-open-sans.txt"} <= set(
        names
    )
    for start in ("fribidi_", "libcsv_", "libunistring_", "arclight-"):
        assert any(name.startswith(start) and ".tar." in name for name in names)


@pytest.mark.parametrize(
    "library, oldest",
    [("libpng1.6", "1.6.48-1+deb13u6"), ("zlib", "1:1.3.dfsg+really1.3.1-1+deb13u1")],
)
def test_the_decoders_have_debians_security_fixes(library, oldest):
    (versions,) = PACKAGE.glob("**/notices/versions.txt")
    version = dict(map(str.split, versions.read_text().splitlines()))[library].strip("()")
    subprocess.run(["dpkg", "--compare-versions", version, "ge", oldest], check=True)


def test_make_can_read_the_sources_in_the_package():
    (sources,) = PACKAGE.glob("**/source/arclight-*.tar.gz")
    subprocess.run(["tar", "-xf", sources], check=True)
    assert f"make {PORT} " in subprocess.check_output(["make", "help"], text=True)


@pytest.mark.parametrize("wish", ["never", "always"])
def test_both_machines_of_shaders_give_the_native_builds_pixels(wish, monkeypatch):
    words = [
        "render",
        ROOT / "scenes/shaders/orb.gdshader",
        "--frames=0:5",
        "--format=raw",
        "-o",
        "-",
    ]
    wanted, has_back_end = native(*words).stdout, b"native code" in native("info").stdout
    monkeypatch.setenv("ARCLIGHT_JIT", wish)
    compiles = has_back_end and PORT == "windows" and wish == "always"
    assert (b"native code" in run("info").stdout) == compiles
    assert run(*words).stdout == wanted
