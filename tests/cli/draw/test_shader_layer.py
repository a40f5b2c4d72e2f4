"""The shader layer in a scene: its uniforms, samplers and place, and the layers below it."""
import re
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    bar,
    clip,
    distance,
    group,
    image,
    peak_megabytes,
    refusal,
    rendered,
    ring,
    run,
    save,
    scene,
    shader,
    still,
    store,
    tween,
    unsanitized,
    values,
)

NOISY = np.random.default_rng(3).integers(0, 256, (16, 16, 4)) | [0, 0, 0, 255]


def godot(body, head="", name="a.gdshader", **fields):
    Path(name).write_text(f"shader_type canvas_item;\n{head}\nvoid fragment() {{ {body} }}\n")
    return shader(name, **fields)


def toy(body, head="", **fields):
    Path("a.frag").write_text(f"{head}\nvoid mainImage(out vec4 color, vec2 at) {{ {body} }}\n")
    return shader("a.frag", **fields)


def showing(declaration, levels, **uniforms):
    """A layer whose red, green and blue are an expression's three numbers, from 0 to 255."""
    if re.search("source_color|hint_", declaration) or re.search("TIME|SCREEN", levels):
        body = f"COLOR = vec4(vec3({levels}) / 255.0, 1.0);"
        return godot(body, declaration, id="it", uniforms=uniforms)
    return toy(f"color = vec4(vec3({levels}) / 255.0, 1);", declaration, id="it", uniforms=uniforms)


def shown(layer, *flags, **top):
    return clip(scene(layer, size=2, **top), *flags)[:, 0, 0, :3].tolist()


LIGHT = "struct Light { vec2 at; int kind; float sizes[2]; };"


@pytest.mark.parametrize(
    "declaration, value, levels, expected",
    [
        ("float u : hint_range(0, 1)", 7, "u", [7, 7, 7]),
        ("float u = 9.0", None, "u", [9, 9, 9]),
        ("float u = 1e30", None, "u / 1e29", [10, 10, 10]),
        ("float u", None, "u", [0, 0, 0]),
        ("int u", -2147483648, "u >> 28 & 255, u & 1, 0", [248, 0, 0]),
        ("uint u", 4294967295, "u >> 24, u & 15u, 0", [255, 15, 0]),
        ("bool u = true", False, "u, !u, 0", [0, 1, 0]),
        ("bool u", True, "u, !u, u == true", [1, 0, 1]),
        ("vec2 u", [3, 4], "u, 0", [3, 4, 0]),
        ("vec3 u", 5, "u", [5, 5, 5]),
        ("vec3 u", "#102030", "u * 255.0", [16, 32, 48]),
        ("vec4 u", "#10203040", "u.gba * 255.0", [32, 48, 64]),
        ("vec4 u : source_color", [0.2, 2, 3], "u.gba", [2, 3, 1]),
        ("vec4 u : source_color", None, "u.gba", [0, 0, 1]),
        ("ivec3 u", [1, -2, 3], "u + 9", [10, 7, 12]),
        ("uvec2 u = uvec2(6u, 8u)", None, "u, 0", [6, 8, 0]),
        ("bvec3 u", [True, False, True], "u", [1, 0, 1]),
        ("mat2 u", [[1, 2], [3, 4]], "u * vec2(1, 10), 0", [31, 42, 0]),
        ("mat3 u = mat3(2.0)", None, "u * vec3(1, 2, 3)", [2, 4, 6]),
        ("mat4 u = mat4(2.0)", [[1, 2, 3, 4]], "u[0].w, u[1].y, u[3].x", [4, 2, 0]),
        ("float u[3] = {7.0, 8.0, 9.0}", [1, 2], "u[0], u[1], u[2]", [1, 2, 9]),
        ("vec2[2] u", [[1, 2], 3], "u[0].y, u[1]", [2, 3, 3]),
        ("Light u", {"kind": 4, "sizes": [5, 6]}, "u.at.x, u.kind, u.sizes[1]", [0, 4, 6]),
        ("Light u[2]", [{}, {"at": [8, 9]}], "u[1].at, u[0].at.x", [8, 9, 0]),
        ('int u : hint_enum("a;", "b") = 1', None, "float(u)", [1, 1, 1]),
        ("highp float u", "=width * 3", "u", [6, 6, 6]),
    ],
)
def test_uniforms_of_each_type(declaration, value, levels, expected):
    uniforms = {} if value is None else {"u": value}
    assert shown(showing(f"{LIGHT} uniform {declaration};", levels, **uniforms)) == [expected]


def test_uniforms_of_each_type_are_animated():
    head = f"""{LIGHT} uniform float a; uniform int b; uniform bool c; uniform vec3 d;
        uniform mat2 e; uniform Light f[2]; uniform uint g;"""
    uniforms = {
        "a": tween(0, 40),
        "b": tween(0, 3),
        "c": tween(False, True),
        "d": tween("black", "#000080"),
        "e": [[0, 0], tween([0, 0], [0, 4])],
        "f": [{}, {"sizes": [0, tween(0, 8)]}],
        "g": tween(0, 100, ease="back_in"),
    }
    top = {"animation": {"frames": 5}}
    first = shown(showing(head, "a, b, c", **uniforms), **top)
    assert first == [[0, 0, 0], [10, 1, 0], [20, 2, 1], [30, 2, 1], [40, 3, 1]]
    second = shown(showing(head, "d.b * 255.0, e[1].y, f[1].sizes[1]", **uniforms), **top)
    assert second == [[32 * i, i, 2 * i] for i in range(5)]
    assert shown(showing(head, "g", **uniforms), **top)[1] == [0, 0, 0]  # and does not wrap round


def test_uniforms_follow_params_variants_and_overrides():
    head = "uniform float a = 1.0; uniform float input = 2.0; uniform float c[2];"
    layer = showing(head, "a, input, c[1]", a="=k * 2", c=[0, "=it.uniforms.input + 1"])
    top = {"params": {"k": 5}, "variants": {"v": {"it.uniforms.input": 30}, "w": {"params.k": 6}}}
    assert shown(layer, **top) == [[10, 30, 31], [12, 2, 3]]
    flags = ["--variant=w", "--set=it.uniforms.a=77", "--set=it.uniforms.c.1=4"]
    assert shown(layer, *flags, **top) == [[77, 2, 4]]
    del layer["uniforms"]
    assert shown(layer, "--set=it.uniforms.input=9") == [[1, 9, 0]]


def test_a_variant_may_have_another_shader():
    godot("COLOR = vec4(b, 0, 0, 1);", "uniform float b = 1.0;", "b.gdshader")
    variants = {"a": {}, "b": {"it.shader": "b.gdshader", "it.uniforms.b": 0.2}}
    assert shown(showing("", "1, 2, 3"), variants=variants) == [[1, 2, 3], [51, 0, 0]]


def test_copies_have_their_own_uniforms():
    layer = showing("uniform int n;", "n", n="=i + 1")
    layer |= {"repeat": 3, "rect": [0, 0, 1, 1], "offset": "=[i, 0]"}
    assert still(layer, size=(3, 1))[0, :, 0].tolist() == [1, 2, 3]


def test_an_atlas_lists_the_uniforms_that_move():
    layer = showing("uniform float a; uniform vec2 b[2];", "a", a=tween(0, 8), b=[tween(0, 1)])
    assert values(scene(layer, frames=3))[1] == {"it.uniforms.a": 4, "it.uniforms.b.0": [0.5, 0.5]}


@pytest.mark.parametrize(
    "uniforms, words",
    [
        ({"levle": 1}, ["levle", '"level"']),
        ({"TIME": 1}, ["TIME", "level"]),
        ({"level": "red"}, ["uniforms.level", "number"]),
        ({"count": 1.5}, ["uniforms.count", "whole"]),
        ({"count": 2**31}, ["uniforms.count", "2147483647"]),
        ({"pair": [1, 2, 3]}, ["uniforms.pair", "2"]),
        ({"light": {"knid": 1}}, ["knid", '"kind"']),
        ({"grain": "absent.png"}, ["absent.png"]),
        ({"grain": 3}, ["uniforms.grain"]),
        ({"grain": {"noise": {}, "image": "a.png"}}, ["noise", "image"]),
        ({"grain": {"noise": {"size": tween(1, 2)}}}, ["noise.size"]),
    ],
)
def test_a_wrong_uniform_is_named(uniforms, words):
    store("a.png", NOISY)
    head = f"""{LIGHT} uniform float level; uniform int count; uniform float pair[2];
        uniform Light light; uniform sampler2D grain;"""
    message = refusal(scene(showing(head, "level", **uniforms)))
    assert [word for word in words if word not in message] == [], message


def test_time_and_size_in_each_dialect():
    top = {"animation": {"fps": 10, "frames": 3}}
    assert shown(showing("", "TIME * 100.0, 1.0 / SCREEN_PIXEL_SIZE"), **top)[2] == [20, 2, 2]
    layer = toy("color = vec4(iTime * 100.0, iFrame, iTimeDelta * 100.0, 255) / 255.0;")
    assert shown(layer, **top) == [[0, 0, 10], [10, 1, 10], [20, 2, 10]]
    head = "uniform vec2 iResolution, u_mouse; uniform highp float iFrame;"
    layer = toy("color = vec4(iResolution.x, iFrame, u_mouse.y, 255) / 255.0;", head)
    assert shown(layer | {"uniforms": {"u_mouse": [0, 7]}}, **top)[2] == [2, 2, 7]


def sampled(value, hints="", at="UV", size=16):
    head = f"uniform sampler2D s {hints};"
    uniforms = {} if value is None else {"s": value}
    return still(godot(f"COLOR = texture(s, {at});", head, uniforms=uniforms), size=size)


@pytest.mark.parametrize(
    "hint, color",
    [
        ("source_color", [255, 255, 255, 255]),
        ("hint_default_black", [0, 0, 0, 255]),
        ("hint_default_transparent", [0, 0, 0, 0]),
        ("hint_normal", [128, 128, 255, 255]),
        ("hint_aniso", [255, 128, 0, 255]),
    ],
)
def test_an_unset_sampler_follows_its_hint(hint, color):
    assert (sampled(None, f": {hint}") == color).all()


def test_the_scene_beats_the_hints_of_a_sampler():
    store("a.png", NOISY)
    hints, both = ": filter_nearest, repeat_enable", {"filter": "nearest", "repeat": True}
    tiled = np.tile(NOISY.repeat(2, 0).repeat(2, 1), (2, 2, 1))
    assert (sampled("a.png", hints, "UV * 2.0", 64) == tiled).all()
    assert (sampled({"image": "a.png", **both}, "", "UV * 2.0", 64) == tiled).all()
    plain = {"image": "a.png", "filter": "linear", "repeat": False}
    assert (sampled(plain, hints, "UV * 2.0", 64) == sampled("a.png", "", "UV * 2.0", 64)).all()
    means = NOISY.reshape(2, 8, 2, 8, 4).mean((1, 3))
    assert abs(sampled("a.png", ": filter_linear_mipmap", size=2) - means).max() <= 1.5
    unfiltered = sampled({"image": "a.png", "mipmaps": False}, ": filter_linear_mipmap", size=2)
    assert (unfiltered == sampled("a.png", size=2)).all()


def test_an_array_of_samplers():
    body = "COLOR = texture(s[n], UV); for (int i = 0; i < 2; i++) COLOR.b += texture(s[i], UV).r;"
    pictures = [store("a.png", [[[10, 1, 0]]]), store("b.png", [[[20, 2, 0]]])]
    layer = godot(body, "uniform sampler2D s[2]; uniform int n;")
    layer["uniforms"] = {"s": pictures, "n": tween(0, 2)}
    assert shown(layer, frames=3) == [[10, 1, 30], [20, 2, 30], [20, 2, 30]]


def test_a_picture_stays_upright_where_y_runs_up():
    store("a.png", NOISY)
    for body in ["texture(iChannel0, at / iResolution.xy)", "texelFetch(iChannel0, ivec2(at), 0)"]:
        assert (still(toy(f"color = {body};", image="a.png"), size=16) == NOISY).all()
    layer = toy(
        "color = vec4(at, iChannelResolution[1].x, 255) / 255.0 - vec4(0.001, 0.001, 0, 0);"
    )
    pixels = still(layer | {"uniforms": {"iChannel1": "a.png"}}, size=8)
    assert pixels[0, 7].tolist() == [7, 7, 16, 255] and pixels[7, 0].tolist() == [0, 0, 16, 255]


def test_gradients():
    ramp = sampled({"gradient": ["black", "red"]}, size=256)
    assert (ramp[..., 0] == np.arange(256)).all()
    down = sampled({"gradient": ["black", "red"], "shape": "down"}, size=256)
    assert (down == ramp.transpose(1, 0, 2)).all()
    radial = sampled({"gradient": ["black", "red"], "shape": "radial"}, size=256)[..., 0]
    assert abs(radial - np.minimum(2 * np.hypot(*(np.indices((256, 256)) - 127.5)), 255)).max() < 1
    stops = [{"at": 0.25, "color": "red"}, {"at": 0.25, "color": "blue"}]
    stops += [{"at": 0.5, "color": "#0000ff00"}]
    assert sampled({"gradient": stops}, size=8)[0, :, 3].tolist() == [255, 255, 192, 64, 0, 0, 0, 0]
    moving = {"gradient": [{"color": tween("black", "lime", ease="back_in_out")}]}
    frames = shown(godot("COLOR = texture(TEXTURE, UV);", image=moving), frames=9)
    assert [frames[i][1] for i in (0, 1, 4, 7, 8)] == [0, 0, 128, 255, 255]


@pytest.mark.parametrize("pattern", ["clouds", "cells"])
def test_noise_is_seamless_and_follows_its_seed(pattern):
    noise = {"pattern": pattern, "size": 64, "cells": 3, "octaves": 2}
    twice = sampled({"noise": noise}, at="UV * 2.0", size=128)[..., 0]
    assert (twice == np.tile(twice[:64, :64], (2, 2))).all()
    assert (twice.min(), twice.max()) == (0, 255)
    for axis in (0, 1):
        steps = abs(np.diff(twice, axis=axis)).max(1 - axis)
        assert steps[63] <= steps[:63].max() < 50
    assert (
        sampled({"noise": noise | {"seed": 1}}, size=64)[..., 0] != twice[:64, :64]
    ).mean() > 0.9
    colored = sampled({"noise": noise, "gradient": ["blue", "black"]}, size=64)
    assert (colored[..., 2] == 255 - twice[:64, :64]).all()


def test_samples_give_the_mean_within_a_pixel():
    layer = godot("COLOR = vec4(1, 0, 0, step(UV.x, 0.5));", rect=[0.25, 0, 4.5, 1])
    assert still(layer, size=(5, 1))[0, :, 3].tolist() == [255, 255, 255, 0, 0]
    assert still(layer | {"samples": 4}, size=(5, 1))[0, :, 3].tolist() == [191, 255, 128, 0, 0]


def test_a_shadertoy_without_alpha_needs_opaque():
    layer = toy("color.rgb = vec3(1, 1, 0);", color="#80ff00")
    assert '"opaque": true' in run("render", save("s.json", scene(layer))).stderr
    assert (still(layer | {"opaque": True}) == [128, 255, 0, 255]).all()
    assert "warning" not in run("render", save("s.json", scene(layer | {"opaque": True}))).stderr


def test_scale_gives_a_shader_more_pixels():
    body = "color = vec4(floor(at.x), iResolution.xy, 255) / 255.0;"
    pixels = rendered(scene(toy(body, rect=[1, 1, 4, 2]), size=6), "--scale=3")
    assert pixels[3, 14].tolist() == [11, 12, 6, 255] and (pixels[..., 3] > 0).sum() == 72
    layer = godot("", "void vertex() { VERTEX.x += 2.0; }", rect=[1, 1, 2, 2])
    assert np.argwhere(rendered(scene(layer, size=6), "--scale=3")[..., 3])[0].tolist() == [3, 9]


@pytest.mark.parametrize(
    "fields",
    [
        {"rotation": 90},
        {"scale": [-1, 2]},
        {"opacity": 0.5, "blend": "add"},
        {"blur": 2},
        {"shadow": {"blur": 1, "offset": [3, 2]}},
        {"mask": ring()},
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_a_shader_is_placed_and_composed_like_a_picture(fields):
    store("a.png", NOISY)
    own = {"image": "a.png", "filter": "nearest", "rect": [8, 12, 16, 16]}
    for dress in [lambda layer: layer | fields, lambda layer: group(layer, **fields)]:
        layers = [dress(godot("", **own)), dress(image("a.png") | own)]
        assert distance(*(still(layer, size=40, background="#234") for layer in layers)) <= 1


def test_a_shader_is_a_mask():
    pixels = still(bar(color="red", mask=godot("COLOR.a = UV.x;")), size=(4, 1))
    assert pixels[0, :, 3].tolist() == [32, 96, 159, 223]


def test_the_blend_of_a_layer_beats_its_render_mode():
    layer = godot("COLOR = vec4(0.2, 0.2, 0.2, 1);", "render_mode blend_sub;")
    assert shown(layer, background="#808080") == [[77, 77, 77]]
    assert shown(layer | {"blend": "add"}, background="#808080") == [[179, 179, 179]]


SCREEN = "uniform sampler2D below : hint_screen_texture, filter_linear_mipmap;"


def mirror(level=0, **fields):
    body = f"COLOR = textureLod(below, vec2(1.0 - SCREEN_UV.x, SCREEN_UV.y), {level}.0);"
    return godot(body, SCREEN, f"mirror{level}.gdshader", **fields)


def test_the_screen_is_every_layer_below_even_through_groups():
    lower, inner = image(store("a.png", NOISY)), ring(amount=0.3, color="#ff000080")
    above = bar(rect=[0, 0, 4, 4], color="blue")
    expected = still(lower, inner)[:, ::-1]
    expected[:4, :4] = [0, 0, 255, 255]
    assert (still(lower, inner, mirror(), above) == expected).all()
    assert (still(lower, group(inner, group(mirror())), above) == expected).all()
    assert (still(lower, inner, mirror(), mirror()) == still(lower, inner)).all()


def test_a_sequence_that_reads_the_screen_equals_its_lone_frames():
    def mover(y, **fields):
        return bar(rect=[0, y, 9, 9], color="orange", offset=tween([0, 0], [70, 5]), **fields)

    blinking = mirror(2, rect=[50, 0, 46, 40], opacity="=frame % 3")
    masked = group(mover(40, blur=2), mirror(1, rect=[0, 30, 96, 30]), mask=ring(thickness=30))
    blurred = group(mover(70), mirror(rect=[0, 66, 50, 30]), blur=1, shadow={"offset": [2, 2]})
    content = scene(mover(4), blinking, masked, blurred, size=96, frames=6, background="#123")
    for threads in (1, 3):
        frames = clip(content, f"--threads={threads}")
        for i in range(6):
            assert (frames[i] == clip(content, f"--frame={i}")[0]).all(), i


def test_changing_one_constant_fails_check():
    Path("k.gdshaderinc").write_text("const float EDGE = 0.5;")
    save("s.json", scene(godot("COLOR.a = step(UV.x, EDGE);", '#include "k.gdshaderinc"')))
    run("check", "s.json", "--golden=golden", "--update")
    run("check", "s.json", "--golden=golden")
    Path("k.gdshaderinc").write_text("const float EDGE = 0.51;")
    run("check", "s.json", "--golden=golden", status=1)


@unsanitized
def test_what_shaders_keep_between_frames_is_bounded():
    """Each layer could keep 4 MB for each of eight sines."""
    terms = " + ".join(f"sin(at.x * at.y * {n}.0) * cos(iTime * {n}.0)" for n in range(1, 9))
    Path("s.frag").write_text(f"void mainImage(out vec4 c, vec2 at) {{ c = vec4({terms}); }}")

    def peak(frames):
        content = scene(shader("s.frag", repeat=12), size=1000, frames=frames)
        words = ["--threads=1", "--format=raw", "-o", "/dev/null"]
        return peak_megabytes("render", save("s.json", content), *words)

    assert 32 < peak(4) - peak(2) < 80


def test_a_bit_field_that_varies_is_not_taken_for_flat():
    Path("s.frag").write_text(
        "void mainImage(out vec4 c, vec2 at) {"
        "c = vec4(vec3(bitfieldInsert(1, int(at.x + at.y), 4, 2)) / 255.0, 1); }"
    )
    y, x = np.mgrid[:256, :256]
    assert (still(shader("s.frag"), size=256)[..., 0] == 1 + (x + 256 - y) % 4 * 16).all()


@unsanitized
@pytest.mark.parametrize("colors", [{}, {"gradient": ["red", "blue"]}])
def test_equal_noise_is_held_once(colors):
    def peak(copies):
        noise = {"noise": {"size": 1024, "octaves": 1}, **colors}
        layers = [
            godot("", name=f"{i}.gdshader", image=noise, repeat=copies) for i in range(copies)
        ]
        content = scene(*layers, size=8, variants={f"v{i}": {} for i in range(copies)})
        return peak_megabytes("render", save("s.json", content), "-o", "out/", "--threads=1")

    assert peak(4) - peak(1) < 4


def test_noise_that_differs_in_anything_is_not_shared():
    changes = [{}, {"seed": 1}, {"cells": 2}, {"octaves": 1}, {"size": 17}, {"pattern": "cells"}]
    images = [{"noise": {"size": 64} | change} for change in changes]
    images += [images[0] | {"mipmaps": True}]
    images += [images[0] | {"gradient": [color, "black"]} for color in ("red", "blue")]
    layers = [godot("", image=own, rect=[0, 8 * i, 8, 8]) for i, own in enumerate(images)]
    together = still(*layers, size=(8, 8 * len(layers)))
    for i, own in enumerate(images):
        assert (together[8 * i : 8 * i + 8] == still(godot("", image=own), size=8)).all(), own


def test_many_readers_of_the_screen_each_see_all_below():
    """From four on, each goes on from the layers that the one before has blended."""

    def mover(i):
        return bar(rect=[0, 11 * i, 9, 9], color="orange", offset=tween([0, 0], [9 * i, 0]))

    def mirrored(layers):
        return clip(scene(*layers, size=96, frames=3, background="#123"), "--threads=1")

    pairs = [layer for i in range(8) for layer in (mover(i), mirror())]
    expected = [mover(i) if i % 2 else group(mover(i), scale=[-1, 1]) for i in range(8)]
    expected = mirrored(expected)[:, :, ::-1]
    assert (mirrored(pairs) == expected).all()
    assert (mirrored([*pairs[:2], group(*pairs[2:12]), *pairs[12:]]) == expected).all()
