import json
import subprocess
from pathlib import Path

from conftest import ROOT, bar, component, group, image, keys, ring, run, sabers, save, scene, tween

SHADER = {"type": "shader", "shader": "a.frag"}
TEXT = {"type": "text", "text": "{hp} / 100"}
SHAPE = {"type": "shape", "path": "M0 0 H9"}

BAD = [
    scene({**SHADER, "image": 3}),
    scene({**SHADER, "image": {"noise": {"cels": 3}}}),
    scene({**SHADER, "uniforms": {"level": None}}),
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
    scene(bar(amount="hp")),
    scene(bar(blend="mode")),
    scene(bar(repeat=tween(1, 2))),
    scene(bar(repeat=1.5)),
    scene(bar(skew=[90, 0])),
    scene(bar(blur=-1)),
    scene(bar(shadow={"ofset": [1, 1]})),
    scene(bar(mask=ring(amont=1))),
    scene(bar(mask="shape.png")),
    scene(bar(layers=[])),
    scene({"type": "group"}),
    scene(group(group(ring(amont=1)))),
    scene({"type": "scene"}),
    scene({**component("c.json"), "fit": "cover"}),
    scene(image("i.png", slice=[1, 2])),
    scene({"type": "text"}),
    scene({**TEXT, "text": {"from": 0, "to": 1}}),
    scene({**TEXT, "text": [["a"]]}),
    scene({**TEXT, "align": "middle"}),
    scene({**TEXT, "variations": {"wght": None}}),
    scene({"type": "shape"}),
    scene({**SHAPE, "stroke": 1, "dash": [-1]}),
    scene({**SHAPE, "view_box": [9, 9]}),
    scene(params={"hp-max": 1}),
    scene(params={"v": [1, 2, 3, 4, 5]}),
    scene(params={"up": {"from": 0, "too": 1}}),
    scene(include=[3]),
    {"params": {}, "width": 8},
]

GOOD = [
    scene({**SHADER, "uniforms": {"m": [[1, 0], [0, 1]], "s": {"on": True}, "t": ["a.png", {}]}}),
    {"params": {"k": 1, "on": True, "v": [1, "=k"], "tint": tween("red", "=[k, 0, 1]")}},
    {"include": "palette.json"},
    scene(
        params={"late": {"follow": "=k * 2", "delay": "=k"}, "é": keys((0, 1))}, include=["p.json"]
    ),
    scene(size=("=k", 8), background="=tint", antialias="=on", frames="=k"),
    scene(bar(repeat="=k", rect=["=i", 0, tween(1, "=n", ease="=curve"), 4], blend="=mode")),
    scene(bar(gradient=["=tint", {"color": "red", "at": "=k"}], skew="=v")),
    scene(group(group(ring()), mask=ring(repeat=2), invert_mask=True, blur=tween(0, 2))),
    scene(image("=icon", slice=3, slice_mode="tile", shadow={"offset": [1, "=k"], "blur": 2})),
    scene(
        {**component("c.json", hp=tween(0, 1), icon="a.png"), "variant": "gold", "fit": "contain"}
    ),
    scene(TEXT, {**TEXT, "text": 7}, {**TEXT, "text": ["a", 2, "=name"], "features": ["-kern"]}),
    scene({**TEXT, "font": "=face", "variations": {"wght": tween(100, "=k")}, "antialias": False}),
    scene({**TEXT, "shrink": True, "language": "ja", "gradient": ["red", "=tint"]}),
    scene({**SHAPE, "path": ["M0 0", "H{k}"], "view_box": [0, 0, 9, "=k"], "fit": "stretch"}),
    scene({**SHAPE, "stroke": 2, "dash": [1, "=k", tween(1, 2)], "stroke_gradient": ["red"]}),
    scene(sabers({"toggles": ["=k"], "p0": "=v", "p1": [0, "=k", 0]})),
]


def test_ajv_accepts_every_example_and_rejects_mistakes():
    Path("schema.json").write_bytes(run("schema").stdout)
    good = [
        *(save(f"good{i}.json", content) for i, content in enumerate(GOOD)),
        *ROOT.glob("scenes/*.json"),
        *ROOT.glob("src/programs/cli/templates/*.json"),
        *ROOT.glob("tests/bench/scenes/*.json"),
    ]
    bad = [save(f"{i}.json", content) for i, content in enumerate(BAD)]
    output = subprocess.run(
        ["node", Path(__file__).with_name("validate.mjs"), "schema.json", *good, *bad],
        check=True,
        stdout=subprocess.PIPE,
    ).stdout
    assert dict(zip(good + bad, json.loads(output))) == {path: path in good for path in good + bad}
