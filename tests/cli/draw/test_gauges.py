"""Rings, sweeps and compositing, against the formulas worked out afresh in float64."""

import numpy as np
import pytest
from conftest import area, clip, distance, keys, ring, run, save, scene, still, store, sweep, tween


def ring_shader(
    width, height, samples, size, inner_ratio, amount, start_angle=0, direction="clockwise"
):
    """The mean alpha of a white ring."""
    x, y = ((np.arange(n * samples) + 0.5) / (n * samples) * 2 - 1 for n in (width, height))
    x, y = np.meshgrid(x, y)
    turn = (
        (np.arctan2(x, -y) / (2 * np.pi) - start_angle / 360)
        * (1 if direction == "clockwise" else -1)
        % 1
    )
    outer, inner = (
        np.clip(((x * x + y * y) * k / size - 0.99) / 0.01, 0, 1) for k in (1, inner_ratio)
    )
    mask = (1 - outer**2 * (3 - 2 * outer)) * inner**2 * (3 - 2 * inner)
    alpha = np.where(turn < amount, 255, 51) * mask
    return alpha.reshape(height, samples, width, samples).mean(axis=(1, 3))


@pytest.mark.parametrize("seed", range(12))
def test_ring_is_the_shader_or_its_mean(seed):
    random = np.random.default_rng(seed)
    width, height = (2 * int(n) for n in random.integers(16, 48, 2))
    fields = dict(
        size=random.uniform(0.3, 1.3),
        inner_ratio=[1, 1.005, 2, 7][seed % 4],
        amount=random.random(),
    )
    fields.update(
        start_angle=random.uniform(-400, 400),
        direction=["clockwise", "counterclockwise"][seed % 3 == 0],
    )
    point = still(ring(**fields), size=(width, height), antialias=False)[..., 3]
    assert abs(point - ring_shader(width, height, 1, **fields)).max() <= 1
    error = abs(
        still(ring(**fields), size=(width, height))[..., 3]
        - ring_shader(width, height, 24, **fields)
    )
    assert (error > 6).sum() <= 8  # where a ray crosses a rim, two coverages are multiplied


@pytest.mark.parametrize("start_angle", [0, 0.3, 45, 90, 133.7, -180])
@pytest.mark.parametrize("size", [64, 65])
@pytest.mark.parametrize("direction", ["clockwise", "counterclockwise"])
def test_ring_area_follows_amount(start_angle, size, direction):
    layer = ring(
        amount=tween(0, 1), track_color="transparent", start_angle=start_angle, direction=direction
    )
    frames = clip(scene(layer, size=size, frames=1001))
    areas = area(frames)
    assert areas[0] == 0
    assert (np.diff(areas) >= 0).all()
    assert abs(areas / areas[-1] - np.linspace(0, 1, 1001)).max() < 0.002
    assert (frames[-1] == still(ring(), size=size)).all()
    assert abs(frames[-1] - frames[-1, ::-1]).max() <= 1  # a seam would break the symmetry


@pytest.mark.parametrize("start_angle", [0, 17, 225])
@pytest.mark.parametrize("size", [32, 33])
def test_sweep_area_is_that_of_the_wedge(start_angle, size):
    areas = area(
        clip(scene(sweep(amount=tween(0, 1), start_angle=start_angle), size=size, frames=1001))
    )
    eighths = (start_angle + np.linspace(360, 0, 1001)) / 45
    quarter = np.round(eighths / 2)
    swept = (2 * quarter + np.tan((eighths - 2 * quarter) * np.pi / 4)) / 8
    assert (areas[0], areas[-1]) == (0, size * size)
    assert (np.diff(areas) >= 0).all()
    assert abs(areas / size**2 - (swept[0] - swept)).max() < 0.0005


def test_the_top_centre_column_ends_a_ring_and_starts_a_sweep():
    def top(layer):
        return still(layer, size=65, antialias=False)[8, 32, 3]

    assert [top(ring(amount=amount)) for amount in (0, 0.3, 0.99, 1)] == [51, 51, 51, 255]
    assert [top(sweep(angle=angle)) for angle in (0, 0.01, 180, 300)] == [255, 0, 0, 0]


def test_ring_colours():
    pixels = still(
        ring(color="#0f08", target_color="RED", track_color=[0, 0, 1], amount=0.75, target=0.25)
    )
    assert pixels[16, 48].tolist() == [0, 255, 0, 136]
    assert pixels[48, 48].tolist() == pixels[48, 16].tolist() == [255, 0, 0, 255]
    assert pixels[16, 16].tolist() == [0, 0, 255, 255]
    assert not pixels[pixels[..., 3] == 0].any()


@pytest.mark.parametrize("size", [0, -1, 1e-30, 1e300])
def test_a_ring_of_extreme_size_shows_nothing(size):
    assert not still(ring(size=size)).any()


def test_rect_places_and_clips():
    whole = still(ring(size=1.5, amount=0.6), size=(40, 24))
    pixels = still(ring(size=1.5, amount=0.6, rect=[9, 5, 40, 24]))
    assert distance(pixels[5:29, 9:49], whole) <= 1
    assert area(pixels) == area(pixels[5:29, 9:49])
    assert area(still(sweep(rect=[3.25, 4.5, 20.5, 0.25]))) == pytest.approx(20.5 * 0.25, abs=0.1)


def test_sweep_keeps_an_image_exact_and_dims_the_wiped_part():
    image = np.random.default_rng(1).integers(1, 256, (40, 40, 4))
    pixels = still(sweep(image=store("a.png", image), angle=90, wiped_color="#808080"), size=40)
    assert (pixels[20:] == image[20:]).all()
    assert (
        abs(pixels[:20, 20:] - image[:20, 20:] * [128 / 255, 128 / 255, 128 / 255, 1]).max() < 0.51
    )


def test_hidden_colours_make_no_fringe():
    pixels = still(sweep(image=store("a.png", [[[255, 0, 0, 255], [0, 255, 0, 0]]])))
    assert not pixels[..., 1].any() and 0 < pixels[0, 32, 3] < 255


@pytest.mark.parametrize(
    "blend, mix",
    [
        ("normal", lambda s, d: s),
        ("multiply", lambda s, d: s * d),
        ("screen", lambda s, d: s + d - s * d),
        ("add", lambda s, d: s + d),
    ],
)
def test_blend_modes(blend, mix):
    top, bottom = np.array([0.9, 0.5, 0.1]), np.array([0.7, 0.2, 0.4])
    layer = sweep(color=[*top, 0.8], opacity=0.5, blend=blend)
    expected = np.minimum(0.4 * mix(top, bottom) + 0.6 * bottom, 1) * 255
    assert abs(still(layer, background=list(bottom))[0, 0] - [*expected, 255]).max() < 0.51
    assert abs(still(layer)[0, 0] - np.array([*top, 0.4]) * 255).max() < 0.51


def test_layers_are_rounded_once():
    assert still(*[sweep(opacity=0.001)] * 100)[0, 0, 3] == round(255 * (1 - 0.999**100))


def test_scale_renders_natively():
    small = scene(ring(amount=0.3, rect=[4, 8, 20, 16]), size=32)
    large = scene(ring(amount=0.3, rect=[12, 24, 60, 48]), size=96)
    assert (
        distance(
            clip(
                {**small, "width": 96, "height": 96},
                "--set=width=32",
                "--set=height=32",
                "--scale=3",
            ),
            clip(large),
        )
        <= 1
    )


@pytest.mark.parametrize("amount", [0.39, 0.41, 0.45, 0.55, 0.59, 0.61])
@pytest.mark.parametrize("start_angle", [10, 100, 170, 200])
def test_a_stretched_ring_is_right_near_half_a_turn(amount, start_angle):
    fields = dict(size=1, inner_ratio=7, amount=amount, start_angle=start_angle)
    point = still(ring(**fields), size=(240, 24), antialias=False)[..., 3]
    assert abs(point - ring_shader(240, 24, 1, **fields)).max() <= 1


PLAIN = {"glow": 0, "outline": 0, "segments": 1, "arc": 360, "capacity": 1}
STYLED = {"glow": 3, "outline": 2, "segments": 4, "arc": 270, "capacity": 2}


@pytest.mark.parametrize("field", PLAIN)
def test_a_ring_that_is_ever_styled_keeps_to_one_kernel(field):
    plain, styled = PLAIN[field], STYLED[field]
    fields = dict(size=0.6, amount=0.7, target=1)
    wheel, bands = still(ring(**fields)), still(ring(**fields, glow=1e-9))
    assert distance(wheel, bands) > 1
    for motion, plain_frame in [
        (tween(plain, styled), 0),
        (tween(styled, plain), -1),
        (keys((0, plain), (0.05, styled), (0.1, plain), ease="hold"), 0),
        (tween(plain, styled, duration=0.2), 0),  # it is still on its way at the end
    ]:
        assert (
            distance(clip(scene(ring(**fields, **{field: motion}), frames=5))[plain_frame], bands)
            <= 1
        )
    for never_seen in [
        tween(plain, plain),
        tween(plain, styled, delay=1, duration=1),
        keys((0, plain), (1, styled), ease="hold"),
        keys((0, styled), (0, plain)),
        keys((0, plain), (0.04, styled), (0.05, plain), ease="hold"),  # between two frames
    ]:
        assert (clip(scene(ring(**fields, **{field: never_seen}), frames=5)) == wheel).all()


def test_a_follower_styles_a_ring_too():
    glow = {"follow": "amount", "delay": 0.05, "duration": 0.05}
    layer = ring(size=0.6, amount=tween(0, 1))
    first = clip(scene({**layer, "glow": glow}, frames=5))[0]
    assert (first == still({**layer, "amount": 0, "glow": 1e-9})).all()


@pytest.mark.parametrize(
    "command", ["validate", "render -o out/", "atlas -o sheet", "check --golden golden --update"]
)
def test_a_size_in_pixels_is_told_once_a_scene(command):
    content = scene(ring(size=48), variants={"a": {}, "b": {}})
    names = [save(name, content) for name in ("x.json", "y.json")]
    lines = run(*command.split(), *names).stderr.splitlines()
    assert [line.split(":")[0] for line in lines if '"radius": 48' in line] == ["x.json", "y.json"]
