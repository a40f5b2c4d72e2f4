"""Shaders against the pictures that Godot and Mesa draw of them."""
import numpy as np
import pytest
from conftest import ROOT, load, run

SCENES = sorted(ROOT.glob("tests/shaders/*/*.json"))


@pytest.mark.parametrize("path", SCENES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_shader_gives_the_picture_of_the_engine(path):
    """GPUs round differently, which moves a few pixels across hard edges."""
    expected = load(path.with_suffix(".png"))
    raw = run("render", path, "--format", "raw", "-o", "-").stdout
    got = np.frombuffer(raw, np.uint8).reshape(expected.shape)
    gaps = abs(got - expected)
    visible = np.minimum(got[..., 3], expected[..., 3]) / 255
    assert (np.maximum(gaps[..., 3], gaps[..., :3].max(-1) * visible) > 2).mean() <= 0.005
