"""The manual is run, not only read."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ARCLIGHT, BUILD, ROOT, files, load, run, save, scene, unsanitized

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


@unsanitized
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name
)
def test_the_commands_of_a_page_work_in_an_empty_folder(page):
    """`sh` blocks run, in order. Those that need a checkout or a cluster are marked `bash`."""
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "HOME": os.getcwd()}
    subprocess.run(
        ["bash", "-eo", "pipefail", "-c", "".join(blocks(page, "sh"))],
        check=True,
        env=environment,
        timeout=120,
    )
    assert files()


def test_the_walk_through_ends_with_a_failing_golden():
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    script = "".join(blocks(ROOT / "docs/shaders.md", "sh"))
    result = subprocess.run(
        ["bash", "-ec", script], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0 and result.stdout == "exit 1\n" and "warning" not in result.stderr
    assert "level" in Path("game/baked/meter.json").read_text()


def test_the_godot_commands_work_in_the_example_project():
    shutil.copytree(ROOT / "scenes/godot", "game")
    lines = "".join(
        [*blocks(ROOT / "docs/godot.md", "bash"), blocks(PAGES[0], "bash")[0]]
    ).splitlines()
    script = "\n".join(line for line in lines if " preview " not in line)
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    result = subprocess.run(
        ["bash", "-ec", script], cwd="game", env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0 and "warning" not in result.stderr
    assert result.stderr.count("15 passed, 0 failed") == 2 and Path("game/baked/life.json").exists()


def test_the_unity_commands_work_in_the_example_project():
    shutil.copytree(ROOT / "scenes/unity", "game")
    lines = "".join(blocks(ROOT / "docs/unity.md", "bash")).splitlines()
    script = "\n".join(line for line in lines if " preview " not in line)
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    result = subprocess.run(
        ["bash", "-ec", script], cwd="game", env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0 and result.stdout == "exit 1\n" and "warning" not in result.stderr
    assert (
        "2 passed, 0 failed" in result.stderr and Path("game/Assets/Baked/mana.png.meta").exists()
    )


def test_the_shader_command_of_the_readme_works():
    words = re.search(r"`arclight (render scenes/shaders/.*?)`", PAGES[0].read_text())[1].split()
    run(*[ROOT / word if word.startswith("scenes/") else word for word in words])
    assert files() == ["orb.webp"]


@pytest.mark.parametrize("text", [block for page in PAGES for block in blocks(page, "jsonc")])
def test_the_scenes_of_the_docs_render_without_a_warning(text):
    assert "warning" not in run("render", "-", "-o", "out/", input=text.encode()).stderr


def test_no_page_is_long():
    generated = ("reference.md", "cli.md")
    counts = {page.name: len(page.read_text().split()) for page in PAGES}
    assert [name for name, count in counts.items() if count > 2500 and name not in generated] == []


def test_the_files_that_the_pages_on_the_code_name_exist():
    sources = ["/" + str(path) for path in ROOT.glob("src/**/*")]
    for name in ("architecture", "compiler", "contributing", "layers"):
        text = (ROOT / f"docs/{name}.md").read_text()
        for path in re.findall(r"`([\w/.]+\.[ch])`", text):
            is_known = "curtain" in path or path == "arclight.h"
            assert is_known or any(source.endswith("/" + path) for source in sources), (name, path)


@unsanitized
def test_the_layer_of_the_tutorial_builds_and_passes_the_property_tests():
    folder = Path("draw/layers/curtain")
    folder.mkdir(parents=True)
    names = ["curtain.h", "curtain.c", "curtain.simd.c"]
    for name, code in zip(names, blocks(ROOT / "docs/layers.md", "c"), strict=True):
        (folder / name).write_text(code)
    types = (ROOT / "src/draw/layers/types.c").read_text()
    types = types.replace("LayerType RING", "LayerType CURTAIN_LAYER, RING")
    (folder / "types.c").write_text(types.replace("LAYER};", "LAYER, &CURTAIN_LAYER};", 1))
    words = ["make", "-sC", ROOT, f"BUILD={BUILD}", f"TUTORIAL={Path.cwd()}", "tutorial"]
    subprocess.run(words, check=True)
    save("s.json", scene({"type": "curtain", "amount": 0.25, "color": "red"}, size=(40, 8)))
    subprocess.run(["./arclight", "render", "s.json", "-o", "s.png"], check=True)
    assert (load("s.png")[:, :10] == [255, 0, 0, 255]).all() and not load("s.png")[:, 10:].any()
    for tests in (
        "shortcuts_stay_within*",
        "a_frame_does_not_depend*",
        "no_field_that_moves_alone*",
    ):
        options = {"cwd": ROOT, "env": {**os.environ, "SEEDS": "20"}, "stderr": subprocess.STDOUT}
        assert b"[       OK ]" in subprocess.check_output(
            [Path("unit").resolve(), tests], **options
        )


def test_links_and_make_targets_exist():
    targets = subprocess.run(
        ["make", "-sC", ROOT, "help"], capture_output=True, text=True, check=True
    ).stdout.split()
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-")
                for h in re.findall(r"^#+ (.*)", target.read_text(), re.M)
            ], (page, anchor)
        for words in re.findall(r"(?:`|^)make ((?:[a-z-]+ ?)+)", page.read_text(), re.M):
            assert set(words.split()) <= set(targets), (page, words)


@pytest.mark.parametrize(
    "page, words",
    [
        ("reference.md", [sys.executable, ROOT / "docs/tools/reference.py", ARCLIGHT]),
        ("cli.md", [ROOT / "docs/tools/manual.sh", ARCLIGHT, "markdown"]),
    ],
)
def test_generated_pages_are_fresh(page, words):
    assert (
        subprocess.check_output(words, text=True) == (ROOT / "docs" / page).read_text()
    ), "run make docs"


def test_every_layer_type_and_example_is_in_the_gallery():
    examples = {path.relative_to(ROOT): path.read_text() for path in ROOT.glob("scenes/**/*.json")}
    gallery = (ROOT / "docs/gallery.md").read_text()
    assert [path for path in examples if f"{path})" not in gallery] == []
    types = re.findall(
        r"\[(\w+)\]",
        re.search(r"^\| `type` \| (.*?) \|", (ROOT / "docs/reference.md").read_text(), re.M)[1],
    )
    assert len(types) >= 5 and all(
        f'"type": "{kind}"' in "".join(examples.values()) for kind in types
    )


@pytest.mark.parametrize("name", ["textured_bar", "hearts", "speedometer"])
def test_a_composed_example_is_short_and_has_two_themes_from_the_palette(name):
    path = ROOT / "scenes" / f"{name}.json"
    assert len(path.read_text().splitlines()) < 20

    def pixels(*words):
        return run("render", path, "--frame=9", "--format=raw", "-o", "-", *words).stdout

    frost = pixels("--variant=frost")
    assert pixels("--variant=ember") != frost == pixels("--variant=ember", "--set=params.frost=1")


def test_the_c_of_the_docs_is_taken_from_the_examples():
    def words(code):
        return " ".join(re.sub(r"//.*", "", code).split())

    examples = words("".join(path.read_text() for path in ROOT.glob("docs/examples/*.c")))
    quoted = blocks(ROOT / "docs/library.md", "c")
    assert quoted and all(words(code) in examples for code in quoted)


@pytest.mark.parametrize("name", ["ring", "sweep", "bar", "saber", "hud"])
def test_templates_render_without_a_warning(name):
    Path("s.json").write_bytes(run("init", name).stdout)
    assert "warning" not in run("render", "s.json", "-o", "out/").stderr
    assert len({Path("out", frame).read_bytes() for frame in files("out")}) > 10
