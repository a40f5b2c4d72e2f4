"""Ctrl-C ends a run at once, whatever it is busy with, and leaves no file half written."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import ARCLIGHT, bar, files, group, sabers, save, scene, shader, tween

# Left alone, each job takes minutes. The promise is a second, which a busy machine may stretch.
PATIENCE = 5
SLOW_LOOP = """void main() {
    float x = gl_FragCoord.x * gl_FragCoord.y + u_time;
    for (int i = 0; i < 400000; i++) x = sin(x) + 1.0;
    gl_FragColor = vec4(x * 0.3);
}"""
WIDE = bar(rect=[-5000, -5000, 10000, 10000], gradient=["red", "blue"], rotation=tween(0, 9))
BLADES = [{"p0": [i / 500 - 1, -1, 0], "p1": [1 - i / 700, 1, 0]} for i in range(1000)]
NOISE = {"noise": {"size": 2048, "octaves": 10, "pattern": "cells", "seed": "=i"}}
SLOW = {
    "shader": scene(shader("slow.frag"), size=1024, frames=2),
    "blurs": scene(group(WIDE, blur=1000, repeat=2000), size=16, frames=2),
    "sabers": scene(sabers(*BLADES, fog={"density": 1}), size=4096, frames=2),
    "canvas": scene(WIDE | {"repeat": 4000, "opacity": 0.5}, size=8192, frames=2),
    "loading": scene(shader("plain.gdshader", image=NOISE, repeat=30), size=8),
}


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def interrupt(content, command, number):
    Path("slow.frag").write_text(SLOW_LOOP)
    Path("plain.gdshader").write_text("shader_type canvas_item;")
    save("s.json", content)
    before = files()
    with subprocess.Popen([ARCLIGHT, *command.split(), "s.json"], stdout=subprocess.PIPE) as job:
        try:
            while cpu_seconds(job) < 0.5:
                assert job.poll() is None
                time.sleep(0.01)
            job.send_signal(number)
            assert job.wait(PATIENCE) == -number
        finally:
            job.kill()
    assert files() == before


@pytest.mark.parametrize("name", SLOW)
def test_a_slow_frame_is_left(name):
    interrupt(SLOW[name], "render -o out.apng", signal.SIGINT)


@pytest.mark.parametrize(
    "command",
    [
        "render -o out.png --frame=0 --threads=1",
        "render -o out/ --watch",
        "atlas -o out/a --parts",
        "check --golden golden --update --report report",
    ],
)
def test_each_command_ends(command):
    interrupt(SLOW["shader"], command, signal.SIGTERM)


def test_a_job_that_waits_for_a_pipe_takes_back_its_hidden_files():
    os.mkfifo("junit.xml")
    words = ["check", save("s.json", scene(bar())), "--golden=g", "--update", "--junit=junit.xml"]
    with subprocess.Popen([ARCLIGHT, *words]) as job:
        while not list(Path().glob("g/**/.arclight-*")):
            assert job.poll() is None
            time.sleep(0.01)
        for _ in range(3):  # as an impatient user does
            job.terminate()
            time.sleep(0.01)
        assert job.wait(PATIENCE) == -signal.SIGTERM
    assert files() == ["s.json"]
