"""--forgive-edges both ways: changed digits must fail, and Godot's true shifts must pass."""

import functools
import itertools
import json
import shutil
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont

from harness import ARCLIGHT, HERE, SHARED, fresh, row, run, table

FONTS = [
    "truetype/dejavu/DejaVuSans.ttf",
    "truetype/dejavu/DejaVuSans-Bold.ttf",
    "truetype/dejavu/DejaVuSansMono.ttf",
    "truetype/dejavu/DejaVuSansMono-Bold.ttf",
    "opentype/cantarell/Cantarell-Regular.otf",
]
FORMS = ("1{}0", "{}")
GROUNDS = ("on a plain ground", "on a bar", "grey in a white frame")
SIZES = range(8, 15)
CANVAS = (32, 24)
RENDERERS = ("forward_plus", "gl_compatibility")

# A row of the table, the golden and the picture.
Pair = tuple[str, Path, Path]
# The coverage of ten digits, by their font, size and form.
Painter = Callable[[Path, int, str], list[Image.Image]]


def paint_with_arclight(font: Path, size: int, form: str) -> list[Image.Image]:
    text = {"id": "t", "type": "text", "text": "", "font": str(font), "size": size}
    variants = {str(digit): {"t.text": form.format(digit)} for digit in range(10)}
    scene = {"width": CANVAS[0], "height": CANVAS[1], "layers": [text], "variants": variants}
    folder = fresh("edges/coverage")
    run([ARCLIGHT, "render", "-", "-o", folder / "{variant}.png"], stdin=json.dumps(scene).encode())
    return [Image.open(path).getchannel("A") for path in sorted(folder.iterdir())]


def freetype_painter(mode: str) -> Painter:
    def paint(font: Path, size: int, form: str) -> list[Image.Image]:
        pictures = [Image.new("L", CANVAS) for _ in range(10)]
        for digit, picture in enumerate(pictures):
            draw = ImageDraw.Draw(picture)
            draw.fontmode = mode
            draw.text((4, 3), form.format(digit), 255, ImageFont.truetype(str(font), size))
        return pictures

    return paint


def on_ground(ground: str, coverage: Image.Image, ink: tuple[int, int, int, int]) -> Image.Image:
    """`ink` is the box that all ten digits lie in."""
    picture = Image.new("RGB", CANVAS, "#222")
    box = (1, ink[1] - 2, CANVAS[0] - 2, ink[3] + 1)
    if ground == "on a bar":
        ImageDraw.Draw(picture).rectangle(box, fill="#5ac85a")
    if ground == "grey in a white frame":
        ImageDraw.Draw(picture).rectangle(box, outline="white")
    picture.paste("#777" if ground.startswith("grey") else "white", mask=coverage)
    return picture


def changed_digits() -> Iterator[Pair]:
    painters = {
        "Drawn by arclight": paint_with_arclight,
        "Hinted by FreeType": freetype_painter("L"),
        "Without anti-aliasing": freetype_painter("1"),
    }
    for (kind, paint), font, size, form in itertools.product(painters.items(), FONTS, SIZES, FORMS):
        digits = paint(Path("/usr/share/fonts", font), size, form)
        ink = functools.reduce(ImageChops.lighter, digits).getbbox()
        for ground in GROUNDS:
            folder = fresh(f"edges/{kind}/{ground}/{Path(font).stem}_{size}_{len(form)}")
            for digit, coverage in enumerate(digits):
                on_ground(ground, coverage, ink).save(folder / f"{digit}.png")
            for before, after in itertools.combinations(sorted(folder.iterdir()), 2):
                if before.read_bytes() != after.read_bytes():
                    yield f"{kind}, {ground}", before, after


def true_shifts() -> Iterator[Pair]:
    project = fresh("edges/godot")
    (project / "project.godot").write_text("config_version=5\n")
    for renderer in RENDERERS:
        words = ["--path", project, "--rendering-method", renderer, "-s", HERE / "shifts.gd"]
        run([SHARED / "godot4/godot", *words, "--", fresh(f"edges/godot/{renderer}")])
    for first, second in itertools.combinations_with_replacement(RENDERERS, 2):
        for before in sorted((project / first).iterdir()):
            part, style, place = before.stem.split("_")
            if style == "msaa" and second != "forward_plus":  # Compatibility has none in 2D
                continue
            for after in sorted((project / second).glob(f"{part}_{style}_*")):
                if after.stem > before.stem:
                    yield (first if first == second else "one against the other"), before, after


def count_passes(name: str, pairs: Iterator[Pair]) -> dict[str, tuple[int, int]]:
    """For each row: how many pass, and of how many."""
    goldens, pictures = fresh(f"edges/{name}/goldens"), fresh(f"edges/{name}/pictures")
    rows = {}
    for kind, before, after in pairs:
        file = f"{kind} {before.parent.name} {before.stem} {after.stem}.png"
        shutil.copy(before, goldens / file)
        shutil.copy(after, pictures / file)
        rows[file] = kind
    words = [str(ARCLIGHT), "check", f"--pictures={pictures}", f"--golden={goldens}", "--json"]
    result = subprocess.run([*words, "--forgive-edges", "--tolerance=2"], capture_output=True)
    failed = Counter(rows[failure["name"]] for failure in json.loads(result.stdout)["failures"])
    return {kind: (count - failed[kind], count) for kind, count in Counter(rows.values()).items()}


def measure(title: str, name: str, pairs: Iterator[Pair]) -> None:
    table(f"--forgive-edges --tolerance 2: {title}", "Pairs", "Pass", "Of")
    for kind, counts in count_passes(name, pairs).items():
        row(kind, *counts)


def main() -> None:
    measure("changed digits", "digits", changed_digits())
    if (SHARED / "godot4").is_dir():
        measure("Godot's shifts of under a pixel", "shifts", true_shifts())
    else:
        print(f"\nGodot's shifts were not measured: there is no {SHARED}. Name it with SHARED=.")
