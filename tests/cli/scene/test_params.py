"""Params, the files that share them, and how the commands know of both."""

import subprocess
from pathlib import Path

import pytest
from conftest import (
    ARCLIGHT,
    bar,
    component,
    files,
    image,
    load,
    refusal,
    rendered,
    ring,
    run,
    save,
    scene,
    still,
    store,
    tween,
    values,
)

RED, GREEN, BLUE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]


def filled(**top):
    return scene(size=2, background="=accent", **top)


def color_of(content, *flags):
    return rendered(content, *flags)[0, 0].tolist()


def test_later_includes_win_and_the_file_last():
    save("red.json", {"params": {"accent": "red"}})
    save("green.json", {"params": {"accent": "lime"}})
    save("both.json", {"include": ["green.json", "red.json"]})
    assert color_of(filled(include="red.json")) == RED
    assert color_of(filled(include=["red.json", save("empty.json", {})])) == RED
    assert color_of(filled(include=["red.json", "green.json"])) == GREEN
    assert color_of(filled(include=["green.json", "both.json"])) == RED
    assert color_of(filled(include=["both.json", "green.json"])) == GREEN
    assert color_of(filled(include="both.json", params={"accent": "blue"})) == BLUE
    assert color_of(filled(include="both.json"), "--set", "params.accent=blue") == BLUE
    assert color_of(filled(include=save("whole.json", filled(params={"accent": "lime"})))) == GREEN


def test_an_included_expression_sees_the_overridden_params():
    save("p.json", {"params": {"base": "red", "accent": "=base.bgra"}})
    assert color_of(filled(include="p.json", params={"base": "blue"})) == RED


def test_variants_choose_a_theme_and_a_param():
    save("red.json", {"params": {"accent": "red"}})
    save("green.json", {"params": {"accent": "lime"}})
    variants = {"a": {}, "b": {"include": "green.json"}, "c": {"params.accent": "blue"}}
    run("render", save("s.json", filled(include="red.json", variants=variants)))
    assert [load(f"s_{name}.png")[0, 0].tolist() for name in "abc"] == [RED, GREEN, BLUE]
    message = refusal(filled(include="red.json", variants={"a": {"params.acent": "red"}}))
    assert 'did you mean "accent"?' in message


def test_a_path_belongs_to_the_file_that_wrote_it():
    save("theme/p.json", {"include": "deep/q.json"})
    save("theme/deep/q.json", {"params": {"icon": "i.png"}})
    save("parts/c.json", scene(image("=icon"), params={"icon": "i.png"}))
    for folder, color in {".": RED, "theme/deep": GREEN, "parts": BLUE}.items():
        store(f"{folder}/i.png", [[color]])
    themed = scene(image("=icon"), include="theme/p.json")
    assert color_of(themed) == GREEN
    assert color_of(themed, "--set", "params.icon=i.png") == RED
    assert color_of(scene(component("parts/c.json"))) == BLUE
    assert color_of(scene(component("parts/c.json", icon="i.png"))) == RED
    assert color_of(scene(component("parts/c.json", icon="=icon"), include="theme/p.json")) == GREEN


def test_set_reaches_the_scenes_that_have_the_param():
    save("in/palette.json", {"params": {"accent": "red"}})
    save("in/a.json", filled(include="palette.json"))
    save("in/b.json", scene(size=2, background="lime"))
    run("render", "in", "-o", "out/", "--set", "params.accent=blue")
    assert {name: load(f"out/{name}")[0, 0].tolist() for name in files("out")} == {
        "a.png": BLUE,
        "b.png": GREEN,
    }
    message = run("render", "in", "-o", "none/", "--set", "params.acent=blue", status=2).stderr
    assert 'no scene has the param "acent": did you mean "accent"?' in message
    assert not Path("none").exists()
    assert "params.accent" in run("validate", "in/a.json", "--set", "accent=red", status=2).stderr


def test_a_file_of_params_is_no_broken_scene_but_a_broken_scene_is():
    save("in/palette.json", {"params": {"accent": "red"}})
    save("in/a.json", filled(include="palette.json"))
    assert "params" in run("validate", "in").stderr
    run("check", "in", "--golden", "g", "--update")
    run("check", "in/a.json", "in/palette.json", "--golden", "g")
    assert "params" in run("render", "in/palette.json", status=2).stderr
    save("in/half.json", {"params": {"accent": "red"}, "width": 8})
    assert "half.json" in run("validate", "in", status=2).stderr


def test_an_error_names_its_own_file_and_who_used_it():
    Path("deep.json").write_text('{"params": {\n  "accent": "=1 + oops"}}')
    Path("palette.json").write_text('{\n\n"include": "deep.json"}')
    Path("part.json").write_text(
        '{"width": 1, "height": 1, "layers": [],\n "include": "palette.json"}'
    )
    Path("s.json").write_text(
        '{"width": 1, "height": 1, "layers": [\n\n\n{"type": "scene", "scene": "part.json"}]}'
    )
    message = run("validate", "s.json", status=2).stderr
    assert message.startswith('deep.json:2:19: error: params.accent: unknown name "oops"')
    users = ["included by palette.json:3:12", "included by part.json:2:13", "used by s.json:4:1"]
    assert sorted(users, key=message.index) == users
    Path("deep.json").write_text('{"params": {\n  "accent" 1}}')
    message = run("validate", "s.json", status=2).stderr
    assert message.startswith("deep.json:2:") and "palette.json:3:12" in message
    assert "s.json:4:" in message


@pytest.mark.parametrize(
    "palette, said",
    [
        ({"accent": "red"}, 'put it inside "params"'),
        ({"parms": {}}, 'did you mean "params"?'),
        ({"params": []}, "expected an object"),
        ({"params": {"hp-max": 1}}, "letters, digits and _"),
        ({"params": {"unused": [1]}}, "2, 3 or 4 numbers"),
        ({"include": 7}, "the name of a file"),
        ({"include": "gone.json"}, "No such file"),
        ({"include": "./p.json"}, "cycle"),
        ({"include": "s.json"}, "cycle"),
        ({"params": {"a": "=b + 1", "b": "=a + 1"}}, "cycle"),
        ({"params": {"a": "=b", "b": "=a"}}, "cycle"),
        ({"params": {"a": {"follow": "a"}}}, "follow"),
        ({"params": {"a": {"follow": "b"}, "b": {"follow": "a"}}}, "cycle"),
        ({"params": {f"p{i}": f"=p{i + 1} + 1" for i in range(9000)}}, "limit of 100"),
        ({"params": {"p0": 1, **{f"p{i + 1}": f"=p{i} + 1" for i in range(900)}}}, "limit of 100"),
        ({"params": {f"p{i}": 1 for i in range(16385)}}, "limit of 16384"),
    ],
)
def test_a_bad_file_of_params_is_refused(palette, said):
    message = refusal(scene(include=save("p.json", palette)))
    assert said in message and "p.json:1:" in message


def test_what_is_named_twice_at_each_level_is_worked_out_once():
    params = {"p0": tween(0, 1), **{f"p{i + 1}": f"=(p{i} + p{i}) / 2" for i in range(90)}}
    save("0.json", {"params": params})
    for i in range(30):
        save(f"{i + 1}.json", {"include": [f"{i}.json", f"./{i}.json"]})
    layer = bar(id="hp", amount={"follow": "p90", "duration": 1e-6})
    frames = values(scene(layer, size=2, frames=3, include="30.json"))
    assert [frame["hp.amount"] for frame in frames] == pytest.approx([0, 0.5, 1], abs=1e-4)


def test_includes_nest_to_a_limit():
    for i in range(40):
        save(f"{i}.json", {"include": f"{i + 1}.json"})
    assert "limit of 32" in refusal(scene(include="0.json"))


def test_the_atlas_lists_params_and_what_moves():
    save("orb.json", scene(ring(id="fill", amount="=level"), params={"level": 1}))
    params = {"hp": tween(1, 0), "tint": "red", "icon": 'a".png', "on": True}
    hearts = bar(id="hearts", repeat=2, amount="=hp / (i + 1)", color="=tint")
    orb = {"id": "orb", **component("orb.json", level="=hp")}
    assert values(scene(hearts, orb, size=8, frames=3, params=params))[1] == {
        "params.hp": 0.5,
        "params.tint": [1, 0, 0, 1],
        "params.icon": 'a".png',
        "params.on": 1,
        "hearts[0].amount": 0.5,
        "hearts[1].amount": 0.25,
        "orb/fill.amount": 0.5,
    }


def nested_files():
    store("deep.png", [[[255, 255, 255]]])
    save("palette.json", {"params": {"accent": "red"}})
    save("part.json", scene(image("deep.png", color="=accent"), include="palette.json"))
    return save("s.json", scene(component("part.json"), size=2))


def test_the_depfile_names_includes_components_and_their_pictures():
    run("render", nested_files(), "--depfile", "d")
    needs = Path("d").read_text().split("\n\n")[0].replace("\\", "").split()[1:]
    assert set(needs) >= {"s.json", "part.json", "palette.json", "deep.png"}


def test_watch_follows_includes_components_and_their_pictures():
    words = ["timeout", "60", ARCLIGHT, "render", nested_files(), "--watch"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as watcher:

        def wait_for(text):
            while text not in watcher.stderr.readline():
                assert watcher.poll() is None

        def expect(color):
            while not Path("s.png").exists() or load("s.png")[0, 0].tolist() != color:
                wait_for("written")

        try:
            expect(RED)
            Path("palette.json").write_text("{ broken")
            wait_for("error")
            save("palette.json", {"params": {"accent": "cyan"}})
            expect([0, 255, 255, 255])
            store("deep.png", [[[0, 0, 255]]])
            expect(BLUE)
            save("part.json", scene(background="lime"))
            expect(GREEN)
        finally:
            watcher.terminate()


@pytest.mark.parametrize("victim", ["deep.png", "spare.png", "other.png", "palette.json"])
def test_no_output_replaces_a_file_that_an_include_or_a_component_names(victim):
    nested_files()
    for name in ("spare.png", "other.png"):
        store(name, [[RED]])
    save("palette.json", {"params": {"accent": "red", "unused": "spare.png"}})
    save("other.json", scene(image("other.png")))
    variants = {"a": {}, "b": {"layers.0.scene": "other.json"}}
    save("s.json", scene(component("part.json"), size=2, variants=variants))
    before = Path(victim).read_bytes()
    words = ["render", "s.json", "--variant", "a", "--format", "png", "-o", victim]
    assert "overwrite an input" in run(*words, status=2).stderr
    assert Path(victim).read_bytes() == before


def test_a_layer_with_the_id_params_keeps_its_meaning():
    layers = [bar(id="params", amount=tween(0, 1)), ring(amount={"follow": "params.amount"})]
    content = scene(*layers, frames=2, variants={"v": {"params.color": "red"}})
    run("render", save("s.json", content), "--set", "params.amount=0.5", "--frame=1", "-o", "o.png")
    assert (load("o.png") == still(bar(amount=0.5, color="red"), ring(amount=0.5))).all()


def test_a_picture_whose_name_starts_with_an_equals_sign_is_still_found():
    for name in ("=icon.png", "=icon"):
        Path(store("i.png", [[GREEN]])).rename(name)
        assert color_of(scene(image(name))) == GREEN
    assert 'no param "icn"' in refusal(scene(image("=icn")))
