"""Changes that leave the levels of every compared pixel alone, and must fail a check even so."""

import json
import shlex
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import bar, draining, files, load, run, save, scene, store
from png_parts import END, header, write

SHADER = "shader_type canvas_item; void fragment() { COLOR = vec4(UV, 0.0, 1.0); }"


def check(*words, status=0):
    return run("check", *words, "--golden", "g", status=status).stderr


def approve_as_told(message):
    for line in message.split("to approve: arclight ")[1:]:
        run(*shlex.split(line.splitlines()[0]))


def playing(**animation):
    return scene(bar(amount="=min(frame, 2) / 2"), size=8, animation={"frames": 3, **animation})


@pytest.mark.parametrize(
    "change, words",
    [({"fps": 29.97}, "at 29.97 fps, once"), ({"loop": True}, "at 30 fps, in a loop")],
)
def test_a_changed_rate_or_loop(change, words):
    check(save("s.json", playing()), "--update")
    message = check(save("s.json", playing(**change)), "--tolerance=9", "--report=r", status=1)
    assert f"played at 30 fps, once, and now plays {words}; no pixel differs" in message
    approve_as_told(message)
    assert check("s.json") == "goldens: 3 passed, 0 failed\n"


@pytest.mark.parametrize("frames", [4, 60])
def test_a_changed_length_behind_the_golden_frames(frames):
    check(save("s.json", playing(frames=6)), "--update")
    check("s.json", "--set=golden_frames=[0,2]")
    check(save("s.json", {**playing(frames=6), "golden_frames": [0, 2]}), "--update")
    message = check("s.json", f"--set=animation.frames={frames}", status=1)
    assert f"for 6 frames, and now plays at 30 fps, once, for {frames} frames" in message


def test_update_adds_the_timing_to_a_label_and_keeps_the_pixels():
    check(save("s.json", playing()), "--update")
    for path in Path("g").iterdir():
        data = path.read_bytes()
        start = data.index(b"iTXtarclight timing") - 4
        path.write_bytes(data[:start] + data[start + 12 + data[start + 3] :])
    assert "s.json: warning: fps and loop are not checked" in check("s.json")
    before = load("g/s_0002.png")
    check("s.json", "--set=layers.0.color=#fefefe", "--tolerance=255", "--update")
    assert "warning" not in check("s.json") and (load("g/s_0002.png") == before).all()
    check("s.json", "--set=animation.fps=60", status=1)


@pytest.mark.parametrize("folder, flags", [("d", []), ("d/sub", ["--recursive"])])
def test_a_shader_with_a_golden_in_the_checked_folder(folder, flags):
    save("d/a.json", scene())
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "o.gdshader").write_text(SHADER)
    check("d", f"{folder}/o.gdshader", *flags, "--update")
    assert f"FAIL {folder}/o.gdshader" in check("d", *flags, "--junit=j.xml", status=1)
    assert "name that file too" in check("d", *flags, "--update", "--prune")
    assert "2 passed" in check("d", f"{folder}/o.gdshader", *flags)
    check("d/a.json")


@pytest.mark.parametrize("operands", [["d"], ["d/a.json", "d/b.json"]])
def test_a_scene_that_has_become_params(operands):
    save("d/a.json", scene())
    save("d/b.json", draining(2))
    check(*operands, "--update")
    save("d/b.json", {"params": {"a": 1}})
    message = check(*operands, "--report=r", status=1)
    assert "FAIL d/b.json: 2 stale goldens" in message and "no longer holds a scene" in message
    check(*operands, "--update")
    assert len(files("g")) == 3
    approve_as_told(message)
    assert files("g") == ["a.png"]


@pytest.mark.parametrize("leeway", ["--tolerance=1", "--max-pixels=64", "--rules=rules.json"])
def test_the_approval_leaves_alone_what_passes(leeway):
    def save_scene(x, y):
        variants = {"x": {"b.color": x}, "y": {"b.color": y}}
        layers = [bar(id="b", rect=[0, 0, 8, 8]), bar(rect=[8, 0, 8, 8], color="=params.c")]
        variants["x"]["params.c"] = x
        save("d/hud/s.json", scene(*layers, size=16, params={"c": "red"}, variants=variants))

    save("rules.json", {"rules": [{"match": "hud/*", "tolerance": 1}]})
    save_scene("red", "red")
    check("d", "--recursive", "--update")
    save_scene("blue", "#fe0000")
    before = Path("g/hud/s_y.png").read_bytes()
    approve_as_told(check("d", "--recursive", leeway, status=1))
    check("d", "--recursive", leeway)
    assert Path("g/hud/s_y.png").read_bytes() == before


def one_pixel(path, *chunks):
    Path(path).parent.mkdir(exist_ok=True)
    write(path, [header(1, 1), *chunks, (b"IDAT", zlib.compress(b"\0\x80\x40\x20\xff")), END])


LINEAR, USUAL = ((b"gAMA", struct.pack(">I", gamma)) for gamma in (100000, 45455))
PQ, HLG, P3 = ((b"cICP", bytes([*codes, 0, 1])) for codes in ((9, 16), (9, 18), (12, 13)))


@pytest.mark.parametrize(
    "golden, picture, status",
    [
        ([], [LINEAR], 1),
        ([P3], [], 1),
        ([PQ], [HLG], 1),
        ([P3], [LINEAR], 1),
        ([], [USUAL], 0),
        ([PQ], [PQ, USUAL], 0),
        ([P3, USUAL], [P3], 0),
    ],
)
def test_a_changed_colour_profile(golden, picture, status):
    one_pixel("g/a.png", *golden)
    one_pixel("shots/a.png", *picture)
    assert ("profiles differ" in check("--pictures=shots", status=status)) == bool(status)
    check("--pictures=shots", "--update")
    check("--pictures=shots")


def test_a_frame_is_srgb_whatever_its_golden_says():
    one_pixel("g/s.png", P3)
    assert "profiles differ" in check(save("s.json", scene(size=1, background="#804020")), status=1)
    check("s.json", "--update")
    assert b"cICP" not in Path("g/s.png").read_bytes()


def deep(path, *frames):
    """Each frame is 16-bit numbers by row, column and channel."""
    height, width, channels = np.shape(frames[0])
    chunks = [header(width, height, 16, {1: 0, 2: 4, 3: 2, 4: 6}[channels])]
    chunks += [(b"acTL", struct.pack(">II", len(frames), 0))] * (len(frames) > 1)
    for i, frame in enumerate(frames):
        data = zlib.compress(b"".join(b"\0" + row.tobytes() for row in np.array(frame, ">u2")))
        control = struct.pack(">5I2H2B", max(2 * i - 1, 0), width, height, 0, 0, 1, 30, 0, i % 2)
        chunks += [(b"fcTL", control)] * (len(frames) > 1)
        chunks.append((b"fdAT", struct.pack(">I", 2 * i) + data) if i else (b"IDAT", data))
    Path(path).parent.mkdir(exist_ok=True)
    return write(path, [*chunks, END])


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("frames", [1, 3])
def test_the_low_byte_of_16_bits(channels, frames):
    was = np.full((frames, 3, 5, channels), 257 * 100 - 128)
    now = was.copy()
    now[frames // 2, 1, 2, -1] += 1
    now[frames // 2, 2, 4, 0] += 256  # still the same level, and the same low byte
    words = ["diff", deep("g/a.png", *was), deep("shots/a.png", *now), "-o", "d.png"]
    result = json.loads(run(*words, "--json", status=1).stdout)
    assert (result["differing_pixels"], result["box"]["x"], result["max_difference"]) == (2, 2, 1)
    run(*words, "--tolerance=1")
    run(*words, "--ignore=2,1,3,2")
    assert "16-bit" in check("--pictures=shots", "--report=r", status=1)


def test_16_bits_match_their_8():
    run("diff", deep("a.png", [[[257 * 100 + 9]]]), store("b.png", [[100]]))
