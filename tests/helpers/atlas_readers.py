"""A parser for each metadata format of the atlas `a`. Each gives the regions of every clip."""

import json
import re
from collections import namedtuple
from pathlib import Path
from urllib.parse import unquote

import numpy as np

Region = namedtuple("Region", "image x y w h left top width height")
STRING = r'"(?:[^"\\]|\\.)*"'


def numbers(text):
    return [int(n) for n in re.findall(r"-?\d+", text)]


def json_region(image, f):
    trim, size = f["spriteSourceSize"], f["sourceSize"]
    return Region(
        image, *(f["frame"][k] for k in "xywh"), trim["x"], trim["y"], size["w"], size["h"]
    )


def read_json():
    first = json.loads(Path("a.json").read_text())
    pages = [first] + [
        json.loads(Path(p).read_text()) for p in first["meta"].get("related_multi_packs", [])
    ]
    regions = {
        n: json_region(page["meta"]["image"], f)
        for page in pages
        for n, f in page["frames"].items()
    }
    assert regions == {
        f["filename"]: json_region(t["image"], f) for t in first["textures"] for f in t["frames"]
    }
    assert not any("related_multi_packs" in page["meta"] for page in pages[1:])
    return {
        name: [regions[n] for n in names]
        for page in pages
        for name, names in page["animations"].items()
    }


def read_godot(path):
    text = Path(path).read_text()
    images = {n: json.loads(p) for p, n in re.findall(rf'path=({STRING}) id="?(\d+)', text)}
    regions = {}
    for n, image, region, margin in re.findall(
        r'id="?(\d+)"?\]\natlas = \D*(\d+).*\nregion = Rect2(.*)\nmargin = Rect2(.*)', text
    ):
        (x, y, w, h), (left, top, more_w, more_h) = numbers(region), numbers(margin)
        regions[n] = Region(images[image], x, y, w, h, left, top, w + more_w, h + more_h)
    animations = re.findall(rf'"frames": (.*)\n.*\n"name": &?({STRING})', text)
    return {
        json.loads(name): [regions[n] for n in re.findall(r'SubResource\("?(\d+)', frames)]
        for frames, name in animations
    }


def read_libgdx():
    clips = {}
    for page in Path("a.atlas").read_text().split("\n\n"):
        for name, bounds, offsets in re.findall(r"(.*)\nbounds:(.*)\noffsets:(.*)", page):
            (x, y, w, h), (left, bottom, width, height) = numbers(bounds), numbers(offsets)
            clips.setdefault(name, []).append(
                Region(page.split("\n")[0], x, y, w, h, left, height - h - bottom, width, height)
            )
    return clips


def read_css():
    clips = {}
    for name, rule in re.findall(r'data-sprite="(.*?)"\] {(.*)}', Path("a.css").read_text()):
        style = dict(re.findall(r" ([\w-]+): (.*?);", rule))
        if "animation" not in style and "--parts" not in style:
            top, right, bottom, left = numbers(style["padding"])
            width, height, x, y = numbers(
                style["width"] + style["height"] + style["background-position"]
            )
            name = re.sub(r"_\d{4}$", "", re.sub(r"\\(\w{6}) ", lambda m: chr(int(m[1], 16)), name))
            region = Region(
                unquote(style["background-image"][5:-2]),
                -x,
                -y,
                width - left - right,
                height - top - bottom,
                left,
                top,
                width,
                height,
            )
            clips.setdefault(name, []).append(region)
    return clips


def rebuild(region, page):
    frame = np.zeros((region.height, region.width, 4), int)
    frame[region.top : region.top + region.h, region.left : region.left + region.w] = page[
        region.y : region.y + region.h, region.x : region.x + region.w
    ]
    return frame * (frame[..., 3:] > 0)
