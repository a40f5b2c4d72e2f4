"""`diff` of animations."""

import itertools
import json
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import draining, load, peak_megabytes, run, save, store, unsanitized
from PIL import Image
from png_parts import END, assemble, header, write

KEEP, CLEAR, RESTORE = range(3)
REPLACE, OVER = range(2)
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
ADAM7 += [(0, 1, 1, 2)]
NOISE = np.random.default_rng(1).integers(0, 256, (4, 6, 9, 4))


def diff(*words, status):
    result = run("diff", *words, "--json", status=status)
    return {**json.loads(result.stdout), "message": result.stderr}


def compressed(pixels, depth, interlace):
    samples = (pixels * 257).astype(">u2") if depth == 16 else pixels.astype(np.uint8)
    passes = [samples[y::down, x::across] for x, y, across, down in ADAM7]
    rows = [row for part in (passes if interlace else [samples]) for row in part if row.size]
    return zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))


def frame(pixels, x=0, y=0, delay=(1, 10), dispose=KEEP, blend=REPLACE):
    return pixels, (pixels.shape[1], pixels.shape[0], x, y, *delay, dispose, blend)


def apng(frames, plays=0, default=None, palette=None, depth=8, interlace=0):
    height, width = (frames[0][0] if default is None else default).shape[:2]
    chunks = [
        header(width, height, depth, 6 if palette is None else 3, interlace),
        (b"acTL", struct.pack(">II", len(frames), plays)),
    ]
    if palette is not None:
        colors = palette.astype(np.uint8)
        chunks += [(b"PLTE", colors[:, :3].tobytes()), (b"tRNS", colors[:, 3].tobytes())]
    if default is not None:
        chunks.append((b"IDAT", compressed(default, depth, interlace)))
    numbers = (struct.pack(">I", number) for number in range(3 * len(frames)))
    for index, (pixels, control) in enumerate(frames):
        chunks.append((b"fcTL", next(numbers) + struct.pack(">IIIIHHBB", *control)))
        data = compressed(pixels, depth, interlace)
        is_default = index == 0 and default is None
        for part in data[:5], data[5:]:
            chunks.append((b"IDAT", part) if is_default else (b"fdAT", next(numbers) + part))
    return [*chunks, END]


def whole(path, pictures, **options):
    return write(path, apng([frame(picture) for picture in pictures], **options))


def over(top, bottom):
    upper, lower = top[..., 3:] * 255, (255 - top[..., 3:]) * bottom[..., 3:]
    color = (top[..., :3] * upper + bottom[..., :3] * lower) / np.maximum(upper + lower, 1)
    mixed = np.floor(np.concatenate([color, (upper + lower) / 255], -1) + 0.5)
    return np.where(top[..., 3:] == 0, bottom, mixed)


def play(frames, palette):
    canvas, pictures = np.zeros((11, 13, 4), int), []
    for indices, (width, height, x, y, _, _, dispose, blend) in frames:
        part = canvas[y:, x:][:height, :width]
        before = part.copy()
        part[:] = over(palette[indices], part) if blend == OVER and pictures else palette[indices]
        pictures.append(canvas.copy())
        part[:] = {KEEP: part, CLEAR: 0, RESTORE: before}[dispose]
    return pictures


@pytest.mark.parametrize("kind", ["rgba", "palette", "16 bits", "interlaced", "hidden default"])
@pytest.mark.parametrize("first_disposal", [KEEP, CLEAR, RESTORE])
def test_frames_are_composed_as_the_standard_says(kind, first_disposal):
    random = np.random.default_rng(first_disposal)
    palette = random.integers(0, 256, (40, 4))
    palette[:10, 3], palette[10:20, 3] = 0, 255
    frames = [frame(random.integers(0, 40, (11, 13)), dispose=first_disposal, blend=OVER)]
    for _ in range(60):
        x, y, dispose, blend = random.integers(0, (13, 11, 3, 2))
        indices = random.integers(0, 40, random.integers(1, (12 - y, 14 - x)))
        frames.append(frame(indices, x, y, dispose=dispose, blend=blend))
    options = {
        "16 bits": {"depth": 16},
        "interlaced": {"interlace": 1},
        "hidden default": {"default": np.full((11, 13, 4), 200)},
    }.get(kind, {})
    if kind == "palette":
        write("a.png", apng(frames, palette=palette))
    else:
        write("a.png", apng([(palette[indices], rest) for indices, rest in frames], **options))
    result = diff("a.png", whole("b.png", play(frames, palette)), status=0)
    assert (result["frames"], result["differing_frames"]) == (61, 0)
    assert ("default image" in result["message"]) == (kind == "hidden default")


@pytest.mark.parametrize("writer", ["ffmpeg", "pillow"])
def test_what_other_programs_write(writer):
    content = draining(None, animation={"fps": 10, "frames": 9, "loop": True}, background="navy")
    run("render", save("s.json", content), "-o", "ours.apng")
    run("render", "s.json", "-o", "{frame}.png")
    paths = sorted(Path().glob("0*.png"))
    if writer == "ffmpeg":
        command = "ffmpeg -v error -framerate 10 -pattern_type glob -i 0*.png -pix_fmt rgba"
        subprocess.run([*command.split(), "-plays", "0", "-f", "apng", "theirs.png"], check=True)
    else:
        first, *rest = map(Image.open, paths)
        first.save("theirs.png", save_all=True, append_images=rest, duration=100)
    assert diff("ours.apng", "theirs.png", status=0)["frames"] == len(paths) == 9
    run("render", "s.json", "-o", "ours.apng", "--set", "hp.amount.to=0.2")
    assert diff("ours.apng", "theirs.png", status=1)["differing_frames"] == 8


def test_the_worst_frame_is_described_and_drawn():
    changed = NOISE.copy()
    changed[1, 0, 0, 0] ^= 64
    changed[2, 1:3, 4:7, 3] ^= 1
    changed[3, 5, :2, 1] ^= 2
    words = whole("a.png", NOISE), whole("b.png", changed)
    result = diff(*words, "-o", "d.png", status=1)
    assert "3 of 4 frames differ, most of all frame 2: 6 pixels" in result.pop("message")
    assert result == {
        "passed": False,
        "differing_pixels": 6,
        "max_difference": 64,
        "alpha_only": False,
        "same_size": True,
        "sizes": [[9, 6], [9, 6]],
        "ignored_pixels": 0,
        "forgiven_pixels": 0,
        "only": None,
        "box": {"x": 4, "y": 1, "width": 3, "height": 2},
        "frames": 4,
        "differing_frames": 3,
        "worst_frame": 2,
        "frame_counts": [4, 4],
        "same_timing": True,
    }
    assert ((np.ptp(load("d.png")[..., :3], axis=-1) > 100) == (changed != NOISE)[2].any(-1)).all()
    assert diff(*words, "--max-pixels=2", status=1)["differing_frames"] == 1
    diff(*words, "--max-pixels=1", "--tolerance=2", status=0)


@pytest.mark.parametrize(
    "delay, plays, message",
    [
        ((100, 1000), 0, None),
        ((10, 0), 0, None),
        ((6553, 65535), 0, "1 delay differs: frame 3 lasts 1/10 and 6553/65535 s"),
        ((1, 10), 1, "they play for ever and once"),
        ((1, 10), 3, "they play for ever and 3 times"),
    ],
)
def test_timing(delay, plays, message):
    write("b.png", apng([*map(frame, NOISE[:3]), frame(NOISE[3], delay=delay)], plays))
    result = diff(whole("a.png", NOISE), "b.png", "--max-pixels=99", status=1 if message else 0)
    assert result["same_timing"] == (not message)
    assert (message or "in 4 frames, no pixel differs") in result["message"]


def test_clips_of_other_lengths_and_sizes():
    whole("a.png", NOISE)
    for other, count in (store("still.png", NOISE[0]), 1), (whole("b.png", NOISE[:3]), 3):
        assert diff("a.png", other, status=1)["frame_counts"] == [4, count]
        result = diff(other, "a.png", status=1)
        assert (result["frames"], result["differing_frames"]) == (4, 4 - count)
        assert f"frame counts differ: {count} and 4" in result["message"]
    diff("still.png", whole("one.png", NOISE[:1], plays=2), status=0)
    assert "sizes differ" in diff("a.png", whole("b.png", NOISE[:, :5]), status=1)["message"]


def damaged_files():
    # IHDR, acTL, and then for each frame fcTL and two chunks of data.
    good = apng([frame(picture) for picture in NOISE])
    data = assemble(good)

    def with_chunk(index, content):
        return assemble([*good[:index], (good[index][0], content), *good[index:][1:]])

    def with_last(pixels, control):
        return assemble(apng([frame(NOISE[0]), (pixels, control)]))

    yield "has 4 frames, but announces 5", with_chunk(1, struct.pack(">II", 5, 0))
    yield "has 4 frames, but announces 1", with_chunk(1, struct.pack(">II", 1, 0))
    yield "has 3 frames, but announces 4", assemble(good[:11])
    yield "acTL chunk is damaged", with_chunk(1, b"")
    yield "no acTL", assemble([good[0], *good[2:]])
    yield "frame 1: not a valid APNG (fcTL has the wrong length", with_chunk(5, good[5][1][:-1])
    yield "out of order", assemble([*good[:5], *good[8:]])
    yield "out of order", with_chunk(6, b"")
    yield "frame 3: not a valid APNG (it has no pixels", assemble(good[:12])
    yield "frame 3: not a valid APNG (CRC", data[:-20] + bytes([data[-20] ^ 1]) + data[-19:]
    yield "ends too early", data[:-20]
    yield "frame 2: not a valid PNG", with_chunk(10, good[10][1][:40])
    yield "frame 1: not a valid PNG", with_last(NOISE[1, :5], frame(NOISE[1])[1])
    yield "outside", with_last(*frame(NOISE[1], x=1))
    yield "outside", with_last(*frame(NOISE[1], y=2**32 - 1))
    yield "empty", with_last(*frame(NOISE[1, :0]))
    yield "unknown", with_last(*frame(NOISE[1], dispose=3))
    yield "unknown", with_last(*frame(NOISE[1], blend=2))
    yield "another size", with_chunk(2, struct.pack(">IIIIIHHBB", 0, *frame(NOISE[0, :5])[1]))


def test_damage_in_any_frame_is_an_error():
    store("still.png", NOISE[0])
    for cause, data in damaged_files():
        Path("bad.png").write_bytes(data)
        message = run("diff", "still.png", "bad.png", "-o", "d.png", status=2).stderr
        assert message.startswith("bad.png: error: ") and cause in message
        assert not Path("d.png").exists()


@unsanitized
def test_frames_are_not_kept():
    run("render", save("s.json", draining(200, size=512)), "-o", "a.apng")
    assert peak_megabytes("diff", "a.apng", "a.apng", "-o", "d.png") < 30  # all would be 400


@unsanitized
def test_every_allocation_may_fail(faults):
    head, *rest = apng([frame(picture, dispose=RESTORE) for picture in NOISE[:2]])
    write("a.png", [head, (b"iCCP", b"name\0\0" + zlib.compress(bytes(200))), *rest[:-1]])
    write("b.png", [header(9, 6), (b"IDAT", compressed(np.concatenate(NOISE), 8, 0))])
    job = "diff a.png b.png -o d.png --json"
    expected = faults(job)
    for number in itertools.count(1):
        result = faults(job, FAIL_ALLOCATION=number)
        if "fault injected" not in result.stderr:
            break
        if "out of memory" not in result.stderr:
            assert result.stdout == expected.stdout and "not sRGB" in result.stderr, number
    assert expected.returncode == 1 and number > 30
