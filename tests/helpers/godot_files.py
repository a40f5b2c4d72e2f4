"""Writes small Godot projects, and scenes in them."""

import shutil
from pathlib import Path

import numpy as np
from conftest import load, run, store

FONTS = "/usr/share/fonts/truetype/dejavu"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return name


def project(settings="", size=(96, 64)):
    """With two pictures that have no symmetry, and two fonts."""
    write(
        "project.godot",
        (
            "config_version=5\n[display]\n"
            f"window/size/viewport_width={size[0]}\n"
            f"window/size/viewport_height={size[1]}\n{settings}"
        ),
    )
    y, x = np.mgrid[:16, :24]
    store("a.png", np.dstack([x * 11, y * 16, (x // 3 + y // 2) % 2 * 255, 255 - 3 * x]))
    store("b.png", np.dstack([255 - y * 16, x % 5 * 60, x * 9, (x + y) % 7 * 30 + 60])[:12, :20])
    shutil.copy(f"{FONTS}/DejaVuSerif.ttf", "serif.ttf")
    shutil.copy(f"{FONTS}/DejaVuSans-Bold.ttf", "bold.ttf")


def lines(properties):
    return "".join(f"{line.strip()}\n" for line in properties.split(" | ") if line)


def node(name, kind, properties="", parent=".", more=""):
    """`properties` has ` | ` between them. A `kind` of None changes a node of an instance."""
    heading = f'name="{name}"' + (f' type="{kind}"' if kind else "")
    heading += f' parent="{parent}"' if parent else ""
    return f"[node {heading} {more}]\n{lines(properties)}\n"


def root(kind, properties="", more=""):
    return node("Root", kind, properties, None, more)


def sub(name, kind, properties=""):
    return f'[sub_resource type="{kind}" id="{name}"]\n{lines(properties)}\n'


def ext(name, kind, path, more=""):
    return f'[ext_resource type="{kind}" {more} path="{path}" id="{name}"]\n'


def tscn(name, *sections):
    return write(name, "[gd_scene format=3]\n\n" + "".join(sections))


def tres(name, kind, properties, *sections):
    heading = f'[gd_resource type="{kind}" format=3]\n\n'
    return write(name, heading + "".join(sections) + f"[resource]\n{lines(properties)}")


def box(x, y, width, height):
    return (
        f"offset_left = {x} | offset_top = {y} | "
        f"offset_right = {x + width} | offset_bottom = {y + height}"
    )


def red_box(name="Box", parent=".", place=(0, 0, 10, 10)):
    return node(name, "ColorRect", f"{box(*place)} | color = Color(1, 0, 0, 1)", parent)


def sets(*overrides):
    return [f"--set={override}" for override in overrides]


def picture(path, *overrides):
    run("render", path, "-o", "picture.png", "--frame=0", *sets(*overrides))
    return load("picture.png")


def complaint(path, *overrides):
    return run("validate", path, *sets(*overrides), status=2).stderr
