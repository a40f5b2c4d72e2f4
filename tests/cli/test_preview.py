"""What the preview's server answers, and what it refuses."""

import http.client
import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np
import pytest
from conftest import (
    allowed,
    bar,
    clip,
    component,
    files,
    image,
    ring,
    run,
    save,
    scene,
    shader,
    store,
    tween,
)
from preview_server import previewing

SHADER = """shader_type canvas_item;
uniform float level : hint_range(-2, 3) = 0.5;
uniform vec4 tint : source_color = vec4(1, 0, 0, 1);
uniform int count = 3;
uniform bool on = true;
uniform vec2 place;
uniform sampler2D grain;
void fragment() { COLOR = on ? vec4(tint.rgb * level, 1.0) : vec4(place, float(count), 1.0); }
"""
GAUGE = scene(
    bar(amount="=hp", color="=accent"),
    size=(8, 4),
    frames=5,
    params={"hp": tween(0, 1), "accent": "#3366ff", "title": "words"},
    variants={"a": {}, "b": {"width": 12}},
)


def get(address, name="", method="GET", **headers):
    url = urlsplit(address)
    connection = http.client.HTTPConnection(url.hostname, url.port, timeout=60)
    connection.request(method, name if name.startswith("/") else url.path + name, headers=headers)
    response = connection.getresponse()
    return response.status, response.read()


def frame(address, *overrides, **query):
    pairs = [*{"scene": 0, "frame": 0, **query}.items(), *(("set", text) for text in overrides)]
    status, body = get(address, f"frame?{urlencode(pairs)}")
    assert status == 200
    head, _, pixels = body.partition(b"\n")
    answer = json.loads(head)
    if "error" not in answer:
        answer["pixels"] = np.frombuffer(pixels, np.uint8).reshape(answer["height"], -1, 4)
    return answer


def after_save(address, answer):
    """The frame once the server has noticed."""
    while (
        json.loads(get(address, f"wait?scene=0&version={answer['version']}")[1])["version"]
        == answer["version"]
    ):
        pass
    return frame(address)


def test_frames_are_those_of_render_with_the_same_overrides():
    with previewing(save("s.json", GAUGE), "--no-open", "--set=params.accent=red") as address:
        red = clip({**GAUGE, "width": 12}, "--variant=b", "--set=params.accent=red")
        for number in (3, 1, 99):
            assert (
                frame(address, variant="b", frame=number)["pixels"] == red[min(number, 4)]
            ).all()
        tuned = ["params.hp=0.25", "params.accent=#00ff0080"]
        expected = clip(GAUGE, "--variant=a", *(f"--set={text}" for text in tuned))[2]
        assert (frame(address, *tuned, frame=2)["pixels"] == expected).all()
        answer = frame(address, variant="gone", frame=2)
        assert (answer["variant"], answer["variants"], answer["frames"]) == ("a", ["a", "b"], 5)
        assert answer["controls"] == [
            {"path": "params.hp", "kind": "number", "value": 0.5},
            {"path": "params.accent", "kind": "color", "value": [1, 0, 0, 1]},
        ]
    assert files() == ["s.json"]


def test_each_uniform_has_a_control_that_set_reaches():
    Path("orb.gdshader").write_text(SHADER)
    save("part.json", scene(shader("orb.gdshader")))
    save("s.json", scene(component("part.json"), bar(mask=shader("orb.gdshader", repeat=2))))
    with previewing("orb.gdshader", "s.json", "--no-open") as address:
        assert [tuple(control.values()) for control in frame(address)["controls"]] == [
            ("orb.uniforms.level", "number", 0.5, [-2, 3]),
            ("orb.uniforms.tint", "color", [1, 0, 0, 1]),
            ("orb.uniforms.count", "whole", 3),
            ("orb.uniforms.on", "switch", 1),
            ("orb.uniforms.place", "number", [0, 0]),
        ]
        tuned = ["orb.uniforms.on=0", "orb.uniforms.place=[1,-2e-3]", "orb.uniforms.count=0"]
        raw = run(
            "render", "orb.gdshader", *(f"--set={t}" for t in tuned), "--format=raw", "-o", "-"
        ).stdout
        assert frame(address, *tuned)["pixels"].tobytes() == raw and raw[:4] == b"\xff\0\0\xff"
        failed = frame(address, "orb.uniforms.count=0.5")
        assert "not a whole number" in failed["error"] and len(failed["controls"]) == 5
        nested = frame(address, "layers.1.mask.uniforms.level=1", scene=1)["controls"]
        assert len(nested) == 5 and nested[0]["value"] == 1


def test_saves_of_every_kind_are_noticed():
    Path("orb.gdshader").write_text(SHADER)
    store("p.png", [[[1, 2, 3, 255]]])
    content = scene(shader("orb.gdshader"), image("p.png", rect=[0, 0, 1, 1]), size=2)
    with previewing(save("s.json", content), "--no-open") as address:
        answer = frame(address)

        def saved(holds):
            nonlocal answer
            for _ in range(20):  # it may see a file that is half written
                answer = after_save(address, answer)
                if holds(answer):
                    return True

        def has(x, color):
            return lambda answer: "pixels" in answer and list(answer["pixels"][0, x, :3]) == color

        store("p.png", [[[7, 8, 9, 255]]])
        assert saved(has(0, [7, 8, 9]))
        Path("orb.gdshader").write_text(SHADER.replace("* level", "* levl"))
        assert saved(lambda answer: re.match(r"orb.gdshader:8.*levl", answer.get("error", "")))
        Path("orb.gdshader").write_text(SHADER.replace("* level", ""))
        assert saved(has(1, [255, 0, 0]))
        Path("s.json").write_text("{,")
        assert saved(lambda answer: "s.json:1" in answer.get("error", ""))
        save("s.json", scene(image("later.png"), size=2))
        assert saved(lambda answer: "later.png" in answer.get("error", ""))
        store("later.png", [[[4, 5, 6, 255]]])
        assert saved(has(1, [4, 5, 6]))


def test_a_folder_lists_its_scenes_with_their_warnings():
    save("d/a.json", scene(ring(glow=30)))
    save("d/params.json", {"params": {}})
    save(allowed("d/sub/<b>.json"), GAUGE)
    Path("d/broken.json").write_text("{")
    with previewing("d", "--recursive", "--no-open", "--set=params.hp=1", "--scale=2") as address:
        page = get(address)[1].decode()
        listed = json.loads(re.search(r'id="outcome">(.*?)</script>', page, re.S)[1])["scenes"]
        assert (
            listed == ["d/a.json", "d/broken.json", allowed("d/sub/<b>.json")]
            and "sub/<b>" not in page
        )
        warnings = "\n".join(frame(address)["warnings"])
        assert "the glow" in warnings and "params.hp names no param" in warnings
        with ThreadPoolExecutor(6) as pool:
            answers = list(pool.map(lambda i: frame(address, scene=i % 3), range(30)))
        assert [answer.get("width") for answer in answers] == 10 * [128, None, 16]


@pytest.fixture
def address():
    for name, level in (("secret.png", 9), ("#123456", 9), ("red", 1)):
        os.rename(store("new.png", [[[level, level, level, 255]]]), name)
    content = scene(image("=art", id="i"), size=1, params={"art": "red", "k": 1})
    with previewing(save("s.json", content), "--no-open") as own:
        yield own


def test_only_its_own_page_with_the_token_is_served(address):
    url = urlsplit(address)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", address)
    listening = [line.split()[1] for line in open("/proc/net/tcp") if line.split()[3] == "0A"]
    assert [place for place in listening if place.endswith(f":{url.port:04X}")] == [
        f"0100007F:{url.port:04X}"
    ]
    assert (
        get(address, Host=f"localhost:{url.port}", Origin=f"http://localhost:{url.port}")[0] == 200
    )
    for headers in (
        {"Host": f"example.test:{url.port}"},
        {"Host": f"127.0.0.1.example.test:{url.port}"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert (
            get(address, **headers)[0] == get(address, "frame?scene=0&frame=0", **headers)[0] == 403
        )
    wrong = url.path[:-2] + ("0" if url.path[-2] != "0" else "1") + "/"
    for path in (
        "/",
        "/s.json",
        "/frame?scene=0&frame=0",
        wrong,
        url.path[:-1],
        url.path + "../s.json",
    ):
        assert get(address, path)[0] == 403
    assert get(address, "s.json")[0] == 404 and get(address, method="PUT")[0] == 405
    for query in ("scene=1&frame=0", "scene=s.json&frame=0", "scene=0&frame=-1", "scene=0", ""):
        assert get(address, f"frame?{query}")[0] == 400
    with previewing("s.json", "--no-open") as other:
        assert urlsplit(other).path != url.path
    assert (
        "cannot listen"
        in run("preview", "s.json", "--no-open", "--port", url.port, status=3).stderr
    )


@pytest.mark.parametrize(
    "override",
    [
        "i.image=secret.png",
        "params.art=secret.png",
        "params.art=#123456",
        "params.k=secret.png",
        "include=x",
        "params.k==1",
    ],
)
def test_a_request_cannot_name_a_file(address, override):
    answer = frame(address, override)
    assert list(answer["pixels"].flat) == [1, 1, 1, 255]
    assert answer["controls"] == [{"path": "params.k", "kind": "number", "value": 1}]


def test_the_browser_gets_the_address():
    Path("browser").write_text('#!/bin/sh\necho "$1" > part && mv part opened\n')
    os.chmod("browser", 0o755)
    with previewing(save("s.json", GAUGE), env={**os.environ, "BROWSER": "./browser"}) as address:
        for _ in range(3000):
            if Path("opened").exists():
                break
            time.sleep(0.01)
        assert Path("opened").read_text().strip() == address
    assert "no such file" in run("preview", "absent.json", status=2).stderr
