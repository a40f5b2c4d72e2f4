import pytest
from conftest import clip, keys, scene, sweep, tween


def levels(opacity, **animation):
    return clip(scene(sweep(opacity=opacity), size=1, animation={"fps": 10, **animation}))[
        :, 0, 0, 3
    ].tolist()


@pytest.mark.parametrize(
    "opacity, animation, expected",
    [
        (tween(0, 1), {"frames": 6}, [0, 51, 102, 153, 204, 255]),
        (tween(0, 1), {"duration": 0.5}, [0, 51, 102, 153, 204, 255]),
        (tween(0, 1), {"frames": 5, "loop": True}, [0, 51, 102, 153, 204]),
        (tween(0, 1), {"duration": 0.5, "loop": True}, [0, 51, 102, 153, 204]),
        (tween(0, 1), {"frames": 4, "loop": "PingPong"}, [0, 85, 170, 255, 170, 85]),
        (tween(0, 1, delay=0.1), {"frames": 5}, [0, 0, 85, 170, 255]),
        (tween(0, 1, delay=0.1, duration=0.3), {}, [0, 0, 85, 170, 255]),
        (tween(0, 1, delay=5), {"frames": 2}, [0, 0]),
        (tween(0, 1, duration=0.25), {}, [0, 102, 204, 255]),
        (tween(0, 1, delay=0.1, duration=0.2, ease="hold"), {}, [0, 0, 0, 255]),
        (tween(0, 1, duration=0.3, ease="back_out"), {}, [0, 244, 255, 255]),
        (keys((0.1, 0.2), (0.3, 1), (0.3, 0), (0.4, 0.4)), {}, [51, 51, 153, 0, 102]),
        (keys((0, 1), (0.2, 0), ease="hold"), {"frames": 4}, [255, 255, 0, 0]),
    ],
)
def test_values_over_time(opacity, animation, expected):
    assert levels(opacity, **animation) == expected


def test_colours_vectors_and_their_parts_animate():
    frames = clip(
        scene(
            sweep(color=tween("red", [0, 0, 1]), rect=[0, 0, tween(1, 4), 1]), size=(4, 1), frames=4
        )
    )
    assert frames[1, 0].tolist() == [[170, 0, 85, 255]] * 2 + [[0, 0, 0, 0]] * 2
    assert clip(scene(size=1, frames=4, background=tween("black", "white")))[2, 0, 0, 0] == 170


def test_a_frame_alone_equals_the_frame_in_its_clip():
    content = scene(sweep(angle=tween(0, 360, ease="bounce_out")), frames=20)
    whole = clip(content)
    assert (clip(content, "--frame", 7) == whole[7]).all()
    assert (
        clip(content, "--frames", "2:4,15:,0:19:10") == whole[[0, 2, 3, 4, 10, 15, 16, 17, 18, 19]]
    ).all()


def colours(color, frames, **fields):
    layer = sweep(color=color, **fields)
    return clip(scene(layer, size=1, animation={"fps": 2, "frames": frames}))[:, 0, 0].tolist()


@pytest.mark.parametrize(
    "color, middle",
    [
        (tween("red", "transparent"), [255, 0, 0, 128]),
        (tween("Transparent", "#2040ff"), [32, 64, 255, 128]),
        (tween("red", "#00000000"), [128, 0, 0, 128]),
        (tween("transparent", "transparent"), [0, 0, 0, 0]),
    ],
)
def test_the_name_transparent_keeps_the_other_ends_hue(color, middle):
    assert colours(color, 3)[1] == middle


@pytest.mark.parametrize("ease, lag", [("linear", {}), ("hold", {"duration": 1})])
def test_a_transparent_key_takes_each_neighbours_hue(ease, lag):
    start = 0 if lag else 1  # a follower fades after a step, and keys fade up to it
    leader = keys((0, "red"), (start, "transparent"), (start + 1, "blue"), ease=ease)
    frames = colours({"follow": "wiped_color", **lag}, 5, wiped_color=leader)
    assert frames[1::2] == [[255, 0, 0, 128], [0, 0, 255, 128]]
    assert frames[2][3] == 0
