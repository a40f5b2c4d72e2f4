"""What the preview's server answers, and what it refuses."""

import http.client
import json
import os
import re
import shlex
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import numpy as np
import pytest
from conftest import (
    ROOT,
    allowed,
    bar,
    clip,
    component,
    files,
    group,
    image,
    ring,
    run,
    sabers,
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


def controls(answer, *members):
    return {c["path"]: tuple(c.get(name) for name in members) for c in answer["controls"]}


def listed(address):
    return {
        item["path"]: item["number"] for item in json.loads(get(address, "scenes")[1])["scenes"]
    }


def raw(*words):
    return run("render", *words, "--format=raw", "-o", "-").stdout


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
        assert list(controls(answer, "kind", "value").items())[:2] == [
            ("params.hp", ("number", 0.5)),
            ("params.accent", ("color", [1, 0, 0, 1])),
        ]
    assert files() == ["s.json"]


def test_each_uniform_has_a_control_that_set_reaches():
    Path("orb.gdshader").write_text(SHADER)
    save("part.json", scene(shader("orb.gdshader")))
    save("s.json", scene(component("part.json"), bar(mask=shader("orb.gdshader", repeat=2))))
    with previewing("orb.gdshader", "s.json", "--no-open") as address:
        assert controls(frame(address), "kind", "value", "range") == {
            "orb.uniforms.level": ("number", 0.5, [-2, 3]),
            "orb.uniforms.tint": ("light", [1, 0, 0, 1], None),
            "orb.uniforms.count": ("whole", 3, None),
            "orb.uniforms.on": ("switch", 1, None),
            "orb.uniforms.place": ("number", [0, 0], None),
        }
        tuned = ["orb.uniforms.on=0", "orb.uniforms.place=[1,-2e-3]", "orb.uniforms.count=0"]
        pixels = raw("orb.gdshader", *(f"--set={text}" for text in tuned))
        assert frame(address, *tuned)["pixels"].tobytes() == pixels
        assert pixels[:4] == b"\xff\0\0\xff"
        failed = frame(address, "orb.uniforms.count=0.5")
        assert "not a whole number" in failed["error"] and len(failed["controls"]) == 5
        nested = controls(frame(address, "layers.1.mask.uniforms.level=1", scene=1), "value")
        assert sum("uniforms" in path for path in nested) == 5
        assert nested["layers.1.mask.uniforms.level"] == (1,)


def test_a_material_has_the_controls_of_its_properties_and_its_projects_light():
    with previewing(ROOT / "scenes/unity/Assets/UI/Mana.mat", "--no-open") as address:
        answer = frame(address)
        assert answer["is_linear"]
        assert controls(answer, "kind", "range") == {
            "Mana.uniforms._Fill": ("number", [0, 1]),
            "Mana.uniforms._Color": ("light", None),
            "Mana.uniforms._Track": ("light", None),
            "Mana.uniforms._Glows": ("switch", None),
            "Mana.uniforms._Shape": ("enum", None),
        }
        assert (frame(address, "Mana.uniforms._Glows=false")["pixels"] != answer["pixels"]).any()


def test_a_godot_scene_has_a_control_of_its_gauges_and_follows_its_files():
    shutil.copytree(ROOT / "scenes/godot", "game")
    path, file = "game/ui/stamina.tscn", Path("game/ui/stamina.tscn")
    file.write_text(file.read_text().replace('texture_under = ExtResource("under")\n', ""))
    with previewing("game/ui", "--no-open") as address:
        number = listed(address)[path]
        assert list(controls(frame(address, scene=number))) == ["stamina.fill"]
        for fill in (0.2, 1):  # the picture grows with what is drawn
            pixels = frame(address, f"stamina.fill={fill}", scene=number)["pixels"]
            assert pixels.tobytes() == raw(path, f"--set=fill={fill}")
    with previewing(path, "--no-open", "--fill=3") as address:
        before, art = frame(address), Path("game/art/ring.svg")
        art.write_text(art.read_text().replace('stroke-width="10"', 'stroke-width="4"'))
        assert before["frames"] == 3 and after_save(address, before)["width"] < before["width"]


def test_a_uniform_that_the_host_feeds_has_no_control():
    Path("a.frag").write_text(
        "uniform float u_delta, k; void main() { gl_FragColor = vec4(u_delta, k, 0, 1); }"
    )
    with previewing("a.frag", "--no-open") as address:
        assert list(controls(frame(address))) == ["a.uniforms.k"]


def test_a_plain_ring_and_a_saber_have_their_main_fields():
    posed, placed = {"rotation": [0.1, 0.2, 0.3, 0.9]}, {"id": "b", "p0": [1, 2], "p1": [9, 9]}
    styled = ring(id="styled", radius=9, gradient=["red", "blue"], capacity=3)
    with previewing(
        save("s.json", scene(ring(), sabers(posed, placed), styled)), "--no-open"
    ) as at:
        answer = frame(at)
        found = controls(answer, "value", "range")
        assert found["layers.0.amount"] == (1, [0, 1]) and found["layers.0.size"] == (None, None)
        assert found["styled.amount"] == (3, [0, 3]) and found["b.p0"] == ([1, 2], None)
        assert controls(frame(at, "styled.capacity=2"), "range")["styled.amount"] == ([0, 2],)
        main = "layers.0.color layers.1.blades.0.length layers.1.camera.fov b.color b.core_width"
        assert {*main.split(), "styled.gradient.1"} <= set(found)
        assert not {"styled.size", "styled.color", "b.length", "b.rotation"} & set(found)
        degrees = json.dumps(found["layers.1.blades.0.rotation"][0]).replace(" ", "")
        turned = frame(at, f"layers.1.blades.0.rotation={degrees}")
        assert degrees in turned["flags"]
        assert abs(turned["pixels"].astype(int) - answer["pixels"]).max() <= 1


def test_a_control_reaches_its_own_layer():
    layers = [
        bar(repeat=0),
        bar(amount=0.125, repeat=2),
        group(bar(id="twice", amount=0.25), bar(id="top", amount=0.375)),
        group(bar(id="twice", amount=0.5)),
        bar(id="top", amount=0.625),
        bar(id="a=b", amount=0.75),
    ]
    paths = ["layers.1", "layers.2.layers.0", "layers.2.layers.1", "layers.3.layers.0", "top"]
    expected = {f"{path}.amount": (i + 1) / 8 for i, path in enumerate([*paths, "layers.5"])}
    with previewing(save("s.json", scene(*layers)), "--no-open") as address:
        for tuned in expected:
            found = controls(frame(address, f"{tuned}=1"), "value")
            amounts = {path: own for path, (own,) in found.items() if path.endswith("amount")}
            assert amounts == {**expected, tuned: 1}


def test_the_fields_with_controls_are_limited():
    with previewing(save("s.json", scene(*[bar()] * 500, params={"k": 1})), "--no-open") as address:
        answer = frame(address)
        assert len(answer["controls"]) == 1001 and "first 1000 fields" in answer["warnings"][0]


def as_tuning(control):
    value = control["value"]
    if control["kind"] == "choice":
        return control["choices"][value]
    value = bool(value) if control["kind"] == "switch" else value
    return json.dumps(value).replace(" ", "")


def test_every_example_has_controls_that_render_takes():
    with previewing(ROOT / "scenes", "--recursive", "--no-open", "--scale=0.25") as address:
        scenes = {path: number for path, number in listed(address).items() if ".json" in path}
        assert len(scenes) >= 30
        for path, number in scenes.items():
            offered = [
                c for c in frame(address, scene=number)["controls"] if c["value"] is not None
            ]
            answer = frame(address, *(f"{c['path']}={as_tuning(c)}" for c in offered), scene=number)
            assert "error" not in answer, answer["error"]
            flags = shlex.split(answer["flags"])
            assert flags.count("--set") == len(offered) > 0
            assert raw(path, *flags) == answer["pixels"].tobytes(), path


def test_the_flags_of_a_shader_give_its_picture():
    Path("level.gdshader").write_text(SHADER)
    earlier = ["--set=level=0.25", "--set=width=3", "--set=tint=lime", "--scale=1.5"]
    with previewing("level.gdshader", "--no-open", *earlier) as address:
        answer = frame(address, "level.uniforms.level=0.75")
        assert raw("level.gdshader", *shlex.split(answer["flags"])) == answer["pixels"].tobytes()
        assert list(answer["pixels"][0, 0]) == [0, 191, 0, 255]


def test_the_json_keeps_a_variant_exactly():
    own = {"layers.0.amount": tween(0.1234567891234567, 1e-9), "antialias": False, "width": 9}
    with previewing(save("s.json", {**GAUGE, "variants": {"v": own}}), "--no-open") as address:
        assert json.loads(frame(address, frame=3)["json"]) == {**own, "golden_frames": [3]}


def test_the_json_leaves_out_what_an_override_has_replaced():
    own = {"layers.0.gradient": ["red", "blue"], "animation.duration": 1, "width": 9}
    content = scene(bar(), size=4, variants={"v": own})
    earlier = ["--set=layers.0.color=lime", "--set=animation.frames=1"]
    with previewing(save("s.json", content), "--no-open", *earlier) as address:
        answer = frame(address)
    pasted = save("pasted.json", {**content, "variants": {"new": json.loads(answer["json"])}})
    assert raw(pasted) == answer["pixels"].tobytes()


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
        scenes = json.loads(re.search(r'id="outcome">(.*?)</script>', page, re.S)[1])["scenes"]
        paths = [item["path"] for item in scenes]
        assert paths == ["d/a.json", "d/broken.json", allowed("d/sub/<b>.json")]
        assert "sub/<b>" not in page
        warnings = "\n".join(frame(address)["warnings"])
        assert "the glow" in warnings and "params.hp names no param" in warnings
        with ThreadPoolExecutor(6) as pool:
            answers = list(pool.map(lambda i: frame(address, scene=i % 3), range(30)))
        assert [answer.get("width") for answer in answers] == 10 * [128, None, 16]


def test_a_scene_keeps_its_number_while_the_list_changes():
    save("d/b.json", GAUGE)
    with previewing("d", "--no-open") as address:
        save("d/a.json", scene(size=3))
        save("d/sub/c.json", GAUGE)
        assert listed(address) == {"d/a.json": 1, "d/b.json": 0}
        assert frame(address, scene=1)["width"] == 3
        save("d/a.json", {"params": {}})
        os.remove("d/b.json")
        assert listed(address) == {} and "d/b.json" in frame(address)["error"]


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
        {"Origin": "http://127.0.0.1"},
        {"Host": "127.0.0.1"},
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
        "params.art=true",
        "i.color=secret.png",
    ],
)
def test_a_request_cannot_name_a_file(address, override):
    answer = frame(address, override)
    assert list(answer["pixels"].flat) == [1, 1, 1, 255]
    assert controls(answer, "value") == {"params.k": (1,), "i.color": ([1, 1, 1, 1],)}


def test_port_80_is_served_under_the_name_that_browsers_send():
    try:
        socket.create_server(("127.0.0.1", 80)).close()
    except OSError:
        pytest.skip("port 80 is taken, or not for this user")
    with previewing(save("s.json", GAUGE), "--no-open", "--port=80") as address:
        for host in ("127.0.0.1", "127.0.0.1:80", "localhost"):
            assert get(address, Host=host, Origin=f"http://{host}")[0] == 200
        assert get(address, Host="example.test")[0] == 403
        assert get(address, Host="127.0.0.1", Origin="http://127.0.0.1:8080")[0] == 403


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
