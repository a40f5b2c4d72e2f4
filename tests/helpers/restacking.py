"""Parts are stacked here as an engine stacks them, and must give the frames of `render`."""

import json
import re
from pathlib import Path

import numpy as np
from atlas_readers import read_json, rebuild
from conftest import clip, load, run, save


def sprites():
    return {s["name"]: s for s in json.loads(Path("a.json").read_text())["textures"][0]["sprites"]}


def memory(stem):
    pages = json.loads(Path(f"{stem}.json").read_text())["textures"]
    return sum(4 * page["size"]["w"] * page["size"]["h"] for page in pages)


def part_frames(name):
    """For each part, its frames on the sprite's canvas."""
    sprite, clips = sprites()[name], read_json()
    pages = {image: load(image) for image in {r.image for c in clips.values() for r in c}}
    for part in sprite["parts"]:
        own = np.array([rebuild(region, pages[region.image]) for region in clips[part["clip"]]])
        frames = np.zeros((len(own), sprite["size"]["h"], sprite["size"]["w"], 4), np.uint8)
        frames[:, part["y"] :, part["x"] :][:, : own.shape[1], : own.shape[2]] = own
        yield frames


def on_screen(layers, backdrop, is_premultiplied, rounding):
    screen = np.array(backdrop, float)
    for layer in layers:
        alpha = layer[:, 3:] / 255
        color = layer[:, :3] * (1 if is_premultiplied else alpha)
        screen = rounding(np.hstack([color, layer[:, 3:]]) + screen * (1 - alpha))
    return screen


def largest_error(parts, whole, is_premultiplied):
    # Most pixels are the same in every frame, so each combination is stacked only once.
    words = np.stack(np.broadcast_arrays(whole, *parts), -2).view(np.uint32)[..., 0]
    is_new = np.ones(words.shape[:3], bool)
    is_new[1:] = (words[1:] != words[:-1]).any(-1)
    wanted, *layers = words[is_new].view(np.uint8).reshape(-1, 1 + len(parts), 4).swapaxes(0, 1)
    return max(
        abs(
            on_screen(layers, backdrop, is_premultiplied, rounding)
            - on_screen([wanted], backdrop, is_premultiplied, rounding)
        ).max()
        for backdrop in [(0, 0, 0, 0), (255, 255, 255, 255), (37, 128, 201, 255)]
        for rounding in (np.asarray, np.round)
    )


def split(content, *flags):
    """Checks the promises of --parts. Gives the parts, and their share of the memory."""
    run("atlas", save("s.json", content), "-o", "whole", *flags)
    run("atlas", "s.json", "-o", "a", "--parts", *flags)
    drawing = [flag for flag in flags if re.match("--premultiply|--frames", flag)]
    whole, parts = clip(content, *drawing).astype(np.uint8), list(part_frames("s"))
    assert {len(frames) for frames in parts} <= {1, len(whole)}
    assert largest_error(parts, whole, "--premultiply" in flags) <= 2
    assert memory("a") <= memory("whole")
    return parts, memory("a") / memory("whole")
