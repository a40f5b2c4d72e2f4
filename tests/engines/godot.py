"""Headless Godot 3, with the current folder as its project."""

import os
import shutil
import subprocess
from pathlib import Path


def run_godot(script):
    """Imports the pictures, runs one of the scripts beside this file, and gives what it prints."""
    shutil.copy(Path(__file__).with_name(script), ".")
    Path("project.godot").write_text("config_version=4\n")
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(Path(".home").resolve()),
        "LANG": "en_US.UTF-8",
    }
    for words in (["-e", "-q"], ["-s", script]):
        output = subprocess.check_output(
            ["godot3-server", "--path", ".", *words], env=environment, timeout=120
        )
    return output.decode()
