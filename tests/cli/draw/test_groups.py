"""Groups, components, repeats and skew, each against the same picture made without it."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    bar,
    clip,
    component,
    distance,
    group,
    image,
    load,
    premultiplied,
    refusal,
    rendered,
    ring,
    run,
    sabers,
    save,
    scene,
    still,
    store,
    sweep,
    tween,
)

BLADE = {"p0": [-0.5, -0.5, 0], "p1": [0.5, 0.6, 0]}
LAYERS = {
    "wheel": ring(amount=0.7, color="orange"),
    "ring": ring(amount=0.7, segments=5, gap=3, outline=1, size=0.8, color="orange"),
    "bar": bar(amount=0.6, segments=3, corner_radius=4, outline=1, color="teal"),
    "sweep": sweep(amount=0.7, color="red"),
    "image": image("i.png"),
    "slices": image("i.png", slice=2),
    "sabers": sabers(BLADE),
}
RECT = [14, 18, 36, 28]


@pytest.fixture(autouse=True)
def picture(in_empty_folder):
    x, y = np.meshgrid(range(8), range(8))
    store("i.png", np.dstack([30 * x, 30 * y, 0 * x + 99, 255 - 9 * x]))


@pytest.fixture(params=LAYERS)
def layer(request):
    return LAYERS[request.param]


def test_a_plain_group_changes_nothing(layer):
    layers = [{**layer, "rect": RECT}, ring(opacity=0.5)]
    assert (still(group(group(*layers))) == still(*layers)).all()


@pytest.mark.parametrize(
    "moves",
    [{"offset": [3.5, -2]}, {"rotation": 30, "scale": [1.2, -0.7], "anchor": [0.3, 0.6]}],
)
def test_a_group_moves_its_layer_as_that_would_move_itself(layer, moves):
    assert (
        distance(still(group(layer, rect=RECT, **moves)), still({**layer, "rect": RECT, **moves}))
        <= 1
    )


def test_transforms_compose_and_a_rect_that_moves_is_inherited():
    rect = tween([8, 8, 20, 10], [20, 30, 30, 20])
    inner = group(bar(amount=0.5, rotation=10), rotation=20, scale=2)
    nested = clip(scene(group(inner, rect=rect, rotation=15, scale=0.75), frames=3))
    plain = clip(scene(bar(amount=0.5, rect=rect, rotation=45, scale=1.5), frames=3))
    assert distance(nested, plain) <= 1


@pytest.mark.parametrize("blend", ["normal", "add", "screen", "multiply"])
def test_a_group_is_composited_alone_and_then_blended_as_one(blend):
    layers = [bar(color="#f008", rect=RECT), ring(color="#08fc", blend="multiply")]
    store("flat.png", still(*layers))
    how = {"opacity": 0.6, "blend": blend}
    grouped, flat = (
        still(top, background="#684") for top in (group(*layers, **how), image("flat.png", **how))
    )
    assert distance(grouped, flat) <= 1


def test_overrides_and_expressions_find_ids_at_any_depth():
    layers = [group(group(bar(id="hp", rect=RECT))), ring(amount="=hp.amount")]
    got = clip(scene(*layers), "--set", "hp.amount=0.3")[0]
    assert (got == still(bar(amount=0.3, rect=RECT), ring(amount=0.3))).all()
    twins = scene(group(bar(id="hp"), id="left"), group(bar(id="hp"), id="right"))
    assert "more than one place" in refusal(twins, "--set", "hp.amount=0.3")


def test_a_repeat_equals_its_copies_written_out():
    cell = bar(repeat="=row.i + 1", rect="=[i * 12, row.i * 12, 10, 10]", amount="=n / row.n")
    cells = [
        bar(rect=[i * 12, row * 12, 10, 10], amount=(row + 1) / 4)
        for row in range(4)
        for i in range(row + 1)
    ]
    assert (still(group(cell, id="row", repeat=4), ring(repeat=0)) == still(*cells)).all()


def test_each_copy_has_its_own_timing():
    def pip(x, delay, **more):
        return bar(rect=[x, 0, 8, 8], amount=tween(0, 1, duration=0.1, delay=delay), **more)

    copies = clip(scene(pip("=i * 9", "=i / 8", repeat=3)))
    assert np.array_equal(copies, clip(scene(*(pip(i * 9, i / 8) for i in range(3)))))


def test_a_layer_without_copies_is_still_checked():
    assert "amont" in refusal(scene(group(ring(amont=1), repeat=0)))


def test_a_copy_cannot_be_named_from_outside():
    content = scene(bar(id="pip", repeat=2, amount="=i"), ring(amount="=pip.amount"))
    assert "differs from copy to copy" in refusal(content)


def test_a_component_equals_its_layers_in_place(layer):
    save("c.json", scene(layer, size=(18, 7), background="#0008"))
    zoomed = {"rect": [14, 18, 18, 7], "anchor": [0, 0], "scale": [2, 4]}
    plain = still(sweep(color="#0008", **zoomed), {**layer, **zoomed})
    assert distance(rendered(scene({**component("c.json"), "rect": RECT})), plain) <= 1


def test_a_component_can_keep_its_shape_and_is_not_clipped():
    save("c.json", scene(bar(rect=[-2, 0, 12, 10]), size=10))
    got = rendered(scene({**component("c.json"), "rect": [10, 10, 40, 20], "fit": "contain"}))
    assert (got == still(bar(rect=[16, 10, 24, 20]))).all()


def test_a_component_has_its_own_params_ids_and_variants():
    fill = ring(id="fill", amount="=hp", color="=tint", opacity="=fill.amount")
    variants = {"gold": {"params.tint": "gold"}}
    save("c.json", scene(fill, params={"hp": 0.9, "tint": "red"}, variants=variants))
    outer = {"params": {"hp": 0.2, "tint": "blue"}}
    other = bar(id="fill", amount=0, track_color="transparent")
    for use, hp, tint in [
        (component("c.json"), 0.9, "red"),
        (component("c.json", hp="=hp * 3"), 0.6, "red"),
        (component("c.json", tint="=tint"), 0.9, "blue"),
        ({**component("c.json", hp="=0.5 + i"), "variant": "gold", "repeat": 1}, 0.5, "gold"),
    ]:
        got = rendered(scene(other, use, **outer))
        assert distance(got, still(ring(amount=hp, color=tint, opacity=hp))) == 0
    got = rendered(scene({"id": "orb", **component("c.json")}), "--set", "orb.params.hp=1")
    assert (got == still(ring(color="red"))).all()


def test_a_component_gives_its_length_to_a_scene_without_one():
    part = scene(ring(amount=tween(0, 1)), frames=5)
    assert np.array_equal(clip(scene(component(save("c.json", part)))), clip(part))


def test_scale_draws_the_tree_as_if_it_were_written_larger():
    def hud(k):
        effects = {"shadow": {"offset": [2 * k, k], "blur": k}, "blur": 0.5 * k}
        part = {**component("c.json"), "rect": [4 * k, 8 * k, 20 * k, 16 * k], **effects}
        return scene(group(part, mask=ring(), skew=[9, 0], offset=[k, 0]), size=32 * k)

    save("c.json", scene(bar(amount=0.5, outline=2)))
    assert distance(rendered(hud(1), "--scale", 3), rendered(hud(3))) <= 1


@pytest.mark.parametrize(
    "use, said",
    [
        (component("c.json", hq=1), 'c.json has no param "hq": did you mean "hp"?'),
        ({**component("c.json"), "hp": 1}, 'only through its "params"'),
        ({**component("c.json"), "variant": "gold"}, 'no variant "gold"'),
        (component("c.json", hp="=hp"), 'unknown name "hp"'),
        (component("p.json"), 'name it in "include"'),
        (component("gone.json"), "No such file"),
        (component("./s.json"), "cycle"),
        (component("back.json"), "cycle"),
    ],
)
def test_a_bad_use_of_a_component_is_refused(use, said):
    save("c.json", scene(ring(amount="=hp"), params={"hp": 1}))
    save("p.json", {"params": {}})
    save("back.json", scene(group(component("s.json"))))
    message = refusal(scene(use))
    assert said in message and "s.json:1:" in message


def test_what_multiplies_is_refused_at_once():
    assert "multiply to 1000000" in refusal(scene(group(bar(repeat=1000), repeat=1000)))
    assert "limit of 16384" in refusal(scene(bar(repeat="=1e9")))
    assert "limit of 16384" in refusal(scene(bar(repeat=9000), bar(repeat=9000)))
    save("0.json", scene(bar()))
    for i in range(40):
        save(f"{i + 1}.json", scene(component(f"{i}.json"), component(f"{i}.json")))
    assert "limit of 16384" in refusal(scene(component("30.json")))
    assert "limit of 16384" in refusal(scene({**component("30.json"), "repeat": 0}))
    assert "limit of 32" in refusal(scene(component("40.json")))


def test_the_deepest_tree_is_drawn_on_threads():
    save("0.json", scene(bar()))
    effects = {"shadow": {"color": "transparent"}, "mask": sweep(), "opacity": 0.999999}
    for i in range(31):
        save(f"{i + 1}.json", scene({**component(f"{i}.json"), **effects}))
    assert rendered(scene(component("31.json"), size=300), "--threads", 4).min() == 255


def test_cues_name_the_path_of_a_nested_layer():
    duel = sabers({"id": "left", "toggles": ["=i / 10"]}, id="duel", repeat=2)
    save("c.json", scene(duel, size=8))
    use = {"id": "fight", **component("c.json")}
    run("render", save("s.json", scene(bar(), use, size=8)), "-o", "out/", "--cues", "cues.json")
    cues = json.loads(Path("cues.json").read_text())["cues"]
    assert [(cue["frame"], cue["layer"], cue["path"]) for cue in cues] == [
        (0, 1, "fight/duel[0]"),
        (3, 1, "fight/duel[1]"),
    ]


def test_a_failed_check_lists_the_layers_there_once_each():
    save("c.json", scene(bar(id="fill")))
    inner = [bar(repeat=0), bar(id="pip"), bar(id="aside", rect=[40, 40, 9, 9])]
    layers = [group(*inner, id="row", repeat=3), {"id": "hp", **component("c.json")}]
    save("s.json", scene(*layers, bar(id="top", mask=sweep(id="hole"))))
    run("check", "s.json", "--golden", "g", "--update")
    golden = load("g/s.png")
    golden[5, 5, 0] = 0
    store("g/s.png", golden)
    assert (
        "layers there: row (group), pip (bar), hp (scene), hp/fill (bar), top (bar), hole (sweep)\n"
        in run("check", "s.json", "--golden", "g", status=1).stderr
    )


@pytest.mark.parametrize("skew", [[0, -35], [30, 20], [-60, 10]])
def test_a_skewed_layer_is_the_mean_of_a_finer_picture(layer, skew):
    content = scene({**layer, "rect": RECT, "skew": skew, "rotation": 10})
    fine = premultiplied(rendered(content, "--scale", 12))
    error = abs(premultiplied(rendered(content)) - fine.reshape(64, 12, 64, 12, 4).mean((1, 3)))
    # As under a stretch, a lone pixel in which two edges cross may be off.
    assert error.max() < 40 and np.percentile(error, 99.5) < 10 and error.mean() < 0.2


def test_skew_is_that_of_css():
    skewed = still(bar(rect=[20, 24, 24, 16], skew=[30, -15], scale=[1.5, 1]), antialias=False)
    slant = [[1, math.tan(math.radians(30))], [math.tan(math.radians(-15)), 1]]
    centres = np.stack(np.meshgrid(np.arange(64) - 31.5, np.arange(64) - 31.5), -1)
    local = centres @ np.linalg.inv(slant @ np.diag([1.5, 1])).T
    assert ((skewed[..., 3] == 255) == (abs(local) < [12, 8]).all(-1)).all()


def mask_warnings(mask, pixels, **more):
    store("m.png", pixels)
    return run("validate", save("s.json", scene(bar(mask=mask, **more)))).stderr.count(
        "no transparency"
    )


def white_on_black(*alpha):
    pixels = np.full((40, 40, 3 + len(alpha)), [0, 0, 0, *alpha])
    pixels[10:30, 10:30, :3] = 255
    return pixels


@pytest.mark.parametrize(
    "mask", [image("m.png"), sweep(image="m.png"), group(bar(), image("m.png", repeat=3))]
)
def test_a_mask_without_transparency_is_a_warning(mask):
    assert mask_warnings(mask, white_on_black()) == 1
    assert mask_warnings(mask, white_on_black(254), invert_mask=True) == 1


def test_other_pictures_are_no_warning():
    holed = white_on_black(255)
    holed[39, 39, 3] = 0
    assert mask_warnings(image("m.png"), holed) == 0
    store("m.png", white_on_black())
    masked = group(image("m.png"), mask=ring())
    assert "warning" not in run("validate", save("s.json", scene(masked, image("m.png")))).stderr
