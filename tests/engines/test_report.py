import subprocess
from pathlib import Path

from conftest import draining, files, load, run, save


def test_a_report_of_1000_failures_works_in_chromium():
    hostile = '<img src=x onerror=fail()><!--<script> #?%20"é'
    content = draining(101, variants={name: {} for name in [*"abcdefghi", hostile]})
    words = ["check", save("s.json", content), "--golden", "g", "--report", "report"]
    run(*words, "--update")
    run(*words, "--set", "hp.color=red", status=1)
    subprocess.run(["node", Path(__file__).with_name("report.mjs"), hostile], check=True)

    light, dark, checker, slider = (
        load(f"{name}.png")[..., :3] for name in ("light", "dark", "checker", "slider")
    )
    assert light.shape == (128, 128, 3)
    assert (
        (light[:4, :16] == 255).all()
        and (dark[:4, :16] == 0).all()
        and checker[2, 2, 0] != checker[2, 10, 0]
    )
    assert (dark[::4, ::4] == dark[3::4, 3::4]).all()  # zoomed pixels stay square
    assert slider[112, 56].tolist() == [0, 255, 0] and slider[112, 72].tolist() == [255, 0, 0]

    run(*words)
    assert files("report") == ["index.html"]
