"""Random programs on the vector machine. PROGRAMS=3000 tries more of them."""
import os

import numpy as np
import pytest
from conftest import clip, isas, scene, shader, store
from shader_programs import HEIGHT, UNIFORMS, WIDTH, evaluate, program, save_as_shader

AT_ONCE = 30
ROUNDS = range(int(os.environ.get("PROGRAMS", 60)) // AT_ONCE)


def column(seeds, texts, left=0, **uniforms):
    layers = [
        shader(
            save_as_shader(seed, text),
            rect=[left, i * HEIGHT, WIDTH, HEIGHT],
            uniforms={**UNIFORMS, **uniforms},
        )
        for i, (seed, text) in enumerate(zip(seeds, texts))
    ]
    return scene(*layers, size=(left + WIDTH, HEIGHT * len(seeds)))


def differing(seeds, got, expected):
    return [seeds[i] for i in np.unique(np.nonzero(got != expected)[0] // HEIGHT)]


@pytest.mark.parametrize("number", ROUNDS)
def test_programs_give_what_a_scalar_evaluation_does(number):
    seeds = range(number * AT_ONCE, (number + 1) * AT_ONCE)
    texts = [program(seed) for seed in seeds]
    expected = evaluate(texts)
    assert len(np.unique(expected.view(np.uint32))) > 100 * AT_ONCE
    for isa in isas():
        assert differing(seeds, clip(column(seeds, texts), "--isa", isa)[0], expected) == [], isa


@pytest.mark.parametrize("number", ROUNDS)
def test_slopes_in_divergent_flow_depend_on_no_other_pixels(number):
    """Moved by a block, each block shares its batch with another, and finds other registers."""
    seeds = range(number * AT_ONCE, (number + 1) * AT_ONCE)
    texts = [program(seed, has_slopes=True) for seed in seeds]
    store("picture.png", np.random.default_rng(1).integers(0, 256, (32, 32, 3)))
    picture = {"image": "picture.png", "mipmaps": True, "repeat": True}
    expected = clip(column(seeds, texts, picture=picture), "--threads", 1)[0]
    for i, isa in enumerate(isas()):
        left = 8 + 16 * i
        got = clip(column(seeds, texts, left, picture=picture), "--isa", isa, "--threads", 3)[0]
        assert differing(seeds, got[:, left:], expected) == [], isa


@pytest.mark.parametrize("number", ROUNDS)
def test_programs_give_the_same_once_their_work_is_split(number):
    """So small a layer is split after 128 frames, and keeps what does not depend on `few`."""
    seeds = range(number * AT_ONCE, (number + 1) * AT_ONCE)
    texts = [program(seed) for seed in seeds]
    content = column(seeds, texts, few="= 2 + mod(frame, 2)")
    frames = clip({**content, "animation": {"frames": 132}}, "--threads", 1)
    assert differing(seeds, frames[-1], evaluate(texts)) == []
    assert differing(seeds, frames[-2], frames[0]) == []
