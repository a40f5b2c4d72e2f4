"""SVG files, wherever a picture is read. librsvg is the judge."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    area,
    distance,
    image,
    load,
    premultiplied,
    refusal,
    rendered,
    run,
    scene,
    shader,
    sweep,
)

STOPS = (
    '<stop stop-color="red"/><stop offset="60%" stop-color="#0f8" stop-opacity=".5"/><stop'
    ' offset="1" stop-color="blue"/>'
)
ZIGZAG = 'd="M8 50 20 12 34 44 56 14" fill="none" stroke="teal" stroke-width="7"'
WHOLE = '<rect width="64" height="64" fill="url(#g)"/>'
DRAWINGS = {
    "shapes": (
        '<rect x="4" y="4" width="25" height="20" rx="6" fill="red"/><circle cx="46" cy="16" r="12"'
        ' fill="rgb(0%, 50%, 100%)"/><ellipse cx="16" cy="44" rx="12" ry="7" fill="hsl(120, 80%,'
        ' 30%)"/><polygon points="36,34 60,38 44,60"/><polyline points="2,60 20,54 30,62"'
        ' fill="none" stroke="#00f8"/><line x1="30" y1="2" x2="34" y2="60" stroke="gold"'
        ' stroke-width="2"/>'
    ),
    "even-odd": '<path d="M32 4 49 58 4 24H60L15 58z" fill-rule="evenodd" fill="purple"/>',
    "arcs": '<path d="M10 32a20 12 30 1 1 40 8q-9 20-20 0t-20-8z" fill="orange" stroke="black"/>',
    "transforms": (
        '<g transform="translate(32 30) rotate(25) skewX(20)"><rect x="-9" y="-9" width="18"'
        ' height="18" transform="matrix(1.5 0 0 .8 2 0)" fill="pink" stroke="navy"'
        ' stroke-width="4"/></g>'
    ),
    "switch": '<switch><circle cx="20" cy="20" r="15"/><circle cx="40" cy="40" r="15"/></switch>',
    "miters": f'<path {ZIGZAG} stroke-linecap="square"/>',
    "round joins": (
        f'<path {ZIGZAG} stroke-linejoin="round" stroke-linecap="round" stroke-opacity=".5"/>'
    ),
    "miter limit": f'<path {ZIGZAG} stroke-miterlimit="1.5"/>',
    "dashes": f'<path {ZIGZAG} stroke-dasharray="9 3 2" stroke-dashoffset="4"/>',
    "linear": (
        '<linearGradient id="g" x2=".4" y2=".2"'
        f' spreadMethod="reflect">{STOPS}</linearGradient>{WHOLE}'
    ),
    "radial": (
        '<radialGradient id="g" fx=".3" fy=".4" gradientTransform="scale(1'
        f' .8)">{STOPS}</radialGradient>{WHOLE}'
    ),
    "inherited gradient": (
        f'<defs><linearGradient id="s">{STOPS}</linearGradient><linearGradient id="g"'
        f' xlink:href="#s" gradientUnits="userSpaceOnUse" x1="10" x2="50" y2="30"/></defs>{WHOLE}'
    ),
    "clip": (
        '<clipPath id="c"><circle cx="24" cy="24" r="20"/><rect x="30" y="30" width="30"'
        ' height="9"/></clipPath><g clip-path="url(#c)"><rect y="10" width="64" height="40"'
        ' fill="green"/></g>'
    ),
    "mask": (
        '<mask id="m"><circle cx="30" cy="30" r="20" fill="#ccc"/></mask>'
        '<rect width="44" height="64" fill="red" style="mask: url(#m)"/>'
    ),
    "group opacity": (
        '<g opacity=".5"><circle cx="24" cy="30" r="18" fill="red"/><circle cx="40" cy="30" r="18"'
        ' fill="blue"/></g>'
    ),
    "use": (
        '<defs><circle id="d" r="8"/><symbol id="s" viewBox="0 0 2 2"><path d="M0 0H2L1'
        ' 2z"/></symbol></defs><use href="#d" x="12" y="12" fill="red"/><use xlink:href="#s" x="24"'
        ' y="24" width="30" height="30" fill="currentColor" color="lime"/>'
    ),
    "styles": (
        '<style>rect { fill: red } .b, #c { fill: blue; stroke: gold }</style><rect width="20"'
        ' height="20" fill="green"/><rect class="a b" x="22" y="2" width="20" height="20"/><rect'
        ' id="c" x="9" y="30" width="20" height="20" style="fill:#0ff"/><rect x="40" y="40"'
        ' width="9" height="9" display="none"/>'
    ),
    "overflow": (
        '<circle cx="60" cy="60" r="30"/><svg x="4" y="4" width="20" height="20"><circle r="25"'
        ' fill="red"/></svg>'
    ),
}


def svg(body, head='width="64" height="64"', name="a.svg"):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(f"<svg {spaces} {head}>\n{body}</svg>")
    return name


def assert_like_librsvg(ours, path, zoom):
    subprocess.run(["rsvg-convert", "-z", str(zoom), "-o", "theirs.png", path], check=True)
    off = abs(premultiplied(ours) - premultiplied(load("theirs.png"))).max(-1)
    assert area(ours) > 100 and off.mean() < 0.8 and (off > 48).sum() <= 2


@pytest.mark.parametrize("zoom", [1, 5])
@pytest.mark.parametrize("name", DRAWINGS)
def test_an_image_layer_draws_it_sharp_at_any_scale(name, zoom):
    assert_like_librsvg(
        rendered(scene(image(svg(DRAWINGS[name]))), f"--scale={zoom}"), "a.svg", zoom
    )


@pytest.mark.parametrize(
    "head",
    [
        'viewBox="0 0 64 64"',
        'width="48pt" height="4pc" viewBox="8 0 40 64"',
        'width="64" height="64" viewBox="0 0 64 30" preserveAspectRatio="xMaxYMin slice"',
        'width="64px" height="64px" viewBox="0 0 64 30" preserveAspectRatio="none"',
    ],
)
def test_sizes_and_view_boxes(head):
    assert_like_librsvg(rendered(scene(image(svg(DRAWINGS["shapes"], head)))), "a.svg", 1)


def test_nothing_shows_outside_its_viewport():
    ours = rendered(scene(image(svg(DRAWINGS["overflow"]), rect=[0, 0, 64, 64]), size=96))
    assert ours[63, 63, 3] == 255 and area(ours[64:]) == area(ours[:, 64:]) == 0


def test_it_works_wherever_a_picture_does():
    want = rendered(scene(image(svg(DRAWINGS["shapes"], name="art/a.svg"))))
    Path("s.gdshader").write_text(
        "shader_type canvas_item;\nvoid fragment() { COLOR = texture(TEXTURE, UV); }"
    )
    for layer in (sweep(image="art/a.svg", amount=1), shader("s.gdshader", image="art/a.svg")):
        assert distance(rendered(scene(layer)), want) <= 1
    run("diff", "art/a.svg", "rendered.png", "--tolerance=1")
    run("atlas", "art", "-o", "packed")
    assert [
        frame["sourceSize"]
        for frame in json.loads(Path("packed.json").read_text())["frames"].values()
    ] == [{"w": 64, "h": 64}]
    run("check", "--pictures=art", "--golden=golden", "--update")
    run("check", "--pictures=art", "--golden=golden")
    svg(DRAWINGS["arcs"], name="art/a.svg")
    run("check", "--pictures=art", "--golden=golden", status=1)


def test_what_editors_add_is_passed_over():
    want = rendered(scene(image(svg(DRAWINGS["arcs"]))))
    extras = (
        '<title>T</title><metadata><x:y xmlns:x="urn:x"><text/></x:y></metadata><defs><filter'
        ' id="unused"/></defs>'
    )
    text = Path(svg(extras + DRAWINGS["arcs"])).read_text()
    start = (
        '<?xml version="1.0"?>\r\n<!-- saved -->\r\n<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN"'
        ' "svg11.dtd">\r\n'
    )
    for encoding in ("utf-8-sig", "utf-16"):
        Path("a.svg").write_bytes((start + text).encode(encoding))
        assert np.array_equal(rendered(scene(image("a.svg"))), want)


@pytest.mark.parametrize(
    "body, words",
    [
        ('<filter id="f"/><rect width="9" height="9" filter="url(#f)"/>', "filter"),
        ('<pattern id="p"/><rect width="9" height="9" fill="url(#p)"/>', "<pattern>"),
        ("<text>Hi</text>", "<text>"),
        ('<image href="a.png"/>', "<image>"),
        ('<use href="other.svg#a"/>', "another file"),
        ('<rect width="9" height="9" style="mix-blend-mode: multiply"/>', "mix-blend-mode"),
        ('<path d="M0 0L9"/>', "<path>"),
        ('<rect width="9" height="9" fill="blurple"/>', "blurple"),
        ('<g id="a"><use href="#a"/></g>', "cycle"),
        ("<g>" * 200 + "</g>" * 200, "limit of 128"),
        ("<g>", "mismatched tag"),
        (
            '<defs><g id="0"/>'
            + "".join(
                f'<g id="{i + 1}"><use href="#{i}"/><use href="#{i}"/></g>' for i in range(40)
            )
            + '</defs><use href="#40"/>',
            "limit of 200000",
        ),
    ],
    ids=lambda value: value[:16],
)
def test_what_is_not_drawn_is_refused_by_name(body, words):
    said = refusal(scene(image(svg(body))))
    assert said.startswith("a.svg:2:") and words in said


def test_entities_neither_read_files_nor_multiply():
    Path("secret").write_text('<rect width="64" height="64"/>')
    laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
    for entities, name in (
        ('<!ENTITY x SYSTEM "secret">', "x"),
        (f'<!ENTITY e0 "<g/>">{laughs}', "e12"),
    ):
        Path("a.svg").write_text(
            f"<!DOCTYPE svg [{entities}]>" + Path(svg(f"&{name};")).read_text()
        )
        assert "a.svg:" in refusal(scene(image("a.svg")))
