"""Godot 4 and headless Godot 3, with the current folder as the project."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

GODOT4 = os.environ.get("GODOT4")
needs_godot4 = pytest.mark.skipif(
    "SKIP_CONFORMANCE" in os.environ and not GODOT4, reason="no Godot 4"
)

# As docs/engines.md asks.
GODOT4_PROJECT = """config_version=5
[importer_defaults]
texture={"process/fix_alpha_border": false}
"""


def run_in_turn(program, script, runs, **environment):
    shutil.copy(Path(__file__).with_name(script), ".")
    environment |= {"PATH": os.environ["PATH"], "LANG": "en_US.UTF-8"}
    environment["HOME"] = str(Path(".home").resolve())
    for words in runs:
        output = subprocess.check_output(
            [program, "--path", ".", *words], env=environment, timeout=120
        )
    return output.decode()


def run_godot3(script):
    """Imports the pictures, runs one of the scripts beside this file, and gives what it prints."""
    Path("project.godot").write_text("config_version=4\n")
    return run_in_turn("godot3-server", script, [["-e", "-q"], ["-s", script]])


def run_godot4(script, draws=False, driver="opengl3"):
    """The same. It has a screen only if it `draws`."""
    Path("project.godot").write_text(GODOT4_PROJECT)
    screen = ["--rendering-driver", driver] if draws else ["--headless"]
    runs = [["--headless", "--import"], [*screen, "-s", script]]
    return run_in_turn(GODOT4, script, runs, GODOT4_HOME=os.environ["GODOT4_HOME"])
