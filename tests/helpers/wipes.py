"""Atlases with parts and wipes, put together again as docs/smooth.md describes them."""

import json
from pathlib import Path

import numpy as np
from conftest import clip, load, premultiplied
from scipy import ndimage

FINE = 997  # a prime, so that these values are not among those that were baked


class Baked:
    def __init__(self, stem):
        first = json.loads(Path(f"{stem}.json").read_text())
        self.is_premultiplied = first["meta"]["premultipliedAlpha"]
        self.folder, self.textures = Path(stem).parent, first["textures"]
        self.pages = {t["image"]: load(self.folder / t["image"]) for t in self.textures}
        self.frames = {
            f["filename"]: {**f, "image": t["image"]} for t in self.textures for f in t["frames"]
        }
        self.clips = {c["name"]: c["frames"] for c in self.textures[0]["clips"]}
        self.sprites = {s["name"]: s for s in self.textures[0].get("sprites", [])}
        self.bytes = sum(page.size for page in self.pages.values())

    def pixels(self, name):
        frame = self.frames[name]
        x, y, w, h = (frame["frame"][key] for key in "xywh")
        return self.pages[frame["image"]][y : y + h, x : x + w]

    def color(self, name):
        return self.pixels(name) if self.is_premultiplied else premultiplied(self.pixels(name))

    def shares(self, part, value):
        height, width = self.pixels(self.clips[part["clip"]][0]).shape[:2]
        r, g, b, _ = self.pixels(part["map"]).reshape(-1, 4).astype(int).T
        numbers = np.stack([16 * r + b // 16, 16 * g + b % 16], -1)
        (start, name), knots = numbers[: width * height].T, numbers[width * height :]
        is_shared = name < 2048
        now = value * knots[0, 0] - start * is_shared
        index = np.where(is_shared, 4 * name, 4096 * (name - 2048) + start)
        last = np.zeros((width * height, 2))
        while (goes_on := (now > knots[index, 0]) & (knots[index, 1] < 4095)).any():
            last[goes_on] = knots[index[goes_on]]
            index += goes_on
        way = np.clip((now - last[:, 0]) / (knots[index, 0] - last[:, 0]), 0, 1)
        return (last[:, 1] + way * (knots[index, 1] - last[:, 1])).reshape(height, width, 1) / 4095

    def draw(self, name, value):
        """Premultiplied."""
        sprite = self.sprites[name]
        canvas = np.zeros((sprite["size"]["h"], sprite["size"]["w"], 4))
        for part in sprite["parts"]:
            frames = self.clips[part["clip"]]
            frame = frames[0 if "map" in part else int(value * (len(frames) - 1) + 0.5)]
            top = self.color(frame)
            if "map" in part:
                top = top + (self.color(frames[1]) - top) * self.shares(part, value)
            x, y, w, h = (self.frames[frame]["spriteSourceSize"][key] for key in "xywh")
            below = canvas[part["y"] + y :, part["x"] + x :][:h, :w]
            below[:] = top + below * (1 - top[..., 3:] / 255)
        return canvas


def fresh(content, numbers, *flags):
    """Premultiplied drawings at the values `numbers` / FINE. The tweens have no duration."""
    return np.array(
        [
            premultiplied(
                clip({**content, "animation": {"frames": FINE + 1}}, "--frame", n, *flags)[0]
            )
            for n in numbers
        ]
    )


def on_grey(pixels):
    return pixels[..., :3] + 128 * (1 - pixels[..., 3:] / 255)


def moving_edge(content, number):
    """What changes by over a third of its range from just before to just after, and next to it."""
    ends = fresh(content, [0, FINE])
    pixel = max(FINE // (3 * max(content["width"], content["height"])), 1)
    before, after = fresh(content, [max(number - pixel, 0), min(number + pixel, FINE)])
    change = abs(after - before).max(-1)
    return ndimage.binary_dilation(change > np.maximum(abs(ends[1] - ends[0]).max(-1), 64) / 3)
