"""arclight takes a shader for valid when Godot 4 or glslang does. MUTANTS=20000 tries more."""

import os
import shutil
import subprocess
from pathlib import Path

from conftest import ARCLIGHT, ROOT
from godot import GODOT4, needs_godot4
from shader_files import HEAD
from shader_mutants import (
    arclight_errors,
    disagreements,
    errors_after_names,
    glslang_errors,
    write_mutants,
)
from shader_slips import REFUSED_BY_GODOT4

COUNT = int(os.environ.get("MUTANTS", 2000))


def godot_errors(names, *flags):
    """Godot may crash on one, which then counts as refused."""
    Path("project.godot").write_text("config_version=5\n")
    shutil.copy(Path(__file__).with_name("compile_shaders4.gd"), ".")
    errors = {}
    while left := [name for name in names if name not in errors]:
        Path("shaders.txt").write_text("\n".join(left))
        words = [GODOT4, "--path", ".", *flags, "-s", "compile_shaders4.gd"]
        result = subprocess.run(words, capture_output=True, timeout=600)
        output = result.stderr.decode(errors="replace") + "\nERROR: crash" * bool(result.returncode)
        begun = [name for name in left if f"{name}\n" in output]
        assert begun, output
        errors |= errors_after_names(begun, output, "ERROR: .*")
    return errors


def assert_agreement(ours, theirs):
    refused, taken = disagreements(ours, theirs)
    assert COUNT / 10 < sum(not error for error in theirs.values()) < COUNT / 2
    assert refused == {}
    assert taken == {}


@needs_godot4
def test_mutants_get_the_verdict_of_godot_4():
    sources = [ROOT / "tests/shaders/variety.gdshader"] * 4
    sources += [ROOT / f"tests/shaders/godot4/{name}.gdshader" for name in ["screen", "structs"]]
    names = write_mutants(sources, COUNT, ".gdshader")
    ours, theirs = arclight_errors(ARCLIGHT, names, "godot4"), godot_errors(names, "--headless")
    # Only with a screen does Godot compile the GLSL that it makes, which takes longer.
    assert_agreement(ours, theirs | godot_errors(list(disagreements(ours, theirs)[0])))


def test_mutants_get_the_verdict_of_glslang():
    sources = [ROOT / "tests/shaders/variety.frag"] * 4
    sources += [ROOT / f"tests/shaders/glsl/toy_{name}.frag" for name in ["flame", "march"]]
    names = write_mutants(sources, COUNT, ".frag")
    ours, theirs = arclight_errors(ARCLIGHT, names, "glsl"), glslang_errors(names)
    for name in disagreements(ours, theirs)[0]:  # only linking finds that a function has no body
        theirs |= glslang_errors([name], "-l")
    assert_agreement(ours, theirs)


@needs_godot4
def test_godot_4_refuses_the_slips_of_the_other_tests():
    names = [f"mutant{i}.gdshader" for i in range(len(REFUSED_BY_GODOT4))]
    for name, (head, body, *_) in zip(names, REFUSED_BY_GODOT4):
        Path(name).write_text(f"{HEAD}{head}\nvoid fragment() {{ {body} }}\n")
    assert [name for name, error in godot_errors(names, "--headless").items() if not error] == []
