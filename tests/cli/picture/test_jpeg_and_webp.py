"""JPEG and WebP, wherever a PNG is read. The judge is the PNG that Pillow makes of each."""

import io
import itertools
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from atlas_readers import read_json, rebuild
from conftest import (
    ROOT,
    draining,
    files,
    image,
    load,
    refusal,
    run,
    sabers,
    save,
    scene,
    shader,
    still,
    store,
    sweep,
    unsanitized,
)
from icc_profiles import CURVE, P3, profile
from PIL import Image

SIZE = (37, 21)  # no whole number of JPEG's blocks
ART = np.random.default_rng(7).integers(0, 256, (SIZE[1], SIZE[0], 4), np.uint8)
KINDS = {
    "plain.jpg": ("RGB", {}),
    "full.JPEG": ("RGB", {"subsampling": 0, "quality": 95}),
    "progressive.jpg": ("RGB", {"progressive": True, "subsampling": 1}),
    "grey.jpg": ("L", {}),
    "lossy.webp": ("RGB", {}),
    "alpha.webp": ("RGBA", {}),
    "lossless.WEBP": ("RGBA", {"lossless": True, "exact": True}),
}


def write(name, folder=".", art=ART, **more):
    mode, options = KINDS[name]
    path = Path(folder, name)
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(art).convert(mode).save(path, **options, **more)
    return str(path)


def as_png(path):
    return store("twin.png", load(path))


def check(*flags, status=0):
    return run("check", "--pictures", "shots", "--golden", "g", *flags, status=status)


@pytest.mark.parametrize("name", KINDS)
def test_every_use_in_a_scene_draws_what_a_png_does(name):
    Path("s.frag").write_text(
        "uniform sampler2D art; void main() { gl_FragColor = texture(art, gl_FragCoord.xy / 9.); }"
    )
    blade = {"p0": [0, -0.5, 0], "p1": [0, 0.5, 0]}

    def drawn(path):
        layers = [
            image(path),
            sweep(image=path, angle=99, scale=0.3),
            shader("s.frag", uniforms={"art": {"image": path, "mipmaps": True}}, scale=0.5),
            sabers({**blade, "hilt": 0.3, "hilt_image": path}, depth={"image": path, "far": 9}),
        ]
        return np.array([still(layer) for layer in layers])

    assert (drawn(write(name)) == drawn(as_png(name))).all()
    assert all(len(np.unique(picture)) > 20 for picture in drawn(name))


@pytest.mark.parametrize("name", KINDS)
def test_diff_and_atlas(name):
    assert "warning" not in run("diff", write(name, "art"), as_png(f"art/{name}")).stderr
    run("diff", f"art/{name}", store("other.png", ART // 2), status=1)
    assert "warning" not in run("atlas", "art", "-o", "a", "--no-bleed").stderr
    expected = load("twin.png") * (load("twin.png")[..., 3:] > 0)
    assert (rebuild(read_json()[Path(name).stem][0], load("a.png")) == expected).all()


@pytest.mark.parametrize("name", KINDS)
def test_a_screenshot_is_approved_compared_and_pruned(name):
    write(name, "shots")
    shutil.copy(store("keep.png", ART), "shots")
    check(status=1)
    check("--update")
    assert (load(f"g/{name}") == load(f"shots/{name}")).all()
    check()
    write(name, "shots", ART[::-1].copy())
    (failure,) = json.loads(check("--json", "--report", "report", status=1).stdout)["failures"]
    assert failure["name"] == name and failure["differing_pixels"] > 700
    check("--update")
    check()
    os.remove(f"shots/{name}")
    check("--update", status=None)
    assert name in files("g")
    check("--prune")
    assert files("g") == ["keep.png"]


@pytest.mark.parametrize("name", ["plain.jpg", "lossy.webp"])
def test_the_content_counts_and_not_the_name(name):
    shutil.copy(write(name), "misnamed.png")
    run("diff", "misnamed.png", as_png(name))


@pytest.mark.parametrize("name", ["plain.jpg", "lossless.WEBP"])
def test_a_profile_counts_as_in_a_png(name):
    icc = profile(CURVE, P3)
    Image.open(write(name, icc_profile=icc)).save("twin.png", icc_profile=icc)
    assert (still(image(name), size=SIZE) == still(image("twin.png"), size=SIZE)).all()
    assert abs(still(image(name), size=SIZE) - load(name))[load(name)[..., 3] > 0].max() > 9
    write(name, "shots")
    check("--update")
    shutil.copy(name, "shots")
    assert "the colour profiles differ" in check(status=1).stderr


@pytest.mark.parametrize("name", KINDS)
def test_a_file_that_is_cut_short_is_refused_wherever_it_ends(name):
    whole = Path(write(name)).read_bytes()
    scans = [at for at in range(len(whole)) if whole.startswith(b"\xff\xda", at)]
    for end in (0, 2, 14, 40, len(whole) // 2, len(whole) - 9, *scans[1:]):
        Path("cut" + name).write_bytes(whole[:end])
        message = run("diff", name, "cut" + name, status=2).stderr
        assert (
            f"cut{name}: error: not a valid {'JPEG' if 'jp' in name.lower() else 'WebP'}" in message
        )


def test_what_browsers_tolerate_in_a_jpeg():
    whole = Path(write("plain.jpg")).read_bytes()
    for odd in (whole[:-2], whole + b"more", whole.replace(b"\xff\xdb", b"\0\0\xff\xdb", 1)):
        Path("odd.jpg").write_bytes(odd)
        run("diff", "plain.jpg", "odd.jpg")


def test_what_cannot_be_drawn_as_it_was_meant_is_named():
    Image.fromarray(ART).convert("CMYK").save("print.jpg")
    assert "CMYK" in refusal(scene(image("print.jpg")))


@pytest.mark.parametrize("name", ["plain.jpg", "lossless.WEBP"])
def test_an_orientation_is_named_and_compared(name):
    for orientation, is_turned in ((1, False), (6, True)):
        exif = Image.Exif()
        exif[0x112] = orientation
        content = scene(image(write(name, "shots", exif=exif)))
        assert ("Exif orientation" in run("validate", save("s.json", content)).stderr) == is_turned
        result = check(status=1) if is_turned else check("--update")
        assert ("orientations differ" in result.stderr) == is_turned


def test_a_golden_keeps_the_further_pictures_of_a_jpeg():
    first, second = (Image.fromarray(art).convert("RGB") for art in (ART, 255 - ART))
    Path("shots").mkdir()
    first.save("shots/m.jpg", "MPO", save_all=True, append_images=[second])
    check("--update")
    pictures = [Image.open(f"{folder}/m.jpg") for folder in ("shots", "g")]
    for picture in pictures:
        picture.seek(1)
    assert pictures[0].tobytes() == pictures[1].tobytes()
    check()


def test_a_folder_is_packed_without_its_previews_and_copies():
    for output in ("art/", "art/s.webp"):
        run("render", save("s.json", draining(3)), "-o", output)
    store("art/plain.png", ART)
    write("plain.jpg", "art")
    warnings = run("atlas", "art", "-o", "a").stderr
    assert "s.webp: warning: skipped: it is an animation" in warnings
    assert "plain.jpg: warning: skipped: the PNG of that name" in warnings
    atlas = json.loads(Path("a.json").read_text())
    assert sorted(atlas["frames"]) == ["plain", "s_0000", "s_0001", "s_0002"]
    assert len(atlas["animations"]["s"]) == 3


def test_limits():
    whole = Path(write("plain.jpg")).read_bytes()
    size_at = whole.index(b"\xff\xc0") + 5
    Path("huge.jpg").write_bytes(whole[:size_at] + b"\xff\0\xff\0" + whole[size_at + 4 :])
    assert "65280×65280 is over the limit" in refusal(scene(image("huge.jpg")))
    flat = io.BytesIO()
    Image.new("L", (8, 8)).save(flat, "JPEG", progressive=True)
    head, first, *later = flat.getvalue().split(b"\xff\xda")
    Path("scans.jpg").write_bytes(b"\xff\xda".join([head, *[first] * 600, *later]))
    assert "scans.jpg" in refusal(scene(image("scans.jpg")))


def test_an_animated_webp_is_compared_frame_by_frame():
    def render(name, *flags):
        run("render", save("s.json", draining(5)), "-o", name, "--set=animation.fps=25", *flags)
        return name

    run("diff", render("a.webp"), render("a.apng"))
    late = render("late.webp", "--set", "hp.opacity==frame < 3 ? 1 : 0.5")
    assert json.loads(run("diff", "a.webp", late, "--json", status=1).stdout)["worst_frame"] == 3
    slow = render("slow.webp", "--set=animation.fps=10")
    assert "5 delays differ" in run("diff", "a.webp", slow, status=1).stderr
    assert (
        "only its first picture" in run("validate", save("i.json", scene(image("a.webp")))).stderr
    )
    os.mkdir("shots")
    shutil.copy("a.webp", "shots")
    check("--update")
    run("diff", "g/a.webp", "a.apng")
    shutil.copy(late, "shots/a.webp")
    check(status=1)


def test_the_stored_pictures_still_give_their_pixels():
    """A library that decodes them otherwise would change users' goldens."""
    folder = ROOT / "tests/support/pictures"
    run("render", folder / "all.json", "-o", "all.png")
    run("diff", "all.png", folder / "all.png")


@unsanitized
@pytest.mark.parametrize("name", ["progressive.jpg", "alpha.webp"])
def test_every_allocation_may_fail(faults, name):
    write(name, "shots", icc_profile=profile(CURVE, P3))
    job = "check --pictures shots --golden g --update --threads 1"
    run(*job.split())
    expected = Path("g", name).read_bytes()
    for number in itertools.count(1):
        shutil.rmtree("g", ignore_errors=True)
        result = faults(job, FAIL_ALLOCATION=number)
        if "fault injected" not in result.stderr:
            break
        if "out of memory" in result.stderr:
            assert not Path("g", name).exists(), number
        else:
            assert Path("g", name).read_bytes() == expected and "not sRGB" in result.stderr, number
    assert number > 30


@unsanitized
def test_a_picture_is_decoded_once_however_it_is_used():
    os.mkfifo("pipe.png")  # it can be read only once
    Path("s.frag").write_text("uniform sampler2D art; void main() { gl_FragColor = vec4(1); }")
    save("s.json", scene(image("pipe.png"), shader("s.frag", uniforms={"art": "pipe.png"})))
    with subprocess.Popen(["cp", store("art.png", ART), "pipe.png"]):
        run("validate", "s.json", timeout=20)
