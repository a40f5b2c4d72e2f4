import json
import subprocess
from pathlib import Path

from conftest import ROOT, keys, ring, run, sabers, save, scene, tween

BAD = [
    scene(ring(amont=1)),
    scene({"type": "bar", "amount": 2}),
    scene({"type": "bar", "arc": 90}),
    scene(ring(amount={"from": 0, "too": 1})),
    scene(ring(size=keys((0, "red")))),
    scene(ring(color=tween("red", "blue", ease="elastic"))),
    scene(sabers({"p0": [0], "p1": [0, 0, 0]})),
    scene(sabers(camera={"fow": 3})),
    scene(sabers(solids=[{"type": "plane", "radius": 1}])),
    scene(widht=3),
]


def test_ajv_accepts_every_example_and_rejects_mistakes():
    Path("schema.json").write_bytes(run("schema").stdout)
    good = [
        *ROOT.glob("scenes/*.json"),
        *ROOT.glob("src/cli/templates/*.json"),
        *ROOT.glob("tests/bench/scenes/*.json"),
    ]
    bad = [save(f"{i}.json", content) for i, content in enumerate(BAD)]
    output = subprocess.run(
        ["node", Path(__file__).with_name("validate.mjs"), "schema.json", *good, *bad],
        check=True,
        stdout=subprocess.PIPE,
    ).stdout
    assert dict(zip(good + bad, json.loads(output))) == {path: path in good for path in good + bad}
